"""The card above a page: a lesson step or a teacher's question, with Reveal, Back and Next."""

from dataclasses import replace
from html import escape

import streamlit as st

from mapmle_ui.lesson import steps
from mapmle_ui.lesson.steps import CONFUSIONS, LESSON, Step
from mapmle_ui.routes import script
from mapmle_ui.state import links
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import Edit, S, assign
from mapmle_ui.widgets import controls

_PLACES = ("data", "tools", "views", "form", "sliders", "extras", "tabs")
# These keys change what is shown, but no answer.
_ONLY_SHOWING = {
    "view",
    "tab",
    "interval",
    "mass",
    "step",
    "answers",
    "present",
    "exact",
    "trail",
    "label_mean",
}


def step_link(step: Step, label: str, present: bool = False, icon: str | None = None) -> None:
    params = {"step": step.name, "present": "1"} if present else {"step": step.name}
    st.page_link(script(step.page), label=label, query_params=params, icon=icon)


def folded_places(page: Page[S]) -> list[str]:
    """The places on the board that the current step is not about."""
    step = steps.find(page.name, page.settings.step)
    if step is None or page.settings.all_controls:
        return []
    return [place for place in _PLACES if place not in step.shows]


def show(page: Page[S]) -> None:
    settings = page.settings
    step = steps.find(page.name, settings.step)
    if settings.step and not step:
        controls.error("The link's “step” was not used. This page has no such step.")
    if not (step or settings.question or settings.hidden):
        return
    with st.container(key="card", horizontal=True, vertical_alignment="top", gap="xsmall"):
        if step:
            _step(page, step)
            return
        usual = "What are the MLE and the MAP?" if hasattr(settings, "mass") else "What do you expect to see?"
        st.html(f'<p class="question">{escape(settings.question or usual)}</p>')
        with st.container(key="card-buttons", horizontal=True, gap="xsmall", width="content"):
            if settings.answers:
                _reveal(page)
            _close(page)


def _step(page: Page[S], step: Step) -> None:
    path = LESSON if step in LESSON else CONFUSIONS
    place, present = path.index(step), page.settings.present
    st.html(
        f'<p class="small">{place + 1} of {len(path)} · {escape(step.title)}</p>'
        f'<p class="question">{escape(step.question)}</p>'
    )
    with st.container(
        key="card-buttons", horizontal=True, vertical_alignment="center", gap="xsmall", width="content"
    ):
        if place > 0:
            with st.container(key="back", width="content"):
                step_link(path[place - 1], "Back", present)
        _reveal(page)
        with st.container(key="next", width="content"):
            if step is path[-1]:
                st.page_link(script("home"), label="Finish")
            else:
                step_link(path[place + 1], "Next", present)
        is_open = page.settings.all_controls
        label = "Fewer controls" if is_open else "All controls"
        controls.button(page, label, assign(all_controls=not is_open), type="tertiary", key="all-controls")
        _close(page)
    if not page.settings.hidden:
        _answer(page, step)


def _reveal(page: Page[S]) -> None:
    """The button keeps its place once pressed, so that a double click meets no other."""
    revealed = not page.settings.hidden
    controls.button(page, "Reveal", assign(answers="shown"), type="primary", key="reveal", disabled=revealed)


def _close(page: Page[S]) -> None:
    close: Edit[S] = assign(step="", question="", answers="")
    controls.button(page, "Close", close, type="tertiary", icon=":material/close:", key="close")


def _answer(page: Page[S], step: Step) -> None:
    from mapmle_ui.lesson import facts  # It imports every model, which a first page should not wait for.

    own = page.open_link({"step": step.name, "answers": "shown"})
    before, now = links.encode(own).params, page.link.params
    is_changed = any(before.get(key) != now.get(key) for key in (before.keys() | now.keys()) - _ONLY_SHOWING)
    lead = (
        "<b>The settings have changed, so the chart differs.</b> For the step's own: " if is_changed else ""
    )
    with controls.row("answer"):
        st.html(f'<p class="answer">{lead}{escape(facts.answer(step, own))}</p>')
        if is_changed:
            controls.button(page, "Restore them", lambda settings: replace(own, present=settings.present))
