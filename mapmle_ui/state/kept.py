"""What a browser's tab keeps of each page, and hands back when the server has forgotten the visit."""

import json
from collections.abc import Callable

import streamlit as st

from mapmle_ui.state import links
from mapmle_ui.state.links import Link, Params
from mapmle_ui.state.settings import S, Settings, with_notice

_CUT_SHORT = (
    "The server no longer has your data, and they were too large for this tab to keep whole. "
    "The page has only what its link carries, so load them again for the rest."
)


def overflow(settings: Settings, link: Link) -> str:
    """JSON with the values that are too long for the page's link, or nothing if the link has them all."""
    if not link.left_out:
        return ""
    full = links.encode(settings, room=links.MAX_VALUE_CHARACTERS)
    longer = {key: text for key, text in full.params.items() if link.params.get(key) != text}
    return json.dumps({"longer": longer, "is_cut_short": bool(full.left_out)})


def take(report: str) -> None:
    """`report` is JSON from static/kept.js, with each page's `query` and `overflow` under its name."""
    st.session_state["kept"] = json.loads(report)


def address(page: str) -> Params | None:
    """The keys of the link at which the visitor left this page."""
    record = st.session_state.get("kept", {}).get(page)
    return links.parse_query(record["query"]) if record else None


def opened(page: str, params: Params, open_link: Callable[[Params], S]) -> S:
    """The settings of a link, with whatever the tab kept beyond it."""
    if params != address(page) or not (text := st.session_state["kept"][page]["overflow"]):
        return open_link(params)
    beyond = json.loads(text)
    longer = beyond["longer"]
    omitted = [key for key in params.get("omitted", "").split(",") if key not in longer]
    settings = open_link({**params, **longer, "omitted": ",".join(omitted)})
    return with_notice(settings, _CUT_SHORT) if beyond["is_cut_short"] else settings
