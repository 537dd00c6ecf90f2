"""One straight piece of a drawn prior, times the likelihood of some flips.

The product has a single peak and falls away from it on both sides. At a billion flips it can be far below the
smallest float and narrower than a billionth, so its height is kept as a logarithm in decimals, and every place as
an offset from its peak. Its areas are incomplete Beta functions, but a difference of two of those is lost to
rounding in the likelihood's tail. Gauss–Legendre quadrature outwards from the peak keeps all the digits.
"""

import math
from dataclasses import dataclass
from decimal import Decimal, localcontext
from functools import cache

import numpy as np
import scipy

from mapmle_core._distributions.curve import Floats, Window

# Panels end at these multiples of the peak's width. Beyond the last lies less than e⁻¹⁰⁰ of the area.
_REACHES = 2.0 ** np.arange(-1, 8)
_PANELS = np.concatenate([-_REACHES, [0], _REACHES])


@dataclass(frozen=True)
class Piece:
    """The function line(θ) · θ^heads · (1−θ)^tails between two `ends`, where the line has these `heights`.

    `rest` is 1 − peak, and `offsets` are the ends less the peak.
    """

    ends: Window
    heights: tuple[float, float]  # They are scaled so that the line is 1 at the peak.
    heads: int
    tails: int
    peak: float
    rest: float
    offsets: Window
    log_top: Decimal

    @classmethod
    def between(cls, ends: Window, heights: tuple[float, float], heads: int, tails: int) -> "Piece":
        with localcontext(prec=50):
            left, right, first, last = (Decimal(repr(value)) for value in (*ends, *heights))
            slope = (last - first) / (right - left)
            peak = _peak(first - slope * left, slope, left, right, heads, tails)
            line = (first * (right - peak) + last * (peak - left)) / (right - left)
            factors = ((1, line), (heads, peak), (tails, 1 - peak))
            log_top = sum((power * base.ln() for power, base in factors if power), Decimal(0))
            scaled = (float(first / line), float(last / line))
            offsets = (float(left - peak), float(right - peak))
            return cls(ends, scaled, heads, tails, float(peak), float(1 - peak), offsets, log_top)

    @property
    def is_flat(self) -> bool:
        return self.heads == self.tails == 0 and self.heights[0] == self.heights[1]

    def offset(self, theta: Floats | float) -> Floats:
        """θ − peak, measured through the nearer end, so that each end maps to exactly its own offset."""
        (left, right), (before, after) = self.ends, self.offsets
        offset = np.where(theta - left <= right - theta, (theta - left) + before, (theta - right) + after)
        return np.asarray(np.clip(offset, before, after))

    def place(self, offset: float) -> float:
        """The inverse of `offset`."""
        if offset in self.offsets:
            return self.ends[self.offsets.index(offset)]
        return min(max(self.peak + offset, self.ends[0]), self.ends[1])

    def log_height(self, offset: Floats | float) -> Floats:
        """The logarithm of the function, less `log_top`."""
        with np.errstate(divide="ignore"):
            log_height = np.log(self._line(offset))
            if self.heads:
                log_height = log_height + self.heads * np.log1p(offset / self.peak)
            if self.tails:
                log_height = log_height + self.tails * np.log1p(-offset / self.rest)
        return np.asarray(log_height)

    def nodes(self, low: float, high: float, cuts: Floats | tuple[()] = ()) -> tuple[Floats, Floats]:
        """Offsets from `low` to `high`, and the area that each stands for. Panels also end at the `cuts`."""
        top = min(max(0.0, low), high)
        edges = np.concatenate([top + self.width(top) * _PANELS, cuts, [low, high]])
        edges = np.unique(edges.clip(low, high))
        points, weights = _gauss_legendre()
        halves = np.diff(edges)[:, None] / 2
        offsets = (edges[:-1, None] + halves * (1 + points)).ravel().clip(low, high)
        return offsets, (halves * weights).ravel() * np.exp(self.log_height(offsets))

    def area(self, low: float, high: float) -> float:
        """The area between two offsets, with the peak's height as 1."""
        return float(self.nodes(low, high)[1].sum()) if low < high else 0.0

    def above(self, level: float) -> Window:
        """The offsets between which `log_height` is at least `level`, which is not above 0."""

        def crossing(end: float) -> float:
            if self.log_height(0.0) <= level:
                return 0.0
            # The function falls at least exponentially, so a crossing lies within this many widths.
            reach = math.copysign(min(abs(end), self.width(0) * (8 - 4 * level)), end)
            if self.log_height(reach) >= level:
                return reach
            # The floor keeps the search finite where the function reaches 0.
            share = scipy.optimize.brentq(
                lambda part: max(float(self.log_height(part * reach)) - level, -50), 0, 1, xtol=1e-14
            )
            return float(share * reach)

        return crossing(self.offsets[0]), crossing(self.offsets[1])

    def width(self, offset: float) -> float:
        """About how far from this place the function changes by a factor of e."""
        (first, last), length = self.heights, self.offsets[1] - self.offsets[0]
        # Each factor is its power and the slope of its logarithm.
        factors = [(1, (last - first) / length / float(self._line(offset)))]
        if self.heads:
            factors.append((self.heads, 1 / (self.peak + offset)))
        if self.tails:
            factors.append((self.tails, -1 / (self.rest - offset)))
        slope = sum(power * each for power, each in factors)
        curvature = sum(power * each**2 for power, each in factors)
        return 1 / max(abs(slope), math.sqrt(curvature), 1 / length)

    def _line(self, offset: Floats | float) -> Floats | float:
        (first, last), (before, after) = self.heights, self.offsets
        return (first * (after - offset) + last * (offset - before)) / (after - before)


def _peak(c: Decimal, d: Decimal, left: Decimal, right: Decimal, heads: int, tails: int) -> Decimal:
    """Where (c + dθ) θ^heads (1−θ)^tails is highest. Its slope has the sign of a quadratic in θ."""
    n = heads + tails
    square, linear, constant = -d * (n + 1), d * (heads + 1) - c * n, c * heads
    roots = []
    if square and (discriminant := linear**2 - 4 * square * constant) >= 0:
        roots = [(-linear + sign * discriminant.sqrt()) / (2 * square) for sign in (1, -1)]
    elif linear and not square:
        roots = [-constant / linear]
    # A root can lie exactly on an end, and rounding must not bring it inside.
    margin = Decimal("1e-24")
    for root in roots:
        if left + margin < root < right - margin:
            return root
    middle = (left + right) / 2
    return right if square * middle**2 + linear * middle + constant > 0 else left


@cache
def _gauss_legendre() -> tuple[Floats, Floats]:
    return np.polynomial.legendre.leggauss(24)
