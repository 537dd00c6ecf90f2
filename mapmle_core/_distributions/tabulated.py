"""A density with no formula, tabulated from its log height and that log's slope."""

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
import scipy

from mapmle_core._distributions import grids
from mapmle_core._distributions.curve import Floats, Window
from mapmle_core.results import Interval, Undefined, Unique

HeightAndSlope: TypeAlias = Callable[[Floats], tuple[Floats, Floats]]
Bump: TypeAlias = tuple[float, float]  # Roughly where a peak is, and at most how wide.

_RUNG = 0.7  # Away from a peak, the first knots lie this far apart in log distance.
_NEGLIGIBLE = -30.0  # The log of a tail's share that can be left out.
_TOLERANCE = 1e-5
_STEPS = np.linspace(0, 1, 32, endpoint=False)


class Tabulated:
    """A `Density` on the whole line. Its log is a cubic between knots, which are added until that fits.

    `no_mean` says why there is no mean, if the tails are too heavy for one.
    """

    support = (-math.inf, math.inf)
    is_flat = False

    def __init__(self, log: HeightAndSlope, bumps: Sequence[Bump], no_mean: Undefined | None = None) -> None:
        ladders = [_ladder(log, *bump, side, 1 if no_mean else 2) for bump in bumps for side in (-1, 1)]
        self.knots, heights, slopes = _refined(log, _in_order(np.hstack(ladders)))
        self._log = scipy.interpolate.CubicHermiteSpline(self.knots, heights - heights.max(), slopes)
        steps = self.knots[:-1, np.newaxis] + np.diff(self.knots)[:, np.newaxis] * _STEPS
        self._x = np.unique(np.append(steps, self.knots[-1]))
        widths, middles = np.diff(self._x), (self._x[1:] + self._x[:-1]) / 2
        self._heights = self._log(self._x)
        ends = np.exp(self._heights)
        masses = widths * (ends[1:] + 4 * np.exp(self._log(middles)) + ends[:-1]) / 6  # Simpson's rule.
        self._log_area = math.log(masses.sum())
        masses /= masses.sum()
        self._below = np.append(0, masses.cumsum())
        self._above = np.append(masses[::-1].cumsum()[::-1], 0)
        top = float(self._x[self._heights.argmax()])
        self.mode = Unique(top)
        self.mean = no_mean or top + float(masses @ (middles - top))

    def log_pdf(self, x: Floats) -> Floats:
        inside = x.clip(self.knots[0], self.knots[-1])
        return np.where(x == inside, self._log(inside) - self._log_area, -np.inf)

    def cdfs(self, x: Floats) -> Floats:
        return np.asarray(np.interp(x, self._x, self._below)).clip(max=1)

    def quantiles(self, p: Floats) -> Floats:
        return np.asarray(np.interp(p, self._below, self._x))

    def cdf(self, x: float) -> float:
        return min(float(np.interp(x, self._x, self._below)), 1.0)

    def sf(self, x: float) -> float:
        return min(float(np.interp(x, self._x, self._above)), 1.0)

    def quantile(self, p: float) -> float:
        return float(np.interp(p, self._below, self._x))

    def hdi(self, mass: float) -> Interval:
        def surplus(drop: float) -> float:
            return sum(self.cdf(high) - self.cdf(low) for low, high in self.within(drop)) - mass

        deepest = float(np.ptp(self._heights)) + 1
        return self.within(scipy.optimize.brentq(surplus, 0, deepest, xtol=1e-14, maxiter=500))

    def bulk(self) -> Window:
        pieces = self.within(grids.BULK_DROP)
        return pieces[0][0], pieces[-1][1]

    def grid(self) -> Floats:
        in_bulk = [np.linspace(low, high, 81) for low, high in self.within(grids.BULK_DROP)]
        return np.concatenate([self.knots, *in_bulk])

    def within(self, drop: float) -> Interval:
        """Where the log height is less than `drop` below the top."""
        excess = self._heights - self._heights.max() + drop
        before = np.flatnonzero(np.diff(excess >= 0))
        part = excess[before] / (excess[before] - excess[before + 1])
        ends = (self._x[before] + part * (self._x[before + 1] - self._x[before])).tolist()
        if excess[0] >= 0:
            ends.insert(0, float(self._x[0]))
        if excess[-1] >= 0:
            ends.append(float(self._x[-1]))
        return tuple(zip(ends[::2], ends[1::2], strict=True))


def _ladder(log: HeightAndSlope, centre: float, width: float, side: int, power: int) -> Floats:
    """Rows of x, height and slope, out to where height × distance^power no longer counts."""
    rungs = np.empty((3, 0))
    while True:
        distances = np.sinh(_RUNG * np.arange(rungs.shape[1] + 6))
        x = centre + side * width * distances[-6:]
        rungs = np.hstack([rungs, [x, *log(x)]])
        weights = rungs[1] + power * np.log1p(distances)
        if (spent := weights < np.maximum.accumulate(weights) + _NEGLIGIBLE).any():
            return rungs[:, : spent.argmax() + 1]


def _in_order(table: Floats) -> Floats:
    """Knots that nearly coincide would turn rounding into steep cubics, so one of them goes."""
    table = table[:, np.unique(table[0], return_index=True)[1]]
    gaps = np.diff(table[0])
    return table[:, np.append(True, gaps > 1e-3 * np.minimum(np.roll(gaps, 1), np.roll(gaps, -1)))]


def _refined(log: HeightAndSlope, table: Floats) -> Floats:
    """Halve every cell whose middle the cubic misses. A cell with little mass may miss by more."""
    left, right = table[:, :-1], table[:, 1:]
    for _ in range(25):
        x, widths = (left[0] + right[0]) / 2, right[0] - left[0]
        middle = np.array([x, *log(x)])
        table = np.hstack([table, middle])
        guess = (left[1] + right[1]) / 2 + widths * (left[2] - right[2]) / 8
        order = np.argsort(table[0])
        top = table[1].max()
        area = np.trapezoid(np.exp(table[1, order] - top), table[0, order])
        shares = np.exp(np.max([left[1], middle[1], right[1]], axis=0) - top) * widths / area
        misses = abs(middle[1] - guess)
        again = (misses * np.sqrt(shares) > _TOLERANCE) | (guess > top + 1)
        if not again.any() or table.shape[1] > 3_000:
            break
        left, middle, right = left[:, again], middle[:, again], right[:, again]
        left, right = np.hstack([left, middle]), np.hstack([middle, right])
    return table[:, np.unique(table[0], return_index=True)[1]]
