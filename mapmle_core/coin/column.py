"""Coin flips from a file: a column with one outcome a row, or counts of successes and trials."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mapmle_core._parsing import headings
from mapmle_core._parsing.labels import all_quoted, any_of, key
from mapmle_core._parsing.outcomes import PAIRS
from mapmle_core.checks import quoted
from mapmle_core.coin.data import Flips
from mapmle_core.coin.successes import SUCCESS_WORDS, Counts, is_rating, read_successes
from mapmle_core.limits import MAX_CLASSES
from mapmle_core.reading import Ambiguous, Decisions, Offer, Reading, Settled
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table, contents, offers, roles, tally
from mapmle_core.tables.grid import Indices
from mapmle_core.tables.offers import ByRow
from mapmle_core.tables.roles import Role
from mapmle_core.tables.sample import Sample

CHOICES = ("column", "heads", "counts", "empty", "first_row", "trials", "failures")
_MOST_CHOICES = 50
_COIN = ("Heads", "Tails")


def from_table(table: Table, **choices: str | Sequence[str]) -> Reading[Flips]:
    """Read flips from a table, as the File dialog first offers them.

    Parameters
    ----------
    **choices : str or list of str
        `column`; for outcomes, `heads`, `counts`, `empty` and `first_row`; for successes, `trials` or `failures`,
        and `row`. Where the table doesn't settle one that is needed, `Ambiguous` is raised.

    Examples
    --------
    >>> from mapmle_core import tables
    >>> from_table(tables.read(b"game,won\\n1,yes\\n2,no\\n3,yes", "games.csv")).data
    Flips(heads=2, tails=1)
    """
    return offers.read(_read, table, choices, (*CHOICES, "row"))


def offer(table: Table, settled: Settled) -> Offer[Flips]:
    return offers.offer(_read, table, settled)


def from_column(column: Column, *, heads: str | None = None) -> Reading[Flips]:
    """Read one flip from each row.

    Parameters
    ----------
    heads : str, optional
        The value that counts as heads; all others are tails. Known pairs, such as yes and no, need none.

    Examples
    --------
    >>> from mapmle_core import tables
    >>> from_column(tables.read(b"roll\\n6\\n2\\n5", "die.csv").column("roll"), heads="6").data
    Flips(heads=1, tails=2)
    """
    labels = column.labels
    skipped = column.skipped(labels.codes < 0)
    if heads is None and _holds_runs(column):
        flips = Flips.from_sequence(re.sub("[^HT]", "", "".join(column.filled).upper()))
        return Reading(flips, skipped, ("Each letter is read as one flip.",), names=_COIN)
    if heads is not None and not (isinstance(heads, str) and key(heads)):
        raise InputError(f"Give the value that counts as heads as text, not {quoted(heads)}.")
    wanted = _usual_heads(column) if heads is None else [x for x in labels.names if key(x) == key(heads)]
    if wanted is None:
        raise _heads_question(column)
    others = [x for x in column.distinct() if x not in wanted]
    names, notes = _names(wanted, others, heads), list(labels.notes)
    if heads is not None and len(others) > 1:
        notes.append(f"Every value other than {quoted(heads)} counts as tails: {all_quoted(others)}.")
    elif heads is None and names != _COIN:
        sides = (wanted, "heads"), (others, "tails")
        notes.append(f"Counted {', and '.join(f'{all_quoted(x)} as {side}' for x, side in sides if x)}.")
    if heads is not None and not wanted:
        notes.append(f"No row has the value {quoted(heads)}, so there are no heads.")
    is_heads = np.array([x in wanted for x in labels.names], dtype=bool)[labels.codes[labels.codes >= 0]]
    return Reading(_in_order(is_heads), skipped, tuple(notes), names=names)


def _read(table: Table, decisions: Decisions) -> Reading[Flips]:
    rows = read_rows(table, decisions)
    places = np.flatnonzero(np.isfinite(rows.values).all(axis=1))
    which = ""
    if rows.kind == "trials":
        places, which = _pick_rows(rows, places, decisions)
    flips = Flips(*rows.values[places].sum(axis=0))
    column = rows.table.column(next(iter(decisions.roles)))
    if rows.kind == "runs":
        flips = from_column(column).data
    elif rows.kind == "flips":
        flips = _in_order(rows.values[places, 0] > 0)
    summary = f"{flips.heads:,} of {flips.n:,}{which}"
    return Reading(
        flips, rows.skipped, tuple(rows.notes), names=rows.names, subject=rows.subject, summary=summary
    )


def read_rows(table: Table, decisions: Decisions) -> ByRow:
    """Each row's successes and failures. The kind is "flips", "runs", "tally" or "trials"."""
    counts = Counts(table, decisions)
    role = _outcome_role(table, counts, by_label="heads" in decisions.settled)
    column = roles.choose(table, decisions, role)
    sample = table.samples[column.name]
    if sample.keys <= {"0", "1"} and not sample.mentions(SUCCESS_WORDS):  # It may count something rare.
        roles.doubt(decisions, role, column, counts.shares(), f"Is {quoted(column.name)} the outcome?")
    if sample.holds_whole_numbers and (rest := counts.choose_rest(sample)):
        return read_successes(table, column, *rest)
    if column.has_more_labels_than(MAX_CLASSES):
        raise InputError(
            f"{quoted(column.name)} has over {MAX_CLASSES:,} different values, so it is no yes or no."
        )
    if not column.labels.names:
        raise InputError(f"The column {quoted(column.name)} is empty.")
    table = offers.without_second_header(table, column, decisions)
    return _from_labels(table, table.column(column.name), decisions, counts.possible_total(sample))


def _outcome_role(table: Table, counts: Counts, by_label: bool) -> Role:
    has_flag = any(
        _holds_pair(x) and (x.mentions(SUCCESS_WORDS) or not x.holds_numbers) for x in table.samples.values()
    )
    return Role(
        "column",
        "Outcome",
        "Which column holds the outcomes, or the number of successes?",
        can=lambda x: x.filled,
        signs=(
            lambda x: headings.asks_a_question(x.title) and x.size > 1 and _holds_pair(x),
            lambda x: headings.asks_a_question(x.title) and x.size > 1,
            lambda x: counts.opposite(x),
            lambda x: not has_flag and x.mentions(SUCCESS_WORDS) and counts.has_large_total(x),
            lambda x: _holds_pair(x) or _holds_runs(x),
            lambda x: x.mentions(SUCCESS_WORDS) and any(counts.likely_rest(x)),
            lambda x: not by_label and counts.named_rest(x),
            lambda x: (
                _holds_two(x) or (not by_label and (counts.is_share(x) or (x.size > 2 and is_rating(x))))
            ),
        ),
    )


def _from_labels(table: Table, column: Column, decisions: Decisions, total: str) -> ByRow:
    labels, name = column.labels, quoted(column.name)
    notes, skipped = list(labels.notes), column.skipped(labels.codes < 0)
    missing = (np.nan, np.nan)
    if _holds_runs(column):
        each = [(label.upper().count("H"), label.upper().count("T")) for label in labels.names]
        values = np.array([*each, missing])[labels.codes]
        return ByRow(
            table,
            values,
            skipped,
            ["Each letter is read as one flip."],
            "runs",
            quoted(column.name),
            names=_COIN,
        )
    if _are_ticks(column, decisions):
        wanted, missing, skipped = labels.names, (0, 1), table.left_out
        notes.append("Empty cells count as no.")
    else:
        wanted = _pick_heads(column, decisions, total)
    others = [x for x in column.distinct() if x not in wanted]
    if len(others) > 1:
        notes.append(f"Every other value counts as no: {all_quoted(others)}.")
    values = np.array([*((x in wanted, x not in wanted) for x in labels.names), missing], float)[labels.codes]
    names = _names(wanted, others, None)
    subject = f"{name} is {any_of(wanted)}" if wanted else f"{name} is not {any_of(others)}"
    if table.has_header and key(names[0]) in ("1", "true") and len(labels.names) == 2:
        names = column.name, f"not {column.name}"
    if counted := tally.choose(table, decisions, column):
        counts = contents.counts(counted, of=column)
        values *= counts[:, None]
        skipped += counted.skipped(np.isnan(counts), "not a count")
        notes.append(tally.note(counted))
    return ByRow(table, values, skipped, notes, "tally" if counted else "flips", subject, names=names)


def _pick_rows(rows: ByRow, places: Indices, decisions: Decisions) -> tuple[Indices, str]:
    """One row of successes or all of them, and words that say which."""
    if len(places) == 1:
        return places, ""
    table = rows.table
    others = [x for name, x in table.samples.items() if name not in decisions.roles and x.filled]
    naming = table.column(min(others, key=lambda x: x.holds_numbers).name) if others else None
    place_of = {str(table.row_numbers[place]): place for place in places[:_MOST_CHOICES]}
    shown = {
        row: (naming.cells[place][:40] if naming else "") or f"Row {row}" for row, place in place_of.items()
    }
    shown["all"] = f"All {len(places):,} rows"
    first = next(iter(shown))
    # A few named rows are variants, each with a chance of its own.
    row = decisions.pick("row", "Row", shown, first if naming and len(places) <= 10 else "all")
    sample = table.samples[naming.name] if naming else None
    are_named = sample and not (sample.repeats or sample.holds_numbers or sample.holds_moments)
    if len(places) > 2 and (row != "all" or are_named):
        decisions.doubt("row", "One row, or all added up?", {x: shown[x] for x in (row, first, "all")})
    if row == "all":
        return places, f", over {len(places):,} rows"
    return np.array([place_of[row]]), f" for {quoted(shown[row])}, one row of {len(places):,}"


def _in_order(is_heads: NDArray[np.bool_]) -> Flips:
    return Flips.from_sequence(np.where(is_heads, b"H", b"T").tobytes().decode())


def _are_ticks(column: Column, decisions: Decisions) -> bool:
    """Whether one value among empty cells is a box that some have ticked. Only the user knows."""
    counts = column.labels.counts
    if len(counts) > 1 or counts[0] == len(column) or counts[0] + column.cells.count("") < len(column):
        return False
    ticks = counts[0]
    shown = {"tails": f"No: {ticks:,} of {len(column):,}", "missing": f"Missing: {ticks:,} of {ticks:,}"}
    message = f"{quoted(column.name)} holds only {quoted(column.labels.names[0])}. What are its empty cells?"
    return decisions.ask(Ambiguous(message, "empty", shown, "Empty cells are")) == "tails"


def _holds_pair(sample: Sample) -> bool:
    """Whether it holds both of a known pair. A stray "cancelled" beside passed and failed does no harm."""
    commonest = {key(label) for label in sample.distinct(3)}
    if {"0", "1"} <= commonest:  # These may just as well be small counts.
        return sample.size == 2 and not sample.mentions(headings.TALLY_WORDS)
    return sample.size <= 5 and any(commonest & heads and commonest & tails for heads, tails in PAIRS)


def _holds_two(sample: Sample) -> bool:
    """Two values that keep coming back. Among three or four counts, that happens by chance."""
    return sample.size == 2 and len(sample) > (4 if sample.holds_numbers else 2)


def _holds_runs(column: Column) -> bool:
    names = column.labels.names
    return all(re.fullmatch("[HTht ]+", name) for name in names) and any(len(name) > 1 for name in names)


def _pick_heads(column: Column, decisions: Decisions, total: str) -> tuple[str, ...]:
    question, usual = _heads_question(column), _usual_heads(column)
    if total and usual is None:
        question.choices = {**question.choices, "": f"None of these: they are counts out of {quoted(total)}"}
    if usual == [] and "heads" not in decisions.settled:
        return ()  # There are only tails so far.
    return decisions.ask_several(question, usual)


def _heads_question(column: Column) -> Ambiguous:
    labels = list(column.distinct(_MOST_CHOICES))
    numbers = contents.numbers(labels)
    if np.isfinite(numbers).all():
        labels = [labels[place] for place in numbers.argsort()]
    several = len(labels) > 2
    message = f"Which {'values' if several else 'value'} of {quoted(column.name)} should count as a yes?"
    return Ambiguous(
        message, "heads", {x: x for x in labels}, "Counts as a yes", "several" if several else "one"
    )


def _usual_heads(column: Column) -> list[str] | None:
    """The labels that count as heads, if all belong to a known pair."""
    labels = column.labels.names[:_MOST_CHOICES]
    pair = next((pair for pair in PAIRS if set(map(key, labels)) <= pair[0] | pair[1]), None)
    return None if pair is None else [x for x in column.distinct() if key(x) in pair[0]]


def _names(wanted: Sequence[str], others: Sequence[str], heads: str | None) -> tuple[str, str]:
    """What to call the two outcomes."""
    if set(map(key, wanted)) <= PAIRS[0][0] and set(map(key, others)) <= PAIRS[0][1]:
        return _COIN
    first = " or ".join(wanted) or heads or f"not {others[0]}"
    return first, others[0] if len(others) == 1 else f"not {first}"
