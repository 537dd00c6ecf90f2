"""A weighted blend of Betas, whose peaks have no formula and must be searched for."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import scipy
from numpy.typing import ArrayLike

from mapmle_core import checks
from mapmle_core._distributions import modes, special
from mapmle_core._distributions.beta import Beta, spike_reason
from mapmle_core._distributions.curve import Floats
from mapmle_core.results import InputError, Interval, Maximum, Unbounded

_FIRST, _LAST = 1e-300, 1 - 2**-53


@dataclass(frozen=True)
class BetaMixture:
    """The density Σ weights[k] · components[k], which can have several peaks.

    Parameters
    ----------
    weights : tuple of float
        They must sum to 1.
    components : tuple of Beta
        One for each weight.

    Examples
    --------
    >>> unfair = BetaMixture((0.5, 0.5), (Beta(20, 2), Beta(2, 20)))
    >>> [round(tie, 4) for tie in unfair.updated(1, 1).mode.ties]
    [0.0909, 0.9091]
    """

    weights: tuple[float, ...]
    components: tuple[Beta, ...]

    support = (0.0, 1.0)

    def __post_init__(self) -> None:
        weights = tuple(checks.number("A weight", weight, 0, 1) for weight in self.weights)
        if len(weights) != len(self.components) or not all(isinstance(c, Beta) for c in self.components):
            raise InputError("A mixture needs one Beta for each weight.")
        if abs(math.fsum(weights) - 1) > 1e-9:
            raise InputError(f"The weights must sum to 1, not {math.fsum(weights):g}.")
        object.__setattr__(self, "weights", weights)
        object.__setattr__(self, "components", tuple(self.components))

    @classmethod
    def of_two(cls, weight: float, first: Beta, second: Beta) -> "BetaMixture":
        return cls((weight, float(1 - modes.as_typed(weight))), (first, second))

    @cached_property
    def parts(self) -> tuple[tuple[float, Beta], ...]:
        """The (weight, component) pairs that count."""
        return tuple(part for part in zip(self.weights, self.components, strict=True) if part[0] > 0)

    @property
    def mean(self) -> float:
        return math.fsum(weight * part.mean for weight, part in self.parts)

    @cached_property
    def is_flat(self) -> bool:
        """Flat parts, or parts that fill each other's slopes, such as Beta(2, 1) with Beta(1, 2)."""
        if all(part.is_flat for _, part in self.parts):
            return True
        polynomial = all(part.a >= 1 and part.b >= 1 for _, part in self.parts)
        return polynomial and bool(np.abs(self.log_pdf(self.grid())).max() < 1e-14)

    def updated(self, heads: int, tails: int) -> "BetaMixture":
        """Each Beta is updated, and reweighted by how well it foresaw the flips."""
        scores = [special.beta_log_evidence(c.a, c.b, heads, tails) for c in self.components]
        top = max(score for score, weight in zip(scores, self.weights, strict=True) if weight > 0)
        # A weight that underflows stays positive, since any share of a spike is still a spike.
        raw = [
            max(weight * math.exp(score - top), 1e-300) if weight > 0 else 0.0
            for score, weight in zip(scores, self.weights, strict=True)
        ]
        weights = tuple(weight / math.fsum(raw) for weight in raw)
        return BetaMixture(weights, tuple(part.updated(heads, tails) for part in self.components))

    def log_pdf(self, theta: ArrayLike, rest: Floats | None = None) -> Floats:
        terms = [math.log(weight) + part.log_pdf(theta, rest) for weight, part in self.parts]
        return np.asarray(np.logaddexp.reduce(terms))

    def cdf(self, theta: float) -> float:
        return math.fsum(weight * part.cdf(theta) for weight, part in self.parts)

    def sf(self, theta: float) -> float:
        return math.fsum(weight * part.sf(theta) for weight, part in self.parts)

    def quantile(self, p: float) -> float:
        ends = [part.quantile(p) for _, part in self.parts]
        low, high = min(ends), max(ends)
        if self.cdf(low) >= p or self.cdf(high) <= p:
            return low if self.cdf(low) >= p else high
        return float(scipy.optimize.brentq(lambda x: self.cdf(x) - p, low, high, xtol=_FIRST, maxiter=2000))

    @cached_property
    def mode(self) -> Maximum[float]:
        at_zero, at_one = any(c.a < 1 for _, c in self.parts), any(c.b < 1 for _, c in self.parts)
        if at_zero or at_one:
            return Unbounded(spike_reason(at_zero, at_one))
        if self.is_flat:
            return Beta(1, 1).mode
        places = np.array([0.0, *self._shape._turning_points, 1.0])
        heights = self._shape.log_pdf(places)
        is_peak = (heights >= np.append(heights[1:], -np.inf)) & (heights > np.append(-np.inf, heights[:-1]))
        ties = places[is_peak & (heights >= heights.max() - modes.TIE)].tolist()
        return modes.among_peaks(ties)

    def hdi(self, mass: float) -> Interval:
        if len(self.parts) == 1:
            return self.parts[0][1].hdi(mass)
        shape = self._shape
        edges = [_FIRST, *shape._turning_points, _LAST]
        heights = shape.log_pdf(edges).tolist()

        def above(level: float) -> Interval:
            cuts = [0.0] if heights[0] >= level else []
            for (left, right), (before, after) in zip(pairwise(edges), pairwise(heights), strict=True):
                if (before >= level) != (after >= level):
                    cuts.append(shape._crossing(level, left, right))
            cuts += [1.0] if heights[-1] >= level else []
            return tuple(zip(cuts[::2], cuts[1::2], strict=True))

        def excess(level: float) -> float:
            return math.fsum(self.cdf(high) - self.cdf(low) for low, high in above(level)) - mass

        top, depth = max(heights), 4.0
        if excess(top) >= 0:
            return above(top)
        while excess(top - depth) < 0 and top - depth > min(heights):
            depth *= 4
        return above(scipy.optimize.brentq(excess, top - depth, top + 1e-9, xtol=1e-9, maxiter=300))

    def bulk(self, tail: float = 5e-4) -> tuple[float, float]:
        spans = [part.bulk(tail) for weight, part in self.parts if weight > tail]
        return min(low for low, _ in spans), max(high for _, high in spans)

    def grid(self) -> Floats:
        return np.unique(np.concatenate([part.grid() for _, part in self.parts]))

    @cached_property
    def _shape(self) -> "BetaMixture":
        """This mixture less its flat parts, which move no peak but would drown a far tail in rounding."""
        weights, parts = zip(*(part for part in self.parts if not part[1].is_flat), strict=True)
        return BetaMixture(tuple(weight / math.fsum(weights) for weight in weights), parts)

    @cached_property
    def _turning_points(self) -> tuple[float, ...]:
        x = self.grid()
        x = x[(x > 0) & (x < 1)]
        x = np.unique(np.concatenate([[_FIRST], x, (x[1:] + x[:-1]) / 2, [_LAST]]))
        slope = self._slope(x)
        x, slope = x[slope != 0], slope[slope != 0]
        return tuple(
            scipy.optimize.brentq(lambda t: float(self._slope(t)), x[i], x[i + 1], xtol=_FIRST, maxiter=2000)
            for i in np.flatnonzero((slope[1:] > 0) != (slope[:-1] > 0))
        )

    def _slope(self, x: Floats) -> Floats:
        """A positive multiple of the density's derivative."""
        logs = np.array([math.log(weight) + part.log_pdf(x) for weight, part in self.parts])
        pulls = np.array([(part.a - 1) * (1 - x) - (part.b - 1) * x for _, part in self.parts])
        return np.asarray((np.exp(logs - logs.max(axis=0)) * pulls).sum(axis=0))

    def _crossing(self, level: float, left: float, right: float) -> float:
        """Where the log density passes `level` on a stretch without a turning point."""

        # This runs about a thousand times for one interval, so it uses plain floats. Measuring from each
        # part's mean keeps them accurate.
        def gap(log_odds: float) -> float:
            log_x, log_rest = -np.logaddexp(0, -log_odds), -np.logaddexp(0, log_odds)
            terms = [
                height + (a - 1) * (log_x - log_mean) + (b - 1) * (log_rest - log_mean_rest)
                for height, a, b, log_mean, log_mean_rest in self._anchors
            ]
            top = max(terms)
            return float(top + math.log(sum(math.exp(term - top) for term in terms)) - level)

        ends = float(scipy.special.logit(left)), float(scipy.special.logit(right))
        gaps = gap(ends[0]), gap(ends[1])
        if (gaps[0] > 0) == (gaps[1] > 0):
            return left if abs(gaps[0]) < abs(gaps[1]) else right
        return float(scipy.special.expit(scipy.optimize.brentq(gap, *ends, xtol=1e-13, maxiter=300)))

    @cached_property
    def _anchors(self) -> list[tuple[float, float, float, float, float]]:
        """For each part: its weighted log density at its mean, a, b, log(mean) and log(1 − mean)."""
        anchors = []
        for weight, part in self.parts:
            mean_rest = part.b / (part.a + part.b)
            height = math.log(weight) + float(part.log_pdf(part.mean, np.asarray(mean_rest)))
            anchors.append((height, part.a, part.b, math.log(part.mean), math.log(mean_rest)))
        return anchors
