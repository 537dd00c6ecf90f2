"""What a column's name says about its content."""

import re

LABEL_WORDS = "class label target category species type kind group answer response outcome"
DURATION_WORDS = "duration dauer durée duree duración duracion durata duur elapsed spent took taken runtime"
_UNIT_WORDS = {
    "ns": "nanoseconds nanos",
    "us": "microseconds micros usec",
    "ms": "milliseconds millis msec msecs",
    "s": "seconds secs sekunden secondes segundos",
    "min": "minutes mins minuten minutos",
    "h": "hours hrs stunden heures horas",
    "d": "days tage jours días dias",
    "w": "weeks wochen semaines semanas",
}
# These count only at the end of a name: "time (min)" is in minutes, but "min time" is a minimum.
_LAST_WORDS = {unit: unit for unit in ("ns", "us", "ms", "s", "min", "h", "d")}
_LAST_WORDS |= {"µs": "us", "μs": "us", "sec": "s", "hr": "h", "std": "h"}
UNIT_WORDS = " ".join([*_UNIT_WORDS.values(), *_LAST_WORDS])


def words(name: str) -> list[str]:
    """The words of "Start time", "start_time" or "startTime", in lower case."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def mentions(name: str, vocabulary: str) -> bool:
    return not set(words(name)).isdisjoint(vocabulary.split())


def is_only(name: str, vocabulary: str) -> bool:
    return bool(words(name)) and set(words(name)) <= set(vocabulary.split())


def named_unit(name: str) -> str | None:
    """The unit of time that `name` states, if it states exactly one."""
    units = [unit for unit, vocabulary in _UNIT_WORDS.items() if mentions(name, vocabulary)]
    if units or not words(name):
        return units[0] if len(units) == 1 else None
    last = words(name)[-1]
    if mentions(name, f"time zeit {DURATION_WORDS}"):
        return None if re.search(r"\w:\w", name) else _LAST_WORDS.get(last)  # h:m:s is a clock form
    if re.search(r"/ ?\w+\W*$|[a-z]\(s\)|\bper\b|\w:\w", name.lower()) or last in ("d", "us", "ns", "std"):
        return None  # km/h, item(s), vitamin D, contact us
    return _LAST_WORDS.get(last)


def names_a_duration(name: str) -> bool:
    return mentions(name, f"{DURATION_WORDS} latency effort") or named_unit(name) is not None


def names_an_identifier(name: str) -> bool:
    if mentions(name, "id uuid guid") or name.strip() == "#":
        return True
    return is_only(name, "no nr index idx row rownames unnamed") or words(name)[-1:] in (
        ["key"],
        ["nr"],
        ["no"],
    )


def names_a_period(name: str) -> bool:
    return words(name) == ["time", "stamp"] or is_only(
        name, "year month week day hour minute period quarter date timestamp jahr"
    )


def asks_a_question(name: str) -> bool:
    """Whether it heads the answers in a survey, as against what the survey's software records."""
    return re.search(r"\?|^Q\d", name) is not None


def named_clock(name: str) -> str | None:
    """The clock form in a name like "Time (hh:mm)"."""
    match = re.search(r"(?<![:\w])(?:(h?h:mm)|m?m:ss)(?!:)", name.lower())
    return match and ("h:mm" if match[1] else "m:ss")
