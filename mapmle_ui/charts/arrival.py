"""Estimates against the number of observations."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mapmle_core import Unique
from mapmle_core._distributions.curve import Curve
from mapmle_core.results import Interval, Maximum, Undefined
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark, Range
from mapmle_ui.charts.curves import Layer
from mapmle_ui.text.formats import Show


def arrival_chart(
    sizes: Sequence[int],
    mles: Sequence[Maximum[float]],
    maps: Sequence[Maximum[float]],
    intervals: Sequence[Interval | Undefined],
    names: tuple[str, str, str],
    show: Show,
    y_range: Range | None = None,
) -> Chart:
    """`names` are those of the x axis, the y axis and the interval. Where an estimate is missing, so is its line."""
    n = np.array(sizes, dtype=float)
    mle, peak = (
        np.array([each.value if isinstance(each, Unique) else np.nan for each in path])
        for path in (mles, maps)
    )
    known = [
        (size, pieces[0][0], pieces[-1][1])  # The band spans an interval that comes in several pieces.
        for size, pieces in zip(sizes, intervals, strict=True)
        if not isinstance(pieces, Undefined)
    ]
    at, low, high = np.array(known, dtype=float).reshape(-1, 3).T
    if y_range is None:
        # The first intervals can be enormous, so only the later ones decide the frame.
        seen = np.concatenate([mle, peak, low[len(low) // 4 :], high[len(high) // 4 :]])
        seen = seen[np.isfinite(seen)] if np.isfinite(seen).any() else np.zeros(1)
        margin = float(np.ptp(seen)) * 0.12 or abs(float(seen[0])) * 0.1 or 1.0
        y_range = (float(seen.min()) - margin, float(seen.max()) + margin)
    traces = [
        style.area(
            names[2], np.concatenate([at, at[::-1]]), np.concatenate([low, high[::-1]]), style.POSTERIOR
        )
    ]
    traces += [
        style.guide(at, end, style.POSTERIOR, name=f"{names[2]}, {side}", hoverinfo="all")
        for side, end in (("low", low), ("high", high))
    ]
    marks = []
    for name, path, look in (("MLE", mle, style.LIKELIHOOD), ("MAP", peak, style.POSTERIOR)):
        traces.append(
            style.line(name, n, path, look, mode="lines+markers", marker=look.marker(6), legendgroup=name)
        )
        if np.isfinite(path[-1]):
            marks.append(Mark(f"{name} {show(path[-1])}", n[-1], path[-1], look, name, stem=False))
    alt = f"The MLE, the MAP and the {names[2]} after each number of observations, up to {sizes[-1]:,}."
    ticks = {"xaxis": {"dtick": 1}} if sizes[-1] <= 12 else {}
    return Chart(traces, alt, names[0], names[1], (1 - 0.04 * n[-1], 1.04 * n[-1]), y_range, marks, ticks)


def trail(curves: Sequence[Curve]) -> list[Layer]:
    """Earlier posteriors, oldest first, each fainter than the next."""
    look = replace(style.POSTERIOR, width=2)
    return [
        Layer(
            "Earlier posteriors",
            curve,
            look,
            opacity=0.5 * (age + 1) / len(curves),
            listed=age == len(curves) - 1,
            readable=False,
            sets_height=False,
        )
        for age, curve in enumerate(curves)
    ]
