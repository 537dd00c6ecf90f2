"""Flips not yet made: predicted from a fit, or simulated from a seed."""

import numpy as np
import scipy

from mapmle_core import checks
from mapmle_core._distributions import streams
from mapmle_core._distributions.curve import Floats
from mapmle_core.coin.data import Flips
from mapmle_core.coin.model import Belief, parts

MAX_FUTURE_FLIPS = 1_000


def heads_ahead(belief: Belief, flips: int) -> Floats:
    """The chance of 0, 1, … `flips` heads, averaged over θ: the beta-binomial."""
    log_ways = _log_ways(flips)

    def log_rising(start: float) -> Floats:  # a running sum stays exact where log Γ would cancel
        return np.concatenate([[0.0], np.cumsum(np.log(start + np.arange(flips)))])

    chances = [
        weight * np.exp(log_ways + log_rising(c.a) + log_rising(c.b)[::-1] - log_rising(c.a + c.b)[-1])
        for weight, c in parts(belief)
    ]
    return np.asarray(np.sum(chances, axis=0))


def heads_ahead_at(theta: float, flips: int) -> Floats:
    """The same chances if θ is taken as certain: the binomial."""
    heads = np.arange(flips + 1)
    return np.asarray(
        np.exp(
            _log_ways(flips) + scipy.special.xlogy(heads, theta) + scipy.special.xlog1py(heads[::-1], -theta)
        )
    )


def central_range(chances: Floats, mass: float) -> tuple[int, int]:
    """The fewest and most heads that leave at most half of 1 − mass outside on either side."""
    tail = (1 - mass) / 2
    fewest, from_top = (
        int(np.searchsorted(np.cumsum(c), tail, side="right")) for c in (chances, chances[::-1])
    )
    return fewest, len(chances) - 1 - from_top


def _log_ways(flips: int) -> Floats:
    heads = np.arange(checks.count("The number of flips", flips, 1, MAX_FUTURE_FLIPS) + 1)
    return np.asarray(-np.log(flips + 1) - scipy.special.betaln(heads + 1, heads[::-1] + 1))


def simulate(data: Flips, theta: float, seed: int, flips: int) -> Flips:
    """`data` followed by more flips of a coin with this bias."""
    is_heads = streams.uniforms(seed, data.n, flips) < checks.number("The bias", theta, 0, 1)
    return data.then(Flips.from_sequence("".join(np.where(is_heads, "H", "T"))))


def secret_bias(seed: int) -> float:
    """One of 0.10, 0.15, … 0.90."""
    return (2 + int(streams.secrets(seed, 1)[0] * 17)) / 20
