"""A table of hypotheses: Bayes' theorem with one row for each thing that might be true."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

from mapmle_core import _notebook, checks
from mapmle_core._parsing import series
from mapmle_core._parsing.numbers import typed_number
from mapmle_core.limits import MAX_LABEL_CHARACTERS
from mapmle_core.results import InputError, NotUnique, Undefined, Unique

__all__ = ["Fit", "coin_likelihoods", "fit", "numbered_likelihoods"]

MAX_HYPOTHESES = 10_000
MAX_FLIPS = 1_000  # Ties are decided in fractions, whose digits grow with the data.
MAX_SEEN = 100
Exact: TypeAlias = Fraction | float | str  # 0.1, "1/10" and "10%" all mean one tenth.
Estimate: TypeAlias = Unique[str] | NotUnique | Undefined

_PLAIN = re.compile(r"\d{1,30}/0{0,29}[1-9]\d{0,29}|(\d{1,30}\.?\d{0,30}|\.\d{1,30})(e-?\d{1,4})?", re.ASCII)
_LONG_BITS, _MOST_EXACT_BITS = 200, 40_000
_NONE_POSSIBLE = Undefined("None of the hypotheses thought possible could have given these data.")


@dataclass(frozen=True)
class ExactTable:
    """The arithmetic in fractions: posterior = prior × likelihood / evidence."""

    prior: tuple[Fraction, ...]
    product: tuple[Fraction, ...]
    evidence: Fraction
    posterior: tuple[Fraction, ...] | Undefined


@dataclass(frozen=True)
class Fit:
    """What the data and the prior say about each hypothesis. `fit` makes one.

    Attributes
    ----------
    names : tuple of str
    weights, likelihood : tuple of Fraction
        The prior's weights and the likelihoods, as they were given.
    prior, posterior : tuple of float
        Each sums to 1. The posterior is `Undefined` if every product of prior and likelihood is 0.
    evidence : float
    mle, map : Unique, NotUnique or Undefined
        A value is a name.
    exact : ExactTable
        `prior`, `product`, `evidence` and `posterior` as fractions. It is slow for thousands of rows.

    Examples
    --------
    >>> print(*fit(names=("ill", "well"), prior=(1, 99), likelihood=(0.9, 0.05)).exact.posterior)
    2/13 11/13
    """

    names: tuple[str, ...]
    weights: tuple[Fraction, ...]
    likelihood: tuple[Fraction, ...]

    @cached_property
    def scores(self) -> tuple[Fraction, ...]:
        """Weight × likelihood, to which the posterior is proportional."""
        return tuple(weight * chance for weight, chance in zip(self.weights, self.likelihood, strict=True))

    @cached_property
    def prior(self) -> tuple[float, ...]:
        return shares(self.weights)

    @cached_property
    def posterior(self) -> tuple[float, ...] | Undefined:
        return shares(self.scores) if any(self.scores) else _NONE_POSSIBLE

    @cached_property
    def precise_evidence(self) -> Fraction:
        """The evidence to a float's digits, even where it is too small for a float."""
        if isinstance(self.posterior, Undefined):
            return Fraction(0)
        # Each sum is its largest term divided by that term's share.
        return max(self.scores) / max(self.weights) * Fraction(max(self.prior) / max(self.posterior))

    @property
    def evidence(self) -> float:
        return float(self.precise_evidence)

    @cached_property
    def mle_rows(self) -> tuple[int, ...]:
        return _highest(self.likelihood)

    @cached_property
    def map_rows(self) -> tuple[int, ...]:
        return _highest(self.scores)

    @property
    def mle(self) -> Estimate:
        return self._maximum(self.mle_rows, "likelihood")

    @property
    def map(self) -> Estimate:
        return self._maximum(self.map_rows, "posterior")

    @cached_property
    def exact(self) -> ExactTable:
        total = sum(self.weights)
        prior = tuple(weight / total for weight in self.weights)
        product = tuple(score / total for score in self.scores)
        evidence = sum(product, Fraction(0))
        posterior = tuple(each / evidence for each in product) if evidence else _NONE_POSSIBLE
        return ExactTable(prior, product, evidence, posterior)

    @cached_property
    def table(self) -> ExactTable:
        """Like `exact`, but fractions far too long to show are first rounded, since their sums would take seconds."""
        if sum(each.denominator.bit_length() for each in self.scores) <= _MOST_EXACT_BITS:
            return self.exact
        return Fit(
            self.names, tuple(map(_shortened, self.weights)), tuple(map(_shortened, self.likelihood))
        ).exact

    def bayes_factor(self, first: str, second: str) -> Fraction | Undefined:
        """How many times likelier the data are under one hypothesis than under another.

        Parameters
        ----------
        first, second : str
            Two of the names.

        Returns
        -------
        Fraction or Undefined
            The ratio of their likelihoods, or `Undefined` if the data rule out the second.

        Examples
        --------
        >>> fit(names=("ill", "well"), prior=(1, 99), likelihood=(0.9, 0.05)).bayes_factor("ill", "well")
        Fraction(18, 1)
        """
        for name in (first, second):
            if name not in self.names:
                raise InputError(f"No hypothesis is called {checks.quoted(name)}.")
        top, bottom = (self.likelihood[self.names.index(name)] for name in (first, second))
        if not bottom:
            return Undefined(f"The data rule out {checks.quoted(second)}, so the ratio would divide by 0.")
        return top / bottom

    def _repr_html_(self) -> str:
        caption = f"MLE: {_notebook.written(self.mle)}. MAP: {_notebook.written(self.map)}."
        posterior = ["none"] * len(self.names) if isinstance(self.posterior, Undefined) else self.posterior
        rows = zip(self.names, self.prior, posterior, strict=True)
        return _notebook.table(caption, ("", "Prior", "Posterior"), rows, len(self.names))

    def _maximum(self, rows: tuple[int, ...], column: str) -> Estimate:
        if not rows:
            return _NONE_POSSIBLE
        if len(rows) == 1:
            return Unique(self.names[rows[0]])
        listed = " and ".join(checks.quoted(self.names[row]) for row in rows[:3])
        tied = listed if len(rows) <= 3 else f"{len(rows):,} hypotheses"
        return NotUnique(f"{tied} tie for the highest {column}.")


def fit(names: Sequence[str], prior: Sequence[Exact], likelihood: Sequence[Exact]) -> Fit:
    """Weigh hypotheses by Bayes' theorem: posterior = prior × likelihood / evidence.

    Parameters
    ----------
    names : sequence of str
        Up to 10,000, all different.
    prior : sequence of Fraction, float or str
        A weight for each, such as 0.9, "90%" or "3/8". The weights are scaled to sum to 1.
    likelihood : sequence of Fraction, float or str
        The chance of the data under each. These need not sum to 1.

    Returns
    -------
    Fit
        The MLE is the name with the highest likelihood, and the MAP that with the highest posterior.
        Numbers are read as the decimals that they print as, so ties are exact.

    Examples
    --------
    >>> result = fit(names=("ill", "well"), prior=(1, 99), likelihood=(0.9, 0.05))
    >>> result.mle, result.map, round(result.posterior[0], 6)
    (Unique(value='ill'), Unique(value='well'), 0.153846)
    """
    names, prior, likelihood = _listed(names), _listed(prior), _listed(likelihood)
    checks.count("The number of hypotheses", len(names), 1, MAX_HYPOTHESES)
    seen = set()
    for name in names:
        if not isinstance(name, str) or not 0 < len(name) <= MAX_LABEL_CHARACTERS:
            raise InputError(f"A name is 1 to {MAX_LABEL_CHARACTERS} characters, not {checks.quoted(name)}.")
        if name in seen:
            raise InputError(f"{checks.quoted(name)} is in the table twice.")
        seen.add(name)
    weights, chances = _column("prior", names, prior), _column("likelihood", names, likelihood)
    if not any(weights):
        raise InputError("At least one hypothesis needs a prior above 0.")
    if max(chances) > 10**300:
        raise InputError("A likelihood must be at most 1e300.")
    return Fit(tuple(names), weights, chances)


def coin_likelihoods(
    biases: Sequence[Exact], heads: int, tails: int, in_order: bool = True
) -> tuple[Fraction, ...]:
    """The chance of some flips under each of several coins: θ^heads (1−θ)^tails.

    Parameters
    ----------
    biases : sequence of Fraction, float or str
        Each coin's chance of heads, θ.
    heads, tails : int
        Up to 1,000 together.
    in_order : bool
        If false, every order of the flips counts. That scales all the likelihoods alike.

    Examples
    --------
    >>> coin_likelihoods(["1/2"], 2, 1), coin_likelihoods(["1/2"], 2, 1, in_order=False)
    ((Fraction(1, 8),), (Fraction(3, 8),))
    """
    heads, tails = checks.count("The number of heads", heads), checks.count("The number of tails", tails)
    checks.count("The number of flips", heads + tails, high=MAX_FLIPS)
    orders, chances = 1 if in_order else math.comb(heads + tails, heads), []
    for bias in biases:
        theta = exact("A chance of heads", bias)
        if theta > 1:
            raise InputError(f"A chance of heads must be at most 1, not {checks.quoted(bias)}.")
        if theta.denominator > 10**30:
            raise InputError(f"A chance of heads has at most 30 decimals, unlike {checks.quoted(bias)}.")
        chances.append(orders * theta**heads * (1 - theta) ** tails)
    return tuple(chances)


def numbered_likelihoods(sizes: Sequence[int], seen: Sequence[int]) -> tuple[Fraction, ...]:
    """The chance of some numbers, each drawn afresh from 1 to N: 1/N for each, or 0 if one is above N.

    Parameters
    ----------
    sizes : sequence of int
        Each hypothesis's N, such as the sides of a die.
    seen : sequence of int
        Up to 100 numbers.

    Examples
    --------
    >>> print(*numbered_likelihoods([6, 8, 12], seen=[7, 1]))
    0 1/64 1/144
    """
    checks.count("The count of numbers seen", len(seen), high=MAX_SEEN)
    highest = max((checks.count("A number seen", number, 1) for number in seen), default=0)
    checked = (checks.count("N", size, 1) for size in sizes)
    return tuple(Fraction(1, size ** len(seen)) if size >= highest else Fraction(0) for size in checked)


def exact(name: str, value: Exact) -> Fraction:
    """A number from 0 up, as the fraction that was meant."""
    if isinstance(value, Fraction) and value >= 0:
        return value
    if isinstance(value, str):
        if _PLAIN.fullmatch(value.strip()):
            return Fraction(value)
        if not value.strip():
            raise InputError(f"{name} is missing.")
        try:
            number = typed_number(value)
        except InputError as problem:
            raise InputError(f"{name}: {problem}") from None
        if number == 0 and re.match(r"[^eE/]*[1-9]", value):
            raise InputError(f"{name}, {checks.quoted(value)}, is too small to compute with.")
        top, slash, bottom = value.partition("/")
        if slash and number > 0:
            return exact(name, top) / exact(name, bottom)
        value = number
    return Fraction(repr(checks.number(name, value, 0)))


def shares(values: Sequence[Fraction]) -> tuple[float, ...]:
    """The values scaled to sum to 1. An exact sum of thousands of fractions would take too long."""
    top = max(values)
    ratios = [each.numerator * top.denominator / (each.denominator * top.numerator) for each in values]
    total = math.fsum(ratios)
    return tuple(ratio / total for ratio in ratios)


def _shortened(value: Fraction) -> Fraction:
    """Rounded down to about 60 digits, however small it is. Powers of 2 as denominators keep sums short."""
    top, bottom = value.numerator.bit_length(), value.denominator.bit_length()
    if bottom <= _LONG_BITS:
        return value
    shift = max(0, _LONG_BITS + bottom - top)
    return Fraction((value.numerator << shift) // value.denominator, 1 << shift)


def _listed(values: Iterable[Any]) -> Sequence[Any]:
    """An array or a Series is taken in its order, whatever its index."""
    return values if isinstance(values, Sequence) else list(series.complete(values).tolist())


def _column(title: str, names: Sequence[str], values: Sequence[Exact]) -> tuple[Fraction, ...]:
    if len(values) != len(names):
        raise InputError(f"There are {len(names):,} names, but the {title} has {len(values):,} values.")
    return tuple(
        exact(f"The {title} of “{name[:40]}”", value) for name, value in zip(names, values, strict=True)
    )


def _highest(values: Sequence[Fraction]) -> tuple[int, ...]:
    top = max(values)
    return tuple(row for row, value in enumerate(values) if value == top) if top else ()
