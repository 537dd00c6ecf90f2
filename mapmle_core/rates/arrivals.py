"""Events from the moments at which they happened: timestamps, dates or decimal years."""

from functools import partial

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core.checks import quoted
from mapmle_core.reading import Decisions
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table, contents, moments
from mapmle_core.tables.offers import ByRow

_UNITS = {
    "years": moments.YEAR,
    "weeks": 7 * moments.DAY,
    "days": moments.DAY,
    "hours": 3.6e9,
    "minutes": 6e7,
}


def read_rows(table: Table, column: Column, decisions: Decisions) -> ByRow:
    """Each row's count and its time since the watch began. Without a stated start, the first event only begins it."""
    sample, notes = table.samples[column.name], list[str]()
    since = until = None
    if sample.holds_moments or sample.holds_years:
        times = moments.of(column, not sample.holds_moments, decisions, notes)
    else:
        times = contents.numbers(
            column.cells, decisions.settle(partial(contents.mark_of, [column]), "decimal") or "."
        )
    skipped = column.skipped(np.isnan(times), "not a date or time")
    if np.isnan(times).all():
        raise InputError(f"No row of {quoted(column.name)} holds a date or a time.")
    unit, size = "", 1.0
    if sample.holds_moments or sample.holds_years:
        span = np.nanmax(times) - np.nanmin(times)
        likely = "years" if sample.holds_years else "days" if span > moments.DAY or not span else "hours"
        unit = decisions.pick("per", "Time in", {name: name for name in _UNITS}, likely)
        size = _UNITS[unit]
        notes.append(f"Time is in {unit}, for the prior too.")
    if sample.holds_dates or sample.holds_years:
        since = decisions.pick_date("since", "First day watched")
        until = decisions.pick_date("until", "Last day watched")
    start = moments.stated(since) if since else np.nanmin(times)
    stop = moments.stated(until) + (0 if ":" in until else moments.DAY) if until else np.nanmax(times)
    if stop <= start:
        raise InputError("No time passes between the start and the end of the period watched. State both.")
    outside = (times < start) | ((times >= stop) if until and ":" not in until else (times > stop))
    skipped += column.skipped(outside, "outside the period watched")
    counts = np.where(outside | np.isnan(times), np.nan, 1)
    if not since and not np.isnan(counts).all():
        counts[np.nanargmin(times)] = 0
        notes.append("The first event starts the clock, and is not counted.")
    if not until:
        notes.append("The clock stops at the last event. If you watched for longer, the rate is lower.")
    values = np.column_stack([counts, (times - start) / size])
    subject = f"An event at each {quoted(column.name)}"
    return ByRow(table, values, skipped, notes, "moments", subject, unit, period=(start, stop, size))


def gaps(rows: ByRow, values: Floats) -> Floats:
    """The waits from each event to the next, and any wait that still ran when the watch ended."""
    start, stop, size = rows.period
    times = np.sort(values[values[:, 0] > 0, 1])
    waits = np.diff([0, *times, (stop - start) / size]).round(11)  # Rounding hides the error of subtracting.
    entries = np.column_stack([np.arange(len(waits)) < len(times), waits])
    return entries if waits[-1] else entries[:-1]


def are_irregular(column: Column) -> bool:
    """Whether these dates are those of events, and not one for each day or month."""
    first = column.cells_at(np.arange(min(len(column), 300)))  # A sample would leave gaps of its own.
    times = moments.read(first, "day-first", []).times
    days, rows = np.unique(times[np.isfinite(times)], return_counts=True)
    steps = np.diff(days)
    # A busy log has events on every day, but not equally many.
    return len(steps) > 1 and bool(np.mean(steps < 1.2 * steps.min()) <= 0.5 or rows.std() > rows.mean() / 4)
