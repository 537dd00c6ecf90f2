"""Examples from a table: one column of labels, and some columns of numbers."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from mapmle_core._parsing import headings
from mapmle_core.checks import quoted
from mapmle_core.classifier.data import MAX_CLASSES, MAX_MAGNITUDE, MAX_ROWS, Examples, examples
from mapmle_core.reading import Decisions, Offer, Reading, Settled
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table, contents, offers, roles
from mapmle_core.tables.roles import Role

_LABEL = Role(
    "column",
    "Label",
    "Which column holds the labels?",
    can=lambda x: (
        x.size == 2 or (2 < x.size <= MAX_CLASSES and (x.holds_whole_numbers or not x.holds_numbers))
    ),
    signs=(
        lambda x: x.is_called(headings.LABEL_WORDS),
        lambda x: x.size == 2 and x.pair,
        lambda x: x.size == 2,
        lambda x: (
            x.repeats
            and not x.holds_dates
            and (not x.holds_numbers or x.is_called(f"{headings.CATEGORY_WORDS} y"))
        ),
        lambda x: x.repeats and not x.holds_dates,
    ),
)
_FEATURE = Role(
    "features",
    "Columns of features",
    "",
    can=lambda x: x.holds_numbers,
    # Measurements draw better than codes or years.
    signs=(lambda x: x.size > 2 and not headings.names_a_period(x.name),),
)


def offer(table: Table, settled: Settled) -> Offer[Examples]:
    """The examples that the File dialog offers, under the choices `column`, `features` and `decimal`."""
    return offers.offer(_read, table, settled)


def _read(table: Table, decisions: Decisions) -> Reading[Examples]:
    label = roles.choose(table, decisions, _LABEL)
    numeric = roles.candidates(table, decisions, _FEATURE)
    if not numeric:
        raise InputError("The classifier needs a column of numbers beside the labels.")
    measured = [x for x in numeric if not x.is_identifier or x.is_called("year")][:2]  # Two can be drawn.
    likely = measured or [min(numeric, key=lambda x: table.is_row_number(x.name))]
    features = roles.choose_several(table, decisions, _FEATURE, [x.name for x in likely])
    decisions.roles |= {column.name: "Feature" for column in features}
    return decisions.settle(partial(from_columns, label, features), "decimal")


def from_columns(
    label: Column, features: Sequence[Column], *, decimal: str | None = None
) -> Reading[Examples]:
    """Read an example from each row that has a label and a number for every feature.

    Parameters
    ----------
    decimal : {".", ","}, optional
        The decimal mark. Without it, `Ambiguous` is raised if the numbers don't show theirs.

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
