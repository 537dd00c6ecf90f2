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

SCEPTIC_WORTH = 10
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


def for_a_sceptic(first: Fit, second: Fit) -> tuple[Fit, Fit] | Undefined:
    """Both fits again, as if each group also had `SCEPTIC_WORTH` observations like those of the two together.

    What that changes shows how much a verdict rests on the prior. For rates, the observations are events.
    """
    try:
        if (
            isinstance(first, coin.Fit)
            and isinstance(second, coin.Fit)
            and isinstance(first.prior, coin.Beta)
        ):
            share = coin.fit(first.data.then(second.data), first.prior).mean
            beta = coin.Beta(
                first.prior.a + SCEPTIC_WORTH * share, first.prior.b + SCEPTIC_WORTH * (1 - share)
            )
            return coin.fit(first.data, beta), coin.fit(second.data, beta)
        if isinstance(first, rates.Fit) and isinstance(second, rates.Fit):
            rate = rates.fit(second.data, first.posterior).mean
            gamma = rates.Gamma(first.prior.shape + SCEPTIC_WORTH, first.prior.rate + SCEPTIC_WORTH / rate)
            return rates.fit(first.data, gamma), rates.fit(second.data, gamma)
        if isinstance(first, durations.Fit) and isinstance(second, durations.Fit):
            prior = _like_both(first, second)
            return durations.fit(first.data, prior, first.family), durations.fit(
                second.data, prior, first.family
            )
    except InputError as problem:
        return Undefined(str(problem))
    return Undefined("This prior can't be made more sceptical.")


def _like_both(first: durations.Fit, second: durations.Fit) -> durations.NormalInverseGamma:
    """Centred between the two groups, with the spread of their tasks taken together."""
    if not (isinstance(first.map, Unique) and isinstance(second.map, Unique)):
        raise InputError("A group has no MAP.")
    one, two = first.map.value, second.map.value
    variance = (one.sigma**2 + two.sigma**2) / 2 + (one.mu - two.mu) ** 2 / 4
    half = SCEPTIC_WORTH / 2
    return durations.NormalInverseGamma((one.mu + two.mu) / 2, SCEPTIC_WORTH, half, half * variance)
