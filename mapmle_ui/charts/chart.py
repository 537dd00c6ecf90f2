"""A chart as a value, and the plotly figure (a plain dict, which is many times quicker) that draws it."""

import base64
import html
import json
import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from mapmle_ui.charts import style
from mapmle_ui.charts.style import Style, Trace

Range = tuple[float, float]


@dataclass(frozen=True)
class Mark:
    """A marker with its name and value. `group` is the legend group of the curve that it sits on.

    Earlier marks get the better places for their labels. One that is not `labelled` is a small marker alone,
    whose label shows on hover. With `axes="2"` it lies on xaxis2 and yaxis2, which must both be in the layout.
    """

    label: str
    x: float
    y: float
    style: Style
    group: str = ""
    hollow: bool = False
    stem: bool = True
    labelled: bool = True
    axes: str = ""


@dataclass(frozen=True)
class Chart:
    """`alt` says in plain text what the chart shows. `layout` is merged, one level deep, into the usual one.

    A click on a point that has `customdata` reports that value as the component's "picked" event.
    `strip` is HTML that draws the data above the plot; strips.py makes it.
    """

    traces: Sequence[Trace]
    alt: str
    x_title: str = ""
    y_title: str = ""
    x_range: Range | None = None
    y_range: Range | None = None
    marks: Sequence[Mark] = ()
    layout: dict[str, Any] = field(default_factory=dict)
    narrow: dict[str, Any] = field(default_factory=dict)  # On a phone, this is merged into the layout too.
    strip: str = ""


def message(text: str) -> Chart:
    """Words in place of a chart that can't be drawn."""
    wrapped = "<br>".join(
        html.escape(line, quote=False).replace("$", "&#36;") for line in textwrap.wrap(text, 40)
    )
    # An axis that is not `visible` would keep the margin that it had in the last chart.
    bare = {"showticklabels": False, "showline": False, "showgrid": False, "fixedrange": True}
    no_axes = {"xaxis": bare, "yaxis": bare}
    return Chart([style.words([wrapped], [0], [0], "middle center")], text, layout=no_axes)


def axis(title: str = "", span: Range | None = None, **attributes: Any) -> dict[str, Any]:
    limits = {"range": list(span)} if span else {}
    look = {
        "gridcolor": style.GRID,
        "linecolor": style.NEUTRAL.colour(0.6),
        "zeroline": False,
        "automargin": True,
    }
    return {
        "title": {"text": title, "standoff": 8},
        "exponentformat": "power",
        **limits,
        **look,
        **attributes,
    }


def named_ticks(names: Sequence[str], **attributes: Any) -> dict[str, Any]:
    """An axis with these names, which are chart markup, at 0, 1, 2 and so on."""
    return {"tickvals": list(range(len(names))), "ticktext": list(names), **attributes}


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


def to_json(figure: dict[str, Any], as_floats: bool = False) -> str:
    """plotly.js reads raw doubles, which are exact, keep NaN for a gap, and cost far less than decimal text.

    `as_floats` halves that again, to seven digits.
    """

    def typed_array(value: Any) -> object:
        if not isinstance(value, np.ndarray):
            return value.item() if isinstance(value, np.generic) else list(value)
        numbers = np.clip(value, -1e38, 1e38).astype("<f4") if as_floats else value.astype("<f8")
        shape = {"shape": ",".join(map(str, value.shape))} if value.ndim > 1 else {}
        return {
            "dtype": f"f{numbers.itemsize}",
            "bdata": base64.b64encode(numbers.tobytes()).decode(),
            **shape,
        }

    return json.dumps(figure, default=typed_array, separators=(",", ":"))


def suits_floats(chart: Chart) -> bool:
    """Whether seven digits place every point within a pixel, which they don't on an axis that is zoomed far in."""
    return all(
        span and max(1e-30, 1e-3 * max(map(abs, span))) < abs(span[1] - span[0]) < 1e30
        for span in (chart.x_range, chart.y_range)
    )


def merged(marks: Sequence[Mark]) -> list[Mark]:
    """Where the MLE and the MAP read the same, one label says so. Both markers stay."""

    def twin(mark: Mark, own: str, other: str) -> bool:
        reading = mark.label.removeprefix(own)
        has_number = reading != mark.label and any(map(str.isdigit, reading))
        return has_number and any(each.label == other + reading and each.axes == mark.axes for each in marks)

    result = []
    for mark in marks:
        if twin(mark, "MAP", "MLE"):
            result.append(replace(mark, label=f"MLE = {mark.label}"))
        elif twin(mark, "MLE", "MAP"):
            result.append(replace(mark, labelled=False))
        else:
            result.append(mark)
    return result


def _mark_traces(chart: Chart) -> list[Trace]:
    """Stems, then markers. static/labels.js labels each "labelled mark" by its name."""
    stems, labelled, alone = [], [], []
    for mark in merged(chart.marks):
        y_range = chart.layout[f"yaxis{mark.axes}"].get("range") if mark.axes else chart.y_range
        if not y_range:
            continue
        place: dict[str, Any] = {"xaxis": f"x{mark.axes}", "yaxis": f"y{mark.axes}"} if mark.axes else {}
        if mark.stem:
            floor = 2 * y_range[0] - y_range[1]  # Under a held slider the axis may reach lower than its own.
            stems.append(
                style.guide([mark.x, mark.x], [floor, mark.y], mark.style, legendgroup=mark.group, **place)
            )
        if mark.labelled:
            labelled.append(_marker(mark, 14, meta="labelled mark", **place))
        else:
            alone.append(_marker(mark, 8, meta="small mark", **place))
    return [*stems, *labelled, *alone]  # A small marker lies on top, so that it and its neighbour both show.


def _marker(mark: Mark, size: float, **attributes: Any) -> Trace:
    look: dict[str, Any] = {
        "marker": mark.style.marker(size, mark.hollow),
        "cliponaxis": False,
        "showlegend": False,
    }
    return style.points(
        mark.label, [mark.x], [mark.y], mark.style, legendgroup=mark.group, **look, **attributes
    )


def _enlarged(trace: Trace) -> Trace:
    larger = dict(trace)
    for part, size in (("line", "width"), ("marker", "size"), ("textfont", "size")):
        if isinstance(trace.get(part, {}).get(size), int | float):
            larger[part] = {**trace[part], size: trace[part][size] * 1.5}
    return larger
