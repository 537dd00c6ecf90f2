"""As data arrives: the fit after the first few durations, and simulated durations to add."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from mapmle_core import checks, streams
from mapmle_core.curve import Curve, Floats
from mapmle_core.durations import curves, fitting
from mapmle_core.durations.data import FAMILIES, MAX_DURATION, MIN_DURATION, Durations, Family
from mapmle_core.durations.fitting import Best, Fit
from mapmle_core.durations.priors import MAX_SPREAD
from mapmle_core.results import InputError, Interval, IntervalKind, Undefined

MAX_STEPS = 40

_NO_ORDER = Undefined("Only summary statistics of these durations are known, not the order they came in.")


@dataclass(frozen=True)
class Step:
    """The estimates, and the interval for μ, from the first `n` durations."""

    n: int
    mle: Best
    map: Best
    interval: Interval | Undefined


def path(fit: Fit, mass: float = 0.95, kind: IntervalKind = "hdi") -> tuple[Step, ...] | Undefined:
    """From n = 0 to all the data: every n while there are few, then evenly spaced in log n."""
    if fit.data.values is None:
        return _NO_ORDER
    fits = (_first(fit, fit.data.values, n) for n in [0, *_sizes(fit.data.n, MAX_STEPS)])
    return tuple(Step(each.data.n, each.mle, each.map, each.credible(mass, kind)) for each in fits)


def trail(fit: Fit, most: int = 5) -> tuple[tuple[int, Curve], ...] | Undefined:
    """(n, posterior curve) at up to `most` earlier n, oldest first. Improper posteriors are left out."""
    most = checks.count("The number of earlier posteriors", most, 1, MAX_STEPS)
    if fit.data.values is None:
        return _NO_ORDER
    earlier = _sizes(fit.data.n, most + 1)[:-1]
    drawn = ((n, curves.posterior(_first(fit, fit.data.values, n))) for n in earlier)
    return tuple((n, curve) for n, curve in drawn if isinstance(curve, Curve))


def simulate(mu: float, sigma: float, family: Family, seed: int, start: int, size: int) -> Floats:
    """Durations `start` to `start + size` of the seed's stream. A Normal's can be negative."""
    checks.choice("The family", family, FAMILIES)
    mu, sigma = checks.number("μ", mu, -MAX_DURATION, MAX_DURATION), checks.number("σ", sigma, 0, MAX_SPREAD)
    start = checks.count("The first draw", start)
    draws: Floats = mu + sigma * ndtri(streams.uniforms(seed, start, size))
    if family == "normal":
        return draws
    if np.any((draws < np.log(MIN_DURATION)) | (draws > np.log(MAX_DURATION))):
        raise InputError(f"This μ and σ give durations outside {MIN_DURATION:g} to {MAX_DURATION:g}.")
    return np.exp(draws)


def _first(fit: Fit, values: Floats, n: int) -> Fit:
    return fit if n == fit.data.n else fitting.fit(Durations.from_values(values[:n]), fit.prior, fit.family)


def _sizes(n: int, most: int) -> list[int]:
    if n <= most:
        return list(range(1, n + 1))
    return sorted({round(size) for size in np.geomspace(1, n, most).tolist()})
