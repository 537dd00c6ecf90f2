"""Empirical Bayes: the prior under which the groups' data are most probable.

Each kind of prior has a mean and a strength. For any strength the most likely mean is one root or one formula,
which leaves a search over the strength alone.
"""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import scipy

from mapmle_core import checks
from mapmle_core._distributions.curve import Floats
from mapmle_core._distributions.special import log_rising_excess, log_rising_slope
from mapmle_core.coin import Beta, Flips
from mapmle_core.durations import Durations, KnownSigma
from mapmle_core.durations.data import FAMILIES, Family, Moments
from mapmle_core.groups import learn_censored
from mapmle_core.groups.data import Data
from mapmle_core.limits import MAX_GROUPS, MAX_SHAPE, MIN_SHAPE
from mapmle_core.rates import Events, Gamma
from mapmle_core.results import InputError, Maximum, NotAttained, NotUnique, Undefined, Unique

_NO_SPREAD = NotAttained(
    "These groups differ no more than chance would make them. An ever narrower prior fits them ever better, "
    "so no prior is the most likely."
)


def learn_prior(
    data: Sequence[Data], *, family: Family = "normal"
) -> Maximum[Beta] | Maximum[Gamma] | Maximum[KnownSigma] | Undefined:
    """Learn the prior that several groups share, by maximising the product of their evidences.

    Parameters
    ----------
    data : sequence of coin.Flips, of rates.Events or of durations.Durations
        One for each of up to 10,000 groups. Empty groups have no effect.
    family : "normal" or "lognormal"
        For durations only.

    Returns
    -------
    Unique, NotAttained, NotUnique or Undefined
        A `Unique` value is a `Beta`, a `Gamma`, or a `KnownSigma` with the groups' pooled σ. The maximum is
        `NotAttained` if the groups differ no more than by chance, or if each has only one of the outcomes.
        The prior is a point estimate: fits that use it ignore its uncertainty, which is large with few groups.

    Examples
    --------
    >>> sellers = [Flips(2, 0), Flips(90, 10), Flips(40, 40), Flips(0, 3), Flips(12, 8), Flips(300, 100)]
    >>> prior = learn_prior(sellers).value
    >>> round(prior.a, 2), round(prior.b, 2)
    (3.8, 2.0)
    """
    checks.count("The number of groups", len(data), high=MAX_GROUPS)
    checks.choice("The family", family, FAMILIES)
    if len({type(group) for group in data}) > 1 or not all(isinstance(group, Data) for group in data):
        raise InputError(
            "A prior is learned from groups of one kind: all Flips, all Events or all Durations."
        )
    if flips := [(group.heads, group.tails) for group in data if isinstance(group, Flips) and group.n]:
        return _beta(*np.array(flips, dtype=float).T)
    if events := [(group.count, group.exposure) for group in data if isinstance(group, Events) and group.n]:
        return _gamma(*np.array(events, dtype=float).T)
    if any(isinstance(group, Durations) and not group.knows_spread for group in data):
        raise InputError("To learn a prior, each group's summary needs its sd.")
    timed = [group for group in data if isinstance(group, Durations) and (group.n or group.unfinished)]
    if any(group.unfinished for group in timed):
        prior = learn_censored.normal(timed, family)
        return Unique(prior) if isinstance(prior, KnownSigma) else prior or _NO_SPREAD
    if moments := [group.moments_for(family) for group in timed]:
        return _normal(moments)
    return NotUnique("With no data in any group, every prior ties.")


def _beta(heads: Floats, tails: Floats) -> Maximum[Beta]:
    """The strength is a + b."""
    n = heads + tails
    if not heads.any() or not tails.any():
        return NotAttained("Only one outcome was ever seen, so the prior's mean runs to 0 or to 1.")
    if n.max() == 1:
        return NotUnique("One observation a group can't show how much groups differ, so every a + b ties.")
    if not (heads * tails).any():
        return NotAttained("Every group has only one of the two outcomes, so a + b runs to 0.")
    heads_slope, tails_slope, n_slope = _summed_slope(heads), _summed_slope(tails), _summed_slope(n)

    def shapes(strength: float) -> tuple[float, float]:
        def at(log_odds: float) -> tuple[float, float]:
            return strength / (1 + math.exp(-log_odds)), strength / (1 + math.exp(log_odds))

        def imbalance(log_odds: float) -> float:
            a, b = at(log_odds)
            return math.log(heads_slope(a) / tails_slope(b))

        return at(scipy.optimize.brentq(imbalance, -60, 60, xtol=1e-15))

    def slope(strength: float) -> float:
        a, b = shapes(strength)
        return a * heads_slope(a) + b * tails_slope(b) - strength * n_slope(strength)

    def log_evidence(strength: float) -> float:
        a, b = shapes(strength)
        binomial = float(heads.sum() * math.log(a / strength) + tails.sum() * math.log(b / strength))
        excess = log_rising_excess(a, heads) + log_rising_excess(b, tails) - log_rising_excess(strength, n)
        return binomial + float(excess.sum())

    strength = _most_likely_strength(slope, log_evidence, MIN_SHAPE, n)
    return _NO_SPREAD if strength is None else Unique(Beta(*shapes(strength)))


def _gamma(counts: Floats, exposures: Floats) -> Maximum[Gamma]:
    """The strength is the shape."""
    if not counts.any():
        return NotAttained("No group has had an event, so the prior's mean runs to 0.")
    counts_slope, highest_rate = _summed_slope(counts), (counts / exposures).max()

    def mean(shape: float) -> float:
        def surplus(rate: float) -> float:
            return float(((counts - rate * exposures) / (shape + rate * exposures)).sum())

        return float(scipy.optimize.brentq(surplus, 0, 2 * highest_rate, xtol=1e-300, maxiter=2000))

    def slope(shape: float) -> float:
        expected = mean(shape) * exposures
        return counts_slope(shape) - float(np.log1p(expected / shape).sum())

    def log_evidence(shape: float) -> float:
        expected = mean(shape) * exposures
        terms = counts * np.log(expected) - (shape + counts) * np.log1p(expected / shape)
        return float((terms + log_rising_excess(shape, counts)).sum())

    shape = _most_likely_strength(slope, log_evidence, MIN_SHAPE, counts)
    return _NO_SPREAD if shape is None else Unique(Gamma(shape, shape / mean(shape)))


def _normal(groups: list[Moments]) -> Maximum[KnownSigma] | Undefined:
    """Each group's mean is Normal(μ₀, τ² + σ²/n). The strength is σ²/τ², the tasks that the prior is worth."""
    squares, n = math.fsum(group.squares for group in groups), np.array([float(group.n) for group in groups])
    if squares == 0:
        return Undefined("No group has two different durations, so there is no spread within groups to pool.")
    sigma, origin = math.sqrt(squares / (n - 1).sum()), groups[0].mean
    z = np.array([group.above(origin) for group in groups]) / sigma

    def precisions_and_residuals(strength: float) -> tuple[Floats, Floats]:
        precisions = 1 / (1 / strength + 1 / n)
        return precisions, z - np.average(z, weights=precisions)

    def slope(strength: float) -> float:
        precisions, residuals = precisions_and_residuals(strength)
        return float(precisions @ (1 - precisions * residuals**2))

    def log_evidence(strength: float) -> float:
        precisions, residuals = precisions_and_residuals(strength)
        return float((np.log(precisions) - precisions * residuals**2).sum() / 2)

    # τ is never wider than the range of the groups' means.
    strength = _most_likely_strength(slope, log_evidence, 0.5 / (1 + float(np.ptp(z)) ** 2), n)
    if strength is None:
        return _NO_SPREAD
    mean = origin + sigma * float(np.average(z, weights=precisions_and_residuals(strength)[0]))
    return Unique(KnownSigma(mean, sigma / math.sqrt(strength), sigma))


def _summed_slope(counts: Floats) -> Callable[[float], float]:
    """Σ ψ(shape + count) − ψ(shape) as a function of the shape. Equal counts are worked out once."""
    distinct, repeats = np.unique(counts, return_counts=True)
    return lambda shape: float(log_rising_slope(shape, distinct) @ repeats)


def _most_likely_strength(
    slope: Callable[[float], float], log_evidence: Callable[[float], float], weakest: float, sizes: Floats
) -> float | None:
    """The highest peak of the evidence, or None if an infinitely strong prior does as well.

    `slope` needs only the sign of the evidence's derivative. There can be several peaks, and the evidence
    levels off as the strength grows, so an optimiser's report of success would prove nothing.
    """
    strongest = min(1e5 * sizes.max(), MAX_SHAPE / 10)
    grid = np.geomspace(weakest, strongest, math.ceil(2 * math.log(strongest / weakest))).tolist()
    peaks = [
        float(scipy.optimize.brentq(slope, left, right, xtol=1e-300, rtol=1e-11))
        for (left, before), (right, after) in pairwise((each, slope(each)) for each in grid)
        if before > 0 >= after
    ]
    highest = max(peaks, key=log_evidence, default=None)
    rounding = 1e-10 + 1e-14 * sizes.sum()
    if highest is None or log_evidence(highest) <= log_evidence(1e20 * strongest) + rounding:
        return None
    return highest
