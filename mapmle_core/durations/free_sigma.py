"""The posterior under a Normal prior on μ and a flat prior on σ, which has no named form."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from mapmle_core._distributions.curve import Floats, Window
from mapmle_core._distributions.normal import StudentMixture, StudentT
from mapmle_core.durations.data import Moments
from mapmle_core.durations.peaks import FLOOR, PeakedCurve, Slope, find_peaks
from mapmle_core.durations.priors import FreeSigma, weighted_mean
from mapmle_core.results import Interval, Maximum, part_of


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
    def profile(self) -> PeakedCurve:
        """The posterior at the most probable σ for each μ. Its peaks are those of the posterior over (μ, σ)."""
        return PeakedCurve(find_peaks(self.data, self.prior, self.data.n))

    @cached_property
    def _marginal(self) -> PeakedCurve:
        peaks = find_peaks(self.data, self.prior, self.data.n - 1)
        return PeakedCurve(tuple(peak for peak in peaks if peak.log_height > FLOOR))

    @cached_property
    def mean(self) -> float:
        # The mean lies E[d] from x̄, and (n−1)τ²·E[d/(v + d²)] from μ₀. Both average an odd function of d, whose
        # terms would cancel. Pairing d with −d multiplies each by tanh(d·|x̄ − μ₀|/τ²), which makes all positive.
        weights, _, gaps = self._nodes
        tau_squared = self.prior.sd**2
        folded = weights * gaps * np.tanh(gaps * (abs(self.data.above(self.prior.mean)) / tau_squared))
        from_data = float(folded.sum())
        from_prior = (self.data.n - 1) * tau_squared * float((folded / self._variance(gaps)).sum())
        if from_data == 0:
            return self.data.mean
        return weighted_mean(self.data.mean, from_prior, self.prior.mean, from_data)

    @property
    def mode(self) -> Maximum[float]:
        return part_of(self._marginal.highest, lambda peak: peak.mu)

    def log_pdf(self, mu: Floats) -> Floats:
        return self._marginal.log_pdf(mu)

    def bulk(self) -> Window:
        return self._marginal.bulk()

    def grid(self) -> Floats:
        return self._marginal.grid()

    def cdf(self, mu: float) -> float:
        return sum(slope.mass_past(mu, side=-1) for slope in self._marginal.slopes) / self._marginal.area

    def sf(self, mu: float) -> float:
        return sum(slope.mass_past(mu, side=1) for slope in self._marginal.slopes) / self._marginal.area

    def quantile(self, p: float) -> float:
        if p <= 0.5:
            return _after_mass(p * self._marginal.area, self._marginal.slopes)
        return _after_mass((1 - p) * self._marginal.area, self._marginal.slopes[::-1])

    def hdi(self, mass: float) -> Interval:
        """All μ whose marginal density is above the level that encloses `mass`: one piece or two."""

        def shortfall(depth: float) -> float:
            # Compared as Normal quantiles, which are nearly linear in depth: the search then takes few steps.
            beyond = sum(slope.mass_beyond(slope.offset_at(-(depth**2))) for slope in self._marginal.slopes)
            tail = beyond / self._marginal.area / 2 + 1e-300
            return float(scipy.special.ndtri(tail) - scipy.special.ndtri((1 - mass) / 2))

        depth = scipy.optimize.brentq(shortfall, 0, math.sqrt(-FLOOR), xtol=1e-10) if mass > 1e-12 else 0.0
        pieces: list[tuple[float, float]] = []
        for peak in self._marginal.peaks:
            if peak.log_height >= -(depth**2):
                left, right = (slope.offset_at(-(depth**2)) for slope in peak.slopes)
                over_the_valley = bool(pieces) and left == peak.left
                pieces.append((pieces.pop()[0] if over_the_valley else peak.mu + left, peak.mu + right))
        return tuple(pieces)

    @cached_property
    def next_task(self) -> StudentMixture:
        """Given μ the next task is a t with n − 1 degrees of freedom and scale² n(v + d²)/(n − 1)."""
        weights, mu, gaps = self._nodes
        kept = weights > 1e-22
        degrees, widening = self.data.n - 1, self.data.n / (self.data.n - 1)
        outlines = tuple(
            StudentT(degrees, peak.mu, math.sqrt(widening * peak.variance)) for peak in self._marginal.peaks
        )
        scales = np.sqrt(widening * self._variance(gaps[kept]))
        return StudentMixture(degrees, weights[kept], mu[kept], scales, outlines)

    def draw_mu(self, uniforms: Floats) -> tuple[Floats, Floats]:
        """Draws of μ, and v + d² at each. Each quadrature node's weight is spread evenly over its cell."""
        weights, mu, gaps = self._nodes
        cells = np.concatenate([slope.cells.ravel() for slope in self._marginal.slopes])
        upper = np.cumsum(weights)
        chosen = np.searchsorted(upper, uniforms * upper[-1])
        shift = cells[chosen] * (0.5 - (upper[chosen] - uniforms * upper[-1]) / weights[chosen])
        return mu[chosen] + shift, self._variance(gaps[chosen] - shift)

    def _variance(self, gaps: Floats) -> Floats:
        return self.data.squares / self.data.n + gaps**2

    @cached_property
    def _nodes(self) -> tuple[Floats, Floats, Floats]:
        """The quadrature rule for μ's marginal: weights that sum to 1, and μ and d at each."""
        return (
            np.concatenate([slope.masses.ravel() for slope in self._marginal.slopes]) / self._marginal.area,
            np.concatenate([slope.peak.mu + slope.nodes.ravel() for slope in self._marginal.slopes]),
            np.concatenate([slope.peak.gap - slope.nodes.ravel() for slope in self._marginal.slopes]),
        )


def _after_mass(tail: float, slopes: tuple[Slope, ...]) -> float:
    """The μ reached after passing mass `tail` along `slopes`, which go up and down by turns."""
    index = 0
    while index < len(slopes) - 1 and tail > slopes[index].mass:
        tail -= slopes[index].mass
        index += 1
    slope = slopes[index]
    return slope.peak.mu + slope.offset_leaving(slope.mass - tail if index % 2 else tail)
