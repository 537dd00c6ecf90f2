"""Predictions of a count: heads in the next flips, or events in the next stretch of time."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from mapmle_core import checks
from mapmle_core._distributions.beta import Beta
from mapmle_core._distributions.curve import Floats
from mapmle_core._distributions.drawn import Drawn
from mapmle_core._distributions.special import beta_cdf, gamma_tails, log_poisson
from mapmle_core.limits import MAX_COUNT
from mapmle_core.results import InputError

_MOST_BARS = 200
_FEW_BARS = 20


@dataclass(frozen=True, eq=False)
class CountPrediction:
    """The distribution of a count from 0 to `most`, which is None if the count has no upper limit."""

    mean: float
    pmf: Callable[[Floats], Floats]
    cdf: Callable[[int], float]
    most: int | None = None

    def __post_init__(self) -> None:
        if self.most is None and (self.mean > MAX_COUNT or self.cdf(MAX_COUNT) < 1 - 1e-12):
            raise InputError(f"The count could pass {MAX_COUNT:,}, which is too large to predict exactly.")

    def chance_of(self, count: int) -> float:
        count = checks.count("The count", count)
        if self.most is not None and count > self.most:
            return 0.0
        return float(self.pmf(np.array([count], dtype=float))[0])

    def interval(self, mass: float = 0.95) -> tuple[int, int]:
        """The lowest and highest counts that leave at most half of 1 − mass outside on either side."""
        # The slack keeps rounding from deciding an exact tie, such as 1/40 against 2.5%.
        tail = (1 - checks.probability("The interval's mass", mass)) / 2 * (1 + 1e-10)
        counts = range(self.most or MAX_COUNT)
        low = bisect_left(counts, True, key=lambda count: self.cdf(count) > tail)
        high = bisect_left(counts, True, lo=low, key=lambda count: 1 - self.cdf(count) <= tail)
        return low, high

    def bars(self) -> tuple[NDArray[np.int64], Floats]:
        """Up to 200 evenly spaced counts across the bulk, and the chance of exactly each one."""
        low, high = (0, self.most) if self.most and self.most <= _FEW_BARS else self.interval(0.999)
        counts = np.arange(low, high + 1, math.ceil((high + 1 - low) / _MOST_BARS), dtype=np.int64)
        counts[-1] = high  # The last count can be the likeliest, so thinning must not skip it.
        return counts, self.pmf(counts.astype(float))


def binomial(trials: int, theta: float) -> CountPrediction:
    def pmf(hits: Floats) -> Floats:
        return _binomial_chance(hits, trials - hits, theta, 1 - theta)

    def cdf(hits: int) -> float:
        return float(scipy.special.betaincc(hits + 1, trials - hits, theta)) if hits < trials else 1.0

    return CountPrediction(trials * theta, pmf, cdf, trials)


def beta_binomial(trials: int, parts: Sequence[tuple[float, Beta]]) -> CountPrediction:
    """The binomial averaged over a weighted blend of Betas. Its tails have no formula, so they are summed."""
    chances = np.sum([weight * _beta_binomial_chances(trials, part) for weight, part in parts], axis=0)
    cumulative = np.cumsum(chances)
    mean = trials * math.fsum(weight * part.mean for weight, part in parts)
    return CountPrediction(mean, lambda k: chances[k.astype(int)], lambda k: float(cumulative[k]), trials)


def averaged_binomial(trials: int, belief: Drawn) -> CountPrediction:
    """The binomial averaged over a drawn density, by quadrature."""
    # In the angle arcsin √θ every binomial chance is a bump of one width, so panels are even in that angle.
    angles = np.linspace(0, np.pi / 2, math.ceil(math.sqrt(trials) / 2) + 2)
    theta, rest, masses = belief.nodes(np.sin(angles) ** 2)

    def pmf(hits: Floats) -> Floats:
        return np.array([_binomial_chance(k, trials - k, theta, rest) @ masses for k in hits.tolist()])

    def cdf(hits: int) -> float:
        return float(beta_cdf(trials - hits, hits + 1, rest) @ masses) if hits < trials else 1.0

    return CountPrediction(trials * belief.mean, pmf, cdf, trials)


def poisson(mean: float) -> CountPrediction:
    return CountPrediction(
        mean, lambda k: np.exp(log_poisson(k, mean)), lambda k: gamma_tails(k + 1, mean)[1]
    )


def negative_binomial(size: float, odds: float) -> CountPrediction:
    """The Poisson averaged over a Gamma(size, 1 / odds) for its mean. In SciPy's terms, p = 1 / (1 + odds)."""
    p, q = 1 / (1 + odds), odds / (1 + odds)

    def pmf(count: Floats) -> Floats:
        return size / (size + count) * _binomial_chance(size, count, p, q)

    def cdf(count: int) -> float:
        # The larger of p and q may have been rounded to 1.
        if p < q:
            return float(beta_cdf(size, count + 1, p))
        return float(scipy.special.betaincc(count + 1, size, q))

    return CountPrediction(size * odds, pmf, cdf)


def _binomial_chance(hits: ArrayLike, misses: ArrayLike, p: Floats | float, q: Floats | float) -> Floats:
    """Written as Poisson chances, which stay accurate where the factorials would not. q is 1 − p."""
    n = np.add(hits, misses)
    return np.asarray(np.exp(log_poisson(hits, n * p) + log_poisson(misses, n * q) - log_poisson(n, n)))


def _beta_binomial_chances(trials: int, beta: Beta) -> Floats:
    """Each chance follows from its neighbour's. Starting at the mean keeps rounding out of the bulk."""
    k = np.arange(trials, dtype=float)
    steps = np.log((trials - k) * (beta.a + k) / ((k + 1) * (beta.b + k[::-1])))
    start = round(trials * beta.mean)
    logs = np.concatenate([-np.cumsum(steps[:start][::-1])[::-1], [0.0], np.cumsum(steps[start:])])
    chances = np.exp(logs - logs.max())
    return np.asarray(chances / chances.sum())
