"""Examples from a table: one column of labels, and some columns of numbers."""

import re
from collections.abc import Sequence

import numpy as np

from mapmle_core import checks
from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing.labels import why_missing
from mapmle_core._parsing.numbers import LONGEST_NUMBER, decimal_mark, to_float
from mapmle_core.checks import quoted
from mapmle_core.classifier.data import MAX_CLASSES, MAX_MAGNITUDE, MAX_ROWS, Examples, examples
from mapmle_core.reading import Reading
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table

_ACCOUNTING_NEGATIVE = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-")


def numeric_names(table: Table) -> tuple[str, ...]:
    """The columns in which most filled cells are numbers."""

    def is_numeric(column: Column) -> bool:
        filled = [cell for cell in column.cells if not why_missing(cell)]
        return 2 * int(np.isfinite(_numbers(filled, ".")).sum()) > len(filled)

    return tuple(column.name for column in table.sampled_columns() if is_numeric(column))


def from_columns(
    label: Column, features: Sequence[Column], *, decimal: str | None = None
) -> Reading[Examples]:
    """An example for each row that has a label and a number for every feature. The rest are listed as skipped.

    Raises `Ambiguous` if the numbers don't show their decimal mark; `decimal` settles it.
    """
    _check_choice(label, features)
    text = "".join(column.text for column in features)
    mark = decimal or decimal_mark(text, point_is_usual=label.table.separator != ";") or "."
    checks.choice("The decimal mark", mark, (".", ","))
    X = np.column_stack([_numbers(column.cells, mark) for column in features])
    codes, usable = label.labels.codes, np.abs(X) <= MAX_MAGNITUDE
    skipped = label.skipped(codes < 0)
    for column, numbers in zip(features, usable.T, strict=True):
        skipped += column.skipped(~numbers, f"not a usable number in {quoted(column.name)}")
    kept = (codes >= 0) & usable.all(axis=1)
    if not kept.any():
        raise InputError("No row has both a label and a number for every feature.")
    labels = [label.labels.names[code] for code in codes[kept]]
    notes = [*label.labels.notes, *["Read with a decimal comma."] * (mark == "," and decimal is None)]
    notes += [
        f"Every row of class {quoted(name)} was skipped." for name in label.labels.names if name not in labels
    ]
    return Reading(examples(X[kept], labels, [column.name for column in features]), skipped, tuple(notes))


def _check_choice(label: Column, features: Sequence[Column]) -> None:
    if not features:
        raise InputError("Choose at least one column of features.")
    for column in features:
        label.check_beside(column)
        if column.name == label.name:
            raise InputError(f"The column {quoted(label.name)} can't be both the label and a feature.")
    if len(label) > MAX_ROWS:
        raise InputError(
            f"The classifier takes at most {MAX_ROWS:,} rows, not {len(label):,}. Keep only some."
        )
    if len(label.labels.names) > MAX_CLASSES:
        raise InputError(
            f"The column {quoted(label.name)} has {len(label.labels.names):,} different values; "
            f"the classifier takes at most {MAX_CLASSES} classes."
        )


def _signed(cell: str) -> str:
    """Accounts write −3.6 as (3.6) or 3.6-. Skipping those rows would drop every negative value."""
    found = _ACCOUNTING_NEGATIVE.fullmatch(cell)
    return f"-{found[1] or found[2]}" if found else cell


def _numbers(cells: Sequence[str], mark: str) -> Floats:
    """NaN where a cell holds no number."""
    values = [
        to_float(_signed(cell.strip()), mark) if len(cell) <= LONGEST_NUMBER else None for cell in cells
    ]
    return np.array(values, dtype=float)
