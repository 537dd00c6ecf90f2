"""The Poisson, Gamma and Beta functions, kept accurate for counts and shapes from 10⁻⁶ to 10¹⁴."""

import math
from decimal import Decimal, localcontext
from typing import TypeVar

import numpy as np
import scipy
from numpy.typing import ArrayLike

from mapmle_core._distributions.curve import Floats

Numbers = TypeVar("Numbers", float, Floats)

HALF_LOG_TWO_PI = 0.5 * math.log(2 * math.pi)
LOG_UNDERFLOW = -690.0
# From this shape on, scipy's series for the lower tail stops before it has converged.
LARGE_SHAPE = 1e5


def _stirling_series(z: Numbers) -> Numbers:
    w = 1 / (z * z)
    return (1 / 12 - w * (1 / 360 - w * (1 / 1260 - w / 1680))) / z


def _stirling_remainder(z: float) -> float:
    """log Γ(z) − ((z − ½) log z − z + ½ log 2π), which stays small where log Γ is huge."""
    if z < 20:
        return math.lgamma(z) - ((z - 0.5) * math.log(z) - z + HALF_LOG_TWO_PI)
    return _stirling_series(z)


def log_rising_excess(a: float, k: Floats) -> Floats:
    """log(Γ(a + k) / Γ(a)) − k log a, which keeps its digits as it nears 0 for a large a."""
    if a < 20:
        return np.asarray(scipy.special.gammaln(a + k) - math.lgamma(a) - k * math.log(a))
    return np.asarray((a + k - 0.5) * np.log1p(k / a) - k + _stirling_series(a + k) - _stirling_series(a))


def log_rising_slope(a: float, k: Floats) -> Floats:
    """ψ(a + k) − ψ(a), the derivative of log(Γ(a + k) / Γ(a)), which keeps its digits for a large a."""
    if a < 100:
        return np.asarray(scipy.special.digamma(a + k) - scipy.special.digamma(a))
    # The terms of ψ(z) = log z − 1/(2z) − 1/(12z²) + 1/(120z⁴) − …, subtracted in pairs.
    u, v = 1 / a, 1 / (a + k)
    return np.asarray(np.log1p(k / a) + k * u * v * (1 / 2 + (u + v) * (1 / 12 - (u * u + v * v) / 120)))


def log_poisson(count: ArrayLike, mean: ArrayLike) -> Floats:
    """log(mean^count · exp(−mean) / count!), for any count from 0, whole or not.

    Large counts use Stirling's series, in which the huge terms have been cancelled by hand.
    """
    k, m = np.asarray(count, dtype=float), np.asarray(mean, dtype=float)
    direct = scipy.special.xlogy(k, m) - m - scipy.special.gammaln(k + 1)
    large = np.maximum(k, 20)
    from_peak = scipy.special.xlog1py(large, (m - large) / large) - (m - large)
    cancelled = from_peak - 0.5 * np.log(large) - HALF_LOG_TWO_PI - _stirling_series(large)
    return np.asarray(np.where((k >= 20) & (m > k / 2), cancelled, direct))


def gamma_tails(shape: float, x: float) -> tuple[float, float]:
    """The chances that a Gamma(shape, 1) lies below and above x."""
    if shape < LARGE_SHAPE or not shape / 2 < x < shape - 4 * math.sqrt(shape):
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
    if shape >= LARGE_SHAPE and 1e-300 < p < 1e-4:
        sd = math.sqrt(shape)
        root = scipy.optimize.brentq(
            lambda x: gamma_tails(shape, x)[0] - p, shape - 40 * sd, shape, maxiter=300
        )
        return math.log(root)
    return math.log(scipy.special.gammaincinv(shape, p))


def beta_log_evidence(a: float, b: float, heads: int, tails: int) -> Decimal:
    """log B(a + heads, b + tails) − log B(a, b), to about 14 decimal places however large it is."""

    def log_gamma(z: Decimal) -> Decimal:  # This leaves out a constant, which cancels below.
        return (z - Decimal("0.5")) * z.ln() - z + Decimal(_stirling_remainder(float(z)))

    def log_beta(p: Decimal, q: Decimal) -> Decimal:
        return log_gamma(p) + log_gamma(q) - log_gamma(p + q)

    with localcontext(prec=34):
        return log_beta(Decimal(a) + heads, Decimal(b) + tails) - log_beta(Decimal(a), Decimal(b))


def beta_log_pdf(a: float, b: float, x: Floats, rest: Floats) -> Floats:
    """log Beta(x | a, b), with `rest` = 1 − x. Measured from the mean, so that huge terms never cancel."""
    mean, mean_rest = a / (a + b), b / (a + b)
    offset = x - mean if a <= b else mean_rest - rest
    at_mean = (
        0.5 * math.log((a + b) / (mean * mean_rest))
        - HALF_LOG_TWO_PI
        + _stirling_remainder(a + b)
        - _stirling_remainder(a)
        - _stirling_remainder(b)
    )
    from_mean = _log_power(a - 1, x, mean, offset) + _log_power(b - 1, rest, mean_rest, -offset)
    return from_mean + at_mean


def _log_power(power: float, x: Floats, centre: float, offset: Floats) -> Floats:
    """power · log(x / centre), where offset = x − centre and 0 · log 0 = 0."""
    near = np.abs(offset) < centre / 2
    return np.asarray(
        np.where(near, scipy.special.xlog1py(power, offset / centre), scipy.special.xlogy(power, x / centre))
    )


def beta_cdf(a: Floats | float, b: Floats | float, x: Floats | float) -> Floats:
    """Use this in place of scipy's betainc, which is off by up to 0.004 where a = b is above 5·10¹⁰."""
    below = np.asarray(scipy.special.betainc(a, b, x))
    # betaincc is right there, but ten times slower.
    scipy.special.betaincc(b, a, 1 - x, out=below, where=(a == b) & (a > 1e10))
    return below


def beta_log_quantile(a: float, b: float, p: float) -> tuple[float, float]:
    """(log x, log(1 − x)) of the x with probability 0 < p < 1 below it. x may be too near 0 or 1 for a float."""
    if p <= beta_cdf(a, b, 0.5):
        log_x = _log_lower_quantile(a, b, p, 1 - p)
        return log_x, math.log1p(-math.exp(log_x))
    log_rest = _log_lower_quantile(b, a, 1 - p, p)
    return math.log1p(-math.exp(log_rest)), log_rest


def _log_lower_quantile(a: float, b: float, below: float, above: float) -> float:
    """For an x up to ½. Of the probabilities on either side, the larger may have been rounded to 1."""
    # Near 0 the distribution function is x^a / (a·B(a, b)).
    if a < 1 and (log_x := (math.log(below * a) + scipy.special.betaln(a, b)) / a) < LOG_UNDERFLOW:
        return float(log_x)
    if below <= above:
        p, tail, inverse = below, beta_cdf, scipy.special.betaincinv
    else:
        p, tail, inverse = above, scipy.special.betaincc, scipy.special.betainccinv
    x = inverse(a, b, p)
    if x > 0 and abs(tail(a, b, x) - p) <= 1e-8 * p:
        return math.log(x)
    # betaincinv is wrong by a factor of 15 at a = 1000, b = 10¹², so its answer is always checked.
    root = scipy.optimize.brentq(lambda t: tail(a, b, math.exp(t)) - p, -800, -0.69, xtol=1e-15, maxiter=300)
    return float(root)
