"""The card above a page: a lesson step or a teacher's question, with Reveal, Back and Next."""

from html import escape as escape_html

import streamlit as st

from mapmle_core import InputError
from mapmle_ui.lesson import facts, file, marking, steps
from mapmle_ui.lesson.file import Lesson, Step
from mapmle_ui.routes import script
from mapmle_ui.state import links
from mapmle_ui.state.page import Page, Source
from mapmle_ui.state.settings import Edit, S, Settings, assign
from mapmle_ui.text import escape, readout
from mapmle_ui.widgets import controls

# These keys change what is shown, but no answer.
_ONLY_SHOWING = {
    "view",
    "tab",
    "interval",
    "mass",
    "exact",
    "trail",
    "label_mean",
    "above",
    *file.PLAYING_KEYS,
}


def step_link(
    lesson: Lesson, place: int, label: str, carried: links.Params | None = None, icon: str | None = None
) -> None:
    """`carried` holds the keys that last from step to step."""
    params = {"step": lesson.key(place), **(carried or {})}
    st.page_link(script(lesson.steps[place].page), label=label, query_params=params, icon=icon)


def folded_places(page: Page[S]) -> list[str]:
    """The places on the board that the current step is not about."""
    if not page.settings.step or page.settings.all_controls:
        return []
    try:
        lesson, place = steps.find(page.name, page.settings.lesson, page.settings.step)
    except InputError:
        return []
    return [name for name in file.PLACES if name not in lesson.steps[place].places]


def show(page: Page[S]) -> None:
    settings = page.settings
    if settings.step:
        try:
            lesson, place = steps.find(page.name, settings.lesson, settings.step)
        except InputError as problem:
            controls.error(problem)
        else:
            _step(page, lesson, place)
            return
    if settings.question or settings.hidden:
        _exercise(page)


def text(words: str, key: str, page: str, settings: Settings) -> None:
    """A question or an answer, with its numbers filled in."""
    with st.container(key=key):
        try:
            st.markdown(escape.strangers_markdown(facts.filled(words, page, settings)))
        except InputError as problem:
            controls.error(problem)


def _exercise(page: Page[S]) -> None:
    usual = "What are the MLE and the MAP?" if page.new_problem else "What do you expect to see?"
    with st.container(key="card", horizontal=True, vertical_alignment="top", gap="xsmall"):
        st.html(f'<p class="question">{escape_html(page.settings.question or usual)}</p>')
        with st.container(key="card-buttons", horizontal=True, gap="xsmall", width="content"):
            if page.settings.answers:
                _reveal(page)
            _close(page)
        _own_answer(page)


def _step(page: Page[S], lesson: Lesson, place: int) -> None:
    settings, step = page.settings, lesson.steps[place]
    carried = {key: value for key, value in page.link.params.items() if key in ("present", "lesson")}
    own = page.open_link({"step": settings.step, "answers": "shown", **carried})
    if settings.problem:  # New numbers are still the step's own.
        own = settings
    with st.container(key="card", horizontal=True, vertical_alignment="top", gap="xsmall"):
        with st.container(gap=None):
            st.html(
                readout.small(f"{place + 1} of {len(lesson.steps)} · {escape.shortened(step.title, 100)}")
            )
            text(step.question, "question", page.name, own)
        with st.container(
            key="card-buttons", horizontal=True, vertical_alignment="center", gap="xsmall", width="content"
        ):
            if place > 0:
                with st.container(key="back", width="content"):
                    step_link(lesson, place - 1, "Back", carried)
            _reveal(page)
            with st.container(key="next", width="content"):
                if place + 1 == len(lesson.steps):
                    st.page_link(script("home"), label="Finish")
                else:
                    step_link(lesson, place + 1, "Next", carried)
            label = "Fewer controls" if settings.all_controls else "All controls"
            controls.button(
                page,
                label,
                assign(all_controls=not settings.all_controls),
                type="tertiary",
                key="all-controls",
            )
            _close(page)
        _own_answer(page)
        if not settings.hidden:
            _answer(page, step, own)


def _reveal(page: Page[S]) -> None:
    """The button keeps its place once pressed, so that a double click meets no other."""
    revealed = not page.settings.hidden
    controls.button(page, "Reveal", assign(answers="shown"), type="primary", key="reveal", disabled=revealed)


def _close(page: Page[S]) -> None:
    close: Edit[S] = assign(lesson="", step="", question="", answers="", check="", problem=0)
    controls.button(page, "Close", close, type="tertiary", icon=":material/close:", key="close")


def _own_answer(page: Page[S]) -> None:
    """A field in which a student checks their own number."""
    if not page.settings.check:
        return
    with controls.row("own-answer"):
        binding = controls.bind(page, "guess", page.settings.guess, controls.setter("guess"), Source.TEXT)
        st.text_input(
            "Your answer", placeholder="Your answer", label_visibility="collapsed", width=130, **binding
        )
        st.button("Check")  # A tap sends the number, for those who have no Enter key.
        if page.new_problem:
            controls.button(page, "New numbers", page.new_problem)
        if page.settings.guess.strip():
            try:
                is_right, verdict, _ = marking.question(page.name, page.settings).mark(page.settings.guess)
            except InputError as problem:
                is_right, verdict = False, str(problem)
            st.html(f'<p class="verdict" role="status">{"✓" if is_right else "✗"} {escape_html(verdict)}</p>')


def _answer(page: Page[S], step: Step, own: S) -> None:
    before, now = links.encode(own).params, page.link.params
    is_changed = any(before.get(key) != now.get(key) for key in (before.keys() | now.keys()) - _ONLY_SHOWING)
    lead = "**The settings have changed, so the chart differs.** For the step's own: " if is_changed else ""
    with controls.row("answer-row"):
        text(lead + step.answer, "answer", page.name, own)
        if is_changed:
            controls.button(page, "Restore them", lambda _: own)
