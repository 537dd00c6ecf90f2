"""The two ways to run a topic's reader on a table: for the File dialog, and for a program."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeVar

from mapmle_core.reading import Ambiguous, Decisions, Offer, Reading, Settled
from mapmle_core.results import InputError
from mapmle_core.tables.column import Column
from mapmle_core.tables.table import Table

T = TypeVar("T")
Reader = Callable[[Table, Decisions], Reading[T]]


def offer(reader: Reader[T], table: Table, settled: Settled) -> Offer[T]:
    """The reading, with the table's notes before its own; or the question or error that stops it."""
    decisions = Decisions(settled)
    try:
        reading = decisions.finished(reader(table, decisions), table.notes)
    except InputError as problem:
        problem.__context__ = None  # a traceback would keep the whole file in memory
        return Offer(tuple(decisions.choices), problem.with_traceback(None))
    return Offer(reading.choices, reading)


def read(
    reader: Reader[T], table: Table, choices: Mapping[str, object], known: Collection[str]
) -> Reading[T]:
    """The same reading, but a question or an error is raised, and so is a choice that is misspelled."""
    for option in choices:
        if option not in known:
            raise InputError(f"There is no choice called {option}. The choices are {', '.join(known)}.")
    decisions = Decisions(choices, strict=True)
    return decisions.finished(reader(table, decisions), table.notes)


def pick_column(
    table: Table, decisions: Decisions, what: str, ranks: Mapping[str, int], likeliest: Sequence[str]
) -> Column:
    """The column that holds `what`. Unless exactly one is `likeliest`, the user is asked, lowest rank first."""
    samples = table.samples
    shown = {name: samples[name].described() for name in sorted(samples, key=ranks.__getitem__)}
    if len(shown) == 1:
        likeliest = table.names
    question = Ambiguous(f"Which column holds the {what}?", "column", shown, f"Column of {what}")
    return table.column(decisions.ask(question, likeliest[0] if len(likeliest) == 1 else None))


def pick_other(
    table: Table, decisions: Decisions, option: str, label: str, names: Sequence[str], default: str, none: str
) -> Column | None:
    """One of the columns `names`, or None, which is worded as `none`."""
    name = decisions.pick(option, label, {"": none} | {name: name for name in names}, default)
    return table.column(name) if name else None


def best(ranks: Mapping[str, int], worst: int) -> list[str]:
    """The names that share the lowest rank, unless that is above `worst`."""
    lowest = min(*ranks.values(), worst)
    return [name for name, rank in ranks.items() if rank == lowest]
