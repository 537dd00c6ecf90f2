"""The risk page's chart and readout, for the chosen view."""

from dataclasses import replace

from mapmle_ui.charts.live import Scene
from mapmle_ui.state.page import State
from mapmle_ui.topics.risk import averages, betting, settings, spread

_DRAW = {
    "bet": betting.scene,
    "theta": averages.against_theta,
    "bias": spread.bias_and_variance,
    "sampling": spread.sampling,
    "n": averages.against_n,
}


def scene(state: State) -> Scene:
    view = settings.view(state)
    return replace(_DRAW[view](state), subject=(view, state["loss"], state["n"], state.hidden))
