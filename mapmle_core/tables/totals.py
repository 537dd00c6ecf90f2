"""Totals rows. A name like "Total" is enough only at the foot; anywhere else the numbers must add up too."""

import math
import operator
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, product, zip_longest

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing.kinds import DATE, NUMBER, TEXT, kind
from mapmle_core._parsing.labels import key, names_a_total
from mapmle_core._parsing.spans import to_duration
from mapmle_core.checks import quoted
from mapmle_core.tables.grid import Grid, Indices, split

FOOT_ROWS = 10
_TOTAL = "a totals row"
_MOST_COLUMNS_SUMMED = 10
_TRIAL_ROWS = 500
_ROUNDING = 0.01  # Reports round their rows and their totals separately.
_HINTS = ("tota", "sum", "somme", "gesamt")
_GROUP_TOTAL = re.compile(r"(?:sub-?)?total\b:? (?:for )?(?P<after>.+)|(?P<before>.+) (?:sub-?)?total:?")
_STATISTIC = re.compile(
    r"(?:average|avg|mean|mittelwert|durchschnitt|moyenne|median|min(?:imum)?|max(?:imum)?|count|variance"
    r"|sd|std|st(?:d|andard)?\.? ?dev(?:iation)?):?"
)


def find_totals(grid: Grid, rows: Indices, gone: set[int], width: int) -> tuple[dict[int, str], list[str]]:
    """Why each totals row is one, by its place in `rows`, and notes. Places in `gone` are already out."""
    labels = {place: label for place, label in _suspects(grid, rows).items() if place not in gone}
    plain = {label for label in set(labels.values()) if names_a_total(label)}
    sums = _Sums(grid, rows, width, [*gone, *(place for place, label in labels.items() if label in plain)])
    found = dict.fromkeys(_confirmed(labels, plain, _adding_up(sums, labels, plain)), _TOTAL)
    kept = {place: label for place, label in labels.items() if place not in found}
    found |= _foot(sums, gone | found.keys(), Counter(map(key, kept.values())))
    found |= dict.fromkeys(_nameless_subtotals(grid, rows, gone | found.keys()), "a subtotal without a name")
    for place, label in kept.items():
        if place not in found and (label in plain or key(label).endswith("total")):
            note = f"Row {rows[place] + 1:,} says {quoted(label)} but is no sum of others, so it is kept."
            return found, [note]
    return found, []


def _adding_up(sums: "_Sums", labels: dict[int, str], plain: set[str]) -> set[int]:
    """The suspects whose numbers are sums. A `plain` label says only "Total"; the others name a group too."""
    places, since = set(), 0
    is_report = _every_group_adds_up(sums, labels, plain)
    for place, label in labels.items():
        if label in plain:
            adds_up = _is_plain_total(sums, place, since)
        else:
            adds_up = is_report or _is_group_total(sums, place, since, label)
        if adds_up:
            places.add(place)
            since = place + 1
    return places


def _every_group_adds_up(sums: "_Sums", labels: dict[int, str], plain: set[str]) -> bool:
    """Several rows like "Total Web", each the sum of the rows since the last, are no coincidence."""
    groups = [(before + 1, place) for before, place in pairwise([-1, *labels]) if labels[place] not in plain]
    return len(groups) > 1 and all(
        _all(sums.matches(place, since, place, least=1)) for since, place in groups
    )


def _confirmed(labels: dict[int, str], plain: set[str], adding_up: set[int]) -> list[int]:
    """The rows of one label stand or fall together: a class called Total may match a sum now and then."""
    uses, matches = Counter(labels.values()), Counter(labels[place] for place in adding_up)
    return [
        place
        for place, label in labels.items()
        if 2 * matches[label] >= uses[label] and (label in plain or place in adding_up)
    ]


def _suspects(grid: Grid, rows: Indices) -> dict[int, str]:
    """The rows that have a cell like "Total" or "Web total", with that cell."""
    cells = grid.cells_containing(_HINTS)
    texts, homes = grid.texts(cells), grid.rows_of(cells)
    named = {text for text in set(texts) if names_a_total(text) or _GROUP_TOTAL.fullmatch(key(text[:200]))}
    places = np.minimum(rows.searchsorted(homes), len(rows) - 1)
    triples = zip(places.tolist(), texts, (rows[places] == homes).tolist(), strict=True)
    return {place: text for place, text, is_data in triples if is_data and text in named}


def _is_plain_total(sums: "_Sums", place: int, since: int) -> bool:
    """A row called Total that sums the rows since the last total, or all rows."""
    return any(sums.matches(place, since, place, least=1) + sums.matches(place, 0, len(sums.rows), least=2))


def _is_group_total(sums: "_Sums", place: int, since: int, label: str) -> bool:
    """A label like "Total Web" names the rows that it sums. "Total recall" must show more than a chance sum."""
    group = _GROUP_TOTAL.fullmatch(key(label))
    if group is None or place == since:
        return False
    if (group["after"] or group["before"]) in map(key, sums.cells(since) + sums.cells(place - 1)):
        return any(sums.matches(place, since, place, least=1))
    if group["before"] or re.match(r"sub|total(?::| for )", key(label)):
        # Beside its sums, such a row may show an average, such as an hourly rate.
        are_sums = sums.matches(place, since, place, least=2)
        are_means = sums.matches(place, since, place, least=2, mean=True)
        return any(are_sums) and all(map(operator.or_, are_sums, are_means))
    return place == len(sums.rows) - 1 and _all(sums.matches(place, 0, place, least=3))


def _foot(sums: "_Sums", gone: set[int], uses: Counter[str]) -> dict[int, str]:
    """The totals and statistics with which the table ends. `uses` counts the rows that each label like Total has."""
    found: dict[int, str] = {}
    statistics = []
    for place in range(len(sums.rows) - 1, max(len(sums.rows) - FOOT_ROWS, 0), -1):
        if place in gone:
            continue
        words = [key(cell) for cell in sums.cells(place)[:50] if kind(cell) in (TEXT, DATE)]
        lead = words[0] if len(words) == 1 else key(next(filter(str.strip, sums.cells(place))))
        if len(words) == 1 and _STATISTIC.fullmatch(words[0]):
            statistics.append((place, words[0]))
        elif (names_a_total(lead) and uses[lead] == 1) or (not words and _is_unnamed_total(sums, place)):
            found[place] = _TOTAL
        else:
            break
    if statistics and _are_statistics(sums, statistics):
        found |= {place: "a summary statistic" for place, _ in statistics}
    return found


def _is_unnamed_total(sums: "_Sums", place: int) -> bool:
    """A row without the label that others have, whose every number is exactly a sum."""
    cells, above = sums.cells(place), sums.cells(place - 1)
    blanks = [over for cell, over in zip_longest(cells, above[:50], fillvalue="") if not cell.strip()]
    lacks_label = TEXT in map(kind, blanks) or (not cells[0].strip() and bool(above[0].strip()))
    return lacks_label and len(cells) > 1 and _all(sums.matches(place, 0, place, least=2, rounding=0))


def _nameless_subtotals(grid: Grid, rows: Indices, gone: set[int]) -> list[int]:
    """Rows that lack the name that others have, and sum the rows above or below them."""
    places = np.delete(np.arange(len(rows)), sorted(gone))
    top = [grid.row(row)[:_MOST_COLUMNS_SUMMED] for row in rows[places[:_TRIAL_ROWS]]]
    columns = list(zip_longest(*top, fillvalue=""))
    kinds = [kind(next(filter(str.strip, cells), "")) for cells in columns]
    names = [i for i, cells in enumerate(columns) if any(cells) and not all(map(str.strip, cells))]
    for name, amount, step in product(names, [i for i, each in enumerate(kinds) if each == NUMBER], (1, -1)):
        if _sums_among(columns[name], columns[amount], step, share=0.3):  # Only then is a long file searched.
            cells = [split(grid.column(position, rows[places])) for position in (name, amount)]
            if found := _sums_among(cells[0], cells[1], step, share=0.8):
                return [int(places[i]) for i in found]
    return []


def _sums_among(names: Sequence[str], amounts: Sequence[str], step: int, share: float) -> list[int]:
    """The nameless rows that sum those before them, going by `step`; none unless they cover this share of the rest."""
    values = [_amount(cell) or 0 for cell in amounts]
    nameless = [place for place, name in enumerate(names) if not name.strip()]
    found, kept, covered, running, true_sums = [], list[float](), set[int](), 0.0, 0
    starts = [(0, 0.0)]  # Where a block may begin: the number of rows kept, and their sum, up to there.
    for place in range(len(names))[::step]:
        value, is_named = values[place], bool(names[place].strip())
        blocks = () if is_named or not value else starts[-50:]
        first = next(
            (i for i, before in blocks if math.isclose(running - before, value, rel_tol=0.003)), None
        )
        if first is None:
            kept.append(value)
            running += value
        else:
            found.append(place)
            covered.update(range(first, len(kept)))
            true_sums += max(kept[first:]) < value
        if not is_named:
            starts.append((len(kept), running))
    # Beside a column with many gaps, small numbers add up by chance: some of them, and mostly as 1 = 1 + 0.
    is_rule = 2 * len(found) >= len(nameless) and 3 * true_sums >= max(len(found), 1)
    if not is_rule or len(covered) < max(share * (len(kept) - 1), len(found) + 1, 3):
        return []
    # A grand total may stand at the other end, where no block leads to it.
    ends = {0, len(names) - 1}.intersection(nameless).difference(found)
    return found + [place for place in ends if math.isclose(2 * values[place], running, rel_tol=0.003)]


def _are_statistics(sums: "_Sums", statistics: list[tuple[int, str]]) -> bool:
    """A last row called Average may be a grade, unless it is set off, has company, or is the mean."""
    first = statistics[-1][0]
    if len(statistics) > 1:
        return first > len(statistics) // 2 and len({word for _, word in statistics}) == len(statistics)
    is_set_off = sums.rows[first] - sums.rows[first - 1] > sums.rows[1] - sums.rows[0]
    return is_set_off or any(sums.matches(first, 0, first, least=3, rounding=0, mean=True))


def _all(matches: list[bool]) -> bool:
    return bool(matches) and all(matches)


class _Sums:
    """Running sums of each column, so that testing a row against any range of rows costs one subtraction."""

    def __init__(self, grid: Grid, rows: Indices, width: int, excluded: list[int]) -> None:
        self.grid, self.rows, self._width, self._excluded = grid, rows, width, excluded
        self._running: dict[int, Floats] = {}

    def cells(self, place: int) -> list[str]:
        return self.grid.row(self.rows[place])

    def matches(
        self, place: int, start: int, stop: int, least: int, rounding: float = _ROUNDING, mean: bool = False
    ) -> list[bool]:
        """For each number in row `place`, whether it is the sum (or mean) of `least` or more in the range."""
        found = []
        for position, cell in enumerate(self.cells(place)[: self._width]):
            value = _amount(cell)
            if not value or (position not in self._running and len(self._running) >= _MOST_COLUMNS_SUMMED):
                continue
            running = self._column(position)
            total, count = (running[:, stop] - running[:, start]).tolist()
            decimals = re.fullmatch(r"[^:]*[.,](\d+)", cell.strip())
            slack = (0.51 * 10.0 ** -len(decimals[1]) if decimals else 0) + (rounding + 1e-9) * abs(value)
            found.append(count >= least and abs(value - total / (count if mean else 1)) <= slack)
        return found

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
