"""Many groups under one prior, in order of their MLEs and of their MAPs."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from mapmle_core import coin, durations, rates
from mapmle_core._distributions.curve import Floats
from mapmle_core._distributions.density import Density
from mapmle_core.checks import quoted
from mapmle_core.durations.data import Family
from mapmle_core.durations.model import Estimate
from mapmle_core.durations.priors import Prior as DurationsPrior
from mapmle_core.groups.compare import Fit, chances_best
from mapmle_core.groups.data import Data, Groups
from mapmle_core.results import InputError, Maximum, Unbounded, Undefined, Unique

MAX_UNFINISHED_GROUPS = 100  # Each needs a numerical fit.
Prior: TypeAlias = coin.Beta | coin.BetaMixture | rates.Gamma | DurationsPrior


@dataclass(frozen=True, eq=False)
class Ranking:
    """Each list and array has an entry for each group, in the data's order. NaN stands for none.

    Where a spike leaves some posterior without a MAP, all groups are ranked `by_mean`: a mixture of peaks and
    means would favour the groups that have no peak.
    """

    fits: list[Fit]
    lowest_is_best: bool

    @cached_property
    def posteriors(self) -> list[Density | None]:
        return list(map(_posterior, self.fits))

    @cached_property
    def mles(self) -> Floats:
        return np.array([_number(fit.mle) for fit in self.fits])

    @cached_property
    def maps(self) -> Floats:
        return np.array([_number(fit.map) for fit in self.fits])

    @cached_property
    def means(self) -> Floats:
        means = [posterior.mean if posterior else np.nan for posterior in self.posteriors]
        return np.array([np.nan if isinstance(mean, Undefined) else mean for mean in means])

    @cached_property
    def by_mean(self) -> bool:
        return any(isinstance(fit.map, Unbounded) and _posterior(fit) for fit in self.fits)

    @property
    def scores(self) -> Floats:
        """The estimates that have weighed the prior in."""
        return self.means if self.by_mean else self.maps

    @cached_property
    def mle_ranks(self) -> Floats:
        return self._ranks(self.mles)

    @cached_property
    def ranks(self) -> Floats:
        return self._ranks(self.scores)

    @cached_property
    def chances(self) -> Floats | Undefined:
        """The chance of being the best, among the groups that have a posterior."""
        proper = {index: posterior for index, posterior in enumerate(self.posteriors) if posterior}
        if not proper:
            return Undefined("No group has a posterior.")
        found = chances_best(list(proper.values()), self.lowest_is_best)
        if isinstance(found, Undefined):
            return found
        chances = np.full(len(self.fits), np.nan)
        chances[list(proper)] = found
        return chances

    def _ranks(self, estimates: Floats) -> Floats:
        """1 for the best. Estimates that agree to 12 digits share a rank, so that rounding breaks no tie."""
        keys = estimates if self.lowest_is_best else -estimates
        ranks = np.searchsorted(np.sort(keys), keys - 1e-12 * abs(keys)) + 1
        return np.where(np.isnan(keys), np.nan, ranks)


def rank(groups: Groups, prior: Prior, family: Family = "normal", lowest_is_best: bool = False) -> Ranking:
    """Fit every group under the same prior."""
    unfinished = sum(
        isinstance(data, durations.Durations) and bool(data.unfinished) for data in groups.members
    )
    if unfinished > MAX_UNFINISHED_GROUPS:
        raise InputError(
            f"{unfinished:,} groups have unfinished tasks; the limit is {MAX_UNFINISHED_GROUPS:,}. "
            "Compare fewer groups, or leave those tasks out."
        )
    fits = []
    for name, data in zip(groups.names, groups.members, strict=True):
        try:
            fits.append(_fit(data, prior, family))
        except InputError as problem:
            raise InputError(f"In {quoted(name)}: {problem}") from None
    return Ranking(fits, lowest_is_best)


def _fit(data: Data, prior: Prior, family: Family) -> Fit:
    if isinstance(data, coin.Flips) and isinstance(prior, coin.Beta | coin.BetaMixture):
        return coin.fit(data, prior)
    if isinstance(data, rates.Events) and isinstance(prior, rates.Gamma):
        return rates.fit(data, prior)
    assert isinstance(data, durations.Durations) and isinstance(prior, DurationsPrior)
    return durations.fit(data, prior, family)


def _posterior(fit: Fit) -> Density | None:
    posterior = fit.posterior_of_mu if isinstance(fit, durations.Fit) else fit.posterior
    return None if isinstance(posterior, Undefined) else posterior


def _number(maximum: Maximum[float] | Maximum[Estimate]) -> float:
    if not isinstance(maximum, Unique):
        return np.nan
    return maximum.value.mu if isinstance(maximum.value, Estimate) else maximum.value
