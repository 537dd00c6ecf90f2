"""Where a table starts and ends: which rows are titles, which name the columns, and which are another table."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mapmle_core._parsing import headings
from mapmle_core._parsing.labels import key, tidy, why_missing
from mapmle_core._parsing.outcomes import PAIRS
from mapmle_core._parsing.spans import to_duration, unit_called
from mapmle_core._parsing.timestamps import to_moment
from mapmle_core.tables.grid import Grid, Indices

_LONGEST_NAME = 300
_MOST_TITLES = 30
_SAMPLE_ROWS = 100
_SAMPLE_COLUMNS = 50
_DATE = re.compile(r"\d{1,4}[-/.](?:\d\d?|[a-z]{3})[-/.]\d{1,4}(?!\d)|\d\d?:\d\d(?::\d\d)? ?[ap]m", re.I)
_NUMBER_WORDS = "count number frequency id date time year value amount"
_NAME_WORDS = f"{_NUMBER_WORDS} {headings.DURATION_WORDS} {headings.UNIT_WORDS} in start end total"
_OUTCOMES = frozenset(word for pair in PAIRS for side in pair for word in side)

BLANK, MISSING, NUMBER, DATE, TEXT = "blank", "missing", "number", "date", "text"


@dataclass(frozen=True)
class Layout:
    """The table's place among the rows that hold anything. Rows before `start` are titles."""

    start: int
    header_rows: int  # 0 if the first row looks like data
    stop: int


@dataclass(frozen=True)
class _Row:
    cells: list[str]
    kinds: list[str]
    after_gap: bool

    @property
    def filled(self) -> int:
        return len(self.kinds) - self.kinds.count(BLANK)

    @property
    def values(self) -> set[int]:
        """The positions of its numbers and dates."""
        return {position for position, own in enumerate(self.kinds) if own in (NUMBER, DATE)}

    @property
    def is_words(self) -> bool:
        return self.kinds.count(TEXT) == self.filled


def find_layout(grid: Grid, rows: Indices) -> Layout:
    """Of several tables, one under another, the largest is taken."""
    edges = [0, *_later_tables(grid, rows), len(rows)]
    start, stop = max(pairwise(edges), key=lambda edge: _size(grid, rows[edge[0] : edge[1]]))
    sample = _sample(grid, rows[start:stop][:_SAMPLE_ROWS])
    titles = _count_titles(sample)
    header, *below = sample[titles:]
    more = 0
    while more < min(len(below) - 1, 2) and _continues_header(header, below[more], below[more + 1 :]):
        more += 1
    return Layout(start + titles, 1 + more if _is_header(header, below[more:]) else 0, stop)


def column_names(header: list[str], captions: list[str], width: int) -> tuple[tuple[str, ...], list[str]]:
    """A distinct name for each column, and the names that the header repeats."""
    given, group = [], ""
    for name, caption in zip((header + [""] * width)[:width], captions + [""] * width, strict=False):
        group = tidy(name) or group  # a question's name stands only above the first of its options
        given.append(_shortened(f"{group}: {caption}" if caption and not tidy(name) else tidy(name)))
    names: dict[str, None] = {}
    times: Counter[str] = Counter()
    reserved = set(given)
    for position, own in enumerate(given, 1):
        name = base = own or f"Column {position}"
        while name in names or (name != own and name in reserved):
            times[base] += 1
            name = f"{base} ({times[base] + 1})"
        names[name] = None
    return tuple(names), list(times)


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME] + "…"


def kind(cell: str) -> str:
    cell = cell.strip()
    if why_missing(cell):
        return MISSING if cell else BLANK
    if _DATE.match(cell) or (len(cell) > 10 and " " in cell and to_moment(cell, day_first=True)):
        return DATE
    return TEXT if to_duration(cell.strip("%$€£ "), "h", "h:mm") is None else NUMBER


def restates(caption: str, name: str) -> bool:
    return re.sub(r"[\W_]", "", caption).lower() == re.sub(r"[\W_]", "", name).lower()


def _sample(grid: Grid, rows: Indices) -> list[_Row]:
    width = min(int(grid.lengths[rows].max()), _SAMPLE_COLUMNS)
    sample = []
    for before, index in pairwise([rows[0], *rows]):
        cells = (grid.row(index) + [""] * width)[:width]
        sample.append(_Row(cells, [kind(cell) for cell in cells], index > before + 1))
    return sample


def _size(grid: Grid, rows: Indices) -> int:
    return len(rows) * _sample(grid, rows[len(rows) // 2 :][:1])[0].filled


def _later_tables(grid: Grid, rows: Indices) -> list[int]:
    """Where new tables start: at a blank row under data, followed, perhaps after a title, by another header."""
    gaps = (np.flatnonzero(np.diff(rows) > 1) + 1).tolist()
    top = _sample(grid, rows[:_MOST_TITLES]) if gaps else []
    first = next((i for i, row in enumerate(top) if row.is_words and row.filled > 1), len(rows))
    starts = []
    for gap in sorted({*gaps[:_MOST_TITLES], *gaps[-_MOST_TITLES:]}):
        above = top[first + 1 : gap]
        if gap < _MOST_TITLES and not any(a.values & b.values for a, b in pairwise(above)):
            continue  # what lies above is a preamble, not a table
        block = _sample(grid, rows[gap : gap + 3])
        header, *below = block[1:] if block[0].filled == 1 < len(block) else block
        names = set(map(key, top[first].cells)) - {""} if first < len(top) else set()
        if below and header.is_words and header.filled > 1 and set(map(key, header.cells)) - {""} != names:
            over_values = [header.cells[position] for position in below[0].values]
            if any(key(name) in names or _is_surely_a_name(name) for name in over_values):
                starts.append(gap)
    return starts


def _is_surely_a_name(cell: str) -> bool:
    """True of "Hours" and "Start date", but not of "two hours" or of a unit such as "(h)"."""
    return headings.is_only(cell, _NAME_WORDS) and len(cell.strip("()[] ")) > 3 and kind(cell) == TEXT


def _value_columns(rows: list[_Row]) -> dict[int, str]:
    """The columns that hold mostly numbers or mostly dates."""
    found = {}
    for position, kinds in enumerate(zip(*(row.kinds for row in rows), strict=True)):
        usual = max((NUMBER, DATE), key=kinds.count)
        if kinds.count(usual) >= max(kinds.count(TEXT), 1):
            found[position] = usual
    return found


def _count_titles(sample: list[_Row]) -> int:
    """How many rows stand above the header. The lower rows show what a row of data looks like."""
    body = sample[min(len(sample) // 2, _MOST_TITLES) :]
    widths = Counter(row.filled for row in body)
    usual = max(widths, key=lambda width: (widths[width], width))
    values = _value_columns(body)
    top = sample[: _MOST_TITLES + 1]
    first_data = next((i for i, row in enumerate(top) if _fits(row, values, usual)), None)
    start = _after_preamble(sample, first_data, usual)
    named = _plainly_named(top[start:], values, usual)
    if named is not None and (start + named > (first_data or 0) or named == 0):
        return start + named
    if first_data is None:
        return next((i for i in range(start, len(top)) if not _is_title(top[i], usual, [])), start)
    if first_data - start >= 2 and _is_under_group_names(top[first_data - 2], top[first_data - 1], values):
        return first_data - 1
    headers = (i for i in range(start, first_data) if not _is_title(top[i], usual, top[i + 1 : first_data]))
    return next(headers, first_data)


def _fits(row: _Row, values: dict[int, str], usual: int) -> bool:
    """Whether the row has numbers and dates where the body has them."""
    matches = sum(row.kinds[position] == expected for position, expected in values.items())
    texts = sum(row.kinds[position] == TEXT for position in values)
    return matches > texts and 2 * row.filled > usual


def _after_preamble(sample: list[_Row], first_data: int | None, usual: int) -> int:
    """A header that follows a blank row, above the first data, ends whatever came before it."""
    start = 0
    for i, row in enumerate(sample[: _MOST_TITLES + 1][:first_data]):
        if row.after_gap and row.filled >= usual and _is_header(row, sample[i + 1 :]):
            # In a table of words alone, the rows above might be data, unless they read like titles.
            are_titles = all(" " in "".join(x.cells).strip() or x.filled < usual for x in sample[start:i])
            if first_data is not None or (are_titles and _is_header(sample[start], sample[start + 1 :])):
                start = i
    return start


def _plainly_named(top: list[_Row], values: dict[int, str], usual: int) -> int | None:
    """The first full row of words with a name like "Hours" above values. Even "Total hours, 9" may precede it."""
    for i, row in enumerate(top[:-1]):
        if row.is_words and row.filled >= usual and any(_is_surely_a_name(row.cells[x]) for x in values):
            is_header_above = any(other.is_words and other.filled >= usual for other in top[:i])
            return None if is_header_above and i > 5 else i
    return None


def _is_under_group_names(upper: _Row, lower: _Row, values: dict[int, str]) -> bool:
    """Whether `lower` is the real header, under a row of group names, and not a row of unreadable data."""
    if lower.filled < upper.filled or not lower.is_words:
        return False
    if any(headings.names_a_duration(upper.cells[x]) and len(upper.cells[x].split()) < 3 for x in values):
        return False
    names = [lower.cells[position].strip() for position in values]
    short_names = [name for name in names if name[:1].isalpha() and name.count(" ") < 2]
    return any(
        headings.names_a_duration(name) or headings.mentions(name, _NUMBER_WORDS) for name in short_names
    )


def _is_title(row: _Row, usual: int, later_headers: list[_Row]) -> bool:
    if row.cells[0].startswith("# ") and later_headers:
        return True
    if row.kinds[0] == BLANK and row.filled == usual - 1 and row.kinds[usual - 1] != BLANK:
        return False  # the header above an unnamed index column
    if (
        len(row.values) == 0
        and row.filled > 2
        and all(x.kinds[0] == BLANK for x in later_headers[:1] or [row])
    ):
        return False  # questions, above a fuller row of their options
    fuller_follows = any(later.filled > row.filled and NUMBER not in later.kinds for later in later_headers)
    return fuller_follows or row.filled == 1 < usual or 2 * row.filled < usual


def _continues_header(header: _Row, row: _Row, below: list[_Row]) -> bool:
    """Whether `row` says more about the columns: their units, a survey's questions or options, or a program's keys."""
    filled = [position for position, own in enumerate(row.kinds) if own != BLANK]
    if _is_keys(row) or (_is_keys(below[0]) and len(below) > 1):
        return not _is_keys(below[-1])
    values = _value_columns(below)
    always = [position for position in values if all(position in other.values for other in below[:5])]
    if not always or row.values.issuperset(always[:1]) or row.cells == header.cells:
        return False
    if any(row.kinds[x] == TEXT and restates(row.cells[x], header.cells[x]) for x in always):
        return True
    if all(row.kinds[x] == TEXT and x in values and _is_unit(row.cells[x].strip()) for x in filled):
        return True
    # Every respondent has an id or a time in first place, and gives answers that others give too.
    is_unique = any(_is_unlike_its_column(row.cells[x], [other.cells[x] for other in below]) for x in filled)
    return always[0] == 0 and row.kinds[0] == BLANK and not row.values & set(always[:3]) and is_unique


def _is_keys(row: _Row) -> bool:
    return row.filled > 1 and all(cell.startswith('{"') for cell in row.cells if cell)


def _is_unit(cell: str) -> bool:
    return cell[0] in "([-" or unit_called(cell) is not None


def _is_unlike_its_column(cell: str, column: list[str]) -> bool:
    return (
        key(cell).endswith("response")
        or (cell not in column and len(set(column)) < len(column))
        or "" in column
    )


def _is_flips(text: str) -> bool:
    return text in _OUTCOMES or re.fullmatch("[ht ]+", text) is not None


def _is_one_more_flip(top: str, below: set[str]) -> bool:
    """Above a column of “yes”, “no” is data, but “passed” is a heading."""
    own_words = [heads | tails for heads, tails in PAIRS if below and below <= heads | tails]
    if own_words and not re.fullmatch("[ht ]+", top):
        return any(top in words for words in own_words)
    return all(map(_is_flips, below | {top}))


def _is_header(row: _Row, below: list[_Row]) -> bool:
    values = _value_columns(below)
    if any(row.kinds[position] == TEXT for position in values):
        return sum(kind in (NUMBER, DATE) for kind in row.kinds) <= row.kinds.count(TEXT)
    if any(row.kinds[position] == expected for position, expected in values.items()):
        return False
    if not below:
        return TEXT in row.kinds and not {NUMBER, DATE} & set(row.kinds) and not _is_flips(key(row.cells[0]))
    for position, cell in enumerate(row.cells):
        seen = {key(other.cells[position]) for other in below if row.filled == 1 or other.cells != row.cells}
        if row.kinds[position] == TEXT and (key(cell) in seen or _is_one_more_flip(key(cell), seen - {""})):
            return False
    return TEXT in row.kinds
