"""Noisy samples of a known curve, and how the fits vary from one sample to the next."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from mapmle_core._distributions import streams
from mapmle_core._distributions.curve import Floats
from mapmle_core.regression.data import Points, points
from mapmle_core.regression.model import Fit, estimate
from mapmle_core.regression.squares import MAX_DEGREE, Squares
from mapmle_core.results import Undefined

NOISE = 0.3
MAX_SAMPLE = 1_000


def wave(x: Floats) -> Floats:
    return np.sin(2 * np.pi * x)


def sample(n: int, seed: int) -> Points:
    """The wave plus noise, from x = 0 to 1. A larger sample begins with the smaller one."""
    x, noise = streams.uniforms(seed, 0, 2 * n).reshape(n, 2).T
    x = np.concatenate([[0, 1], x[2:].round(3)])[:n]  # Every sample has the same span, and so the same z.
    return points(x, (wave(x) + NOISE * ndtri(noise)).round(2) + 0.0)


def held_out() -> tuple[Floats, Floats]:
    """A thousand further points, the same for every sample."""
    x = np.linspace(0, 1, 1_000)
    return x, wave(x) + NOISE * ndtri(streams.secrets(0, len(x)))


@dataclass(frozen=True)
class Spread:
    """One estimator's curves, a row for each sample. Bias² and variance are averages along the curve."""

    heights: Floats
    squared_bias: float
    variance: float


def spreads(
    fit: Fit, exact: Squares, noise: float, truth: Callable[[Floats], Floats], x: Floats, seed: int
) -> dict[str, Spread | Undefined]:
    """Refit to 32 samples with the same x and fresh noise. `exact` holds those x with the truth as their y.

    The noise comes in opposite pairs, at right angles to each other. Its mean and covariance are then exact,
    and so are the bias and the variance of least squares and of ridge.
    """
    size = MAX_DEGREE + 1
    directions = np.linalg.qr(ndtri(streams.secrets(seed, size**2)).reshape(size, size))[0]
    samples = [exact.disturbed(noise * size**0.5 * row) for row in (*directions, *-directions)]
    powers = np.vander(exact.scale.z(x), fit.degree + 1, increasing=True)
    found: dict[str, Spread | Undefined] = {}
    for name, prior in (("MLE", None), ("MAP", fit.prior)):
        estimates = [estimate(each, fit.degree, prior, fit.sigma) for each in samples]
        if reasons := [each.maximum.reason for each in estimates if hasattr(each.maximum, "reason")]:
            found[name] = Undefined(reasons[0])
            continue
        heights = np.array([powers @ each.shown.coef for each in estimates if each.shown])
        squared_bias, variance = np.square(heights.mean(axis=0) - truth(x)).mean(), heights.var(axis=0).mean()
        found[name] = Spread(heights, float(squared_bias), float(variance))
    return found
