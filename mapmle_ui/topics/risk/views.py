"""The risk page's chart and readout, for the chosen view."""

from dataclasses import replace

from mapmle_ui.charts.scene import Scene
from mapmle_ui.topics.risk import averages, betting, spread
from mapmle_ui.topics.risk.settings import RiskSettings

_DRAW = {
    "bet": betting.scene,
    "theta": averages.against_theta,
    "bias": spread.bias_and_variance,
    "sampling": spread.sampling,
    "n": averages.against_n,
}


def scene(settings: RiskSettings) -> Scene:
    givens = betting.givens if settings.view == "bet" else averages.givens
    subject = (settings.view, settings.loss, settings.n)
    return replace(_DRAW[settings.view](settings), subject=subject, givens=lambda: givens(settings))
