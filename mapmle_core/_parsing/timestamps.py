"""One point in time: ISO 8601, a date written either way round, a clock time, or Unix time."""

import datetime as dt
import re
from typing import Literal, NamedTuple

_EPOCH = dt.datetime(1970, 1, 1)
_EPOCH_UTC = _EPOCH.replace(tzinfo=dt.UTC)
# How the months' names begin in English, German, Dutch, French, Spanish, Italian and Portuguese.
_MONTHS = (
    *("jan|jän|ene|gen", "f[eé][bv]", "m[aä]r|mrz|mrt|maa", "a[pbv]r", "ma[yig]|mei", "jun|juin|giu"),
    *("jul|juil|lug", "aug|ago|ao[uû]", "se[pt]", "o[cktu]t", "nov", "d[eéi][cz]"),
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d|$)")
_UNIX = re.compile(r"[12]\d{9}(?:\.\d+|\d{3})?")
_TIME = re.compile(
    r"(?<![\d:])(\d\d?)(?::(\d\d)(?::(\d\d)(?:[.,](\d+))?)?|(?= ?[ap]\.? ?m\b)) ?(?:([ap])\.? ?m\.?)?"
    r" ?(z|utc|gmt)? ?(?:([+-])(\d\d?):?(\d\d)?)?(?: utc| \(.*\))?$"
)
_EITHER_ORDER = re.compile(r"\s*(?:[A-Za-z]+\.?,? )?\d\d?[-/, ]+\d\d?[-/., ]+\d")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_DATE = re.compile(
    r"(\d{1,4}|[^\W\d_]{3,10})(?:st|nd|rd|th)?([-/., ]+)(\d\d?|[^\W\d_]{3,10})(?:st|nd|rd|th)?[-/., ]+(\d{1,4})"
)


class Moment(NamedTuple):
    """Only moments of the same kind can be subtracted. Whole microseconds keep the difference exact."""

    microseconds: int
    kind: Literal["zoned", "local", "clock"]


def to_moment(text: str, day_first: bool) -> Moment | None:
    """The moment in `text`, or None if it is none. `day_first` decides 03/04/2026 and nothing else."""
    text = " ".join(text.split())
    try:
        if _ISO.match(text):
            try:
                return _moment(dt.datetime.fromisoformat(text))
            except ValueError:
                pass  # The text may end in UTC or PM, which the patterns below read.
        if _UNIX.fullmatch(text):
            scale = 1000 if len(text) == 13 and "." not in text else 10**6
            return Moment(round(float(text) * scale), "zoned")
        return _written(text.lower(), day_first) if len(text) < 100 else None
    except ValueError:
        return None


def depends_on_order(text: str) -> bool:
    return _EITHER_ORDER.match(text) is not None


def _moment(when: dt.datetime) -> Moment:
    offset = when.utcoffset()
    since = when - (_EPOCH if offset is None else _EPOCH_UTC)
    return Moment(since // dt.timedelta.resolution, "local" if offset is None else "zoned")


def _written(text: str, day_first: bool) -> Moment | None:
    clock = _TIME.search(text)
    time = _time(clock) if clock else dt.time()
    rest = re.sub(r"(?:,? at|,|t)$", "", text[: clock.start() if clock else None].strip())
    if not rest:
        if clock is None or time.tzinfo:
            return None
        return Moment(_moment(dt.datetime.combine(_EPOCH, time)).microseconds, "clock")
    date = _DATE.fullmatch(_WEEKDAY.sub("", rest))
    return _moment(dt.datetime.combine(_date(*date.groups(), day_first=day_first), time)) if date else None


def _time(match: re.Match[str]) -> dt.time:
    hour, minute, second, fraction, half, utc, sign, zone_hours, zone_minutes = match.groups("")
    if half and not 1 <= int(hour) <= 12:
        raise ValueError(hour)
    offset = dt.timedelta(hours=int(zone_hours or 0), minutes=int(zone_minutes or 0))
    zone = dt.timezone(-offset if sign == "-" else offset) if utc or sign else None
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    return dt.time(hours, int(minute or 0), int(second or 0), int(fraction[:6].ljust(6, "0")), zone)


def _date(first: str, mark: str, second: str, third: str, *, day_first: bool) -> dt.date:
    if first.isdigit() and len(first) == 4:
        year, month, day = first, second, third
    elif first.isalpha() or (second.isdigit() and not day_first and "." not in mark):
        month, day, year = first, second, third
    else:
        day, month, year = first, second, third  # Dates with dots put the day first everywhere.
    named = [number for number, start in enumerate(_MONTHS, 1) if re.match(start, month)]
    if len(year) not in (2, 4):
        raise ValueError(year)
    full_year = int(year) if len(year) == 4 else dt.datetime.strptime(year, "%y").year
    return dt.date(full_year, named[0] if named else int(month), int(day))
