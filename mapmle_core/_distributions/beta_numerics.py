"""The Beta function, density and quantile, kept accurate for shapes from 10⁻⁶ to 10¹⁴."""

import math
from decimal import Decimal, localcontext

import numpy as np
import scipy

from mapmle_core._distributions.curve import Floats
from mapmle_core._distributions.special import HALF_LOG_TWO_PI, LOG_UNDERFLOW


def _stirling_remainder(z: float) -> float:
    """log Γ(z) − ((z − ½) log z − z + ½ log 2π), which stays small where log Γ is huge."""
    if z < 20:
        return math.lgamma(z) - ((z - 0.5) * math.log(z) - z + HALF_LOG_TWO_PI)
    w = 1 / (z * z)
    return (1 / 12 - w * (1 / 360 - w * (1 / 1260 - w / 1680))) / z


def log_evidence(a: float, b: float, heads: int, tails: int) -> Decimal:
    """log B(a + heads, b + tails) − log B(a, b), to about 14 decimal places however large it is."""

    def log_gamma(z: Decimal) -> Decimal:  # less a constant that cancels below
        return (z - Decimal("0.5")) * z.ln() - z + Decimal(_stirling_remainder(float(z)))

    def log_beta(p: Decimal, q: Decimal) -> Decimal:
        return log_gamma(p) + log_gamma(q) - log_gamma(p + q)

    with localcontext(prec=34):
        return log_beta(Decimal(a) + heads, Decimal(b) + tails) - log_beta(Decimal(a), Decimal(b))


def log_density(a: float, b: float, x: Floats, rest: Floats) -> Floats:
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


def log_quantile(a: float, b: float, p: float) -> tuple[float, float]:
    """(log x, log(1 − x)) of the x with probability 0 < p < 1 below it. x may be too near 0 or 1 for a float."""
    if p <= scipy.special.betainc(a, b, 0.5):
        log_x = _log_lower_quantile(a, b, p, 1 - p)
        return log_x, math.log1p(-math.exp(log_x))
    log_rest = _log_lower_quantile(b, a, 1 - p, p)
    return math.log1p(-math.exp(log_rest)), log_rest


def _log_lower_quantile(a: float, b: float, below: float, above: float) -> float:
    """For an x up to ½. Of the probabilities on either side, the larger may have been rounded to 1."""
    special = scipy.special
    # Near 0 the distribution function is x^a / (a·B(a, b)).
    if a < 1 and (log_x := (math.log(below * a) + special.betaln(a, b)) / a) < LOG_UNDERFLOW:
        return float(log_x)
    p, tail, inverse = (
        (below, special.betainc, special.betaincinv)
        if below <= above
        else (above, special.betaincc, special.betainccinv)
    )
    x = inverse(a, b, p)
    if x > 0 and abs(tail(a, b, x) - p) <= 1e-8 * p:
        return math.log(x)
    # betaincinv is wrong by a factor of 15 at a = 1000, b = 10¹², so its answer is always checked.
    root = scipy.optimize.brentq(lambda t: tail(a, b, math.exp(t)) - p, -800, -0.69, xtol=1e-15, maxiter=300)
    return float(root)
