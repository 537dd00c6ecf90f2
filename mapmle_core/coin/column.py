"""Coin flips from a column of a file."""

import re

import numpy as np

from mapmle_core._parsing.labels import all_quoted, key
from mapmle_core._parsing.outcomes import PAIRS
from mapmle_core.checks import quoted
from mapmle_core.coin.data import Flips
from mapmle_core.reading import Ambiguous, Reading
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table

_MOST_CHOICES = 50


def suggest(table: Table) -> tuple[str, ...]:
    """All column names, the likeliest to hold flips first."""

    def unlikeliness(column: Column) -> tuple[bool, bool, bool, int]:
        size = len(column.labels.names)
        # A stray "cancelled" beside passed and failed does not count against a column.
        commonest = {key(label) for label in column.distinct(3)}
        is_pair = size == 2 and _known_pair(column) is not None
        has_pair = size <= 5 and any(commonest & a and commonest & b for a, b in PAIRS if "1" not in a)
        return size == 0, not (is_pair or has_pair), size != 2, size if size > 1 else len(column)

    return tuple(column.name for column in sorted(table.sampled_columns(), key=unlikeliness))


def from_column(column: Column, *, heads: str | None = None) -> Reading[Flips]:
    """One flip for each row. `heads` is the value that counts as heads; pairs like yes and no need none."""
    labels = column.labels
    skipped = column.skipped(labels.codes < 0)
    if heads is None and _holds_runs(column):
        letters = "".join(column.cells_at(np.flatnonzero(labels.codes >= 0))).upper()
        flips = Flips.from_sequence(re.sub("[^HT]", "", letters))
        return Reading(flips, skipped, ("Each letter is read as one flip.",))
    winners, others = _sides(column, heads)
    is_heads = np.isin(labels.codes[labels.codes >= 0], [labels.names.index(label) for label in winners])
    sequence = np.where(is_heads, b"H", b"T").tobytes().decode()
    notes = list(labels.notes)
    if heads is not None and len(others) > 1:
        notes.append(f"Every value other than {quoted(heads)} counts as tails: {all_quoted(others)}.")
    elif heads is None and not {key(label) for label in labels.names} <= PAIRS[0][0] | PAIRS[0][1]:
        sides = [
            f"{all_quoted(found)} as {side}"
            for found, side in ((winners, "heads"), (others, "tails"))
            if found
        ]
        notes.append(f"Counted {', and '.join(sides)}.")
    if heads is not None and not winners:
        notes.append(f"No row has the value {quoted(heads)}, so there are no heads.")
    return Reading(Flips.from_sequence(sequence), skipped, tuple(notes))


def outcome_names(column: Column, heads: str | None = None) -> tuple[str, str]:
    """What to call heads and tails when they come from this column."""
    if heads is None and _holds_runs(column):
        return "Heads", "Tails"
    winners, others = _sides(column, heads)
    if {key(label) for label in winners} <= PAIRS[0][0] and {key(label) for label in others} <= PAIRS[0][1]:
        return "Heads", "Tails"
    first = winners[0] if winners else heads or f"not {others[0]}"
    return first, others[0] if len(others) == 1 or (others and heads is None) else f"not {first}"


def _holds_runs(column: Column) -> bool:
    names = column.labels.names
    return all(re.fullmatch("[HTht ]+", name) for name in names) and any(len(name) > 1 for name in names)


def _known_pair(column: Column) -> tuple[frozenset[str], frozenset[str]] | None:
    found = {key(label) for label in column.labels.names[:_MOST_CHOICES]}
    return next((pair for pair in PAIRS if found <= pair[0] | pair[1]), None)


def _sides(column: Column, heads: str | None) -> tuple[list[str], list[str]]:
    """The labels that count as heads, and the others, the most frequent first."""
    labels = column.distinct()
    if heads is not None:
        if not isinstance(heads, str) or not key(heads):
            raise InputError(f"Give the value that counts as heads as text, not {quoted(heads)}.")
        wanted = frozenset({key(heads)})
    elif pair := _known_pair(column):
        wanted = pair[0]
    else:
        raise Ambiguous(
            f"The column {quoted(column.name)} holds {all_quoted(labels)}. Choose which counts as heads.",
            "heads",
            {label: f"{quoted(label)} is heads" for label in labels[:_MOST_CHOICES]},
        )
    return [x for x in labels if key(x) in wanted], [x for x in labels if key(x) not in wanted]
