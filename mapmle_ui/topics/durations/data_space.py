"""The durations themselves, beside the densities fitted to them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mapmle_core import Undefined
from mapmle_core._distributions.curve import Curve, window_around
from mapmle_core.durations import fit_check
from mapmle_core.durations.fit_check import FitCheck, Histogram
from mapmle_core.durations.predictions import Prediction
from mapmle_ui.charts import chart as charts
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import round_up
from mapmle_ui.charts.curves import Layer, curves_chart
from mapmle_ui.charts.live import Scene
from mapmle_ui.charts.style import Style
from mapmle_ui.state.page import State
from mapmle_ui.text import formats, readout
from mapmle_ui.topics.durations.summary import Summary, time

_MOST_TICKS = 60


def densities(predictions: Sequence[tuple[str, Prediction | Undefined, Style]]) -> list[Layer]:
    """A layer for each prediction that exists and can be drawn."""
    curves = [(name, each.curve(), look) for name, each, look in predictions if isinstance(each, Prediction)]
    return [Layer(name, curve, look) for name, curve, look in curves if isinstance(curve, Curve)]


def scene(state: State, summary: Summary) -> Scene:
    fit, data, unit = summary.fit, summary.fit.data, summary.unit
    bins = state.memo("histogram", data, lambda: fit_check.histogram(data))
    check = state.memo("check", data, lambda: fit_check.check(data))
    fitted = [
        ("MLE fit", fit.plug_in("mle"), style.LIKELIHOOD),
        ("MAP fit", fit.plug_in("map"), style.POSTERIOR),
    ]
    layers = [] if state.hidden else densities(fitted)
    spans = [layer.curve.bulk for layer in layers] if isinstance(bins, Undefined) or data.n < 10 else []
    spans += [] if isinstance(bins, Undefined) else [(float(bins.edges[0]), float(bins.edges[-1]))]
    if isinstance(check, FitCheck) and not state.hidden:
        other = (
            ("Log-normal MLE", check.lognormal) if fit.family == "normal" else ("Normal MLE", check.normal)
        )
        layers[:0] = [
            replace(layer, sets_height=False, opacity=0.6) for layer in densities([(*other, style.NEUTRAL)])
        ]
        if check.suggests_lognormal and spans:  # show some of the negative time that the Normal believes in
            spans.append((-0.2 * max(high for _, high in spans), 0))
    window = window_around(spans)
    if window is None:
        return Scene(
            charts.message("There are no durations to draw yet."),
            readout.HIDDEN if state.hidden else summary.html(),
        )
    alt = f"A histogram of {formats.counted(data.n, 'duration')}" + (
        "." if state.hidden else ", with the fitted densities."
    )
    chart = curves_chart(layers, window, f"Duration ({unit})", alt)
    if isinstance(bins, Histogram) and chart.y_range and data.values is not None:
        centres, width = (bins.edges[1:] + bins.edges[:-1]) / 2, float(bins.edges[1] - bins.edges[0])
        traces = [
            style.bars("Data", centres, bins.density, style.NEUTRAL, 0.3, width=0.96 * width, showlegend=True)
        ]
        if data.n <= _MOST_TICKS:
            tick = {
                "symbol": "line-ns-open",
                "size": 18,
                "color": style.NEUTRAL.colour(),
                "line": {"width": 2},
            }
            traces.append(
                style.points(
                    "Each duration",
                    data.values,
                    np.zeros(data.n),
                    style.NEUTRAL,
                    marker=tick,
                    showlegend=False,
                )
            )
        top = max(chart.y_range[1] if layers else 0, round_up(1.05 * float(bins.density.max())))
        chart = replace(chart, traces=[*traces, *chart.traces], y_range=(0, top))
    if state.hidden:
        return Scene(chart, readout.HIDDEN)
    beyond = 0 if isinstance(bins, Undefined) else bins.below + bins.above
    note = (
        bins.reason
        if isinstance(bins, Undefined)
        else f"{beyond:,} far-out durations lie beyond the bars; the fits count them." * bool(beyond)
    )
    return Scene(
        chart, summary.html(note) + (_percentiles(check, unit) if isinstance(check, FitCheck) else "")
    )


def _percentiles(check: FitCheck, unit: str) -> str:
    header = ("Fit check", *(f"P{each.percent}" for each in check.percentiles), "Log-likelihood")
    rows = [
        (
            name,
            *(time(getattr(each, column), unit) for each in check.percentiles),
            "" if isinstance(score, Undefined) else formats.number(score),
        )
        for name, column, score in (
            ("Observed", "observed", Undefined("")),
            ("Normal MLE", "normal", check.normal_log_likelihood),
            ("Log-normal MLE", "lognormal", check.lognormal_log_likelihood),
        )
    ]
    return readout.table(header, rows) + readout.small(
        "P90 is the time within which 90% of tasks finish. A higher log-likelihood fits better."
    )
