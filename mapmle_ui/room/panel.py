"""The room beside the chart: how to join, how many have answered, and the activity's next step."""

import statistics
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from html import escape as escape_html
from pathlib import Path
from typing import Any

import streamlit as st

from mapmle_core import InputError
from mapmle_ui.charts.scene import Scene
from mapmle_ui.room import codes, flips, guess, store, teacher
from mapmle_ui.room.question import Question
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import S
from mapmle_ui.text import escape, readout
from mapmle_ui.widgets import controls, share

UNREACHED = (
    '<p class="room-unreached" role="alert">Phones can\'t reach the room at this address just now. '
    "The server may be down, or its host may not pass /join on to the app.</p>"
)


def scene(usual: Callable[[S], Scene], settings: S) -> Scene:
    return flips.scene(settings) if isinstance(settings.room, flips.Shown) else usual(settings)


def show(page: Page[S]) -> None:
    """Without a room this draws nothing, and never opens the store."""
    try:
        if room := teacher.lead(page):
            _contents(page, room)
    except InputError as problem:
        controls.error(problem)


def join_address(page: Page[S]) -> str:
    return share.address(page.name, "join")


def how_to_join(address: str, code: str) -> str:
    """The address without its scheme is enough to type. As a link, it lets a teacher try the room alone."""
    short = escape_html(address.partition("://")[2] or address)
    link = escape_html(f"{address}/{codes.shown(code)}")
    return (
        f'<a class="room-address" href="{link}" target="_blank"><span>{short}/</span>'
        f'<b class="room-code">{codes.shown(code)}</b></a>'
    )


@lru_cache(maxsize=32)
def qr_code(address: str, code: str) -> str:
    return share.qr_code(f"{address}/{codes.shown(code)}", "QR code for joining the room")


def button(label: str, action: Callable[[], object], page: Page[S], **options: Any) -> None:
    st.button(label, on_click=_act, args=(page, action), **options)


def _act(page: Page[S], action: Callable[[], object]) -> None:
    with suppress(store.NoRoom, store.Unavailable):  # The run that follows says so.
        action()
    page.edit(lambda settings: settings)  # This makes the whole page run.


def _contents(page: Page[S], room: teacher.Room) -> None:
    rooms, question, address = store.shared(), room.question, join_address(page)
    news = rooms.news(room.code, question.id if question else 0)
    kind = question.activity if question else "none"
    count = f'<b class="room-phones">{news.phones}</b> joined'
    if question:
        verb = "flipped" if question.flips else "answered"
        count = (
            f'<b class="room-answers">{news.answers}</b> of <b class="room-phones">{news.phones}</b> {verb}'
        )
    # static/projector.js reads these. It runs the page only for answers that the chart shows.
    watched = f'data-news="{escape_html(address)}/news" data-question="{question.id if question else 0}"'
    if kind in ("flips", "data"):
        watched += f' data-changes="{room.changes}"'
    image = "" if share.is_local(address) else f'<div class="room-qr">{qr_code(address, room.code)}</div>'
    st.html(
        f'<style>{sheet()}</style><div class="room room-{kind}" {watched}>{image}'
        f'<div>{how_to_join(address, room.code)}<p class="room-count">{count}</p></div></div>{UNREACHED}'
    )
    if question is None:
        if page.settings.hidden:
            st.html(
                readout.small("The phones can't answer this one: they take a number, or one of a few names.")
            )
    elif question.flips:
        _flips(page, room.code, question)
    elif kind == "data":
        _survey(page, room.code, question)
    elif question.stage == "open":
        if question.label:  # The card's own field, which names it, is put away.
            st.html(f'<p class="room-words">Your answer: {escape_html(question.label)}</p>')
    elif words := guess.summary(question, rooms.answers(question.id)):
        st.html(f'<p class="room-words" role="status">{escape_html(words)}</p>')


def _flips(page: Page[S], code: str, question: Question) -> None:
    """Each button keeps its place, so that a double click can't tell the secret."""
    with controls.row():
        for label, now, then in (("Pool the flips", "open", "closed"), ("Tell the secret", "closed", "told")):
            step = partial(teacher.change, page, code, stage=then)
            button(label, step, page, type="primary", disabled=question.stage != now)
        button("Close the question", partial(teacher.end, page, code), page, type="tertiary")


def _survey(page: Page[S], code: str, question: Question) -> None:
    def drop(values: Sequence[str]) -> None:
        teacher.change(page, code, dropped=list(values))

    def drop_chosen() -> None:
        drop([*question.dropped, st.session_state["room-drop"]])

    st.html(f'<p class="room-words">{escape_html(question.words[0][2])}</p>')
    answers = store.shared().answers(question.id)
    with controls.row():
        button("Close the question", partial(teacher.end, page, code), page, type="primary")
        if not question.choices and (values := _strangest_first(answers, question.dropped)):
            st.menu_button(
                "Drop a value",
                values,
                format_func=lambda value: escape.markdown(f"{value} {question.unit}"),
                key="room-drop",
                on_click=partial(_act, page, drop_chosen),
            )
    if dropped := [answer for answer in answers if answer in question.dropped]:
        with controls.row():
            listed = f"{', '.join(dropped)} {question.unit}".strip()
            st.html(readout.small(f"Dropped: {listed}."), width="content")
            button("Put back", partial(drop, []), page, type="tertiary")


def _strangest_first(answers: Sequence[str], dropped: Sequence[str]) -> list[str]:
    middle = statistics.median(map(float, answers)) if answers else 0
    return sorted(set(answers) - set(dropped), key=lambda answer: (-abs(float(answer) - middle), answer))


@cache
def sheet() -> str:
    return (Path(__file__).parent / "static" / "projector.css").read_text(encoding="utf-8")
