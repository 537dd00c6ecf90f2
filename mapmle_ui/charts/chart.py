"""A chart as a value, and the plotly figure (a plain dict, which is many times quicker) that draws it."""

import html
import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from mapmle_ui.charts import style
from mapmle_ui.charts.style import Style, Trace

Range = tuple[float, float]
_CHARACTER_WIDTH, _LABEL_HEIGHT = 0.027, 0.085  # as shares of a plot on a phone, where room is scarcest


@dataclass(frozen=True)
class Mark:
    """A marker with its name and value. `group` is the legend group of the curve that it sits on."""

    label: str
    x: float
    y: float
    style: Style
    group: str = ""
    hollow: bool = False
    stem: bool = True


@dataclass(frozen=True)
class Chart:
    """`alt` says in plain text what the chart shows. `layout` is merged, one level deep, into the usual one."""

    traces: Sequence[Trace]
    alt: str
    x_title: str = ""
    y_title: str = ""
    x_range: Range | None = None
    y_range: Range | None = None
    marks: Sequence[Mark] = ()
    layout: dict[str, Any] = field(default_factory=dict)
    narrow: dict[str, Any] = field(default_factory=dict)  # merged into the layout likewise, on a phone


def message(text: str) -> Chart:
    """Words in place of a chart that can't be drawn."""
    wrapped = "<br>".join(
        html.escape(line, quote=False).replace("$", "&#36;") for line in textwrap.wrap(text, 40)
    )
    no_axes = {"xaxis": {"visible": False}, "yaxis": {"visible": False}}
    return Chart([style.words([wrapped], [0], [0], "middle center")], text, layout=no_axes)


def axis(title: str = "", span: Range | None = None, **more: Any) -> dict[str, Any]:
    limits = {"range": list(span)} if span else {}
    look = {
        "gridcolor": style.GRID,
        "linecolor": style.NEUTRAL.colour(0.6),
        "zeroline": False,
        "automargin": True,
    }
    return {"title": {"text": title, "standoff": 8}, "exponentformat": "power", **limits, **look, **more}


def round_up(value: float) -> float:
    """The next of a few round numbers, so that an axis moves seldom and the same link gives the same picture."""
    if not 0 < value < math.inf:
        return 1.0
    power: float = 10.0 ** math.floor(math.log10(value))
    return next(
        step * power for step in (1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12.5) if step * power >= value
    )


def figure(chart: Chart, large: bool = False) -> dict[str, Any]:
    """`large` is for a projector."""
    font = 22 if large else 15
    layout: dict[str, Any] = {
        "font": {"size": font},
        "margin": {"l": 3.6 * font, "r": 16, "t": 2.6 * font, "b": 3.2 * font},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1.01,
            "yanchor": "bottom",
            "tracegroupgap": 0,
            "traceorder": "normal",
        },
        "meta": {"narrow": chart.narrow},
        "hovermode": "closest",
        "hoverlabel": {"namelength": -1},
        "xaxis": axis(chart.x_title, chart.x_range, showline=True, showgrid=False),
        "yaxis": axis(chart.y_title, chart.y_range, nticks=6),
    }
    for key, value in chart.layout.items():
        layout[key] = {**layout[key], **value} if isinstance(layout.get(key), dict) else value
    traces = [*chart.traces, *_mark_traces(chart)]
    return {"data": [_enlarged(trace) for trace in traces] if large else traces, "layout": layout}


def _mark_traces(chart: Chart) -> list[Trace]:
    if not (chart.marks and chart.x_range and chart.y_range):
        return []
    (left, right), (bottom, top) = chart.x_range, chart.y_range
    middle = sum(mark.x for mark in chart.marks) / len(chart.marks)
    taken: list[tuple[float, float, float]] = []
    traces = []
    for order, mark in enumerate(sorted(chart.marks, key=lambda mark: mark.y)):
        # A held slider can push a mark out of the frame: its label then waits at the edge.
        x, y = min(max(mark.x, left), right), min(max(mark.y, bottom), top - _LABEL_HEIGHT * (top - bottom))
        label = f"← {mark.label}" if mark.x < left else f"{mark.label} →" if mark.x > right else mark.label
        label += " ↑" if mark.y > top else ""
        across, up = (x - left) / (right - left), (y - bottom) / (top - bottom)
        width = min(len(label) * _CHARACTER_WIDTH, 0.5)
        # Labels point away from each other, unless an edge is in the way.
        leftwards = across > 1 - width or (
            across > width and (mark.x < middle or (mark.x == middle and order == 0))
        )
        start = across - width * leftwards
        lift = _LABEL_HEIGHT if up < 1 - 2 * _LABEL_HEIGHT else -_LABEL_HEIGHT
        while any(
            start < end - 1e-9 and begin < start + width - 1e-9 and abs(up - at) < _LABEL_HEIGHT - 1e-9
            for begin, end, at in taken
        ):
            up += lift / 4
        taken.append((start, start + width, up))
        shared: dict[str, Any] = {"legendgroup": mark.group, "showlegend": False}
        if mark.stem:
            traces.append(style.guide([mark.x, mark.x], [bottom, mark.y], mark.style, **shared))
        label_y = bottom + (up + 0.015) * (top - bottom)
        if label_y - y > 0.05 * (top - bottom):  # a label that made way for another is tied to its marker
            traces.append(style.guide([x, x], [y, label_y], mark.style, **shared))
        marker = mark.style.marker(hollow=mark.hollow)
        inside = (x, min(max(mark.y, bottom), top)) == (mark.x, mark.y)
        traces.append(
            style.points(
                mark.label, [mark.x], [mark.y], mark.style, marker=marker, cliponaxis=not inside, **shared
            )
        )
        side = "top left" if leftwards else "top right"
        text = {"size": 16, "weight": 600, "shadow": "auto"}
        padded = f"{label}\u2002" if leftwards else f"\u2002{label}"
        traces.append(style.words([padded], [x], [label_y], side, textfont=text, **shared))
    return traces


def _enlarged(trace: Trace) -> Trace:
    larger = dict(trace)
    for part, size in (("line", "width"), ("marker", "size"), ("textfont", "size")):
        if isinstance(trace.get(part, {}).get(size), int | float):
            larger[part] = {**trace[part], size: trace[part][size] * 1.5}
    return larger
