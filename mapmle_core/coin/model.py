"""A coin with a Beta prior, a mixture of them, or a prior drawn by hand."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

import scipy

from mapmle_core._distributions import modes, special, training
from mapmle_core._distributions.beta import Beta, peak
from mapmle_core._distributions.beta_mixture import BetaMixture
from mapmle_core._distributions.curve import Window
from mapmle_core._distributions.drawn import Drawn
from mapmle_core._distributions.one_parameter import OneParameterFit
from mapmle_core._parsing.series import Values
from mapmle_core.coin import text
from mapmle_core.coin.data import Flips
from mapmle_core.results import InputError, NotUnique, Undefined

Belief: TypeAlias = Beta | BetaMixture | Drawn


@dataclass(frozen=True)
class Fit(OneParameterFit[Flips, Belief]):
    """What the flips and the prior say about θ, the chance of heads. `fit` makes one.

    Attributes
    ----------
    data : Flips
    prior, posterior : Beta, BetaMixture or Drawn
    mle, map : Unique, NotUnique or Unbounded
    mean : float
        The posterior mean, which is also the chance that the next flip is heads.

    Examples
    --------
    >>> fit(Flips(heads=3, tails=1), Beta(1, 3)).mean
    0.5
    """

    symbol = "θ"

    @property
    def caption(self) -> str:
        return f"{self.data.heads:,} heads in {self.data.n:,} flips."

    def losses(self, window: Window) -> training.Losses:
        """A Beta's penalty is −(a−1) log θ − (b−1) log(1−θ); any other prior's is minus its log density."""
        view, prior = self.view(), self.prior
        cross_entropy = training.counted_loss(self.data.heads, self.data.tails)
        if isinstance(prior, Beta):
            return training.losses(view, window, cross_entropy, training.counted_loss(*prior.imaginary))
        return training.losses(view, window, cross_entropy, lambda theta: -prior.log_pdf(theta))

    @property
    def likelihood(self) -> Beta:
        return Beta(self.data.heads + 1, self.data.tails + 1)

    @property
    def likelihood_area(self) -> float:
        """The area under the binomial likelihood, before scaling."""
        return 1 / (self.data.n + 1)

    @property
    def data_share(self) -> float | Undefined:
        if not isinstance(self.prior, Beta):
            return Undefined("Only under a Beta is the MAP a weighted average.")
        return modes.data_share(self.data.n, (self.prior.a, self.prior.b))

    @property
    def log_evidence(self) -> float:
        """The log probability of these flips in their order, averaged over the prior."""
        if isinstance(self.prior, Drawn):
            return float(self.prior.updated(self.data.heads, self.data.tails).log_area - self.prior.log_area)
        terms = [
            math.log(weight) + float(special.beta_log_evidence(c.a, c.b, self.data.heads, self.data.tails))
            for weight, c in parts(self.prior)
        ]
        return float(scipy.special.logsumexp(terms))

    @property
    def exact_evidence(self) -> Fraction:
        """The same probability as a fraction, reading the prior's numbers as decimals. For a few flips only."""
        if isinstance(self.prior, Drawn):
            return self.prior.updated(self.data.heads, self.data.tails).exact_area / self.prior.exact_area

        def rising(start: Fraction, steps: int) -> Fraction:
            return math.prod((start + step for step in range(steps)), start=Fraction(1))

        total = Fraction(0)
        for weight, part in parts(self.prior):
            a, b = modes.as_typed(part.a), modes.as_typed(part.b)
            ways = rising(a, self.data.heads) * rising(b, self.data.tails)
            total += modes.as_typed(weight) * ways / rising(a + b, self.data.n)
        return total


def fit(data: Flips | Values, prior: Belief) -> Fit:
    """Estimate a coin's chance of heads, θ, whose likelihood is θ^heads · (1−θ)^tails.

    Parameters
    ----------
    data : Flips, or anything that `parse` takes

    Returns
    -------
    Fit
        MLE = heads / n, which is `NotUnique` with no flips. Under Beta(a, b),
        MAP = (heads + a − 1) / (n + a + b − 2). A posterior shape below 1 makes the MAP `Unbounded`.
        A flat posterior, or one with equal peaks, makes it `NotUnique`.

    Examples
    --------
    >>> result = fit(Flips(heads=2, tails=1), Beta(2, 2))
    >>> result.map, result.posterior
    (Unique(value=0.6), Beta(a=4, b=3))
    """
    if not isinstance(prior, Belief):
        raise InputError("A coin's prior must be a Beta, a BetaMixture or a Drawn.")
    if not isinstance(data, Flips):
        data = text.parse(data)
    counts = (data.heads, data.tails)
    posterior = prior.updated(*counts)
    mle = peak(*counts) if data.n else NotUnique("With no flips the likelihood is flat, so every θ ties.")
    if not isinstance(prior, Beta):
        return Fit(data, prior, posterior, mle, posterior.mode)
    # The exponents come from the counts, since the posterior's shapes have lost a tiny prior's digits.
    return Fit(data, prior, posterior, mle, peak(*modes.exponents(counts, (prior.a, prior.b))))


def parts(belief: Beta | BetaMixture) -> tuple[tuple[float, Beta], ...]:
    """The belief as weighted Betas."""
    return ((1.0, belief),) if isinstance(belief, Beta) else belief.parts
