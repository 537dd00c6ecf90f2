"""The foundations page's controls."""

import streamlit as st

from mapmle_core import foundations
from mapmle_ui.routes import script
from mapmle_ui.state.page import State
from mapmle_ui.topics.foundations import settings
from mapmle_ui.widgets import controls


def experiment(state: State) -> None:
    names = {key: each.name for key, each in settings.EXPERIMENTS.items()}
    controls.switch(state, "space", "Experiment", names, lambda space: state.update(space=space, row=1))
    if state["space"] == "tosses":
        controls.switch(state, "theta", "Chance of heads", {coin: coin for coin in settings.COINS})


def event(state: State, name: str, label: str) -> None:
    key, outcomes = settings.key(state, name), settings.experiment(state).outcomes
    chosen = [outcome for outcome in outcomes if outcome in state[key]]
    binding = controls.bind(state, key, chosen, lambda picked: state.update(**{key: frozenset(picked)}))
    st.pills(label, outcomes, selection_mode="multi", **binding)


def variable(state: State, name: str) -> None:
    key = settings.key(state, name)
    names = {option: words for option, (words, _) in settings.experiment(state).variables.items()}
    # Every variable can be 1, so that row is always there to condition on.
    controls.select(state, key, name.upper(), names, lambda option: state.update(**{key: option}, row=1))


def row(state: State) -> None:
    values = foundations.distribution(settings.variable(state, "y")[1], settings.space(state))
    shown = state["row"] if state["row"] in values else None
    binding = controls.bind(state, "row", shown, lambda value: state.update(row=value))
    st.segmented_control("Given that Y is", list(values), required=True, **binding)


def flips(state: State) -> None:
    st.markdown(f"Flips: **{' '.join(state['flips']) or 'none yet'}**")
    with controls.row():
        for side in "HT":

            def add(side: str = side) -> None:
                state.update(flips=(state["flips"] + side)[: settings.MAX_FLIPS])

            controls.button(state, f"\\+{side}", add, disabled=len(state["flips"]) >= settings.MAX_FLIPS)
        controls.button(state, "Clear", lambda: state.update(flips=""))


def onward(state: State) -> None:
    """The next step, and after the last one the coin page with the same flips."""
    views = list(settings.VIEWS)
    if later := views[views.index(state["view"]) + 1 :]:
        label = f"Next: {settings.VIEWS[later[0]]}"
        controls.button(state, label, lambda: state.update(view=later[0]), type="primary", key="onward")
    else:
        params = {"data": state["flips"] or "0H,0T", "prior": "beta", "a": "1", "b": "1"}
        label = "**Now let θ be anything: the coin page**"
        st.page_link(script("coin"), label=label, query_params=params, icon=":material/arrow_forward:")
