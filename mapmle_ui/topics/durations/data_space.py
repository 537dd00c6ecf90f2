"""The durations themselves, beside the densities fitted to them."""

from dataclasses import replace
from functools import partial

import numpy as np

from mapmle_core import Undefined
from mapmle_core._distributions.curve import Curve, window_around
from mapmle_core.durations import fit_check
from mapmle_core.durations.fit_check import FitCheck
from mapmle_core.durations.predictions import Prediction
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Range, message, round_up
from mapmle_ui.charts.curves import Layer, curves_chart
from mapmle_ui.charts.guesses import Axis
from mapmle_ui.charts.scene import Scene
from mapmle_ui.charts.style import Style
from mapmle_ui.model_page.model import Model
from mapmle_ui.state.memo import remembered
from mapmle_ui.text import formats, readout
from mapmle_ui.topics.durations.settings import DurationsSettings

_MOST_TICKS = 60
_histogram, _check = remembered(fit_check.histogram), remembered(fit_check.check)


def densities(*predictions: tuple[str, Prediction | Undefined, Style]) -> list[Layer]:
    """A layer for each prediction that exists and can be drawn."""
    curves = [(name, each.curve(), look) for name, each, look in predictions if isinstance(each, Prediction)]
    return [Layer(name, curve, look) for name, curve, look in curves if isinstance(curve, Curve)]


def scene(model: Model[DurationsSettings], settings: DurationsSettings) -> Scene:
    fit = settings.fit
    bins, check = _histogram(fit.data), _check(fit.data)
    layers = densities(
        ("MLE fit", fit.plug_in("mle"), style.LIKELIHOOD), ("MAP fit", fit.plug_in("map"), style.POSTERIOR)
    )
    spans = [layer.curve.bulk for layer in layers] if isinstance(bins, Undefined) or fit.data.n < 10 else []
    note, table = "", ""
    if isinstance(bins, Undefined):
        note = bins.reason
    elif bins.below + bins.above:
        note = f"{bins.below + bins.above:,} far-out values lie beyond the bars; the fits count them."
    if fit.data.unfinished and not isinstance(bins, Undefined):
        note += " Arrows are unfinished. Each adds its share to the bars of longer tasks (Kaplan–Meier)."
    if isinstance(check, FitCheck):
        other = (
            ("Log-normal MLE", check.lognormal) if fit.family == "normal" else ("Normal MLE", check.normal)
        )
        rivals = [] if check.fit_alike else densities((*other, style.NEUTRAL))
        layers[:0] = [replace(layer, sets_height=False, opacity=0.6) for layer in rivals]
        table = readout.folded("Check the fit", _percentiles(check, settings))
        if settings.are_times and check.suggests_lognormal and not isinstance(bins, Undefined):
            # This shows the negative time that the Normal believes in.
            spans.append((-0.2 * float(bins.edges[-1]), 0))
    html = model.summary(settings).html(note) + table
    axes = dict.fromkeys(("mle", "map", "mean"), Axis("x"))
    return Scene(_chart(settings, layers, spans), html, givens=partial(_chart, settings, [], []), axes=axes)


def _chart(settings: DurationsSettings, layers: list[Layer], spans: list[Range]) -> Chart:
    data, bins = settings.counted_data, _histogram(settings.counted_data)
    begun = np.sort(data.unfinished)[::-1][:: len(data.unfinished) // _MOST_TICKS + 1]
    if begun.size:
        spans = [*spans, (float(begun[-1]), float(begun[0]))]
    if not isinstance(bins, Undefined):
        spans = [*spans, (float(bins.edges[0]), float(bins.edges[-1]))]
    window = window_around(spans)
    if window is None:
        return message("There are no values to draw yet.")
    alt = (
        f"A histogram of {formats.counted(data.n, 'value')}{', with the fitted densities' if layers else ''}."
    )
    chart = curves_chart(layers, window, settings.titled(settings.quantity.capitalize()), alt)
    if begun.size:
        arrow = {"symbol": "triangle-right", "size": 15, "color": style.LIKELIHOOD.colour()}
        arrows = style.points(
            "Unfinished", begun, 0 * begun, style.LIKELIHOOD, marker=arrow, cliponaxis=False
        )
        chart = replace(chart, traces=[*chart.traces, arrows])
    if isinstance(bins, Undefined) or chart.y_range is None or data.values is None:
        return chart
    centres, width = (bins.edges[1:] + bins.edges[:-1]) / 2, float(bins.edges[1] - bins.edges[0])
    traces = [
        style.bars("Data", centres, bins.density, style.NEUTRAL, 0.3, width=0.96 * width, showlegend=True)
    ]
    if data.n <= _MOST_TICKS:
        tick = {"symbol": "line-ns-open", "size": 18, "color": style.NEUTRAL.colour(), "line": {"width": 2}}
        traces.append(
            style.points(
                "Each value", data.values, np.zeros(data.n), style.NEUTRAL, marker=tick, showlegend=False
            )
        )
    top = max(chart.y_range[1] if layers else 0, round_up(1.05 * float(bins.density.max())))
    return replace(chart, traces=[*traces, *chart.traces], y_range=(0, top))


def _percentiles(check: FitCheck, settings: DurationsSettings) -> str:
    def score(log_likelihood: float | Undefined) -> str:
        return "" if isinstance(log_likelihood, Undefined) else formats.number(log_likelihood)

    levels = check.percentiles
    rows = [
        ("Observed", *(settings.written(each.observed) for each in levels), ""),
        (
            "Normal MLE",
            *(settings.written(each.normal) for each in levels),
            score(check.normal_log_likelihood),
        ),
        (
            "Log-normal MLE",
            *(settings.written(each.lognormal) for each in levels),
            score(check.lognormal_log_likelihood),
        ),
    ]
    key = f"90% of {settings.item}s stay within P90. A higher log-likelihood fits better."
    return readout.table(
        ("", *(f"P{each.percent}" for each in levels), "Log-likelihood"), rows
    ) + readout.small(key)
