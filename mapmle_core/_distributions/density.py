"""What every distribution of one parameter offers, and the curves, intervals and tails that follow from it."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Protocol

import numpy as np
import scipy  # Its parts load at first use, by which time a cold server has sent the controls.

from mapmle_core import checks
from mapmle_core._distributions.curve import Curve, Floats, Window
from mapmle_core.results import Interval, IntervalKind, Maximum, Undefined

_ENOUGH_POINTS = 60


class Drawable(Hashable, Protocol):
    """A function of one parameter with area 1."""

    @property
    def support(self) -> Window:
        """The least and the greatest value that the parameter can take."""

    def log_pdf(self, x: Floats, /) -> Floats: ...

    def bulk(self) -> Window:
        """The stretch that is worth showing."""

    def grid(self) -> Floats:
        """Points, in any order, that draw the function smoothly and reach far into its tails."""


class Density(Drawable, Protocol):
    """The distribution of one parameter, with SciPy's names where SciPy has them."""

    @property
    def mode(self) -> Maximum[float]: ...

    @property
    def mean(self) -> float | Undefined: ...

    @property
    def is_flat(self) -> bool: ...

    def cdf(self, x: float, /) -> float: ...

    def sf(self, x: float, /) -> float:
        """1 − cdf(x), computed so that a small upper tail keeps its digits."""

    def quantile(self, p: float, /) -> float: ...

    def hdi(self, mass: float, /) -> Interval:
        """The highest-density region that holds `mass`, for a density that is not flat."""


@lru_cache(maxsize=64)  # While a prior is dragged, the likelihood stays the same.
def curve_of(density: Drawable, window: Window | None = None, through: tuple[float, ...] = ()) -> Curve:
    """The density sampled across `window` (by default its bulk), and exactly at the places `through`."""
    window = window or density.bulk()
    low, high = max(window[0], density.support[0]), min(window[1], density.support[1])
    x = density.grid()
    # A window that shows only a tail would otherwise hold too few of the density's own points.
    is_sparse = np.count_nonzero((x >= low) & (x <= high)) < _ENOUGH_POINTS
    filling = np.linspace(low, high, _ENOUGH_POINTS + 1) if is_sparse else (low, high)
    x = np.unique(np.concatenate([x, filling, through]))
    return Curve(x, density.log_pdf(x), window)


def credible(density: Density, mass: float = 0.95, kind: IntervalKind = "hdi") -> Interval:
    """The interval as (low, high) pieces. A flat density has no one HDI, and gives the equal-tailed one."""
    return _credible(density, checks.credible_request(mass, kind), kind)


@lru_cache(maxsize=256)  # A chart, its readout and its exports ask for the same interval, which is a search.
def _credible(density: Density, mass: float, kind: IntervalKind) -> Interval:
    if kind == "hdi" and not density.is_flat:
        return density.hdi(mass)
    return equal_tailed(density, mass)


def equal_tailed(density: Density, mass: float) -> Interval:
    low, high = sorted((density.quantile((1 - mass) / 2), density.quantile((1 + mass) / 2)))
    return ((low, high),)


def equal_height_ends(density: Density, mass: float, tilt: Callable[[float, float], float]) -> Window:
    """The stretch that holds `mass` and has the same density at both ends.

    `tilt(p, q)` compares the log density at the quantiles p and q, and must rise as both do. Each density
    supplies it, since a quantile can lie too near the end of the support for a float to tell them apart.
    """

    def tilt_from(below: float) -> float:
        return tilt(below, min(below + mass, 1 - 2**-53))

    least, most = (1 - mass) * 1e-14, (1 - mass) * (1 - 1e-14)
    if tilt_from(least) >= 0:
        return density.quantile(0.0), density.quantile(mass)
    if tilt_from(most) <= 0:
        return density.quantile(1 - mass), density.quantile(1.0)
    below = scipy.optimize.brentq(tilt_from, least, most, xtol=1e-300, rtol=1e-10, maxiter=300)
    return density.quantile(below), density.quantile(below + mass)


def chance_above(density: Density, x: float) -> float:
    """P(parameter > x), for any finite x."""
    x = checks.number("The threshold", x)
    low, high = density.support
    if x <= low:
        return 1.0
    if x >= high:
        return 0.0
    return min(density.sf(x), 1.0)
