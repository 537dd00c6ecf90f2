"""Typed events: counts per period, totals such as "11 in 4", or waits."""

import re

from mapmle_core import checks
from mapmle_core._parsing import series, typed
from mapmle_core._parsing.numbers import to_count, to_float, with_mark
from mapmle_core._parsing.series import Values
from mapmle_core.checks import quoted
from mapmle_core.rates.data import KINDS, Entry, Events, Kind
from mapmle_core.reading import Reading
from mapmle_core.results import InputError

_KIND = re.compile(r"(counts|waits) ?:\s*", re.I)
_WORD = r"[^\W\d_]+"
_TOTAL = re.compile(rf"(?P<count>\S+)(?P<noun>(?: {_WORD})*) in (?P<time>\S*\d) ?(?P<unit>{_WORD})?\.?", re.I)
_MULTIPLIER = re.compile(r"\b(k|dozen|hundred|thousand|lakh|crore|[mb]illion|bn)s?\b", re.I)
_FORMS = "Write counts (6, 2, 2, 1), a total (11 in 4) or waits (2, 3, 1, 5+)."


def parse(text: Values, *, kind: Kind | None = None) -> Events:
    """Read typed events.

    Parameters
    ----------
    text : str, list, array or Series
        Counts per period, a total such as "11 events in 4 days", or waits, with a + after any still running.
        Timedeltas are waits, in hours.
    kind : "counts" or "waits", optional
        What bare numbers are, unless the text begins with "counts:" or "waits:". By default whole numbers
        are counts, and a + or a fraction makes them all waits.

    Examples
    --------
    >>> parse("6, 2, 2, 1"), parse("2, 3, 1, 5+")
    (Events(count=11, exposure=4), Events(count=3, exposure=11))
    """
    if isinstance(text, str):
        return read_text(text, kind=kind).data
    column = series.complete(text)
    if column.dtype.kind == "O":
        return read_text("; ".join(column.astype(str)), kind=kind).data
    checks.choice("The kind of data", kind or "counts", KINDS)
    if column.dtype.kind == "m" and kind == "counts":
        raise InputError("Timedeltas are waits, and can't be counts.")
    values = series.numbers(column.astype(int) if column.dtype.kind == "b" else column)
    has_fractions = column.dtype.kind == "f" and any(value % 1 for value in values)
    if kind == "waits" or column.dtype.kind == "m" or (kind is None and has_fractions):
        return Events.from_waits(values)
    return Events.from_counts(values)


def read_text(text: str, *, kind: Kind | None = None) -> Reading[Events]:
    """The same as `parse`, with a note of anything assumed."""
    if kind is not None:
        checks.choice("The kind of data", kind, KINDS)
    text = typed.narrow(typed.plain(typed.accepted(text)))
    if heading := _KIND.match(text):
        kind, text = "waits" if heading[1].lower() == "waits" else "counts", text[heading.end() :]
    text = typed.unbracketed(text)
    if re.search(r"\bin\b", text, re.I):
        return _read_totals(text, kind or "counts")
    return _read_list(text, kind)


def _read_list(text: str, kind: Kind | None) -> Reading[Events]:
    """Counts or waits, one by one. Unless `kind` says which, they are counts if they can be."""
    items = _split(re.sub(r"(?<=\d) +\+(?= *(?:[,;|\n]|$))", "+", text))
    values = [_number(item.removesuffix("+")) for item in items]
    notes = []
    if len(items) == 2 and re.fullmatch(r"\d+,\d+\+?", text):
        notes.append(f"{quoted(text)} is read as two values.")
    waits = [item for item, value in zip(items, values, strict=True) if item.endswith("+") or value % 1]
    if waits and kind == "counts":
        raise InputError(f"{quoted(waits[0])} can't be a count. For waits, begin with “waits:”.")
    if waits and kind is None:
        kind = "waits"
        notes.append(f"These are read as waits between events, since {quoted(waits[0])} can't be a count.")
    if kind == "waits":
        counts = [0 if item.endswith("+") else 1 for item in items]
        events = Events.from_entries(zip(counts, values, strict=True), "waits")
    else:
        events = Events.from_counts(to_count("A count", item) for item in items)
    return Reading(events, notes=tuple(notes))


def as_text(events: Events) -> str:
    """Text that `parse` reads back as the same events."""
    heading = "waits: " if events.kind == "waits" else ""
    if events.kind == "waits" and events.ordered and all(count <= 1 for count, _ in events.entries):
        items = [_written(time) if count else f"{_written(time)}+" for count, time in events.entries]
    elif events.kind == "counts" and events.ordered and all(time == 1 for _, time in events.entries):
        items = [str(count) for count, _ in events.entries]
    else:
        entries = events.entries or [(events.count, events.exposure)]
        items = [f"{count} in {_written(time)}" for count, time in entries]
    return (heading + ", ".join(items)).strip()


def _written(time: float) -> str:
    return repr(float(time)).removesuffix(".0")


def _split(text: str) -> list[str]:
    """The items of a list. A comma with no space after it separates them only where nothing else does."""
    fields = [field for field in re.split(r",?[;|\s]+|,$", text) if field]
    for field in fields:
        could_be_one = "," in field and to_float(field.removesuffix("+")) is not None
        if could_be_one and (len(fields) > 1 or re.fullmatch(r"\d+,\d{3}\+?|.*,0\d.*", field)):
            raise InputError(
                f"{quoted(field)} could be one number or several. Put a space after a comma that separates, "
                "and write a number with a decimal point and no thousands mark."
            )
        if re.fullmatch(r"0\d\d", field):
            raise InputError(f"{quoted(field)} looks like part of a number. Leave out the space before it.")
    return [item for field in fields for item in field.split(",") if item]


def _number(text: str) -> float:
    value = to_float(text)
    if value is None:
        raise InputError(f"{quoted(text)} is not a number. {_FORMS}")
    if "," in text and None not in (with_mark(text, "."), with_mark(text, ",")):
        raise InputError(
            f"{quoted(text)} has two readings. Write it with a decimal point and no thousands mark."
        )
    return checks.number("A count or a time", value, 0)


def _read_totals(text: str, kind: Kind) -> Reading[Events]:
    """One or more of "11 in 4", perhaps with words: "11 calls in 4 days"."""
    entries: list[Entry] = []
    units: dict[str, str] = {}
    for part in filter(str.strip, re.split(r"[;|\n]|,(?!\d)", text)):
        match = _TOTAL.fullmatch(" ".join(part.split()))
        if not match:
            raise InputError(f"{quoted(part)} is not a count in a time. {_FORMS}")
        if multiplier := _MULTIPLIER.search(f"{match['noun']} {match['unit'] or ''}"):
            raise InputError(f"Write the number in full, without {quoted(multiplier[0])}.")
        entries.append((to_count("The number of events", match["count"]), _number(match["time"])))
        if unit := match["unit"]:
            units[unit.lower().removesuffix("s") if len(unit) > 2 else unit] = unit
    if len(units) > 1:
        raise InputError(f"Give every time in one unit, not in {' and '.join(map(quoted, units.values()))}.")
    events = Events(*entries[0], kind=kind) if len(entries) == 1 else Events.from_entries(entries, kind)
    return Reading(
        events, notes=tuple(f"Time is in {quoted(unit)}, for the prior too." for unit in units.values())
    )
