"""The Poisson chance and the Gamma's tails, kept accurate for counts and shapes up to 10¹⁴."""

import math

import numpy as np
import scipy
from numpy.typing import ArrayLike

from mapmle_core._distributions.curve import Floats

HALF_LOG_TWO_PI = 0.5 * math.log(2 * math.pi)
LOG_UNDERFLOW = -690.0
# From this shape on, scipy's series for the lower tail stops before it has converged.
_LARGE_SHAPE = 1e5


def log_poisson(count: ArrayLike, mean: ArrayLike) -> Floats:
    """log(mean^count · exp(−mean) / count!), for any count from 0, whole or not.

    Large counts use Stirling's series, in which the huge terms have been cancelled by hand.
    """
    k, m = np.asarray(count, dtype=float), np.asarray(mean, dtype=float)
    direct = scipy.special.xlogy(k, m) - m - scipy.special.gammaln(k + 1)
    large = np.maximum(k, 20)
    w = 1 / large**2
    stirling = (1 / 12 - w * (1 / 360 - w * (1 / 1260 - w / 1680))) / large
    from_peak = scipy.special.xlog1py(large, (m - large) / large) - (m - large)
    cancelled = from_peak - 0.5 * np.log(large) - HALF_LOG_TWO_PI - stirling
    return np.asarray(np.where((k >= 20) & (m > k / 2), cancelled, direct))


def gamma_tails(shape: float, x: float) -> tuple[float, float]:
    """The chances that a Gamma(shape, 1) lies below and above x."""
    if shape < _LARGE_SHAPE or not shape / 2 < x < shape - 4 * math.sqrt(shape):
        return float(scipy.special.gammainc(shape, x)), float(scipy.special.gammaincc(shape, x))
    # Temme's uniform expansion, to its second term: DLMF 8.12.3 and 8.12.8.
    d = (x - shape) / shape
    eta = -math.sqrt(2 * math.fsum((-d) ** power / power for power in range(2, 50)))
    correction = 1 / d - 1 / eta - (1 / 540 + eta / 288) / shape
    z = eta * math.sqrt(shape)
    below = scipy.special.ndtr(z) - correction * math.exp(-z * z / 2 - HALF_LOG_TWO_PI) / math.sqrt(shape)
    return float(below), float(1 - below)


def gamma_log_quantile(shape: float, p: float) -> float:
    """log x, where a Gamma(shape, 1) has the chance 0 < p < 1 below x. x may be too near 0 for a float."""
    # Near 0 the distribution function is x^shape / Γ(shape + 1).
    log_x = (math.log(p) + math.lgamma(shape + 1)) / shape
    if log_x < LOG_UNDERFLOW:
        return log_x
    if shape >= _LARGE_SHAPE and 1e-300 < p < 1e-4:
        sd = math.sqrt(shape)
        root = scipy.optimize.brentq(
            lambda x: gamma_tails(shape, x)[0] - p, shape - 40 * sd, shape, maxiter=300
        )
        return math.log(root)
    return math.log(scipy.special.gammaincinv(shape, p))
