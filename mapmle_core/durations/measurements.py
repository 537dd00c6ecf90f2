"""Plain measurements from a file: any column of numbers, in no unit."""

import numpy as np

from mapmle_core._parsing.labels import tidy
from mapmle_core.durations.data import Durations
from mapmle_core.reading import Decisions, Offer, Reading, Settled
from mapmle_core.tables import Table, contents, offers


def offer(table: Table, settled: Settled) -> Offer[Durations]:
    return offers.offer(_read, table, settled)


def _read(table: Table, decisions: Decisions) -> Reading[Durations]:
    ranks = {
        name: 0 if contents.holds_numbers(sample) and not contents.is_identifier(sample) else 1
        for name, sample in table.samples.items()
    }
    column = offers.pick_column(table, decisions, "measurements", ranks, offers.lowest_ranked(ranks, up_to=0))
    offers.refuse_if_words(table.samples[column.name], "numbers")
    mark = decisions.settle(lambda decimal=None: contents.mark_of([column], decimal), "decimal")
    values = contents.numbers([tidy(cell) for cell in column.cells], mark or ".")
    unusable = ~np.isfinite(values)
    return Reading(Durations.from_values(values[~unusable]), column.skipped(unusable, "not a number"))
