"""Durations as the time from one column's timestamps to another's."""

import datetime as dt
import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mapmle_core import checks
from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing import headings, spans
from mapmle_core._parsing.labels import key, listed, why_missing
from mapmle_core._parsing.timestamps import Moment, depends_on_order, to_moment
from mapmle_core.checks import quoted
from mapmle_core.reading import Ambiguous
from mapmle_core.tables import Column, Table
from mapmle_core.tables.skipped import SkippedRows

PLAN_WORDS = (
    "estimate estimated estimation est planned plan remaining expected forecast budget target due deadline "
    "scheduled schätzung geschätzt geschätzte geplant geplante soll estimé estimée estimado estimada estimación"
)
_START_WORDS = "start started begin began beginn from in von"
_CREATION_WORDS = "created opened submitted erstellt création creada creado"
_END_WORDS = (
    "end ended ende endtime finish finished stop stopped stoptime completed closed resolved resolution "
    "resolutiondate done to out dropoff arrival bis erledigt gelöst fin résolu résolue resuelta resuelto resolvido"
)
_NEITHER_WORDS = f"{PLAN_WORDS} updated modified viewed changed birth"
_DAY = 86_400 * 10**6
_SERIAL = re.compile(r" *4\d{4}(?:[.,]\d+)? *")  # These are a spreadsheet's day numbers from 2009 to 2036.
_UNFINISHED = "the end is missing"

Pair = tuple[str, str]
# An outcome is microseconds and the kind of moment, or the reason that there are none.
Outcome = tuple[int, str] | str


class RowValues(NamedTuple):
    values: Floats  # A skipped row has NaN.
    skipped: SkippedRows
    notes: list[str]


def holds_moments(column: Column) -> bool:
    moments = _first_moments(column)
    return 2 * moments.count(None) < len(moments) and not headings.names_an_identifier(column.name)


def holds_times_of_day(column: Column) -> bool:
    """Whether cells that could be durations, such as 09:30:00 or 1772442000, rather say when."""
    if not holds_moments(column):
        return False
    # A column called start_ms holds Unix time, but one called elapsed_ns does not.
    if headings.names_a_duration(column.name):
        return headings.mentions(column.name, "start end timestamp stamp") and not _holds_clock_times(column)
    is_named = headings.mentions(column.name, f"{_START_WORDS} {_CREATION_WORDS} {_END_WORDS}")
    return is_named or not _holds_clock_times(column) or _date_name(column) is not None


def end_ranks(table: Table, moments: list[str]) -> dict[str, int]:
    """For the columns of `moments` that may say when each task ended: 1 if the name says so, and else 2."""
    names = _events(table, moments)
    if len(names) < 2:
        return {}
    return {name: 1 if headings.mentions(name, _END_WORDS) else 2 for name in names}


def likely_starts(table: Table, moments: list[str], end: str) -> list[str]:
    """Of the columns of `moments`, those that may say when each task began."""
    names = _events(table, [*moments, end])
    names = [name for name in names if name != end and not headings.mentions(name, _END_WORDS)]
    # Work starts after it is created. A "Start date" beside "Created" is often a plan, though.
    if started := [name for name in names if headings.is_only(name, f"{_START_WORDS} at on time utc")]:
        return started
    return [name for name in names if headings.mentions(name, f"{_START_WORDS} {_CREATION_WORDS}")] or names


def _events(table: Table, moments: list[str]) -> list[str]:
    """The columns that say when something happened: no plans, no durations, no dates that serve a clock time."""
    dates = {_date_name(table.samples[name]) for name in moments}
    names = [name for name in moments if name not in dates and holds_times_of_day(table.samples[name])]
    return [name for name in names if not headings.mentions(name, _NEITHER_WORDS)]


def between(start: Column, end: Column, unit: str, dates: str | None = None) -> RowValues:
    """End minus start for each row, in `unit`."""
    end.check_beside(start)
    if dates is not None:
        checks.choice("The order of dates", dates, ("day-first", "month-first"))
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
            overnight.append(f"{end.rows.row_numbers[place]:,}")
            microseconds += _DAY
        values[place] = spans.convert(microseconds, "us", unit)
    if unfinished := reasons.count(_UNFINISHED):
        notes.append(
            f"{'One row has' if unfinished == 1 else f'{unfinished:,} rows have'} no end. "
            "Unfinished tasks tend to be the long ones, so the answer is optimistic."
        )
    if undated:
        notes.append("These clock times have no dates, so every task is taken to last less than 24 hours.")
    if overnight:
        notes.append(
            f"Where the end is before the start it is taken as the next day: row {listed(overnight)}."
        )
    places = np.flatnonzero(np.isnan(values))
    texts = (" to ".join(text.strip() or "(empty)" for text in pairs[place]) for place in places.tolist())
    skipped = SkippedRows.of(end.rows.row_numbers[places], texts, reasons) + end.rows.left_out
    return RowValues(values, skipped, notes)


def _first_moments(column: Column) -> list[Moment | None]:
    first_cells = _with_serials_as_dates(column.name, column.cells_at(np.arange(min(len(column), 300))))
    cells = [cell for cell in first_cells if not why_missing(cell)]
    return [to_moment(cell, True) or to_moment(cell, False) for cell in cells]


def _holds_clock_times(column: Column) -> bool:
    return {moment.kind for moment in _first_moments(column) if moment} == {"clock"}


def _with_dates(start: Column, end: Column, notes: list[str]) -> list[list[str]]:
    """The cells of both columns. Time trackers keep "Start date" beside "Start time", so those are joined."""
    names = [name for name in map(_date_name, (start, end)) if name]
    if len(names) < 2:
        return [_with_serials_as_dates(column.name, column.cells) for column in (start, end)]
    notes.append(f"The dates come from {listed([quoted(name) for name in dict.fromkeys(names)])}.")
    return [
        list(map(_joined, _with_serials_as_dates(name, Column(name, times.rows).cells), times.cells))
        for name, times in zip(names, (start, end), strict=True)
    ]


def _with_serials_as_dates(name: str, cells: list[str]) -> list[str]:
    """A spreadsheet's date that has lost its format, such as 46083.375, counts days from 30 December 1899."""
    if not headings.is_only(name, f"{_START_WORDS} {_CREATION_WORDS} {_END_WORDS} date datum day at on"):
        return cells

    def as_date(serial: str) -> str:
        seconds = round(float(serial.replace(",", ".")) * 86_400)
        return str(dt.datetime(1899, 12, 30) + dt.timedelta(seconds=seconds))

    return [as_date(cell) if _SERIAL.fullmatch(cell) else cell for cell in cells]


def _joined(day: str, time: str) -> str:
    return time if why_missing(time) else f"{day.partition(' 00:00')[0].partition('T00:00')[0]} {time}"


def _date_name(times: Column) -> str | None:
    if not _holds_clock_times(times):
        return None
    return _date_columns(times.rows.names).get(re.sub(r"[\W_]|time|zeit", "", key(times.name)))


@lru_cache(maxsize=1)  # Every column of a wide table asks for the same names.
def _date_columns(names: tuple[str, ...]) -> dict[str, str]:
    """The columns named like "Start date", by the rest of their name."""
    dates = [name for name in reversed(names) if re.search("date|datum|day", key(name))]
    return {re.sub(r"[\W_]|date|datum|day", "", key(name)): name for name in dates}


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
                "Order of dates",
            )
    return outcomes


def _between(start: str, end: str, *, day_first: bool) -> Outcome:
    first, last = to_moment(start, day_first), to_moment(end, day_first)
    # An end with no digit is empty, or says something like "still open".
    if first is not None and last is None and not any(map(str.isdigit, end)):
        return _UNFINISHED
    if first is None or last is None:
        which, text = ("start", start) if first is None else ("end", end)
        return f"the {which} is {why_missing(text) or 'not a date or time'}"
    if first.kind != last.kind:
        return f"only one of the two has a {'date' if 'clock' in (first.kind, last.kind) else 'time zone'}"
    if last.microseconds < first.microseconds and first.kind != "clock":
        return "the end is before the start"
    return last.microseconds - first.microseconds, first.kind
