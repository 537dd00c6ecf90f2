"""A column's cells as numbers."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mapmle_core import checks
from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing.numbers import LONGEST_NUMBER, decimal_mark, to_count, to_float
from mapmle_core.checks import quoted
from mapmle_core.results import InputError
from mapmle_core.tables.column import Column

_ACCOUNTING_NEGATIVE = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-")
_POINT_GROUPED = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+")


def ungrouped(count: str, column: Column) -> str:
    """Files with semicolons come from places where a count of 1.200 is twelve hundred."""
    if column.rows.separator == ";" and _POINT_GROUPED.fullmatch(count.strip()):
        return count.strip().replace(".", "")
    return count.strip()


def are_few(faults: NDArray[np.bool_]) -> bool:
    """Whether these rows are slips, to be skipped, and no sign of a wrong column."""
    return bool(10 * faults.sum() <= len(faults))


def mark_of(columns: Sequence[Column], decimal: str | None = None) -> str | None:
    """The decimal mark, if given or shown by the numbers; None if a point will do. In doubt it asks."""
    if decimal is not None:
        checks.choice("The decimal mark", decimal, (".", ","))
        return decimal
    text = "".join(column.text for column in columns)
    # Files with semicolons come from places where 1.200 may well be twelve hundred.
    point_is_usual = columns[0].rows.separator != ";"
    if point_is_usual and "," not in text:
        return None
    return decimal_mark(text, point_is_usual=point_is_usual)


def numbers(cells: Sequence[str], mark: str = ".") -> Floats:
    """The number in each cell, or NaN."""
    value_of = {cell: to_float(_signed(cell), mark) for cell in set(cells) if len(cell) <= LONGEST_NUMBER}
    values = np.array([value_of.get(cell) for cell in cells], dtype=float)
    return np.where(np.abs(values) < 1e200, values, np.nan)  # Larger ones would overflow when added up.


def _signed(cell: str) -> str:
    """Accounts write −3.6 as (3.6) or 3.6-. Skipping those rows would drop every negative value."""
    found = _ACCOUNTING_NEGATIVE.fullmatch(cell.strip())
    return f"-{found[1] or found[2]}" if found else cell.strip()


def counts(column: Column, of: Column | None = None) -> Floats:
    """The count in each row, or NaN. More than a few numbers that are no counts are an error."""
    count_of, faults = {}, set()
    for cell in set(column.cells):
        try:
            count_of[cell] = (
                np.nan if to_float(cell.strip()) is None else to_count("", ungrouped(cell, column))
            )
        except InputError:
            faults.add(cell)
    is_fault = np.array([cell in faults for cell in column.cells]) & (
        True if of is None else of.labels.codes >= 0
    )
    if not are_few(is_fault):
        place = int(is_fault.argmax())
        whose = quoted(column.name if of is None else of.cells[place])
        to_count(
            f"The count of {whose} in row {column.rows.row_numbers[place]:,}",
            ungrouped(column.cells[place], column),
        )
    return np.array([count_of.get(cell, np.nan) for cell in column.cells], dtype=float)
