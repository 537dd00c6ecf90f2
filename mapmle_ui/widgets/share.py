"""The Share dialog: the full link, its QR code, and a question to go with it."""

from dataclasses import replace
from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st

from mapmle_ui.state import links
from mapmle_ui.state.page import Page, Source
from mapmle_ui.state.settings import S
from mapmle_ui.text import escape
from mapmle_ui.widgets import browser, controls

_EASY_TO_SCAN = 600


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def dialog(page: Page[S]) -> None:
    st.dialog("Share", width="medium", on_dismiss=lambda: controls.show_dialog(page, None))(_contents)(page)


def _contents(page: Page[S]) -> None:
    import segno  # Only this dialog needs it.

    controls.rerun_after_edits(page)  # The page behind must hide its answers too.
    settings = page.settings
    # An exercise goes out with its answers hidden, even after they were revealed here.
    link = links.encode(replace(settings, present=False, answers="hidden" if settings.answers else ""))
    url = f"{_address(page.name)}?{link.query}"
    st.code(url, language=None, wrap_lines=True, height=130 if len(url) > 300 else "content")
    if is_local(url):
        st.warning(
            "Only this computer can open this address. Share from the Network URL, or from a hosted copy."
        )
    for sentence in link.left_out:
        st.info(escape.markdown(sentence))
    if settings.answers and link.params.get("data", "").startswith("stats:"):
        st.info("Those statistics include the mean, so a student can read the MLE from the link.")
    size = 260 if len(url) < _EASY_TO_SCAN else 520
    if len(url) < 2_900:
        image = segno.make(url, error="l", micro=False).png_data_uri(scale=8, border=3)
        st.html(f'<img class="qr" src="{image}" width="{size}" alt="QR code of the link">')
    with controls.row(align="bottom"):
        if not settings.step:
            binding = controls.bind(
                page, "question", settings.question, controls.setter("question"), Source.TEXT
            )
            st.text_input("Question, to make it an exercise", max_chars=300, **binding)
        controls.toggle(
            page,
            "answers",
            "Hide the answers",
            lambda now, hide: replace(now, answers="hidden" if hide else ""),
        )


def _address(name: str) -> str:
    """The page's address as this visitor reached it, so that it also holds behind a proxy or under a sub-path."""
    address = browser.own_address().rstrip("/")
    return address if address.endswith(f"/{name}") else f"{address}/{name}"
