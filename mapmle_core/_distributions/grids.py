"""Where to sample a peaked density so that it looks smooth at any width."""

import math
from collections.abc import Callable

import numpy as np
import scipy

from mapmle_core._distributions.curve import Curve, Floats

# A curve's bulk ends where it is this far below its peak, in logs. For a Normal that leaves out a thousandth
# of the mass. Going by mass instead would shrink a heavy-tailed peak to a needle.
BULK_DROP = math.log(200)

_TAIL = 1e6 ** (np.linspace(0, 1, 26)[1:] ** 2)

# Points crowd towards both ends, where a density with a shape near 1 bends most sharply.
_TOWARDS_AN_END = np.array([0, 1e-12, 1e-7, 1e-4, 1e-2, 0.1, 0.3, 0.5, 0.7, 0.9])
_EDGE = np.array([-2, -0.4, -0.1, 1e-12, 1e-7, 1e-4])
_SPACING = np.concatenate([_EDGE, (1 - np.cos(np.linspace(0, np.pi, 111))) / 2, 1 - _EDGE])


def between(low: float, high: float, end: float) -> Floats:
    """Unsorted points from 0 to `end`, dense from `low` to `high`."""
    tails = low * _TOWARDS_AN_END, end - (end - high) * _TOWARDS_AN_END
    return np.concatenate([low + (high - low) * _SPACING, *tails]).clip(0, end)


def stretched(width: float, reach: float, points: int) -> Floats:
    """`points` offsets out to `reach` (of either sign): evenly spaced within `width`, geometric beyond."""
    steps = np.arange(1, points + 1, dtype=np.float64)
    return width * np.sinh(steps * (math.asinh(reach / width) / points))


def around(peak: float, width: float, left: float, right: float, points: int = 50) -> Floats:
    """Unsorted points through `peak`, dense between the offsets `left` and `right` and sparse far beyond."""
    bulk = np.concatenate([[0.0], stretched(width, left, points), stretched(width, right, points)])
    return np.concatenate([peak + bulk, peak + left * _TAIL, peak + right * _TAIL, span(peak, left, right)])


def span(peak: float, left: float, right: float) -> tuple[float, float]:
    """peak + left and peak + right, kept apart even where the offsets are too small for a double."""
    step = math.ulp(peak)
    return peak + min(left, -step), peak + max(right, step)


def through_peaks(x: Floats, log_density: Callable[[Floats], Floats]) -> Curve:
    """The curve on `x`, joined by its peaks, for a density whose peaks have no formula."""
    log_y = log_density(x)
    inner = np.flatnonzero((log_y[1:-1] > log_y[:-2]) & (log_y[1:-1] >= log_y[2:])) + 1
    # No density here has more than two peaks; any others are rounding noise.
    tops = [_top(log_density, x[i - 1], x[i + 1]) for i in inner[np.argsort(log_y[inner])[-2:]]]
    x, kept = np.unique(np.append(x, tops), return_index=True)
    log_y = np.append(log_y, log_density(np.array(tops)))[kept]
    high = np.flatnonzero(log_y >= log_y.max() - BULK_DROP)
    return Curve(x, log_y, (float(x[max(high[0] - 1, 0)]), float(x[min(high[-1] + 1, len(x) - 1)])))


def _top(log_density: Callable[[Floats], Floats], low: float, high: float) -> float:
    result = scipy.optimize.minimize_scalar(
        lambda part: -log_density(np.array([low + part * (high - low)]))[0],
        bounds=(0, 1),
        method="bounded",
        options={"xatol": 1e-7},
    )
    return float(low + result.x * (high - low))
