"""From an amount of work to the day when it is done, and back."""

import calendar
import datetime as dt
import math
import re
from dataclasses import dataclass

import numpy as np

from mapmle_core._parsing import spans, timestamps
from mapmle_core.checks import quoted
from mapmle_core.results import InputError, Undefined

FIRST_DAY, LAST_DAY = dt.date(1970, 1, 1), dt.date(2999, 12, 31)
_MOST_DAYS = 26_000  # So many working days make about 100 years.
_STRETCH = re.compile(r"(?:in )?(\d{1,5}(?:\.\d+)?) ?([a-z]+)")
_MONTHS = {"month": 1, "months": 1, "mo": 1, "year": 12, "years": 12}


@dataclass(frozen=True)
class Schedule:
    """Work begins on the morning of `start`, and `per_day` of it is done on each day that counts."""

    start: dt.date
    per_day: float
    weekends: bool = False

    def done_on(self, work: float | Undefined) -> dt.date | Undefined:
        if isinstance(work, Undefined):
            return work
        days = work / self.per_day
        if days > _MOST_DAYS:
            return Undefined("That is too far ahead to put on a calendar.")
        later = max(math.ceil(days - 1e-9) - 1, 0)
        return dt.date.fromisoformat(str(np.busday_offset(self.start, later, "forward", self._week)))

    def work_by(self, day: dt.date) -> float:
        """What is done by the end of that day."""
        return self.per_day * max(int(np.busday_count(self.start, day + dt.timedelta(1), self._week)), 0)

    @property
    def _week(self) -> str:
        return "1111111" if self.weekends else "1111100"


def read_date(text: str) -> dt.date | None:
    """The date in `text`, or None if it is none. 03/04/2026 is refused, since it is two."""
    if len(re.findall(r"\d+|[^\W\d_]+", text)) < 3 or ":" in text:
        return None  # A bare number is no Unix time here, and 1:30 is no time of day.
    moments = (timestamps.to_moment(text, day_first) for day_first in (True, False))
    days = sorted({FIRST_DAY + dt.timedelta(microseconds=each.microseconds) for each in moments if each})
    if len(days) > 1:
        raise InputError(f"{quoted(text)} could be {days[0]} or {days[1]}. Write one of those.")
    if days and not FIRST_DAY <= days[0] <= LAST_DAY:
        raise InputError(f"The year must be from {FIRST_DAY.year} to {LAST_DAY.year}.")
    return days[0] if days else None


def next_on(text: str, start: dt.date) -> dt.date | None:
    """The first "15 March" or "March 15" from `start` on; None for any other text."""
    if not re.fullmatch(r"\d\d? [^\W\d_]{3,}|[^\W\d_]{3,} \d\d?", text.strip()):
        return None
    days = (read_date(f"{text.strip()} {year}") for year in (start.year, start.year + 1))
    return next((day for day in days if day and day >= start), None)


def end_of(stretch: str, start: dt.date) -> dt.date | None:
    """The last day of "10 days", "6 weeks" or "3 months" that begin on `start`; None for any other text."""
    match = _STRETCH.fullmatch(stretch.strip().lower())
    if not match:
        return None
    amount, unit = float(match[1]), spans.unit_called(match[2])
    if unit in ("d", "w"):
        days = math.floor(amount * (7 if unit == "w" else 1))
    elif match[2] in _MONTHS:
        months = amount * _MONTHS[match[2]]
        if months % 1 or months > 1200:
            raise InputError("Give up to 1,200 whole months, or use weeks.")
        year, month = divmod(12 * start.year + start.month - 1 + int(months), 12)
        days = (
            dt.date(year, month + 1, min(start.day, calendar.monthrange(year, month + 1)[1])) - start
        ).days
    else:
        return None
    if not 1 <= days <= (LAST_DAY - start).days:
        raise InputError(
            f"{quoted(stretch)} must be at least a day, and end before the year {LAST_DAY.year + 1}."
        )
    return start + dt.timedelta(days - 1)
