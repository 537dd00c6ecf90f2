"""The MLE, the MAP and the posterior for durations."""

import math
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from mapmle_core import _notebook, checks
from mapmle_core._distributions import density
from mapmle_core._distributions.density import Density, Drawable
from mapmle_core._distributions.normal import Normal, StudentT
from mapmle_core._distributions.view import ParameterView
from mapmle_core._parsing.series import Values
from mapmle_core.durations import censoring, text
from mapmle_core.durations.censored_fit import Censored, CensoredPosterior
from mapmle_core.durations.data import Durations, Family, Moments
from mapmle_core.durations.free_sigma import FreeSigmaPosterior
from mapmle_core.durations.peaks import Peak
from mapmle_core.durations.predictions import OUT_OF_RANGE, Prediction, as_time
from mapmle_core.durations.priors import FreeSigma, KnownSigma, NormalInverseGamma, Prior, Reference
from mapmle_core.results import (
    InputError,
    Interval,
    IntervalKind,
    Maximum,
    NotUnique,
    Unbounded,
    Undefined,
    Unique,
    part_of,
)


@dataclass(frozen=True)
class Estimate:
    """μ and σ. For the log-normal they are those of log x."""

    mu: float
    sigma: float


Posterior: TypeAlias = KnownSigma | NormalInverseGamma | FreeSigmaPosterior | CensoredPosterior

_PROFILE = "profile, scaled"
# What the prior, the likelihood and the posterior are as curves over μ.
_CURVE_KINDS = {
    KnownSigma: ("", "scaled", ""),
    FreeSigma: ("", _PROFILE, _PROFILE),
    NormalInverseGamma: ("Student t", _PROFILE, "Student t"),
    Reference: ("flat, improper", _PROFILE, "Student t"),
}
_NO_SD = Undefined("The summary gives no sd.")
_FLAT_PRIOR = Undefined("This prior is flat over every μ. Its area is infinite, so it is called improper.")


@dataclass(frozen=True)
class Fit:
    """What the durations and the prior say about μ and σ. `fit` makes one.

    Attributes
    ----------
    data : Durations
    prior : KnownSigma, FreeSigma, NormalInverseGamma or Reference
    family : "normal" or "lognormal"
    mle, map : Unique, NotUnique or Unbounded
        A value has `mu` and `sigma`.
    posterior
        `Undefined` if it is improper. A conjugate one has a prior's type, so it can be the next prior.
        With unfinished tasks none is conjugate.

    Examples
    --------
    >>> result = fit(Durations.from_values([1.3, 1.2, 1.4]), KnownSigma(mean=1, sd=0.1, sigma=0.1))
    >>> round(result.mean, 3), round(result.predictive.quantile(0.9), 3)
    (1.225, 1.368)
    """

    data: Durations
    prior: Prior
    family: Family
    mle: Maximum[Estimate]
    map: Maximum[Estimate]
    posterior: Posterior | Undefined
    censored: Censored | None = field(default=None, repr=False)  # Set if unfinished tasks count.

    @property
    def moments(self) -> Moments:
        """n, x̄ and S of the finished tasks, on the scale of μ."""
        return self.data.moments_for(self.family)

    @property
    def mean(self) -> float | Undefined:
        """The posterior mean of μ. A t with at most one degree of freedom has none."""
        return self.view().mean

    def credible(self, mass: float = 0.95, kind: IntervalKind = "hdi") -> Interval | Undefined:
        """A credible interval for μ.

        Parameters
        ----------
        mass : float
            The posterior probability that it holds.
        kind : "hdi" or "equal-tailed"
            These differ only under `FreeSigma`, whose HDI can have two pieces.

        Examples
        --------
        >>> [round(end, 3) for end in fit(Durations.from_values([1.3, 1.2, 1.4]), Reference()).credible()[0]]
        [1.052, 1.548]
        """
        return self.view().credible(mass, kind)

    def chance_above(self, x: float) -> float | Undefined:
        """The posterior probability that μ is above a threshold. For the next task's time, use `predictive.cdf`.

        Parameters
        ----------
        x : float
            On the scale of μ, so under the log-normal it is the log of a time.

        Examples
        --------
        >>> result = fit(Durations.from_values([1.3, 1.2, 1.4]), KnownSigma(mean=1, sd=0.1, sigma=0.1))
        >>> round(result.chance_above(1.3), 3), round(1 - result.predictive.cdf(1.3), 3)
        (0.067, 0.251)
        """
        x, posterior = checks.number("The threshold", x), self.posterior_of_mu
        return posterior if isinstance(posterior, Undefined) else density.chance_above(posterior, x)

    def _repr_html_(self) -> str:
        name = "μ" if self.family == "normal" else "μ of log x"
        unfinished = f" and {len(self.data.unfinished):,} unfinished" if self.data.unfinished else ""
        return _notebook.estimates(f"The mean of {self.data.n:,} values{unfinished}.", [(name, self.view())])

    def view(self) -> ParameterView:
        """μ alone. A profile takes the best σ for each μ; a Student t averages over σ."""
        prior_kind, likelihood_kind, posterior_kind = _CURVE_KINDS[type(self.prior)]
        if self.censored and posterior_kind:
            posterior_kind = _PROFILE
        return ParameterView(
            symbol="μ",
            has_data=self.data.n > 0 or self.censored is not None,
            mle=part_of(self.mle, lambda estimate: estimate.mu),
            map=part_of(self.map, lambda estimate: estimate.mu),
            data_share=self.data_share,
            prior=_FLAT_PRIOR if isinstance(self.prior, Reference) else self.prior.mu,
            likelihood=self._likelihood_of_mu,
            posterior=self.posterior_of_mu,
            prior_kind=prior_kind,
            likelihood_kind=likelihood_kind,
            posterior_kind=posterior_kind,
            profile=self._profile_of_mu,
            other_peak=None if isinstance(self.other_peak, Undefined) else self.other_peak.mu,
        )

    @property
    def _likelihood_of_mu(self) -> Density | Undefined:
        """With σ unknown it is the profile (v + (x̄ − μ)²)^(−n/2), which has the shape of a t."""
        if self.censored:
            return self.censored.likelihood_curve
        if not isinstance(self.mle, Unique):
            return Undefined(self.mle.reason)
        n, mle = self.data.n, self.mle.value
        if isinstance(self.prior, KnownSigma):
            return Normal(mle.mu, mle.sigma / math.sqrt(n))
        return StudentT(n - 1, mle.mu, mle.sigma / math.sqrt(n - 1))

    @property
    def posterior_of_mu(self) -> Density | Undefined:
        if isinstance(self.posterior, KnownSigma | NormalInverseGamma | CensoredPosterior):
            return self.posterior.mu
        return self.posterior

    @property
    def _profile_of_mu(self) -> Drawable | None:
        if self.censored:
            return self.censored.posterior_curve
        if isinstance(self.posterior, FreeSigmaPosterior):
            return self.posterior.profile
        if isinstance(self.prior, FreeSigma) and self.data.n == 0:
            return self.prior.mu  # The posterior is improper in σ, but its profile is still the prior's bell.
        return None

    @property
    def predictive(self) -> Prediction | Undefined:
        """The next task, averaged over the posterior."""
        if isinstance(self.posterior, Undefined):
            return self.posterior
        return Prediction(self.posterior.next_task, self.family)

    def plug_in(self, estimator: Literal["mle", "map"]) -> Prediction | Undefined:
        """Predict the next task as if one estimate were the truth.

        Parameters
        ----------
        estimator : "mle" or "map"

        Returns
        -------
        Prediction or Undefined
            A prediction has `quantile(p)` and `cdf(time)`.

        Examples
        --------
        >>> fit(Durations.from_values([1, 2, 6]), Reference()).plug_in("mle").cdf(3)
        0.5
        """
        estimate = self._estimate(estimator)
        if not isinstance(estimate, Unique):
            return Undefined(estimate.reason)
        return Prediction(Normal(estimate.value.mu, estimate.value.sigma), self.family)

    def typical(self, estimator: Literal["mle", "map"] = "map") -> float | Undefined:
        """The median task's time by that estimate: μ, or exp(μ) for the log-normal."""
        estimate = self._estimate(estimator)
        if not isinstance(estimate, Unique):
            return Undefined(estimate.reason)
        return as_time(estimate.value.mu, self.family)

    def typical_interval(
        self, mass: float = 0.95, kind: IntervalKind = "equal-tailed"
    ) -> Interval | Undefined:
        """`credible` in time. For the log-normal an HDI keeps its mass, but is the shortest only in log x."""
        interval = self.credible(mass, kind)
        if isinstance(interval, Undefined):
            return interval
        pieces = []
        for start, end in interval:
            low, high = as_time(start, self.family), as_time(end, self.family)
            if isinstance(low, Undefined) or isinstance(high, Undefined):
                return OUT_OF_RANGE
            pieces.append((low, high))
        return tuple(pieces)

    @property
    def data_share(self) -> float | Undefined:
        """w in: the MAP's μ = w·x̄ + (1 − w)·(the prior's mean). Under `FreeSigma` it uses the MAP's σ."""
        if not isinstance(self.map, Unique):
            return Undefined(self.map.reason)
        if self.censored:
            return Undefined("With unfinished tasks the MAP is no weighted mean of the data and the prior.")
        if isinstance(self.prior, Reference):
            return 1.0
        if isinstance(self.prior, NormalInverseGamma):
            return self.data.n / (self.data.n + self.prior.kappa)
        for_data = self.data.n * self.prior.sd**2
        return for_data / (for_data + self.map.value.sigma**2)

    @property
    def peaks(self) -> tuple[Estimate, ...]:
        """Every peak of the posterior, highest first: the MAP, then any other (or both of a tie)."""
        if self.censored and self.data.n and isinstance(self.map, Unique):
            return tuple(map(_estimate_on, censoring.tops(self.censored.peaked)))
        if isinstance(self.posterior, FreeSigmaPosterior):
            by_height = sorted(self.posterior.profile.peaks, key=lambda peak: -peak.log_height)
            return tuple(_estimate_at(peak) for peak in by_height)
        return (self.map.value,) if isinstance(self.map, Unique) else ()

    @property
    def other_peak(self) -> Estimate | Undefined:
        """The lower peak, to which the MAP can jump under `FreeSigma`."""
        if not isinstance(self.map, Unique):
            return Undefined(self.map.reason)
        return self.peaks[1] if len(self.peaks) > 1 else Undefined("The posterior has only one peak.")

    @property
    def sigma_n(self) -> float | Undefined:
        """The data's own σ, √(S/n), whatever the prior. It is 0 when all values are equal."""
        if self.data.n == 0:
            return Undefined("There are no values yet.")
        if not self.data.knows_spread:
            return _NO_SD
        return math.sqrt(self.moments.squares / self.data.n)

    @property
    def sigma_n_minus_1(self) -> float | Undefined:
        """The sample standard deviation, √(S/(n − 1))."""
        if self.data.n < 2:
            return Undefined("Dividing by n − 1 needs at least two values.")
        if not self.data.knows_spread:
            return _NO_SD
        return math.sqrt(self.moments.squares / (self.data.n - 1))

    def _estimate(self, estimator: str) -> Maximum[Estimate]:
        checks.choice("The estimator", estimator, ("mle", "map"))
        return self.mle if estimator == "mle" else self.map


def fit(data: Durations | Values, prior: Prior, family: Family = "normal") -> Fit:
    """Estimate μ and σ of durations x ~ Normal(μ, σ²).

    Parameters
    ----------
    data : Durations, or anything that `parse` takes
        Timedeltas are then in hours.
    family : "normal" or "lognormal"
        Under "lognormal", μ, σ and the prior describe log x.

    Returns
    -------
    Fit
        The MLE is μ = x̄, σ² = Σ(x − x̄)²/n. It is `NotUnique` with no data and, unless σ is known, `Unbounded`
        without two different values. The MAP is the mode over μ (`KnownSigma`), (μ, σ) (`FreeSigma`) or (μ, σ²)
        (the others). Without two different values, `FreeSigma` and `Reference` have no MAP and no proper posterior.
        An unfinished task at c multiplies the likelihood by P(x > c), and the fit is then numerical. With no
        finished task the MLE is `NotAttained`.

    Examples
    --------
    >>> result = fit(Durations.from_values([1.3, 1.2, 1.4]), KnownSigma(mean=1, sd=0.1, sigma=0.1))
    >>> round(result.mle.value.mu, 6), round(result.map.value.mu, 6)
    (1.3, 1.225)
    """
    if not isinstance(data, Durations):
        data = text.parse(data)
    if not isinstance(prior, Prior):
        raise InputError("The prior must be a KnownSigma, FreeSigma, NormalInverseGamma or Reference.")
    if not data.knows_spread and not isinstance(prior, KnownSigma):
        raise InputError("This prior estimates σ, so the summary needs an sd. Add one, or take σ as known.")
    moments = data.moments_for(family)
    if unfinished := censoring.unfinished_of(data, family):
        outlasts = max(data.unfinished) > data.largest and max(unfinished.times) > moments.mean
        censored = Censored(
            moments, unfinished, prior, differ=data.n > 0 and (moments.squares > 0 or outlasts)
        )
        mle, peak = part_of(censored.mle, _estimate_on), part_of(censored.map, _estimate_on)
        return Fit(data, prior, family, mle, peak, censored.posterior, censored)
    posterior = _posterior(moments, prior)
    return Fit(data, prior, family, _mle(moments, prior), _map(moments, prior, posterior), posterior)


def _mle(data: Moments, prior: Prior) -> Maximum[Estimate]:
    if data.n == 0:
        return NotUnique("With no values, every μ explains the data equally well.")
    if isinstance(prior, KnownSigma):
        return Unique(Estimate(data.mean, prior.sigma))
    if data.squares == 0:
        return Unbounded(
            f"{_no_spread(data)}, so a narrower bell centred there always fits better: "
            "the likelihood grows without limit as σ shrinks to 0."
        )
    return Unique(Estimate(data.mean, math.sqrt(data.squares / data.n)))


def _posterior(data: Moments, prior: Prior) -> Posterior | Undefined:
    if isinstance(prior, KnownSigma | NormalInverseGamma):
        return prior.updated(data)
    if data.squares == 0:
        return Undefined(
            f"{_no_spread(data)}, and this prior leaves σ to the data. Until two values differ, "
            "the posterior is improper: its area is infinite, so it gives no probabilities."
        )
    if isinstance(prior, FreeSigma):
        return FreeSigmaPosterior(data, prior)
    return NormalInverseGamma(data.mean, data.n, (data.n - 1) / 2, data.squares / 2)


def _map(data: Moments, prior: Prior, posterior: Posterior | Undefined) -> Maximum[Estimate]:
    if isinstance(posterior, KnownSigma):
        return Unique(Estimate(posterior.mean, posterior.sigma))
    if isinstance(posterior, NormalInverseGamma):
        return Unique(Estimate(posterior.mean, posterior.peak_sigma))
    if isinstance(posterior, FreeSigmaPosterior):
        return part_of(posterior.profile.highest, _estimate_at)
    if data.n > 0:
        return Unbounded(
            f"{_no_spread(data)}, and this prior does not hold σ away from 0: "
            "the posterior grows without limit as σ shrinks."
        )
    if isinstance(prior, FreeSigma):
        return NotUnique("With no values the prior picks its own mean for μ, but every σ ties.")
    return Unbounded("With no values there is only the prior, 1/σ², which grows without limit as σ shrinks.")


def _estimate_at(peak: Peak) -> Estimate:
    return Estimate(peak.mu, math.sqrt(peak.variance))


def _estimate_on(top: censoring.Top) -> Estimate:
    return Estimate(top.mu, top.sigma)


def _no_spread(data: Moments) -> str:
    if data.n == 0:
        return "There are no values yet"
    return "There is only one value" if data.n == 1 else "All the values are equal"
