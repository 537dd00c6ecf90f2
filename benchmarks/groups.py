"""Learning the prior and ranking many groups, with each one's chance of being the best."""

import timeit
from functools import partial

import numpy as np

from mapmle_core import Unique, coin, durations, groups, rates
from mapmle_core.groups import ranking
from mapmle_core.groups.data import Data, Groups, Kind


def made_up(kind: Kind, size: int) -> Groups:
    """Groups of 2 to 1,000 observations, whose parameters differ little, so that many of them contend."""
    rng = np.random.default_rng(1)
    members: list[Data] = []
    for n in np.exp(rng.uniform(np.log(2), np.log(1000), size)).round().astype(int).tolist():
        if kind == "outcomes":
            heads = rng.binomial(n, rng.beta(40, 20))
            members.append(coin.Flips(heads, n - heads))
        elif kind == "rates":
            members.append(rates.Events(rng.poisson(n * rng.gamma(20, 0.1)), n))
        else:
            members.append(durations.Durations.from_values(rng.normal(rng.normal(10, 0.5), 2, n)))
    return Groups(kind, tuple(map(str, range(size))), tuple(members))


def _learn_and_rank(data: Groups) -> object:
    prior = groups.learn_prior(data.members)
    assert isinstance(prior, Unique)
    ranked = ranking.rank(data, prior.value)
    return ranked.ranks, ranked.mle_ranks, ranked.chances


def milliseconds(kind: Kind, size: int) -> float:
    return 1000 * min(timeit.repeat(partial(_learn_and_rank, made_up(kind, size)), number=1, repeat=5))
