"""Adding a point by a tap on the chart, and moving one by a drag."""

import json
import math
from dataclasses import replace
from typing import Any

import numpy as np

from mapmle_core import checks
from mapmle_core.regression.data import checked
from mapmle_ui.charts.chart import Range
from mapmle_ui.model_page.settings import Origin
from mapmle_ui.state import fields
from mapmle_ui.topics.regression.settings import RegressionSettings

_MOST_HANDLES = 40  # More would cover the chart, and leave a finger nowhere to scroll from.


def is_possible(settings: RegressionSettings) -> bool:
    """A stray tap must not add a point to somebody's file, or to a crowd in which it would go unseen."""
    return settings.points.n <= _MOST_HANDLES and not settings.origin.file


def layout(settings: RegressionSettings) -> dict[str, Any]:
    """static/points.js puts a handle on each of the `points`, and static/pick.js reports `taps` elsewhere."""
    if not is_possible(settings):
        return {}
    points = settings.points
    return {
        "dragmode": False,
        "meta": {"points": json.dumps(list(zip(points.x, points.y, strict=True))), "taps": True},
    }


def picked(settings: RegressionSettings, report: str) -> RegressionSettings:
    """A tap reports x and y. A drag reports the point's index before them, and the axis's width after."""
    numbers, points = [fields.read_number(part) for part in report.split(",")], settings.points
    if len(numbers) not in (2, 4) or settings.draft is not None:
        return settings
    index = points.n if len(numbers) == 2 else checks.count("The point", numbers.pop(0), high=points.n - 1)
    plane = settings.plane
    x, y = list(points.x), list(points.y)
    across = _rounded(numbers[0], plane.x_range)
    if points.is_dated and np.ptp(plane.x_range) > 30:
        across = round(across)
    if index < points.n and abs(across - x[index]) < np.ptp(plane.x_range) / 100:
        across = x[index]  # A pull straight up keeps its x.
    x[index : index + 1], y[index : index + 1] = [across], [_rounded(numbers[1], plane.y_range)]
    data = checked(np.array(x), np.array(y), points.is_dated)
    return replace(settings, data=data, wave=settings.has_truth, canvas=settings.is_canvas, origin=Origin())


def _rounded(value: float, span: Range) -> float:
    """A finger is good to a few thousandths of an axis."""
    return round(value, 2 - math.floor(math.log10(span[1] - span[0] or 1))) + 0.0
