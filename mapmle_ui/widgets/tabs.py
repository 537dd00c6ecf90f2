"""The tabs under a chart."""

from collections.abc import Callable, Mapping

import streamlit as st

from mapmle_core import InputError
from mapmle_ui.state.page import State
from mapmle_ui.text import readout
from mapmle_ui.widgets import controls

_NAMES = {"numbers": "Numbers", "solution": "Worked solution", "predict": "Predict", "export": "Export"}
Parts = Mapping[str, Callable[[], object]]


def draw(state: State, bodies: Parts, heads: Parts | None = None) -> Callable[[], None]:
    """Draw the tabs and the open one's head. The result draws its body, which is all that a slider changes.

    Tabs are full of answers, so there are none while those are hidden.
    """
    if state.hidden:
        return lambda: None
    keys, labels = list(bodies), [_NAMES[key] for key in bodies]
    current = state["tab"] if state["tab"] in keys else keys[0]
    if state["tab"] not in ("", current):
        controls.error(f"The link's “tab” was not used. It must be one of {', '.join(keys)}.")
    binding = controls.bind(
        state, "tabs", _NAMES[current], lambda label: state.update(tab=keys[labels.index(label)])
    )
    panel = st.tabs(labels, **binding)[keys.index(current)]
    if heads and current in heads:
        with panel:
            heads[current]()

    def fill() -> None:
        with panel:
            try:
                bodies[current]()
            except InputError as problem:
                st.html(readout.small(str(problem)))

    return fill
