"""Which group's parameter is higher, and by how much. The groups' posteriors are independent."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import scipy

from mapmle_core import checks, coin, durations, rates
from mapmle_core._distributions.curve import Floats, Window
from mapmle_core._distributions.density import Density
from mapmle_core.groups import axes
from mapmle_core.limits import MAX_ANSWER, MAX_GROUPS
from mapmle_core.results import InputError, Undefined

Fit: TypeAlias = coin.Fit | rates.Fit | durations.Fit

_TOO_WIDE = Undefined("A posterior is too wide to compare. Add data, or choose a firmer prior.")
_TOO_NARROW = Undefined("These posteriors differ only beyond the digits that can be computed here.")
# The chances at which a posterior is tabulated. They crowd towards both tails.
_CHANCES = (np.sin(np.linspace(0, np.pi / 2, 801)) ** 2).clip(1e-9, 1 - 1e-9)


def chance_greater(fit_b: Fit, fit_a: Fit) -> float | Undefined:
    """The posterior probability that one group's θ, λ or μ is above another's.

    Parameters
    ----------
    fit_b, fit_a : coin.Fit, rates.Fit or durations.Fit
        Two fits of one kind, with their data in one unit.

    Returns
    -------
    float or Undefined
        P(B > A), to within 10⁻⁶. It is `Undefined` if either posterior is improper.

    Examples
    --------
    >>> a, b = (coin.fit(coin.Flips(heads, 1000 - heads), coin.Beta(1, 1)) for heads in (48, 63))
    >>> round(chance_greater(b, a), 4)
    0.9278
    """
    chances = chances_highest([fit_b, fit_a])
    return chances if isinstance(chances, Undefined) else chances[0]


def chances_highest(fits: Sequence[Fit]) -> tuple[float, ...] | Undefined:
    """Each group's chance of having the highest parameter: ∫ pᵢ ∏ Fⱼ, over all the other groups j."""
    posteriors = _posteriors(fits)
    if isinstance(posteriors, Undefined):
        return posteriors
    copies = Counter(posteriors)
    reaches = {posterior: axes.reach(posterior) for posterior in copies}
    low, high = (max(ends) for ends in zip(*reaches.values(), strict=True))
    if max(-low, high) > MAX_ANSWER:
        return _TOO_WIDE
    # The highest parameter lies from `low` to `high`, so a group that is wholly below has no chance.
    contenders = {posterior: copies[posterior] for posterior, (_, end) in reaches.items() if end >= low}
    log_cdfs = _tabulate(contenders, (math.nextafter(low, -math.inf), math.nextafter(high, math.inf)))

    # G = ∏ Fⱼ is the distribution of the highest parameter, and pᵢ ∏ Fⱼ is dG · d(log Fᵢ) / d(log G).
    # So each cell's mass of G is shared out by how much each log Fᵢ rises across it.
    masses = np.diff(np.exp(log_cdfs.sum(axis=0))).clip(min=0)
    rises = np.diff(log_cdfs).clip(min=0)
    shares = rises / np.maximum(rises.sum(axis=0), 1e-300)
    if len(contenders) > 1 and masses.max() > 2 / _cells(len(contenders)):
        return _TOO_NARROW
    chances = dict(zip(contenders, (shares @ masses / masses.sum()).tolist(), strict=True))
    return tuple(min(chances.get(posterior, 0.0), 1.0) / copies[posterior] for posterior in posteriors)


def _cells(contenders: int) -> int:
    """The error falls with the square of this number, and the time grows with it for every contender."""
    return 2_000 if contenders <= 10 else 100


def _tabulate(copies: dict[Density, int], window: Window) -> Floats:
    """A row of copies · log F for each posterior, at knots so close that ∏ F rises little between them."""
    knots, log_cdfs = np.empty(0), np.empty((len(copies), 0))
    new = np.unique(np.linspace(*window, 17))
    while new.size:
        rows = [count * np.log(axes.cdf(each, new).clip(min=1e-300)) for each, count in copies.items()]
        knots, order = np.unique(np.append(knots, new), return_index=True)
        log_cdfs = np.hstack([log_cdfs, np.array(rows)])[:, order]
        # Even steps in the square root are finer in the lower tail, where the shares change fastest.
        excess = np.diff(np.exp(log_cdfs.sum(axis=0) / 2)) * _cells(len(copies))
        cuts = [
            np.linspace(knots[cell], knots[cell + 1], min(math.ceil(excess[cell]), 16) + 1)
            for cell in np.flatnonzero(excess > 1)
        ]
        new = np.setdiff1d(np.concatenate([knots, *cuts]), knots)
    return log_cdfs


@dataclass(frozen=True, eq=False)
class Difference:
    """The posterior of B's parameter minus A's, from a table of the quantiles of each.

    Under the log-normal it `is_ratio`: it is then reported as exp(μ_B − μ_A), the ratio of the median times.
    """

    quantiles_b: Floats
    quantiles_a: Floats
    is_ratio: bool

    def quantile(self, p: float) -> float | Undefined:
        p = checks.number("The chance", p, 1e-4, 1 - 1e-4)
        low, high = self.quantiles_b[0] - self.quantiles_a[-1], self.quantiles_b[-1] - self.quantiles_a[0]
        if not self._cdf(low) < p < self._cdf(high):
            return _TOO_NARROW
        value = float(scipy.optimize.brentq(lambda d: self._cdf(d) - p, low, high, xtol=1e-300, maxiter=5000))
        if not self.is_ratio:
            return value
        return math.exp(value) if abs(value) <= math.log(MAX_ANSWER) else _TOO_WIDE

    def _cdf(self, d: float) -> float:
        """∫ F_B(x + d) dF_A(x). The knots come from both posteriors, so that a narrow one is not missed."""
        shifted_b = self.quantiles_b - d
        x = np.union1d(self.quantiles_a, shifted_b)
        cdf_b, cdf_a = np.interp(x, shifted_b, _CHANCES), np.interp(x, self.quantiles_a, _CHANCES)
        return float(np.trapezoid(cdf_b, cdf_a))


def difference(fit_b: Fit, fit_a: Fit) -> Difference | Undefined:
    posteriors = _posteriors([fit_b, fit_a])
    if isinstance(posteriors, Undefined):
        return posteriors
    b, a = (np.array([each.quantile(p) for p in _CHANCES.tolist()]) for each in posteriors)
    if max(abs(b).max(), abs(a).max()) > MAX_ANSWER:
        return _TOO_WIDE
    return Difference(b, a, is_ratio=isinstance(fit_b, durations.Fit) and fit_b.family == "lognormal")


def _posteriors(fits: Sequence[Fit]) -> list[Density] | Undefined:
    checks.count("The number of groups", len(fits), 1, MAX_GROUPS)
    if len({type(fit) for fit in fits}) > 1 or not isinstance(fits[0], Fit):
        raise InputError("Groups are compared by fits of one kind: all coins, all rates or all durations.")
    if len({fit.family for fit in fits if isinstance(fit, durations.Fit)}) > 1:
        raise InputError("Durations are compared under one family: all Normal or all log-normal.")
    posteriors = []
    for fit in fits:
        posterior = fit.view().posterior
        if isinstance(posterior, Undefined):
            return posterior
        posteriors.append(posterior)
    return posteriors
