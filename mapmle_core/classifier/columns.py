"""Examples from a table: one column of labels, and some columns of numbers."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from mapmle_core._parsing import headings
from mapmle_core._parsing.kinds import DATE
from mapmle_core._parsing.labels import key
from mapmle_core._parsing.outcomes import PAIRS
from mapmle_core.checks import quoted
from mapmle_core.classifier.data import MAX_CLASSES, MAX_MAGNITUDE, MAX_ROWS, Examples, examples
from mapmle_core.reading import Decisions, Offer, Reading, Settled
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table, contents, offers


def offer(table: Table, settled: Settled) -> Offer[Examples]:
    """The examples that the File dialog offers, under the choices `column`, `features` and `decimal`."""
    return offers.offer(_read, table, settled)


def _read(table: Table, decisions: Decisions) -> Reading[Examples]:
    ranks = {name: _rank(column) for name, column in table.samples.items()}
    label = offers.pick_column(table, decisions, "labels", ranks, offers.lowest_ranked(ranks, up_to=4))
    numeric = [
        column
        for name, column in table.samples.items()
        if name != label.name and contents.holds_numbers(column) and not contents.is_identifier(column)
    ]
    if not numeric:
        raise InputError("The classifier needs a column of numbers beside the labels. An id doesn't count.")
    # Two features can be drawn, and measurements draw better than codes or years.
    drawn = sorted(numeric, key=lambda x: len(x.labels.names) <= 2 or headings.names_a_period(x.name))[:2]
    shown = {column.name: column.name for column in numeric}
    names = decisions.pick_several(
        "features", "Columns of features", shown, [column.name for column in drawn]
    )
    return decisions.settle(partial(from_columns, label, [table.column(name) for name in names]))


def _rank(column: Column) -> int:
    """0 for the column likeliest to hold labels, up to 5 for one that can't."""
    size = len(column.labels.names)
    are_measurements = contents.holds_numbers(column) and not contents.are_counts(column) and size > 2
    if not 2 <= size <= MAX_CLASSES or are_measurements or contents.is_identifier(column):
        return 5
    if headings.is_only(column.name, headings.LABEL_WORDS):
        return 0
    if size == 2:
        labels = set(map(key, column.labels.names))
        return 1 if any(labels <= yes | no for yes, no in PAIRS) else 2
    if contents.holds(column, DATE) or size == len(column):
        return 5
    is_named = headings.is_only(column.name, f"{headings.CATEGORY_WORDS} y")
    return 4 if contents.holds_numbers(column) and not is_named else 3


def from_columns(
    label: Column, features: Sequence[Column], *, decimal: str | None = None
) -> Reading[Examples]:
    """Read an example from each row that has a label and a number for every feature.

    Parameters
    ----------
    label : tables.Column
    features : sequence of tables.Column
    decimal : {".", ","}, optional
        The decimal mark. Without it, `Ambiguous` is raised if the numbers don't show theirs.

    Returns
    -------
    Reading of Examples

    Examples
    --------
    >>> from mapmle_core import tables
    >>> table = tables.read(b"mass,pet\\n4.5,cat\\n20,dog", "pets.csv")
    >>> from_columns(table.column("pet"), [table.column("mass")]).data.X.tolist()
    [[4.5], [20.0]]
    """
    _check_choice(label, features)
    mark = contents.mark_of(features, decimal) or "."
    X = np.column_stack([contents.numbers(column.cells, mark) for column in features])
    codes, usable = label.labels.codes, np.abs(X) <= MAX_MAGNITUDE
    skipped = label.skipped(codes < 0)
    for column, numbers in zip(features, usable.T, strict=True):
        skipped += column.skipped(~numbers, f"not a usable number in {quoted(column.name)}")
    kept = (codes >= 0) & usable.all(axis=1)
    if not kept.any():
        raise InputError("No row has both a label and a number for every feature.")
    labels = [label.labels.names[code] for code in codes[kept]]
    notes = list(label.labels.notes)
    if mark == "," and decimal is None:
        notes.append("Read with a decimal comma.")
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
