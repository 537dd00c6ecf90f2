"""Rows below the header that are not data: totals, footnotes, repeated headers and overlong rows."""

import numpy as np

from mapmle_core._parsing.kinds import TEXT, kind
from mapmle_core.tables.grid import END, Grid, Indices
from mapmle_core.tables.totals import FOOT_ROWS, find_totals


def find_extras(grid: Grid, rows: Indices, header: list[str], width: int) -> tuple[dict[int, str], list[str]]:
    """The reason that each such row is not data, by its place in `rows`, and notes."""
    if not len(rows):
        return {}, []
    extras = _overlong(grid, rows, width)
    if width > 1:
        extras |= _footnotes(grid, rows)
    if width > 1 and header:
        extras |= _repeats(grid, rows, header)
    totals, notes = find_totals(grid, rows, set(extras), width)
    return extras | totals, notes


def _overlong(grid: Grid, rows: Indices, width: int) -> dict[int, str]:
    """A stray separator shifts the cells after it, so none of the row can be trusted."""
    long = np.flatnonzero(grid.lengths[rows] > width)
    reason = f"more cells than the header's {width}; put quotes round any cell that contains the separator"
    return dict.fromkeys(long[grid.filled(rows[long], width)].tolist(), reason)


def _repeats(grid: Grid, rows: Indices, header: list[str]) -> dict[int, str]:
    if grid.data.count(END.join(header).encode()) < 2:
        return {}
    found = grid.rows_of(grid.cells_containing([END.join(header)]))
    places = np.flatnonzero(np.isin(rows, found)).tolist()
    return {place: "the header again" for place in places if grid.row(rows[place]) == header}


def _footnotes(grid: Grid, rows: Indices) -> dict[int, str]:
    """Lone phrases at the foot of the table, set off by a blank row or written as a line of prose."""
    found: dict[int, str] = {}
    for i in range(len(rows) - 1, max(len(rows) - FOOT_ROWS, 0), -1):
        first, *others = grid.row(rows[i])
        if "".join(others).strip() or kind(first) != TEXT or " " not in first.strip():
            break
        if rows[i] > rows[i - 1] + 1 or (not others and (":" in first or first.count(" ") > 2)):
            found = dict.fromkeys(range(i, len(rows)), "a note under the table")
    return found
