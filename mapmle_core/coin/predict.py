"""Flips not yet made: predicted from a fit, or simulated from a seed."""

import numpy as np

from mapmle_core import checks
from mapmle_core._distributions import counts, streams
from mapmle_core._distributions.counts import CountPrediction
from mapmle_core._distributions.drawn import Drawn
from mapmle_core.coin.data import Flips
from mapmle_core.coin.model import Belief, parts

MAX_FUTURE_FLIPS = 1_000_000


def heads_ahead(belief: Belief, flips: int) -> CountPrediction:
    """The number of heads in the next flips, averaged over θ. Under a Beta that is the beta-binomial."""
    if isinstance(belief, Drawn):
        return counts.averaged_binomial(_checked(flips), belief)
    return counts.beta_binomial(_checked(flips), parts(belief))


def heads_ahead_at(theta: float, flips: int) -> CountPrediction:
    """The same number if θ is taken as certain: the binomial."""
    return counts.binomial(_checked(flips), checks.number("θ", theta, 0, 1))


def _checked(flips: int) -> int:
    return checks.count("The number of flips", flips, 1, MAX_FUTURE_FLIPS)


def simulate(data: Flips, theta: float, seed: int, flips: int) -> Flips:
    """`data` followed by further flips of a coin with this bias."""
    is_heads = streams.uniforms(seed, data.n, flips) < checks.number("The bias", theta, 0, 1)
    return data.then(Flips.from_sequence("".join(np.where(is_heads, "H", "T"))))


def secret_bias(seed: int) -> float:
    """One of 0.10, 0.15, … 0.90."""
    return (2 + int(streams.secrets(seed, 1)[0] * 17)) / 20
