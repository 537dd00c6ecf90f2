"""Typed groups: a name, a colon and that group's data, such as "A: 48/1000"."""

import re
from collections.abc import Callable
from functools import reduce
from typing import TypeVar

import numpy as np

from mapmle_core import checks
from mapmle_core._parsing import typed
from mapmle_core._parsing.labels import all_quoted, key, tidy
from mapmle_core.checks import quoted
from mapmle_core.coin import Flips
from mapmle_core.coin import text as coin_text
from mapmle_core.durations import Durations
from mapmle_core.durations import text as durations_text
from mapmle_core.limits import MAX_GROUPS, MAX_LABEL_CHARACTERS
from mapmle_core.rates import Events
from mapmle_core.rates import text as rates_text
from mapmle_core.reading import Ambiguous, Choice, Reading
from mapmle_core.results import InputError

Data = TypeVar("Data", Flips, Events, Durations)

# Within a line, a further group's name must begin with a letter. Otherwise 1,000 or 1:30 could be cut in two.
_NEXT_GROUP = re.compile(r"[,;]\s*(?=[^\W\d_][^,;:]*:)")
_RATES_HEADING = re.compile(r"^(counts|waits) ?:", re.I)
_HOW = "Write each group on its own line, as a name, a colon and its data."


def read_flips(text: str) -> Reading[dict[str, Flips]]:
    """Yes-or-no outcomes by group.

    >>> read_flips("A: 48/1000, B: 63 of 1,000").data
    {'A': Flips(heads=48, tails=952), 'B': Flips(heads=63, tails=937)}
    """
    return _read(_entries(text), lambda data: coin_text.read_text(_without_colon(data)), Flips.then)


def read_events(text: str) -> Reading[dict[str, Events]]:
    """Events by group: all counts or all waits, and in one unit of time."""
    entries = _entries(text)

    def read_one(data: str) -> Reading[Events]:
        _without_colon(_RATES_HEADING.sub("", data))
        return rates_text.read_text(data)

    def pool(first: Events, second: Events) -> Events:
        _check_one_kind([first, second])
        return first.then(second)

    reading = _read(entries, read_one, pool)
    _check_one_kind(list(reading.data.values()))
    # Read as one text, totals such as "3 in 2 days" and "4 in 1 week" are refused for their mixed units.
    totals = [_RATES_HEADING.sub("", data) for _, data in entries if re.search(r"\bin\b", data, re.I)]
    rates_text.read_text(";".join(map(typed.unbracketed, totals)))
    return reading


def read_durations(text: str, *, unit: str = "h", **answers: str) -> Reading[dict[str, Durations]]:
    """Durations by group. `answers` are the other options of `durations.parse`."""

    def pool(first: Durations, second: Durations) -> Durations:
        assert first.values is not None and second.values is not None
        return Durations.from_values(np.append(first.values, second.values))

    return _read(_entries(text), lambda data: durations_text.read_text(data, unit=unit, **answers), pool)


def _entries(text: str) -> list[tuple[str, str]]:
    """Each name and the text of its data."""
    entries = []
    for line in filter(str.strip, typed.plain(typed.accepted(text)).splitlines()):
        # The first name runs to the first colon, so it may hold commas or begin with a digit.
        first_name, colon, rest = line.partition(":")
        if not colon or not first_name.strip():
            raise InputError(f"{quoted(line)} has no name. {_HOW}")
        first_data, *others = _NEXT_GROUP.split(rest)
        for name, data in [(first_name, first_data), *(other.split(":", 1) for other in others)]:
            checks.count(f"The length of the name {quoted(name)}", len(tidy(name)), 1, MAX_LABEL_CHARACTERS)
            entries.append((tidy(name), data.strip().rstrip(",;")))
    checks.count("The number of groups", len({key(name) for name, _ in entries}), high=MAX_GROUPS)
    return entries


def _read(
    entries: list[tuple[str, str]],
    read_one: Callable[[str], Reading[Data]],
    pool: Callable[[Data, Data], Data],
) -> Reading[dict[str, Data]]:
    spellings: dict[str, str] = {}
    parts: dict[str, list[Data]] = {}
    noted: dict[str, list[str]] = {}  # The groups that each note is about.
    choices: dict[str, Choice] = {}
    for typed_name, data in entries:
        name = spellings.setdefault(key(typed_name), typed_name)
        try:
            reading = read_one(data)
        except Ambiguous as question:
            message = f"In {quoted(name)}: {question}"
            raise Ambiguous(message, question.option, question.choices, question.label) from None
        except InputError as error:
            raise InputError(f"In {quoted(name)}: {error}") from None
        parts.setdefault(name, []).append(reading.data)
        choices |= {choice.option: choice for choice in reading.choices}
        for note in reading.notes:
            noted.setdefault(note, []).append(name)
    notes = [f"In {all_quoted(dict.fromkeys(names))}: {note}" for note, names in noted.items()]
    if repeated := [name for name, each in parts.items() if len(each) > 1]:
        notes.append(f"Lines with the same name are pooled: {all_quoted(repeated)}.")
    groups = {name: reduce(pool, each) for name, each in parts.items()}
    return Reading(groups, notes=tuple(notes), choices=tuple(choices.values()))


def _without_colon(data: str) -> str:
    if ":" in data:
        raise InputError(f"{quoted(data)} has a second colon. {_HOW}")
    return data


def _check_one_kind(groups: list[Events]) -> None:
    if len({events.kind for events in groups if events.n}) > 1:
        raise InputError(
            "Some groups read as counts and others as waits. If all are waits, put “waits:” after each name's colon."
        )
