"""Posteriors over an axis that has no ends: log-odds for θ, the log for λ, and μ as it is.

A shape well below 1 puts much of the mass nearer to 0 or 1 than a float can tell. These axes spread it out,
and keep the order of the values, so they change no chance that one group is above another.
"""

import math

import numpy as np
import scipy

from mapmle_core._distributions import special
from mapmle_core._distributions.beta import Beta
from mapmle_core._distributions.beta_mixture import BetaMixture
from mapmle_core._distributions.curve import Floats, Window
from mapmle_core._distributions.density import Density
from mapmle_core._distributions.gamma import Gamma

_TAIL = 1e-10


def reach(density: Density) -> Window:
    """A stretch of the axis that leaves out a negligible tail on either side."""
    if isinstance(density, BetaMixture):
        lows, highs = zip(*(reach(part) for _, part in density.parts), strict=True)
        return min(lows), max(highs)
    return _quantile(density, _TAIL), _quantile(density, 1 - _TAIL)


def _quantile(density: Density, p: float) -> float:
    if isinstance(density, Beta):
        log_theta, log_rest = special.beta_log_quantile(density.a, density.b, p)
        return log_theta - log_rest
    if isinstance(density, Gamma):
        return special.gamma_log_quantile(density.shape, p) - math.log(density.rate)
    return density.quantile(p)


def cdf(density: Density, t: Floats) -> Floats:
    """The mass below each of these places on the axis."""
    if isinstance(density, BetaMixture):
        return np.asarray(sum(weight * cdf(part, t) for weight, part in density.parts))
    if isinstance(density, Beta):
        # Above θ = ½ the mass is measured from the other end, where 1 − θ still has its digits.
        a, b = np.where(t <= 0, density.a, density.b), np.where(t <= 0, density.b, density.a)
        tail = scipy.special.betainc(a, b, scipy.special.expit(np.maximum(-abs(t), special.LOG_UNDERFLOW)))
        tail *= _beyond_underflow(a, -abs(t))
        return np.asarray(np.where(t <= 0, tail, 1 - tail))
    if isinstance(density, Gamma):
        log_x = t + math.log(density.rate)
        x = np.exp(np.maximum(log_x, special.LOG_UNDERFLOW))
        below = [special.gamma_tails(density.shape, each)[0] for each in x.tolist()]
        return np.asarray(below * _beyond_underflow(density.shape, log_x))
    return np.array([density.cdf(mu) for mu in t.tolist()])


def _beyond_underflow(shape: float | Floats, log_x: Floats) -> Floats:
    """Where x is too small for a float, the mass below it goes on falling as x^shape. Elsewhere this is 1."""
    return np.asarray(np.exp(shape * np.minimum(log_x - special.LOG_UNDERFLOW, 0)))
