"""Typed durations: where one ends and the next begins, and what each comma means."""

import re
from collections.abc import Callable
from functools import partial

from mapmle_core._parsing import series, spans, typed
from mapmle_core._parsing.numbers import ambiguous_mark, to_count, to_float, with_mark
from mapmle_core._parsing.series import Values
from mapmle_core.checks import quoted
from mapmle_core.durations.data import Durations
from mapmle_core.reading import Choice, Decisions, Reading
from mapmle_core.results import InputError

NO_UNIT = "none"  # The page takes plain measurements under this unit.

# A run of digits and marks, such as 1.3 or 10,12,15 or 0:45:00, with any unit after it.
_RUN = re.compile(r"([\d.](?:[\d.:]|(?<=[\d.])[eE][+-]?(?=\d)|,(?=[\d.]))*)(?=( ?[^\W\d_])?)")
_UNBREAKABLE_GROUP = re.compile(r"(?<=\d)[\u00a0\u202f\u2009'’](?=\d{3}(?!\d))")
_SPACE_GROUPED = re.compile(r"[1-9]\d{0,2}(?: \d{3})+(?:\.\d+)?")
_SUMMARY_NAME = re.compile(r"(?:[,;]|\band\b)?\s{0,9}(?<![\w.])([^\W\d_]{1,9}\u0304?) ?= ?")
_SUMMARY_NAMES = {
    "n": "n",
    "mean": "mean",
    "average": "mean",
    "x̄": "mean",
    "sd": "sd",
    "s": "sd",
    "std": "sd",
}
_AMOUNT_AND_UNIT = re.compile(r"([+-]?[\d.]+) ?([^\W\d_]+)\.?")
_PLUS_BEFORE_UNIT = re.compile(r"(?<=\d)\+ ?([^\W\d_]+)")
_LOOSE_PLUS = re.compile(r"(?<=[\w.]) \+(?= ?(?:[,;|\t\n]|$))")


def parse(
    text: Values, *, unit: str = "h", clock: str | None = None, decimal: str | None = None, day: str = "24h"
) -> Durations:
    """Read typed durations.

    Parameters
    ----------
    text : str, list, array or Series
        Numbers, timedeltas, or times such as 90 min, 1h 30m and 01:30:00. Or a summary: n = 25, mean = 5.7, sd = 0.5.
        A + marks an unfinished task: 6+ has taken 6 so far.
    unit : {"ms", "s", "min", "h", "d"}
        The unit of bare numbers and of the result.
    clock : {"h:mm", "m:ss"}, optional
        What 1:30 means. Without it, such a time raises `Ambiguous`.
    decimal : {".", ","}, optional
        The decimal mark. Without it, 1,200 or 10,12 alone raises `Ambiguous`.
    day : {"24h", "8h"}
        Calendar days in 7-day weeks, or a time tracker's working days in 5-day weeks.

    Examples
    --------
    >>> parse("90 min; 1h 15m; 0:45:00", unit="min").mean
    70.0
    >>> parse("1w 2d 3h").mean, parse("1w 2d 3h", day="8h").mean
    (219.0, 59.0)
    >>> parse("2, 3, 6+").unfinished
    (6.0,)
    """
    spans.check_options(unit, clock, decimal, day)
    if isinstance(text, str):
        return _read(text, unit, day, clock, decimal).data
    column = series.complete(text)
    if column.dtype.kind != "O":
        return Durations.from_values(series.numbers(column, unit))
    data = _read(";".join(column.astype(str)), unit, day, clock, decimal).data
    if (found := data.n + len(data.unfinished)) != len(column):
        raise InputError(f"Each value must be one duration, but these {len(column):,} hold {found:,}.")
    return data


def read_text(
    text: str, *, unit: str = "h", clock: str | None = None, decimal: str | None = None, day: str = "24h"
) -> Reading[Durations]:
    """As `parse`, with notes and choices. `clock` and `decimal` count only where the text raises their question."""
    spans.check_options("h" if unit == NO_UNIT else unit, clock, decimal, day)
    decisions = Decisions({"clock": clock, "decimal": decimal})
    return decisions.finished(decisions.settle(partial(_read, text, unit, day)))


def _read(
    text: str, unit: str, day: str, clock: str | None = None, decimal: str | None = None
) -> Reading[Durations]:
    original = typed.narrow(typed.plain(typed.accepted(text)))
    if _SUMMARY_NAME.match(original):
        return _summary(original, lambda part: _read(part, unit, day, clock, decimal))
    text = typed.unbracketed(original)
    if text != original and ";" not in text and decimal is None:
        text = text.replace(",", ", ")  # In a list copied from a program, every comma separates.
    text, notes = _settle_commas(re.sub("[\"'“”‘’]", " ", _UNBREAKABLE_GROUP.sub("", text)), decimal)
    marked = _entries(_LOOSE_PLUS.sub("+", _PLUS_BEFORE_UNIT.sub(r" \1+", text)), notes)
    entries = [entry.removesuffix("+") or entry for entry in marked]
    values = [_value(entry, place, unit, clock, day) for place, entry in enumerate(entries, 1)]
    bare = sum(to_float(entry) is not None for entry in entries)
    if 0 < bare < len(entries):
        notes.append(f"Numbers without a unit are read as {spans.UNIT_NAMES[unit]}.")
    choices = []
    if any(map(spans.depends_on_day, entries)):
        notes.append(spans.day_note(day))
        choices.append(Choice("day", "Length of a day", day, spans.DAYS))
    if unit != NO_UNIT and (negative := [value for value in values if value < 0]):
        notes.append(spans.negatives_note(len(negative), negative[0]))
    finished = [value for value, entry in zip(values, marked, strict=True) if not entry.endswith("+")]
    unfinished = [value for value, entry in zip(values, marked, strict=True) if entry.endswith("+")]
    return Reading(Durations.from_values(finished, unfinished), notes=tuple(notes), choices=tuple(choices))


def _summary(text: str, read: Callable[[str], Reading[Durations]]) -> Reading[Durations]:
    """Text such as n = 25, mean = 5.735, sd = 0.5."""
    _, *parts = _SUMMARY_NAME.split(text)
    names = [_SUMMARY_NAMES.get(name.lower(), name) for name in parts[::2]]
    if sorted(names) not in (["mean", "n"], ["mean", "n", "sd"]):
        raise InputError(
            "A summary gives n, the mean and perhaps the sd, once each: n = 25, mean = 5.7, sd = 0.5. "
            "A known σ belongs to the prior."
        )
    given = dict(zip(names, parts[1::2], strict=True))
    notes: list[str] = []
    choices: dict[str, Choice] = {}
    n, numbers = to_count("n", given.pop("n").strip()), {}
    for name, part in given.items():
        reading = read(part)
        if reading.data.n != 1 or reading.data.unfinished:
            raise InputError(f"The {name} must be one number, not {quoted(part)}.")
        numbers[name] = reading.data.moments.mean
        notes += reading.notes
        choices |= {choice.option: choice for choice in reading.choices}
    if "sd" in numbers:
        notes.append("The sd is taken as the sample's, which divides by n − 1.")
    return Reading(Durations.from_summary(n, **numbers), notes=tuple(notes), choices=tuple(choices.values()))


def _value(entry: str, place: int, unit: str, clock: str | None, day: str) -> float:
    if unit == NO_UNIT:
        if (number := to_float(entry)) is None:
            raise InputError(f"Value {place:,}, {quoted(entry)}, is not a number. For times, choose a unit.")
        return number
    value = spans.to_duration(entry, unit, clock, day=day)
    if value is None:
        raise InputError(
            f"Value {place:,}, {quoted(entry)}, is not a duration. "
            "Write a finite number such as 1.5, or a time such as 90 min, 1h 30m or 01:30:00."
        )
    return value


def _settle_commas(text: str, decimal: str | None) -> tuple[str, list[str]]:
    """`text` with decimal points and no thousands marks, so that every comma left is a separator."""
    runs = list(_RUN.finditer(text))
    doubtful = [run[1] for run in runs if "," in run[1]]
    # One run like 10,12,15 or 6+,20 shows that commas separate, and then they do so throughout.
    is_list = any(_is_list(run) for run in doubtful) or bool(re.search(r"\+,\d", text))
    mark = decimal or ("." if is_list or not doubtful else _decimal_mark(text, runs, doubtful))
    notes: dict[str, str] = {}

    def rewrite(match: re.Match[str]) -> str:
        run = match[1]
        if mark == "," and _has_decimal_comma(run):
            number = run.replace(".", "").replace(",", ".")
        elif "," in run and not is_list and with_mark(run, ".") is not None:
            number = run.replace(",", "")
        else:
            if "," in run and with_mark(run, ".") is not None:
                notes.setdefault("list", f"{quoted(run)} is read as separate values.")
            return run
        if number != run:
            notes.setdefault("number", f"{quoted(run)} is read as the single number {number[:40]}.")
        return number

    return _RUN.sub(rewrite, text), list(notes.values())


def _has_decimal_comma(run: str) -> bool:
    return with_mark(run, ",") is not None or re.fullmatch(r"\d+:\d\d(?::\d\d)?,\d+", run) is not None


def _is_list(run: str) -> bool:
    if _has_decimal_comma(run):
        return False
    padded = re.search(r",0\d", run)  # Nobody lists 000 as a value.
    return with_mark(run, ".") is None or (run.count(",") > 1 and not padded)


def _decimal_mark(text: str, runs: list[re.Match[str]], doubtful: list[str]) -> str:
    """The mark that the text itself settles, or else `Ambiguous`. `doubtful` has the numbers with a comma."""
    if not all(map(_has_decimal_comma, doubtful)):
        return "."
    has_decimal_point = any("." in run[1] and with_mark(run[1], ",") is None for run in runs)
    # The comma in 1,5 can't mark thousands, as the one in 1,500 can.
    not_thousands = [run for run in doubtful if with_mark(run, ".") is None]
    if has_decimal_point and not not_thousands:
        return "."
    # Nor is 1,5 two values if something else separates the values, or if a unit follows it.
    others_separate = len(runs) > 1 and (";" in text or not re.search(r"[\d+], ", text))
    units_follow = all(run[2] for run in runs if "," in run[1])
    if not_thousands and not has_decimal_point and (others_separate or units_follow):
        return ","
    example = (not_thousands or doubtful)[0][:40]
    with_point = example.replace(",", " and " if not_thousands else "")
    raise ambiguous_mark(example, with_point, example.replace(".", "").replace(",", "."))


def _entries(text: str, notes: list[str]) -> list[str]:
    # Python prints a timedelta with a comma after its days.
    text = re.sub(r"(\d ?days?), (?=\d+:\d\d:)", r"\1 ", text)
    entries: list[str] = []
    remarks: dict[str, str] = {}
    for field in re.split(r"[,;|\t\n]", text):
        found = _split_at_spaces(field)
        if len(found) > 1 and _SPACE_GROUPED.fullmatch(field.strip()) and len(field) < len(text):
            remarks.setdefault("split", f"{quoted(field)} is read as {len(found)} separate values.")
        for entry in found if len(found) > 1 else ():
            if re.search(r" \d", entry):
                remarks.setdefault(
                    "joined", f"{quoted(entry)} is read as one duration; a comma makes it two."
                )
        entries += found
    notes += remarks.values()
    return entries


def _split_at_spaces(field: str) -> list[str]:
    """Spaces separate durations, except before a unit (90 min) and between the parts of one (1h 30m)."""
    terms: list[str] = []
    is_grouped = _SPACE_GROUPED.fullmatch(field.strip())
    for word in field.split():
        if terms and terms[-1][-1].isdigit() and spans.unit_called(word.rstrip(".+")):
            terms[-1] += f" {word}"
        elif is_grouped and re.fullmatch(r"0\d\d(?:\.\d+)?", word):
            return [field.replace(" ", "")]
        elif word.lower() != "and":
            terms.append(word)
    entries: list[str] = []
    for previous, term in zip(["", *terms], terms, strict=False):
        if _continues(previous, term):
            entries[-1] += f" {term}"
        else:
            entries.append(term)
    return entries


def _continues(previous: str, term: str) -> bool:
    term = term.removesuffix("+")
    before = _AMOUNT_AND_UNIT.fullmatch(previous)
    unit = spans.unit_called(before[2]) if before and "." not in before[1] else None
    if unit is None:
        return False
    if re.fullmatch(r"[0-5]\d", term) and unit in ("min", "h"):
        raise InputError(
            f"{quoted(f'{previous} {term}')} could be one duration or two. "
            f"Give {term} a unit, or put a comma before it."
        )
    if ":" in term:
        return unit == "d"
    after = _AMOUNT_AND_UNIT.fullmatch(term)
    if not after or after[1][0] in "+-":
        return False
    size, smaller = spans.SIZES[unit], spans.SIZES[spans.unit_called(after[2]) or unit]
    return smaller < size and (to_float(after[1]) or 0) * smaller < size
