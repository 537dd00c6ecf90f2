"""Which column plays which role. Values decide what a column can be; signs, such as its name, decide the order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mapmle_core._parsing import headings
from mapmle_core.reading import Ambiguous, Decisions
from mapmle_core.tables.column import Column
from mapmle_core.tables.sample import Sample
from mapmle_core.tables.table import Table

Test = Callable[[Sample], object]
_MOST_RIVALS = 3


@dataclass(frozen=True)
class Role:
    """A column that a reader needs. It is asked for, unless just one shows the best of the `signs` that any does."""

    option: str  # The argument that names the column.
    label: str
    question: str
    can: Test
    signs: Sequence[Test] = ()
    none: str = ""  # The wording for no column, if the reader can do without.
    takes_first: bool = False  # Of equally likely columns, take the first and don't ask.


def candidates(table: Table, decisions: Decisions, role: Role) -> list[Sample]:
    """The unused columns that can play the role, the likeliest first."""
    able = [x for name, x in table.samples.items() if name not in decisions.roles and role.can(x)]
    return sorted(able, key=lambda sample: _rank(sample, decisions, role))


def likeliest(table: Table, decisions: Decisions, role: Role) -> list[str]:
    """The columns that share the best sign."""
    ranks = {x.name: _rank(x, decisions, role) for x in candidates(table, decisions, role)}
    best = min([*ranks.values(), len(role.signs) - 1])
    return [name for name, rank in ranks.items() if rank == best]


def choose(table: Table, decisions: Decisions, role: Role, likely: Sequence[str] | None = None) -> Column:
    """The column for a role that must be filled. `likely` replaces what the signs say."""
    unused = [name for name in table.names if name not in decisions.roles]
    likely = likeliest(table, decisions, role) if likely is None else likely
    # A file with one column, apart from the row numbers that R and pandas write, leaves no choice.
    alone = [x for x in unused if table.samples[x].filled and not table.is_row_number(x)]
    alone = [x for x in alone if x not in decisions.reserved] or unused
    names = [*(x.name for x in candidates(table, decisions, role)), *unused]
    return table.column(_ask(table, decisions, role, names, likely or (alone if len(alone) == 1 else [])))


def choose_optional(
    table: Table, decisions: Decisions, role: Role, likely: Sequence[str] | None = None
) -> Column | None:
    """The column, or None if none shows a sign. In `likely`, "" stands for none, and an empty list asks."""
    names = [x.name for x in candidates(table, decisions, role)]
    # A program knows its file better than a sample does.
    if decisions.strict and role.option in decisions.settled:
        names += [name for name in table.names if name not in decisions.roles]
    likely = (likeliest(table, decisions, role) or [""]) if likely is None else likely
    name = _ask(table, decisions, role, ["", *names] if likely else [*names, ""], likely)
    return table.column(name) if name else None


def choose_several(table: Table, decisions: Decisions, role: Role, likely: Sequence[str]) -> list[Column]:
    shown = {x.name: x.name for x in candidates(table, decisions, role)}
    names = decisions.pick_several(role.option, role.label, shown, likely) if shown else ()
    decisions.roles |= dict.fromkeys(names, role.label)
    return [table.column(name) for name in names]


def doubt(decisions: Decisions, role: Role, used: Column | None, rivals: Sequence[str], message: str) -> None:
    """Have the result shown with each of the `rivals` in this role too. Among them, "" stands for no column."""
    names = list(dict.fromkeys([used.name if used else "", *rivals]))[: 1 + _MOST_RIVALS]
    decisions.doubt(role.option, message, {x: f"{role.label}: {x}" if x else role.none for x in names})


def _rank(sample: Sample, decisions: Decisions, role: Role) -> int:
    """The place of the first sign that it shows. An id comes last, but can still be chosen."""
    if sample.is_identifier or sample.name in decisions.reserved:
        return len(role.signs) + 1
    if sample.is_remark and not (sample.pair or headings.asks_a_question(sample.title)):
        return len(role.signs)
    return next((place for place, sign in enumerate(role.signs) if sign(sample)), len(role.signs))


def _ask(table: Table, decisions: Decisions, role: Role, names: Sequence[str], likely: Sequence[str]) -> str:
    shown = {x: table.samples[x].described() if x else role.none for x in dict.fromkeys(names)}
    default = likely[0] if len(likely) == 1 or (likely and role.takes_first) else None
    name = decisions.ask(Ambiguous(role.question, role.option, shown, role.label), default)
    if name:
        decisions.roles[name] = role.label
    return name
