"""The foundations page's chart and readout, for each step."""

from dataclasses import replace

from mapmle_ui.charts.live import Scene
from mapmle_ui.state.page import State
from mapmle_ui.text import readout
from mapmle_ui.topics.foundations import bayes, events, variables

_DRAW = {
    "space": events.outcomes,
    "event": events.event,
    "variable": variables.distribution,
    "joint": variables.joint,
    "conditional": events.conditional,
    "bayes": bayes.scene,
}


def scene(state: State) -> Scene:
    if state.hidden and state["view"] != "bayes":
        shown = replace(events.outcomes(state), readout=readout.HIDDEN)
    else:
        shown = _DRAW[state["view"]](state)
    return replace(shown, subject=state.revision)
