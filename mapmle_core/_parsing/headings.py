"""What a column's name says about its content."""

import re

from mapmle_core._parsing.typed import narrow

LABEL_WORDS = "class label target species outcome"
CATEGORY_WORDS = f"{LABEL_WORDS} category type kind group answer response result"
GROUP_WORDS = "group variant variation arm treatment condition cohort team seller product gruppe"
TASK_WORDS = "task issue ticket story description aufgabe beschreibung tâche tarea"
TALLY_WORDS = "count counts n frequency freq tally votes quantity qty number total anzahl häufigkeit"
DURATION_WORDS = "duration dauer durée duree duración duracion durata duur elapsed spent took taken runtime"
PLAN_WORDS = (
    "estimate estimated estimation est planned plan remaining expected forecast budget target due deadline "
    "scheduled schätzung geschätzt geschätzte geplant geplante soll estimé estimée estimado estimada estimación"
)
START_WORDS = "start started begin began beginn from in von"
BEGINNING_WORDS = f"{START_WORDS} created opened submitted erstellt création creada creado"
END_WORDS = (
    "end ended ende endtime finish finished stop stopped stoptime completed closed resolved resolution "
    "resolutiondate done to out dropoff arrival bis erledigt gelöst fin résolu résolue resuelta resuelto resolvido"
)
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
_ABBREVIATIONS = {unit: unit for unit in ("ns", "us", "ms", "s", "min", "h", "d")}
_ABBREVIATIONS |= {"µs": "us", "μs": "us", "sec": "s", "hr": "h", "std": "h"}
UNIT_WORDS = " ".join([*_UNIT_WORDS.values(), *_ABBREVIATIONS])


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
    # An abbreviation needs more: "time min" and "break (min)" are in minutes, but "Min" is a minimum.
    last = words(name)[-1]
    is_time = mentions(name, f"time zeit wait latency {DURATION_WORDS}") or words(name)[-2:-1] == ["in"]
    is_bracketed = re.search(r"[\s_][(\[]\w+\.?[)\]](?:: \w+)?$", narrow(name)) is not None
    # Neither km/h nor h:m:s is in hours or seconds.
    is_ratio_or_clock = re.search(r"/ ?\w+\W*$|\w:\w", name) is not None
    if is_ratio_or_clock or not (is_time or is_bracketed or last in ("ms", "sec")):
        return None
    return _ABBREVIATIONS.get(last)


def names_a_duration(name: str) -> bool:
    return mentions(name, f"{DURATION_WORDS} latency effort") or named_unit(name) is not None


def names_a_measure(name: str) -> bool:
    measures = "x age dose size weight height length temperature time score"
    return names_a_duration(name) or mentions(name, measures)


def names_an_identifier(name: str) -> bool:
    if mentions(name, "id uuid guid") or name.strip() == "#":
        return True
    is_numbered = words(name)[-1:] in (["key"], ["nr"]) or words(name)[1:][-1:] == ["no"]
    return is_numbered or is_only(name, "index idx row rownames unnamed")


def names_a_period(name: str) -> bool:
    return words(name) == ["time", "stamp"] or is_only(
        name, "year month week day hour minute period quarter date timestamp jahr"
    )


def asks_a_question(name: str) -> bool:
    """Whether it heads the answers in a survey, as against what the survey's software records."""
    return re.search(r"\?|^Q\d", name) is not None


def restates(caption: str, name: str) -> bool:
    """Whether the two differ only in capitals, spaces and punctuation."""
    return re.sub(r"[\W_]", "", caption).lower() == re.sub(r"[\W_]", "", name).lower()


def named_clock(name: str) -> str | None:
    """The clock form in a name like "Time (hh:mm)"."""
    match = re.search(r"(?<![:\w])(?:(h?h:mm)|m?m:ss)(?!:)", name.lower())
    return match and ("h:mm" if match[1] else "m:ss")
