"""The MLE, the MAP and the posterior with unfinished tasks: which of them exist, and from which `Joint`."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy

from mapmle_core._distributions.curve import Floats
from mapmle_core._distributions.normal import NormalMixture
from mapmle_core._distributions.tabulated import Tabulated
from mapmle_core.durations import censoring
from mapmle_core.durations.censoring import Joint, Top, Unfinished
from mapmle_core.durations.data import Moments
from mapmle_core.durations.priors import FreeSigma, KnownSigma, NormalInverseGamma, Prior, Reference
from mapmle_core.results import Maximum, NotAttained, Unbounded, Undefined, Unique

_TOO_NARROW = Undefined("This curve is narrower than the digits that can be computed with unfinished tasks.")
_NONE_FINISHED = "No task has finished"


@dataclass(frozen=True)
class CensoredPosterior:
    """`joint` is the density over (μ, log σ). μ has tails like those of a t with `degrees` degrees of freedom."""

    joint: Joint
    degrees: float

    @cached_property
    def mu(self) -> Tabulated:
        no_mean = None
        if self.degrees < 1.2:
            verdict = "it has no mean" if self.degrees <= 1 else "its mean can't be computed"
            no_mean = Undefined(
                f"The posterior of μ has tails so heavy that {verdict}. One more finished task gives it one."
            )
        return Tabulated(self.joint.marginal, self.joint.bumps, no_mean)

    @cached_property
    def next_task(self) -> NormalMixture:
        mu, spacing, masses, sigmas, shares = self._nodes
        weights = masses[:, np.newaxis] * shares
        kept = weights > 1e-15
        if self.joint.weight < 1:  # A bell narrower than the gaps between the nodes would leave ripples.
            sigmas = np.maximum(sigmas, spacing[:, np.newaxis])
        centres = np.broadcast_to(mu[:, np.newaxis], sigmas.shape)
        return NormalMixture(weights[kept] / weights[kept].sum(), centres[kept], sigmas[kept])

    def draw(self, for_mu: Floats, for_sigma: Floats) -> tuple[Floats, Floats]:
        """μ by its quantiles, and then σ by its quantiles at the nearest node."""
        nodes, _, _, sigmas, shares = self._nodes
        mu = self.mu.quantiles(for_mu)
        if self.joint.sigma is not None:
            return mu, np.full_like(mu, self.joint.sigma)
        nearest = np.searchsorted((nodes[1:] + nodes[:-1]) / 2, mu)
        # Row i's chances are moved to run from i to i + 1, so that one interpolation serves all rows.
        chances = np.arange(len(nodes))[:, np.newaxis] + shares.cumsum(axis=1) - shares / 2
        return mu, np.exp(np.interp(nearest + for_sigma, chances.ravel(), np.log(sigmas).ravel()))

    @cached_property
    def _nodes(self) -> tuple[Floats, Floats, Floats, Floats, Floats]:
        """A Gauss rule over μ, with its spacing and masses; and at each node a row of σ with their shares."""
        # With less than one task's worth of knowledge, μ can vary far more than a task does around it.
        order = 3 if self.joint.weight >= 1 else 16
        points, weights = np.polynomial.legendre.leggauss(order if self.joint.sigma is None else 5 * order)
        starts, widths = self.mu.knots[:-1, np.newaxis], np.diff(self.mu.knots)[:, np.newaxis]
        mu, spacing = (starts + widths * (points + 1) / 2).ravel(), (widths * weights / 2).ravel()
        masses = spacing * np.exp(self.mu.log_pdf(mu))
        kept = masses > 1e-13
        sigmas, parts = self.joint.over_sigma(mu[kept])
        return mu[kept], spacing[kept], masses[kept], sigmas, scipy.special.softmax(parts, axis=1)


@dataclass(frozen=True)
class Censored:
    """The finished tasks, the unfinished ones and the prior. `differ` says that no one time fits every task."""

    finished: Moments
    unfinished: Unfinished
    prior: Prior
    differ: bool

    @property
    def likelihood(self) -> Joint:
        n, sigma = self.finished.n, self.prior.sigma if isinstance(self.prior, KnownSigma) else None
        return Joint(n, self.finished.squares, n, self.finished.mean, self.unfinished, sigma=sigma)

    @property
    def peaked(self) -> Joint:
        """The posterior in the coordinates whose mode is the MAP."""
        if isinstance(self.prior, KnownSigma):
            known = self.prior.updated(self.finished)
            return Joint(0, 0, (known.sigma / known.sd) ** 2, known.mean, self.unfinished, sigma=known.sigma)
        if isinstance(self.prior, NormalInverseGamma):
            after = self.prior.updated(self.finished)
            return Joint(2 * after.alpha + 3, 2 * after.beta, after.kappa, after.mean, self.unfinished)
        if isinstance(self.prior, FreeSigma):
            return replace(self.likelihood, prior=self.prior.mu)
        return replace(self.likelihood, power=self.finished.n + 2)

    @property
    def mle(self) -> Maximum[Top]:
        if not self.finished.n:
            return NotAttained(f"{_NONE_FINISHED}, so a larger μ always fits better.")
        if not (self.differ or isinstance(self.prior, KnownSigma)):
            return Unbounded(f"{self._alike}: the likelihood grows without limit as σ shrinks to 0.")
        return Unique(censoring.tops(self.likelihood)[0])

    @property
    def map(self) -> Maximum[Top]:
        if self._leaves_sigma_open and not self.finished.n and isinstance(self.prior, FreeSigma):
            return self._map_with_none_finished(self.prior)
        if self._leaves_sigma_open and not self.differ:
            return Unbounded(
                f"{self._alike}, and this prior does not hold σ away from 0: "
                "the posterior grows without limit as σ shrinks."
            )
        return Unique(censoring.tops(self.peaked)[0])

    @property
    def posterior(self) -> CensoredPosterior | Undefined:
        if self._leaves_sigma_open and not (self.differ and self.finished.n >= 2):
            why = self._alike if self.finished.n != 1 else "Only one task has finished"
            return Undefined(
                f"{why}, and this prior leaves σ to the data. So the posterior is improper: "
                "its area is infinite, and it gives no probabilities."
            )
        # From a density over σ to one over log σ takes a factor σ, and from one over σ² a factor σ².
        joint = replace(
            self.peaked, power=self.peaked.power - (1 if isinstance(self.prior, FreeSigma) else 2)
        )
        degrees = math.inf if isinstance(self.prior, KnownSigma | FreeSigma) else joint.power - 1
        if degrees < 0.2:
            return Undefined(f"{_NONE_FINISHED}, and this prior is too vague to compute with. Raise its α.")
        return CensoredPosterior(joint, degrees) if censoring.can_tabulate(joint) else _TOO_NARROW

    @property
    def likelihood_curve(self) -> Tabulated | Undefined:
        if not isinstance(mle := self.mle, Unique):
            return Undefined(mle.reason)
        if self.finished.n == 1 and not isinstance(self.prior, KnownSigma):
            return Undefined("With one finished task the likelihood falls too slowly to be scaled to area 1.")
        return (
            censoring.profile_of(self.likelihood) if censoring.can_tabulate(self.likelihood) else _TOO_NARROW
        )

    @property
    def posterior_curve(self) -> Tabulated | None:
        """The profile, which peaks at the MAP. The marginal no longer does, unless σ is known."""
        if isinstance(self.prior, KnownSigma) or (self._leaves_sigma_open and not self.differ):
            return None
        return censoring.profile_of(self.peaked) if censoring.can_tabulate(self.peaked) else None

    @property
    def _leaves_sigma_open(self) -> bool:
        return isinstance(self.prior, FreeSigma | Reference)

    @property
    def _alike(self) -> str:
        return "All the tasks could take the same time" if self.finished.n else _NONE_FINISHED

    def _map_with_none_finished(self, prior: FreeSigma) -> Maximum[Top]:
        """The best σ is ∞ for μ up to the mean of the times and 0 beyond the longest, so a peak lies between."""
        times, counts = self.unfinished.arrays
        mean, longest = float(np.average(times, weights=counts)), float(times.max())
        limit = max(
            -counts.sum() * math.log(2) - (min(mean - prior.mean, 0) / prior.sd) ** 2 / 2,
            -((max(longest - prior.mean, 0) / prior.sd) ** 2) / 2,
        )
        between = np.linspace(mean, longest, 200)[1:-1]
        found = self.peaked.tops_along(between) if mean < between[0] <= between[-1] < longest else ()
        if found and found[0].log_height > limit:
            return Unique(found[0])
        return NotAttained(f"{_NONE_FINISHED}, and this prior leaves σ open: it runs to 0 or to infinity.")
