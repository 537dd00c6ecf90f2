"""The two ways to run a topic's reader on a table: for the File dialog, and for a program."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing.kinds import TEXT, kind
from mapmle_core.checks import quoted
from mapmle_core.reading import Ambiguous, Decisions, Offer, Reading, Settled
from mapmle_core.results import InputError
from mapmle_core.tables.column import Column
from mapmle_core.tables.grid import Indices
from mapmle_core.tables.skipped import SkippedRows
from mapmle_core.tables.table import Table

T = TypeVar("T")
Reader = Callable[[Table, Decisions], Reading[T]]


@dataclass(frozen=True)
class ByRow:
    """Two numbers for each row of `table`, or NaN if it is skipped. A topic adds them up, or `groups` divides them."""

    table: Table
    values: Floats
    skipped: SkippedRows
    notes: list[str]
    kind: str = ""  # Each topic has its own few.
    subject: str = ""  # What is counted or timed, in the file's words.
    unit: str = ""
    names: tuple[str, ...] = ()
    times_seen: Indices | None = None  # If given, each row stands for so many.
    period: tuple[float, float, float] = (
        0,
        0,
        1,
    )  # For moments: the watch's start and end, and the unit's length.


def offer(reader: Reader[T], table: Table, settled: Settled) -> Offer[T]:
    """The reading, with the table's notes before its own; or the question or error that stops it."""
    decisions = Decisions(settled)
    try:
        reading = _with_doubts(reader, table, decisions)
    except InputError as problem:
        problem.__context__ = None  # A traceback would keep the whole file in memory.
        return Offer(tuple(decisions.choices), problem.with_traceback(None), decisions.roles)
    return Offer(reading.choices, reading, decisions.roles)


def read(
    reader: Reader[T], table: Table, choices: Mapping[str, object], known: Collection[str]
) -> Reading[T]:
    """The same reading, but a question or an error is raised, and so is a choice that is misspelled."""
    for option in choices:
        if option not in known:
            raise InputError(f"There is no choice called {option}. The choices are {', '.join(known)}.")
    return _with_doubts(reader, table, Decisions(choices, strict=True))


def _with_doubts(reader: Reader[T], table: Table, decisions: Decisions) -> Reading[T]:
    if table.n_rows == 0:
        raise InputError("The table has no rows of data.")
    opened: dict[str, Column] = {}
    table = replace(table, opened=opened)
    try:
        reading = decisions.finished(reader(table, decisions), table.notes)
        doubts = [_each_way(reader, table, decisions, doubt, reading) for doubt in decisions.doubts]
        return replace(reading, doubts=tuple(doubt for doubt in doubts if len(doubt.choices) > 1))
    finally:
        opened.clear()


def _each_way(
    reader: Reader[T], table: Table, decisions: Decisions, doubt: Ambiguous, first: Reading[Any]
) -> Ambiguous:
    """The doubt with the result of each choice. One that fails, or changes nothing, is dropped."""
    (used, words), *rivals = doubt.choices.items()
    shown, results = {used: f"{words} → {first.summary}"}, [_result(first)]
    for value, words in rivals:
        if doubt.option == "ended" and value in decisions.roles:  # It has since been taken to group the rows.
            continue
        try:
            rival = reader(table, Decisions({**decisions.settled, doubt.option: value}))
        except Ambiguous:
            shown[value] = f"{words} → one more question"
        except InputError:
            continue
        else:
            if _result(rival) not in results:
                shown[value] = f"{words} → {rival.summary}"
                results.append(_result(rival))
    return Ambiguous(str(doubt), doubt.option, shown)


def _result(reading: Reading[Any]) -> object:
    """Events are equal if their totals are, although other waits may have ended."""
    return reading.data, getattr(reading.data, "entries", None)


def without_second_header(table: Table, column: Column, decisions: Decisions) -> Table:
    """The table without its first row, if that may be more of the header and the user says that it is.

    A reader of labels has to ask, since any words pass for a label.
    """
    if not table.starts_doubtfully or column.labels.codes[0] < 0 or column.labels.counts[0] > 1:
        return table
    shown = {"header": "Part of the header", "data": f"Data: {quoted(column.labels.names[0])} counts once"}
    message = f"Row {table.row_numbers[0]} looks unlike the rows under it. What is it?"
    answer = decisions.ask(Ambiguous(message, "first_row", shown, f"Row {table.row_numbers[0]} is"))
    return table.without_first_row() if answer == "header" else table


def refuse_if_words(sample: Column, wanted: str) -> None:
    """A long column of words is refused on its sample, since listing a million skipped rows takes seconds."""
    if len(sample.filled) > 100 and all(kind(cell.removesuffix("+")) == TEXT for cell in sample.filled):
        raise InputError(
            f"{quoted(sample.name)} holds words, such as {quoted(sample.filled[0])}, not {wanted}."
        )
