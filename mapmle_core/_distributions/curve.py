"""A function of one parameter, sampled for drawing."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Curve:
    """A density (or a likelihood scaled to area 1) in logs, on a sorted grid that holds each peak exactly.

    The grid is dense where the mass is and runs on far into the tails, so it suits any window.
    `log_y` is -inf where the density is 0 and +inf at a spike, never NaN. `bulk` is the stretch of x
    worth showing.
    """

    x: Floats
    log_y: Floats
    bulk: tuple[float, float]

    @property
    def y(self) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(self.log_y)

    @property
    def spikes(self) -> tuple[float, ...]:
        return tuple(self.x[self.log_y == np.inf].tolist())
