"""The tabs under a chart."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import streamlit as st

from mapmle_core import InputError
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import S
from mapmle_ui.text import readout
from mapmle_ui.widgets import controls

_NAMES = {
    "numbers": "Numbers",
    "solution": "Worked solution",
    "predict": "Predict",
    "decide": "Decide",
    "export": "Export",
}
_ANSWERS = ("predict", "decide")
Parts = Mapping[str, Callable[[], object]]


def draw(page: Page[S], bodies: Parts, heads: Parts | None = None) -> Callable[[], None]:
    """Draw the tabs and the open one's head. The result draws its body, which is all that a slider changes.

    Tabs are full of answers, so there are none while those are hidden.
    """
    # Only the link that began the visit decides this, so that nothing moves under the visitor's hand.
    is_shared_answer = page.settings.tab in bodies.keys() & _ANSWERS and not (
        page.settings.step or page.settings.answers
    )
    opens_on_answer = st.session_state.setdefault(f"opens-on-answer-{page.name}", is_shared_answer)
    if page.settings.hidden:
        return lambda: None
    keys, labels = list(bodies), [_NAMES[key] for key in bodies]
    current = page.settings.tab if page.settings.tab in keys else keys[0]
    if page.settings.tab not in ("", current):
        controls.error(f"The link's “tab” was not used. It must be one of {', '.join(keys)}.")

    def opened(settings: S, label: str) -> S:
        return replace(settings, tab=keys[labels.index(label)])

    with st.container(key="tabs"):
        binding = controls.bind_key(page, "tabs", _NAMES[current], opened)
        place = st.container(key="opens-on-answer") if opens_on_answer else st
        head = panel = place.tabs(labels, **binding)[keys.index(current)]
    if current in _ANSWERS:
        asking = panel.container(key="asking")
        head, panel = (asking.container(key=key, gap="xsmall") for key in ("asked", "answered"))
    if heads and current in heads:
        with head:
            heads[current]()

    def fill() -> None:
        with panel:
            try:
                bodies[current]()
            except InputError as problem:
                st.html(readout.small(str(problem)))

    return fill
