"""One length of time: 1.5, 90 min, 1h 30m, 01:30:00 or PT1H30M."""

import math
import re
from functools import lru_cache

from pytimeparse.timeparse import timeparse

from mapmle_core import checks
from mapmle_core._parsing.numbers import LONGEST_NUMBER, to_float
from mapmle_core._parsing.typed import narrow, visible
from mapmle_core.checks import quoted
from mapmle_core.reading import Ambiguous

SECONDS = {"s": 1, "min": 60, "h": 3600}
UNIT_NAMES = {"s": "seconds", "min": "minutes", "h": "hours"}
DAY = 86_400
DAYS_NOTE = "A day is taken as 24 hours and a week as 7 days. For working days, give the hours."

_LONGEST = 100
_MORE_UNITS = {"ms": 1e-3, "msec": 1e-3, "millisecond": 1e-3, "milliseconds": 1e-3, "std": 3600, "sek": 1}
_START = re.compile(r"\W*[pP]?[tT]?\d")
_TERM = re.compile(r"([\d.,](?:[\d.,' ]*\d)?) ?([a-z]+)\.?(?:,? and |, | )?")
_CLOCK = re.compile(r"(?:(\d+) ?d(?:ays?)?,? )?(\d+):([0-5]\d)(?::([0-5]\d))?(?:[.,](\d+))? ?([a-z]*)")
_HOURS_AND_BARE_MINUTES = re.compile(r"\d+ ?h[0-5]\d")
_ISO = re.compile(r"p(\d+d)?t(\d[\d.,hms]*)")
_DAYS = re.compile(r"[1-9]\d*(?:[.,]\d+)? ?[dw]", re.I)


def check_options(unit: str, clock: str | None, decimal: str | None) -> None:
    checks.choice("The unit", unit, SECONDS)
    if clock is not None:
        checks.choice("The clock form", clock, ("h:mm", "m:ss"))
    if decimal is not None:
        checks.choice("The decimal mark", decimal, (".", ","))


@lru_cache(maxsize=256)
def unit_seconds(word: str) -> float | None:
    """The seconds in one of the unit called `word`, or None if there is no such unit."""
    # pytimeparse rounds whole phrases down to a second, so it is asked only for the size of each unit.
    known = word.isalpha() and len(word) < 20
    size: float | None = (_MORE_UNITS.get(word.lower()) or timeparse(f"1{word}")) if known else None
    return size


def mentions_days(text: str) -> bool:
    return _DAYS.search(text) is not None


def to_duration(text: str, unit: str, clock: str | None = None, mark: str = ".") -> float | None:
    """The length of time in `text`, in `unit`, or None if it is none. A bare number is already in `unit`."""
    if len(text) > LONGEST_NUMBER or not _START.match(text):
        return None
    text = " ".join(narrow(visible(text)).lower().split())
    value = to_float(text, mark)
    if value is None and len(text) <= _LONGEST:
        sign, unsigned = -1 if text.startswith("-") else 1, text[1:] if text.startswith(("+", "-")) else text
        terms = _clock_terms(unsigned, clock) if ":" in text else _unit_terms(unsigned, mark)
        if len(terms) == 1 and terms[0][1] == SECONDS[unit]:
            value = sign * terms[0][0]
        elif terms:
            value = sign * sum(amount * size for amount, size in terms) / SECONDS[unit]
    return value if value is not None and math.isfinite(value) else None


def _unit_terms(text: str, mark: str) -> list[tuple[float, float]]:
    """Each amount with the seconds in its unit, largest unit first; empty if `text` is anything else."""
    if iso := _ISO.fullmatch(text):
        text = (iso[1] or "") + iso[2]
    elif _HOURS_AND_BARE_MINUTES.fullmatch(text):
        text += "m"
    terms: list[tuple[float, float]] = []
    position = 0
    while position < len(text):
        term = _TERM.match(text, position)
        if not term:
            return []
        amount, size = to_float(term[1], mark), unit_seconds(term[2])
        if amount is None or size is None or (terms and size >= terms[-1][1]):
            return []
        terms.append((amount, size))
        position = term.end()
    return terms


def _clock_terms(text: str, clock: str | None) -> list[tuple[float, float]]:
    match = _CLOCK.fullmatch(text)
    if not match:
        return []
    days, first, second, third, fraction, word = match.groups("")
    size = unit_seconds(word)
    if word and size not in (60, 3600):
        return []
    if third:
        return [
            (int(days or 0), DAY),
            (int(first), 3600),
            (int(second), 60),
            (float(f"{third}.{fraction}"), 1),
        ]
    if size is None:
        if not (days or fraction or clock):
            raise _ambiguous_clock(text, int(first), int(second))
        size = 3600 if days or (clock == "h:mm" and not fraction) else 60
    return [(int(days or 0), DAY), (int(first), size), (float(f"{second}.{fraction}"), size / 60)]


def _ambiguous_clock(text: str, first: int, second: int) -> Ambiguous:
    long, short = f"{first} h {second} min", f"{first} min {second} s"
    return Ambiguous(
        f"{quoted(text)} could mean {long} or {short}. Choose which.",
        "clock",
        {"h:mm": f"hours and minutes: {long}", "m:ss": f"minutes and seconds: {short}"},
    )


def negatives_note(count: int, first: float) -> str:
    which = f"One duration is negative ({first:g})" if count == 1 else f"{count:,} durations are negative"
    return f"{which}. Nothing takes less than no time, so check the data."
