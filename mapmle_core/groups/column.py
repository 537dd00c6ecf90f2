"""Groups from a table: a topic's own reader finds the data, and a further column says whose each row is."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from mapmle_core import checks
from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing import headings
from mapmle_core.checks import quoted
from mapmle_core.coin import Flips
from mapmle_core.coin import column as coin_column
from mapmle_core.durations import Durations
from mapmle_core.durations import column as durations_column
from mapmle_core.groups.data import KINDS, Data, Groups, Kind
from mapmle_core.limits import MAX_GROUPS, MAX_LABEL_CHARACTERS
from mapmle_core.rates import Events
from mapmle_core.rates import column as rates_column
from mapmle_core.reading import Ambiguous, Decisions, Offer, Reading, Settled
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table, contents, offers
from mapmle_core.tables.skipped import SkippedRows

_GROUP_WORDS = "group variant variation arm treatment condition cohort team seller product gruppe"
_NAMING_A_COLUMN = ("column", "trials", "counts", "exposure", "frequency", "ended", "start")
# Left to themselves, the topics' readers would take one row of a tally, or add rows up.
_FIXED = {"row": "all", "by": ""}


class _Rows(NamedTuple):
    """A row of numbers for each row of the table, NaN where it was skipped, and the columns that they came from."""

    values: Floats
    columns: Sequence[str]
    reading: Reading[Any]


def offer(table: Table, settled: Settled, kind: Kind = "outcomes", unit: str = "h") -> Offer[Groups]:
    """The choices are `compare`, the kind of data; those of that topic's reader, or `pair`; and `group`."""
    return offers.offer(partial(_read, kind=kind, unit=unit), table, settled)


def _read(table: Table, decisions: Decisions, kind: Kind, unit: str) -> Reading[Groups]:
    if len(table.names) < 2:
        raise InputError("This table has one column. To compare groups, another must name each row's group.")
    chosen = decisions.pick("compare", "Compare", {str(each): KINDS[each] for each in KINDS}, kind)
    kind = next(each for each in KINDS if each == chosen)
    table = replace(table, notes=())  # The table's own notes are added once, to the finished reading.
    settled: dict[str, Any] = {**decisions.settled, **_FIXED}
    if kind == "outcomes":
        rows = _outcomes(table, decisions, settled)
    elif kind == "rates":
        reading, columns = _adopt(rates_column.offer(table, settled), decisions)
        rows = _Rows(_by_row(table, reading, reading.data.entries), columns, reading)
    else:
        reading, columns = _adopt(durations_column.offer(table, settled, unit), decisions)
        rows = _Rows(_by_row(table, reading, reading.data.values), columns, reading)

    by = _pick_group(table, decisions, rows.columns)
    names, codes = by.labels.names, by.labels.codes
    checks.count("The length of the longest name", max(map(len, names)), high=MAX_LABEL_CHARACTERS)
    used = np.flatnonzero((codes >= 0) & np.isfinite(rows.values).all(axis=1))
    sizes = np.bincount(codes[used], minlength=len(names))
    in_order = rows.values[used[np.argsort(codes[used], kind="stable")]]
    members = tuple(_member(kind, values) for values in np.split(in_order, sizes.cumsum()[:-1]))
    # Among rows of single observations names must repeat. Among rows of totals, a repeat may be a slip.
    are_totals = kind == "outcomes" and (in_order.sum(axis=1) > 1).any()
    pooled = tuple(name for name, size in zip(names, sizes, strict=True) if are_totals and size > 1)
    nameless = np.flatnonzero(codes < 0)
    skipped = SkippedRows.of(table.row_numbers[nameless], by.cells_at(nameless), ["no group"] * len(nameless))
    assert isinstance(rows.reading.skipped, SkippedRows)
    notes = (f"The rows of each {quoted(by.name)} make a group.", *by.labels.notes, *rows.reading.notes)
    return Reading(Groups(kind, names, members, pooled), rows.reading.skipped + skipped, notes)


def _member(kind: Kind, values: Floats) -> Data:
    if kind == "durations":
        return Durations.from_values(values[:, 0])
    first, second = values.sum(axis=0).tolist()
    return Flips(first, second) if kind == "outcomes" else Events(first, second)


def _adopt(offer: Offer[Any], decisions: Decisions) -> tuple[Reading[Any], list[str]]:
    """A topic's reading and the columns that it used. Its choices, and any question, become this reader's."""
    decisions.choices += [choice for choice in offer.choices if choice.option not in _FIXED]
    if isinstance(offer.outcome, InputError):
        raise offer.outcome
    return offer.outcome, [_chosen(offer, option) for option in _NAMING_A_COLUMN]


def _chosen(offer: Offer[Any], option: str) -> str:
    return next((str(choice.value or "") for choice in offer.choices if choice.option == option), "")


def _by_row(table: Table, reading: Reading[Any], observations: Any, skip_first: bool = False) -> Floats:
    """A reading's observations, put back beside the rows that they came from."""
    assert isinstance(reading.skipped, SkippedRows)
    kept = ~np.isin(table.row_numbers, reading.skipped.rows)
    kept[0] &= not skip_first
    if not 0 < len(observations) == kept.sum():
        raise InputError("To be grouped, each row must hold one observation.")
    numbers = np.array(observations, dtype=float).reshape(len(observations), -1)
    values = np.full((table.n_rows, numbers.shape[1]), np.nan)
    values[kept] = numbers
    return values


def _outcomes(table: Table, decisions: Decisions, settled: Settled) -> _Rows:
    """Each row's successes and failures."""
    unlike_groups = [name for name in table.names if not headings.mentions(name, _GROUP_WORDS)]
    if len(unlike_groups) == 1:
        settled = {"column": unlike_groups[0], **settled}  # The groups' own A and B are no outcomes.
    offer = coin_column.offer(table, settled)
    counts = contents.count_columns(table)
    others = [sample for name, sample in table.samples.items() if name not in counts]
    has_unnamed_pair = len(counts) == 2 and len(others) == 1 and not _chosen(offer, "trials")
    if has_unnamed_pair and (contents.is_each_once(others[0]) or not isinstance(offer.outcome, Reading)):
        return _from_counts(*_ask_for_pair(table, decisions, counts))
    reading, columns = _adopt(offer, decisions)
    column, trials, tally = (_chosen(offer, option) for option in ("column", "trials", "counts"))
    if trials:
        are_failures = headings.mentions(trials, coin_column.FAILURE_WORDS)
        return _from_counts(table.column(column), table.column(trials), are_failures)
    once, times = reading, np.ones(table.n_rows)
    if tally:
        once, _ = _adopt(coin_column.offer(table, {**settled, "counts": ""}), Decisions({}))
        times = contents.counts(table.column(tally), of=table.column(column))
    is_heads = np.frombuffer(once.data.sequence.encode(), "S1") == b"H"
    skip_first = _chosen(offer, "first_row") == "header"
    flips = _by_row(table, once, np.column_stack([is_heads, ~is_heads]), skip_first)
    return _Rows(flips * times[:, None], columns, reading)


def _ask_for_pair(table: Table, decisions: Decisions, counts: list[str]) -> tuple[Column, Column, bool]:
    """For two columns whose names don't settle what they count: the successes, the other, and if it is failures."""
    first, second = map(table.column, counts)
    smaller, larger = sorted([first, second], key=lambda each: np.nansum(contents.as_counts(each)))
    pairs = {"of": (smaller, larger, False), "first": (first, second, True), "second": (second, first, True)}
    shown = {}
    for option, (successes, other, are_failures) in pairs.items():
        example = "{} successes and {} failures" if are_failures else "{} out of {}"
        shown[option] = example.format(successes.cells[0][:20], other.cells[0][:20])
    return pairs[decisions.ask(Ambiguous("What does the first row say?", "pair", shown, "The first row is"))]


def _from_counts(successes: Column, other: Column, are_failures: bool) -> _Rows:
    reading = coin_column.read_successes(successes, other, are_failures)
    return _Rows(reading.data, (successes.name, other.name), reading)


def _pick_group(table: Table, decisions: Decisions, used: Sequence[str]) -> Column:
    samples = {name: sample for name, sample in table.samples.items() if name not in used and sample.filled}
    if not samples:
        raise InputError("No column is left to name each row's group.")
    named = [name for name in samples if headings.mentions(name, _GROUP_WORDS)]
    labels = [
        name for name, x in samples.items() if not (contents.holds_numbers(x) or contents.is_identifier(x))
    ]
    likely = named or labels or list(samples)
    shown = {name: samples[name].described() for name in dict.fromkeys([*likely, *samples])}
    question = Ambiguous("Which column names the groups?", "group", shown, "Group by")
    by = table.column(decisions.ask(question, likely[0] if len(likely) == 1 else None))
    if by.has_more_labels_than(MAX_GROUPS):
        raise InputError(
            f"{quoted(by.name)} names over {MAX_GROUPS:,} groups, the most that can be compared."
        )
    return by
