"""The peaks of Normal(μ; μ₀, τ²) · (v + (x̄ − μ)²)^(−k/2), and the slopes around each.

Under `FreeSigma` this is the posterior with σ maximised out (k = n) or integrated out (k = n − 1). A peak can
be far narrower than its distance from 0 or from the other peak, so each measures offsets from its own top.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy

from mapmle_core._distributions import grids
from mapmle_core._distributions.curve import Floats, Window
from mapmle_core.durations.data import Moments
from mapmle_core.durations.priors import FreeSigma, weighted_mean
from mapmle_core.results import Maximum, NotUnique, Unique

# Below this log height a slope holds no mass that a double could notice, however long it is.
FLOOR = -250.0

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(12)
_NODES, _WEIGHTS = (_NODES + 1) / 2, _WEIGHTS / 2
_PANEL = 0.4


@dataclass(frozen=True)
class Peak:
    """One local maximum, and the function around it."""

    mu: float  # Where the top is.
    gap: float  # x̄ − μ at the top.
    pull: float  # μ − μ₀ at the top.
    v: float
    tau: float
    power: int  # k in the formula above.
    left: float  # `left` and `right` are the offsets at which it ends: in the valley, or far out.
    right: float
    log_height: float = 0.0  # Relative to the highest peak.

    @cached_property
    def variance(self) -> float:
        """The best σ² at the top: v + (x̄ − μ)²."""
        return self.v + self.gap**2

    @property
    def width(self) -> float:
        """Never more than the width that the top's curvature gives."""
        return 1 / math.sqrt(1 / self.tau**2 + self.power / self.variance)

    def log_density(self, offset: Floats) -> Floats:
        """Relative to the top of the highest peak."""
        change = offset * (offset - 2 * self.gap)
        smaller = np.minimum(self.variance, self.v + (self.gap - offset) ** 2)
        log_ratio: Floats = np.copysign(np.log1p(abs(change) / smaller), change)
        from_prior = offset * (offset + 2 * self.pull) / self.tau**2
        return self.log_height - (from_prior + self.power * log_ratio) / 2

    def log_density_at(self, offset: float) -> float:
        """`log_density` for one number. Root searches call it hundreds of times, too many for numpy."""
        change = offset * (offset - 2 * self.gap)
        smaller = min(self.variance, self.v + (self.gap - offset) ** 2)
        log_ratio = math.copysign(math.log1p(abs(change) / smaller), change)
        return (
            self.log_height - (offset * (offset + 2 * self.pull) / self.tau**2 + self.power * log_ratio) / 2
        )

    @cached_property
    def slopes(self) -> tuple["Slope", "Slope"]:
        return Slope(self, self.left), Slope(self, self.right)

    @cached_property
    def reach(self) -> tuple[float, float]:
        """The offsets on either side at which this peak's bulk ends."""
        left, right = (slope.offset_at(self.log_height - grids.BULK_DROP) for slope in self.slopes)
        return left, right


class Slope:
    """One side of a peak, cut at `knots` into Gauss–Legendre panels that widen on the way down.

    `nodes` are the points of the quadrature rule, `cells` their weights, and `beyond` the mass past each knot.
    """

    def __init__(self, peak: Peak, end: float) -> None:
        self.peak, self.end = peak, end
        knots = _knots(peak, end)
        heights = peak.log_density(knots)
        kept = np.count_nonzero(heights > peak.log_height + FLOOR) + 1
        self.knots, self.heights = knots[:kept], heights[:kept]
        steps = np.diff(self.knots)[:, np.newaxis]
        self.nodes = self.knots[:-1, np.newaxis] + steps * _NODES
        self.cells = np.abs(steps) * _WEIGHTS
        self.masses = self.cells * np.exp(peak.log_density(self.nodes))
        # Summed from the foot, so that a small tail keeps its digits.
        self.beyond = np.append(np.cumsum(self.masses.sum(axis=1)[::-1])[::-1], 0.0)
        self.mass = float(self.beyond[0])

    def offset_at(self, log_height: float) -> float:
        """Where the slope falls to `log_height`: 0 if its top is lower, its end if it never does."""
        if log_height >= self.heights[0]:
            return 0.0
        if log_height <= self.heights[-1]:
            return self.end
        outer = int((self.heights <= log_height).argmax())
        inner_knot, outer_knot = self.knots[outer - 1 : outer + 1].tolist()
        return crossing(lambda at: self.peak.log_density_at(at) - log_height, inner_knot, outer_knot)

    def mass_beyond(self, offset: float) -> float:
        outer = int(np.abs(self.knots).searchsorted(abs(offset)))
        if outer == len(self.knots):
            return 0.0
        step = self.knots[outer] - offset
        density = np.exp(self.peak.log_density(offset + step * _NODES))
        return float(self.beyond[outer] + abs(step) * (_WEIGHTS @ density))

    def mass_past(self, mu: float, side: int) -> float:
        """This slope's mass above `mu` if `side` is 1, or below it if `side` is −1."""
        offset = mu - self.peak.mu
        outer = self.mass_beyond(offset) if offset * self.end > 0 else self.mass
        return outer if side * self.end > 0 else max(self.mass - outer, 0.0)

    def offset_leaving(self, mass: float) -> float:
        """The inverse of `mass_beyond`."""
        if mass >= self.mass:
            return 0.0
        outer = int(np.argmax(self.beyond <= max(mass, 0.0)))
        inner_knot, outer_knot = self.knots[outer - 1 : outer + 1].tolist()
        return crossing(lambda at: self.mass_beyond(at) - mass, inner_knot, outer_knot)


def _knots(peak: Peak, end: float) -> Floats:
    """Offsets from 0 to `end`: dense at the top, and again at x̄, where a slope can have a shoulder."""
    from_top = _ladder(peak.width, end)
    from_mean = _ladder(math.sqrt(peak.v / peak.power), peak.gap)
    sizes = math.copysign(1, end) * np.concatenate([from_top, peak.gap - from_mean, peak.gap + from_mean])
    inside: Floats = np.unique(sizes[(sizes >= 0) & (sizes < abs(end))])
    return np.append(math.copysign(1, end) * inside, end)


def _ladder(width: float, end: float) -> Floats:
    """Offsets from 0 to just short of `end`, in steps that grow geometrically beyond `width`."""
    rungs = np.arange(0, math.asinh(abs(end) / width), _PANEL, dtype=np.float64)
    return math.copysign(width, end) * np.sinh(rungs)


@dataclass(frozen=True)
class PeakedCurve:
    """The whole function of μ, from its one or two peaks. It is `Drawable`."""

    peaks: tuple[Peak, ...]

    support = (-math.inf, math.inf)

    @cached_property
    def slopes(self) -> tuple[Slope, ...]:
        """From left to right: up, down, and perhaps up and down again."""
        return tuple(slope for peak in self.peaks for slope in peak.slopes)

    @cached_property
    def area(self) -> float:
        return sum(slope.mass for slope in self.slopes)

    @property
    def highest(self) -> Maximum[Peak]:
        # Heights are differences of terms this large, so closer than their rounding is a tie.
        rounding = 1e-14 * sum(peak.power + (peak.pull / peak.tau) ** 2 for peak in self.peaks)
        if len(self.peaks) == 2 and min(peak.log_height for peak in self.peaks) >= -rounding:
            return NotUnique(
                "The posterior has two peaks of the same height: one trusts the data, "
                "and the other stays near the prior and explains the gap by a large σ.",
                ties=tuple(peak.mu for peak in self.peaks),
            )
        return Unique(max(self.peaks, key=lambda peak: peak.log_height))

    def log_height(self, mu: Floats) -> Floats:
        """Relative to the highest peak. Each μ is measured from the peak on its own side of the valley."""
        first, last = self.peaks[0], self.peaks[-1]
        on_first = (mu - first.mu) - first.right < last.left - (mu - last.mu)
        return np.where(on_first, first.log_density(mu - first.mu), last.log_density(mu - last.mu))

    def log_pdf(self, mu: Floats) -> Floats:
        return self.log_height(mu) - math.log(self.area)

    def bulk(self) -> Window:
        spans = [
            grids.span(peak.mu, *peak.reach) for peak in self.peaks if peak.log_height > -grids.BULK_DROP
        ]
        return spans[0][0], spans[-1][1]

    def grid(self) -> Floats:
        points = 50 if len(self.peaks) == 1 else 30
        return np.concatenate([grids.around(peak.mu, peak.width, *peak.reach, points) for peak in self.peaks])


def find_peaks(data: Moments, prior: FreeSigma, power: int) -> tuple[Peak, ...]:
    """The one or two peaks, from left to right. The data must hold two different values."""
    v, tau, distance = data.squares / data.n, prior.sd, data.above(prior.mean)
    gaps = [math.copysign(gap, distance) for gap in _turning_gaps(abs(distance), v, power * tau**2)]
    far = abs(distance) + 30 * tau
    peaks = []
    for gap in sorted(gaps[::2], reverse=True):
        # Both follow from the derivative being 0 at the top. Subtracting the gap from the distance would cancel.
        pull = power * tau**2 * gap / (v + gap**2)
        mu = weighted_mean(data.mean, power * tau**2, prior.mean, v + gap**2)
        peaks.append(Peak(mu, gap, pull, v, tau, power, -far, far))
    if len(peaks) == 1:
        return (peaks[0],)
    first, second = peaks
    from_prior = (second.pull - first.pull) * (second.pull + first.pull) / tau**2
    rise = -(from_prior + power * math.log(second.variance / first.variance)) / 2
    return (
        replace(first, right=first.gap - gaps[1], log_height=min(0.0, -rise)),
        replace(second, left=second.gap - gaps[1], log_height=min(0.0, rise)),
    )


def _turning_gaps(distance: float, v: float, weight: float) -> list[float]:
    """The roots of d³ − Dd² + (v + kτ²)d − Dv, where D is `distance` and kτ² is `weight`.

    They lie in [0, D], and are one peak, or a peak, a valley and a peak.
    Each is bracketed by the cubic's own turning points; a general solver would lose the small ones.
    """

    def falling(d: float) -> float:
        return (distance - d) * (v + d * d) - weight * d

    discriminant = distance**2 - 3 * (v + weight)
    if discriminant > 0:
        upper = (distance + math.sqrt(discriminant)) / 3
        lower = (v + weight) / (3 * upper)
        if falling(lower) < 0 < falling(upper):
            valley = crossing(lambda d: -falling(d), lower, upper)
            return [crossing(falling, 0, lower), valley, crossing(falling, upper, distance)]
    return [crossing(falling, 0, distance)]


def crossing(falling: Callable[[float], float], start: float, end: float) -> float:
    """Where `falling` passes through 0 on the way from `start` to `end`, which rounding may put at either."""
    if falling(start) <= 0:
        return start
    if falling(end) >= 0:
        return end
    return float(scipy.optimize.brentq(falling, start, end, xtol=1e-300, rtol=1e-15, maxiter=2000))
