"""What a column's name says about its content."""

import re

_DURATION_WORDS = "duration dauer durée duración elapsed spent took runtime latency effort"
_UNIT_WORDS = {
    "s": "seconds secs sekunden secondes segundos",
    "min": "minutes mins minuten minutos",
    "h": "hours hrs stunden heures horas",
    "milliseconds": "milliseconds millis msec",
    "days": "days tage jours",
    "weeks": "weeks",
}
# These count only at the end of a name: "time (min)" is in minutes, but "min time" is a minimum.
_LAST_WORDS = {"s": "s", "sec": "s", "min": "min", "h": "h", "hr": "h", "std": "h", "ms": "milliseconds"}


def words(name: str) -> list[str]:
    """The words of "Start time", "start_time" or "startTime", in lower case."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def mentions(name: str, vocabulary: str) -> bool:
    return not set(words(name)).isdisjoint(vocabulary.split())


def named_unit(name: str) -> str | None:
    """The unit that `name` states, if any: "s", "min", "h", or the plain name of another."""
    for unit, vocabulary in _UNIT_WORDS.items():
        if mentions(name, vocabulary):
            return unit
    if re.search(r"/ ?[sh]\W*$|[a-z]\(s\)|\bper\b|m:s", name.lower()) and not mentions(name, "time duration"):
        return None  # km/h, item(s)
    return _LAST_WORDS.get(words(name)[-1]) if words(name) else None


def names_a_duration(name: str) -> bool:
    return mentions(name, _DURATION_WORDS) or named_unit(name) is not None


def named_clock(name: str) -> str | None:
    """The clock form in a name like "Time (hh:mm)"."""
    match = re.search(r"(?<![:\w])(?:(h?h:mm)|m?m:ss)(?!:)", name.lower())
    return match and ("h:mm" if match[1] else "m:ss")
