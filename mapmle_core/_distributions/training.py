"""A fit seen as training: cross-entropy + penalty = objective, along one probability θ."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from mapmle_core._distributions.curve import Floats

_LARGEST_PLAIN_LOSS = 25.0


@dataclass(frozen=True, eq=False)
class Losses:
    """The three losses in nats. If `shifted`, each is measured from its own value at one common θ."""

    theta: Floats
    cross_entropy: Floats
    penalty: Floats
    objective: Floats
    shifted: bool


def counted_loss(hits: float, misses: float) -> Callable[[Floats], Floats]:
    """−hits · log θ − misses · log(1−θ): the cross-entropy of real counts, the penalty of imaginary ones."""
    return lambda theta: np.asarray(-scipy.special.xlogy(hits, theta) - scipy.special.xlog1py(misses, -theta))


def losses(
    theta: Floats,
    cross_entropy: Callable[[Floats], Floats],
    penalty: Callable[[Floats], Floats],
    centre: float,
) -> Losses:
    """Sample and add the two. Large ones would look flat, so they are measured from `centre`, and still add up."""
    at_centre = [float(loss(np.asarray(centre))) for loss in (cross_entropy, penalty)]
    shifted = sum(map(abs, at_centre)) > _LARGEST_PLAIN_LOSS
    first, second = cross_entropy(theta) - shifted * at_centre[0], penalty(theta) - shifted * at_centre[1]
    clash = np.isinf(first) & np.isinf(second) & (first != second)  # ∞ − ∞ at an end has no one value
    return Losses(theta[~clash], first[~clash], second[~clash], first[~clash] + second[~clash], shifted)
