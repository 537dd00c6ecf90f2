"""Seeded simulations: the total time of the next tasks, and durations to add to the data."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from mapmle_core import checks
from mapmle_core._distributions import streams
from mapmle_core._distributions.curve import Floats
from mapmle_core.durations.censored_fit import CensoredPosterior
from mapmle_core.durations.data import FAMILIES, MAX_DURATION, MIN_DURATION, Durations, Family
from mapmle_core.durations.free_sigma import FreeSigmaPosterior
from mapmle_core.durations.model import Fit, Posterior
from mapmle_core.durations.predictions import OUT_OF_RANGE, Prediction, checked_deadline
from mapmle_core.durations.priors import MAX_SPREAD, KnownSigma
from mapmle_core.limits import MAX_ANSWER
from mapmle_core.results import InputError, Undefined

MAX_TASKS = 1_000
_MOST_TOTALS = 20_000
_MOST_SIMULATED_TASKS = 4_000_000
_TOTALS_A_BATCH = 250


@dataclass(frozen=True, eq=False)
class SimulatedTotal:
    """Sorted simulated totals. Those too large for a double still count as larger than all the rest."""

    totals: Floats

    @property
    def draws(self) -> int:
        return len(self.totals)

    def quantile(self, p: float) -> float | Undefined:
        p = checks.probability("The chance", p)
        if min(p, 1 - p) * self.draws < 3:
            return Undefined(f"{self.draws:,} simulated totals are too few to judge so rare a case.")
        total = float(self.totals[math.ceil(p * self.draws) - 1])
        return total if 1 / MAX_ANSWER <= abs(total) <= MAX_ANSWER else OUT_OF_RANGE

    def cdf(self, time: float) -> float:
        """The share of simulated totals within `time`. Its standard error is at most ½/√draws."""
        return int(np.searchsorted(self.totals, checked_deadline(time), side="right")) / self.draws


def total_of_next(fit: Fit, tasks: int, seed: int = 0) -> SimulatedTotal | Prediction | Undefined:
    """Predict the total time of the next tasks, by simulation.

    Each total draws (μ, σ) once: if tasks are slower than thought, they all are, which never averages out.

    Parameters
    ----------
    tasks : int
        Up to 1,000. For one task the result is the exact predictive.

    Returns
    -------
    SimulatedTotal, Prediction or Undefined
        The first two have `quantile(p)` and `cdf(time)`. An improper posterior gives `Undefined`.

    Examples
    --------
    >>> from mapmle_core import durations
    >>> result = durations.fit(Durations.from_values([1.3, 1.2, 1.4]), KnownSigma(1, 0.1, 0.1))
    >>> round(total_of_next(result, tasks=5).quantile(0.9), 1)
    6.6
    """
    tasks = checks.count("The number of tasks", tasks, 1, MAX_TASKS)
    seed = checks.count("The seed", seed, high=streams.MAX_SEED)
    if isinstance(fit.posterior, Undefined) or tasks == 1:
        return fit.predictive
    draws = _MOST_TOTALS if fit.family == "normal" else min(_MOST_TOTALS, _MOST_SIMULATED_TASKS // tasks)
    mu, sigma = _parameters(fit.posterior, *streams.uniforms(seed, 0, 2 * draws).reshape(2, draws))
    if fit.family == "normal":
        noise = scipy.special.ndtri(streams.uniforms(seed, 2 * draws, draws))
        return SimulatedTotal(np.sort(tasks * mu + math.sqrt(tasks) * sigma * noise))
    totals = np.empty(draws)
    for start in range(0, draws, _TOTALS_A_BATCH):
        batch = slice(start, min(start + _TOTALS_A_BATCH, draws))
        uniforms = streams.uniforms(seed, 2 * draws + start * tasks, (batch.stop - start) * tasks)
        noise = scipy.special.ndtri(uniforms.reshape(tasks, -1))
        with np.errstate(over="ignore"):
            totals[batch] = np.exp(mu[batch] + sigma[batch] * noise).sum(axis=0)
    # A total that underflowed is still above 0.
    return SimulatedTotal(np.sort(np.maximum(totals, math.ulp(0))))


def _parameters(posterior: Posterior, for_mu: Floats, for_sigma: Floats) -> tuple[Floats, Floats]:
    if isinstance(posterior, CensoredPosterior):
        return posterior.draw(for_mu, for_sigma)
    if isinstance(posterior, KnownSigma):
        mu = posterior.mean + posterior.sd * scipy.special.ndtri(for_mu)
        return mu, np.full_like(mu, posterior.sigma)
    if isinstance(posterior, FreeSigmaPosterior):
        n = posterior.data.n
        mu, variance = posterior.draw_mu(for_mu)
        return mu, np.sqrt(n * variance / 2 / scipy.special.gammaincinv((n - 1) / 2, for_sigma))
    # A tiny α makes the gamma draw underflow. The floor keeps such a σ finite, and far beyond MAX_ANSWER.
    gamma = scipy.special.gammaincinv(posterior.alpha, for_sigma)
    sigma = math.sqrt(posterior.beta) / np.maximum(np.sqrt(gamma), 1e-200)
    return posterior.mean + sigma / math.sqrt(posterior.kappa) * scipy.special.ndtri(for_mu), sigma


def simulate(data: Durations, mu: float, sigma: float, family: Family, seed: int, size: int) -> Durations:
    """`data` followed by simulated durations, rounded well inside σ so that they can be read and linked."""
    checks.ordered(data.ordered)
    assert data.values is not None
    digits = 6 if family == "lognormal" or not sigma else min(17, 3 + len(f"{abs(mu) / sigma:.0f}"))
    draws = [float(f"{draw:.{digits}g}") for draw in draw_durations(mu, sigma, family, seed, data.n, size)]
    return Durations.from_values(np.concatenate([data.values, draws]), data.unfinished)


def secret(seed: int) -> tuple[float, float]:
    """A hidden μ from 1 to 3, and a σ from 0.1 to 0.5."""
    first, second = streams.secrets(seed, 2).tolist()
    return round(1 + 2 * first, 1), round(0.1 + 0.4 * second, 2)


def draw_durations(mu: float, sigma: float, family: Family, seed: int, start: int, size: int) -> Floats:
    """Durations `start` to `start + size` of the seed's stream. A Normal's can be negative."""
    checks.choice("The family", family, FAMILIES)
    mu, sigma = checks.number("μ", mu, -MAX_DURATION, MAX_DURATION), checks.number("σ", sigma, 0, MAX_SPREAD)
    start = checks.count("The first draw", start)
    draws: Floats = mu + sigma * scipy.special.ndtri(streams.uniforms(seed, start, size))
    if family == "normal":
        return draws
    if np.any((draws < np.log(MIN_DURATION)) | (draws > np.log(MAX_DURATION))):
        raise InputError(f"This μ and σ give values outside {MIN_DURATION:g} to {MAX_DURATION:g}.")
    return np.exp(draws)
