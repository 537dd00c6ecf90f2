"""The Beta distribution: the prior and posterior of a coin, and the marginal of one class."""

import math
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import ArrayLike

from mapmle_core import checks
from mapmle_core._distributions import grids, modes, special
from mapmle_core._distributions.curve import Floats, Window
from mapmle_core._distributions.density import equal_height_ends
from mapmle_core.limits import MAX_PRIOR_SHAPE, MAX_SHAPE, MIN_SHAPE
from mapmle_core.results import InputError, Interval, Maximum, part_of


@dataclass(frozen=True)
class Beta:
    """The density ∝ θ^(a−1) (1−θ)^(b−1): as if a − 1 heads and b − 1 tails had been seen.

    Parameters
    ----------
    a, b : float
        The shapes, both above 0. A shape below 1 makes a spike at θ = 0 or θ = 1.

    Examples
    --------
    >>> Beta(2, 6).mean, Beta(4, 3).mode
    (0.25, Unique(value=0.6))
    """

    a: float
    b: float

    support = (0.0, 1.0)

    def __post_init__(self) -> None:
        checks.number("a", self.a, MIN_SHAPE, MAX_SHAPE)
        checks.number("b", self.b, MIN_SHAPE, MAX_SHAPE)

    @classmethod
    def from_mean(cls, mean: float, strength: float) -> "Beta":
        """State a prior by its mean and its strength.

        Parameters
        ----------
        mean : float
            Between 0 and 1.
        strength : float
            a + b, the number of flips that the prior is worth.

        Examples
        --------
        >>> Beta.from_mean(0.9, strength=10)
        Beta(a=9.0, b=1.0)
        """
        share = modes.as_typed(checks.probability("The mean", mean))
        total = modes.as_typed(checks.number("The strength", strength, MIN_SHAPE))
        # Worked in decimals. In floats (1 − 0.9) · 10 is just under 1, which turns a peak into a spike.
        shapes = float(share * total), float((1 - share) * total)
        # A mean such as 1/3 arrives already rounded; a shape within that rounding of 1 is 1.
        return cls(*(1.0 if abs(shape - 1) <= strength * 2**-52 else shape for shape in shapes))

    @classmethod
    def from_imaginary(cls, heads: float, tails: float) -> "Beta":
        """State a prior by the flips that its MAP adds to the data. Equal counts are additive smoothing.

        Parameters
        ----------
        heads, tails : float
            At least 0, and not necessarily whole.

        Examples
        --------
        >>> Beta.from_imaginary(heads=1, tails=1)
        Beta(a=2.0, b=2.0)
        """
        a = modes.as_typed(checks.number("The imaginary heads", heads, 0)) + 1
        b = modes.as_typed(checks.number("The imaginary tails", tails, 0)) + 1
        return cls(float(a), float(b))

    @classmethod
    def from_interval(cls, low: float, high: float, mass: float = 0.9) -> "Beta":
        """State a prior by a range in which θ probably lies.

        Parameters
        ----------
        low, high : float
            The ends of the range, between 0 and 1.
        mass : float
            The probability in the range. Half of the rest lies on either side.

        Examples
        --------
        >>> round(Beta.from_interval(0.4, 0.7).cdf(0.7), 6)
        0.95
        """
        low, high = checks.probability("The lower end", low), checks.probability("The upper end", high)
        tail = (1 - checks.probability("The certainty", mass)) / 2
        if low >= high:
            raise InputError(f"The lower end ({low:g}) must be below the upper end ({high:g}).")

        def with_b(log_b: float) -> tuple[float, float]:
            return float(scipy.special.btdtria(tail, math.exp(log_b), low)), math.exp(log_b)

        def excess_above(log_b: float) -> float:
            return float(scipy.special.betaincc(*with_b(log_b), high)) - tail

        ends = math.log(MIN_SHAPE), math.log(MAX_PRIOR_SHAPE)
        if not excess_above(ends[0]) > 0 > excess_above(ends[1]):
            raise InputError(
                f"That range needs a Beta with a or b outside {MIN_SHAPE:g} to {MAX_PRIOR_SHAPE:g}."
            )
        a, b = with_b(scipy.optimize.brentq(excess_above, *ends, xtol=1e-13))
        return cls(modes.without_noise(a), modes.without_noise(b))

    @property
    def mean(self) -> float:
        return self.a / (self.a + self.b)

    @property
    def strength(self) -> float:
        return float(modes.as_typed(self.a) + modes.as_typed(self.b))

    @property
    def imaginary(self) -> tuple[float, float]:
        """The imaginary heads and tails, a − 1 and b − 1. They are negative for shapes below 1."""
        return float(modes.as_typed(self.a) - 1), float(modes.as_typed(self.b) - 1)

    @property
    def is_flat(self) -> bool:
        return self.a == self.b == 1

    @property
    def mode(self) -> Maximum[float]:
        return peak(self.a - 1, self.b - 1)

    def updated(self, heads: int, tails: int) -> "Beta":
        return Beta(self.a + heads, self.b + tails)

    def log_pdf(self, theta: ArrayLike, rest: Floats | None = None) -> Floats:
        """Pass `rest` = 1 − θ where it is known more precisely than θ."""
        x = np.asarray(theta, dtype=float)
        return special.beta_log_pdf(self.a, self.b, x, 1 - x if rest is None else rest)

    def cdf(self, theta: float) -> float:
        return float(special.beta_cdf(self.a, self.b, theta))

    def sf(self, theta: float) -> float:
        return float(scipy.special.betaincc(self.a, self.b, theta))

    def quantile(self, p: float) -> float:
        return p if p in (0, 1) else math.exp(special.beta_log_quantile(self.a, self.b, p)[0])

    def hdi(self, mass: float) -> Interval:
        def tilt(p: float, q: float) -> float:
            left, right = (special.beta_log_quantile(self.a, self.b, each) for each in (p, q))
            return abs(self.a - 1) * (left[0] - right[0]) + abs(self.b - 1) * (left[1] - right[1])

        if self.a > 1 and self.b > 1:
            return (equal_height_ends(self, mass, tilt),)
        if self.a < 1 and self.b < 1:  # The density is a U, so the interval is all but its middle.
            low, high = equal_height_ends(self, 1 - mass, tilt)
            return ((0.0, low), (high, 1.0))
        return ((0.0, self.quantile(mass)),) if self.a < self.b else ((self.quantile(1 - mass), 1.0),)

    def bulk(self, tail: float = 5e-4) -> Window:
        """Where the curve is worth drawing. A spike is left out of account, as it would hide the rest."""
        tamed = Beta(max(self.a, 1), max(self.b, 1))
        return (
            0.0 if self.a <= 1 else tamed.quantile(tail),
            1.0 if self.b <= 1 else tamed.quantile(1 - tail),
        )

    def grid(self) -> Floats:
        """Points from 0 to 1, the peak among them."""
        a, b = max(self.a, 1), max(self.b, 1)
        # Beyond this reach lies less than a millionth of the mass, however skewed the curve.
        reach = 5.5 * math.sqrt(a * b / (a + b) ** 3) + 12 / (a + b)
        low, high = max(a / (a + b) - reach, 0), min(a / (a + b) + reach, 1)
        top = [(self.a - 1) / (self.a + self.b - 2)] if a > 1 and b > 1 else []
        return np.append(grids.between(low, high, end=1), top)


def peak(heads_power: float, tails_power: float) -> Maximum[float]:
    """The maximum of θ^heads_power (1−θ)^tails_power."""
    maximum = modes.maximise(
        (heads_power, tails_power),
        if_flat="The curve is flat: every θ from 0 to 1 is as good as any other.",
        if_unbounded=spike_reason(heads_power < 0, tails_power < 0),
    )
    return part_of(maximum, lambda shares: shares[0])


def spike_reason(at_zero: bool, at_one: bool) -> str:
    ends = [end for end, spikes in (("θ = 0", at_zero), ("θ = 1", at_one)) if spikes]
    return modes.spike_reason(ends)
