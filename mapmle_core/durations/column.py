"""Durations from a column of a file."""

import math
import re
from collections.abc import Iterator
from itertools import repeat

import numpy as np

from mapmle_core import checks
from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing import headings, spans
from mapmle_core._parsing.labels import all_quoted, why_missing
from mapmle_core._parsing.numbers import decimal_mark, to_float
from mapmle_core.checks import quoted
from mapmle_core.durations.data import MAX_DURATION, MIN_DURATION, Durations
from mapmle_core.durations.elapsed import END_WORDS, START_WORDS, RowValues, elapsed, suggest_span
from mapmle_core.reading import Reading
from mapmle_core.tables import Column, Table
from mapmle_core.tables.grid import END, split
from mapmle_core.tables.skipped import SkippedRows

__all__ = ["from_column", "suggest", "suggest_span", "suggest_task", "suggest_unit"]

_OTHER_NUMBERS = "id no nr number index year date code rate amount price cost"
_TASK_WORDS = "task issue ticket story description aufgabe beschreibung tâche tarea"
_BATCH_CHARACTERS = 20_000
_SAMPLE = 300


def suggest(table: Table) -> tuple[str, ...]:
    """All column names, the likeliest to hold durations first."""
    return tuple(column.name for column in sorted(table.sampled_columns(), key=_unlikeliness))


def suggest_unit(column: Column) -> str | None:
    """The unit that the column's name states, if it is "s", "min" or "h"."""
    unit = headings.named_unit(column.name)
    return unit if unit in spans.SECONDS else None


def suggest_task(table: Table) -> str | None:
    """A column that names tasks, some of them on several rows, as in a time tracker's entries."""
    named = (each for each in table.sampled_columns() if headings.mentions(each.name, _TASK_WORDS))
    return next(
        (each.name for each in named if len(each.labels.names) > 1 and max(each.labels.counts) > 1), None
    )


def from_column(
    column: Column,
    *,
    unit: str = "h",
    clock: str | None = None,
    decimal: str | None = None,
    start: Column | None = None,
    dates: str | None = None,
    by: Column | None = None,
) -> Reading[Durations]:
    """One duration for each row, in `unit`, which is also the unit of bare numbers.

    With `start`, `column` holds the end timestamps. With `by`, the rows of each task are added up. `clock`,
    `decimal` and `dates` ("day-first" or "month-first") settle what would otherwise raise `Ambiguous`.
    """
    spans.check_options(unit, clock, decimal)
    if dates is not None:
        checks.choice("The order of dates", dates, ("day-first", "month-first"))
    by_row, skipped, notes = (
        _stated(column, unit, clock, decimal) if start is None else elapsed(start, column, unit, dates)
    )
    readable = ~np.isnan(by_row)
    values = by_row[readable]
    if by is not None:
        column.check_beside(by)
        values = _sums(by_row, by, notes)
        nameless = np.flatnonzero(by.labels.codes < 0)
        reasons = repeat(f"no {quoted(by.name)} to add it to")
        skipped = skipped + SkippedRows.of(by.table.row_numbers[nameless], column.cells_at(nameless), reasons)
    if len(column) and not readable.any():
        notes.append(f"No row of {quoted(column.name)} gives a duration. Choose another column.")
    if len(negative := values[values < 0]):
        notes.append(spans.negatives_note(len(negative), negative[0]))
    if len(values) > 3 and values[-1] > 0 and math.isclose(values[-1], values[:-1].sum()):
        notes.append(
            f"The last value, {values[-1]:g}, is the sum of the others. If it is a total, remove it."
        )
    return Reading(Durations.from_values(values), skipped, tuple(notes))


def _unlikeliness(column: Column) -> tuple[bool, ...]:
    cells = [cell.strip() for cell in column.cells if not why_missing(cell)]
    readable = [cell for cell in cells if spans.to_duration(cell, "h", "h:mm") is not None]
    named = headings.names_a_duration(column.name)
    row_numbers = (
        len(cells) > 2
        and all(cell.isdigit() for cell in cells)
        and cells == sorted(set(cells), key=lambda cell: (len(cell), cell))
    )
    return (
        2 * len(readable) <= len(cells) and not (named and readable),
        not named,
        _names_a_moment(column.name) or headings.mentions(column.name, _OTHER_NUMBERS),
        not headings.mentions(column.name, "time zeit temps"),
        row_numbers,
        all(cell.isdigit() for cell in readable),
    )


def _names_a_moment(name: str) -> bool:
    lengths = headings.names_a_duration(name)
    edge = headings.words(name)[:1] + headings.words(name)[-1:]
    return not lengths and headings.mentions(" ".join(edge), f"{START_WORDS} {END_WORDS}")


def _stated(column: Column, unit: str, clock: str | None, decimal: str | None) -> RowValues:
    """The duration written in each row; NaN in the rows that are skipped."""
    notes: list[str] = []
    # Files with semicolons come from places where 1.200 may well be twelve hundred.
    point_is_usual = column.table.separator != ";"
    mark = decimal
    if mark is None and ("," in column.text or not point_is_usual):
        mark = decimal_mark(column.text, point_is_usual=point_is_usual)
    if clock is None and (clock := headings.named_clock(column.name)):
        notes.append(f"Times like 1:30 are read as {clock}, as the column's name says.")
    values, has_days = _values(column.text, unit, clock, mark or ".")
    sizes = np.abs(values)
    unusable = ~((sizes <= MAX_DURATION) & ((sizes >= MIN_DURATION) | (sizes == 0)))
    values[unusable] = np.nan
    sample = column.cells_at(np.flatnonzero(~unusable)[:_SAMPLE])
    notes += _mark_notes(sample, mark) + _unit_notes(column.name, sample, unit)
    if has_days:
        notes.append(spans.DAYS_NOTE)
    return values, column.skipped(unusable, "not a duration"), notes


def _values(text: str, unit: str, clock: str | None, mark: str) -> tuple[Floats, bool]:
    """Each cell's value or NaN, and whether any counts days."""
    known: dict[str, float] = {}

    def value_of(cell: str, for_float: str) -> float:
        if cell not in known:
            try:
                return float(for_float)
            except ValueError:
                value = spans.to_duration(cell, unit, clock, mark)
                known[cell] = math.nan if value is None else value
        return known[cell]

    parts = [np.empty(0)]
    for batch in _batches(text):
        # Spoil what `float` would misread: 1_0, and 1.200 where the point marks thousands.
        pointed = batch.replace(".", "?").replace(",", ".") if mark == "," else batch
        pointed = pointed.replace("_", "?")
        try:
            # The added first and last cells keep numpy from passing over a blank line.
            parts.append(np.loadtxt([f"0{END}{pointed}0"], delimiter=END, comments=None)[1:-1])
        except ValueError:
            parts.append(np.fromiter(map(value_of, split(batch), split(pointed)), float))
    has_days = any(spans.mentions_days(cell) for cell, value in known.items() if not math.isnan(value))
    return np.concatenate(parts), has_days


def _batches(text: str) -> Iterator[str]:
    """Runs of whole cells. Most runs hold only plain numbers, and need no loop in Python."""
    start = 0
    while start < len(text):
        stop = text.find(END, start + _BATCH_CHARACTERS) + 1 or len(text)
        yield text[start:stop]
        start = stop


def _mark_notes(sample: list[str], mark: str | None) -> list[str]:
    marked = [cell.strip() for cell in sample if "," in cell] or [
        cell.strip() for cell in sample if "." in cell
    ]
    all_doubtful = mark is None and all(re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", cell) for cell in marked)
    if not marked or not ("," in marked[0] or all_doubtful):
        return []
    value = to_float(marked[0], mark or ".")
    example = "" if value is None else f": {quoted(marked[0])} is {value:.15g}"
    return [f"The decimal mark is read as a {'comma' if mark == ',' else 'point'}{example}."]


def _unit_notes(name: str, sample: list[str], unit: str) -> list[str]:
    bare = sum(to_float(cell.strip()) is not None for cell in sample)
    named, used = headings.named_unit(name), spans.UNIT_NAMES[unit]
    if bare and named not in (None, unit):
        fix = "Change the unit" if named in spans.SECONDS else f"Take every result as {named}"
        return [
            f"The name {quoted(name)} suggests {spans.UNIT_NAMES.get(named or '', named)}, but its "
            f"numbers are read as {used}. {fix} if that is wrong."
        ]
    if not bare and _names_a_moment(name) and any(":" in cell for cell in sample):
        return [f"{quoted(name)} may hold times of day. If so, use the time from a start to an end column."]
    return [f"Numbers without a unit are read as {used}."] if 0 < bare < len(sample) else []


def _sums(values: Floats, by: Column, notes: list[str]) -> Floats:
    tasks = by.labels
    counted = ~np.isnan(values) & (tasks.codes >= 0)
    entries = np.bincount(tasks.codes[counted], minlength=len(tasks.names))
    sums = np.bincount(tasks.codes[counted], values[counted], len(tasks.names))[entries > 0]
    notes += [
        *tasks.notes,
        f"Added up {counted.sum():,} rows into {len(sums):,}, one for each {quoted(by.name)}.",
    ]
    if len(partial := np.flatnonzero((entries > 0) & (entries < tasks.counts))):
        names = all_quoted(tasks.names[code] for code in partial)
        notes.append(f"A row of {names} was skipped, so that task's sum may be too small.")
    return sums.astype(float)
