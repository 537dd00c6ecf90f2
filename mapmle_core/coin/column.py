"""Coin flips from a file: a column with one outcome a row, or counts of successes and trials."""

import re
from dataclasses import replace

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing import headings
from mapmle_core._parsing.labels import all_quoted, key
from mapmle_core._parsing.outcomes import PAIRS
from mapmle_core.checks import quoted
from mapmle_core.coin.data import Flips
from mapmle_core.limits import MAX_CLASSES
from mapmle_core.reading import Ambiguous, Decisions, Offer, Reading, Settled
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table, contents, offers

_MOST_CHOICES = 50
_COIN = ("Heads", "Tails")
_SUCCESS_WORDS = "successes heads wins hits conversions converted clicks signups ups orders passed made yes k"
_TRIAL_WORDS = (
    "trials n total flips tosses attempts games visitors visits users sessions impressions views sent"
)
FAILURE_WORDS = "failures tails losses misses failed no"


def from_table(table: Table, **choices: str) -> Reading[Flips]:
    """Read flips from a table, as the File dialog first offers them.

    Parameters
    ----------
    table : tables.Table
    **choices : str
        `column`; for outcomes, `heads`, `counts`, `empty` and `first_row`; for successes, `trials` and `row`.
        Where the table doesn't settle one that is needed, `Ambiguous` is raised.

    Returns
    -------
    Reading of Flips

    Examples
    --------
    >>> from mapmle_core import tables
    >>> from_table(tables.read(b"game,won\\n1,yes\\n2,no\\n3,yes", "games.csv")).data
    Flips(heads=2, tails=1)
    """
    return offers.read(
        _read, table, choices, ("column", "heads", "counts", "empty", "first_row", "trials", "row")
    )


def offer(table: Table, settled: Settled) -> Offer[Flips]:
    return offers.offer(_read, table, settled)


def from_column(column: Column, *, heads: str | None = None) -> Reading[Flips]:
    """Read one flip from each row.

    Parameters
    ----------
    column : tables.Column
    heads : str, optional
        The value that counts as heads; all others are tails. Known pairs, such as yes and no, need none.

    Returns
    -------
    Reading of Flips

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
    as_heads, as_tails = _sides(column, heads)
    is_heads = np.isin(labels.codes[labels.codes >= 0], [labels.names.index(label) for label in as_heads])
    flips = Flips.from_sequence(np.where(is_heads, b"H", b"T").tobytes().decode())
    names, notes = _names(as_heads, as_tails, heads), list(labels.notes)
    if heads is not None and len(as_tails) > 1:
        notes.append(f"Every value other than {quoted(heads)} counts as tails: {all_quoted(as_tails)}.")
    elif heads is None and names != _COIN:
        sides = (as_heads, "heads"), (as_tails, "tails")
        notes.append(f"Counted {', and '.join(f'{all_quoted(x)} as {side}' for x, side in sides if x)}.")
    if heads is not None and not as_heads:
        notes.append(f"No row has the value {quoted(heads)}, so there are no heads.")
    return Reading(flips, skipped, tuple(notes), names=names)


def _read(table: Table, decisions: Decisions) -> Reading[Flips]:
    totals = _named_totals(table)
    ranks = {name: _rank(column, totals) for name, column in table.samples.items()}
    column = offers.pick_column(table, decisions, "outcomes", ranks, offers.lowest_ranked(ranks, up_to=4))
    sample = table.samples[column.name]
    counts = contents.count_columns(table, beside=column.name)
    if counts and contents.holds_counts(sample):
        likely = _likely_trials(sample, totals)
        if trials := offers.pick_other(
            table, decisions, "trials", "Out of", counts, likely, "One flip a row"
        ):
            return _from_trials(table, column, trials, decisions)
    if column.has_more_labels_than(MAX_CLASSES):
        raise InputError(
            f"{quoted(column.name)} has over {MAX_CLASSES:,} different values, so it holds no flips."
        )
    if not column.labels.names:
        raise InputError(f"The column {quoted(column.name)} is empty.")
    table = offers.without_second_header(table, column, decisions)
    column = table.column(column.name) if len(column) > table.n_rows else column
    if _are_ticks(column, decisions):
        ticked = column.labels.names[0]
        flips = Flips.from_sequence("".join(np.where(column.labels.codes < 0, "T", "H")))
        note = f"Counted {quoted(ticked)} as heads, and empty cells as tails."
        return Reading(flips, table.left_out, (note,), names=(ticked, f"not {ticked}"))
    heads = None if _holds_runs(column) else _pick_heads(column, decisions)
    reading = from_column(column, heads=heads)
    likely = contents.likely_tally(table, column.name)
    if not likely and "counts" not in decisions.settled:
        return reading
    tally = offers.pick_other(table, decisions, "counts", "Counted in", counts, likely, "One flip a row")
    return _tallied(reading, column, tally) if tally else reading


def _are_ticks(column: Column, decisions: Decisions) -> bool:
    """Whether one value among empty cells is a box that some have ticked. Only the user knows."""
    counts = column.labels.counts
    if len(counts) > 1 or counts[0] == len(column) or counts[0] + column.cells.count("") < len(column):
        return False
    ticks = counts[0]
    shown = {"tails": f"Tails: {ticks:,} of {len(column):,}", "missing": f"Missing: {ticks:,} of {ticks:,}"}
    message = f"{quoted(column.name)} holds only {quoted(column.labels.names[0])}. What are its empty cells?"
    return decisions.ask(Ambiguous(message, "empty", shown, "Empty cells are")) == "tails"


def _rank(column: Column, totals: list[Column]) -> int:
    """0 for the column likeliest to hold outcomes, up to 6 for the least likely."""
    size = len(column.labels.names)
    if size == 0 or contents.is_identifier(column):
        return 6
    if headings.asks_a_question(column.title) and size > 1:
        return 0 if _holds_pair(column) else 1
    if _holds_pair(column) or _holds_runs(column):
        return 2
    if _likely_trials(column, totals):
        return 3 if headings.mentions(column.name, _SUCCESS_WORDS) else 4
    return 4 if size == 2 and len(column) > 2 else 5


def _holds_pair(column: Column) -> bool:
    """Whether it holds both of a known pair. A stray "cancelled" beside passed and failed does no harm."""
    size, commonest = len(column.labels.names), {key(label) for label in column.distinct(3)}
    if {"0", "1"} <= commonest:  # These may just as well be small counts.
        return size == 2 and not headings.mentions(column.name, headings.TALLY_WORDS)
    return size <= 5 and any(commonest & heads and commonest & tails for heads, tails in PAIRS)


def _named_totals(table: Table) -> list[Column]:
    """The first few columns of counts that are named like trials or failures."""
    names = contents.count_columns(table)
    return [table.samples[x] for x in names if headings.mentions(x, f"{_TRIAL_WORDS} {FAILURE_WORDS}")][:10]


def _likely_trials(successes: Column, totals: list[Column]) -> str:
    """The one of `totals` that goes with these successes: all the trials, or the failures."""
    if not totals or not contents.holds_counts(successes) or _known_pair(successes):
        return ""
    for total in totals:
        exceeds = (contents.as_counts(successes) > contents.as_counts(total)).any()
        if total.name != successes.name and (headings.mentions(total.name, FAILURE_WORDS) or not exceeds):
            return total.name
    # Where both names are plain, a row with too many successes is a mistake in the file, which the reader names.
    is_named = headings.mentions(successes.name, _SUCCESS_WORDS) and totals[0].name != successes.name
    return totals[0].name if is_named else ""


def read_successes(successes: Column, other: Column, are_failures: bool) -> Reading[Floats]:
    """The heads and the tails of each row, or NaN. `other` counts all the trials, or else the failures."""
    heads, others = contents.counts(successes), contents.counts(other)
    tails = others if are_failures else others - heads
    if len(excess := np.flatnonzero(tails < 0)):
        row = other.rows.row_numbers[excess[0]]
        raise InputError(f"Row {row:,} has more {quoted(successes.name)} than {quoted(other.name)}.")
    skipped = successes.skipped(np.isnan(heads), "not a count")
    skipped += other.skipped(np.isnan(others), "not a count")
    note = f"Read {quoted(successes.name)} {'against' if are_failures else 'out of'} {quoted(other.name)}."
    return Reading(np.column_stack([heads, tails]), skipped, (note,))


def _from_trials(table: Table, successes: Column, trials: Column, decisions: Decisions) -> Reading[Flips]:
    are_failures = headings.mentions(trials.name, FAILURE_WORDS)
    by_row = read_successes(successes, trials, are_failures)
    heads, tails = by_row.data.T
    places = np.flatnonzero(~np.isnan(heads + tails))
    if not len(places):
        raise InputError(f"No row has a count in both {quoted(successes.name)} and {quoted(trials.name)}.")
    listed = {str(table.row_numbers[place]): place for place in places[:_MOST_CHOICES]}
    rows = {}
    for row, place in listed.items():
        cells = zip(table.names, table.grid.row(table.places[place]), strict=False)
        name = next((cell for own, cell in cells if own not in (successes.name, trials.name)), "")
        rows[row] = f"{name[:40] or f'Row {row}'}: {heads[place]:,.0f} of {heads[place] + tails[place]:,.0f}"
    if len(places) > 1:
        rows["all"] = f"All {len(places):,} rows added up"
    row = decisions.pick("row", "Row", rows, next(iter(rows)))
    used = places if row == "all" else [listed[row]]
    (note,) = by_row.notes
    if row != "all" and len(rows) > 1:
        note += f" This is one row of {len(places):,},"
    note += f" {rows[row]}."
    names = successes.name, trials.name if are_failures else f"not {successes.name}"
    return Reading(Flips(heads[used].sum(), tails[used].sum()), by_row.skipped, (note,), names=names)


def _tallied(reading: Reading[Flips], column: Column, tally: Column) -> Reading[Flips]:
    """Each row's flip, repeated as often as `tally` says."""
    counts, has_label = contents.counts(tally, of=column), column.labels.codes >= 0
    if reading.data.n != has_label.sum():
        raise InputError(f"To be counted, each row of {quoted(column.name)} must hold one outcome.")
    is_heads = np.array(list(reading.data.sequence)) == "H"
    flips = Flips(np.nansum(counts[has_label][is_heads]), np.nansum(counts[has_label][~is_heads]))
    skipped = column.skipped(~has_label) + tally.skipped(np.isnan(counts), "not a count")
    notes = (*reading.notes, f"Each row counts as often as {quoted(tally.name)} says.")
    return replace(reading, data=flips, skipped=skipped, notes=notes)


def _pick_heads(column: Column, decisions: Decisions) -> str | None:
    """The label that the user counts as heads, or None where a known pair decides."""
    usual = next(iter(_sides(column, None)[0]), "") if _known_pair(column) else None
    if usual == "" and not decisions.given("heads", _heads_question(column).choices):
        return None  # There are only tails so far.
    heads = decisions.ask(_heads_question(column), usual)
    return None if heads == usual else heads


def _heads_question(column: Column) -> Ambiguous:
    labels = column.distinct()
    return Ambiguous(
        f"The column {quoted(column.name)} holds {all_quoted(labels)}. Choose which counts as heads.",
        "heads",
        {label: label for label in labels[:_MOST_CHOICES]},
        "Counts as heads",
    )


def _holds_runs(column: Column) -> bool:
    names = column.labels.names
    return all(re.fullmatch("[HTht ]+", name) for name in names) and any(len(name) > 1 for name in names)


def _known_pair(column: Column) -> tuple[frozenset[str], frozenset[str]] | None:
    found = {key(label) for label in column.labels.names[:_MOST_CHOICES]}
    return next((pair for pair in PAIRS if found <= pair[0] | pair[1]), None)


def _sides(column: Column, heads: str | None) -> tuple[list[str], list[str]]:
    """The labels that count as heads, and the others, the most frequent first."""
    if heads is not None:
        if not isinstance(heads, str) or not key(heads):
            raise InputError(f"Give the value that counts as heads as text, not {quoted(heads)}.")
        wanted = frozenset({key(heads)})
    elif pair := _known_pair(column):
        wanted = pair[0]
    else:
        raise _heads_question(column)
    labels = column.distinct()
    return [x for x in labels if key(x) in wanted], [x for x in labels if key(x) not in wanted]


def _names(as_heads: list[str], as_tails: list[str], heads: str | None) -> tuple[str, str]:
    """What to call the two outcomes."""
    if set(map(key, as_heads)) <= PAIRS[0][0] and set(map(key, as_tails)) <= PAIRS[0][1]:
        return _COIN
    first = as_heads[0] if as_heads else heads or f"not {as_tails[0]}"
    if len(as_tails) == 1 or (as_tails and heads is None):
        return first, as_tails[0]
    return first, f"not {first}"
