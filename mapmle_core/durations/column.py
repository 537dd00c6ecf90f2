"""Durations from a file: which columns hold them, and which rows are unfinished."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from mapmle_core import checks
from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing import headings, spans
from mapmle_core._parsing.labels import all_quoted, listed
from mapmle_core._parsing.numbers import to_float
from mapmle_core.checks import quoted
from mapmle_core.durations import elapsed, written
from mapmle_core.durations.data import Durations
from mapmle_core.durations.elapsed import RowValues
from mapmle_core.limits import MAX_ROWS
from mapmle_core.reading import Decisions, Offer, Reading, Settled
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table, contents, offers, roles, status, tally
from mapmle_core.tables.offers import ByRow
from mapmle_core.tables.roles import Role
from mapmle_core.tables.sample import Sample
from mapmle_core.tables.skipped import SkippedRows

CHOICES = (
    "column",
    "start",
    "divisor",
    "file_unit",
    "day",
    "decimal",
    "clock",
    "dates",
    "ended",
    "ended_as",
    "until",
    "counts",
)
_ACTUAL_WORDS = f"{headings.DURATION_WORDS} actual actuals logged worked tracked"
DIVISOR = Role("divisor", "Divided by", "", can=lambda x: _may_hold_times(x), none="Nothing")
_START = Role(
    "start",
    "Start",
    "Which column holds the starts?",
    lambda x: x.holds_moments,
    none="None: these are durations",
)
_TASK = Role("by", "Add up the rows of each", "", can=lambda x: _groups_rows(x), none="Each row is a task")


def from_table(table: Table, unit: str = "h", **choices: str | Sequence[str]) -> Reading[Durations]:
    """Read durations from a table, as the File dialog first offers them.

    Parameters
    ----------
    unit : {"ms", "s", "min", "h", "d"}
        The unit of the result. It says nothing about the file.
    **choices : str or list of str
        `column`, of durations or end times; `start`; `file_unit`, the unit of bare numbers; `divisor`; `counts`; `by`;
        `ended`, `ended_as` and `until`, for unfinished rows; and `day`, `decimal`, `clock` and `dates`.
        Where the table doesn't settle one that is needed, `Ambiguous` is raised.

    Examples
    --------
    >>> from mapmle_core import tables
    >>> table = tables.read(b"Issue id,Time Spent\\n1001,5400\\n1002,1800", "issues.csv")
    >>> from_table(table, unit="h", file_unit="s").data.values.tolist()
    [1.5, 0.5]
    """
    return offers.read(partial(_read, unit=unit), table, choices, (*CHOICES, "by"))


def offer(table: Table, settled: Settled, unit: str) -> Offer[Durations]:
    return offers.offer(partial(_read, unit=unit), table, settled)


def from_column(
    column: Column,
    *,
    unit: str = "h",
    clock: str | None = None,
    decimal: str | None = None,
    start: Column | None = None,
    dates: str | None = None,
    by: Column | None = None,
) -> Reading[Durations]:
    """Read one duration from each row.

    Parameters
    ----------
    column : tables.Column
        The durations or, with `start`, the end times.
    unit : {"ms", "s", "min", "h", "d"}
        The unit of bare numbers and of the result.
    clock, decimal : str, optional
        As for `parse`.
    start : tables.Column, optional
        The start times.
    dates : {"day-first", "month-first"}, optional
        What 03/04/2026 means. Without it, such a date raises `Ambiguous` if it matters.
    by : tables.Column, optional
        Names of tasks. The rows of each task are added up.

    Examples
    --------
    >>> from mapmle_core import tables
    >>> from_column(tables.read(b"time\\n90 min\\n2", "tasks.csv").column("time")).data.mean
    1.75
    """
    spans.check_options(unit, clock, decimal)
    if start is not None:
        rows = elapsed.between(start, column, unit, dates)
        elapsed.warn_of_open_rows(rows)
    else:
        rows = written.read(column, unit, unit, "24h", clock, decimal)
        named = headings.named_unit(column.title)
        if named not in (None, unit) and written.first_bare_number(column):
            rows.notes.append(
                f"The name {quoted(column.name)} suggests {spans.UNIT_NAMES[named or unit]}, but its numbers are "
                f"read as {spans.UNIT_NAMES[unit]}. Change the unit if that is wrong."
            )
    return _reading(rows.values, np.ones(len(column)), rows.skipped, rows.notes, column, by)


def _read(table: Table, decisions: Decisions, unit: str) -> Reading[Durations]:
    rows = read_rows(table, decisions, unit)
    column = table.column(next(iter(decisions.roles)))
    by = (
        None
        if rows.kind == "ratios" or rows.times_seen is not None
        else _pick_tasks(table, decisions, rows.notes)
    )
    reading = _reading(rows.values[:, 0], rows.values[:, 1], rows.skipped, rows.notes, column, by)
    if rows.times_seen is not None:
        times, finished = rows.values.repeat(rows.times_seen, axis=0).T
        known = np.isfinite(times)
        data = Durations.from_values(times[known & (finished == 1)], times[known & (finished == 0)])
        reading = replace(reading, data=data)
    data = reading.data
    summary = f"{data.n:,} {rows.kind if data.n != 1 else rows.kind[:-1]}"
    if data.n:
        summary += f", {span(data.smallest, data.largest, rows.unit)}"
    summary += f", and {len(data.unfinished):,} unfinished" if data.unfinished else ""
    return replace(reading, subject=rows.subject, summary=summary)


def span(low: float, high: float, unit: str) -> str:
    """Such as "2.5 to 6 min", in a smaller unit if the numbers would be tiny."""
    shown = unit
    while shown not in ("", "ms") and 0 < abs(spans.convert(high, unit, shown)) < 1:
        shown = list(spans.SECONDS)[list(spans.SECONDS).index(shown) - 1]
    ends = (float(f"{spans.convert(x, unit, shown) if unit else x:.4g}") for x in (low, high))
    return f"{' to '.join(dict.fromkeys(f'{x:,.15g}' for x in ends))} {shown}".strip()


def read_rows(table: Table, decisions: Decisions, unit: str) -> ByRow:
    """Each row's time, and 1 if it has finished or else 0. The kind is "durations" or "ratios"."""
    checks.choice("The unit", unit, spans.SECONDS)
    role = _time_role(table)
    likely = roles.likeliest(table, decisions, role)
    # "Σ Time Spent" and "Duration (decimal)" restate a column with a plainer name.
    if len(set(map(_stem, likely))) == 1:
        likely = [min(likely, key=len)]
    column = roles.choose(table, decisions, role, likely)
    sample, subject = table.samples[column.name], quoted(column.name)
    start = _pick_start(table, sample, decisions)
    numeric = [x for x in table.informative if x.holds_numbers and not x.is_identifier]
    actual = [x.name for x in numeric if not x.mentions(headings.PLAN_WORDS)]
    if start and len(actual) < len(numeric):  # Beside an estimate there is usually the time that it took.
        roles.doubt(decisions, role, column, actual, "Is the time taken in a column of its own?")
    divisor = roles.choose_optional(table, decisions, DIVISOR)
    # Two columns of bare numbers are in one unit, unless both state theirs.
    both_named = divisor and headings.named_unit(column.title) and headings.named_unit(divisor.title)
    is_bare = (
        divisor and not both_named and all(table.samples[x.name].holds_numbers for x in (column, divisor))
    )
    if start:
        decisions.roles[column.name], subject = "End", f"{subject} minus {quoted(start.name)}"
        rows = decisions.settle(partial(elapsed.between, start, column, unit), "dates")
        rows, finished = elapsed.so_far(column, rows, unit, decisions)
        elapsed.warn_of_open_rows(rows)
    else:
        offers.refuse_if_words(sample, "durations")
        rows = written.settled(table, column, unit, decisions, assumed=bool(is_bare))
        finished = _finished(table, column, rows, decisions)
        rows = rows._replace(
            skipped=rows.skipped + column.skipped(np.isnan(finished), "not begun, or of no known status")
        )
    if divisor:
        rows = _divided(rows, divisor, None if is_bare else unit, decisions)
        subject += f" ÷ {quoted(divisor.name)}"
    if np.isnan(rows.values + finished).all():
        example = f" Row {rows.skipped[0].row:,}: {rows.skipped[0].reason}." if rows.skipped else ""
        raise InputError(f"No row of {quoted(column.name)} gives a duration.{example}")
    if (np.isfinite(rows.values) & (finished == 0)).any():
        rows.notes.append(
            "The unfinished will take at least their time so far. To leave them out is optimistic."
        )
    values, skipped, seen = np.column_stack([rows.values, finished]), rows.skipped, None
    if counted := tally.frequencies(table, decisions, column):
        counts = contents.counts(counted)
        checks.count("The number of durations", np.nansum(counts), high=MAX_ROWS)
        skipped, seen = (
            skipped + counted.skipped(np.isnan(counts), "not a count"),
            np.nan_to_num(counts).astype(int),
        )
        rows.notes.append(tally.note(counted))
    return ByRow(
        table,
        values,
        skipped,
        rows.notes,
        "ratios" if divisor else "durations",
        subject,
        "" if divisor else unit,
        times_seen=seen,
    )


def _finished(table: Table, column: Column, rows: RowValues, decisions: Decisions) -> Floats:
    finished, _, notes = status.finished(table, decisions, table.samples[column.name], are_waits=False)
    finished[(finished == 0) & (rows.values <= 0)] = np.nan
    if (np.isfinite(rows.values) & (finished == 0)).any():
        rows.notes.extend(notes)
    return finished


def _divided(rows: RowValues, divisor: Column, unit: str | None, decisions: Decisions) -> RowValues:
    """With a `unit`, the rows are times in it, and so is the divisor if it has a unit of its own."""
    own = headings.named_unit(divisor.title) if unit else None
    below = decisions.settle(partial(written.read, divisor, own, unit or "h", "24h"), "decimal", "clock")
    if unit and not own and written.first_bare_number(divisor):
        rows.notes.append(f"Each ratio is in {spans.UNIT_NAMES[unit]} per unit of {quoted(divisor.name)}.")
    skipped = rows.skipped + below.skipped + divisor.skipped(below.values <= 0, "can't be divided by")
    values = rows.values / np.where(below.values > 0, below.values, np.nan)
    return RowValues(values, skipped, [*rows.notes, *below.notes])


def _time_role(table: Table) -> Role:
    events = elapsed.events(table)
    ends = events if len(events) > 1 else []

    def is_surely_taken(x: Sample) -> bool:
        is_plain = headings.mentions(x.title, _ACTUAL_WORDS) or headings.is_only(
            x.title, f"time in {headings.UNIT_WORDS}"
        )
        return _is_a_time(x) and _is_named(x) and is_plain and 2 * len(_readable(x)) >= len(x)

    return Role(
        "column",
        "Duration",
        "Which column holds the durations, or the end times?",
        can=lambda x: x.name in ends or _may_hold_times(x),
        signs=(
            is_surely_taken,
            lambda x: x.mentions(headings.END_WORDS) if x.name in ends else _is_a_time(x),
        ),
    )


def _readable(sample: Sample) -> list[str]:
    return [cell for cell in sample.filled if spans.to_duration(cell, "h", "h:mm")]


def _is_named(sample: Sample) -> bool:
    return headings.names_a_duration(sample.title) or headings.mentions(sample.title, "actual actuals")


def _may_hold_times(sample: Sample) -> bool:
    enough = 0 if _is_named(sample) else len(sample.filled) / 2
    return len(_readable(sample)) > enough and not elapsed.holds_times_of_day(sample)


def _is_a_time(sample: Sample) -> bool:
    """Whether its name or its units say so, and it is no plan."""
    if not _may_hold_times(sample) or headings.mentions(sample.title, headings.PLAN_WORDS):
        return False
    has_units = 2 * sum(to_float(cell) is None for cell in _readable(sample)) > len(_readable(sample))
    return _is_named(sample) or has_units or headings.mentions(sample.title, "time zeit temps tiempo")


def _stem(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", name.lower())) - {"σ", "decimal", "rounded", "h"}


def _pick_start(table: Table, end: Sample, decisions: Decisions) -> Column | None:
    if not end.holds_moments and not (decisions.strict and "start" in decisions.settled):
        return None
    # 01:30:00 may be a time of day or a duration.
    is_duration = _is_a_time(end) or (_may_hold_times(end) and end.mentions(headings.PLAN_WORDS))
    if is_duration or not roles.candidates(table, decisions, _START):
        return roles.choose_optional(table, decisions, _START, [""])
    return roles.choose_optional(table, decisions, _START, elapsed.likely_starts(table, end.name))


def _groups_rows(sample: Sample) -> bool:
    """Whether some label may stand on several rows. A sample of a long table can miss the repeats."""
    is_label = not (sample.holds_numbers or sample.holds_moments) or headings.names_an_identifier(sample.name)
    return is_label and sample.size > 1 and (sample.repeats or len(sample) >= 100)


def _pick_tasks(table: Table, decisions: Decisions, notes: list[str]) -> Column | None:
    """The column by which rows are added up, if one is chosen."""
    tasks = [
        x
        for x in roles.candidates(table, decisions, _TASK)
        if x.repeats and x.is_called(f"{headings.TASK_WORDS} key id name")
    ]
    by = roles.choose_optional(table, decisions, _TASK)
    if tasks and by is None:
        notes.append(
            f"Some rows have the same {quoted(tasks[0].name)}. If they are one task, add them up by it."
        )
    return by


def _reading(
    by_row: Floats,
    finished: Floats,
    skipped: SkippedRows,
    notes: list[str],
    column: Column,
    by: Column | None,
) -> Reading[Durations]:
    usable = np.isfinite(by_row + finished)
    values, are_finished = by_row[usable], finished[usable] > 0
    if len(column) and not len(values):
        notes.append(f"No row of {quoted(column.name)} gives a duration. Choose another column.")
    if by is not None:
        column.check_beside(by)
        values, are_finished = _sums(np.where(usable, by_row, np.nan), finished, by, notes)
        nameless = np.flatnonzero(by.labels.codes < 0)
        reasons = repeat(f"no {quoted(by.name)} to add it to")
        skipped += SkippedRows.of(by.rows.row_numbers[nameless], column.cells_at(nameless), reasons)
    if len(negative := values[values < 0]):
        notes.append(spans.negatives_note(len(negative), negative[0]))
    if (values <= 0).any():
        numbers = column.rows.row_numbers[usable & (by_row <= 0)].tolist()
        which = f"Row {numbers[0]} is" if len(numbers) == 1 else f"Rows {listed(list(map(str, numbers)))} are"
        notes.append(f"{which} 0 or less, which the log-normal can't take.")
    if len(values) > 3 and values[-1] > 0 and math.isclose(values[-1], values[:-1].sum()):
        notes.append(
            f"The last value, {values[-1]:g}, is the sum of the others. If it is a total, remove it."
        )
    return Reading(Durations.from_values(values[are_finished], values[~are_finished]), skipped, tuple(notes))


def _sums(values: Floats, finished: Floats, by: Column, notes: list[str]) -> tuple[Floats, NDArray[np.bool_]]:
    """Each task's time, and whether all its rows have finished."""
    tasks = by.labels
    counted = ~np.isnan(values) & (tasks.codes >= 0)
    entries, sums, ended = (
        np.bincount(tasks.codes[counted], x, len(tasks.names))
        for x in (None, values[counted], finished[counted])
    )
    notes += tasks.notes
    notes.append(
        f"Added up {counted.sum():,} rows into {(entries > 0).sum():,}, one for each {quoted(by.name)}."
    )
    if len(incomplete := np.flatnonzero((entries > 0) & (entries < tasks.counts))):
        names = all_quoted(tasks.names[code] for code in incomplete)
        notes.append(f"A row of {names} was skipped, so that task's sum may be too small.")
    return sums[entries > 0].astype(float), (ended == entries)[entries > 0]
