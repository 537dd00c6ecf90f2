"""The hypotheses page's settings, and the fit that they describe."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from mapmle_core import InputError, checks, coin, hypotheses
from mapmle_core._parsing.numbers import to_count, to_float
from mapmle_core.hypotheses import MAX_HYPOTHESES
from mapmle_ui.state import fields
from mapmle_ui.state.fields import only
from mapmle_ui.state.memo import remembered
from mapmle_ui.state.settings import Settings
from mapmle_ui.widgets.grid import Row, rows_of

SOURCES = {"typed": "Typed in", "coins": "From coin flips", "numbered": "From numbers 1 to N"}
COLUMNS = {
    "typed": {"names": "Hypothesis", "prior": "Prior", "likelihood": "Likelihood"},
    "coins": {"biases": "Chance of heads", "prior": "Prior"},
    "numbered": {"sizes": "N, or a range", "prior": "Prior of each"},
}
MOST_ROWS = 20
_RANGE = re.compile(r"(.+?) *(?:\.\.\.?|…|–|-|to) *(.+)")


@dataclass(frozen=True, kw_only=True)
class HypothesesSettings(Settings):
    """Every cell and the data are kept as typed. `earlier` holds numbers that have become part of the prior."""

    source: str = fields.choice("typed", list(SOURCES))
    names: Row = fields.cells((), MOST_ROWS, when=only("source", "typed"))
    biases: Row = fields.cells((), MOST_ROWS, when=only("source", "coins"))
    sizes: Row = fields.cells((), MOST_ROWS, when=only("source", "numbered"))
    prior: Row = fields.cells((), MOST_ROWS, prior=True)
    likelihood: Row = fields.cells((), MOST_ROWS, when=only("source", "typed"))
    flips: str = fields.text(5_000, when=only("source", "coins"))
    seen: str = fields.text(5_000, when=only("source", "numbered"))
    earlier: str = fields.text(5_000, when=only("source", "numbered"))
    first: str = fields.text(200)
    second: str = fields.text(200)
    other_priors: Mapping[str, Row] = field(default_factory=dict)  # They wait here, by source.

    @property
    def rows(self) -> list[Row]:
        return rows_of(self, list(COLUMNS[self.source]))

    @property
    def observed(self) -> str:
        return {"typed": "", "coins": self.flips, "numbered": self.seen}[self.source]

    @property
    def has_data(self) -> bool:
        return bool("".join(self.likelihood if self.source == "typed" else self.observed).strip())

    @property
    def fit(self) -> hypotheses.Fit:
        return _fit(self.source, self.rows, self.observed, self.earlier)


def completed(settings: HypothesesSettings) -> HypothesesSettings:
    """A table that is not given at all starts as an example. Part of one never borrows an example's numbers."""
    if settings.rows:
        return settings
    if settings.source == "coins":
        return replace(settings, biases=("1/4", "1/2", "3/4"), flips=settings.flips or "HHT")
    if settings.source == "numbered":
        return replace(settings, sizes=("6", "8", "12"), seen=settings.seen or "1")
    return replace(settings, names=("ill", "well"), prior=("1%", "99%"), likelihood=("0.9", "0.05"))


def unnamed(row: int) -> str:
    return f"H{row + 1}"


def numbers_in(text: str) -> list[int]:
    """Commas separate here, so a comma that could mark thousands is refused."""
    if re.fullmatch(r"[^,]*(?<!\d)[1-9]\d{0,2},\d{3}(?!\d)[^,]*", text) or re.search(
        r"\d,\d{3}.*, |, .*\d,\d{3}", text
    ):
        raise InputError(
            f"A comma in {checks.quoted(text)} could mark thousands. Write 1200 for one number, or 1, 200 for two."
        )
    return [to_count("A number seen", word) for word in re.findall(r"[^\s,;]+", text)]


def sizes_in(cell: str) -> range:
    ends = _RANGE.fullmatch(cell.strip())
    low, high = (to_count("N", end.strip()) for end in (ends.groups() if ends else (cell, cell)))
    if low > high:
        raise InputError(f"The range {checks.quoted(cell)} must start at its lower end.")
    return range(low, high + 1)


@remembered
def _fit(source: str, rows: list[Row], observed: str, earlier: str) -> hypotheses.Fit:
    """Empty rows are passed over. A column that is wholly empty favours no row."""
    filled = {place: [cell.strip() for cell in row] for place, row in enumerate(rows) if "".join(row).strip()}
    if not filled:
        raise InputError("Enter some hypotheses in the table.")
    labels, *columns = zip(*filled.values(), strict=True)
    for title, column in zip(("prior", "likelihood"), columns, strict=False):
        _check_one_scale(title, column)
    prior, *typed = (column if any(column) else ("1",) * len(column) for column in columns)
    if source == "typed":
        names = [label or unnamed(place) for place, label in zip(filled, labels, strict=True)]
        return hypotheses.fit(names, prior, typed[0])
    if source == "coins":
        flips = coin.parse(observed)
        chances = hypotheses.coin_likelihoods(labels, flips.heads, flips.tails, flips.ordered)
        return hypotheses.fit([f"θ = {label}" for label in labels], prior, chances)
    return _numbered(labels, prior, numbers_in(observed), numbers_in(earlier))


def _check_one_scale(title: str, column: Row) -> None:
    """Beside 9%, a bare 90 would be 9,000%. A likelihood of 1 is a common way to say "certain"."""
    percentage = next((cell for cell in column if "%" in cell), None)
    for cell in column if percentage else ():
        value = None if "%" in cell else to_float(cell)
        if value is not None and (value > 1 or (value == 1 and title == "prior")):
            raise InputError(
                f"The {title} {checks.quoted(cell)} stands beside {checks.quoted(percentage)}. "
                "Write % after every percentage, or after none."
            )


def _numbered(cells: Row, prior: Row, seen: list[int], earlier: list[int]) -> hypotheses.Fit:
    ranges = [sizes_in(cell) for cell in cells]
    checks.count("The number of hypotheses", sum(map(len, ranges)), 1, MAX_HYPOTHESES)
    sizes = [size for each in ranges for size in each]
    weights: list[Fraction] = []
    for cell, each, weight in zip(cells, ranges, prior, strict=True):
        weights += [hypotheses.exact(f"The prior of {checks.quoted(cell)}", weight)] * len(each)
    names = [str(size) for size in sizes]
    if earlier:
        weights = list(hypotheses.fit(names, weights, hypotheses.numbered_likelihoods(sizes, earlier)).scores)
    return hypotheses.fit(names, weights, hypotheses.numbered_likelihoods(sizes, seen))
