"""What a column holds, judged from its name and a sample of its cells; and its cells as numbers."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mapmle_core import checks
from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing import headings
from mapmle_core._parsing.kinds import kind
from mapmle_core._parsing.labels import why_missing
from mapmle_core._parsing.numbers import LONGEST_NUMBER, decimal_mark, to_count, to_float
from mapmle_core.checks import quoted
from mapmle_core.tables.column import Column

if TYPE_CHECKING:
    from mapmle_core.tables.table import Table

_ACCOUNTING_NEGATIVE = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-")
_POINT_GROUPED = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+")


def is_identifier(column: Column) -> bool:
    """Whether the column only tells the rows apart: by its name, or by counting them off in first place."""
    if headings.names_an_identifier(column.name):
        return True
    if column.name != column.rows.names[0] or len(column.rows.names) == 1 or len(column) < 3:
        return False
    if headings.names_a_measure(column.name):
        return False
    if not all(re.fullmatch(r"\d{1,15}", cell) for cell in column.cells):
        return False
    steps = np.diff([int(cell) for cell in column.cells])
    if (steps == np.diff(column.rows.row_numbers)).all():
        return True
    are_serials = len(column.cells[0]) == len(column.cells[-1]) > 3 and steps.max() < 10
    return bool((steps > 0).all()) and (are_serials or len(column) >= 10 or column.name == "Column 1")


def holds(column: Column, wanted: str) -> bool:
    """Whether most of its cells are of this kind: NUMBER, DATE or TEXT."""
    return 2 * sum(kind(cell) == wanted for cell in column.filled) > len(column.filled)


def holds_numbers(column: Column) -> bool:
    return 2 * int(np.isfinite(numbers(column.filled)).sum()) > len(column.filled)


def are_counts(column: Column) -> bool:
    """Whether it holds whole numbers from 0 up."""
    values = as_counts(column)
    values = values[np.isfinite(values)]
    has_unfinished = any(cell.endswith("+") for cell in column.filled)
    return (
        2 * len(values) > len(column.filled)
        and not has_unfinished
        and bool(((values >= 0) & (values % 1 == 0)).all())
    )


def as_counts(column: Column) -> Floats:
    """The number in each cell as a count would be written, or NaN. Unlike `counts`, this checks nothing."""
    return numbers([ungrouped(cell, column) for cell in column.cells])


def ungrouped(count: str, column: Column) -> str:
    """Files with semicolons come from places where a count of 1.200 is twelve hundred."""
    if column.rows.separator == ";" and _POINT_GROUPED.fullmatch(count.strip()):
        return count.strip().replace(".", "")
    return count.strip()


def holds_counts(column: Column) -> bool:
    """Whether those whole numbers count something, and are neither identifiers nor calendar dates."""
    return are_counts(column) and not is_identifier(column) and not headings.names_a_period(column.name)


def count_columns(table: "Table", beside: str = "") -> list[str]:
    return [name for name, column in table.samples.items() if name != beside and holds_counts(column)]


def is_each_once(column: Column) -> bool:
    return len(set(column.filled)) == len(column.filled)


def likely_tally(table: "Table", labels: str) -> str:
    """The column that says how often each of the `labels` was seen, or "" if each row is one observation."""
    samples = table.samples
    counts = [name for name in count_columns(table, labels) if numbers(samples[name].filled).any()]
    named = [name for name in counts if headings.is_only(name, headings.TALLY_WORDS)]
    each_once = is_each_once(samples[labels])
    # Where labels repeat, a tally crosses a few categories. A wide table lists things, each with its own numbers.
    if named and (each_once or (len(samples) <= 6 and not any(map(_tells_of_one_thing, samples.values())))):
        return named[0]
    return counts[0] if each_once and len(counts) == 1 and not headings.names_a_measure(counts[0]) else ""


def _tells_of_one_thing(column: Column) -> bool:
    return headings.names_an_identifier(column.name) or headings.mentions(column.name, "summary title")


def are_few(faults: NDArray[np.bool_]) -> bool:
    """Whether these rows are slips, to be skipped, and no sign of a wrong column."""
    return bool(10 * faults.sum() <= len(faults))


def mark_of(columns: Sequence[Column], given: str | None) -> str | None:
    """The decimal mark, if `given` or shown by the numbers; None if a point will do. In doubt it asks."""
    if given is not None:
        checks.choice("The decimal mark", given, (".", ","))
        return given
    text = "".join(column.text for column in columns)
    # Files with semicolons come from places where 1.200 may well be twelve hundred.
    point_is_usual = columns[0].rows.separator != ";"
    if point_is_usual and "," not in text:
        return None
    return decimal_mark(text, point_is_usual=point_is_usual)


def numbers(cells: Sequence[str], mark: str = ".") -> Floats:
    """The number in each cell, or NaN."""
    value_of = {cell: to_float(_signed(cell), mark) for cell in set(cells) if len(cell) <= LONGEST_NUMBER}
    return np.array([value_of.get(cell) for cell in cells], dtype=float)


def _signed(cell: str) -> str:
    """Accounts write −3.6 as (3.6) or 3.6-. Skipping those rows would drop every negative value."""
    found = _ACCOUNTING_NEGATIVE.fullmatch(cell.strip())
    return f"-{found[1] or found[2]}" if found else cell.strip()


def counts(column: Column, of: Column | None = None) -> Floats:
    """The count in each row, or NaN if it has no number. A number that is no count is an error."""
    count_of: dict[str, float] = {}
    for place, cell in enumerate(column.cells):
        if of is not None and why_missing(of.cells[place]):
            continue
        if cell not in count_of and to_float(cell.strip()) is not None:
            whose = quoted(column.name if of is None else of.cells[place])
            name = f"The count of {whose} in row {column.rows.row_numbers[place]:,}"
            count_of[cell] = to_count(name, ungrouped(cell, column))
        elif cell not in count_of:
            count_of[cell] = np.nan
    return np.array([count_of.get(cell, np.nan) for cell in column.cells], dtype=float)
