"""A fit seen as training: cross-entropy + penalty = objective, along one probability θ."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from mapmle_core._distributions.curve import Floats, Window
from mapmle_core._distributions.view import ParameterView, places
from mapmle_core.results import Undefined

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
    view: ParameterView,
    window: Window,
    cross_entropy: Callable[[Floats], Floats],
    penalty: Callable[[Floats], Floats],
) -> Losses:
    """Sample and add the two. Large ones would look flat, so they are measured from the posterior mean."""
    assert not isinstance(view.posterior, Undefined)
    marked = [*places(view.mle), *places(view.map)]
    theta = np.unique(np.concatenate([view.posterior.grid(), np.linspace(*window, 121), marked]))
    # A drawn prior can rule out the mean itself, and then a peak serves.
    centre = next(
        place for place in (view.mean, *marked[::-1], *theta) if np.isfinite(penalty(np.asarray(place)))
    )
    at_mean = [float(loss(np.asarray(centre))) for loss in (cross_entropy, penalty)]
    shifted = sum(map(abs, at_mean)) > _LARGEST_PLAIN_LOSS
    from_data, from_prior = cross_entropy(theta), penalty(theta)
    if shifted:
        from_data, from_prior = from_data - at_mean[0], from_prior - at_mean[1]
    # At an end of the range, ∞ − ∞ has no one value, so that point is left out.
    kept = ~(np.isinf(from_data) & np.isinf(from_prior) & (from_data != from_prior))
    theta, from_data, from_prior = theta[kept], from_data[kept], from_prior[kept]
    return Losses(theta, from_data, from_prior, from_data + from_prior, shifted)
