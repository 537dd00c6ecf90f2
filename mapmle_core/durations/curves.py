"""Likelihood, prior and posterior as curves over μ, each peaking where its marker is."""

import math
from dataclasses import dataclass

from mapmle_core._distributions.curve import Curve
from mapmle_core.durations.distributions import Normal, StudentT
from mapmle_core.durations.fitting import Fit
from mapmle_core.durations.free_sigma import FreeSigmaPosterior
from mapmle_core.durations.priors import FreeSigma, KnownSigma, NormalInverseGamma, Reference
from mapmle_core.results import Undefined, Unique


@dataclass(frozen=True)
class Curves:
    """The three curves, and for each a few words on what it is, to go in brackets after its name."""

    likelihood: Curve | Undefined
    prior: Curve | Undefined
    posterior: Curve | Undefined
    likelihood_label: str
    prior_label: str
    posterior_label: str


_LABELS = {
    KnownSigma: ("scaled to area 1", "Normal", "Normal"),
    FreeSigma: ("profile, scaled to area 1", "Normal", "profile, scaled to area 1"),
    NormalInverseGamma: ("profile, scaled to area 1", "Student t", "Student t"),
    Reference: ("profile, scaled to area 1", "flat, improper", "Student t"),
}


def over_mu(fit: Fit) -> Curves:
    """A profile takes the best σ for each μ; a Student t averages over σ."""
    return Curves(likelihood(fit), prior(fit), posterior(fit), *_LABELS[type(fit.prior)])


def likelihood(fit: Fit) -> Curve | Undefined:
    """Scaled to area 1. With σ unknown it is the profile (v + (x̄ − μ)²)^(−n/2), shaped like a t."""
    if not isinstance(fit.mle, Unique):
        return Undefined(fit.mle.reason)
    n, best = fit.data.n, fit.mle.value
    if isinstance(fit.prior, KnownSigma):
        return Normal(best.mu, best.sigma / math.sqrt(n)).curve()
    return StudentT(n - 1, best.mu, best.sigma / math.sqrt(n - 1)).curve()


def prior(fit: Fit) -> Curve | Undefined:
    if isinstance(fit.prior, Reference):
        return Undefined("This prior is flat over every μ. Its area is infinite, so it is called improper.")
    return fit.prior.mu.curve()


def posterior(fit: Fit) -> Curve | Undefined:
    if isinstance(fit.prior, FreeSigma) and fit.data.n == 0:
        # Improper in σ, but its profile over μ is still the prior's bell.
        return fit.prior.mu.curve()
    if isinstance(fit.posterior, Undefined):
        return fit.posterior
    if isinstance(fit.posterior, FreeSigmaPosterior):
        return fit.posterior.profile_curve()
    return fit.posterior.mu.curve()
