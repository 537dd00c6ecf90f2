"""The foundations page's chart and readout, for the chosen view."""

from dataclasses import replace

from mapmle_ui.charts.scene import Scene
from mapmle_ui.topics.foundations import bayes, events, variables
from mapmle_ui.topics.foundations.settings import FoundationsSettings

_DRAW = {
    "space": events.outcomes,
    "event": events.event,
    "variable": variables.distribution,
    "joint": variables.joint,
    "conditional": events.conditional,
    "bayes": bayes.scene,
}


def scene(settings: FoundationsSettings) -> Scene:
    drawn = _DRAW[settings.view](settings)
    return replace(drawn, subject=settings, givens=drawn.givens or (lambda: events.event_chart(settings)))
