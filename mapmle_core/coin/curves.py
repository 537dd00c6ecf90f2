"""A coin's likelihood, prior and posterior at one θ, and as curves over log-odds."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from mapmle_core import checks
from mapmle_core._distributions.curve import Curve, Floats
from mapmle_core._distributions.view import places
from mapmle_core.coin.model import Belief, Fit
from mapmle_core.results import Maximum


@dataclass(frozen=True)
class Probe:
    """Natural logs of the three functions at one θ. The likelihood counts every order of the flips."""

    log_likelihood: float
    log_prior: float
    log_posterior: float


def probe(fit: Fit, theta: float) -> Probe:
    theta = checks.number("θ", theta, 0, 1)
    scaled, prior, posterior = (float(b.log_pdf(theta)) for b in (fit.likelihood, fit.prior, fit.posterior))
    return Probe(scaled + math.log(fit.likelihood_area), prior, posterior)


@dataclass(frozen=True)
class LogOdds:
    """The fit seen in φ = log(θ / (1−θ)), each curve scaled to a peak of 1. `map` is the new mode, as a θ."""

    likelihood: Curve
    prior: Curve
    posterior: Curve
    map: Maximum[float]


def in_log_odds(fit: Fit) -> LogOdds:
    """Densities gain the factor dθ/dφ = θ(1−θ), which moves their peak. The likelihood gains nothing."""
    # Multiplying by θ(1−θ) is the same as seeing one more head and one more tail.
    prior, posterior = fit.prior.updated(1, 1), fit.posterior.updated(1, 1)
    new_map = posterior.mode
    low, high = (log_odds(end) for end in posterior.bulk(5e-3))
    marked = [log_odds(theta) for maximum in (fit.mle, fit.map, new_map) for theta in places(maximum)]
    marked = [place for place in marked if math.isfinite(place)]
    low, high = max(min([low, *marked]), -45), min(max([high, *marked]), 45)
    shown = (low - (high - low) / 2, high + (high - low) / 2)

    def scaled(belief: Belief) -> Curve:
        grid: Floats = scipy.special.logit(belief.grid())
        x = np.unique(np.concatenate([grid[np.isfinite(grid)], np.linspace(*shown, 121), marked]))
        log_y = belief.log_pdf(scipy.special.expit(x), scipy.special.expit(-x))
        return Curve(x, log_y - log_y.max(), shown)

    return LogOdds(scaled(fit.likelihood), scaled(prior), scaled(posterior), new_map)


def log_odds(theta: float) -> float:
    return float(scipy.special.logit(theta))
