"""What the risk page's scenes share: the three estimators, a rule at the visitor's setting, and a row for ∞."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from mapmle_core.risk.exact import Estimator
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark, Range, axis, round_up
from mapmle_ui.charts.curves import with_rule
from mapmle_ui.charts.style import Trace
from mapmle_ui.text import formats
from mapmle_ui.text.readout import Stat

NAMES: dict[Estimator, str] = {"mle": "MLE", "map": "MAP", "mean": "Posterior mean"}
SHORT_NAMES: dict[Estimator, str] = {**NAMES, "mean": "Mean"}
LOOKS: dict[Estimator, style.Style] = {"mle": style.LIKELIHOOD, "map": style.POSTERIOR, "mean": style.MEAN}
RULE_LEVEL = 0.97  # A rule ends above every curve.
UNIT: Range = (-0.025, 1.025)
THETA_AXIS = "True θ, the chance of heads"
RISK_AXES = {"squared": "Mean squared error", "cross-entropy": "Risk above the best"}


def stats(
    quantity: str, values: Mapping[Estimator, str], details: Mapping[Estimator, str] | None = None
) -> list[Stat]:
    """One number for each estimator, or "none" for one that is not among `values`."""
    details = details or {}
    return [
        Stat(f"{NAMES[name]} {quantity}", values.get(name, "none"), name, details.get(name, ""))
        for name in NAMES
    ]


def height(*values: float) -> Range:
    """From 0 to above the largest finite value, with room for a label."""
    return (0, round_up(1.15 * max(filter(math.isfinite, values), default=0)))


def mark(estimator: Estimator, value: str, x: float, y: float, stem: bool = False) -> Mark:
    """The mean lies close to the MAP, so its label waits for a hover."""
    label = f"{SHORT_NAMES[estimator]} {value}"
    return Mark(label, x, y, LOOKS[estimator], estimator, stem=stem, labelled=estimator != "mean")


def with_band(chart: Chart, **band: object) -> Chart:
    """A shaded band that is as tall as the plot, whatever the axis's range."""
    tall = {"type": "rect", "yref": "y domain", "y0": 0, "y1": 1, "layer": "below", "line": {"width": 0}}
    return replace(chart, layout={**chart.layout, "shapes": [*chart.layout.get("shapes", ()), tall | band]})


def with_true_theta(chart: Chart, theta: float) -> Chart:
    return with_rule(chart, theta, f"True θ = {formats.plain(theta)}", level=RULE_LEVEL)


def with_infinity(chart: Chart, lines: Sequence[Trace] = ()) -> Chart:
    """Put `lines`, and every infinite mark, in a row named ∞ above a break in the axis."""
    infinite = [each for each in chart.marks if math.isinf(each.y)]
    in_row = list(lines)
    for each in infinite:
        point = style.points(
            each.label, [each.x], [0], each.style, 14, legendgroup=each.group, showlegend=False
        )
        in_row.append(point | {"hoverinfo": "name", "cliponaxis": False})
    if infinite and chart.x_range:
        x = infinite[0].x  # Estimates with an infinite cost always share their place.
        side = "top left" if x > sum(chart.x_range) / 2 else "top right"
        label = ", ".join(each.label for each in infinite)
        in_row.append(
            style.words([f"\u2002{label}\u2002"], [x], [0.1], side, textfont={"size": 16, "weight": 600})
        )
    if not in_row:
        return chart
    chart = with_band(chart, xref="paper", x0=0, x1=1, yref="y2 domain", fillcolor=style.NEUTRAL.colour(0.12))
    row = axis(
        span=(-0.7, 1.8),
        domain=[0.82, 1],
        tickvals=[0],
        ticktext=["∞ "],
        tickfont={"size": 24},
        fixedrange=True,
    )
    return replace(
        chart,
        traces=[*(trace | {"yaxis": "y2"} for trace in in_row), *chart.traces],
        marks=[each for each in chart.marks if math.isfinite(each.y)],
        layout={**chart.layout, "yaxis": {"domain": [0, 0.77]}, "yaxis2": row},
    )
