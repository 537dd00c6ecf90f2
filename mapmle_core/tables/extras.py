"""Rows below the header that are not data: totals, footnotes, repeated headers and overlong rows."""

import re
from collections import Counter

import numpy as np

from mapmle_core.cells.labels import key, names_a_total
from mapmle_core.cells.spans import to_duration
from mapmle_core.checks import quoted
from mapmle_core.tables.grid import Grid, Indices, Texts
from mapmle_core.tables.header import NUMBER, TEXT, kind

_TOTAL = "a totals row"
_FOOT_ROWS = 6
_MOST_COLUMNS_SUMMED = 10
_HINTS = ("total", "totaal", "sum", "somme", "gesamt")
_GROUP_TOTAL = re.compile(r"(?:sub-?)?total\b:? (?:for )?(.+)|(.+) (?:sub-?)?total:?")
_AVERAGE = re.compile(r"(?:average|avg\.?|mean|mittelwert|durchschnitt|moyenne):?")


def find_extras(
    grid: Grid, rows: Indices, leads: Texts, header: list[str], width: int
) -> tuple[dict[int, str], list[str]]:
    """Why each such row is no data, by its place in `rows`, and notes. `leads` are the first filled cells."""
    extras = _footnotes(grid, rows, width)
    long = np.flatnonzero(grid.lengths[rows] > width)
    reason = f"more cells than the header's {width}; put quotes round any cell that contains the separator"
    extras |= dict.fromkeys(long[grid.first_filled(rows[long], width) != ""].tolist(), reason)
    texts: list[str] = leads.tolist()
    everything = "\n".join(texts)
    if width > 1 and (name := next(filter(str.strip, header), "")) and name in everything:
        repeats = (i for i in np.flatnonzero(leads == name).tolist() if grid.row(rows[i]) == header)
        extras |= dict.fromkeys(repeats, "the header again")
    everything = everything.lower()
    hints = [hint for hint in _HINTS if hint[0] in everything and hint in everything]
    named = set(filter(re.compile("|".join(hints), re.I).search, set(texts))) if hints else set()
    named = {text for text in named if names_a_total(text) or _GROUP_TOTAL.fullmatch(key(text))}
    suspects = [i for i, text in enumerate(texts) if text in named and i not in extras] if named else []
    totals = _Totals(grid, rows, texts, suspects, set(extras), width).find()
    kept = [i for i in suspects if i not in totals and names_a_total(texts[i])]
    notes = [
        f"Row {rows[i] + 1:,} starts with {quoted(texts[i])} but is not a sum of other rows, so it is kept."
        for i in kept[:1]
    ]
    return extras | totals, notes


def _footnotes(grid: Grid, rows: Indices, width: int) -> dict[int, str]:
    """Lone pieces of text under a blank row at the foot of a table of several columns."""
    found: dict[int, str] = {}
    for i in range(len(rows) - 1, max(len(rows) - _FOOT_ROWS, 0), -1) if width > 1 else ():
        first, *others = grid.row(rows[i])
        if "".join(others).strip() or kind(first) != TEXT or " " not in first.strip():
            break
        if rows[i] > rows[i - 1] + 1 or len(others) + 1 < min(width, grid.lengths[rows[0]]):
            found = dict.fromkeys(range(i, len(rows)), "a note under the table")
    return found


class _Totals:
    """A name alone makes a totals row only at the foot; anywhere else its numbers must add up too."""

    def __init__(
        self, grid: Grid, rows: Indices, leads: list[str], suspects: list[int], gone: set[int], width: int
    ) -> None:
        self.grid, self.rows, self.leads, self.suspects, self.width = grid, rows, leads, suspects, width
        self.gone = gone
        self.ordinary = np.ones(len(rows), bool)
        self.ordinary[[*gone, *(i for i in suspects if names_a_total(leads[i]))]] = False
        self.sums: dict[int, np.ndarray] = {}

    def find(self) -> dict[int, str]:
        found: dict[int, str] = {}
        since = 0
        for i in self.suspects:
            exact = names_a_total(self.leads[i])
            least = 1 if i and (exact or self._names_its_group(i)) else 2
            if self._matches(i, since, i, least) or (exact and self._matches(i, 0, len(self.rows), 2)):
                found[i], since = _TOTAL, i + 1
                self.ordinary[i] = False
        return found | self._at_foot(found)

    def _at_foot(self, found: dict[int, str]) -> dict[int, str]:
        foot = [i for i in range(max(len(self.rows) - _FOOT_ROWS, 1), len(self.rows)) if i not in self.gone]
        uses = Counter(key(self.leads[i]) for i in self.suspects if i not in found)
        more: dict[int, str] = {}
        for i in reversed(foot):
            if i in found or (names_a_total(self.leads[i]) and uses[key(self.leads[i])] == 1):
                more[i] = _TOTAL
            elif _AVERAGE.fullmatch(key(self.leads[i])) and self._matches(i, 0, i, 2, mean=True):
                more[i] = "a row of averages"
            elif self._lacks_its_label(i) and self._matches(i, 0, i, 2):
                more[i] = _TOTAL
            else:
                break
        return more

    def _names_its_group(self, i: int) -> bool:
        match = _GROUP_TOTAL.fullmatch(key(self.leads[i]))
        return match is not None and (match[1] or match[2]) in map(key, self.grid.row(self.rows[i - 1]))

    def _lacks_its_label(self, i: int) -> bool:
        cells = self.grid.row(self.rows[i])
        unnamed = not cells[0].strip() and bool(self.grid.row(self.rows[0])[0].strip())
        return (unnamed and TEXT not in map(kind, cells)) or any(map(names_a_total, cells))

    def _matches(self, i: int, start: int, stop: int, least: int, mean: bool = False) -> bool:
        """Whether some number in row `i` is, to its last digit, the sum of the ordinary rows in the range."""
        cells = self.grid.row(self.rows[i])[: self.width]
        numbers = [position for position, cell in enumerate(cells) if kind(cell) == NUMBER]
        for position in numbers[:_MOST_COLUMNS_SUMMED]:
            if position not in self.sums and len(self.sums) >= _MOST_COLUMNS_SUMMED:
                continue
            running = self._running(position)
            total, count = running[:, stop] - running[:, start]
            value = _hours(cells[position])
            decimals = re.fullmatch(r"[^:]*[.,](\d+)", cells[position].strip())
            slack = 0.51 * 10.0 ** -len(decimals[1]) if decimals else 0
            if (
                count >= least
                and value
                and abs(value - total / (count if mean else 1)) <= slack + 1e-9 * abs(value)
            ):
                return True
        return False

    def _running(self, position: int) -> np.ndarray:
        """Cumulative sums and counts of a column's ordinary numbers, so any range costs one subtraction."""
        if position not in self.sums:
            cells = self.grid.column(position, self.rows).tolist()
            value_of = {cell: _hours(cell) for cell in set(cells)}
            values = np.array([value_of[cell] for cell in cells], dtype=float)
            counted = self.ordinary & (np.abs(values) < 1e100)
            self.sums[position] = np.pad(
                np.cumsum([np.where(counted, values, 0), counted], 1), ((0, 0), (1, 0))
            )
        return self.sums[position]


def _hours(cell: str) -> float | None:
    try:
        return float(cell)
    except ValueError:
        return to_duration(cell, "h", "h:mm")
