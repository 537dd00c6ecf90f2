"""Would the prior have expected these data?"""

import math
from dataclasses import dataclass, replace

import scipy

from mapmle_core._distributions.normal import Normal, StudentT
from mapmle_core.durations.data import Moments
from mapmle_core.durations.model import Fit
from mapmle_core.durations.priors import KnownSigma, NormalInverseGamma, Reference
from mapmle_core.results import Undefined, Unique

# About 2.8 standard deviations: a prior that merely pulls the estimate should raise no alarm.
SURPRISING = 0.005


@dataclass(frozen=True)
class Conflict:
    """`chance` is the prior's chance of a sample mean at least this far from its own, on either side."""

    chance: float
    data_are_longer: bool

    @property
    def is_surprising(self) -> bool:
        return self.chance < SURPRISING


def check(fit: Fit) -> Conflict | Undefined:
    """The prior predictive tail of x̄: Normal(μ₀, τ² + σ²/n), or a t with scale² (β/α)(1/κ + 1/n).

    `FreeSigma` has no prior predictive, being improper, so the sample's s stands in for σ.
    """
    data, prior = _as_if_finished(fit), fit.prior
    if isinstance(prior, Reference):
        return Undefined("This prior has no opinion, so no data can conflict with it.")
    if data.n == 0 and fit.censored and isinstance(prior, KnownSigma | NormalInverseGamma):
        unfinished = fit.censored.unfinished
        return Conflict(min(1, sum(unfinished.counts) * prior.next_task.sf(max(unfinished.times))), True)
    if data.n == 0:
        return Undefined("There are no values to compare the prior with yet.")
    expected: Normal | StudentT
    if isinstance(prior, NormalInverseGamma):
        scale = math.sqrt(prior.beta / prior.alpha * (1 / prior.kappa + 1 / data.n))
        expected = StudentT(2 * prior.alpha, 0, scale)
    elif isinstance(prior, KnownSigma):
        expected = Normal(0, math.sqrt(prior.sd**2 + prior.sigma**2 / data.n))
    elif data.squares > 0 and data.n > 1:
        expected = Normal(0, math.sqrt(prior.sd**2 + data.squares / (data.n - 1) / data.n))
    else:
        return Undefined("This prior leaves σ to the data, so the comparison needs two different values.")
    distance = data.above(prior.mean)
    return Conflict(2 * expected.cdf(-abs(distance)), distance > 0)


def sigma_is_too_small(fit: Fit) -> bool:
    """Whether the data vary surprisingly much for a known σ, under which S/σ² is χ² with n − 1 degrees.

    Too little variation raises no alarm: rounding causes it, and it makes no promise rash.
    """
    data, prior = _as_if_finished(fit), fit.prior
    if not isinstance(prior, KnownSigma) or data.n < 2:
        return False
    return bool(scipy.special.chdtrc(data.n - 1, data.squares / prior.sigma**2) < SURPRISING)


def _as_if_finished(fit: Fit) -> Moments:
    """With unfinished tasks, the moments that would give the same MLE. That is near enough for a warning."""
    if not fit.censored or not isinstance(fit.mle, Unique):
        return fit.moments
    free = replace(fit.censored, prior=Reference()).mle
    variance = free.value.sigma**2 if isinstance(free, Unique) else 0
    return Moments(fit.data.n, fit.mle.value.mu, fit.data.n * variance)
