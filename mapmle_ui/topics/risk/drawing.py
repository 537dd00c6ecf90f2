"""What the risk page's charts share: a row for infinity, and a rule at the visitor's setting."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mapmle_core.risk.exact import Estimator
from mapmle_ui.charts import chart as charts
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark, Range
from mapmle_ui.charts.style import Trace
from mapmle_ui.text import formats
from mapmle_ui.topics.risk.settings import LOOKS, NAMES

UNIT: Range = (-0.025, 1.025)
SHORT_NAMES: dict[Estimator, str] = {**NAMES, "mean": "Mean"}
_INFINITE_ROW = {"yaxis": "y2", "hoverinfo": "text"}


def height(*values: float) -> Range:
    """From 0 to above the largest finite value, with room for a label."""
    top = charts.round_up(1.15 * max((value for value in values if math.isfinite(value)), default=0))
    return (0, top)


def mark(estimator: Estimator, value: str, x: float, y: float, stem: bool = False) -> Mark:
    return Mark(f"{SHORT_NAMES[estimator]} {value}", x, y, LOOKS[estimator], estimator, stem=stem)


def with_rule(chart: Chart, x: float, label: str) -> Chart:
    """A line as tall as the plot, so that it needs no redrawing when the axis holds still."""
    line = {"color": style.NEUTRAL.colour(0.9), "width": 1.5}
    rule = {"type": "line", "x0": x, "x1": x, "yref": "y domain", "y0": 0, "y1": 1, "line": line}
    side = "right" if chart.x_range and x > sum(chart.x_range) / 2 else "left"
    text = {
        "text": label,
        "x": x,
        "yref": "y domain",
        "y": 1,
        "xanchor": side,
        "yanchor": "top",
        "align": side,
    }
    shapes = [*chart.layout.get("shapes", ()), rule | {"layer": "below"}]
    return replace(
        chart, layout={**chart.layout, "shapes": shapes, "annotations": [text | {"showarrow": False}]}
    )


def with_true_theta(chart: Chart, theta: float) -> Chart:
    return with_rule(chart, theta, f"True θ = {formats.plain(theta)}")


def infinite_line(estimator: Estimator, ends: Range, where: str) -> Trace:
    hover = [f"{NAMES[estimator]}: ∞ {where}"] * 2
    return style.line(
        NAMES[estimator],
        ends,
        [0, 0],
        LOOKS[estimator],
        legendgroup=estimator,
        hovertext=hover,
        **_INFINITE_ROW,
    )


def with_infinity(chart: Chart, lines: Sequence[Trace] = ()) -> Chart:
    """Put `lines`, and every infinite mark, in a row named ∞ above a break in the axis."""
    infinite = [each for each in chart.marks if math.isinf(each.y)]
    if not (infinite or lines):
        return chart
    traces = [*lines, *chart.traces]
    for each in infinite:
        more: dict[str, Any] = {"hovertext": [each.label], "legendgroup": each.group, "showlegend": False}
        traces.append(style.points(each.label, [each.x], [0], each.style, 14, **more, **_INFINITE_ROW))
    if infinite and chart.x_range:
        x = infinite[0].x  # estimates with an infinite cost always share their place
        side = "top left" if x > sum(chart.x_range) / 2 else "top right"
        label = "\u2002{}\u2002".format(", ".join(each.label for each in infinite))
        traces.append(
            style.words([label], [x], [0.2], side, yaxis="y2", textfont={"size": 16, "weight": 600})
        )
    band = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "yref": "y2 domain", "y0": 0, "y1": 1}
    band |= {"fillcolor": style.NEUTRAL.colour(0.12), "line": {"width": 0}, "layer": "below"}
    row = charts.axis(
        span=(-0.7, 1.6),
        domain=[0.85, 1],
        tickvals=[0],
        ticktext=["∞ "],
        tickfont={"size": 24},
        fixedrange=True,
    )
    layout = {
        "yaxis": {"domain": [0, 0.81]},
        "yaxis2": row,
        "shapes": [*chart.layout.get("shapes", ()), band],
    }
    finite = [each for each in chart.marks if np.isfinite(each.y)]
    return replace(chart, traces=traces, marks=finite, layout={**chart.layout, **layout})
