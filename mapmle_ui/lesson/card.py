"""The card above a page: a lesson step or a teacher's question, with Reveal, Back and Next."""

from html import escape
from pathlib import Path

import streamlit as st

from mapmle_ui.lesson.steps import CONFUSIONS, LESSON, Step
from mapmle_ui.routes import script
from mapmle_ui.state import links
from mapmle_ui.state.links import Params
from mapmle_ui.state.page import State
from mapmle_ui.widgets import controls

_STEPS = {step.name: step for step in (*LESSON, *CONFUSIONS)}
_ONLY_SHOWING = {"view", "tab", "interval", "mass"}  # settings that change no answer
_KEYS = (Path(__file__).parent / "keys.js").read_text(encoding="utf-8")


def expand(page: str, params: Params) -> Params:
    """`?step=two-wins` stands for that step's whole state. A link with `v` already spells its state out."""
    step = _STEPS.get(params.get("step", ""))
    if step is None or step.page != page or "v" in params:
        return params
    return {**links.parse_query(step.query), "answers": "hidden", **params}


def step_link(step: Step, label: str, present: bool = False, icon: str | None = None) -> None:
    params = {"step": step.name} | ({"present": "1"} if present else {})
    st.page_link(script(step.page), label=label, query_params=params, icon=icon)


def show(state: State) -> None:
    step = _STEPS.get(state["step"])
    if state["step"] and (step is None or step.page != state.page):
        controls.error("The link's “step” was not used. This page has no such step.")
        step = None
    if not (step or state["question"] or state.hidden):
        return
    path = LESSON if step in LESSON else CONFUSIONS
    with st.container(key="card", horizontal=True, vertical_alignment="center"):
        st.html(_words(state, step, path))
        with st.container(
            key="card-buttons", horizontal=True, vertical_alignment="center", gap="xsmall", width="content"
        ):
            if step and path.index(step) > 0:
                with st.container(key="back", width="content"):
                    step_link(path[path.index(step) - 1], "Back", state["present"])
            if state.hidden:
                controls.button(
                    state, "Reveal", lambda: state.update(answers="shown"), type="primary", key="reveal"
                )
            if step:
                with st.container(key="next", width="content"):
                    if step is path[-1]:
                        st.page_link(script("home"), label="Finish")
                    else:
                        step_link(path[path.index(step) + 1], "Next", state["present"])
    if step:
        st.components.v2.component("lesson_keys", js=_KEYS)(key="lesson-keys")


def _words(state: State, step: Step | None, path: tuple[Step, ...]) -> str:
    if step is None:
        usual = "What are the MLE and the MAP?" if "mass" in state.fields else "What do you expect to see?"
        return f'<p class="question">{escape(state["question"] or usual)}</p>'
    words = (
        f'<p class="small">{path.index(step) + 1} of {len(path)} · {escape(step.title)}</p>'
        f'<p class="question">{escape(step.question)}</p>'
    )
    if state.hidden:
        return words
    from mapmle_ui.lesson import facts  # it imports every model, which a first page should not wait for

    own = state.having(**links.decode(state.fields, links.parse_query(step.query))[0])
    same = all(own[key] == state[key] for key in own.link.params.keys() & state.fields.keys() - _ONLY_SHOWING)
    lead = "" if same else "For the step's own settings: "
    return f'{words}<p class="answer">{lead}{escape(facts.answer(step))}</p>'
