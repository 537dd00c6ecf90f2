"""Class counts from a column of labels, or from a column of labels and one of counts."""

import numpy as np

from mapmle_core._parsing import headings
from mapmle_core._parsing.labels import all_quoted, why_missing
from mapmle_core._parsing.numbers import to_count, to_float
from mapmle_core.checks import quoted
from mapmle_core.classes.data import Counts
from mapmle_core.limits import MAX_CLASSES
from mapmle_core.reading import Reading
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table

_LABEL_WORDS = "class label category species type kind group answer response outcome"
_COUNT_WORDS = {"count", "counts", "n", "frequency", "freq", "tally", "votes", "quantity", "qty", "anzahl"}
_INDEX_WORDS = "id no nr index row year code"


def suggest(table: Table) -> tuple[str, ...]:
    """All column names, the likeliest to hold class labels first."""

    def unlikeliness(column: Column) -> tuple[bool, ...]:
        names, filled = column.labels.names, sum(column.labels.counts)
        numeric = 2 * sum(name.lstrip("+-")[:1].isdigit() for name in names) > len(names)
        named = headings.mentions(column.name, _LABEL_WORDS)
        return len(names) < 2, not named, numeric, len(names) == filled, len(names) > 30, len(names) == 2

    return tuple(column.name for column in sorted(table.sampled_columns(), key=unlikeliness))


def suggest_counts(table: Table, labels: str) -> str | None:
    """The column that says how often each label was seen, if the table looks like a tally."""
    columns = {column.name: column for column in table.sampled_columns()}
    rows = columns.pop(labels).cells
    whole = [
        name
        for name, column in columns.items()
        if _holds_counts(column) and not headings.mentions(name, _INDEX_WORDS)
    ]
    named = [name for name in whole if (words := headings.words(name)) and set(words) <= _COUNT_WORDS]
    lists_each_class_once = len(set(rows)) == len(rows)
    return named[0] if named else whole[0] if len(whole) == 1 and lists_each_class_once else None


def _holds_counts(column: Column) -> bool:
    numbers = [value for text in column.labels.names if (value := to_float(text)) is not None]
    return 2 * len(numbers) > len(column.labels.names) and all(
        value >= 0 and value.is_integer() for value in numbers
    )


def from_column(column: Column, *, counts: Column | None = None) -> Reading[Counts]:
    """One observation for each row, or, with `counts`, as many as that column says."""
    labels = column.labels
    if len(labels.names) > MAX_CLASSES:
        raise InputError(
            f"The column {quoted(column.name)} has {len(labels.names):,} different values; the limit is "
            f"{MAX_CLASSES:,} classes. Choose a column of categories."
        )
    if counts is not None:
        return _from_tally(column, counts)
    data = Counts(labels.names, labels.counts, tuple(labels.codes[labels.codes >= 0].tolist()))
    notes = list(labels.notes)
    if (
        1 < len(column) <= MAX_CLASSES
        and len(set(column.cells)) == len(column)
        and len(column.table.names) > 1
    ):
        notes.append(
            "Each label appears once. If another column holds how often each was seen, choose it too."
        )
    return Reading(data, column.skipped(labels.codes < 0), tuple(notes))


def _from_tally(column: Column, counts: Column) -> Reading[Counts]:
    column.check_beside(counts)
    labels = column.labels
    totals: dict[int, int] = {}
    count_of: dict[str, int | None] = {}
    uncounted = np.zeros(len(column), bool)
    for place, (code, text) in enumerate(zip(labels.codes.tolist(), counts.cells, strict=True)):
        if code < 0:
            continue
        if text not in count_of:
            name = f"The count of {quoted(labels.names[code])} in row {column.table.row_numbers[place]:,}"
            unreadable = why_missing(text) or to_float(text.strip()) is None
            count_of[text] = None if unreadable else to_count(name, text.strip())
        if (count := count_of[text]) is None:
            uncounted[place] = True
        else:
            totals[code] = totals.get(code, 0) + count
    notes = list(labels.notes)
    if repeated := [labels.names[code] for code in totals if labels.counts[code] > 1]:
        notes.append(f"Added up the rows of {all_quoted(repeated)}.")
    data = Counts(tuple(labels.names[code] for code in totals), tuple(totals.values()))
    return Reading(
        data, column.skipped(labels.codes < 0) + counts.skipped(uncounted, "not a count"), tuple(notes)
    )
