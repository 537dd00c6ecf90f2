"""The posterior under a Normal prior on μ and a flat prior on σ, which has no named form."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import brentq
from scipy.special import ndtri

from mapmle_core._distributions import grids
from mapmle_core._distributions.curve import Floats, Window
from mapmle_core._distributions.normal import StudentMixture, StudentT
from mapmle_core.durations import hills
from mapmle_core.durations.data import Moments
from mapmle_core.durations.hills import Hill, Slope
from mapmle_core.durations.priors import FreeSigma, weighted_mean
from mapmle_core.results import Interval, Maximum, Unique


@dataclass(frozen=True)
class Profile:
    """The function of μ that has these peaks, scaled to area 1."""

    peaks: tuple[Hill, ...]

    support = (-math.inf, math.inf)

    def log_pdf(self, mu: Floats) -> Floats:
        area = sum(slope.mass for hill in self.peaks for slope in hill.slopes)
        return hills.log_density(self.peaks, mu) - math.log(area)

    def bulk(self) -> Window:
        spans = [grids.span(h.mu, *reach) for h, reach in self._reaches if h.log_height > -grids.BULK_DROP]
        return min(low for low, _ in spans), max(high for _, high in spans)

    def grid(self) -> Floats:
        points = 50 if len(self.peaks) == 1 else 30
        return np.unique(
            np.concatenate([grids.around(h.mu, h.width, *reach, points) for h, reach in self._reaches])
        )

    @cached_property
    def _reaches(self) -> list[tuple[Hill, Window]]:
        """Each peak, and the offsets on either side at which its bulk ends."""
        reaches = []
        for hill in self.peaks:
            left, right = (slope.offset_at(hill.log_height - grids.BULK_DROP) for slope in hill.slopes)
            reaches.append((hill, (left, right)))
        return reaches


@dataclass(frozen=True)
class FreeSigmaPosterior:
    """As a `Density` it is the marginal of μ. It is proper exactly when the data hold two different values.

    σ integrates out by hand: with d = x̄ − μ, μ has the density Normal(μ; μ₀, τ²) · (v + d²)^(−(n−1)/2).
    Given μ, σ² is InverseGamma((n−1)/2, n(v + d²)/2). So one integral over μ gives everything else.
    """

    data: Moments
    prior: FreeSigma

    support = (-math.inf, math.inf)
    is_flat = False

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

    @cached_property
    def profile(self) -> Profile:
        """The posterior at the best σ for each μ. Unlike the marginal, it peaks at the MAP."""
        return Profile(self.peaks)

    @property
    def mode(self) -> Maximum[float]:
        highest = hills.highest(self._marginal)
        return Unique(highest.value.mu) if isinstance(highest, Unique) else highest

    def log_pdf(self, mu: Floats) -> Floats:
        return Profile(self._marginal).log_pdf(mu)

    def bulk(self) -> Window:
        return Profile(self._marginal).bulk()

    def grid(self) -> Floats:
        return Profile(self._marginal).grid()

    def cdf(self, mu: float) -> float:
        return sum(slope.mass_past(mu, side=-1) for slope in self._slopes) / self._total

    def sf(self, mu: float) -> float:
        return sum(slope.mass_past(mu, side=1) for slope in self._slopes) / self._total

    def quantile(self, p: float) -> float:
        if p <= 0.5:
            return _leaving(p * self._total, self._slopes)
        return _leaving((1 - p) * self._total, self._slopes[::-1])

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
