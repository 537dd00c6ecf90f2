"""For a straight line: contours of the prior, the likelihood and the posterior over slope and intercept."""

import math
from collections.abc import Callable

import numpy as np
from scipy.optimize import brentq

from mapmle_core._distributions.curve import Floats
from mapmle_core.regression.model import Fit
from mapmle_core.regression.priors import Gaussian
from mapmle_core.results import InputError, Unique

_ANGLES = np.linspace(0, np.pi, 41)


def prior_reach(fit: Fit, height: float) -> float:
    """The slope at which the prior has fallen to this share of its peak. The intercept's prior is flat."""
    drop = -math.log(height)
    return fit.prior.sd * math.sqrt(2 * drop) if isinstance(fit.prior, Gaussian) else fit.prior.scale * drop


def contour(fit: Fit, height: float, with_prior: bool) -> tuple[Floats, Floats]:
    """The slopes and intercepts around which the likelihood or the posterior has this share of its peak."""
    peak = fit.map if with_prior else fit.mle
    if not isinstance(peak, Unique):
        raise InputError(peak.reason)
    (intercept, slope), R, drop = peak.value.coef, fit.squares.triangle, -math.log(height)
    error = fit.sigma / abs(R[1, 1])  # The standard error of the slope.
    fall, reach = _fall(fit, slope, error, with_prior), 1.01 * error * math.sqrt(2 * drop)
    # The search is over the log of the step, since a narrow prior can make it any number of times smaller.
    low, high = (
        side * math.exp(brentq(lambda u, s: fall(s * math.exp(u)) - drop, -400, math.log(reach), (side,)))
        for side in (-1, 1)
    )
    steps = np.concatenate([low * np.cos(_ANGLES[:20]), [0], -high * np.cos(_ANGLES[21:])])
    # At each slope the intercept is Normal, about the one that takes the line through the points' mean.
    middle = intercept - R[0, 1] / R[0, 0] * steps
    half = fit.sigma * np.sqrt([2 * max(drop - fall(step), 0) / fit.squares.n for step in steps])
    return slope + np.append(steps, steps[::-1]), np.append(middle + half, (middle - half)[::-1])


def _fall(fit: Fit, slope: float, error: float, with_prior: bool) -> Callable[[float], float]:
    """How far the log density falls over a step from its best slope, the intercept following."""
    prior, R = fit.prior, fit.squares.triangle

    def fall(step: float) -> float:
        own = (step / error) ** 2 / 2
        if not with_prior:
            return own
        if isinstance(prior, Gaussian):
            return own + (step / prior.sd) ** 2 / 2
        # The data's pull at the peak: it balances the prior's, unless the peak is the corner at 0.
        pull = math.copysign(1 / prior.scale, slope) if slope else R[1, -1] / R[1, 1] / error**2
        end = slope + step
        return float(own + abs(end) / prior.scale - pull * end)

    return fall
