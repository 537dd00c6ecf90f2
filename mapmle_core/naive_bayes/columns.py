"""Labelled messages from a table: one column of texts, and one of their classes."""

import numpy as np

from mapmle_core._parsing import headings
from mapmle_core._parsing.labels import listed
from mapmle_core.checks import quoted
from mapmle_core.naive_bayes.data import MAX_CLASSES, Messages, check_size
from mapmle_core.naive_bayes.words import words
from mapmle_core.reading import Decisions, Offer, Reading, Settled
from mapmle_core.results import InputError
from mapmle_core.tables import Table, offers, roles
from mapmle_core.tables.roles import Role
from mapmle_core.tables.sample import Sample

_TEXT = Role(
    "text", "Messages", "Which column holds the messages?", lambda x: x.filled and not x.holds_numbers
)
_LABEL = Role(
    "column",
    "Classes",
    "Which column holds each message's class?",
    can=lambda x: 1 <= x.size <= MAX_CLASSES,
    signs=(lambda x: x.is_called(headings.LABEL_WORDS), lambda x: x.size > 1),
)


def offer(table: Table, settled: Settled) -> Offer[Messages]:
    """The messages that the File dialog offers, under the choices `text` and `column`."""
    return offers.offer(_read, table, settled)


def _read(table: Table, decisions: Decisions) -> Reading[Messages]:
    check_size(table.n_rows, 0)
    if len(table.names) < 2:
        raise InputError("Naive Bayes needs two columns: the messages, and the class of each.")
    sizes = {x.name: _vocabulary(x) for x in roles.candidates(table, decisions, _TEXT)}
    wordiest = sorted(sizes, key=lambda name: -sizes[name])
    text = roles.choose(table, decisions, _TEXT, wordiest[:1])
    label = roles.choose(table, decisions, _LABEL)
    rivals = [name for name in wordiest if name not in decisions.roles and sizes[name] > 2 * MAX_CLASSES]
    roles.doubt(decisions, _TEXT, text, rivals, "Are the messages in another column?")
    names, codes = label.labels.names, label.labels.codes
    if not names:
        raise InputError(
            f"{quoted(label.name)} is empty. Naive Bayes needs the messages, and the class of each."
        )
    if len(names) > MAX_CLASSES:
        raise InputError(
            f"{quoted(label.name)} has {len(names):,} different values; the limit is {MAX_CLASSES} classes."
        )
    is_empty = np.array([not cell.strip() for cell in text.cells])
    kept = np.flatnonzero((codes >= 0) & ~is_empty)
    data = Messages(tuple(text.cells[row] for row in kept), tuple(names[code] for code in codes[kept]))
    if len(data.classes.labels) < 2:
        raise InputError(f"{quoted(label.name)} gives the messages fewer than two classes.")
    summary = f"{describe(data)}, in {quoted(text.name)}"
    return Reading(
        data, label.skipped(codes < 0) + text.skipped(is_empty), label.labels.notes, summary=summary
    )


def describe(data: Messages) -> str:
    tally = zip(data.classes.labels, data.classes.counts, strict=True)
    return f"Messages: {listed([f'{count:,} {quoted(name, 20)}' for name, count in tally]) or 'none'}"


def _vocabulary(column: Sample) -> int:
    """Its different words. Numbers are left out, or a column of timestamps would seem rich in them."""
    return len({word for cell in column.filled for word in words(cell[:2_000]) if word[0].isalpha()})
