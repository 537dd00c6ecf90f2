"""Durations as the time from one column's timestamps to another's."""

from typing import NamedTuple

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing import headings, spans
from mapmle_core._parsing.headings import BEGINNING_WORDS, END_WORDS, START_WORDS
from mapmle_core._parsing.labels import listed, why_missing
from mapmle_core.checks import quoted
from mapmle_core.reading import Decisions
from mapmle_core.tables import Column, Table, moments
from mapmle_core.tables.sample import Sample
from mapmle_core.tables.skipped import SkippedRows

_NEITHER_WORDS = f"{headings.PLAN_WORDS} updated modified viewed changed birth"
_NO_END = "the end is missing"


class RowValues(NamedTuple):
    values: Floats  # A skipped row has NaN.
    skipped: SkippedRows
    notes: list[str]
    open_since: Floats | None = None  # The start of each row that has no end, and NaN for the others.
    latest: float = 0  # The last moment in either column.


def holds_times_of_day(sample: Sample) -> bool:
    """Whether cells that could be durations, such as 09:30:00 or 1772442000, rather say when."""
    if not sample.holds_moments:
        return False
    # A column called start_ms holds Unix time, but one called elapsed_ns does not.
    if headings.names_a_duration(sample.name):
        return sample.mentions("start end timestamp stamp") and "clock" not in sample.moment_kinds
    return sample.holds_dates or sample.mentions(f"{BEGINNING_WORDS} {END_WORDS}")


def events(table: Table) -> list[str]:
    """The columns that say when something happened: no plans, no durations, no dates that serve a clock time."""
    able = [x for x in table.samples.values() if holds_times_of_day(x) and not x.mentions(_NEITHER_WORDS)]
    dates = set(map(moments.date_beside, able))
    return [x.name for x in able if x.name not in dates]


def likely_starts(table: Table, end: str) -> list[str]:
    names = [name for name in events(table) if name != end and not headings.mentions(name, END_WORDS)]
    # Work starts after it is created. A "Start date" beside "Created" is often a plan, though.
    if started := [name for name in names if headings.is_only(name, f"{START_WORDS} at on time utc")]:
        return started
    return [name for name in names if headings.mentions(name, BEGINNING_WORDS)] or names


def between(start: Column, end: Column, unit: str, dates: str | None = None) -> RowValues:
    """End minus start for each row, in `unit`."""
    end.check_beside(start)
    notes: list[str] = []
    days = [moments.date_beside(start), moments.date_beside(end)]
    if all(days):
        notes.append(f"The dates come from {listed([quoted(name) for name in dict.fromkeys(days)])}.")
    starts, ends = (
        moments.cells_of(x, day if all(days) else None) for x, day in zip((start, end), days, strict=True)
    )
    found = moments.read(starts + ends, dates, notes, lambda times: np.diff(times.reshape(2, -1), axis=0))
    (first, last), kinds = found.times.reshape(2, -1), found.kinds.reshape(2, -1)
    are_clocks = (kinds == moments.CLOCK).all(axis=0)
    overnight = are_clocks & (last < first)
    lengths = last - first + overnight * moments.DAY
    lengths[(lengths < 0) | (kinds[0] != kinds[1])] = np.nan
    if are_clocks.any():
        notes.append("These clock times have no dates, so every task is taken to last less than 24 hours.")
    if overnight.any():
        rows = listed([f"{row:,}" for row in end.rows.row_numbers[overnight]])
        notes.append(f"Where the end is before the start it is taken as the next day: row {rows}.")
    places = np.flatnonzero(np.isnan(lengths)).tolist()
    texts = (f"{starts[i].strip() or '(empty)'} to {ends[i].strip() or '(empty)'}" for i in places)
    reasons = [_why_not(starts[i], ends[i], *kinds[:, i]) for i in places]
    skipped = SkippedRows.of(end.rows.row_numbers[places], texts, reasons) + end.rows.left_out
    open_since = np.full(len(first), np.nan)
    unended = [i for i, reason in zip(places, reasons, strict=True) if reason == _NO_END]
    open_since[unended] = first[unended]
    latest = np.nanmax(found.times, initial=-np.inf) if moments.CLOCK not in kinds else -np.inf
    return RowValues(spans.convert(lengths, "us", unit), skipped, notes, open_since, latest)


def _why_not(start: str, end: str, start_kind: float, end_kind: float) -> str:
    if np.isnan(start_kind):
        return f"the start is {why_missing(start) or 'not a date or time'}"
    if np.isnan(end_kind):  # An end with no digit is empty, or says something like "still open".
        return "the end is not a date or time" if any(map(str.isdigit, end)) else _NO_END
    if start_kind != end_kind:
        return (
            f"only one of the two has a {'date' if moments.CLOCK in (start_kind, end_kind) else 'time zone'}"
        )
    return "the end is before the start"


def warn_of_open_rows(rows: RowValues) -> None:
    """Call it once those that count as unfinished have values."""
    count = (
        0 if rows.open_since is None else int((np.isfinite(rows.open_since) & np.isnan(rows.values)).sum())
    )
    if count:
        rows.notes.append(
            f"{'One row has no end, and is' if count == 1 else f'{count:,} rows have no end, and are'} left out. "
            "Unfinished tasks tend to be the long ones, so the answer is optimistic."
        )


def so_far(end: Column, rows: RowValues, unit: str, decisions: Decisions) -> tuple[RowValues, Floats]:
    """The rows, with the time so far for those that have no end; and 1 for each finished row, 0 for the others."""
    since, finished = rows.open_since, np.ones(len(end))
    if since is None or np.isnan(since).all() or not np.isfinite(rows.latest):
        return rows, finished
    shown = {end.name: "Are unfinished", "": "Are left out"}
    if not decisions.pick("ended", "Rows with no end", shown, end.name):
        return rows, finished
    until = decisions.pick_date("until", "Unfinished as of")
    now = moments.stated(until) if until else rows.latest
    is_open = since < now
    if is_open.any():
        whose = "" if until else ", the latest time in these columns"
        rows.notes.append(f"Rows with no {quoted(end.name)} are timed up to {moments.written(now)}{whose}.")
    values = np.where(is_open, spans.convert(now - since, "us", unit), rows.values)
    return rows._replace(
        values=values, skipped=rows.skipped.without(end.rows.row_numbers[is_open])
    ), finished - is_open
