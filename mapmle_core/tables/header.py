"""Where a table starts and ends: which rows are titles, which name the columns, and which are another table."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mapmle_core._parsing import headings
from mapmle_core._parsing.kinds import BLANK, DATE, NUMBER, TEXT, kind
from mapmle_core._parsing.labels import key
from mapmle_core._parsing.outcomes import PAIRS
from mapmle_core._parsing.spans import unit_called
from mapmle_core.tables.grid import Grid, Indices

_MOST_TITLES = 30
_SAMPLE_ROWS = 100
_SAMPLE_COLUMNS = 50
_NUMBER_WORDS = "count number frequency id date time year value amount"
_NAME_WORDS = f"{_NUMBER_WORDS} {headings.DURATION_WORDS} {headings.UNIT_WORDS} in start end total"
_OUTCOMES = frozenset(word for pair in PAIRS for side in pair for word in side)


@dataclass(frozen=True)
class Layout:
    """The table's place among the rows that hold anything. Rows before `start` are titles."""

    start: int
    header_rows: int  # 0 if the first row looks like data.
    stop: int
    is_doubtful: bool  # If so, the first row of data may be more of the header.


@dataclass(frozen=True)
class _Row:
    cells: list[str]
    kinds: list[str]
    after_gap: bool

    @property
    def filled(self) -> int:
        return len(self.kinds) - self.kinds.count(BLANK)

    @property
    def positions(self) -> list[int]:
        """The positions of its filled cells."""
        return [position for position, own in enumerate(self.kinds) if own != BLANK]

    @property
    def values(self) -> set[int]:
        """The positions of its numbers and dates."""
        return {position for position, own in enumerate(self.kinds) if own in (NUMBER, DATE)}

    @property
    def is_words(self) -> bool:
        return self.kinds.count(TEXT) == self.filled


@dataclass(frozen=True)
class _Body:
    """What a row of data looks like, judged from the lower rows."""

    width: int  # The usual number of filled cells.
    values: dict[int, str]  # Each column of numbers or dates has its kind here, by position.

    @classmethod
    def of(cls, rows: list[_Row]) -> "_Body":
        widths = Counter(row.filled for row in rows)
        return cls(max(widths, key=lambda width: (widths[width], width)), _value_columns(rows))

    def is_like(self, row: _Row) -> bool:
        matches = sum(row.kinds[position] == expected for position, expected in self.values.items())
        texts = sum(row.kinds[position] == TEXT for position in self.values)
        return matches > texts and 2 * row.filled > self.width


def find_layout(grid: Grid, rows: Indices) -> Layout:
    """Of several tables, one under another, the largest is taken."""
    edges = [0, *_later_tables(grid, rows), len(rows)]
    start, stop = max(pairwise(edges), key=lambda edge: _size(grid, rows[edge[0] : edge[1]]))
    sample = _sample(grid, rows[start:stop][:_SAMPLE_ROWS])
    titles = _count_titles(sample)
    header, *below = sample[titles:]
    captions = _count_captions(header, below)
    if not _is_header(header, below[captions:]):
        return Layout(start + titles, 0, stop, is_doubtful=False)
    is_doubtful = not captions and len(below) > 1 and _may_continue_header(header, below[0], below[1:6])
    return Layout(start + titles, 1 + captions, stop, is_doubtful)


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
    names = _names_in(top[first]) if first < len(top) else set()
    starts = []
    for gap in sorted({*gaps[:_MOST_TITLES], *gaps[-_MOST_TITLES:]}):
        above = top[first + 1 : gap]
        if gap < _MOST_TITLES and not any(a.values & b.values for a, b in pairwise(above)):
            continue  # What lies above is a preamble, not a table.
        if _opens_a_table(_sample(grid, rows[gap : gap + 3]), names):
            starts.append(gap)
    return starts


def _opens_a_table(block: list[_Row], first_names: set[str]) -> bool:
    """Whether these rows are a new header over values. The first header, repeated, continues the first table."""
    has_title = block[0].filled == 1 and len(block) > 1
    header, *below = block[1:] if has_title else block
    if not (below and header.is_words and header.filled > 1) or _names_in(header) == first_names:
        return False
    over_values = [header.cells[position] for position in below[0].values]
    return any(key(name) in first_names or _is_surely_a_name(name) for name in over_values)


def _names_in(header: _Row) -> set[str]:
    return set(map(key, header.cells)) - {""}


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
    """How many rows stand above the header. The first of three rules that finds a header decides."""
    body = _Body.of(sample[min(len(sample) // 2, _MOST_TITLES) :])
    top = sample[: _MOST_TITLES + 1]
    first_data = next((i for i, row in enumerate(top) if body.is_like(row)), None)
    start = _after_preamble(sample, first_data, body)
    for rule in (_plainly_named, _under_group_names):
        if (header := rule(top, start, first_data, body)) is not None:
            return header
    return _first_that_is_no_title(top, start, first_data, body)


def _after_preamble(sample: list[_Row], first_data: int | None, body: _Body) -> int:
    """A header that follows a blank row, above the first data, ends whatever came before it."""
    start = 0
    for i, row in enumerate(sample[: _MOST_TITLES + 1][:first_data]):
        if row.after_gap and row.filled >= body.width and _is_header(row, sample[i + 1 :]):
            # In a table of words alone, the rows above might be data, unless they read like titles.
            are_titles = all(
                " " in "".join(x.cells).strip() or x.filled < body.width for x in sample[start:i]
            )
            if first_data is not None or (are_titles and _is_header(sample[start], sample[start + 1 :])):
                start = i
    return start


def _plainly_named(top: list[_Row], start: int, first_data: int | None, body: _Body) -> int | None:
    """The first full row of words with a name like "Hours" above values. Even "Total hours, 9" may precede it."""
    full = [i for i in range(start, len(top) - 1) if top[i].is_words and top[i].filled >= body.width]
    named = next((i for i in full if any(_is_surely_a_name(top[i].cells[x]) for x in body.values)), None)
    if named is None or (named != full[0] and named > start + 5):
        return None  # A row so far below another full row only repeats that header.
    return named if named == start or named > (first_data or 0) else None


def _under_group_names(top: list[_Row], start: int, first_data: int | None, body: _Body) -> int | None:
    """The row just above the data, if it is the real header under a row of group names, and not unreadable data."""
    if first_data is None or first_data < start + 2:
        return None
    upper, lower = top[first_data - 2 : first_data]
    if lower.filled < upper.filled or not lower.is_words:
        return None
    if any(
        headings.names_a_duration(upper.cells[x]) and len(upper.cells[x].split()) < 3 for x in body.values
    ):
        return None
    for position in body.values:
        name = lower.cells[position].strip()
        is_short = name[:1].isalpha() and name.count(" ") < 2
        if is_short and (headings.names_a_duration(name) or headings.mentions(name, _NUMBER_WORDS)):
            return first_data - 1
    return None


def _first_that_is_no_title(top: list[_Row], start: int, first_data: int | None, body: _Body) -> int:
    if first_data is None:  # The table holds words alone.
        return next((i for i in range(start, len(top)) if not _is_title(top[i], body.width, [])), start)
    for i in range(start, first_data):
        if not _is_title(top[i], body.width, top[i + 1 : first_data]):
            return i
    return first_data


def _is_title(row: _Row, usual: int, later_headers: list[_Row]) -> bool:
    if row.cells[0].startswith("# ") and later_headers:
        return True
    if row.kinds[0] == BLANK and row.filled == usual - 1 and row.kinds[usual - 1] != BLANK:
        return False  # A header above an unnamed index column.
    are_questions = not row.values and (row.filled > 2 or any(map(headings.asks_a_question, row.cells[1:])))
    if are_questions and (later_headers or [row])[0].kinds[0] == BLANK:
        return False  # A survey's questions, above a fuller row of their options.
    fuller_follows = any(later.filled > row.filled and NUMBER not in later.kinds for later in later_headers)
    return fuller_follows or row.filled == 1 < usual or 2 * row.filled < usual


def _count_captions(header: _Row, below: list[_Row]) -> int:
    """How many rows under the header belong to it: at most two, and never the last row."""
    count = 0
    while count < min(len(below) - 1, 2) and _continues_header(header, below[count], below[count + 1 :]):
        count += 1
    return count


def _continues_header(header: _Row, row: _Row, below: list[_Row]) -> bool:
    """Whether `row` says more about the columns: their units, a survey's questions or options, or a program's keys."""
    if _is_keys(row) or (_is_keys(below[0]) and len(below) > 1):
        return not _is_keys(below[-1])
    if _is_survey_wording(header, row) and not any(_is_survey_wording(header, other) for other in below):
        return True
    values = _value_columns(below)
    # Each of the next few rows has a number or a date in these columns.
    always = [position for position in values if all(position in other.values for other in below[:5])]
    if not always or always[0] in row.values or row.cells == header.cells:
        return False
    return _restates(header, row, always) or _gives_units(row, values) or _lists_options(row, below, always)


def _restates(header: _Row, row: _Row, positions: list[int]) -> bool:
    return any(row.kinds[x] == TEXT and headings.restates(row.cells[x], header.cells[x]) for x in positions)


def _gives_units(row: _Row, values: dict[int, str]) -> bool:
    return all(row.kinds[x] == TEXT and x in values and _is_unit(row.cells[x].strip()) for x in row.positions)


def _lists_options(row: _Row, below: list[_Row], always: list[int]) -> bool:
    """A respondent would have an id or a time in first place, and give answers that others give too."""
    lacks_an_id = always[0] == 0 and row.kinds[0] == BLANK and not row.values & set(always[:3])
    return lacks_an_id and any(
        _is_unlike_its_column(row.cells[x], [other.cells[x] for other in below]) for x in row.positions
    )


def _may_continue_header(header: _Row, row: _Row, below: list[_Row]) -> bool:
    """Whether it has words wherever the rows below have values, or a sentence under a name like Q1."""
    over_values = {row.kinds[position] for position in _value_columns(below)}
    pairs = zip(header.cells, row.cells, strict=True)
    has_sentence = any(re.match(r"Q\d", name) and cell.count(" ") > 2 for name, cell in pairs)
    asks_alone = [each.cells[-1].endswith("?") for each in (header, row, *below)] == [False, True] + [
        False
    ] * len(below)
    return row.is_words and (over_values == {TEXT} or has_sentence or (asks_alone and len(row.cells) == 1))


def _is_survey_wording(header: _Row, row: _Row) -> bool:
    """Whether it spells a name out ("Response ID"), or mostly holds questions or the word "Response"."""
    if not row.is_words:
        return False
    worded = 0
    for name, cell in zip(header.cells, row.cells, strict=True):
        if headings.names_an_identifier(name) and headings.restates(cell, name) and row.cells != header.cells:
            return True
        is_question = "?" in cell and headings.asks_a_question(name)
        worded += is_question or key(cell) in ("response", "open-ended response")
    return 2 * worded > row.filled


def _is_keys(row: _Row) -> bool:
    return all(cell.startswith('{"') for cell in row.cells if cell)


def _is_unit(cell: str) -> bool:
    return cell[0] in "([-" or unit_called(cell) is not None


def _is_unlike_its_column(cell: str, column: list[str]) -> bool:
    others_repeat = len(set(column)) < len(column)
    return key(cell).endswith("response") or (others_repeat and cell not in column) or "" in column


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
        return len(row.values) <= row.kinds.count(TEXT)
    if any(row.kinds[position] == expected for position, expected in values.items()):
        return False
    if not below:
        return TEXT in row.kinds and not row.values and not _is_flips(key(row.cells[0]))
    for position, cell in enumerate(row.cells):
        seen = {key(other.cells[position]) for other in below if row.filled == 1 or other.cells != row.cells}
        if row.kinds[position] == TEXT and (key(cell) in seen or _is_one_more_flip(key(cell), seen - {""})):
            return False
    return TEXT in row.kinds
