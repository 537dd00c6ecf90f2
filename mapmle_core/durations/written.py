"""Durations as a file's cells write them: bare numbers, 90 min or 01:30:00."""

import math
import re
from functools import partial

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing import headings, spans
from mapmle_core._parsing.labels import tidy
from mapmle_core._parsing.numbers import to_float
from mapmle_core.checks import quoted
from mapmle_core.durations.data import MAX_DURATION, MIN_DURATION
from mapmle_core.durations.elapsed import RowValues, holds_times_of_day
from mapmle_core.reading import Ambiguous, Decisions
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table, contents
from mapmle_core.tables.grid import END, split
from mapmle_core.tables.sample import Sample

_BARE_NUMBER = re.compile(r"(?<![^\0])[\s+−-]*+[\d.,][\d.,'’\s]*+(?:[eE][+-]?\d+)?(?=\0)")
_SAMPLE = 300


def settled(
    table: Table, column: Column, unit: str, decisions: Decisions, assumed: bool = False
) -> RowValues:
    """The durations written in the column, once their unit and the length of a day are known.

    In a ratio of bare numbers the unit cancels, so it can be `assumed`.
    """
    file_unit, number = unit, first_bare_number(column)
    if number and not assumed:
        named = headings.named_unit(column.title) or _unit_beside(table)
        units = dict.fromkeys([*spans.SECONDS, named or "s"])
        shown = {each: _preview(number, each) for each in units}
        message = f"Nothing says what unit the numbers in {quoted(column.name)} are in. Choose one."
        file_unit = decisions.ask(Ambiguous(message, "file_unit", shown, "Unit in the file"), named)
    day = "24h"
    if example := _first_with_days(column):
        shown = {
            each: f"{words}: {spans.to_duration(example, 'h', day=each):g} h"
            for each, words in spans.DAYS.items()
        }
        message = f"How long is {quoted(example)}? Time trackers count working days."
        day = decisions.ask(Ambiguous(message, "day", shown, "Length of a day"))
    elif number and file_unit in ("d", "w"):
        day = decisions.pick("day", "Length of a day", spans.DAYS, day)
    rows = decisions.settle(
        partial(read, column, file_unit if number else None, unit, day), "decimal", "clock"
    )
    if headings.mentions(column.name, headings.PLAN_WORDS):
        rows.notes.append(f"{quoted(column.name)} sounds like a plan, not the time that was taken.")
    elif headings.mentions(column.name, "start end timestamp"):
        rows.notes.append(
            f"{quoted(column.name)} sounds like a point in time, but is read as a length of time."
        )
    return rows


def _unit_beside(table: Table) -> str | None:
    """The unit that a column called "Unit" gives to every row."""
    for name in table.names:
        if headings.is_only(name, "unit units einheit"):
            units = set(map(spans.unit_called, table.column(name).distinct(20)))
            if len(units) > 1 and None not in units:
                raise InputError(
                    f"{quoted(name)} gives the rows different units. Keep only the rows of one unit, "
                    "or write each unit in its number's cell, as in 90 min."
                )
            return units.pop() if len(units) == 1 else None
    return None


def first_bare_number(column: Column) -> str | None:
    """The first cell that is a number without a unit. A 0 needs none."""
    return next(
        (cell[0].strip() for cell in _BARE_NUMBER.finditer(column.text) if to_float(cell[0].strip())), None
    )


def _first_with_days(column: Column) -> str | None:
    if not any(letter in column.text for letter in "dDwWtT"):
        return None
    cells = dict.fromkeys(column.cells)
    return next((cell for cell in cells if spans.depends_on_day(cell) and spans.to_duration(cell, "h")), None)


def _preview(number: str, unit: str) -> str:
    """Such as "5,400 seconds = 1.5 h", in the largest unit that gives a number above 1."""
    value = to_float(number) or 0
    larger = [each for each in spans.SECONDS if abs(spans.convert(value, unit, each)) >= 1]
    written = f"{value:,.0f}" if number.isdigit() and len(number) < 16 else number[:20]
    shown = f"{written} {spans.UNIT_NAMES[unit]}"
    if not larger or larger[-1] == unit:
        return shown
    converted = float(f"{spans.convert(value, unit, larger[-1]):.3g}")
    return f"{shown} = {converted:,.15g} {'days' if larger[-1] == 'd' else larger[-1]}"


def read(
    column: Column,
    file_unit: str | None,
    unit: str,
    day: str,
    clock: str | None = None,
    decimal: str | None = None,
) -> RowValues:
    """The duration written in each row, in `unit`. Bare numbers are in `file_unit`."""
    spans.check_options(unit, clock, decimal, day)
    notes: list[str] = []
    mark = contents.mark_of([column], decimal)
    if clock is None and (clock := headings.named_clock(column.name)):
        notes.append(f"Times like 1:30 are read as {clock}, as the column's name says.")
    values, has_days = _values(column, file_unit or unit, unit, day, clock, mark or ".")
    sizes = np.abs(values)
    unusable = ~((sizes <= MAX_DURATION) & ((sizes >= MIN_DURATION) | (sizes == 0)))
    values[unusable] = np.nan
    sample = [cell.strip() for cell in column.cells_at(np.flatnonzero(~unusable)[:_SAMPLE])]
    notes += _mark_notes(sample, mark)
    bare = sum(to_float(cell) is not None for cell in sample)
    if file_unit and bare and (bare < len(sample) or file_unit != unit):
        notes.append(f"Numbers without a unit are read as {spans.UNIT_NAMES[file_unit]}.")
    if has_days or (file_unit in ("d", "w") and (file_unit != unit or day != "24h")):
        notes.append(spans.day_note(day))
    if not bare and sample and holds_times_of_day(Sample(column.name, column.rows)):
        notes.append(
            f"{quoted(column.name)} may hold times of day. If so, use the time from a start to an end."
        )
    return RowValues(values, column.skipped(unusable, "not a duration"), notes)


def _values(
    column: Column, file_unit: str, unit: str, day: str, clock: str | None, mark: str
) -> tuple[Floats, bool]:
    """Each cell's value or NaN, and whether any depends on the length of a day."""
    known: dict[str, float] = {}

    def in_unit(bare: spans.Times) -> spans.Times:
        return spans.convert(bare, file_unit, unit, day)

    def value_of(cell: str, for_float: str) -> float:
        if cell not in known:
            try:
                return in_unit(float(for_float))
            except ValueError:
                bare = to_float(tidy(cell), mark)
                value = spans.to_duration(cell, unit, clock, mark, day) if bare is None else in_unit(bare)
                known[cell] = math.nan if value is None else value
        return known[cell]

    parts = [np.empty(0)]
    for batch in column.batches():  # Most batches hold only plain numbers, and need no loop in Python.
        # Spoil what `float` would misread: 1_0, and 1.200 where the point marks thousands.
        pointed = batch.replace(".", "?").replace(",", ".") if mark == "," else batch
        pointed = pointed.replace("_", "?")
        try:
            # The added first and last cells keep numpy from passing over a blank line.
            with np.errstate(over="ignore"):
                parts.append(in_unit(np.loadtxt([f"0{END}{pointed}0"], delimiter=END, comments=None)[1:-1]))
        except ValueError:
            parts.append(np.fromiter(map(value_of, split(batch), split(pointed)), float))
    has_days = any(spans.depends_on_day(cell) for cell, value in known.items() if not math.isnan(value))
    return np.concatenate(parts), has_days


def _mark_notes(sample: list[str], mark: str | None) -> list[str]:
    marked = [cell for cell in sample if "," in cell] or [cell for cell in sample if "." in cell]
    all_doubtful = mark is None and all(re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", cell) for cell in marked)
    if not marked or not ("," in marked[0] or all_doubtful):
        return []
    value = to_float(marked[0], mark or ".")
    example = "" if value is None else f": {quoted(marked[0])} is {value:.15g}"
    return [f"The decimal mark is read as a {'comma' if mark == ',' else 'point'}{example}."]
