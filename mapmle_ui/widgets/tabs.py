"""The tabs under a chart."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import streamlit as st

from mapmle_core import InputError
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import S
from mapmle_ui.text import readout
from mapmle_ui.widgets import controls

_NAMES = {"numbers": "Numbers", "solution": "Worked solution", "predict": "Predict", "export": "Export"}
Parts = Mapping[str, Callable[[], object]]


def draw(page: Page[S], bodies: Parts, heads: Parts | None = None) -> Callable[[], None]:
    """Draw the tabs and the open one's head. The result draws its body, which is all that a slider changes.

    Tabs are full of answers, so there are none while those are hidden.
    """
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
