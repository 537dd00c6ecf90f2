"""Events that have not yet happened: predicted from a fit, or simulated from a seed."""

import math

import numpy as np
import scipy

from mapmle_core import checks
from mapmle_core._distributions import counts, streams
from mapmle_core._distributions.counts import CountPrediction
from mapmle_core._distributions.gamma import Gamma
from mapmle_core.limits import MAX_EXPOSURE, MIN_EXPOSURE
from mapmle_core.rates.data import Events

MIN_SIMULATED_RATE, MAX_SIMULATED_RATE = 1e-9, 1e9


def count_ahead(posterior: Gamma, exposure: float) -> CountPrediction:
    """The number of events in a further exposure, averaged over λ: the negative binomial."""
    return counts.negative_binomial(posterior.shape, _checked(exposure) / posterior.rate)


def count_ahead_at(rate: float, exposure: float) -> CountPrediction:
    """The same number if λ is taken as certain: the Poisson."""
    return counts.poisson(checks.number("The rate", rate, 0) * _checked(exposure))


def _checked(exposure: float) -> float:
    return checks.number("The exposure ahead", exposure, MIN_EXPOSURE, MAX_EXPOSURE)


def simulate(data: Events, rate: float, seed: int, size: int) -> Events:
    """`data` followed by `size` more periods or waits, whichever kind it holds, at this true rate."""
    if data.kind == "waits":
        rate = checks.number("The true rate", rate, MIN_SIMULATED_RATE, MAX_SIMULATED_RATE)
        waits = -np.log(streams.uniforms(seed, data.count, size)) / rate
        return data.then(Events.from_waits(float(f"{wait:.4g}") for wait in waits))
    rate = checks.number("The true rate", rate, 0, MAX_SIMULATED_RATE)
    reach = 9 * math.sqrt(rate) + 30  # No uniform draw is extreme enough to land further from the mean.
    possible = np.arange(max(0, int(rate - reach)), int(rate + reach))
    uniforms = streams.uniforms(seed, math.ceil(data.exposure), size)
    drawn = possible[np.searchsorted(scipy.special.pdtr(possible, rate), uniforms)]
    return data.then(Events.from_counts(drawn.tolist()))


def secret_rate(seed: int) -> float:
    """One of 0.5, 1, … 8."""
    return (1 + int(streams.secrets(seed, 1)[0] * 16)) / 2
