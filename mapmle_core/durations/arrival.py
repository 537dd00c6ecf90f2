"""As data arrives: the fit after the first few durations, and simulated durations to add."""

from collections.abc import Sequence

import numpy as np
from scipy.special import ndtri

from mapmle_core import checks
from mapmle_core._distributions import streams
from mapmle_core._distributions.curve import Floats
from mapmle_core.durations import fitting
from mapmle_core.durations.data import FAMILIES, MAX_DURATION, MIN_DURATION, Durations, Family
from mapmle_core.durations.fitting import Fit
from mapmle_core.durations.priors import MAX_SPREAD
from mapmle_core.results import InputError


def fits(fit: Fit, sizes: Sequence[int]) -> list[Fit]:
    """The fit to the first few durations, for each of these sizes."""
    values = _ordered(fit.data)
    return [fitting.fit(Durations.from_values(values[:size]), fit.prior, fit.family) for size in sizes]


def extended(data: Durations, mu: float, sigma: float, family: Family, seed: int, size: int) -> Durations:
    """`data` followed by simulated durations, rounded well inside σ so that they can be read and linked."""
    digits = 6 if family == "lognormal" or not sigma else min(17, 3 + len(f"{abs(mu) / sigma:.0f}"))
    draws = [float(f"{draw:.{digits}g}") for draw in simulate(mu, sigma, family, seed, data.n, size)]
    return Durations.from_values(np.concatenate([_ordered(data), draws]))


def secret(seed: int) -> tuple[float, float]:
    """A hidden μ from 1 to 3, and a σ from 0.1 to 0.5."""
    first, second = streams.secrets(seed, 2).tolist()
    return round(1 + 2 * first, 1), round(0.1 + 0.4 * second, 2)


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


def _ordered(data: Durations) -> Floats:
    if data.values is None:
        raise InputError("Only the statistics of these durations are known, not the values in their order.")
    return data.values
