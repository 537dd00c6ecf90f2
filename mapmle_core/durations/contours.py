"""The likelihood and the posterior over (μ, σ): the densities that were maximised, with no Jacobian."""

import math
from dataclasses import dataclass

import numpy as np

from mapmle_core._distributions import grids
from mapmle_core._distributions.curve import Floats
from mapmle_core.durations import censoring
from mapmle_core.durations.censored_fit import CensoredPosterior
from mapmle_core.durations.free_sigma import FreeSigmaPosterior
from mapmle_core.durations.model import Fit
from mapmle_core.durations.priors import KnownSigma
from mapmle_core.results import Undefined, Unique

# Every contour down to this far below the peak, in logs, closes inside the grid.
DEPTH = 4.0
_POINTS_A_SIDE = 22

_SIGMA_IS_KNOWN = Undefined("σ is taken as known, so only μ varies and there are no contours to draw.")


@dataclass(frozen=True, eq=False)
class Surface:
    """`log_density[i, j]` is at `sigma[i]` and `mu[j]`, and 0 at the peak. The axes are unevenly spaced."""

    mu: Floats
    sigma: Floats
    log_density: Floats


def likelihood(fit: Fit) -> Surface | Undefined:
    if isinstance(fit.prior, KnownSigma):
        return _SIGMA_IS_KNOWN
    if not isinstance(fit.mle, Unique):
        return Undefined(fit.mle.reason)
    if fit.censored:
        curve = fit.censored.likelihood_curve
        return curve if isinstance(curve, Undefined) else _censored(fit.censored.likelihood)
    return _conjugate(fit.mle.value.mu, fit.mle.value.sigma, weight=fit.data.n, power=fit.data.n)


def posterior(fit: Fit) -> Surface | Undefined:
    belief = fit.posterior
    if isinstance(belief, Undefined):
        return belief
    if isinstance(fit.prior, KnownSigma) or isinstance(belief, KnownSigma):
        return _SIGMA_IS_KNOWN
    if isinstance(belief, CensoredPosterior):
        assert fit.censored
        return _censored(fit.censored.peaked)
    if isinstance(belief, FreeSigmaPosterior):
        return _free_sigma(belief)
    return _conjugate(belief.mean, belief.peak_sigma, weight=belief.kappa, power=2 * belief.alpha + 3)


def _conjugate(mu: float, sigma: float, weight: float, power: float) -> Surface:
    """For the density s^(−power) · exp(−(power·σ² + weight·(m − μ)²)/(2s²)) over (m, s)."""
    width = sigma / math.sqrt(weight)
    reach = 1.05 * width * math.sqrt(power * math.expm1(2 * DEPTH / power))
    mus = _mu_axis(mu, width, -reach, reach, _POINTS_A_SIDE)
    widening = np.log1p(((mus - mu) / width) ** 2 / power)
    profile, profile_sigma = -power / 2 * widening, sigma * np.exp(widening / 2)
    sigmas = _sigma_axis(sigma, profile, profile_sigma, power, _POINTS_A_SIDE)
    return _surface(mus, sigmas, profile, profile_sigma, power)


def _free_sigma(belief: FreeSigmaPosterior) -> Surface:
    n = belief.data.n

    def sigma_at(mus: Floats) -> Floats:
        return np.sqrt(belief.data.squares / n + (belief.data.mean - mus) ** 2)

    shown = [peak for peak in belief.profile.peaks if peak.log_height > -DEPTH]
    points = _POINTS_A_SIDE if len(shown) == 1 else 14
    mu_axes, sigma_axes = [], []
    for peak in shown:
        left, right = (1.05 * slope.offset_at(-DEPTH) for slope in peak.slopes)
        mus = _mu_axis(peak.mu, peak.width, left, right, points)
        mu_axes.append(mus)
        top = math.sqrt(peak.variance)
        sigma_axes.append(_sigma_axis(top, belief.profile.log_height(mus), sigma_at(mus), n, points))
    mus, sigmas = np.unique(np.concatenate(mu_axes)), np.unique(np.concatenate(sigma_axes))
    return _surface(mus, sigmas, belief.profile.log_height(mus), sigma_at(mus), n)


def _censored(joint: censoring.Joint) -> Surface:
    tops = censoring.tops(joint)
    highest = tops[0].log_height
    pieces = censoring.profile_of(joint).within(DEPTH + 0.3)
    mus = np.unique(np.concatenate([np.linspace(*piece, 3 * _POINTS_A_SIDE) for piece in pieces]))
    sigmas = joint.over_sigma(mus)[0]
    inside = joint.log_density(mus[:, np.newaxis], sigmas) > highest - DEPTH
    # One more node on either side closes the lowest contour.
    reached = sigmas[inside | np.roll(inside, 1, axis=1) | np.roll(inside, -1, axis=1)]
    shown = [top for top in tops if top.log_height > highest - DEPTH]
    mus = np.union1d(mus, [top.mu for top in shown])
    sigmas = np.geomspace(reached.min(), reached.max(), 3 * _POINTS_A_SIDE)
    sigmas = np.union1d(sigmas, [top.sigma for top in shown])
    return Surface(mus, sigmas, joint.log_density(mus, sigmas[:, np.newaxis]) - highest)


def _mu_axis(peak: float, width: float, left: float, right: float, points: int) -> Floats:
    offsets = [
        grids.stretched(width, left, points - 1),
        np.zeros(1),
        grids.stretched(width, right, points - 1),
    ]
    return np.unique(
        np.append(peak + np.concatenate(offsets), np.array(grids.span(peak, 1.1 * left, 1.1 * right)))
    )


def _sigma_axis(peak: float, profile: Floats, profile_sigma: Floats, power: float, points: int) -> Floats:
    inside = profile > -DEPTH
    room = 2 * (DEPTH + profile[inside]) / power
    # Just outside the two solutions of y − 1 − log y = room, where y = (profile_sigma/σ)².
    low = (profile_sigma[inside] / np.sqrt(1 + room + 1.1 * np.sqrt(2 * room))).min()
    high = (profile_sigma[inside] * np.exp(0.56 * np.sqrt(room * (room + 2)))).max()
    return np.unique(np.append(np.geomspace(low, peak, points + 1), np.geomspace(peak, high, points + 1)))


def _surface(mus: Floats, sigmas: Floats, profile: Floats, profile_sigma: Floats, power: float) -> Surface:
    """At each μ the density falls from its profile value as σ leaves the best σ there."""
    log_y = 2 * np.log(profile_sigma / sigmas[:, np.newaxis])
    return Surface(mus, sigmas, profile - power / 2 * (np.expm1(log_y) - log_y))
