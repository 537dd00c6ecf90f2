"""Choosing between two groups: what a wrong choice would cost, and whether enough is known to choose."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import scipy

from mapmle_core import coin, durations, rates
from mapmle_core.groups import axes
from mapmle_core.groups.compare import Difference, Fit, posteriors_of
from mapmle_core.limits import MAX_ANSWER
from mapmle_core.results import InputError, Undefined, Unique

_SCEPTIC_WORTH = 10
_SCEPTIC_RARE = 3
_CHANCES = scipy.special.expit(np.linspace(-30, 30, 201))
_POINTS, _WEIGHTS = np.polynomial.legendre.leggauss(5)


def expected_loss(chosen_fit: Fit, other_fit: Fit) -> float | Undefined:
    """How much θ, λ or μ is given up on average by choosing one group, where higher is better.

    Parameters
    ----------
    chosen_fit, other_fit : coin.Fit, rates.Fit or durations.Fit
        Two fits of one kind. Where lower is better, swap them.

    Returns
    -------
    float or Undefined
        E[max(other − chosen, 0)], under the log-normal in log time. It is `Undefined` if a posterior has no mean.

    Examples
    --------
    >>> a, b = (coin.fit(coin.Flips(heads, 1000 - heads), coin.Beta(1, 1)) for heads in (48, 63))
    >>> round(expected_loss(a, b), 6), round(expected_loss(b, a), 6)
    (0.015301, 0.000331)
    """
    posteriors = posteriors_of([chosen_fit, other_fit])
    if isinstance(posteriors, Undefined):
        return posteriors
    for each in posteriors:
        if isinstance(each.mean, Undefined):
            return each.mean
    # The loss is ∫ F_chosen(x) (1 − F_other(x)) dx. Knots from both posteriors let neither slip between them.
    knots = np.unique([each.quantile(p) for each in posteriors for p in _CHANCES.tolist()])
    if abs(knots).max() > MAX_ANSWER:
        return Undefined("A posterior is too wide for its expected loss to be computed.")
    halves = np.diff(knots)[:, np.newaxis] / 2
    x = (knots[:-1, np.newaxis] + halves * (1 + _POINTS)).ravel()
    chosen, other = axes.cdfs(posteriors, axes.place(posteriors[0], x))
    return float((halves * _WEIGHTS).ravel() @ (chosen * (1 - other)))


@dataclass(frozen=True)
class Outcomes:
    """The chances that each group is the better one by more than the margin."""

    a_wins: float
    b_wins: float

    @property
    def hardly_matters(self) -> float:
        return max(1 - self.a_wins - self.b_wins, 0.0)

    def choice(self, sure: float) -> Literal["a", "b", "either", "wait"]:
        """A group is safe to choose once it is this sure that the other does not win."""
        a_is_safe, b_is_safe = self.b_wins <= 1 - sure, self.a_wins <= 1 - sure
        if a_is_safe and b_is_safe:
            return "either"
        if a_is_safe or b_is_safe:
            return "a" if a_is_safe else "b"
        return "wait"


def outcomes(between: Difference, margin: float, lowest_is_best: bool) -> Outcomes:
    """`margin` is on the scale of the parameter."""
    below, above = between.cdf(-margin), 1 - between.cdf(margin)
    return Outcomes(above, below) if lowest_is_best else Outcomes(below, above)


def lift(between: Difference) -> Difference | Undefined:
    """B ÷ A, as the difference of their logs. The relative lift is that ratio minus 1."""
    if between.is_ratio:
        return between
    if any(each.cdf(1 / MAX_ANSWER) > 1e-4 for each in (between.a, between.b)):
        return Undefined(
            "A group's value could be as good as 0, or less, so a change relative to it says nothing."
        )
    b, a = (np.log(each.clip(min=math.ulp(0))) for each in (between.quantiles_b, between.quantiles_a))
    return replace(between, quantiles_b=b, quantiles_a=a, is_ratio=True)


def sceptic_worth(first: Fit, second: Fit) -> int:
    """Ten trials say nothing about an outcome that is rare, so a sceptic takes enough of them to see it three times."""
    if not (isinstance(first, coin.Fit) and isinstance(second, coin.Fit)):
        return _SCEPTIC_WORTH
    share = _shared_chance(first, second)
    return max(_SCEPTIC_WORTH, round(_SCEPTIC_RARE / min(share, 1 - share)))


def _shared_chance(first: coin.Fit, second: coin.Fit) -> float:
    """Laplace's rule for both groups together. It is never 0 or 1, and the prior in doubt has no part in it."""
    return (first.data.heads + second.data.heads + 1) / (first.data.n + second.data.n + 2)


def for_a_sceptic(first: Fit, second: Fit) -> tuple[Fit, Fit] | Undefined:
    """Both fits again, as if each group also had `sceptic_worth` observations like those of the two together.

    What that changes shows how much a verdict rests on the prior. For rates, the observations are events.
    """
    worth = sceptic_worth(first, second)
    try:
        if isinstance(first, coin.Fit) and isinstance(second, coin.Fit):
            share = _shared_chance(first, second)
            prior = _with_trials(first.prior, worth * share, worth * (1 - share))
            return coin.fit(first.data, prior), coin.fit(second.data, prior)
        if isinstance(first, rates.Fit) and isinstance(second, rates.Fit):
            rate = rates.fit(second.data, first.posterior).mean
            gamma = rates.Gamma(first.prior.shape + worth, first.prior.rate + worth / rate)
            return rates.fit(first.data, gamma), rates.fit(second.data, gamma)
        if isinstance(first, durations.Fit) and isinstance(second, durations.Fit):
            alike, family = _like_both(first, second), first.family
            return durations.fit(first.data, alike, family), durations.fit(second.data, alike, family)
    except InputError as problem:
        return Undefined(str(problem))
    return Undefined("This prior can't be made more sceptical.")


def _with_trials(prior: object, heads: float, tails: float) -> coin.Beta:
    """A prior that is no Beta gives way to a flat one."""
    start = prior if isinstance(prior, coin.Beta) else coin.Beta(1, 1)
    return coin.Beta(start.a + heads, start.b + tails)


def _like_both(first: durations.Fit, second: durations.Fit) -> durations.NormalInverseGamma:
    """Centred between the two groups, with the spread of their tasks taken together."""
    if not (isinstance(first.map, Unique) and isinstance(second.map, Unique)):
        raise InputError("A group has no MAP.")
    one, two = first.map.value, second.map.value
    variance = (one.sigma**2 + two.sigma**2) / 2 + (one.mu - two.mu) ** 2 / 4
    half = _SCEPTIC_WORTH / 2
    return durations.NormalInverseGamma((one.mu + two.mu) / 2, _SCEPTIC_WORTH, half, half * variance)
