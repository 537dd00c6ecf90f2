"""Posteriors over an axis that has no ends: log-odds for θ, the log for λ, and μ as it is.

A shape well below 1 puts much of the mass nearer to 0 or 1 than a float can tell. These axes spread it out,
and keep the order of the values, so they change no chance that one group is above another.
"""

import math
from collections.abc import Sequence

import numpy as np
import scipy

from mapmle_core._distributions import special
from mapmle_core._distributions.beta import Beta
from mapmle_core._distributions.beta_mixture import BetaMixture
from mapmle_core._distributions.curve import Floats, Window
from mapmle_core._distributions.density import Density
from mapmle_core._distributions.gamma import Gamma
from mapmle_core._distributions.normal import Normal, StudentT
from mapmle_core._distributions.tabulated import Tabulated

TAIL = 1e-10


def reach(density: Density) -> Window:
    """A stretch of the axis that leaves out a negligible tail on either side."""
    if isinstance(density, BetaMixture):
        lows, highs = zip(*(reach(part) for _, part in density.parts), strict=True)
        return min(lows), max(highs)
    if isinstance(density, Beta):  # Its odds are one Gamma over another.
        (low_a, high_a), (low_b, high_b) = _log_gamma_reach(density.a), _log_gamma_reach(density.b)
        return low_a - high_b, high_a - low_b
    if isinstance(density, Gamma):
        low, high = _log_gamma_reach(density.shape)
        return low - math.log(density.rate), high - math.log(density.rate)
    return density.quantile(TAIL), density.quantile(1 - TAIL)


def place(density: Density, x: Floats) -> Floats:
    """Where these values of the parameter lie on its axis."""
    if density.support == (0, 1):
        return np.asarray(scipy.special.logit(x))
    with np.errstate(divide="ignore"):
        return np.log(x) if density.support[0] == 0 else x


def _log_gamma_reach(shape: float) -> Window:
    """Chernoff's bounds on the log of a Gamma(shape, 1), which cost far less than its quantiles."""
    ratio = -math.log(TAIL) / shape
    width = math.sqrt(2 * ratio) + ratio
    return math.log(shape) - width, math.log(shape) + math.log1p(width)


def cdfs(densities: Sequence[Density], t: Floats) -> Floats:
    """A row for each density, of its mass below each of these places on the axis."""

    def column(parameter: str) -> Floats:
        return np.array([getattr(density, parameter) for density in densities], dtype=float)[:, None]

    kinds = set(map(type, densities))
    if kinds == {Beta}:
        return _beta_cdfs(column("a"), column("b"), t)
    if kinds == {Gamma}:
        return _gamma_cdfs(column("shape"), t + np.log(column("rate")))
    if kinds == {Normal}:
        return np.asarray(scipy.special.ndtr((t - column("centre")) / column("scale")))
    if kinds == {StudentT}:
        return np.asarray(scipy.special.stdtr(column("degrees"), (t - column("centre")) / column("scale")))
    if len(densities) > 1:
        return np.vstack([cdfs([density], t) for density in densities])
    if isinstance(densities[0], BetaMixture):
        return np.asarray(sum(weight * cdfs([part], t) for weight, part in densities[0].parts))
    if isinstance(densities[0], Tabulated):
        return densities[0].cdfs(t)[np.newaxis]
    return np.array([[densities[0].cdf(mu) for mu in t.tolist()]])


def _beta_cdfs(a: Floats, b: Floats, t: Floats) -> Floats:
    # Above θ = ½ the mass is measured from the other end, where 1 − θ still has its digits.
    near, far = np.where(t <= 0, a, b), np.where(t <= 0, b, a)
    tail = special.beta_cdf(near, far, scipy.special.expit(np.maximum(-abs(t), special.LOG_UNDERFLOW)))
    tail *= _beyond_underflow(near, -abs(t))
    return np.asarray(np.where(t <= 0, tail, 1 - tail))


def _gamma_cdfs(shapes: Floats, log_x: Floats) -> Floats:
    x = np.exp(log_x.clip(special.LOG_UNDERFLOW, -special.LOG_UNDERFLOW))
    below = scipy.special.gammainc(shapes, x)
    for row, place in np.argwhere((shapes >= special.LARGE_SHAPE) & (x < shapes) & (below > 0)).tolist():
        below[row, place] = special.gamma_tails(shapes[row, 0], x[row, place])[0]
    return np.asarray(below * _beyond_underflow(shapes, log_x))


def _beyond_underflow(shape: Floats, log_x: Floats) -> Floats:
    """Where x is too small for a float, the mass below it goes on falling as x^shape. Elsewhere this is 1."""
    return np.asarray(np.exp(shape * np.minimum(log_x - special.LOG_UNDERFLOW, 0)))
