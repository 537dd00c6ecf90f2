"""The posterior under a Normal prior on μ and a flat prior on σ, which has no named form."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import brentq
from scipy.special import ndtri

from mapmle_core._distributions.curve import Curve, Floats
from mapmle_core.durations import grids, hills
from mapmle_core.durations.data import Moments
from mapmle_core.durations.distributions import StudentMixture, StudentT
from mapmle_core.durations.hills import Hill, Slope
from mapmle_core.durations.priors import FreeSigma, weighted_mean
from mapmle_core.results import Interval


@dataclass(frozen=True)
class FreeSigmaPosterior:
    """Proper exactly when the data hold two different values.

    σ integrates out by hand: with d = x̄ − μ, μ has the density Normal(μ; μ₀, τ²) · (v + d²)^(−(n−1)/2).
    Given μ, σ² is InverseGamma((n−1)/2, n(v + d²)/2). So one integral over μ gives everything else.
    """

    data: Moments
    prior: FreeSigma

    @property
    def cubic(self) -> tuple[float, float, float]:
        """(b, c, e) such that the MAP's d = x̄ − μ solves d³ + bd² + cd + e = 0."""
        distance, v = self.data.above(self.prior.mean), self.data.squares / self.data.n
        return -distance, v + self.data.n * self.prior.sd**2, -distance * v

    @cached_property
    def peaks(self) -> tuple[Hill, ...]:
        """The hills of the profile posterior, whose tops are the peaks over (μ, σ)."""
        return hills.find(self.data, self.prior, self.data.n)

    @cached_property
    def mean(self) -> float:
        # The mean is x̄ − E[d], and also μ₀ + (n−1)τ²·E[d/(v + d²)]. Pairing d with −d turns the mean of any
        # odd function into that of its product with tanh(dD/τ²), in which nothing cancels.
        weights, _, gaps = self._nodes
        tau_squared = self.prior.sd**2
        folded = weights * gaps * np.tanh(gaps * (abs(self.data.above(self.prior.mean)) / tau_squared))
        from_data = float(folded.sum())
        from_prior = (self.data.n - 1) * tau_squared * float((folded / self._variance(gaps)).sum())
        if from_data == 0:
            return self.data.mean
        return weighted_mean(self.data.mean, from_prior, self.prior.mean, from_data)

    def equal_tailed(self, mass: float) -> Interval:
        tail = (1 - mass) / 2 * self._total
        low, high = _leaving(tail, self._slopes), _leaving(tail, self._slopes[::-1])
        return ((min(low, high), max(low, high)),)

    def hdi(self, mass: float) -> Interval:
        """All μ whose marginal density is above the level that encloses `mass`: one piece or two."""

        def shortfall(depth: float) -> float:
            # Compared as Normal quantiles, which are nearly linear in depth: the search then takes few steps.
            beyond = sum(slope.mass_beyond(slope.offset_at(-(depth**2))) for slope in self._slopes)
            return float(ndtri(beyond / self._total / 2 + 1e-300) - ndtri((1 - mass) / 2))

        depth = brentq(shortfall, 0, math.sqrt(-hills.FLOOR), xtol=1e-10) if mass > 1e-12 else 0.0
        pieces: list[tuple[float, float]] = []
        for hill in self._marginal:
            if hill.log_height >= -(depth**2):
                left, right = (slope.offset_at(-(depth**2)) for slope in hill.slopes)
                over_the_valley = bool(pieces) and left == hill.left
                pieces.append((pieces.pop()[0] if over_the_valley else hill.mu + left, hill.mu + right))
        return tuple(pieces)

    def profile_curve(self) -> Curve:
        """The posterior at the best σ for each μ, scaled to area 1. It peaks at the MAP."""
        parts: list[Floats] = []
        edges: list[float] = []
        for hill in self.peaks:
            left, right = (slope.offset_at(hill.log_height - grids.BULK_DROP) for slope in hill.slopes)
            parts.append(grids.around(hill.mu, hill.width, left, right, 50 if len(self.peaks) == 1 else 30))
            if hill.log_height > -grids.BULK_DROP:
                edges.extend(grids.span(hill.mu, left, right))
        x = np.unique(np.concatenate(parts))
        area = sum(slope.mass for hill in self.peaks for slope in hill.slopes)
        return Curve(x, self.log_profile(x) - math.log(area), (min(edges), max(edges)))

    def log_profile(self, mu: Floats) -> Floats:
        """The log of the profile posterior, relative to the MAP."""
        first, last = self.peaks[0], self.peaks[-1]
        on_first = (mu - first.mu) - first.right < last.left - (mu - last.mu)
        return np.where(on_first, first.log_density(mu - first.mu), last.log_density(mu - last.mu))

    @cached_property
    def next_task(self) -> StudentMixture:
        """Given μ the next task is a t with n − 1 degrees of freedom and scale² n(v + d²)/(n − 1)."""
        weights, mu, gaps = self._nodes
        kept = weights > 1e-22
        degrees, widening = self.data.n - 1, self.data.n / (self.data.n - 1)
        outlines = tuple(StudentT(degrees, h.mu, math.sqrt(widening * h.variance)) for h in self._marginal)
        scales = np.sqrt(widening * self._variance(gaps[kept]))
        return StudentMixture(degrees, weights[kept], mu[kept], scales, outlines)

    def draw_mu(self, uniforms: Floats) -> tuple[Floats, Floats]:
        """Draws of μ, and v + d² at each: the rule's weights, spread evenly over the cells they stand for."""
        weights, mu, gaps = self._nodes
        cells = np.concatenate([slope.cells.ravel() for slope in self._slopes])
        upper = np.cumsum(weights)
        chosen = np.searchsorted(upper, uniforms * upper[-1])
        shift = cells[chosen] * (0.5 - (upper[chosen] - uniforms * upper[-1]) / weights[chosen])
        return mu[chosen] + shift, self._variance(gaps[chosen] - shift)

    def _variance(self, gaps: Floats) -> Floats:
        return self.data.squares / self.data.n + gaps**2

    @cached_property
    def _marginal(self) -> tuple[Hill, ...]:
        found = hills.find(self.data, self.prior, self.data.n - 1)
        return tuple(hill for hill in found if hill.log_height > hills.FLOOR)

    @cached_property
    def _slopes(self) -> tuple[Slope, ...]:
        return tuple(slope for hill in self._marginal for slope in hill.slopes)

    @cached_property
    def _total(self) -> float:
        return sum(slope.mass for slope in self._slopes)

    @cached_property
    def _nodes(self) -> tuple[Floats, Floats, Floats]:
        """The quadrature rule for μ's marginal: weights that sum to 1, and μ and d at each."""
        return (
            np.concatenate([slope.masses.ravel() for slope in self._slopes]) / self._total,
            np.concatenate([slope.hill.mu + slope.nodes.ravel() for slope in self._slopes]),
            np.concatenate([slope.hill.gap - slope.nodes.ravel() for slope in self._slopes]),
        )


def _leaving(tail: float, slopes: tuple[Slope, ...]) -> float:
    """The μ reached after passing mass `tail` along `slopes`, which go up and down by turns."""
    index = 0
    while index < len(slopes) - 1 and tail > slopes[index].mass:
        tail -= slopes[index].mass
        index += 1
    slope = slopes[index]
    return slope.hill.mu + slope.offset_leaving(slope.mass - tail if index % 2 else tail)
