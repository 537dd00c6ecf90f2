"""Every room of a machine, in one SQLite file that outlives a restart and that all workers share."""

import hashlib
import json
import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from mapmle_core import InputError
from mapmle_ui.room import codes, limits
from mapmle_ui.room.question import Question

# A deleted room takes all its rows along. Ids are never used again, so a late answer can't meet a new question.
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS rooms (code TEXT PRIMARY KEY, key BLOB UNIQUE, opened REAL, asking INTEGER);
CREATE TABLE IF NOT EXISTS phones (
    code TEXT REFERENCES rooms ON DELETE CASCADE, token TEXT, PRIMARY KEY (code, token));
CREATE TABLE IF NOT EXISTS questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT REFERENCES rooms ON DELETE CASCADE,
    screen TEXT, body TEXT, changes INTEGER DEFAULT 0);
CREATE INDEX IF NOT EXISTS questions_of_a_screen ON questions (code, screen);
CREATE TABLE IF NOT EXISTS answers (
    question INTEGER REFERENCES questions ON DELETE CASCADE, token TEXT, answer TEXT, UNIQUE (question, token));
"""
_UNUSED_SECONDS = 600


class NoRoom(InputError):
    def __init__(self) -> None:
        super().__init__("No open room has this code. Check it against the screen.")


class Full(InputError):
    pass


class TooLate(InputError):
    pass


class Unavailable(InputError):
    """The file can't be used, perhaps only for a moment."""


class News(NamedTuple):
    """`changes` grows with each new or changed answer to one question."""

    phones: int
    answers: int
    changes: int


class Store:
    """A teacher is known by a room's key, and a phone by its token. Only `code_of` takes the key."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    def open_room(self) -> str:
        """The new room's key."""
        self.sweep()
        key = secrets.token_urlsafe(24)
        with self._writing() as db:
            if _count(db, "rooms") >= limits.MAX_ROOMS:  # Rooms that nobody ever joined make way.
                unused = "opened < ? AND code NOT IN (SELECT code FROM phones)"
                db.execute(f"DELETE FROM rooms WHERE {unused}", (time.time() - _UNUSED_SECONDS,))
            if _count(db, "rooms") >= limits.MAX_ROOMS:
                raise Full(
                    f"This server has {limits.MAX_ROOMS} open rooms, which is its limit. Try again later."
                )
            while _count(db, "rooms WHERE code = ?", code := codes.new()):
                pass
            db.execute("INSERT INTO rooms VALUES (?, ?, ?, NULL)", (code, _hashed(key), time.time()))
        return key

    def code_of(self, key: str) -> str:
        with self._reading() as db:
            query = "SELECT code FROM rooms WHERE key = ? AND opened > ?"
            row = db.execute(query, (_hashed(key), _oldest())).fetchone()
        if row is None:
            raise NoRoom
        return str(row[0])

    def close_room(self, code: str) -> None:
        self._delete_rooms("code = ?", code)

    def sweep(self) -> None:
        if os.path.exists(self.path):  # noqa: PTH110, since Path.exists raises in a forbidden folder
            self._delete_rooms("opened <= ?", _oldest())

    def latest(self, code: str, screen: str) -> Question | None:
        with self._reading() as db:
            query = "SELECT id, body FROM questions WHERE code = ? AND screen = ? ORDER BY id DESC LIMIT 1"
            row = db.execute(query, (code, screen)).fetchone()
        return _question(*row) if row else None

    def ask(self, code: str, question: Question | None) -> Question | None:
        """Put a new or changed question on the phones, or else none. A new one gets its id here."""
        with self._writing() as db:
            if not _count(db, "rooms WHERE code = ?", code):
                raise NoRoom
            if question and question.id:
                db.execute("UPDATE questions SET body = ? WHERE id = ?", (_body(question), question.id))
            elif question:
                query = "INSERT INTO questions (code, screen, body) VALUES (?, ?, ?)"
                added = db.execute(query, (code, question.screen, _body(question)))
                question = replace(question, id=added.lastrowid or 0)
                older = "SELECT id FROM questions WHERE code = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
                db.execute(f"DELETE FROM questions WHERE id IN ({older})", (code, limits.MAX_QUESTIONS))
            db.execute("UPDATE rooms SET asking = ? WHERE code = ?", (question and question.id, code))
        return question

    def answers(self, question: int) -> list[str]:
        """In the order in which the phones first answered."""
        with self._reading() as db:
            rows = db.execute("SELECT answer FROM answers WHERE question = ? ORDER BY rowid", (question,))
            return [answer for (answer,) in rows]

    def news(self, code: str, question: int) -> News:
        query = """SELECT (SELECT count(*) FROM phones WHERE code = :code), count(token), coalesce(changes, 0)
            FROM questions LEFT JOIN answers ON question = id WHERE id = :id AND code = :code"""
        with self._reading() as db:
            return News(*db.execute(query, {"code": code, "id": question}).fetchone())

    def has_phone(self, code: str, token: str) -> bool:
        with self._reading() as db:
            return bool(_count(db, "phones WHERE code = ? AND token = ?", code, token))

    def look(self, code: str, token: str) -> tuple[Question | None, str]:
        """The room's question, and this phone's answer to it. A phone's first look gives it a place."""
        with self._reading() as db:
            has_joined, question, answer = _seen(db, code, token)
        if not has_joined:
            with self._writing() as db:
                has_joined, question, answer = _seen(db, code, token)
                if not has_joined and _count(db, "phones WHERE code = ?", code) >= limits.MAX_PHONES:
                    raise Full(f"This room is full, with {limits.MAX_PHONES} phones. Share a neighbour's.")
                db.execute("INSERT OR IGNORE INTO phones VALUES (?, ?)", (code, token))
        return question, answer

    def answer(self, code: str, token: str, question_id: int, sent: str) -> None:
        """One transaction, so an answer is either in before Reveal or refused."""
        with self._writing() as db:
            has_joined, asking, _ = _seen(db, code, token)
            query = """SELECT id, body, coalesce(answer, '') FROM questions
                LEFT JOIN answers ON question = id AND token = ? WHERE id = ? AND code = ?"""
            row = db.execute(query, (token, question_id, code)).fetchone()
            late = TooLate("The question closed before your answer arrived, so that was not counted.")
            if not (has_joined and row):
                raise late
            question, earlier = _question(*row[:2]), row[2]
            answer = question.read(sent, earlier)
            if answer == earlier:  # Only the reply was lost.
                return
            if question != asking or question.stage != "open":
                raise late
            db.execute(
                "INSERT INTO answers VALUES (?, ?, ?) ON CONFLICT (question, token) DO UPDATE SET answer = ?",
                (question_id, token, answer, answer),
            )
            db.execute("UPDATE questions SET changes = changes + 1 WHERE id = ?", (question_id,))

    def _delete_rooms(self, condition: str, value: object) -> None:
        with self._reading() as db:
            if db.execute(f"DELETE FROM rooms WHERE {condition}", (value,)).rowcount:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # The log still holds the deleted rows.

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                self._connection = self._connection or self._connect()
                yield self._connection
            except (OSError, sqlite3.DatabaseError) as problem:
                raise Unavailable(
                    "Rooms are not available, because the server can't write to its state folder."
                ) from problem

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._reading() as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        connection = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
        connection.executescript(_SCHEMA)
        return connection


def shared() -> Store:
    """The store in the user's state folder."""
    return _at(os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state"))  # noqa: PTH111


@cache
def _at(folder: str) -> Store:
    return Store(Path(folder) / "mapmle" / "rooms-1.sqlite")


def _seen(db: sqlite3.Connection, code: str, token: str) -> tuple[bool, Question | None, str]:
    """One query serves a poll."""
    query = """SELECT phones.token, id, body, answer FROM rooms
        LEFT JOIN phones ON phones.code = rooms.code AND phones.token = :token
        LEFT JOIN questions ON id = asking
        LEFT JOIN answers ON question = id AND answers.token = :token
        WHERE rooms.code = :code AND opened > :oldest"""
    row = db.execute(query, {"code": code, "token": token, "oldest": _oldest()}).fetchone()
    if row is None:
        raise NoRoom
    known, question_id, body, answer = row
    return bool(known), _question(question_id, body) if body else None, answer or ""


def _count(db: sqlite3.Connection, rows: str, *values: Any) -> int:
    return int(db.execute(f"SELECT count(*) FROM {rows}", values).fetchone()[0])


@lru_cache(maxsize=64)
def _question(question_id: int, body: str) -> Question:
    return Question(**{**json.loads(body), "id": question_id})


def _body(question: Question) -> str:
    return json.dumps(vars(question))


def _hashed(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="replace")).digest()


def _oldest() -> float:
    return time.time() - limits.ROOM_HOURS * 3600
