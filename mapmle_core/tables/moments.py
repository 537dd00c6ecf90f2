"""A column's cells as points in time."""

import datetime as dt
import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from mapmle_core import checks
from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing import headings
from mapmle_core._parsing.labels import key, why_missing
from mapmle_core._parsing.timestamps import Moment, depends_on_order, to_moment
from mapmle_core.checks import quoted
from mapmle_core.reading import Ambiguous, Decisions
from mapmle_core.results import InputError
from mapmle_core.tables import contents
from mapmle_core.tables.column import Column

DAY = 86_400 * 10**6
YEAR = 365.25 * DAY
ZONED, LOCAL, CLOCK = range(3)
_KINDS = {"zoned": ZONED, "local": LOCAL, "clock": CLOCK}
_ORDERS = {"day-first": "day first: 03/04 is 3 April", "month-first": "month first: 03/04 is March 4"}
_SERIAL = re.compile(r" *4\d{4}(?:[.,]\d+)? *")  # A spreadsheet's day numbers from 2009 to 2036.
_DATE_WORDS = f"{headings.BEGINNING_WORDS} {headings.END_WORDS} date datum day at on"


class Moments(NamedTuple):
    times: Floats  # Microseconds since 1970, or NaN.
    kinds: Floats  # ZONED, LOCAL or CLOCK. Only times of one kind can be subtracted.


def read(
    cells: Sequence[str], dates: str | None, notes: list[str], result: Callable[[Floats], Floats] = np.asarray
) -> Moments:
    """The moment in each cell. Whether the day comes first is asked only if it changes the `result` of the times."""
    if dates is not None:
        checks.choice("The order of dates", dates, _ORDERS)
    first = _parsed(cells, dates != "month-first")
    if dates or not any(map(depends_on_order, cells)):
        return first
    second = _parsed(cells, day_first=False)
    only_day, only_month = (
        (np.isnan(a.times) < np.isnan(b.times)).any() for a, b in ((first, second), (second, first))
    )
    if only_day != only_month:
        notes.append(f"Dates are read with the {'day' if only_day else 'month'} first, as some can only be.")
        return first if only_day else second
    if not np.array_equal(result(first.times), result(second.times), equal_nan=True):
        example = cells[int(np.argmax(np.nan_to_num(first.times) != np.nan_to_num(second.times)))]
        message = f"In dates such as {quoted(example)}, does the day or the month come first?"
        raise Ambiguous(message, "dates", _ORDERS, "Order of dates")
    return first


def of(column: Column, are_years: bool, decisions: Decisions, notes: list[str]) -> Floats:
    """The time of each row, from its date or its decimal year."""
    if are_years:
        return (contents.numbers(column.cells, "," if "," in column.text else ".") - 1970) * YEAR
    cells = cells_of(column, date_beside(column))
    times, kinds = decisions.settle(lambda dates=None: read(cells, dates, notes), "dates")
    if {ZONED, LOCAL} <= set(kinds):
        notes.append("Times without a time zone are read as UTC.")
    return times if np.nanmin(kinds, initial=CLOCK) == CLOCK else np.where(kinds == CLOCK, np.nan, times)


def _parsed(cells: Sequence[str], day_first: bool) -> Moments:
    """A long column has few different days and times of day, so each is parsed once."""

    @cache
    def day(text: str) -> Moment | None:
        return to_moment(f"{text} 00:00", day_first)

    @cache
    def time(text: str) -> Moment | None:
        return to_moment(f"1970-01-01 {text}", day_first)

    @cache
    def whole(text: str) -> tuple[float, float]:
        found = to_moment(text, day_first)
        return (found.microseconds, _KINDS[found.kind]) if found else (np.nan, np.nan)

    def moment(cell: str) -> tuple[float, float]:
        cut = cell.rfind(" ", 0, max(cell.find(":"), 0))
        if (
            cut > 5
            and (date := day(cell[:cut]))
            and (clock := time(cell[cut + 1 :]))
            and date.kind == "local"
        ):
            return date.microseconds + clock.microseconds, _KINDS[clock.kind]
        return whole(cell)

    return Moments(*np.fromiter(map(moment, cells), np.dtype((float, 2)), len(cells)).T)


def stated(text: str) -> float:
    """A date that the user gives."""
    moment = to_moment(text, day_first=True)
    if moment is None or moment.kind == "clock" or moment != (to_moment(text, day_first=False) or moment):
        raise InputError(f"Write the date {quoted(text)} with its year first, as in 2026-03-01.")
    return moment.microseconds


def written(time: float) -> str:
    return str(np.datetime64(int(time // 10**6), "s")).replace("T", " ").removesuffix(" 00:00:00")


def first_kinds(column: Column) -> list[str | None]:
    """The kind of moment in each of the first filled cells."""
    cells = _with_serials_as_dates(column.name, column.cells_at(np.arange(min(len(column), 100))))
    found = (to_moment(x, True) or to_moment(x, False) for x in cells if not why_missing(x))
    return [moment and moment.kind for moment in found]


def date_beside(times: Column) -> str | None:
    """Time trackers keep a "Start date" beside a "Start time"."""
    name = _date_columns(times.rows.names).get(re.sub(r"[\W_]|time|zeit", "", key(times.name)))
    return name if name and set(first_kinds(times)) - {None} == {"clock"} else None


def cells_of(column: Column, dates: str | None) -> list[str]:
    """The cells, each after its date from the column called `dates`, if there is one."""
    if dates is None:
        return _with_serials_as_dates(column.name, column.cells)
    return list(map(_joined, _with_serials_as_dates(dates, Column(dates, column.rows).cells), column.cells))


def _with_serials_as_dates(name: str, cells: list[str]) -> list[str]:
    """A spreadsheet's date that has lost its format, such as 46083.375, counts days from 30 December 1899."""
    if not headings.is_only(name, _DATE_WORDS):
        return cells

    def as_date(serial: str) -> str:
        seconds = round(float(serial.replace(",", ".")) * 86_400)
        return str(dt.datetime(1899, 12, 30) + dt.timedelta(seconds=seconds))

    return [as_date(cell) if _SERIAL.fullmatch(cell) else cell for cell in cells]


def _joined(day: str, time: str) -> str:
    return time if why_missing(time) else f"{day.partition(' 00:00')[0].partition('T00:00')[0]} {time}"


@lru_cache(maxsize=1)  # Every column of a wide table asks for the same names.
def _date_columns(names: tuple[str, ...]) -> dict[str, str]:
    """The columns named like "Start date", by the rest of their name."""
    dates = [name for name in reversed(names) if re.search("date|datum|day", key(name))]
    return {re.sub(r"[\W_]|date|datum|day", "", key(name)): name for name in dates}
