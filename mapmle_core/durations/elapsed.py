"""Durations as the time from one column's timestamps to another's."""

import datetime as dt
import re

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing import headings, spans
from mapmle_core._parsing.labels import key, listed, why_missing
from mapmle_core._parsing.timestamps import Moment, depends_on_order, to_moment
from mapmle_core.checks import quoted
from mapmle_core.reading import Ambiguous
from mapmle_core.tables import Column, Table
from mapmle_core.tables.skipped import SkippedRows

START_WORDS = "start started begin began beginn created opened from in von"
END_WORDS = "end ended ende finish finished stop stopped completed closed resolved done to out bis"
_DAY = spans.DAY * 10**6

RowValues = tuple[Floats, SkippedRows, list[str]]  # a value or NaN for each row, why each NaN, and notes
Pair = tuple[str, str]
Outcome = tuple[int, str] | str  # microseconds and the kind of moment, or the reason there are none


def suggest_span(table: Table) -> tuple[str, str] | None:
    """The names of the likeliest start and end columns, or None if no two hold timestamps."""
    timed = [column for column in table.sampled_columns() if _holds_moments(column)]
    timed.sort(key=lambda column: not any(":" in cell for cell in column.cells))  # dates alone come last
    names = [column.name for column in timed]
    starts = [name for name in names if headings.mentions(name, START_WORDS)]
    ends = [name for name in names if headings.mentions(name, END_WORDS) and name not in starts]
    if starts and ends:
        return min(starts, key=lambda name: not headings.mentions(name, "start started")), ends[0]
    dated = [column.name for column in timed if not _holds_clock_times(column)]
    return (dated[0], dated[1]) if len(dated) > 1 else None


def elapsed(start: Column, end: Column, unit: str, dates: str | None) -> RowValues:
    """End minus start for each row, in `unit`; NaN in the rows that are skipped."""
    end.check_beside(start)
    notes: list[str] = []
    pairs = list(zip(*_with_dates(start, end, notes), strict=True))
    outcome_of = _outcomes(list(dict.fromkeys(pairs)), dates, notes)
    values = np.full(len(pairs), np.nan)
    reasons, overnight, undated = [], [], False
    for place, pair in enumerate(pairs):
        outcome = outcome_of[pair]
        if isinstance(outcome, str):
            reasons.append(outcome)
            continue
        microseconds, kind = outcome
        undated |= kind == "clock"
        if microseconds < 0:
            overnight.append(f"{end.table.row_numbers[place]:,}")
        values[place] = (microseconds + _DAY * (microseconds < 0)) / (spans.SECONDS[unit] * 10**6)
    if undated:
        notes.append("These clock times have no dates, so every task is taken to last less than 24 hours.")
    if overnight:
        notes.append(
            f"Where the end is before the start it is taken as the next day: row {listed(overnight)}."
        )
    places = np.flatnonzero(np.isnan(values))
    texts = (" to ".join(text.strip() or "(empty)" for text in pairs[place]) for place in places.tolist())
    skipped = SkippedRows.of(end.table.row_numbers[places], texts, reasons) + end.table.left_out
    return values, skipped, notes


def _first_moments(column: Column) -> list[Moment | None]:
    cells = [cell for cell in column.cells_at(np.arange(min(len(column), 300))) if not why_missing(cell)]
    return [to_moment(cell, True) or to_moment(cell, False) for cell in cells]


def _holds_moments(column: Column) -> bool:
    moments = _first_moments(column)
    return 2 * moments.count(None) < len(moments)


def _holds_clock_times(column: Column) -> bool:
    return {moment.kind for moment in _first_moments(column) if moment} == {"clock"}


def _with_dates(start: Column, end: Column, notes: list[str]) -> list[list[str]]:
    """The cells of both columns. Time trackers keep "Start date" beside "Start time", so those are joined."""
    names = [name for name in map(_date_name, (start, end)) if name]
    if len(names) < 2:
        return [start.cells, end.cells]
    notes.append(f"The dates come from {listed([quoted(name) for name in dict.fromkeys(names)])}.")
    return [
        list(map(_joined, times.table.column(name).cells, times.cells))
        for name, times in zip(names, (start, end), strict=True)
    ]


def _joined(day: str, time: str) -> str:
    if re.fullmatch(r"[3-6]\d{4}", day.strip()):  # a spreadsheet's date that has lost its format
        day = str(dt.date(1899, 12, 30) + dt.timedelta(days=int(day)))
    return time if why_missing(time) else f"{day.partition(' 00:00')[0].partition('T00:00')[0]} {time}"


def _date_name(times: Column) -> str | None:
    if not _holds_clock_times(times):
        return None
    stem = re.sub(r"[\W_]|time|zeit", "", key(times.name))
    for name in times.table.names:
        if name != times.name and re.sub(r"[\W_]|date|datum|day", "", key(name)) == stem:
            return name
    return None


def _outcomes(pairs: list[Pair], dates: str | None, notes: list[str]) -> dict[Pair, Outcome]:
    outcomes = {pair: _between(*pair, day_first=dates != "month-first") for pair in pairs}
    doubtful = [] if dates else [pair for pair in pairs if any(map(depends_on_order, pair))]
    if not doubtful:
        return outcomes
    texts = {text for pair in doubtful for text in pair}
    orders = {(to_moment(text, True) is not None, to_moment(text, False) is not None) for text in texts}
    day_first, month_first = (True, False) in orders, (False, True) in orders
    others = {pair: _between(*pair, day_first=False) for pair in doubtful}
    if day_first != month_first:
        notes.append(f"Dates are read with the {'day' if day_first else 'month'} first, as some can only be.")
        return outcomes if day_first else outcomes | others
    for pair in doubtful:
        if outcomes[pair] != others[pair]:
            raise Ambiguous(
                f"The time from {quoted(pair[0])} to {quoted(pair[1])} depends on whether the day or the "
                "month comes first. Choose which.",
                "dates",
                {"day-first": "day first: 03/04 is 3 April", "month-first": "month first: 03/04 is March 4"},
            )
    return outcomes


def _between(start: str, end: str, *, day_first: bool) -> Outcome:
    first, last = to_moment(start, day_first), to_moment(end, day_first)
    if first is None or last is None:
        which, text = ("start", start) if first is None else ("end", end)
        return f"the {which} is {why_missing(text) or 'not a date or time'}"
    if first.kind != last.kind:
        return f"only one of the two has a {'date' if 'clock' in (first.kind, last.kind) else 'time zone'}"
    if last.microseconds < first.microseconds and first.kind != "clock":
        return "the end is before the start"
    return last.microseconds - first.microseconds, first.kind
