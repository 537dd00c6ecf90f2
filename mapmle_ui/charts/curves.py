"""The main picture: likelihood, prior and posterior over one parameter."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from mapmle_core._distributions.curve import Curve, Floats
from mapmle_core.results import Interval
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark, Range, round_up
from mapmle_ui.charts.style import Style, Trace

_LOG_DEPTH = 12
_LEGEND_ORDER = {style.MEAN: 0, style.PRIOR: 1, style.LIKELIHOOD: 2, style.POSTERIOR: 3}
_BESIDE_A_SPIKE = 0.02  # In this share of the window beside a spike, a curve may run off the top.


@dataclass(frozen=True)
class Layer:
    """One curve. `marks` are (label, x) points on it, hollow unless the MLE or MAP. `band` is shaded beneath it."""

    name: str
    curve: Curve
    style: Style
    marks: Sequence[tuple[str, float]] = ()
    band: Interval = ()
    band_name: str = ""
    mean: tuple[str, float] | None = None
    labels_mean: bool = False
    opacity: float = 1
    listed: bool = True
    readable: bool = True  # False keeps its numbers out of the hover text and the table.
    sets_height: bool = True

    def height_at(self, place: float, log: bool = False) -> float:
        y = self.curve.log_y if log else self.curve.y
        return float(np.interp(place, self.curve.x, np.clip(y, -1e300, 1e300)))


def curves_chart(
    layers: Sequence[Layer],
    window: Range,
    x_title: str,
    alt: str,
    *,
    log: bool = False,
    y_title: str = "Density",
) -> Chart:
    heights = [_height(layer.curve, window) for layer in layers if layer.sets_height]
    top = max((height for height in heights if np.isfinite(height)), default=0.0)
    y_range = (
        (math.ceil(top) - _LOG_DEPTH, math.ceil(top) + 2.0) if log else (0.0, round_up(1.16 * np.exp(top)))
    )
    traces: list[Trace] = []
    marks, means = [], []
    for layer in layers:
        x, y = layer.curve.x, layer.curve.log_y if log else layer.curve.y
        group = layer.name.split(" (")[0]
        look = layer.style.line(layer.opacity)
        shown = np.where(np.isfinite(y), y, np.nan)
        hover = {} if layer.readable else {"hoverinfo": "skip"}
        traces.append(
            style.line(
                layer.name,
                x,
                shown,
                layer.style,
                line=look,
                legendgroup=group,
                showlegend=layer.listed,
                legendrank=_LEGEND_ORDER.get(layer.style, 9),
                **hover,
            )
        )
        if layer.band:
            traces.append(
                style.area(layer.band_name, *_band(x, y, layer.band, y_range), layer.style, legendrank=4)
            )
        for label, place in layer.marks:
            height = layer.height_at(place, log)
            marks.append(
                Mark(label, place, height, layer.style, group, hollow=not label.startswith(("MLE", "MAP")))
            )
        if layer.mean and window[0] <= layer.mean[1] <= window[1]:
            label, place = layer.mean
            height = layer.height_at(place, log)
            means.append(
                Mark(label, place, height, style.MEAN, group, stem=False, labelled=layer.labels_mean)
            )
        if layer.style is style.POSTERIOR:
            traces += _spike_signs(layer, window, y_range)
    y_title = f"Log {y_title.lower()}" if log else y_title
    return Chart(traces, alt, x_title, y_title, window, y_range, [*marks, *means])


def with_rule(
    chart: Chart, place: float, label: str, look: Style = style.NEUTRAL, level: float = 0.9
) -> Chart:
    """The chart with a labelled vertical line, for a value that belongs to no curve."""
    if chart.y_range is None:
        return chart
    bottom, top = chart.y_range
    return replace(
        chart,
        marks=[
            *chart.marks,
            Mark(label, place, bottom + level * (top - bottom), look, hollow=look is style.NEUTRAL),
        ],
    )


def _height(curve: Curve, window: Range) -> float:
    """The highest log density in the window, keeping clear of spikes, which would flatten the rest."""
    x = curve.x
    counts = (x >= window[0]) & (x <= window[1])
    for spike in curve.spikes:
        counts &= np.abs(x - spike) >= _BESIDE_A_SPIKE * (window[1] - window[0])
    return float(curve.log_y[counts].max(initial=-np.inf))


def _band(x: Floats, y: Floats, pieces: Interval, y_range: Range) -> tuple[Floats, Floats]:
    room = 100 * (y_range[1] - y_range[0])
    floor, ceiling = y_range[0] - room, y_range[1] + room
    xs: list[ArrayLike] = []
    ys: list[ArrayLike] = []
    for low, high in pieces:
        inside = np.concatenate([[low], x[(x > low) & (x < high)], [high]])
        xs += [[low], inside, [high, np.nan]]
        base = floor if y_range[0] else 0
        ys += [[base], np.interp(inside, x, np.clip(y, floor, ceiling)), [base, np.nan]]
    return np.concatenate(xs)[:-1], np.concatenate(ys)[:-1]


def _spike_signs(layer: Layer, window: Range, y_range: Range) -> list[Trace]:
    signs = []
    for spike in layer.curve.spikes:
        on_left = spike < (window[0] + window[1]) / 2
        text, side = ("\u2003↑ to ∞", "bottom right") if on_left else ("to ∞ ↑\u2003", "bottom left")
        signs.append(
            style.words(
                [text], [spike], [y_range[1]], side, textfont={"size": 20, "weight": 600, "shadow": "auto"}
            )
        )
    return signs
