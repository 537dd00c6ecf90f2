"""What every page needs in the browser: its style, and the scripts that keep it in step with the server."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from mapmle_core import InputError
from mapmle_ui.lesson import draft, steps
from mapmle_ui.state import links
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import S


def attach(page: Page[S], folded: Callable[[Page[S]], Iterable[str]]) -> None:
    """`folded` names places on the board that are not shown."""
    report = st.session_state.get("browser") or {}
    _restore(page, report.get("kept"))
    _restore_draft(page, report.get("draft"))
    sheets = [_read("style.css"), *(f".st-key-{place} {{ display: none; }}" for place in folded(page))]
    if page.settings.present:
        sheets.append(_read("presenter.css"))
    st.html(f"<style>{''.join(sheets)}</style>")
    st.session_state["runs"] = st.session_state.get("runs", 0) + 1
    component = st.components.v2.component("page", js=_read("page.js") + _read("clicker.js"))
    component(
        key="browser",
        data={
            "overflow": _overflow(page),
            "draft": draft.text(),
            "visit": page.id,
            "run": st.session_state["runs"],
        },
        on_kept_change=lambda: None,
        on_draft_change=lambda: None,
        on_reconnected_change=lambda: None,
        on_address_change=lambda: None,
        default={"address": ""},
    )


def own_address() -> str:
    """The address of this page, without its query. In a frame, Streamlit would give the parent's."""
    return str((st.session_state.get("browser") or {}).get("address") or st.context.url or "")


def _overflow(page: Page[S]) -> str:
    """The values that are too long for the address bar, which the browser keeps for a reload."""
    if not page.link.left_out:
        return ""
    full = links.encode(page.settings, room=links.MAX_VALUE_CHARACTERS).params
    longer = {key: text for key, text in full.items() if page.link.params.get(key) != text}
    return json.dumps(longer) if longer else ""


def _restore(page: Page[S], kept: Any) -> None:
    if not isinstance(kept, str) or page.can_undo:
        return
    longer = {key: str(text) for key, text in json.loads(kept).items()}
    params = st.query_params.to_dict()
    omitted = [key for key in params.pop("omitted", "").split(",") if key and key not in longer]
    page.load(page.open_link({**params, **longer, "omitted": ",".join(omitted)}))


def _restore_draft(page: Page[S], text: Any) -> None:
    if not isinstance(text, str):
        return
    with suppress(InputError):  # Only a draft within the limits is ever stored.
        draft.keep(text)
    if page.settings.lesson == steps.OWN_DRAFT and not page.is_edited:
        page.load(page.open_link(st.query_params.to_dict()))


@cache
def _read(name: str) -> str:
    return (Path(__file__).parent / "static" / name).read_text(encoding="utf-8")
