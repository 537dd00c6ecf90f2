"""A figure for a notebook or `st.plotly_chart`, where our scripts don't run and so can't place the labels."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mapmle_ui.charts import chart as charts
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.style import Trace

_LABEL_ROW = 0.085  # A label's height, as a share of the plot's.
_LABEL_WIDTH = 0.2


def figure(chart: Chart, large: bool = False) -> dict[str, Any]:
    """`large` is for a projector."""
    return charts.figure(replace(chart, traces=[*chart.traces, *_labels(chart)]), large)


def _labels(chart: Chart) -> list[Trace]:
    """The figure's size is unknown, so each label has a row to itself, above the curves."""
    if not (chart.x_range and chart.y_range):
        return []
    marks = [mark for mark in charts.merged(chart.marks) if mark.labelled and not mark.axes]
    (left, right), (bottom, top) = chart.x_range, chart.y_range
    row = _LABEL_ROW * (top - bottom)
    traces = []
    level = bottom - row
    for rank, mark in enumerate(sorted(marks, key=lambda mark: mark.y)):
        across = (mark.x - left) / (right - left)
        # Labels point away from each other, unless an edge is in the way.
        is_on_the_left = mark.x < statistics.fmean(each.x for each in marks)
        leftwards = across > 0.7 or (across > 0.3 and is_on_the_left)
        reach = (-_LABEL_WIDTH if leftwards else _LABEL_WIDTH) * (right - left)
        beneath = _highest_curve(chart.traces, *sorted((mark.x, mark.x + reach)))
        highest = top - row * (len(marks) - rank)  # This leaves a row for each label still to come.
        level = min(max(mark.y + row / 4, level + row), highest)
        if level < beneath < highest:
            level = beneath
        label = {
            "mode": "lines+text",
            "text": ["", f"\u2002{mark.label}\u2002"],
            "textposition": "top left" if leftwards else "top right",
            "textfont": {"size": 16, "weight": 600, "shadow": "auto"},
            "legendgroup": mark.group,
        }
        traces.append(style.guide([mark.x, mark.x], [mark.y, level], mark.style) | label)
    return traces


def _highest_curve(traces: Sequence[Trace], low: float, high: float) -> float:
    heights = [-math.inf]
    for trace in traces:
        x, y = trace.get("x"), trace.get("y")
        if "fill" not in trace and isinstance(x, np.ndarray) and isinstance(y, np.ndarray):
            heights.append(float(np.nanmax(y[(x >= low) & (x <= high)], initial=-math.inf)))
    return max(heights)
