"""Drawing a prior: tracing another one, and moving or adding a point."""

import math

import numpy as np

from mapmle_core._distributions.beta import Beta
from mapmle_core._distributions.drawn import Drawn
from mapmle_core.coin.model import Belief

_LARGEST_SHARE = 0.95  # A dragged point can claim this much of the area, which leaves the others a height.


def traced(belief: Belief) -> Drawn:
    """Straight lines through round places on this prior's curve."""
    if isinstance(belief, Drawn):
        return belief
    low, high = belief.bulk()
    step = (high - low) / (8 if isinstance(belief, Beta) else 16)
    power = 10.0 ** math.floor(math.log10(max(step, 1e-8)))
    step = power * next((digit for digit in (1, 2, 2.5, 5) if digit * power >= 0.8 * step), 10)
    steps = range(math.floor(low / step), math.ceil(high / step) + 1)
    positions = sorted({0.0, 1.0, *(min(float(f"{k * step:.10g}"), 1.0) for k in steps)})
    # A spike has no height at its end, so it is read a little way in.
    at_ends = belief.log_pdf([0.0, 1.0])
    inset = np.where(at_ends == np.inf, step / 4, 0)
    heights = np.exp(belief.log_pdf(np.clip(positions, inset[0], 1 - inset[1])))
    heights[heights < 0.002 * heights.max()] = 0
    return Drawn(positions, [float(f"{height:.3g}") for height in heights / heights.max()])


def densities(prior: Drawn) -> list[float]:
    """The points' heights once the area is 1."""
    return [height / math.exp(prior.log_area) for height in prior.heights]


def dragged(prior: Drawn, index: int, theta: float, density: float) -> tuple[float, float]:
    """The position and the height that put a point at this place on the chart, or as near it as can be.

    The chart scales the prior to area 1, so raising one point lowers the others.
    """
    positions, heights = list(prior.positions), list(prior.heights)
    before, after = positions[max(index - 1, 0)], positions[min(index + 1, len(positions) - 1)]
    theta = min(max(theta, before), after)
    others = positions[:index] + positions[index + 1 :]
    if positions[index] not in (0, 1) and theta not in (0, 1) and others.count(theta) < 2:
        positions[index] = theta
    heights[index] = 0
    other_area, own_width = float(np.trapezoid(heights, positions)), (after - before) / 2
    if other_area == 0:
        return positions[index], prior.heights[index]  # A lone peak has area 1 whatever its height.
    # This solves density = height / (other_area + own_width · height).
    density = min(max(density, 0), _LARGEST_SHARE / own_width)
    return positions[index], float(f"{density * other_area / (1 - own_width * density):.3g}")


def new_point(prior: Drawn) -> tuple[int, float, float]:
    """The index, position and height of a point in the middle of the longest line."""
    index = int(np.argmax(np.diff(prior.positions))) + 1
    position, height = (sum(each[index - 1 : index + 1]) / 2 for each in (prior.positions, prior.heights))
    return index, position, height
