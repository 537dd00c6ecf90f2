"""The tabs under a chart."""

from collections.abc import Callable, Mapping

import streamlit as st

from mapmle_core import InputError
from mapmle_ui import controls
from mapmle_ui.state import State

NAMES = {"numbers": "Numbers", "solution": "Worked solution", "predict": "Predict", "export": "Export"}


def show(state: State, bodies: Mapping[str, Callable[[], object]], names: Mapping[str, str] = NAMES) -> None:
    """Only the open tab is computed. Tabs are full of answers, so there are none while those are hidden."""
    if state.hidden:
        return
    keys, labels = list(bodies), [names[key] for key in bodies]
    current = state["tab"] if state["tab"] in keys else keys[0]
    if state["tab"] not in ("", current):
        controls.error(f"The link's “tab” was not used. It must be one of {', '.join(keys)}.")
    binding = controls.bind(
        state, "tabs", names[current], lambda label: state.update(tab=keys[labels.index(label)])
    )
    with st.tabs(labels, **binding)[keys.index(current)]:
        try:
            bodies[current]()
        except InputError as problem:
            controls.error(problem)
