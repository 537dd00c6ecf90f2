"""The chart that every model opens on. It needs no Streamlit, so a notebook can draw it too."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mapmle_core import Unbounded, Undefined
from mapmle_core._distributions.view import ParameterView
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Range
from mapmle_ui.charts.curves import Layer, curves_chart
from mapmle_ui.model_page.summary import Summary
from mapmle_ui.text import formats


def main_chart(summary: Summary, layers: Sequence[Layer], window: Range, log: bool = False) -> Chart:
    """`layers` are those of `layers_of`, and any more."""
    view = summary.view
    alt = f"The prior, the likelihood and the posterior over {view.symbol}. {summary.sentence}"
    chart = plain_chart(summary, layers, window, alt, log)
    if view.draws_profile:
        chart = _with_interval_bar(chart, summary)
    return chart


def of_summary(summary: Summary) -> Chart:
    window = summary.view.window()
    return main_chart(summary, layers_of(summary, window), window) if window else flat_prior_alone(summary)


def layers_of(summary: Summary, window: Range, label_mean: bool = False) -> list[Layer]:
    """The posterior, the prior and the likelihood, as far as they exist, with their marks."""
    view, drawn, layers = summary.view, summary.view.curves(window), []
    if drawn.posterior:
        marks = summary.marks("MAP", view.map)
        if view.other_peak is not None:
            marks.append(("Other peak", view.other_peak))
        band = () if view.draws_profile or isinstance(summary.interval, Undefined) else summary.interval
        name = _named("Posterior", view.posterior_kind)
        layer = Layer(name, drawn.posterior, style.POSTERIOR, marks, band, summary.interval_label)
        # Where there is no MAP, the mean is the only estimate on the curve, and so it is always named.
        labels_mean = label_mean or isinstance(view.map, Unbounded)
        layers.append(replace(layer, mean=mean_mark(summary, view, "Mean"), labels_mean=labels_mean))
    if drawn.prior:
        # A sharp prior far from the data must not flatten the curves that the page is about.
        low, high = drawn.prior.bulk if isinstance(view.prior, Undefined) else view.prior.bulk()
        is_inside = window[0] <= high and low <= window[1]
        layers.append(Layer("Prior", drawn.prior, style.PRIOR, sets_height=is_inside or not layers))
    if drawn.likelihood:
        name = _named("Likelihood", view.likelihood_kind)
        layers.append(Layer(name, drawn.likelihood, style.LIKELIHOOD, summary.marks("MLE", view.mle)))
    return layers


def plain_chart(summary: Summary, layers: Sequence[Layer], window: Range, alt: str, log: bool) -> Chart:
    is_zoomed = summary.view.support == (0, 1) and window != (0, 1)
    chart = curves_chart(
        layers, window, f"{summary.axis} (zoomed in)" if is_zoomed else summary.axis, alt, log=log
    )
    if isinstance(summary.view.prior, Undefined):
        chart = _with_flat_prior(chart)
    return in_quantity(chart, summary, "xaxis", window)


def in_quantity(chart: Chart, summary: Summary, axis: str, span: Range | None) -> Chart:
    """Where the parameter is a logarithm, label its axis with round values of the quantity itself."""
    if not (summary.as_quantity and span):
        return chart
    values = formats.round_values(*map(summary.as_quantity, span))
    ticks: dict[str, Any] = {
        "tickvals": np.log(values).tolist(),
        "ticktext": list(map(formats.plain, values)),
    }
    return replace(chart, layout={**chart.layout, axis: {**chart.layout.get(axis, {}), **ticks}})


def flat_prior_alone(summary: Summary) -> Chart:
    words = "The prior is flat.<br>Two different values<br>will give the posterior a shape."
    no_numbers = {"xaxis": {"showticklabels": False}, "yaxis": {"showticklabels": False}}
    traces = [style.words([words], [0.5], [0.55], "middle center")]
    alt = words.replace("<br>", " ")
    return _with_flat_prior(Chart(traces, alt, summary.axis, "Density", (0, 1), (0, 1), layout=no_numbers))


def mean_mark(summary: Summary, view: ParameterView, name: str) -> tuple[str, float] | None:
    return None if isinstance(view.mean, Undefined) else (f"{name} {summary.show(view.mean)}", view.mean)


def _named(name: str, kind: str) -> str:
    """Only a profile is named in the legend, since it is not the curve that a reader would assume."""
    return f"{name} (profile)" if "profile" in kind and name == "Posterior" else name


def _with_flat_prior(chart: Chart) -> Chart:
    assert chart.x_range and chart.y_range
    height = [chart.y_range[1] / 12] * 2
    flat = style.line("Prior (flat)", chart.x_range, height, style.PRIOR, hoverinfo="skip", legendrank=1)
    return replace(chart, traces=[*chart.traces, flat])


def _with_interval_bar(chart: Chart, summary: Summary) -> Chart:
    """The interval and the mean come from the marginal, not from the profile drawn, so they lie under the axis."""
    if isinstance(summary.interval, Undefined) or chart.y_range is None:
        return chart
    bottom, top = chart.y_range
    level = bottom - 0.035 * (top - bottom)
    x = np.array([end for low, high in summary.interval for end in (low, high, np.nan)])
    thick = {"color": style.POSTERIOR.colour(0.4), "width": 9}
    bar = style.line(summary.interval_label, x, np.full(len(x), level), style.POSTERIOR, line=thick)
    marks = [replace(mark, y=level) if mark.label.startswith("Mean") else mark for mark in chart.marks]
    return replace(chart, traces=[*chart.traces, bar], marks=marks, y_range=(2 * level - bottom, top))
