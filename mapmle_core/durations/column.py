"""Durations from a file: which column holds them, in what unit, and what each row gives."""

import math
import re
from functools import partial
from itertools import repeat

import numpy as np

from mapmle_core import checks
from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing import headings, spans
from mapmle_core._parsing.labels import all_quoted, listed, tidy
from mapmle_core._parsing.numbers import to_float
from mapmle_core.checks import quoted
from mapmle_core.durations import elapsed
from mapmle_core.durations.data import MAX_DURATION, MIN_DURATION, Durations
from mapmle_core.durations.elapsed import RowValues
from mapmle_core.reading import Ambiguous, Decisions, Offer, Reading, Settled
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table, contents, offers
from mapmle_core.tables.grid import END, split
from mapmle_core.tables.skipped import SkippedRows

_CHOICES = ("column", "start", "file_unit", "day", "decimal", "clock", "dates", "by")
_TASK_WORDS = "task issue ticket story description aufgabe beschreibung tâche tarea"
_ACTUAL_WORDS = f"{headings.DURATION_WORDS} actual actuals logged worked tracked"
_BARE_NUMBER = re.compile(r"(?<![^\0])[\s+−-]*+[\d.,][\d.,'’\s]*+(?:[eE][+-]?\d+)?(?=\0)")
_SAMPLE = 300


def from_table(table: Table, unit: str = "h", **choices: str) -> Reading[Durations]:
    """Read durations from a table, as the File dialog first offers them.

    Parameters
    ----------
    table : tables.Table
    unit : {"ms", "s", "min", "h", "d"}
        The unit of the result. It says nothing about the file.
    **choices : str
        `column`, of durations or end times; `start`; `file_unit`, the unit of bare numbers; `by`; and `day`,
        `decimal`, `clock` and `dates`. Where the table doesn't settle one that is needed, `Ambiguous` is raised.

    Returns
    -------
    Reading of Durations

    Examples
    --------
    >>> from mapmle_core import tables
    >>> table = tables.read(b"Issue id,Time Spent\\n1001,5400\\n1002,1800", "issues.csv")
    >>> from_table(table, unit="h", file_unit="s").data.values.tolist()
    [1.5, 0.5]
    """
    return offers.read(partial(_read, unit=unit), table, choices, _CHOICES)


def offer(table: Table, settled: Settled, unit: str) -> Offer[Durations]:
    return offers.offer(partial(_read, unit=unit), table, settled)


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
    """Read one duration from each row.

    Parameters
    ----------
    column : tables.Column
        The durations or, with `start`, the end times.
    unit : {"ms", "s", "min", "h", "d"}
        The unit of bare numbers and of the result.
    clock, decimal : str, optional
        As for `parse`.
    start : tables.Column, optional
        The start times.
    dates : {"day-first", "month-first"}, optional
        What 03/04/2026 means. Without it, such a date raises `Ambiguous` if it matters.
    by : tables.Column, optional
        Names of tasks. The rows of each task are added up.

    Returns
    -------
    Reading of Durations

    Examples
    --------
    >>> from mapmle_core import tables
    >>> from_column(tables.read(b"time\\n90 min\\n2", "tasks.csv").column("time")).data.mean
    1.75
    """
    spans.check_options(unit, clock, decimal)
    if start is not None:
        return _reading(elapsed.between(start, column, unit, dates), column, by)
    rows = _written(column, unit, unit, "24h", clock, decimal)
    named = headings.named_unit(column.title)
    if named not in (None, unit) and _first_bare_number(column):
        rows.notes.append(
            f"The name {quoted(column.name)} suggests {spans.UNIT_NAMES[named or unit]}, but its numbers are "
            f"read as {spans.UNIT_NAMES[unit]}. Change the unit if that is wrong."
        )
    return _reading(rows, column, by)


def _read(table: Table, decisions: Decisions, unit: str) -> Reading[Durations]:
    checks.choice("The unit", unit, spans.SECONDS)
    samples = table.samples
    moments = [name for name, sample in samples.items() if elapsed.holds_moments(sample)]
    ranks = {name: _rank(sample) for name, sample in samples.items()} | elapsed.end_ranks(table, moments)
    likeliest = offers.lowest_ranked(ranks, up_to=1)
    # "Σ Time Spent" and "Duration (decimal)" restate a column with a plainer name.
    if len(set(map(_stem, likeliest))) == 1:
        likeliest = [min(likeliest, key=len)]
    column = offers.pick_column(table, decisions, "durations or end times", ranks, likeliest)
    if start := _pick_start(table, column, moments, decisions):
        rows = decisions.settle(partial(elapsed.between, start, column, unit), "dates")
        rows.notes.insert(0, f"Each duration is {quoted(column.name)} minus {quoted(start.name)}.")
    else:
        offers.refuse_if_words(samples[column.name], "durations")
        rows = _settled(table, column, unit, decisions)
    if np.isnan(rows.values).all():
        example = f" Row {rows.skipped[0].row:,}: {rows.skipped[0].reason}." if rows.skipped else ""
        raise InputError(f"No row of {quoted(column.name)} gives a duration.{example}")
    return _reading(rows, column, _pick_tasks(table, column, moments, decisions, rows.notes))


def _pick_tasks(
    table: Table, durations: Column, moments: list[str], decisions: Decisions, notes: list[str]
) -> Column | None:
    """The column by which rows are added up, if one is chosen. A likely one is only mentioned in `notes`."""
    samples = table.samples
    names = [name for name in samples if name != durations.name and name not in moments]
    if not decisions.strict:
        names = [name for name in names if _groups_rows(samples[name], len(durations))]
    by = offers.pick_other(table, decisions, "by", "Add up the rows of each", names, "", "Each row is a task")
    if by is not None:
        return by
    for name in names:
        names_tasks = headings.is_only(name, f"{_TASK_WORDS} key id name")
        if names_tasks and max(samples[name].labels.counts, default=0) > 1:
            notes.append(f"Some rows have the same {quoted(name)}. If they are one task, add them up by it.")
            break
    return None


def _rank(column: Column) -> int:
    """0 for a column that surely holds durations, up to 4 for one that surely does not."""
    name = column.title
    readable = [cell for cell in column.filled if spans.to_duration(cell, "h", "h:mm")]
    is_named = headings.names_a_duration(name) or headings.mentions(name, "actual actuals")
    if not readable or (2 * len(readable) <= len(column.filled) and not is_named):
        return 4
    if elapsed.holds_times_of_day(column) or (contents.is_identifier(column) and not is_named):
        return 4
    if headings.mentions(name, elapsed.PLAN_WORDS):
        return 2 if is_named or headings.mentions(name, "estimate time") else 3
    is_plain = headings.mentions(name, _ACTUAL_WORDS) or headings.is_only(
        name, f"time in {headings.UNIT_WORDS}"
    )
    if is_named and is_plain and 2 * len(readable) >= len(column):
        return 0
    has_units = 2 * sum(to_float(cell) is None for cell in readable) > len(readable)
    return 1 if is_named or has_units or headings.mentions(name, "time zeit temps tiempo") else 3


def _stem(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", name.lower())) - {"σ", "decimal", "rounded", "h"}


def _groups_rows(sample: Column, n_rows: int) -> bool:
    """Whether some label may stand on several rows. A sample of a long table can miss the repeats."""
    counts = sample.labels.counts
    is_label = not contents.holds_numbers(sample) or headings.names_an_identifier(sample.name)
    return is_label and len(counts) > 1 and (max(counts) > 1 or len(sample) < n_rows)


def _pick_start(table: Table, end: Column, moments: list[str], decisions: Decisions) -> Column | None:
    starts = [name for name in moments if name != end.name]
    if end.name not in moments or not starts:
        given = decisions.settled.get("start") if decisions.strict else None
        return table.column(str(given)) if given else None
    likely = elapsed.likely_starts(table, starts, end.name)
    shown = {name: table.samples[name].described() for name in starts}
    if (rank := _rank(table.samples[end.name])) < 4:  # 01:30:00 may be a time of day or a duration.
        shown = {"": "None: these are durations"} | shown
        likely = [""] if rank < 3 else likely
    question = Ambiguous(
        f"{quoted(end.name)} holds end times. Which column holds the starts?", "start", shown, "Start"
    )
    start = decisions.ask(question, likely[0] if len(likely) == 1 else None)
    return table.column(start) if start else None


def _settled(table: Table, column: Column, unit: str, decisions: Decisions) -> RowValues:
    """The durations written in the column, once their unit and the length of a day are known."""
    file_unit = unit
    if number := _first_bare_number(column):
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
        partial(_written, column, file_unit if number else None, unit, day), "decimal", "clock"
    )
    if headings.mentions(column.name, elapsed.PLAN_WORDS):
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


def _first_bare_number(column: Column) -> str | None:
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


def _written(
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
    if not bare and sample and elapsed.holds_times_of_day(column):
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


def _reading(rows: RowValues, column: Column, by: Column | None) -> Reading[Durations]:
    by_row, skipped, notes = rows
    values = by_row[~np.isnan(by_row)]
    if len(column) and not len(values):
        notes.append(f"No row of {quoted(column.name)} gives a duration. Choose another column.")
    if by is not None:
        column.check_beside(by)
        values = _sums(by_row, by, notes)
        nameless = np.flatnonzero(by.labels.codes < 0)
        reasons = repeat(f"no {quoted(by.name)} to add it to")
        skipped += SkippedRows.of(by.rows.row_numbers[nameless], column.cells_at(nameless), reasons)
    if len(negative := values[values < 0]):
        notes.append(spans.negatives_note(len(negative), negative[0]))
    if (values <= 0).any():
        numbers = column.rows.row_numbers[by_row <= 0].tolist()
        which = f"Row {numbers[0]} is" if len(numbers) == 1 else f"Rows {listed(list(map(str, numbers)))} are"
        notes.append(f"{which} 0 or less, which the log-normal can't take.")
    if len(values) > 3 and values[-1] > 0 and math.isclose(values[-1], values[:-1].sum()):
        notes.append(
            f"The last value, {values[-1]:g}, is the sum of the others. If it is a total, remove it."
        )
    return Reading(Durations.from_values(values), skipped, tuple(notes))


def _sums(values: Floats, by: Column, notes: list[str]) -> Floats:
    tasks = by.labels
    counted = ~np.isnan(values) & (tasks.codes >= 0)
    entries = np.bincount(tasks.codes[counted], minlength=len(tasks.names))
    sums = np.bincount(tasks.codes[counted], values[counted], len(tasks.names))[entries > 0]
    notes += tasks.notes
    notes.append(f"Added up {counted.sum():,} rows into {len(sums):,}, one for each {quoted(by.name)}.")
    if len(incomplete := np.flatnonzero((entries > 0) & (entries < tasks.counts))):
        names = all_quoted(tasks.names[code] for code in incomplete)
        notes.append(f"A row of {names} was skipped, so that task's sum may be too small.")
    return sums.astype(float)
