"""The risk page's controls."""

import streamlit as st

from mapmle_ui.state.page import State
from mapmle_ui.topics.risk.settings import PRIORS
from mapmle_ui.widgets import controls


def named_priors(state: State) -> None:
    def pick(name: str | None) -> None:
        if name:
            state.preset(a=PRIORS[name][0], b=PRIORS[name][1])

    chosen = next((name for name, shapes in PRIORS.items() if shapes == (state["a"], state["b"])), None)
    st.pills("Prior, Beta(a, b)", list(PRIORS), **controls.bind(state, "preset", chosen, pick))
