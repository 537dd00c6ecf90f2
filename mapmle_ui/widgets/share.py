"""The Share dialog: the full link, its QR code, and a question to go with it."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st

from mapmle_ui.state import links
from mapmle_ui.state.page import State
from mapmle_ui.text import escape

_EASY_TO_SCAN = 600


def address(state: State) -> str:
    """The link as this visitor reached the app, so that it also holds behind a proxy or under a sub-path."""
    page = (st.context.url or f"/{state.page}").rstrip("/")
    if not page.endswith(f"/{state.page}"):
        page += f"/{state.page}"
    return f"{page}?{links.as_query(state.link.params)}"


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


@st.dialog("Share", width="medium")
def dialog(state: State) -> None:
    import segno  # only this dialog needs it

    above = st.container()
    shared = state.having(present=False)
    if "data" in state.fields and not state["step"]:
        with st.expander("Make it an exercise", expanded=bool(state["question"])):
            question = st.text_input("Question", state["question"], max_chars=300)
            hide = st.checkbox("Hide the answers", state.hidden)
        shared = shared.having(question=question, answers="hidden" if hide else None)
    url = address(shared)
    with above:
        st.code(url, language=None, wrap_lines=True, height=130 if len(url) > 300 else "content")
        if is_local(url):
            st.warning(
                "This address names your own computer, so nobody else can open it. "
                "Open the app by its Network URL, or host it, and share from there."
            )
        for sentence in shared.link.left_out:
            st.info(escape.markdown(sentence))
        code = segno.make(url, error="l", micro=False) if len(url) < 2_900 else None
        if code:
            image = code.png_data_uri(scale=8, border=3)
            size = 300 if len(url) < _EASY_TO_SCAN else 520
            st.html(f'<img class="qr" src="{image}" width="{size}" alt="QR code of the link">')
