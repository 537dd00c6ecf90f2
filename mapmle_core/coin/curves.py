"""Likelihood, prior and posterior as curves over θ or over log-odds, and their values at one θ."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import scipy

from mapmle_core import checks
from mapmle_core._distributions import training
from mapmle_core._distributions.beta import Beta
from mapmle_core._distributions.curve import Curve, Floats
from mapmle_core.coin.model import Belief, Fit
from mapmle_core.results import Maximum, NotUnique, Unique

Window = tuple[float, float]
_COARSE = np.linspace(0, 1, 21)


@lru_cache(maxsize=8)
def window(*beliefs: Belief) -> Window:
    """All of 0 to 1, unless the curves would then be slivers."""
    spans = []
    for belief in beliefs:
        spans.append(belief.bulk())
        low, high = min(low for low, _ in spans), max(high for _, high in spans)
        if high - low > 0.12:
            return 0.0, 1.0
    margin = (high - low) / 3
    return max(0.0, low - margin), min(1.0, high + margin)


@lru_cache(maxsize=64)  # while a prior is dragged, the likelihood stays the same
def curve(belief: Belief, shown: Window, through: tuple[float, ...] = ()) -> Curve:
    """The belief's density, passing exactly through the places that will be marked."""
    zoomed = np.linspace(*shown, 41) if shown != (0, 1) else _COARSE
    x = np.unique(np.concatenate([belief.grid(), zoomed, through]))
    return Curve(x, belief.log_density(x), shown)


def places(best: Maximum[float]) -> tuple[float, ...]:
    """Where to mark a maximum: nowhere, at its value, or at each of its ties."""
    if isinstance(best, Unique):
        return (best.value,)
    return best.ties if isinstance(best, NotUnique) else ()


def loss_grid(posterior: Belief, shown: Window, *maxima: Maximum[float]) -> Floats:
    marked = [place for best in maxima for place in places(best)]
    return np.unique(np.concatenate([posterior.grid(), np.linspace(*shown, 121), marked]))


def losses(fit: Fit, shown: Window) -> training.Losses:
    """A Beta's penalty is −(a−1) log θ − (b−1) log(1−θ); a mixture's is minus its log density."""
    prior, theta = fit.prior, loss_grid(fit.posterior, shown, fit.mle, fit.map)
    penalty = (
        training.counted_loss(*prior.imaginary)
        if isinstance(prior, Beta)
        else lambda x: -prior.log_density(x)
    )
    return training.losses(theta, training.counted_loss(fit.data.heads, fit.data.tails), penalty, fit.mean)


@dataclass(frozen=True)
class Probe:
    """Natural logs of the three functions at one θ. The likelihood counts every order of the flips."""

    log_likelihood: float
    log_prior: float
    log_posterior: float


def probe(fit: Fit, theta: float) -> Probe:
    theta = checks.number("θ", theta, 0, 1)
    scaled, prior, posterior = (
        float(b.log_density(theta)) for b in (fit.likelihood, fit.prior, fit.posterior)
    )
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
    best = posterior.mode
    low, high = (log_odds(end) for end in posterior.bulk(5e-3))
    marked = [log_odds(theta) for maximum in (fit.mle, fit.map, best) for theta in places(maximum)]
    marked = [place for place in marked if math.isfinite(place)]
    low, high = max(min([low, *marked]), -45), min(max([high, *marked]), 45)
    shown = (low - (high - low) / 2, high + (high - low) / 2)

    def scaled(belief: Belief) -> Curve:
        own: Floats = scipy.special.logit(belief.grid())
        x = np.unique(np.concatenate([own[np.isfinite(own)], np.linspace(*shown, 121), marked]))
        log_y = belief.log_density(scipy.special.expit(x), scipy.special.expit(-x))
        return Curve(x, log_y - log_y.max(), shown)

    return LogOdds(scaled(fit.likelihood), scaled(prior), scaled(posterior), best)


def log_odds(theta: float) -> float:
    return float(scipy.special.logit(theta))
