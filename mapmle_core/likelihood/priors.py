"""The one factor that a prior adds. Each is a density over a family's first parameter."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy


@dataclass(frozen=True)
class PriorKind:
    """Both functions take θ and then the two numbers in `keys`. `slope` is that of the log density."""

    name: str
    keys: tuple[str, str]
    log_pdf: Callable[[Any, float, float], Any]
    slope: Callable[[Any, float, float], Any]


def over(count: float, theta: Any) -> Any:
    """The slope of count × log θ, which is 0 everywhere if the count is."""
    return count / theta if count else np.zeros_like(theta)


def log_pareto(x: Any, minimum: float, shape: float) -> Any:
    """scipy takes the log of the density, which underflows to 0 under a large shape."""
    return np.where(x >= minimum, np.log(shape / x) - shape * np.log(x / minimum), -np.inf)


BETA = PriorKind(
    "Beta",
    ("a", "b"),
    lambda theta, a, b: scipy.stats.beta.logpdf(theta, a, b),
    lambda theta, a, b: over(a - 1, theta) - over(b - 1, 1 - theta),
)
GAMMA = PriorKind(
    "Gamma",
    ("shape", "rate"),
    lambda theta, shape, rate: scipy.stats.gamma.logpdf(theta, shape, scale=1 / rate),
    lambda theta, shape, rate: over(shape - 1, theta) - rate,
)
PARETO = PriorKind(
    "Pareto",
    ("minimum", "shape"),
    log_pareto,
    lambda theta, minimum, shape: -(shape + 1) / theta,
)
NORMAL = PriorKind(
    "Normal",
    ("mean", "sd"),
    lambda mu, mean, sd: scipy.stats.norm.logpdf(mu, mean, sd),
    lambda mu, mean, sd: (mean - mu) / sd**2,
)
