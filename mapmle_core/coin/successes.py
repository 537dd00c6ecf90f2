"""A column that counts successes, out of a column of trials or against columns of failures."""

from collections.abc import Sequence

import numpy as np

from mapmle_core._parsing import headings
from mapmle_core._parsing.labels import all_quoted, key
from mapmle_core._parsing.outcomes import PAIRS
from mapmle_core.checks import quoted
from mapmle_core.reading import PLUS, Decisions
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table, contents, roles
from mapmle_core.tables.offers import ByRow
from mapmle_core.tables.roles import Role
from mapmle_core.tables.sample import Sample, correlation

SUCCESS_WORDS = (
    "successes heads wins hits conversions converted clicks opens signups ups orders passed made yes k"
)
_TRIAL_WORDS = (
    "trials n total flips tosses attempts games visitors visits users sessions impressions views sent"
)
_FAILURE_WORDS = "failures tails losses misses failed no"
_FAILURES = Role("failures", "Failures", "", can=lambda x: x.holds_whole_numbers)
_TRIALS = Role("trials", "Out of", "", can=lambda x: x.holds_whole_numbers, none="One observation a row")
_MOST_COLUMNS = 12


class Counts:
    """A table's columns of counts, and how they bound one another."""

    def __init__(self, table: Table, decisions: Decisions) -> None:
        self.table, self.decisions = table, decisions
        counts = [x for name, x in table.samples.items() if x.holds_counts and name not in decisions.reserved]
        self.named = [x for x in counts if x.mentions(f"{_TRIAL_WORDS} {_FAILURE_WORDS}")][:_MOST_COLUMNS]
        self.all = [x for x in counts if not headings.names_a_measure(x.name)][:_MOST_COLUMNS]

    def totals(self, successes: Sample) -> list[Sample]:
        """The columns that it doesn't exceed: first those named like trials, then the largest."""
        able = [
            x
            for x in dict.fromkeys([*self.named, *self.all])
            if x is not successes and _is_within(successes, x)
        ]
        return sorted(able, key=lambda x: 0 if x in self.named else 1 / (1 + x.numbers.sum()))

    def opposite(self, successes: Sample) -> str:
        """The column called "no" beside one called "yes", or the like."""
        tails = next((tails for heads, tails in PAIRS if key(successes.name) in heads), ())
        found = (x.name for x in self.all if len(x.name) > 1 and key(x.name) in tails)
        name = next(found, "") if successes in self.all else ""
        return name if not successes.pair or (name and _excludes(successes, self.table.samples[name])) else ""

    def named_rest(self, successes: Sample) -> Sample | None:
        """The column named like its trials or its failures."""
        if not successes.holds_counts or successes.pair:
            return None
        others = [x for x in self.named if x is not successes]
        fitting = [x for x in others if x.mentions(_FAILURE_WORDS) or _is_within(successes, x)]
        # Where both names are plain, a row with too many successes is a mistake in the file.
        return next(iter(fitting or (others if successes.mentions(SUCCESS_WORDS) else [])), None)

    def has_large_total(self, successes: Sample) -> bool:
        total = self.named_rest(successes)
        return total is not None and bool(np.median(total.numbers) >= 30)

    def is_share(self, sample: Sample) -> bool:
        """Whether it is the smaller of a narrow table's two columns of counts, and grows with the other."""
        return len(self.all) == 2 and self.table.width <= 4 and sample.name in self.shares(surely=True)

    def shares(self, surely: bool = False) -> list[str]:
        """The columns that may be out of a larger one: they grow with it or, less surely, it is in the hundreds."""

        def is_out_of(part: Sample, total: Sample) -> bool:
            return correlation(part, total) > 0.5 or (
                not surely and len(self.all) <= 6 and total.numbers.min() >= 50
            )

        varied = [x for x in self.all if not is_rating(x)]
        return [x.name for x in varied if any(is_out_of(x, total) for total in self.totals(x))]

    def possible_total(self, sample: Sample) -> str:
        return next((x.name for x in self.totals(sample)), "") if sample.holds_whole_numbers else ""

    def mostly_above(self, successes: Sample) -> str:
        """A possible total or else, since a short table may have a slip too, a column that most rows stay below."""
        above = (x.name for x in self.all if 2 * (successes.values < x.values).sum() > len(x))
        return self.possible_total(successes) or next(above, "")

    def likely_rest(self, successes: Sample) -> tuple[str, list[str]]:
        """The likely column of trials, or else those of failures. Neither, if each row is one observation."""
        others, heads = [x.name for x in self.all if x is not successes], self.decisions.settled.get("heads")
        if named := self.named_rest(successes):
            return ("", [named.name]) if named.mentions(_FAILURE_WORDS) else (named.name, [])
        if opposite := self.opposite(successes):
            return "", [opposite] if successes.pair or len(others) > 4 else others
        if heads not in ("", ()) and (heads or is_rating(successes) or not successes.holds_counts):
            return "", []
        total = self.possible_total(successes)
        return total, others if not total and len(others) <= 4 else []

    def choose_rest(self, successes: Sample) -> tuple[list[Column], bool] | None:
        """The columns that go with the successes, and whether they count failures; or None."""
        table, decisions = self.table, self.decisions
        total, likely = self.likely_rest(successes)
        failures = roles.choose_several(
            table, decisions, _FAILURES, [] if "trials" in decisions.settled else likely
        )
        trials = None
        if not failures:
            total = total or (self.mostly_above(successes) if likely else "")
            trials = roles.choose_optional(table, decisions, _TRIALS, [total])
        self._doubt(successes, trials, [x.name for x in failures])
        if trials:
            return [trials], headings.mentions(trials.name, _FAILURE_WORDS)
        return (failures, True) if failures else None

    def _doubt(self, successes: Sample, trials: Column | None, failures: list[str]) -> None:
        others = [x for x in self.all if x is not successes]
        message = f"What is {quoted(successes.name)} out of?"
        totals = self.totals(successes)
        if not (trials or failures):
            is_rare = len(others) <= 2 and not self.shares() and _may_be_rare(successes)
            large = [x.name for x in totals if x.numbers.min() >= 10 and (is_rare or x in self.named)]
            roles.doubt(self.decisions, _TRIALS, None, large, message)
            rivals = [[x.name] for x in others if _excludes(successes, x)] if len(others) == 1 else []
        elif trials and self.table.samples[trials.name] in self.named:
            rivals = []
        else:
            if trials:
                roles.doubt(self.decisions, _TRIALS, trials, [x.name for x in totals], message)
            rivals = [[x.name for x in others]] if len(others) <= 4 and not successes.pair else []
        total = trials.name if trials else ""
        rivals = list(filter(None, rivals))
        if failures and not (self.opposite(successes) or self.named_rest(successes)):
            total = self.mostly_above(successes)
            rivals += [[x.name] for x in others[:2]] + [[]] * bool(total)
        now = f"Out of {quoted(total)}" if total else _TRIALS.none
        wording = {PLUS.join(x): f"Against {all_quoted(x)}" if x else now for x in [failures, *rivals]}
        if "trials" not in self.decisions.answered:
            self.decisions.doubt("failures", message, wording)


def read_successes(table: Table, successes: Column, rest: Sequence[Column], are_failures: bool) -> ByRow:
    heads, others = contents.counts(successes), [contents.counts(column) for column in rest]
    tails = np.sum(others, axis=0) - (0 if are_failures else heads)
    name, names = quoted(successes.name), all_quoted(column.name for column in rest)
    excess = tails < 0
    if excess.sum() > (tails >= 0).sum():
        row = table.row_numbers[excess.argmax()]
        raise InputError(
            f"Row {row:,} has more {name} than {names}, as most do. If those are failures, choose them so."
        )
    skipped = successes.skipped(np.isnan(heads), "not a count") + successes.skipped(
        excess, f"more than its {names}"
    )
    for column, counts in zip(rest, others, strict=True):
        skipped += column.skipped(np.isnan(counts), "not a count")
    tails[excess] = np.nan
    if np.isnan(heads + tails).all():
        raise InputError(f"No row has a count in both {name} and {names}.")
    subject = f"{name} {'against' if are_failures else 'out of'} {names}"
    sides = successes.name, rest[0].name if are_failures and len(rest) == 1 else f"not {successes.name}"
    return ByRow(table, np.column_stack([heads, tails]), skipped, [], "trials", subject, names=sides)


def _is_within(part: Sample, whole: Sample) -> bool:
    return contents.are_few(part.values > whole.values) and bool((part.values < whole.values).any())


def _may_be_rare(sample: Sample) -> bool:
    """Whether 0s and 1s may count something rare: a Poisson count with their mean might well never reach 2."""
    mean = sample.numbers.mean()
    return sample.keys <= {"0", "1"} and len(sample) * (np.log1p(mean) - mean) > np.log(0.001)


def is_rating(sample: Sample) -> bool:
    """A few small numbers are more likely codes, or stars, than counts."""
    return bool(sample.pair) or (
        sample.size <= 11
        and 4 * sample.size <= 3 * len(sample)
        and sample.holds_whole_numbers
        and sample.numbers.max() <= 10
    )


def _excludes(first: Sample, second: Sample) -> bool:
    """Whether the two are ticks for yes and for no, so that a row with neither gave no answer."""
    return first.keys == second.keys == {"0", "1"} and not (first.values * second.values == 1).any()
