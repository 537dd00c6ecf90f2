"""Task durations, reduced once to the statistics that every fit needs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Context, Decimal, localcontext
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from mapmle_core import checks
from mapmle_core._distributions.curve import Floats
from mapmle_core.limits import MAX_ROWS
from mapmle_core.results import InputError, Undefined

Family: TypeAlias = Literal["normal", "lognormal"]
FAMILIES: tuple[Family, ...] = ("normal", "lognormal")

# The size of any duration other than 0. Sixth powers of these still fit in a double.
MIN_DURATION = 1e-18
MAX_DURATION = 1e18


def checked_duration(name: str, value: object) -> float:
    """`value` as a float that is 0, or from MIN_DURATION to MAX_DURATION in size."""
    result = checks.number(name, value, -MAX_DURATION, MAX_DURATION)
    if 0 < abs(result) < MIN_DURATION:
        raise InputError(f"{name} must be 0 or at least {MIN_DURATION:g} in size, not {result:.15g}.")
    return result


@dataclass(frozen=True)
class Moments:
    """n, the mean x̄ and `squares`, S = Σ(x − x̄)². With n = 0 the other two are 0 and carry no weight.

    `remainder` is what rounding x̄ to a double left out. It matters when a prior's mean is very close.
    """

    n: int = 0
    mean: float = 0.0
    squares: float = 0.0
    remainder: float = field(default=0.0, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "n", checks.count("The number of values", self.n))
        object.__setattr__(self, "mean", checks.number("The mean", self.mean))
        object.__setattr__(self, "squares", checks.number("The sum of squares", self.squares, low=0))

    def above(self, value: float) -> float:
        """x̄ − value."""
        return (self.mean - value) + self.remainder


@dataclass(frozen=True, eq=False)
class Durations:
    """Durations in any one unit. Build them with `from_values` or `from_statistics`; `Durations()` is empty.

    Attributes
    ----------
    moments : Moments
    smallest, largest : float
    log_moments : Moments or None
        Those of log x, or None unless every value is above 0.
    values : ndarray or None
        Read-only, or None when only the statistics are known.
    unfinished : tuple of float
        How long each unfinished task has run. Everything else, such as `n` and `mean`, is of the finished ones.

    Examples
    --------
    >>> Durations.from_values([1, 2, 6]).moments
    Moments(n=3, mean=3.0, squares=14.0)
    """

    moments: Moments = Moments()
    smallest: float = 0.0
    largest: float = 0.0
    log_moments: Moments | None = Moments()
    values: Floats | None = field(default=None, repr=False)
    unfinished: tuple[float, ...] = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "smallest", checked_duration("The smallest value", self.smallest))
        object.__setattr__(self, "largest", checked_duration("The largest value", self.largest))
        if self.n == 0:
            if self._statistics != (Moments(), 0.0, 0.0, Moments()):
                raise InputError("With no values, every statistic must be 0.")
            object.__setattr__(self, "values", _read_only(np.empty(0)))
            return
        if self.smallest > self.largest:
            raise InputError("The smallest value can't be above the largest.")
        if self.values is not None and len(self.values) != self.n:
            raise InputError(f"There are {len(self.values):,} values, but the statistics count {self.n:,}.")
        _check_possible(self.moments, self.smallest, self.largest, self.largest - self.smallest, "the values")
        if (self.smallest > 0) != (self.log_moments is not None):
            raise InputError("Give the statistics of log x when, and only when, every value is above 0.")
        if self.log_moments is not None:
            if self.log_moments.n != self.n:
                raise InputError("The statistics of log x must count the same number of values.")
            width = math.log1p((self.largest - self.smallest) / self.smallest)
            _check_possible(self.log_moments, math.log(self.smallest), math.log(self.largest), width, "log x")

    @classmethod
    def from_values(
        cls, values: Sequence[float] | Floats, unfinished: Sequence[float] | Floats = ()
    ) -> "Durations":
        """Durations from the time that each task took.

        Parameters
        ----------
        values : sequence of float
            Negative values are accepted, since a Normal allows them.
        unfinished : sequence of float
            How long each unfinished task has run so far. It will take at least that long.

        Examples
        --------
        >>> Durations.from_values([1, 2, 6]).mean
        3.0
        """
        array = _checked_array(values)
        if array.size == 0:
            return cls().with_unfinished(unfinished)
        smallest, largest = float(array.min()), float(array.max())
        logs = _log_moments(array, smallest) if smallest > 0 else None
        return cls(_moments(array), smallest, largest, logs, _read_only(array)).with_unfinished(unfinished)

    def with_unfinished(self, times: Sequence[float] | Floats) -> "Durations":
        """The same finished tasks, with these unfinished ones in place of any others.

        Parameters
        ----------
        times : sequence of float
            How long each has run so far.

        Examples
        --------
        >>> Durations.from_values([2, 3]).with_unfinished([6]).unfinished
        (6.0,)
        """
        unfinished = tuple(_checked_array(times, "Unfinished duration").tolist())
        return self if unfinished == self.unfinished else replace(self, unfinished=unfinished)

    @classmethod
    def from_statistics(
        cls,
        n: int,
        mean: float,
        squares: float,
        smallest: float,
        largest: float,
        log_mean: float | None = None,
        log_squares: float | None = None,
    ) -> "Durations":
        """Durations from their summary. This is the inverse of `statistics`.

        Parameters
        ----------
        mean, squares, smallest, largest : float
            `squares` is Σ(x − x̄)².
        log_mean, log_squares : float, optional
            The same two statistics of log x. Give them when, and only when, `smallest` is above 0.

        Examples
        --------
        >>> Durations.from_statistics(n=3, mean=2, squares=8, smallest=0, largest=4).moments
        Moments(n=3, mean=2.0, squares=8.0)
        """
        moments = Moments(n, mean, squares)
        if log_mean is None or log_squares is None:
            return cls(moments, smallest, largest, None if n else Moments())
        return cls(moments, smallest, largest, Moments(n, log_mean, log_squares))

    @staticmethod
    def from_summary(n: int, mean: float, sd: float | None = None) -> "Durations":
        """Data as a textbook gives them. They suit only the Normal family.

        Parameters
        ----------
        sd : float, optional
            The sample standard deviation, which divides by n − 1. Only `KnownSigma` can do without it.

        Examples
        --------
        >>> Durations.from_summary(n=3, mean=2, sd=2).moments
        Moments(n=3, mean=2.0, squares=8.0)
        """
        n, mean = checks.count("n", n, low=1), checked_duration("The mean", mean)
        if sd is not None:
            sd = checks.number("The sd", checked_duration("The sd", sd), low=0)
            if n == 1:
                raise InputError("One value has no sd. Leave it out.")
        return Summary(Moments(n, mean, (n - 1) * (sd or 0) ** 2), mean, mean, None, sd=sd)

    @property
    def statistics(self) -> tuple[float, ...]:
        """The five or seven arguments of `from_statistics`, at full precision."""
        of_x = (self.n, self.moments.mean, self.moments.squares, self.smallest, self.largest)
        return of_x if self.log_moments is None else (*of_x, self.log_moments.mean, self.log_moments.squares)

    @property
    def n(self) -> int:
        return self.moments.n

    @cached_property
    def finished(self) -> "Durations":
        """These data without the unfinished tasks."""
        return self.with_unfinished(())

    @property
    def knows_spread(self) -> bool:
        """Only a `Summary` may not."""
        return True

    @property
    def ordered(self) -> bool:
        return self.values is not None

    def prefixes(self, sizes: Sequence[int]) -> Iterator["Durations"]:
        """The first few durations, for each of these sizes. The unfinished ones come with the last of all."""
        checks.ordered(self.ordered)
        assert self.values is not None
        for size in sizes:
            yield self if size >= self.n else Durations.from_values(self.values[:size])

    @property
    def mean(self) -> float | Undefined:
        return self.moments.mean if self.n else Undefined("There are no values to average yet.")

    def moments_for(self, family: Family) -> Moments:
        """The statistics on the scale where `family` is Normal: x itself, or log x."""
        checks.choice("The family", family, FAMILIES)
        if family == "normal":
            return self.moments
        if self.log_moments is None:
            raise InputError(
                f"The log-normal needs every value to be above 0, but one is {self.smallest:.15g}. "
                "Remove it, or use the Normal."
            )
        return self.log_moments

    @property
    def _statistics(self) -> tuple[object, ...]:
        return self.moments, self.smallest, self.largest, self.log_moments

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Durations) or self._statistics != other._statistics:
            return False
        if self.unfinished != other.unfinished:
            return False
        if self.values is None or other.values is None:
            return self.values is other.values
        return np.array_equal(self.values, other.values)

    def __hash__(self) -> int:
        return hash(self._statistics)


@dataclass(frozen=True, eq=False)
class Summary(Durations):
    """Only n, the mean and perhaps the sd are known. The mean stands in for both extremes, to scale sliders."""

    sd: float | None = None

    def __post_init__(self) -> None:
        """`from_summary` has made the checks, and those of real extremes don't apply."""

    @property
    def knows_spread(self) -> bool:
        return self.sd is not None or self.n == 1

    @property
    def arguments(self) -> tuple[float, ...]:
        """Those of `from_summary`."""
        return (self.n, self.moments.mean) if self.sd is None else (self.n, self.moments.mean, self.sd)

    @property
    def statistics(self) -> tuple[float, ...]:
        raise InputError("A summary has no smallest and largest value.")

    def moments_for(self, family: Family) -> Moments:
        if family == "lognormal":
            raise InputError("The log-normal needs the values themselves, not a summary. Use the Normal.")
        return super().moments_for(family)

    @property
    def _statistics(self) -> tuple[object, ...]:
        return self.arguments


def _checked_array(values: Sequence[float] | Floats, name: str = "Duration") -> Floats:
    if isinstance(values, str | bytes) or not hasattr(values, "__len__") or getattr(values, "ndim", 1) != 1:
        raise InputError("Durations must be a flat list of numbers.")
    if len(values) > MAX_ROWS:
        raise InputError(f"There can be at most {MAX_ROWS:,} values, not {len(values):,}.")
    numeric = isinstance(values, np.ndarray) and values.dtype.kind in "fiu"
    if not numeric and not set(map(type, values)) <= {float}:
        values = [checks.number(f"{name} {i:,}", value) for i, value in enumerate(values, start=1)]
    array = np.array(values, dtype=np.float64)
    sizes = np.abs(array)
    allowed = (sizes == 0) | ((sizes >= MIN_DURATION) & (sizes <= MAX_DURATION))
    if not allowed.all():
        first = int(np.argmin(allowed))
        checked_duration(f"{name} {first + 1:,}", float(array[first]))
    return array


def _read_only(array: Floats) -> Floats:
    array.flags.writeable = False
    return array


def _moments(values: Floats) -> Moments:
    if values.min() == values.max():
        return Moments(len(values), float(values[0]), 0.0)
    rough = values.mean()
    deviations = values - rough
    # The rough mean is rounded, which matters when the values differ only in their last digits.
    correction = deviations.mean()
    mean = float(rough + correction)
    squares = float(np.square(deviations - correction).sum())
    return Moments(len(values), mean, squares, float(rough - mean + correction))


def _log_moments(values: Floats, smallest: float) -> Moments:
    # log(x / smallest) through log1p keeps the small differences that log x would round away.
    relative = _moments(np.log1p((values - smallest) / smallest))
    with localcontext(Context(prec=34)):
        mean = Decimal(smallest).ln() + Decimal(relative.mean)
        return Moments(relative.n, float(mean), relative.squares, float(mean - Decimal(float(mean))))


def _check_possible(moments: Moments, low: float, high: float, width: float, what: str) -> None:
    """Refuse statistics that no values from `low` to `high`, `width` apart, could have."""
    slack = 1e-9
    margin = slack * max(abs(low), abs(high))
    if not low - margin <= moments.mean <= high + margin:
        raise InputError(f"The mean of {what} must lie between the smallest and the largest value.")
    least, most = width**2 / 2, moments.n * width**2 / 4
    if not least * (1 - slack) <= moments.squares <= most * (1 + slack):
        raise InputError(f"The sum of squares of {what} does not fit the smallest and the largest value.")
