"""The Share dialog: the full link, its QR code, and a question to go with it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st

from mapmle_core import InputError
from mapmle_ui import topic
from mapmle_ui.lesson import draft, marking, steps
from mapmle_ui.routes import script
from mapmle_ui.state import links
from mapmle_ui.state.page import Page, Source
from mapmle_ui.state.settings import S
from mapmle_ui.text import escape, formats
from mapmle_ui.widgets import browser, controls

_EASY_TO_SCAN, _MOST_IN_A_CODE = 600, 2_900


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def dialog(page: Page[S], room_button: Callable[[Page[S]], None]) -> None:
    controls.dialog(
        "Share",
        lambda: _contents(page, room_button),
        width="medium",
        on_dismiss=lambda: controls.show_dialog(page, None),
    )


def link_and_code(url: str) -> None:
    """A link to copy, and its QR code if it fits in one."""
    st.code(url, language=None, wrap_lines=True, height=130 if len(url) > 300 else "content")
    if is_local(url):
        st.warning(
            "Only this computer can open this address. Share from the Network URL, or from a hosted copy."
        )
    if len(url) < _MOST_IN_A_CODE:
        st.html(qr_code(url, "QR code of the link"))


def qr_code(url: str, alt: str) -> str:
    import segno  # Only sharing needs it.

    image = segno.make(url, error="l", micro=False).png_data_uri(scale=8, border=3)
    return f'<img class="qr" src="{image}" width="{220 if len(url) < _EASY_TO_SCAN else 520}" alt="{alt}">'


def address(here: str, page: str) -> str:
    """A page's address as this visitor would reach it from `here`, behind a proxy or under a sub-path too."""
    root = browser.own_address().rstrip("/").removesuffix(f"/{here}")
    return f"{root}/{'' if page == 'home' else page}"


def _contents(page: Page[S], room_button: Callable[[Page[S]], None]) -> None:
    controls.rerun_after_edits(page)  # The page behind must hide its answers too.
    settings = page.settings
    # An exercise goes out with its answers hidden, even after they were revealed here.
    link = links.encode(replace(settings, present=False, answers="hidden" if settings.answers else ""))
    link_and_code(f"{address(page.name, page.name)}?{link.query}")
    for sentence in link.left_out:
        st.info(escape.markdown(sentence))
    if settings.answers and link.params.get("data", "").startswith(("stats:", "summary:")):
        st.info("Those statistics include the mean, so a student can read the MLE from the link.")
    if link.params.get("lesson") == steps.OWN_DRAFT:
        st.info("This lesson is too long for a link, so hand out its file.")
    _exercise(page)
    with controls.row():
        room_button(page)
        if st.button("Add this screen to my lesson"):
            try:
                draft.add_screen(page.name, link.params)
            except InputError as problem:
                controls.error(problem)
            else:
                controls.show_dialog(page, page.dialog)
                st.rerun()  # The whole page must run, to give the browser the new draft.
        if size := len(draft.current().steps):
            st.page_link(
                script("lesson"),
                label=f"Edit my lesson, {formats.counted(size, 'step')}",
                icon=":material/edit:",
            )


def _exercise(page: Page[S]) -> None:
    def hide(settings: S, on: bool) -> S:
        return replace(settings, answers="hidden" if on else "", check=settings.check if on else "")

    settings = page.settings
    with controls.row(align="bottom"):
        if not settings.step:
            binding = controls.bind(
                page, "question", settings.question, controls.setter("question"), Source.TEXT
            )
            st.text_input("Question, to make it an exercise", max_chars=300, **binding)
        controls.toggle(page, "answers", "Hide the answers", hide)
    if settings.answers:
        with suppress(InputError):  # The page behind says why it has no numbers.
            choices = marking.choices(topic.of(page.name).named(settings), settings.check)
            controls.select(page, "check", "Students check their own", choices)
