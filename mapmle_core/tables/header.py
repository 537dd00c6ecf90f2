"""Where a table starts: which rows are titles, and whether the next one names the columns."""

import re
from collections import Counter
from dataclasses import dataclass

from mapmle_core._parsing.headings import mentions, names_a_duration
from mapmle_core._parsing.labels import key, tidy, why_missing
from mapmle_core._parsing.outcomes import PAIRS
from mapmle_core._parsing.spans import to_duration
from mapmle_core._parsing.timestamps import to_moment
from mapmle_core.tables.grid import Grid, Indices

_LONGEST_NAME = 300
_MOST_TITLES = 30
_SAMPLE_ROWS = 100
_SAMPLE_COLUMNS = 50
_DATE = re.compile(r"\d{1,4}[-/.](?:\d\d?|[a-z]{3})[-/.]\d{1,4}(?!\d)|\d\d?:\d\d(?::\d\d)? ?[ap]m", re.I)
_NUMBER_WORDS = "count number frequency id date time year value"
_OUTCOMES = frozenset(word for pair in PAIRS for side in pair for word in side)

BLANK, MISSING, NUMBER, DATE, TEXT = "blank", "missing", "number", "date", "text"


@dataclass(frozen=True)
class _Row:
    cells: list[str]
    kinds: list[str]
    after_gap: bool

    @property
    def filled(self) -> int:
        return len(self.kinds) - self.kinds.count(BLANK)


def find_start(grid: Grid, rows: Indices) -> tuple[int, bool]:
    """How many of `rows` are titles, and whether the one after them is a header."""
    indices = rows[:_SAMPLE_ROWS].tolist()
    width = min(int(grid.lengths[indices].max()), _SAMPLE_COLUMNS)
    sample = []
    for before, index in zip([indices[0], *indices], indices, strict=False):
        cells = (grid.row(index) + [""] * width)[:width]
        sample.append(_Row(cells, [kind(cell) for cell in cells], index > before + 1))
    titles = _count_titles(sample)
    return titles, _is_header(sample[titles], sample[titles + 1 :])


def column_names(header: list[str], width: int) -> tuple[tuple[str, ...], list[str]]:
    """A distinct name for each column, and the names that the header repeats."""
    given = [_shortened(tidy(cell)) for cell in header[:width]] + [""] * (width - len(header))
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


def _value_columns(rows: list[_Row]) -> dict[int, str]:
    """The columns that hold mostly numbers or mostly dates."""
    found = {}
    for position, kinds in enumerate(zip(*(row.kinds for row in rows), strict=True)):
        usual = max((NUMBER, DATE), key=kinds.count)
        if kinds.count(usual) >= max(kinds.count(TEXT), 1):
            found[position] = usual
    return found


def _count_titles(sample: list[_Row]) -> int:
    body = sample[min(len(sample) // 2, _MOST_TITLES) :]
    usual = max(Counter(row.filled for row in body).items(), key=lambda item: item[::-1])[0]
    values = _value_columns(body)
    top = sample[: min(_MOST_TITLES, len(sample) - 1) + 1]
    # The header is at or above the first row that has values where the body has them.
    first_data = next((i for i, row in enumerate(top) if _fits(row, values, usual)), None)
    start = 0
    for i, row in enumerate(top[:first_data]):
        above = top[start:i]
        if row.after_gap and row.filled >= usual and _is_header(row, sample[i + 1 :]):
            is_heading = all(" " in "".join(title.cells).strip() or title.filled < usual for title in above)
            if first_data is not None or (is_heading and _is_header(top[start], sample[start + 1 :])):
                start = i
    if (
        first_data
        and first_data - start >= 2
        and _groups_names(top[first_data - 2], top[first_data - 1], values)
    ):
        return first_data - 1
    candidates = top[start : None if first_data is None else first_data + 1]
    for i, row in enumerate(candidates, start):
        if i == first_data or not _is_title(row, usual, top[i + 1 : first_data] if first_data else []):
            return i
    return start


def _fits(row: _Row, values: dict[int, str], usual: int) -> bool:
    matches = sum(row.kinds[position] == expected for position, expected in values.items())
    texts = sum(row.kinds[position] == TEXT for position in values)
    return matches > texts and 2 * row.filled > usual


def _groups_names(upper: _Row, lower: _Row, values: dict[int, str]) -> bool:
    """Whether `lower` is the real header, under a row of group names, and not a row of unreadable data."""
    if lower.filled < upper.filled or lower.kinds.count(TEXT) < lower.filled:
        return False
    if any(
        names_a_duration(upper.cells[position]) and len(upper.cells[position].split()) < 3
        for position in values
    ):
        return False
    names = [lower.cells[position].strip() for position in values]
    short_names = [name for name in names if name[:1].isalpha() and name.count(" ") < 2]
    return any(names_a_duration(name) or mentions(name, _NUMBER_WORDS) for name in short_names)


def _is_title(row: _Row, usual: int, later_headers: list[_Row]) -> bool:
    if row.cells[0].startswith("# ") and later_headers:
        return True
    if row.kinds[0] == BLANK and row.filled == usual - 1 and row.kinds[usual - 1] != BLANK:
        return False  # the header above an unnamed index column
    fuller_follows = any(later.filled > row.filled and NUMBER not in later.kinds for later in later_headers)
    return fuller_follows or row.filled == 1 < usual or 2 * row.filled < usual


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
