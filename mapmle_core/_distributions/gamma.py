"""The Gamma distribution: the prior and posterior of a rate."""

import math
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import ArrayLike

from mapmle_core import checks
from mapmle_core._distributions import grids, modes, special
from mapmle_core._distributions.curve import Floats, Window
from mapmle_core._distributions.density import equal_height_ends
from mapmle_core.limits import MAX_PRIOR_SHAPE, MAX_RATE, MAX_SHAPE, MIN_RATE, MIN_SHAPE
from mapmle_core.results import InputError, Interval, Maximum, Unbounded, Unique


@dataclass(frozen=True)
class Gamma:
    """The density ∝ λ^(shape − 1) · exp(−rate · λ): as if shape − 1 events had been seen in an exposure `rate`.

    Parameters
    ----------
    shape, rate : float
        Both above 0. Some books use the scale, 1 / rate. A shape below 1 makes a spike at λ = 0.

    Examples
    --------
    >>> Gamma(shape=10, rate=2).mean, Gamma(shape=10, rate=2).mode
    (5.0, Unique(value=4.5))
    """

    shape: float
    rate: float

    support = (0.0, math.inf)
    is_flat = False

    def __post_init__(self) -> None:
        checks.number("The shape", self.shape, MIN_SHAPE, MAX_SHAPE)
        checks.number("The rate", self.rate, MIN_RATE, MAX_RATE)

    @classmethod
    def from_imaginary(cls, events: float, exposure: float) -> "Gamma":
        """State a prior by what its MAP adds to the data.

        Parameters
        ----------
        events : float
            At least 0, and not necessarily whole.
        exposure : float
            Above 0, in the data's unit.

        Examples
        --------
        >>> Gamma.from_imaginary(events=9, exposure=2)
        Gamma(shape=10.0, rate=2.0)
        """
        shape = modes.as_typed(checks.number("The imaginary events", events, 0)) + 1
        return cls(float(shape), checks.number("The imaginary exposure", exposure, MIN_RATE, MAX_RATE))

    @classmethod
    def from_interval(cls, low: float, high: float, mass: float = 0.9) -> "Gamma":
        """State a prior by a range in which λ probably lies.

        Parameters
        ----------
        low, high : float
            The ends of the range, both above 0.
        mass : float
            The probability in the range. Half of the rest lies on either side.

        Examples
        --------
        >>> round(Gamma.from_interval(2, 7).cdf(7), 6)
        0.95
        """
        low = checks.number("The lower end", low, MIN_RATE, MAX_RATE)
        high = checks.number("The upper end", high, MIN_RATE, MAX_RATE)
        tail = (1 - checks.probability("The certainty", mass)) / 2
        if low >= high:
            raise InputError(f"The lower end ({low:g}) must be below the upper end ({high:g}).")

        # The ratio of the two ends depends on the shape alone.
        def excess_ratio(log_shape: float) -> float:
            start, end = (special.gamma_log_quantile(math.exp(log_shape), p) for p in (tail, 1 - tail))
            return end - start - math.log(high / low)

        ends = math.log(MIN_SHAPE), math.log(MAX_PRIOR_SHAPE)
        if not excess_ratio(ends[0]) > 0 > excess_ratio(ends[1]):
            raise InputError(f"That range needs a shape outside {MIN_SHAPE:g} to {MAX_PRIOR_SHAPE:g}.")
        shape = modes.without_noise(math.exp(scipy.optimize.brentq(excess_ratio, *ends, xtol=1e-13)))
        return cls(shape, modes.without_noise(cls(shape, 1).quantile(1 - tail) / high))

    @property
    def mean(self) -> float:
        return self.shape / self.rate

    @property
    def imaginary(self) -> tuple[float, float]:
        """The imaginary events and exposure. The events are negative for a shape below 1."""
        return float(modes.as_typed(self.shape) - 1), self.rate

    @property
    def mode(self) -> Maximum[float]:
        return peak(self.shape - 1, self.rate)

    def log_pdf(self, x: ArrayLike) -> Floats:
        scaled = self.rate * np.asarray(x, dtype=float)
        if self.shape >= 1:
            return special.log_poisson(self.shape - 1, scaled) + math.log(self.rate)
        power = scipy.special.xlogy(self.shape - 1, scaled)
        return np.asarray(power - scaled + math.log(self.rate) - math.lgamma(self.shape))

    def cdf(self, x: float) -> float:
        return special.gamma_tails(self.shape, self.rate * x)[0]

    def sf(self, x: float) -> float:
        return special.gamma_tails(self.shape, self.rate * x)[1]

    def quantile(self, p: float) -> float:
        if p in (0, 1):
            return math.inf if p else 0.0
        return math.exp(special.gamma_log_quantile(self.shape, p)) / self.rate

    def hdi(self, mass: float) -> Interval:
        if self.shape <= 1:
            return ((0.0, self.quantile(mass)),)

        def tilt(p: float, q: float) -> float:
            left, right = (special.gamma_log_quantile(self.shape, each) for each in (p, q))
            return (self.shape - 1) * (left - right) - math.exp(right) * math.expm1(left - right)

        return (equal_height_ends(self, mass, tilt),)

    def bulk(self, tail: float = 5e-4) -> Window:
        """Where the curve is worth drawing. A spike is left out of account, as it would hide the rest."""
        if self.shape <= 1:
            return 0.0, -math.log(tail) / self.rate
        return self.quantile(tail), self.quantile(1 - tail)

    def grid(self) -> Floats:
        shape = max(self.shape, 1)
        # Beyond this reach lies less than a millionth of the mass, however skewed the curve.
        reach = 5.5 * math.sqrt(shape) + 12
        scaled = grids.between(max(shape - reach, 0), shape + reach, end=4 * (shape + reach))
        return np.append(scaled / self.rate, (shape - 1) / self.rate)


def peak(events: float, exposure: float) -> Maximum[float]:
    """The maximum of λ^events · exp(−exposure · λ)."""
    if events < 0:
        return Unbounded(modes.spike_reason(["λ = 0"]))
    return Unique(events / exposure)
