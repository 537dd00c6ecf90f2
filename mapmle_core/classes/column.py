"""Class counts from a column of labels, or from a column of labels and one of counts."""

import re
from dataclasses import replace

import numpy as np

from mapmle_core._parsing import headings
from mapmle_core._parsing.kinds import TEXT, kind
from mapmle_core._parsing.labels import all_quoted, listed
from mapmle_core.checks import quoted
from mapmle_core.classes.data import Counts
from mapmle_core.limits import MAX_CLASSES
from mapmle_core.reading import Decisions, Offer, Reading, Settled
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table, contents, offers, roles, tally
from mapmle_core.tables.roles import Role
from mapmle_core.tables.sample import Sample

_UNSPACED_LIST = re.compile(r"[^\W\d][,;][^\W\d]")
_CLASS = Role(
    "column",
    "Class",
    "Which column holds the labels?",
    can=lambda x: x.size > 1 and (not x.holds_dates or "clock" in x.moment_kinds),
    signs=(
        lambda x: _are_few(x) and headings.asks_a_question(x.title) and not _holds_several_choices(x),
        lambda x: _are_few(x) and headings.asks_a_question(x.title),
        lambda x: _are_few(x) and x.mentions(headings.CATEGORY_WORDS),
        lambda x: _are_few(x) and _are_words(x) and x.size > 2,
        lambda x: _are_few(x) and _are_words(x),
        lambda x: _are_words(x),
    ),
    takes_first=True,
)


def from_table(table: Table, **choices: str) -> Reading[Counts]:
    """Read class counts from a table, as the File dialog first offers them.

    Parameters
    ----------
    **choices : str
        `column`, the name of the labels; `counts`, the name of their counts, or "" for one observation a row;
        and `first_row`. Where the table doesn't settle one that is needed, `Ambiguous` is raised.

    Examples
    --------
    >>> from mapmle_core import tables
    >>> from_table(tables.read(b"animal,count\\ncat,5\\ndog,2", "pets.csv")).data
    Counts(labels=('cat', 'dog'), counts=(5, 2))
    """
    return offers.read(_read, table, choices, ("column", "counts", "first_row"))


def offer(table: Table, settled: Settled) -> Offer[Counts]:
    return offers.offer(_read, table, settled)


def from_column(column: Column, *, counts: Column | None = None) -> Reading[Counts]:
    """Count the labels in a column.

    Parameters
    ----------
    counts : tables.Column, optional
        How often each row's label was seen. Without it, each row is one observation.

    Examples
    --------
    >>> from mapmle_core import tables
    >>> from_column(tables.read(b"animal\\ncat\\ndog\\ncat", "pets.csv").column("animal")).data.counts
    (2, 1)
    """
    if column.has_more_labels_than(MAX_CLASSES):
        raise InputError(
            f"The column {quoted(column.name)} has more than {MAX_CLASSES:,} different values, which is the "
            "limit. Choose a column of categories."
        )
    if counts is not None:
        return _from_tally(column, counts)
    labels = column.labels
    data = Counts(labels.names, labels.counts, tuple(labels.codes[labels.codes >= 0].tolist()))
    notes = list(labels.notes)
    if _holds_several_choices(column):
        notes.append(
            f"{quoted(column.name)} holds several choices a row. Each combination counts as one class."
        )
    elif data.n > 1 and max(labels.counts) == 1 and len(column.rows.names) > 1:
        notes.append(
            "Each label appears once. If another column holds how often each was seen, choose it too."
        )
    return Reading(data, column.skipped(labels.codes < 0), tuple(notes))


def _read(table: Table, decisions: Decisions) -> Reading[Counts]:
    column = roles.choose(table, decisions, _CLASS)
    counts = tally.choose(table, decisions, column, may_ask=table.n_rows <= MAX_CLASSES)
    if counts is None and not column.has_more_labels_than(MAX_CLASSES):
        column = offers.without_second_header(table, column, decisions).column(column.name)
    reading = from_column(column, counts=counts)
    data = reading.data
    if not data.labels:
        raise InputError(f"No row of {quoted(column.name)} gives a class.")
    each = listed([f"{label[:40]} {count:,}" for label, count in zip(data.labels, data.counts, strict=True)])
    notes = (tally.note(counts), *reading.notes) if counts else reading.notes
    return replace(reading, notes=notes, subject=quoted(column.name), summary=each)


def _are_few(sample: Sample) -> bool:
    return sample.repeats and sample.size <= 30


def _are_words(sample: Sample) -> bool:
    return 2 * sum(kind(cell) == TEXT for cell in sample.filled) >= len(sample.filled)


def _holds_several_choices(column: Column) -> bool:
    """Whether labels are lists: "Tea,Coffee", or "Tea, Coffee" where coffee also stands first or alone."""
    lists = [re.split(" ?[,;|] ?", name) for name in column.labels.names]
    if "all that apply" in column.title.lower() or any(map(_UNSPACED_LIST.search, column.labels.names)):
        return any(len(items) > 1 for items in lists)
    firsts = {items[0] for items in lists}
    return any(item in firsts and not item.isdigit() for items in lists for item in items[1:])


def _from_tally(column: Column, counted: Column) -> Reading[Counts]:
    column.check_beside(counted)
    labels, counts = column.labels, contents.counts(counted, of=column)
    usable = (labels.codes >= 0) & ~np.isnan(counts)
    totals = np.bincount(labels.codes[usable], counts[usable])
    codes = list(dict.fromkeys(labels.codes[usable].tolist()))
    notes = list(labels.notes)
    if repeated := [labels.names[code] for code in codes if labels.counts[code] > 1]:
        notes.append(f"Added up the rows of {all_quoted(repeated)}.")
    data = Counts(tuple(labels.names[code] for code in codes), tuple(totals[codes].tolist()))
    skipped = column.skipped(labels.codes < 0) + counted.skipped(~usable, "not a count")
    return Reading(data, skipped, tuple(notes))
