"""Cells that hold dates, as days from the start of 1970."""

import re
from collections.abc import Sequence

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing.numbers import to_float
from mapmle_core._parsing.timestamps import to_moment
from mapmle_core.tables import moments


def days(cells: Sequence[str], order: str | None, notes: list[str]) -> Floats:
    """NaN where there is no date. Raises `Ambiguous` if nothing settles whether the day or the month comes first."""
    times, kinds = moments.read(list(map(_whole, cells)), order, notes)
    return np.where(kinds == moments.CLOCK, np.nan, times / moments.DAY)


def is_date(cell: str) -> bool:
    """A plain number is none, even if it could be a Unix time."""
    moment = to_moment(_whole(cell), day_first=True) or to_moment(cell, day_first=False)
    return moment is not None and moment.kind != "clock" and to_float(cell.strip()) is None


def _whole(cell: str) -> str:
    """A month, such as 2024-03, stands for its first day."""
    return f"{cell.strip()}-01" if re.fullmatch(r"\s*\d{4}-\d\d\s*", cell) else cell
