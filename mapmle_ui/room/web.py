"""The routes under /join: the phone's page, a phone's polls and answers, and the teacher's news.

None of them opens a Streamlit session, and none can change a room's question.
"""

import asyncio
import base64
import gzip
import hashlib
import json
import re
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from mapmle_core import InputError
from mapmle_ui.room import codes, limits, store

_TOKEN = re.compile(r"[\w-]{20,64}", re.ASCII)
# A connection kept for each phone would use up the 256 files that a Mac lets a process open.
_HEADERS = {"Cache-Control": "no-store", "Connection": "close", "X-Content-Type-Options": "nosniff"}
# A wait for another worker's write must not stop the web server.
_worker = ThreadPoolExecutor(1, "rooms")

Message = dict[str, Any]


class TooMany(InputError):
    pass


class TooLarge(InputError):
    pass


_STATUS = {store.NoRoom: 404, store.Full: 409, TooLarge: 413, TooMany: 429, store.Unavailable: 503}


class Recent:
    """What each sender has done in the current stretch of so many seconds."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._start = seconds, 0.0
        self._done = defaultdict[str, set[object]](set)

    def of(self, sender: str) -> set[object]:
        if time.monotonic() - self._start > self._seconds:
            self._start = time.monotonic()
            self._done.clear()
        return self._done[sender]


_requests, _wrong_codes = Recent(10), Recent(60)


def routes(path: Callable[[str], str]) -> list[Route]:
    """`path` puts an address under the server's base path."""
    pages = [Route(path(address), _page) for address in ("join", "join/", "join/{code}", "join/{code}/")]
    return [
        Route(path("join/news"), _endpoint(_news), methods=["POST"]),
        Route(path("join/{code}"), _endpoint(_phone), methods=["POST"]),
        *pages,
    ]


async def sweep_forever() -> None:
    """An expired room is shut at once. This removes it from the disk, even if nobody ever opens another."""
    while True:
        with suppress(store.Unavailable):
            await asyncio.wrap_future(_worker.submit(store.shared().sweep))
        await asyncio.sleep(60)


def _phone(request: Request, message: Message) -> Message:
    """A poll, which may carry an answer. The reply says what the room now holds for this phone."""
    rooms, code, token = store.shared(), codes.read(request.path_params["code"]), _token(message, "token")
    # The right code must be refused too, or trying could go on. Phones that have joined are not affected.
    wrong = _wrong_codes.of(request.client.host if request.client else "")
    if len(wrong) >= limits.WRONG_CODES_A_MINUTE and not rooms.has_phone(code, token):
        raise TooMany("Too many wrong codes have come from this network. This page will try again shortly.")
    try:
        question, answer = rooms.look(code, token)
    except store.NoRoom:
        wrong.add(code)
        raise
    _count_request(token)
    refusal = ""
    if "answer" in message:
        try:
            rooms.answer(code, token, _id(message), _text(message, "answer"))
        except store.Unavailable:
            raise  # The phone will send it again.
        except InputError as problem:
            refusal = str(problem)
        question, answer = rooms.look(code, token)
    return {"question": question and question.for_phone(answer), "refusal": refusal}


def _news(_: Request, message: Message) -> Message:
    rooms, key = store.shared(), _token(message, "key")
    code = rooms.code_of(key)
    _count_request(key)
    return rooms.news(code, _id(message))._asdict()


def _endpoint(respond: Callable[[Request, Message], Message]) -> Callable[[Request], Any]:
    async def endpoint(request: Request) -> Response:
        try:
            message = await _message(request)
            status, reply = 200, await asyncio.wrap_future(_worker.submit(respond, request, message))
        except InputError as problem:
            status, reply = _STATUS.get(type(problem), 400), {"problem": str(problem)}
        return Response(json.dumps(reply), status, _HEADERS, "application/json")

    return endpoint


async def _message(request: Request) -> Message:
    body = b""
    with suppress(ClientDisconnect):
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.MAX_REQUEST_BYTES:
                raise TooLarge(f"A request has at most {limits.MAX_REQUEST_BYTES:,} bytes.")
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(body), dict):
            return message
    raise InputError("A request is one JSON object.")


def _text(message: Message, name: str) -> str:
    if not isinstance(text := message.get(name), str):
        raise InputError(f"“{name}” must be text.")
    return text


def _token(message: Message, name: str) -> str:
    if not _TOKEN.fullmatch(token := _text(message, name)):
        raise InputError(f"“{name}” must have 20 to 64 letters and digits.")
    return token


def _id(message: Message) -> int:
    if not isinstance(number := message.get("question"), int) or not 0 <= number < 2**53:
        raise InputError("“question” must be the id of a question.")
    return number


def _count_request(sender: str) -> None:
    made = _requests.of(sender)
    if len(made) >= limits.REQUESTS_IN_TEN_SECONDS:
        raise TooMany("This phone is sending too fast. It will try again in a moment.")
    made.add(len(made))


async def _page(request: Request) -> Response:
    """The same for every code, so it tells nobody which codes exist."""
    html, compressed, policy = _built_page()
    headers = {**_HEADERS, "Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return Response(compressed, headers={**headers, "Content-Encoding": "gzip"}, media_type="text/html")
    return Response(html, headers=headers, media_type="text/html")


@cache
def _built_page() -> tuple[bytes, bytes, str]:
    """One file, plain and compressed, and the policy under which only its own style and script apply."""
    html, css, js = (
        (Path(__file__).parent / "static" / f"phone.{kind}").read_text(encoding="utf-8")
        for kind in ("html", "css", "js")
    )
    page = html.replace("/* phone.css */", css).replace("/* phone.js */", js).encode()
    style, script = (base64.b64encode(hashlib.sha256(part.encode()).digest()).decode() for part in (css, js))
    allowed = f"style-src 'sha256-{style}'; script-src 'sha256-{script}'; connect-src 'self'; img-src data:"
    return page, gzip.compress(page), f"default-src 'none'; {allowed}"
