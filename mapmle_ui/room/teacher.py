"""The teacher's side of a room: which room this visit controls, and what its phones do to the page.

The phones follow the teacher's screen. A screen with an unfinished activity shows them that, and any other shows
them its card's question. So a reload or Back finds everything where it was.
"""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import streamlit as st

from mapmle_core import InputError
from mapmle_ui.room import flips, guess, store, survey
from mapmle_ui.room.question import Question
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import Edit, S, assign, with_notice

KEY = "room-key"  # In the session it is absent until known, and empty once the room has closed.


class Room(NamedTuple):
    """`changes` says how far the page's data have got with the answers."""

    code: str
    question: Question | None
    changes: int


def key() -> str | None:
    return st.session_state.get(KEY)


def code() -> str | None:
    return store.shared().code_of(st.session_state[KEY]) if key() else None


def open_room() -> str:
    """A visit keeps its room until that is closed."""
    with suppress(store.NoRoom):
        if opened := code():
            return opened
    st.session_state[KEY] = store.shared().open_room()
    return store.shared().code_of(st.session_state[KEY])


def close_room(page: Page[S], room: str) -> None:
    end(page, room)
    store.shared().close_room(room)
    st.session_state[KEY] = ""


def screen(page: Page[S]) -> str:
    return json.dumps([page.name, page.settings.lesson, page.settings.step])


def activity(page: Page[S], room: str) -> Question | None:
    """The flips or the survey that is going on at this screen."""
    question = store.shared().latest(room, screen(page))
    return question if question and question.stage != "ended" else None


def start(page: Page[S], room: str, question: Question) -> None:
    end(page, room)
    page.apply_edits()
    store.shared().ask(room, question)
    st.session_state["before-room"] = (question.screen, page.settings)


def change(page: Page[S], room: str, **values: Any) -> None:
    if question := activity(page, room):
        store.shared().ask(room, replace(question, **values))


def end(page: Page[S], room: str) -> None:
    """The answers become ordinary data. That is one edit, so Undo brings back what the page held before."""
    question = activity(page, room)
    if question is None:
        return
    store.shared().ask(room, replace(question, stage="ended"))
    page.apply_edits()
    answers = _kept(question)
    final = survey.with_answers(page.name, page.settings, question, answers) if answers else None
    where, before = st.session_state.pop("before-room", (None, None))
    page.amend(lambda now: replace(before, present=now.present) if where == question.screen else now)
    if final:
        page.edit(lambda _: replace(final, room=None))


def take_answers(page: Page[S], handed: object) -> None:
    """Call this before the page is drawn. A slider's release runs without it, and so keeps its frames.

    `handed` is the key that the browser's tab has kept, if it has just handed that back.
    """
    if isinstance(handed, str) and KEY not in st.session_state:
        st.session_state[KEY] = handed
    try:
        room = code()
        question = activity(page, room) if room else None
        if room and question:
            # An answer that comes between these two lines is only fetched twice.
            st.session_state["room-changes"] = store.shared().news(room, question.id).changes
            page.amend(_with_activity(page.name, question))
        elif page.settings.room:
            page.amend(assign(room=None))
    except store.NoRoom:
        st.session_state[KEY] = ""
        page.amend(lambda now: with_notice(replace(now, room=None), "Your room has closed."))
    except InputError:
        pass  # `lead` meets the same trouble, and the panel says what it is.


def lead(page: Page[S]) -> Room | None:
    """Move the phones to this screen. Call it in every run, since a slider changes their MAPs."""
    room, rooms = code(), store.shared()
    question, guesses = activity(page, room) if room else None, tuple[float, ...]()
    if room and question:
        rooms.ask(room, flips.with_feedback(question, page.settings) if question.flips else question)
    elif room:
        question, guesses = guess.follow(page, rooms, room)
    if guesses != page.settings.guesses:
        page.amend(assign(guesses=guesses))
    return Room(room, question, st.session_state.get("room-changes", 0)) if room else None


def _kept(question: Question) -> list[str]:
    return [answer for answer in store.shared().answers(question.id) if answer not in question.dropped]


def _with_activity(page: str, question: Question) -> Edit[Any]:
    """Frames are found by the settings, so all that the chart shows of the room must be in those."""
    answers = _kept(question)
    seen = flips.shown(question, answers) if question.flips else (question.id, tuple(answers))

    def taken(settings: Any) -> Any:
        if settings.hidden:  # The card is put away meanwhile, and Reveal with it.
            settings = replace(settings, answers="shown")
        if settings.room == seen:
            return settings
        if question.flips:
            return replace(flips.prepared(settings), room=seen)
        return replace(survey.with_answers(page, settings, question, answers), room=seen)

    return taken
