"""Typed groups: lines with a name, a colon and that group's data, such as "A: 48/1000"; or a pasted table."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import Any

import numpy as np

from mapmle_core import checks, tables
from mapmle_core._parsing import typed
from mapmle_core._parsing.labels import all_quoted, key, tidy
from mapmle_core.checks import quoted
from mapmle_core.coin import Flips
from mapmle_core.coin import text as coin_text
from mapmle_core.durations import Durations
from mapmle_core.durations import text as durations_text
from mapmle_core.durations.data import Summary
from mapmle_core.groups import column
from mapmle_core.groups.data import KINDS, Data, Groups, Kind
from mapmle_core.limits import MAX_GROUPS, MAX_LABEL_CHARACTERS
from mapmle_core.rates import Events
from mapmle_core.rates import text as rates_text
from mapmle_core.reading import Ambiguous, Choice, Reading
from mapmle_core.results import InputError

Entries = Sequence[tuple[str, str]]  # Each is a name and the text of its data.

# Within a line, a further group's name must begin with a letter. Otherwise 1,000 or 1:30 could be cut in two.
_NEXT_GROUP = re.compile(r"[,;]\s*(?=[^\W\d_][^,;:]*:)")
_QUOTED_NAME = re.compile(r'("(?:[^"\\\x00-\x1f]|\\["\\])+") ?:(.*)')
_SHARE = r"\d[\d,]* ?(?:/|(?:out )?of) ?\d[\d,]*"
_SHARE_WITHOUT_COLON = re.compile(rf"^([^:\t\n]{{1,200}})[\t ](?={_SHARE}$)", re.M)
_TIME_WITH_UNIT = re.compile(r"\d ?(?:ms|sec|min|hour|hr|day)|\d ?[hsd]\+?(?:[,;]|$)")
_RATES_HEADING = re.compile(r"^(counts|waits) ?:", re.I)
_HOW = "Write each group on its own line, as a name, a colon and its data."


def read_text(text: str, kind: Kind = "outcomes", unit: str = "h", /, **answers: str) -> Reading[Groups]:
    """Groups of this kind, unless the text is plainly of another. `answers` settle the questions that arise.

    >>> read_text("A: 48/1000, B: 63 of 1,000").data.members
    (Flips(heads=48, tails=952), Flips(heads=63, tails=937))
    """
    text = _SHARE_WITHOUT_COLON.sub(r"\1:", typed.plain(typed.accepted(text)))
    if _is_table(text):
        outcome = column.offer(tables.read(text.encode(), "the pasted table"), answers, kind, unit).outcome
        if isinstance(outcome, InputError):
            raise outcome
        return outcome
    entries = _entries(text)
    plain_kind = _plain_kind([data for _, data in entries if data]) or kind
    if plain_kind == "outcomes":
        reading = read_entries("outcomes", entries, lambda data: coin_text.read_text(_without_colon(data)))
    elif plain_kind == "rates":
        reading = _read_events(entries)
    else:
        reading = read_entries("durations", entries, partial(durations_text.read_text, unit=unit, **answers))
    if plain_kind == kind:
        return reading
    return replace(reading, notes=(f"These are read as {quoted(KINDS[plain_kind])}.", *reading.notes))


def written_name(name: str) -> str:
    """The name as it is typed before its colon."""
    return json.dumps(name, ensure_ascii=False) if ":" in name or name.startswith('"') else name


def read_entries(kind: Kind, entries: Entries, read_one: Callable[[str], Reading[Any]]) -> Reading[Groups]:
    """Read each group's data, and pool those that share a name."""
    checks.count("The number of groups", len({key(name) for name, _ in entries}), high=MAX_GROUPS)
    spellings: dict[str, str] = {}
    parts: dict[str, list[Data]] = {}
    noted: dict[str, list[str]] = {}  # The groups that each note is about.
    choices: dict[str, Choice] = {}
    for typed_name, data in entries:
        name = spellings.setdefault(key(typed_name), tidy(typed_name))
        checks.count(f"The length of the name {quoted(name)}", len(name), 1, MAX_LABEL_CHARACTERS)
        try:
            reading = read_one(data)
        except Ambiguous as question:
            message = f"In {quoted(name)}: {question}"
            raise Ambiguous(message, question.option, question.choices, question.label) from None
        except InputError as error:
            raise InputError(f"In {quoted(name)}: {error}") from None
        if isinstance(reading.data, Summary):
            raise InputError(f"In {quoted(name)}: A group needs its durations, not a summary.")
        parts.setdefault(name, []).append(reading.data)
        choices |= {choice.option: choice for choice in reading.choices}
        for note in reading.notes:
            noted.setdefault(note, []).append(name)
    notes = tuple(f"In {all_quoted(dict.fromkeys(names))}: {note}" for note, names in noted.items())
    repeated = tuple(name for name, each in parts.items() if len(each) > 1)
    groups = Groups(kind, tuple(parts), tuple(reduce(_pooled, each) for each in parts.values()), repeated)
    return Reading(groups, notes=notes, choices=tuple(choices.values()))


def _is_table(text: str) -> bool:
    """A table has several lines, and no colon in its first cell."""
    first_line, _, others = text.partition("\n")
    return bool(others) and ":" not in first_line.partition("\t")[0]


def _entries(text: str) -> Entries:
    entries = []
    for line in filter(None, map(str.strip, text.splitlines())):
        # The first name runs to the first colon, so it may hold commas or begin with a digit.
        first_name, colon, rest = line.partition(":")
        if in_quotes := _QUOTED_NAME.fullmatch(line):
            first_name, rest = json.loads(in_quotes[1]), in_quotes[2]
        if not colon or not first_name.strip():
            raise InputError(f"{quoted(line)} has no name. {_HOW}")
        first_data, *others = _NEXT_GROUP.split(rest)
        for name, data in [(first_name, first_data), *(other.split(":", 1) for other in others)]:
            entries.append((name, data.strip().rstrip(",;")))
    return entries


def _plain_kind(texts: list[str]) -> Kind | None:
    """The kind of data that these texts can only be, if there is one."""
    if texts and all(re.fullmatch(_SHARE, text) for text in texts):
        return "outcomes"
    # "3 in 2 days" is a rate, and "7h, 3t" are flips.
    if any(re.search(r"\b(?:in|of)\b|/|\d ?t", text, re.I) for text in texts):
        return None
    return "durations" if any(map(_TIME_WITH_UNIT.search, texts)) else None


def _read_events(entries: Entries) -> Reading[Groups]:
    """All are counts or all are waits, and in one unit of time."""

    def read_one(data: str) -> Reading[Events]:
        _without_colon(_RATES_HEADING.sub("", data))
        return rates_text.read_text(data)

    reading = read_entries("rates", entries, read_one)
    _check_one_kind(reading.data.members)
    # Read as one text, totals such as "3 in 2 days" and "4 in 1 week" are refused for their mixed units.
    totals = [_RATES_HEADING.sub("", data) for _, data in entries if re.search(r"\bin\b", data, re.I)]
    rates_text.read_text(";".join(map(typed.unbracketed, totals)))
    return reading


def _pooled(first: Data, second: Data) -> Data:
    if isinstance(first, Flips) and isinstance(second, Flips):
        return first.then(second)
    if isinstance(first, Events) and isinstance(second, Events):
        _check_one_kind([first, second])
        return first.then(second)
    assert isinstance(first, Durations) and isinstance(second, Durations)
    if first.values is None or second.values is None:
        raise InputError("A name is repeated, but durations given as statistics can't be pooled.")
    return Durations.from_values(np.append(first.values, second.values), first.unfinished + second.unfinished)


def _without_colon(data: str) -> str:
    if ":" in data:
        raise InputError(f"{quoted(data)} has a second colon. {_HOW}")
    return data


def _check_one_kind(groups: Sequence[Data]) -> None:
    if len({events.kind for events in groups if isinstance(events, Events) and events.n}) > 1:
        raise InputError(
            "Some groups read as counts and others as waits. If all are waits, put “waits:” after each name's colon."
        )
