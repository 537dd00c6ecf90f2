"""Plain measurements from a file: any column of numbers, in no unit."""

from functools import partial

import numpy as np

from mapmle_core._parsing.labels import tidy
from mapmle_core.checks import quoted
from mapmle_core.durations.column import DIVISOR, span
from mapmle_core.durations.data import Durations
from mapmle_core.reading import Decisions, Offer, Reading, Settled
from mapmle_core.tables import Table, contents, offers, roles
from mapmle_core.tables.roles import Role

_VALUE = Role(
    "column", "Value", "Which column holds the measurements?", lambda x: x.holds_numbers, (lambda _: True,)
)


def offer(table: Table, settled: Settled) -> Offer[Durations]:
    return offers.offer(_read, table, settled)


def _read(table: Table, decisions: Decisions) -> Reading[Durations]:
    column = roles.choose(table, decisions, _VALUE)
    offers.refuse_if_words(table.samples[column.name], "numbers")
    divisor = roles.choose_optional(table, decisions, DIVISOR)
    columns = [column, divisor] if divisor else [column]
    mark = decisions.settle(partial(contents.mark_of, columns), "decimal") or "."
    values, *below = (contents.numbers([tidy(cell) for cell in x.cells], mark) for x in columns)
    skipped = column.skipped(~np.isfinite(values), "not a number")
    if divisor:
        values /= np.where(below[0] == 0, np.nan, below[0])
        skipped += divisor.skipped(~np.isfinite(values), "can't be divided by")
    data = Durations.from_values(values[np.isfinite(values)])
    names = " ÷ ".join(quoted(x.name) for x in columns)
    return Reading(
        data, skipped, summary=f"{data.n:,} values, {span(data.smallest, data.largest, '')}", subject=names
    )
