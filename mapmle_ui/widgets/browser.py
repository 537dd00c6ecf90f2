"""What every page needs in the browser: its style, and the scripts that keep it in step with the server."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

import streamlit as st

from mapmle_core import InputError
from mapmle_ui.lesson import draft, steps
from mapmle_ui.room import teacher
from mapmle_ui.state import kept, links, revisions
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import S

# The scripts are joined into one module, so they share their names.
_SCRIPTS = ("turns.js", "clicker.js", "kept.js", "../../room/static/projector.js", "page.js")


def attach(page: Page[S], folded: Callable[[Page[S]], Iterable[str]]) -> None:
    """`folded` names places on the board that are not shown."""
    report = st.session_state.get("browser") or {}
    _restore(page, report.get("kept"))
    _restore_draft(page, report.get("draft"))
    teacher.take_answers(page, report.get("room"))
    places = list(folded(page))
    sheets = [
        _read("style.css"),
        _read("data.css"),
        _read("answers.css"),
        _read("file.css"),
        *(f".st-key-{place} {{ display: none; }}" for place in places),
    ]
    if {"data", "tools", "form", "sliders", "extras"} <= set(places):  # The chart takes their column.
        sheets.append(
            ".stApp .st-key-board:not(:has(.room)) > :has(> .st-key-picture) { grid-column: 1 / -1; }"
        )
    if page.settings.present:
        sheets.append(_read("presenter.css"))
    st.html(f"<style>{''.join(sheets)}</style>")
    component = st.components.v2.component("page", js="".join(map(_read, _SCRIPTS)))
    component(
        key="browser",
        data={
            "page": page.name,
            "overflow": kept.overflow(page.settings, page.link),
            "draft": draft.text(),
            "room": teacher.key(),
            "visit": _visit(),
        },
        on_kept_change=lambda: None,
        on_room_change=lambda: None,
        on_draft_change=lambda: None,
        on_reconnected_change=lambda: None,
        on_address_change=lambda: None,
        default={"address": ""},
    )


def receipt(page: Page[S]) -> None:
    """Tell turns.js that a run has ended, and answer its last question on how far the server has got."""
    data = {
        "page": page.name,
        "query": links.as_query(page.address),
        "visit": _visit(),
        "runs": revisions.of_page().runs,
        "asked": (st.session_state.get("receipt") or {}).get("asked", 0),
    }
    component = st.components.v2.component("receipt", js=_read("receipt.js"))
    component(key="receipt", data=data, on_asked_change=lambda: None, default={"asked": 0})


def own_address() -> str:
    """The address of this page, without its query. In a frame, Streamlit would give the parent's."""
    return str((st.session_state.get("browser") or {}).get("address") or st.context.url or "")


def _visit() -> str:
    """A reload or a restart of the server makes a new visit, which the browser tells by this id."""
    return str(st.session_state.setdefault("visit", uuid4().hex))


def _restore(page: Page[S], report: Any) -> None:
    if not isinstance(report, str):
        return
    kept.take(report)
    if not page.is_edited and kept.address(page.name) == page.address:
        page.follow_address(afresh=True)


def _restore_draft(page: Page[S], text: Any) -> None:
    if not isinstance(text, str):
        return
    with suppress(InputError):  # Only a draft within the limits is ever stored.
        draft.keep(text)
    if page.settings.lesson == steps.OWN_DRAFT and not page.is_edited:
        page.follow_address(afresh=True)


@cache
def _read(name: str) -> str:
    return (Path(__file__).parent / "static" / name).read_text(encoding="utf-8")
