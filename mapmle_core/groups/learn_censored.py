"""Learning the groups' prior when some tasks are unfinished, so that each group's evidence is an integral."""

import math
from collections.abc import Sequence

import numpy as np
import scipy

from mapmle_core import checks
from mapmle_core._distributions.curve import Floats
from mapmle_core.durations import Durations, KnownSigma, censoring
from mapmle_core.durations.data import Family
from mapmle_core.results import Undefined

_MOST_TIMES = 10_000
_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(32)
_NARROWEST = 12.0  # A prior with this log strength is as good as one point.


class _Groups:
    """Every group's finished moments, and all the unfinished times in one row, each with its group."""

    def __init__(self, data: Sequence[Durations], family: Family) -> None:
        moments = [each.moments_for(family) for each in data]
        self.n, self.means = np.array([[each.n, each.mean] for each in moments], dtype=float).T
        self.squares = math.fsum(each.squares for each in moments)
        found = [censoring.unfinished_of(each, family) for each in data]
        rows = [
            (group, *pair)
            for group, each in enumerate(found)
            if each
            for pair in zip(each.times, each.counts, strict=True)
        ]
        checks.count("The number of different unfinished times to learn from", len(rows), high=_MOST_TIMES)
        groups, self.times, self.counts = np.array(rows, dtype=float).reshape(-1, 3).T
        self.groups = groups.astype(int)

    def log_integrals(self, weights: Floats, centres: Floats, sigma: float) -> Floats:
        """log ∫ exp(−weight·(μ − centre)²/(2σ²)) ∏ Φ((μ − c)/σ) dμ/σ, by a Gauss–Hermite rule at each peak."""
        ahead, top = (centres[self.groups] - self.times) / sigma, np.zeros_like(weights)
        for _ in range(100):  # The slope is convex, so Newton's method climbs to its root from below.
            z = ahead + top[self.groups]
            ratio = censoring.hazard(z)
            curvature = weights + self._summed((ratio * (z + ratio)).clip(0, 1))
            step = (self._summed(ratio) - weights * top) / curvature
            top += step
            if abs(step).max() < 1e-6:
                break
        widths, terms = 1 / np.sqrt(curvature), []
        for node in _NODES:
            at = top + widths * node
            outlasting = self._summed(scipy.special.log_ndtr(ahead + at[self.groups]))
            terms.append(outlasting + (node**2 - weights * at**2) / 2)
        return np.asarray(scipy.special.logsumexp(terms, axis=0, b=_WEIGHTS[:, np.newaxis]) + np.log(widths))

    def _summed(self, terms: Floats) -> Floats:
        return np.asarray(np.bincount(self.groups, self.counts * terms, len(self.n)), dtype=float)


def normal(data: Sequence[Durations], family: Family) -> KnownSigma | Undefined | None:
    """The same two steps as for finished tasks. None means that an ever narrower prior fits ever better."""
    begun = [each for each in data if each.n]
    if not any(each.moments_for(family).squares for each in begun):
        return Undefined("No group has two different finished durations, so there is no spread to pool.")
    sigma, groups = _pooled_sigma(_Groups(begun, family)), _Groups(data, family)
    origin = float(np.average(groups.means, weights=groups.n))

    def cost(offset: float, log_strength: float) -> float:
        mean, strength = origin + sigma * offset, math.exp(min(max(log_strength, -60), _NARROWEST))
        weights, gaps = groups.n + strength, groups.means - mean
        disagreement = groups.n * strength / weights * (gaps / sigma) ** 2
        integrals = groups.log_integrals(weights, mean + groups.n / weights * gaps, sigma)
        return -float((integrals + (math.log(strength) - disagreement) / 2).sum())

    one_point = scipy.optimize.minimize_scalar(lambda offset: cost(offset, _NARROWEST))
    # The evidence levels off as the prior narrows, so the search starts from the best of several widths.
    start = np.array([one_point.x, min(range(-20, 9, 2), key=lambda each: cost(one_point.x, each))])
    options = {"initial_simplex": start + np.eye(3, 2), "xatol": 1e-6, "fatol": 1e-7}
    best = scipy.optimize.minimize(lambda at: cost(*at), start, method="Nelder-Mead", options=options)
    if best.fun > one_point.fun - 1e-6:
        return None
    return KnownSigma(origin + sigma * best.x[0], sigma * math.exp(-best.x[1] / 2), sigma)


def _pooled_sigma(groups: _Groups) -> float:
    """The likeliest σ with each group's μ integrated out. With nothing unfinished, σ² is ΣS/Σ(n − 1)."""
    degrees = float((groups.n - 1).sum())

    def cost(log_sigma: float) -> float:
        sigma = math.exp(log_sigma)
        integrals = groups.log_integrals(groups.n, groups.means, sigma)
        return degrees * log_sigma + groups.squares / sigma**2 / 2 - float(integrals.sum())

    own = math.log(groups.squares / degrees) / 2
    furthest = float(abs(groups.times - groups.means[groups.groups]).max(initial=1e-300))
    bounds = own - 10, max(own, math.log(furthest)) + 10
    return math.exp(scipy.optimize.minimize_scalar(cost, bounds=bounds, options={"xatol": 1e-8}).x)
