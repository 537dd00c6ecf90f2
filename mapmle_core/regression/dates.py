"""Cells that hold dates, as days from the start of 1970."""

import re
from collections.abc import Sequence

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing.timestamps import depends_on_order, to_moment
from mapmle_core.checks import quoted
from mapmle_core.reading import Ambiguous


def to_days(cell: str, day_first: bool) -> float:
    """NaN if it is no date. A month, such as 2024-03, stands for its first day."""
    cell = cell.strip()
    moment = to_moment(f"{cell}-01" if re.fullmatch(r"\d{4}-\d\d", cell) else cell, day_first)
    return moment.microseconds / 86_400e6 if moment and moment.kind != "clock" else np.nan


def days(cells: Sequence[str], order: str | None) -> Floats:
    """Raises `Ambiguous` if a date such as 03/04/2026 could be read both ways, and no other date settles that."""
    first = np.array([to_days(cell, order != "month-first") for cell in cells])
    if order or not any(map(depends_on_order, cells)):
        return first
    second = np.array([to_days(cell, day_first=False) for cell in cells])
    if np.array_equal(first, second, equal_nan=True):
        return first
    only_first, only_second = np.isnan(second) & ~np.isnan(first), np.isnan(first) & ~np.isnan(second)
    if only_first.any() != only_second.any():
        return first if only_first.any() else second
    example = cells[np.flatnonzero((first != second) & ~(np.isnan(first) & np.isnan(second)))[0]]
    raise Ambiguous(
        f"Does the day or the month come first in {quoted(example)}?",
        "dates",
        {"day-first": "day first", "month-first": "month first"},
        "Order of dates",
    )
