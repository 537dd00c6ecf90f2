"""One length of time: 1.5, 90 min, 1h 30m, 01:30:00 or PT1H30M."""

import math
import re
from typing import TypeVar

from mapmle_core import checks
from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing.numbers import LONGEST_NUMBER, to_float
from mapmle_core._parsing.typed import narrow, visible
from mapmle_core.checks import quoted
from mapmle_core.reading import Ambiguous

Times = TypeVar("Times", float, Floats)

SECONDS = {"ms": 0.001, "s": 1, "min": 60, "h": 3600, "d": 86_400}  # Data can be in these units.
DAYS = {"24h": "24-hour days and 7-day weeks", "8h": "8-hour days and 5-day weeks"}

# Every unit that can be read: its name, its size in nanoseconds, and its other spellings.
_UNITS = {
    "ns": ("nanoseconds", 1, "nanosecond"),
    "us": ("microseconds", 10**3, "microsecond µs μs"),
    "ms": ("milliseconds", 10**6, "millisecond msec"),
    "s": ("seconds", 10**9, "second sec secs sek sekunden"),
    "min": ("minutes", 60 * 10**9, "minute mins m minuten"),
    "h": ("hours", 3600 * 10**9, "hour hr hrs std stunde stunden"),
    "d": ("days", 86_400 * 10**9, "day dy dys tag tage"),
    "w": ("weeks", 7 * 86_400 * 10**9, "week wk wks"),
}
UNIT_NAMES = {unit: name for unit, (name, _, _) in _UNITS.items()}
SIZES = {unit: size for unit, (_, size, _) in _UNITS.items()}
_WORKING_HOURS = {"d": 8, "w": 40}
_UNIT_OF = {
    word: unit for unit, (name, _, others) in _UNITS.items() for word in (unit, name, *others.split())
}

_LONGEST = 100
_START = re.compile(r"\W*[pP]?[tT]?\d")
_TERM = re.compile(r"([\d.,](?:[\d.,' ]*\d)?) ?([a-zµμ]+)\.?(?:,? and |, | )?")
_CLOCK = re.compile(r"(?:(\d+) ?d(?:ays?)?,? )?(\d+):([0-5]\d)(?::([0-5]\d))?(?:[.,](\d+))? ?([a-z]*)")
_HOURS_AND_BARE_MINUTES = re.compile(r"\d+ ?h[0-5]\d")
_ISO = re.compile(r"p(?:(\d+)d)?t(\d[\d.,hms]*)")
_DAYS = re.compile(r"[1-9][\d.,]* ?(?:[dw]|tag)", re.I)

Term = tuple[float, str]  # A term is an amount and its unit.


def check_options(unit: str, clock: str | None, decimal: str | None, day: str = "24h") -> None:
    checks.choice("The unit", unit, SECONDS)
    checks.choice("The length of a day", day, DAYS)
    if clock is not None:
        checks.choice("The clock form", clock, ("h:mm", "m:ss"))
    if decimal is not None:
        checks.choice("The decimal mark", decimal, (".", ","))


def unit_called(word: str) -> str | None:
    return _UNIT_OF.get(word.lower())


def convert(time: Times, old: str, new: str, day: str = "24h") -> Times:
    """From the unit `old` to the unit `new`. One whole factor means one rounding, so 90 min is exactly 1.5 h."""
    if day == "8h" and old in _WORKING_HOURS:
        time, old = time * _WORKING_HOURS[old], "h"
    if SIZES[old] >= SIZES[new]:
        return time * (SIZES[old] // SIZES[new])
    return time / (SIZES[new] // SIZES[old])


def depends_on_day(text: str) -> bool:
    """Whether this duration counts days or weeks as people do. Programs' forms always mean 24 hours."""
    return _DAYS.search(text) is not None and ":" not in text and "p" not in text.lower()


def day_note(day: str) -> str:
    return f"Days and weeks are read as {DAYS[day]}."


def to_duration(
    text: str, unit: str, clock: str | None = None, mark: str = ".", day: str = "24h"
) -> float | None:
    """The length of time in `text`, in `unit`, or None if it is none. A bare number is already in `unit`."""
    if len(text) > LONGEST_NUMBER or not _START.match(text):
        return None
    text = " ".join(narrow(visible(text)).lower().split())
    value = to_float(text, mark)
    if value is None and len(text) <= _LONGEST:
        unsigned = text[1:] if text.startswith(("+", "-")) else text
        terms = _clock_terms(unsigned, clock) if ":" in text else _unit_terms(unsigned, mark)
        if not terms:
            return None
        # Adding up in the smallest unit keeps whole numbers whole until the last step.
        smallest = terms[-1][1] if len(terms) == 1 else min("s", terms[-1][1], key=SIZES.__getitem__)
        total = sum(convert(amount, own, smallest, day) for amount, own in terms)
        value = convert(-total if text.startswith("-") else total, smallest, unit)
    return value if value is not None and math.isfinite(value) else None


def _unit_terms(text: str, mark: str) -> list[Term]:
    """The parts of 1h 30m or PT1H30M, largest unit first; empty if `text` is anything else."""
    if iso := _ISO.fullmatch(text):
        terms = _unit_terms(iso[2], mark)
        return [(24 * int(iso[1]), "h"), *terms] if iso[1] and terms else terms
    if _HOURS_AND_BARE_MINUTES.fullmatch(text):
        text += "m"
    terms = []
    position = 0
    while position < len(text):
        term = _TERM.match(text, position)
        if not term:
            return []
        amount, unit = to_float(term[1], mark), unit_called(term[2])
        if amount is None or unit is None or (terms and SIZES[unit] >= SIZES[terms[-1][1]]):
            return []
        terms.append((amount, unit))
        position = term.end()
    return terms


def _clock_terms(text: str, clock: str | None) -> list[Term]:
    match = _CLOCK.fullmatch(text)
    if not match:
        return []
    days, first, second, third, fraction, word = match.groups("")
    unit, hours = unit_called(word), 24 * int(days or 0)
    if word and unit not in ("h", "min"):
        return []
    if third:
        return [(hours + int(first), "h"), (int(second), "min"), (float(f"{third}.{fraction}"), "s")]
    if unit is None:
        if not (days or fraction or clock):
            raise _ambiguous_clock(text, int(first), int(second))
        unit = "h" if days or (clock == "h:mm" and not fraction) else "min"
    return [(hours, "h"), (int(first), unit), (float(f"{second}.{fraction}"), "min" if unit == "h" else "s")]


def _ambiguous_clock(text: str, first: int, second: int) -> Ambiguous:
    long, short = f"{first} h {second} min", f"{first} min {second} s"
    return Ambiguous(
        f"{quoted(text)} could mean {long} or {short}. Choose which.",
        "clock",
        {"h:mm": f"hours and minutes: {long}", "m:ss": f"minutes and seconds: {short}"},
        "Times like 1:30",
    )


def negatives_note(count: int, first: float) -> str:
    which = f"One duration is negative ({first:g})" if count == 1 else f"{count:,} durations are negative"
    return f"{which}. Nothing takes less than no time, so check the data."
