"""The two held-out errors as bars beside the curves, where a guess of one can be drawn."""

from dataclasses import replace
from typing import Any

from mapmle_core import Undefined, regression
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, axis, round_up
from mapmle_ui.charts.guesses import Axis
from mapmle_ui.topics.regression import errors
from mapmle_ui.topics.regression.plane import LOOKS
from mapmle_ui.topics.regression.settings import RegressionSettings

AXES = dict.fromkeys(("mle_held_out", "map_held_out"), Axis("y2"))


def are_guessed(settings: RegressionSettings) -> bool:
    return settings.check in AXES and (settings.guessed is not None or bool(settings.guesses))


def beside(curves: Chart, settings: RegressionSettings, fit: regression.Fit) -> Chart:
    heights = {
        name: each.held_out
        for name, each in errors.of(settings, fit).items()
        if not isinstance(each.held_out, Undefined)
    }
    if not any(heights.values()):
        return curves
    own: dict[str, Any] = {"xaxis": "x2", "yaxis": "y2", "showlegend": False}
    bars = [
        style.bars(name, [place], [height], LOOKS[name], width=0.8, **own)
        for place, (name, height) in enumerate(heights.items())
    ]
    names = {"tickvals": list(range(len(heights))), "ticktext": list(heights), "tickangle": 0}
    layout = {
        "xaxis": curves.layout["xaxis"] | {"domain": [0, 0.58]},
        "xaxis2": axis("Error", (-0.9, 1.5), domain=[0.68, 0.97], anchor="y2", showgrid=False, **names),
        "yaxis2": axis("", (0, round_up(1.5 * max(heights.values()))), anchor="x2"),
    }
    # Taps add no points meanwhile, since one on the bars would be read on the curves' axes.
    return replace(curves, traces=[*curves.traces, *bars], layout=layout)
