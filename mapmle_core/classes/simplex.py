"""Three class probabilities as a point in a triangle, and densities over it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mapmle_core._distributions.beta import Beta
from mapmle_core._distributions.curve import Floats

CORNERS = np.array([[0.5, math.sqrt(3) / 2], [0.0, 0.0], [1.0, 0.0]])
_SPACING = (1 - np.cos(np.linspace(0, np.pi, 41))) / 2
_SHARES_OF_PEAK = (0.05, 0.25, 0.5, 0.75, 0.93)


@dataclass(frozen=True, eq=False)
class Surface:
    """A log density on a mesh, and rising levels at which to draw its contours."""

    x: Floats
    y: Floats
    log_z: Floats
    levels: tuple[float, ...]


def position(shares: Sequence[float]) -> tuple[float, float]:
    x, y = np.asarray(shares) @ CORNERS
    return float(x), float(y)


def surface(powers: Sequence[float]) -> Surface:
    """θ₁^e₁ θ₂^e₂ θ₃^e₃ on a mesh fitted to its peak.

    With θ₁ = s and θ₂ = (1−s)·u it is a function of s times a function of u, so each gets its own grid.
    """
    s, log_s = _axis(powers[0], powers[1] + powers[2])
    u, log_u = _axis(powers[1], powers[2])
    s, log_z = s[:, None], log_s[:, None] + log_u
    shares = np.stack([s * np.ones_like(u), (1 - s) * u, (1 - s) * (1 - u)], axis=-1)
    x, y = np.moveaxis(shares @ CORNERS, -1, 0)
    if min(powers) < 0:  # A spike has no peak to measure the levels from.
        levels = np.quantile(log_z, (0.1, 0.3, 0.5, 0.7, 0.85))
    else:
        levels = log_z.max() + np.log(_SHARES_OF_PEAK if any(powers) else _SHARES_OF_PEAK[:1])
    return Surface(x, y, log_z, tuple(levels.tolist()))


def _axis(power: float, rest_power: float) -> tuple[Floats, Floats]:
    bounded = Beta(max(power, 0) + 1, max(rest_power, 0) + 1)
    low, high = bounded.bulk(1e-4)
    x = low + (high - low) * _SPACING.clip(1e-4, 1 - 1e-4)
    return x, bounded.log_pdf(x) + min(power, 0) * np.log(x) + min(rest_power, 0) * np.log1p(-x)
