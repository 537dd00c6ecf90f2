"""Totals rows. A name like "Total" is enough only at the foot; anywhere else the numbers must add up too."""

import re
from collections import Counter

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing.labels import key, names_a_total
from mapmle_core._parsing.spans import to_duration
from mapmle_core.checks import quoted
from mapmle_core.tables.grid import Grid, Indices, split
from mapmle_core.tables.header import TEXT, kind

FOOT_ROWS = 6
_TOTAL = "a totals row"
_MOST_COLUMNS_SUMMED = 10
_HINTS = ("tota", "sum", "somme", "gesamt")
_GROUP_TOTAL = re.compile(r"(?:sub-?)?total\b:? (?:for )?(.+)|(.+) (?:sub-?)?total:?")
_AVERAGE = re.compile(r"(?:average|avg\.?|mean|mittelwert|durchschnitt|moyenne):?")


def find_totals(grid: Grid, rows: Indices, gone: set[int], width: int) -> tuple[dict[int, str], list[str]]:
    """Why each totals row is one, by its place in `rows`, and notes. Places in `gone` are already out."""
    labels = {place: label for place, label in _suspects(grid, rows).items() if place not in gone}
    plain = {label for label in set(labels.values()) if names_a_total(label)}
    sums = _Sums(grid, rows, width, [*gone, *(place for place, label in labels.items() if label in plain)])
    found: dict[int, str] = {}
    uses, since = Counter(labels.values()), 0
    for place, label in labels.items():
        if label in plain:
            is_total = sums.match(place, since, place, 1) or sums.match(place, 0, len(rows), 2)
        else:
            group = _GROUP_TOTAL.fullmatch(key(label))
            names_group = group and (group[1] or group[2]) in map(key, grid.row(rows[place - 1]))
            # "Total recall" may equal the sum of the rows above by chance, but "Total Web" names its rows.
            is_total = bool(names_group) and sums.match(place, since, place, 1)
            is_total |= place == len(rows) - 1 and uses[label] == 1 and sums.match(place, 0, place, 3)
        if is_total:
            found[place], since = _TOTAL, place + 1
    # The rows of one label stand or fall together: a class called Total may match a sum now and then.
    matches = Counter(labels[place] for place in found)
    found = {
        place: _TOTAL
        for place, label in labels.items()
        if 2 * matches[label] >= uses[label] and (label in plain or place in found)
    }
    uses = Counter(key(label) for place, label in labels.items() if place not in found)
    for place in range(len(rows) - 1, max(len(rows) - FOOT_ROWS, 0), -1):
        if place not in gone and place not in found:
            if not (reason := _foot_reason(place, sums, uses)):
                break
            found[place] = reason
    kept = next((place for place, label in labels.items() if label in plain and place not in found), None)
    if kept is None:
        return found, []
    return found, [
        f"Row {rows[kept] + 1:,} says {quoted(labels[kept])} but is no sum of others, so it is kept."
    ]


def _suspects(grid: Grid, rows: Indices) -> dict[int, str]:
    """The rows that have a cell like "Total" or "Web total", with that cell."""
    cells = grid.cells_containing(_HINTS)
    texts, homes = grid.texts(cells), grid.rows_of(cells)
    named = {text for text in set(texts) if names_a_total(text) or _GROUP_TOTAL.fullmatch(key(text[:200]))}
    places = np.minimum(rows.searchsorted(homes), len(rows) - 1)
    triples = zip(places.tolist(), texts, (rows[places] == homes).tolist(), strict=True)
    return {place: text for place, text, is_data in triples if is_data and text in named}


def _foot_reason(place: int, sums: "_Sums", uses: Counter[str]) -> str | None:
    cells = sums.grid.row(sums.rows[place])
    words = [key(cell) for cell in cells[:50] if kind(cell) == TEXT]
    lead = key(next(filter(str.strip, cells)))
    if names_a_total(lead) and uses[lead] == 1:
        return _TOTAL
    if len(words) == 1 and _AVERAGE.fullmatch(words[0]) and sums.match(place, 0, place, 3, mean=True):
        return "a row of averages"
    if words:
        return None
    above = sums.grid.row(sums.rows[place - 1])
    lacks_label = TEXT in map(kind, above[:50]) or (not cells[0].strip() and bool(above[0].strip()))
    return _TOTAL if lacks_label and len(cells) > 1 and sums.match(place, 0, place, 2) else None


class _Sums:
    """Running sums of each column, so that testing a row against any range of rows costs one subtraction."""

    def __init__(self, grid: Grid, rows: Indices, width: int, excluded: list[int]) -> None:
        self.grid, self.rows, self._width, self._excluded = grid, rows, width, excluded
        self._running: dict[int, Floats] = {}

    def match(self, place: int, start: int, stop: int, least: int, mean: bool = False) -> bool:
        """Whether a number in row `place` is, to its last digit, the sum of `least` or more in the range."""
        for position, cell in enumerate(self.grid.row(self.rows[place])[: self._width]):
            value = _amount(cell)
            if not value or (position not in self._running and len(self._running) >= _MOST_COLUMNS_SUMMED):
                continue
            running = self._column(position)
            total, count = (running[:, stop] - running[:, start]).tolist()
            decimals = re.fullmatch(r"[^:]*[.,](\d+)", cell.strip())
            slack = (0.51 * 10.0 ** -len(decimals[1]) if decimals else 0) + 1e-9 * abs(value)
            if count >= least and abs(value - total / (count if mean else 1)) <= slack:
                return True
        return False

    def _column(self, position: int) -> Floats:
        if position not in self._running:
            cells = split(self.grid.column(position, self.rows))
            value_of = {cell: _amount(cell) for cell in set(cells)}
            values = np.array([value_of[cell] for cell in cells], dtype=float)
            counted = ~np.isnan(values)
            counted[self._excluded] = False
            running = np.cumsum([np.where(counted, values, 0), counted], axis=1)
            self._running[position] = np.pad(running, ((0, 0), (1, 0)))
        return self._running[position]


def _amount(cell: str) -> float | None:
    try:
        value: float | None = float(cell)
    except ValueError:
        value = to_duration(cell, "h", "h:mm")
    return value if value is not None and abs(value) < 1e100 else None
