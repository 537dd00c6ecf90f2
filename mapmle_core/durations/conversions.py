"""The same data in another unit of time, and the same prior for the other family."""

import math

import numpy as np

from mapmle_core import checks
from mapmle_core._parsing.spans import SECONDS, Times, convert
from mapmle_core.durations.data import FAMILIES, Durations, Family, Summary
from mapmle_core.durations.priors import FreeSigma, KnownSigma, NormalInverseGamma, Prior, Reference
from mapmle_core.results import InputError, Undefined


def time_in_unit(time: Times, old: str, new: str) -> Times:
    """From the unit `old` to the unit `new`, each "ms", "s", "min", "h" or "d"."""
    checks.choice("The unit", old, SECONDS)
    checks.choice("The unit", new, SECONDS)
    return convert(time, old, new)


def data_in_unit(data: Durations, old: str, new: str) -> Durations:
    unfinished = time_in_unit(np.array(data.unfinished), old, new)
    return _finished_in_unit(data, old, new).with_unfinished(unfinished)


def _finished_in_unit(data: Durations, old: str, new: str) -> Durations:
    factor = time_in_unit(1.0, old, new)
    if data.values is not None:
        return Durations.from_values(time_in_unit(data.values, old, new))
    if isinstance(data, Summary):
        return Durations.from_summary(data.n, *(time_in_unit(x, old, new) for x in data.arguments[1:]))
    mean, low, high = (time_in_unit(x, old, new) for x in (data.moments.mean, data.smallest, data.largest))
    of_x = (data.n, mean, data.moments.squares * factor**2, low, high)
    if data.log_moments is None:
        return Durations.from_statistics(*of_x)
    return Durations.from_statistics(
        *of_x, data.log_moments.mean + math.log(factor), data.log_moments.squares
    )


def prior_in_family(prior: Prior, old: Family, new: Family) -> Prior | Undefined:
    """Keep the typical time, and each spread as a share of it: 2 h ± 0.2 h becomes log 2 ± 0.1, and back."""
    checks.choice("The family", old, FAMILIES)
    checks.choice("The family", new, FAMILIES)
    if isinstance(prior, Reference) or old == new:
        return prior
    if new == "lognormal" and prior.mean <= 0:
        return Undefined(
            f"The prior's typical time is {prior.mean:.15g}, but a log-normal's must be above 0."
        )
    try:
        if new == "lognormal":
            return _moved(prior, math.log(prior.mean), 1 / prior.mean)
        return _moved(prior, math.exp(prior.mean), math.exp(prior.mean))
    except (InputError, OverflowError):
        return Undefined("This prior is too extreme to carry over to the other family.")


def _moved(prior: KnownSigma | FreeSigma | NormalInverseGamma, mean: float, stretch: float) -> Prior:
    if isinstance(prior, KnownSigma):
        return KnownSigma(mean, prior.sd * stretch, prior.sigma * stretch)
    if isinstance(prior, FreeSigma):
        return FreeSigma(mean, prior.sd * stretch)
    return NormalInverseGamma(mean, prior.kappa, prior.alpha, prior.beta * stretch**2)
