"""A function of one parameter, sampled for drawing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Window: TypeAlias = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Curve:
    """A density (or a likelihood scaled to area 1) in logs, on a sorted grid that holds each peak exactly.

    The grid is dense where the mass is and runs on far into the tails, so it suits any window.
    `log_y` is -inf where the density is 0 and +inf at a spike, never NaN. `bulk` is the stretch of x
    worth showing.
    """

    x: Floats
    log_y: Floats
    bulk: Window

    @property
    def y(self) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(self.log_y)

    @property
    def spikes(self) -> tuple[float, ...]:
        return tuple(self.x[self.log_y == np.inf].tolist())


def window_around(needed: Sequence[Window], wanted: Window | None = None) -> Window | None:
    """A range that holds the needed spans with a margin, and the wanted one if they would not become slivers."""
    spans = list(needed) or ([wanted] if wanted else [])
    if not spans:
        return None
    low, high = min(low for low, _ in spans), max(high for _, high in spans)
    if wanted and max(high, wanted[1]) - min(low, wanted[0]) <= 6 * (high - low):
        low, high = min(low, wanted[0]), max(high, wanted[1])
    margin = max(0.06 * (high - low), 1e-15 * max(abs(low), abs(high)), 1e-300)
    return low - margin, high + margin
