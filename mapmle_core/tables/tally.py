"""The column that says how many observations each row stands for."""

import math
from collections import Counter

import numpy as np

from mapmle_core._parsing import headings
from mapmle_core.checks import quoted
from mapmle_core.reading import Decisions
from mapmle_core.tables import roles
from mapmle_core.tables.column import Column
from mapmle_core.tables.roles import Role
from mapmle_core.tables.sample import Sample
from mapmle_core.tables.table import Table

_TALLY = Role(
    "counts",
    "Counted in",
    "Each label appears once. Which column says how often it was seen?",
    can=lambda x: x.holds_whole_numbers,
    signs=(lambda x: x.is_called(headings.TALLY_WORDS),),
    none="One observation a row",
)
_DOUBT = "Does each row stand for several observations?"
_LIKELY = 1  # A full 2 × 2 table avoids 1.5 repeats.


def choose(table: Table, decisions: Decisions, labels: Column, may_ask: bool = False) -> Column | None:
    counts = [x for x in roles.candidates(table, decisions, _TALLY) if x.holds_counts and x.numbers.any()][:8]
    named = [x for x in counts if x.is_called(headings.TALLY_WORDS)]
    plausible = [x for x in counts if not headings.names_a_measure(x.name)]
    cells = table.samples[labels.name].filled
    if len(set(cells)) == len(cells):
        likely = [x.name for x in named[:1] or (plausible if len(counts) == 1 else [])]
        return roles.choose_optional(table, decisions, _TALLY, likely or ([] if counts and may_ask else [""]))

    # An experiment with one result for each treatment looks the same, so without a name this is only a doubt.
    is_alone = len(counts) == 1  # Then it takes less to make it a tally.
    crossed = [x.name for x in counts if _avoided_repeats(table, x) >= _LIKELY / (2 if is_alone else 1)]
    lists_things = table.width > 6 or any(
        headings.names_an_identifier(x.name) or x.mentions("summary title") for x in table.samples.values()
    )
    likely = [x.name for x in named if x.name in crossed or not lists_things]
    likely = likely[:1] or [""]
    tally = roles.choose_optional(table, decisions, _TALLY, likely)
    if not (is_alone and named and crossed):
        rivals = [*(x.name for x in named if np.median(x.numbers) > 0), *crossed]
        rivals += [*(x.name for x in plausible if _is_loose_tally(table, x)), ""]
        roles.doubt(decisions, _TALLY, tally, rivals, _DOUBT)
    return tally


def frequencies(table: Table, decisions: Decisions, values: Column) -> Column | None:
    """The column that says how often each measured value was seen. It is never taken unasked."""
    counts = [x for x in roles.candidates(table, decisions, _TALLY) if x.holds_counts]
    sample = table.samples[values.name]
    is_table = table.width == 2 and sample.rises and not sample.repeats
    rivals = [x.name for x in counts if is_table or (x.is_called(headings.TALLY_WORDS) and table.width <= 4)]
    tally = roles.choose_optional(table, decisions, _TALLY, [""])
    roles.doubt(decisions, _TALLY, tally, rivals, _DOUBT)
    return tally


def note(tally: Column) -> str:
    return f"Each row counts as often as {quoted(tally.name)} says."


def _factors(table: Table, counts: Sample) -> list[Sample]:
    """The other columns that hold labels, or numbers that serve as labels."""
    return [x for x in table.informative if x is not counts and (not x.holds_numbers or 2 * x.size <= len(x))]


def _combinations(factors: list[Sample]) -> list[int]:
    """How many rows have each combination of labels."""
    return list(Counter(zip(*(x.labels.codes for x in factors), strict=True)).values())


def _avoided_repeats(table: Table, counts: Sample) -> float:
    """In a tally no two rows have the same labels. If so here, this many pairs of rows would have them by chance."""
    factors = _factors(table, counts)
    fits = 1 < len(factors) <= 8 and table.n_rows <= math.prod(x.size + 1 for x in factors)
    if not (fits and all(x.repeats for x in factors)) or max(_combinations(factors)) > 1:
        return 0
    chance = math.prod(float(((np.bincount(x.labels.codes + 1) / len(x)) ** 2).sum()) for x in factors)
    return math.comb(len(counts), 2) * chance


def _is_loose_tally(table: Table, counts: Sample) -> bool:
    """Labels may repeat, in a tally that lost a column or was added to. Then they repeat little, or evenly."""
    factors = _factors(table, counts)
    # Counts reach down towards 0, as ages and heights don't. Rows that have names or ids are single things.
    is_spread = counts.numbers.std() > 0.35 * counts.numbers.mean() and counts.numbers.max() > 5
    are_things = any(x.mentions("id") and not table.is_row_number(x.name) for x in table.samples.values())
    if are_things or not is_spread or not all(x.repeats or x.holds_dates for x in factors):
        return False
    rows = _combinations(factors)
    return len(factors) == table.width - 1 and (len(counts) <= 3 * len(rows) or len(set(rows)) == 1)
