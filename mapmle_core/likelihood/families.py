"""The families that can be fitted by hand. A new one is one more entry in FAMILIES."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import scipy

from mapmle_core import coin, durations, rates
from mapmle_core._distributions.curve import Floats
from mapmle_core.durations.model import Estimate
from mapmle_core.likelihood import priors
from mapmle_core.likelihood.data import Sample
from mapmle_core.likelihood.priors import PriorKind, over
from mapmle_core.results import Maximum, NotAttained, Unbounded, Unique, part_of

Point: TypeAlias = tuple[float, ...]  # A value for each parameter.
Maxima: TypeAlias = tuple[Maximum[Point], Maximum[Point]]  # The MLE and the MAP.


@dataclass(frozen=True, kw_only=True)
class Family:
    """`log_p` takes an observation x, and `log_likelihood` and `slope` a sample; then come the parameters.

    `log_likelihood` is the sum of `log_p` over the sample, in a form whose cost doesn't grow with the sample.
    `maxima` takes a sample and the prior's two numbers.
    """

    name: str
    symbols: tuple[str, ...]
    ranges: tuple[tuple[float, float], ...] = ((0, math.inf),)
    takes_zero: bool = False  # Whether a parameter may be exactly 0.
    is_discrete: bool = False
    takes: str  # The values that can be observed, in words.
    allows: Callable[[Floats], Any]
    log_p: Callable[..., Any]
    log_likelihood: Callable[..., Any]
    slope: Callable[..., tuple[Any, ...]]
    prior: PriorKind
    maxima: Callable[[Sample, float, float], Maxima]


def _bernoulli(heads: float, tails: float, theta: Any) -> Any:
    return scipy.special.xlogy(heads, theta) + scipy.special.xlog1py(tails, -theta)


def _of_fit(fit: coin.Fit | rates.Fit) -> Maxima:
    return part_of(fit.mle, lambda value: (value,)), part_of(fit.map, lambda value: (value,))


def _as_coin(heads: float, flips: float, a: float, b: float) -> Maxima:
    return _of_fit(coin.fit(coin.Flips(int(heads), int(flips - heads)), coin.Beta(a, b)))


def _as_rate(events: float, exposure: float, shape: float, rate: float) -> Maxima:
    if exposure == 0:
        rises = Unbounded("Every value is the least possible, so the likelihood rises for ever.")
        return rises, Unique(((shape + events - 1) / rate,))
    return _of_fit(rates.fit(rates.Events(int(events), exposure), rates.Gamma(shape, rate)))


def _normal_squares(data: Sample, mu: Any) -> Any:
    """Σ(x − μ)²."""
    moments = data.durations.moments
    return moments.squares + data.n * moments.above(mu) ** 2


def _normal_maxima(data: Sample, mean: float, sd: float) -> Maxima:
    fit = durations.fit(data.durations, durations.FreeSigma(mean, sd))

    def point(best: Estimate) -> Point:
        return best.mu, best.sigma

    return part_of(fit.mle, point), part_of(fit.map, point)


def _uniform_maxima(data: Sample, minimum: float, _: float) -> Maxima:
    peak: Maximum[Point] = Unique((max(data.largest, minimum),))
    if data.largest == 0:
        return NotAttained("Every value is 0, so a smaller θ is always better, and θ can't be 0."), peak
    return Unique((data.largest,)), peak


FAMILIES = {
    "coin": Family(
        name="Coin",
        symbols=("θ",),
        ranges=((0, 1),),
        takes_zero=True,
        is_discrete=True,
        takes="heads or tails, or 1 or 0",
        allows=lambda x: (x == 0) | (x == 1),
        log_p=lambda x, theta: scipy.stats.bernoulli.logpmf(x, theta),
        log_likelihood=lambda data, theta: _bernoulli(data.total, data.n - data.total, theta),
        slope=lambda data, theta: (over(data.total, theta) - over(data.n - data.total, 1 - theta),),
        prior=priors.BETA,
        maxima=lambda data, a, b: _as_coin(data.total, data.n, a, b),
    ),
    "normal": Family(
        name="Normal",
        symbols=("μ", "σ"),
        ranges=((-math.inf, math.inf), (0, math.inf)),
        takes="any number",
        allows=np.isfinite,
        log_p=lambda x, mu, sigma: scipy.stats.norm.logpdf(x, mu, sigma),
        log_likelihood=lambda data, mu, sigma: (
            -data.n * np.log(sigma * math.sqrt(2 * math.pi)) - _normal_squares(data, mu) / (2 * sigma**2)
        ),
        slope=lambda data, mu, sigma: (
            data.n * data.durations.moments.above(mu) / sigma**2,
            _normal_squares(data, mu) / sigma**3 - data.n / sigma,
        ),
        prior=priors.NORMAL,
        maxima=_normal_maxima,
    ),
    "poisson": Family(
        name="Poisson",
        symbols=("λ",),
        takes_zero=True,
        is_discrete=True,
        takes="whole numbers from 0",
        allows=lambda x: (x >= 0) & (x == np.round(x)),
        log_p=lambda x, rate: scipy.stats.poisson.logpmf(x, rate),
        log_likelihood=lambda data, rate: (
            scipy.special.xlogy(data.total, rate) - data.n * rate - data.log_factorials
        ),
        slope=lambda data, rate: (over(data.total, rate) - data.n,),
        prior=priors.GAMMA,
        maxima=lambda data, shape, rate: _as_rate(data.total, data.n, shape, rate),
    ),
    "exponential": Family(
        name="Exponential",
        symbols=("λ",),
        takes="numbers from 0",
        allows=lambda x: x >= 0,
        log_p=lambda x, rate: scipy.stats.expon.logpdf(x, scale=1 / rate),
        log_likelihood=lambda data, rate: data.n * np.log(rate) - rate * data.total,
        slope=lambda data, rate: (data.n / rate - data.total,),
        prior=priors.GAMMA,
        maxima=lambda data, shape, rate: _as_rate(data.n, data.total, shape, rate),
    ),
    # Each value is a run of tails and then one head, so this is the coin with n heads in Σx flips.
    "geometric": Family(
        name="Geometric",
        symbols=("θ",),
        ranges=((0, 1),),
        is_discrete=True,
        takes="whole numbers from 1",
        allows=lambda x: (x >= 1) & (x == np.round(x)),
        log_p=lambda x, theta: scipy.stats.geom.logpmf(x, theta),
        log_likelihood=lambda data, theta: _bernoulli(data.n, data.total - data.n, theta),
        slope=lambda data, theta: (data.n / theta - over(data.total - data.n, 1 - theta),),
        prior=priors.BETA,
        maxima=lambda data, a, b: _as_coin(data.n, data.total, a, b),
    ),
    "uniform": Family(
        name="Uniform",
        symbols=("θ",),
        takes="numbers from 0",
        allows=lambda x: x >= 0,
        log_p=lambda x, theta: scipy.stats.uniform.logpdf(x, scale=theta),
        log_likelihood=lambda data, theta: np.where(theta >= data.largest, -data.n * np.log(theta), -np.inf),
        slope=lambda data, theta: (-data.n / theta,),
        prior=priors.PARETO,
        maxima=_uniform_maxima,
    ),
    # log x is exponential, so this is a rate with n events in the exposure Σ log x.
    "pareto": Family(
        name="Pareto",
        symbols=("α",),
        takes="numbers from 1",
        allows=lambda x: x >= 1,
        log_p=lambda x, alpha: priors.log_pareto(x, 1, alpha),
        log_likelihood=lambda data, alpha: data.n * np.log(alpha) - (alpha + 1) * data.log_total,
        slope=lambda data, alpha: (data.n / alpha - data.log_total,),
        prior=priors.GAMMA,
        maxima=lambda data, shape, rate: _as_rate(data.n, data.log_total, shape, rate),
    ),
}
