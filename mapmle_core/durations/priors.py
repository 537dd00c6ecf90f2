"""The four priors on (μ, σ). For the log-normal family they describe log x."""

import math
from dataclasses import dataclass
from typing import TypeAlias

import scipy

from mapmle_core import checks
from mapmle_core._distributions.normal import Normal, StudentT
from mapmle_core.durations.data import FAMILIES, MAX_DURATION, Family, Moments, checked_duration
from mapmle_core.limits import MAX_PRIOR_SHAPE, MAX_SHAPE, MIN_SHAPE
from mapmle_core.results import InputError

# Wide enough for the spread of any accepted durations, and for the posteriors that they lead to.
MIN_SPREAD, MAX_SPREAD = 1e-50, 1e20
MIN_BETA, MAX_BETA = 1e-110, 1e60

TYPICAL_SHARE = 0.8


@dataclass(frozen=True)
class KnownSigma:
    """A Normal prior on μ, with the tasks' own spread σ taken as known.

    Parameters
    ----------
    mean, sd : float
        The prior is μ ~ Normal(mean, sd²).
    sigma : float
        The standard deviation of one task.

    Examples
    --------
    >>> KnownSigma(mean=10, sd=3, sigma=4).next_task
    Normal(centre=10.0, scale=5.0)
    """

    mean: float
    sd: float
    sigma: float

    def __post_init__(self) -> None:
        _check_field(self, "mean", "The prior's mean", -MAX_DURATION, MAX_DURATION)
        _check_field(self, "sd", "The prior's sd", MIN_SPREAD, MAX_SPREAD)
        _check_field(self, "sigma", "The known σ", MIN_SPREAD, MAX_SPREAD)

    @property
    def mu(self) -> Normal:
        return Normal(self.mean, self.sd)

    @property
    def next_task(self) -> Normal:
        return Normal(self.mean, math.hypot(self.sd, self.sigma))

    def updated(self, data: Moments) -> "KnownSigma":
        """The posterior: mean (τ²Σx + μ₀σ²)/(nτ² + σ²) and variance τ²σ²/(nτ² + σ²)."""
        if data.n == 0:
            return self
        for_data, for_prior = data.n * self.sd**2, self.sigma**2
        sd = self.sd * self.sigma / math.sqrt(for_data + for_prior)
        return KnownSigma(weighted_mean(data.mean, for_data, self.mean, for_prior), sd, self.sigma)


@dataclass(frozen=True)
class FreeSigma:
    """A Normal prior on μ, and an improper prior on σ that makes every value equally likely.

    Parameters
    ----------
    mean, sd : float
        The prior is μ ~ Normal(mean, sd²).

    Examples
    --------
    >>> FreeSigma(mean=1.5, sd=0.1).mu
    Normal(centre=1.5, scale=0.1)
    """

    mean: float
    sd: float

    def __post_init__(self) -> None:
        _check_field(self, "mean", "The prior's mean", -MAX_DURATION, MAX_DURATION)
        _check_field(self, "sd", "The prior's sd", MIN_SPREAD, MAX_SPREAD)

    @property
    def mu(self) -> Normal:
        return Normal(self.mean, self.sd)


@dataclass(frozen=True)
class NormalInverseGamma:
    """The conjugate prior on both μ and σ.

    Parameters
    ----------
    mean, kappa : float
        Given σ, μ ~ Normal(mean, σ²/kappa). So the prior's mean is worth `kappa` durations.
    alpha, beta : float
        σ² ~ InverseGamma(alpha, beta).

    Examples
    --------
    >>> NormalInverseGamma(mean=1, kappa=1, alpha=2, beta=8).mu
    StudentT(degrees=4.0, centre=1.0, scale=2.0)
    """

    mean: float
    kappa: float
    alpha: float
    beta: float

    def __post_init__(self) -> None:
        _check_field(self, "mean", "The prior's mean", -MAX_DURATION, MAX_DURATION)
        _check_field(self, "kappa", "κ (kappa)", MIN_SHAPE, MAX_SHAPE)
        _check_field(self, "alpha", "α (alpha)", MIN_SHAPE, MAX_SHAPE)
        _check_field(self, "beta", "β (beta)", MIN_BETA, MAX_BETA)

    @classmethod
    def from_typical(
        cls, low: float, high: float, worth: float, family: Family = "normal"
    ) -> "NormalInverseGamma":
        """State a prior by how long a typical task takes.

        Parameters
        ----------
        low, high : float
            8 in 10 tasks take from `low` to `high`. These are times, for both families.
        worth : float
            The number of tasks that this belief is worth.
        family : "normal" or "lognormal"

        Returns
        -------
        NormalInverseGamma
            `low` and `high` are the 10th and 90th percentiles of a Normal(m, s²) on the family's scale.
            Then the mean is m, κ = worth, α = worth/2 and β = worth·s²/2.

        Examples
        --------
        >>> prior = NormalInverseGamma.from_typical(1, 3, worth=4)
        >>> prior.mean, prior.kappa, prior.alpha
        (2.0, 4.0, 2.0)
        """
        checks.choice("The family", family, FAMILIES)
        low, high = checked_duration("The shorter time", low), checked_duration("The longer time", high)
        worth = checks.number("The belief's worth in tasks", worth, 2 * MIN_SHAPE, MAX_PRIOR_SHAPE)
        if low >= high:
            raise InputError(f"The shorter time, {low:.15g}, must be below the longer time, {high:.15g}.")
        if family == "normal":
            start, width = low, high - low
        elif low > 0:
            start, width = math.log(low), math.log1p((high - low) / low)
        else:
            raise InputError(f"For the log-normal the shorter time must be above 0, not {low:.15g}.")
        spread = width / 2 / float(scipy.special.ndtri((1 + TYPICAL_SHARE) / 2))
        return cls(start + width / 2, worth, worth / 2, worth * spread**2 / 2)

    @property
    def mu(self) -> StudentT:
        return StudentT(2 * self.alpha, self.mean, math.sqrt(self.beta / self.alpha / self.kappa))

    @property
    def next_task(self) -> StudentT:
        return StudentT(2 * self.alpha, self.mean, math.sqrt(self.beta / self.alpha * (1 + 1 / self.kappa)))

    @property
    def peak_sigma(self) -> float:
        """σ where the density over (μ, σ²) is highest: σ² = β/(α + 3/2)."""
        return math.sqrt(self.beta / (self.alpha + 1.5))

    def updated(self, data: Moments) -> "NormalInverseGamma":
        """The posterior: κ + n, (κm + nx̄)/(κ + n), α + n/2 and β + S/2 + κn(x̄ − m)²/(2(κ + n))."""
        if data.n == 0:
            return self
        kappa = self.kappa + data.n
        disagreement = self.kappa * data.n / kappa * data.above(self.mean) ** 2
        return NormalInverseGamma(
            weighted_mean(data.mean, data.n, self.mean, self.kappa),
            kappa,
            self.alpha + data.n / 2,
            self.beta + (data.squares + disagreement) / 2,
        )


@dataclass(frozen=True)
class Reference:
    """The improper density 1/σ² over (μ, σ²): no opinion about the typical time or the spread.

    Examples
    --------
    >>> from mapmle_core import durations
    >>> durations.fit(durations.Durations.from_values([1, 2, 6]), Reference()).map.value.mu
    3.0
    """


Prior: TypeAlias = KnownSigma | FreeSigma | NormalInverseGamma | Reference


def weighted_mean(first: float, first_weight: float, second: float, second_weight: float) -> float:
    # Stepping from the heavier one keeps its digits, and keeps the result between the two.
    if first_weight < second_weight:
        return weighted_mean(second, second_weight, first, first_weight)
    return first + (second - first) * (second_weight / (first_weight + second_weight))


def _check_field(prior: object, attribute: str, name: str, low: float, high: float) -> None:
    value = checks.number(name, getattr(prior, attribute))
    if value <= 0 < low:
        raise InputError(f"{name} must be above 0, not {value:.15g}.")
    object.__setattr__(prior, attribute, checks.number(name, value, low, high))
