"""Which group's parameter is higher, and by how much. The groups' posteriors are independent."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import TypeAlias

import numpy as np
import scipy

from mapmle_core import checks, coin, durations, rates
from mapmle_core._distributions.curve import Curve, Floats, Window
from mapmle_core._distributions.density import Density
from mapmle_core.groups import axes
from mapmle_core.limits import MAX_ANSWER
from mapmle_core.results import InputError, Undefined, Unique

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
    posteriors = posteriors_of([fit_b, fit_a])
    chances = posteriors if isinstance(posteriors, Undefined) else chances_best(posteriors)
    return chances if isinstance(chances, Undefined) else chances[0]


def chances_best(posteriors: Sequence[Density], lowest: bool = False) -> tuple[float, ...] | Undefined:
    """Each group's chance of having the highest parameter, or the `lowest`: ∫ pᵢ ∏ Fⱼ, over all the others j."""
    copies = Counter(posteriors)
    reaches = np.array([axes.reach(posterior) for posterior in copies])
    if lowest:  # The lowest value is the highest on a mirrored axis.
        reaches = -reaches[:, ::-1]
    low, high = reaches.max(axis=0).tolist()
    if max(-low, high) > MAX_ANSWER:
        return _TOO_WIDE
    # The highest parameter lies from `low` to `high`, so a group that is wholly below has no chance.
    contenders = list(compress(copies, reaches[:, 1] >= low))
    window = math.nextafter(low, -math.inf), math.nextafter(high, math.inf)
    contenders, log_cdfs = _tabulate(contenders, copies, window, lowest)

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
    if contenders <= 10:
        return 2_000
    return 100 if contenders <= 300 else 20


def _tabulate(
    contenders: list[Density], copies: Counter[Density], window: Window, mirrored: bool
) -> tuple[list[Density], Floats]:
    """The contenders that remain, and a row of copies · log F for each, at knots between which G rises little."""
    knots, log_cdfs = np.empty(0), np.empty((len(contenders), 0))
    counts = np.array([copies[each] for each in contenders])[:, None]
    new = np.unique(np.linspace(*window, 6))
    while new.size:
        cdfs = 1 - axes.cdfs(contenders, -new) if mirrored else axes.cdfs(contenders, new)
        knots, order = np.unique(np.append(knots, new), return_index=True)
        log_cdfs = np.hstack([log_cdfs, counts * np.log(cdfs.clip(min=1e-300))])[:, order]
        highest = np.exp(log_cdfs.sum(axis=0))
        # The highest parameter is surely above the knot `start`, which rules out more of the groups.
        start = max(int(np.count_nonzero(highest < axes.TAIL)) - 1, 0)
        remain = log_cdfs[:, start] < -axes.TAIL
        contenders, counts = list(compress(contenders, remain)), counts[remain]
        knots, log_cdfs = knots[start:], log_cdfs[remain, start:]
        # Even steps in the square root are finer in the lower tail, where the shares change fastest.
        excess = np.diff(np.sqrt(highest[start:])) * _cells(len(contenders))
        cuts = [
            np.linspace(knots[cell], knots[cell + 1], min(math.ceil(excess[cell]), 4) + 1)
            for cell in np.flatnonzero(excess > 1)
        ]
        new = np.setdiff1d(np.concatenate([knots, *cuts]), knots)
    return contenders, log_cdfs


@dataclass(frozen=True, eq=False)
class Difference:
    """The posterior of B's parameter minus A's, from a table of the quantiles of each.

    Under the log-normal it `is_ratio`: it is then reported as exp(μ_B − μ_A), the ratio of the median times.
    """

    b: Density
    a: Density
    quantiles_b: Floats
    quantiles_a: Floats
    is_ratio: bool

    def quantile(self, p: float) -> float | Undefined:
        return self._reported(self.on_scale(checks.number("The chance", p, 1e-4, 1 - 1e-4)))

    @property
    def mode(self) -> float | Undefined:
        """The peak of ∫ p_A(x) p_B(x + d) dx, which is an average over the narrower posterior's quantiles."""
        if not (isinstance(self.a.mode, Unique) and isinstance(self.b.mode, Unique)):
            return Undefined("A posterior has no single peak, so no difference is named the most likely.")
        low, high = self.on_scale(0.01), self.on_scale(0.99)
        if isinstance(low, Undefined) or isinstance(high, Undefined) or low >= high:
            return _TOO_NARROW
        # With no successes in either group, the peak is at the very edge of the difference's range.
        between_peaks = self.b.mode.value - self.a.mode.value
        low, high = min(low, between_peaks), max(high, between_peaks)
        a_is_narrower = np.ptp(self.quantiles_a[200:600]) < np.ptp(self.quantiles_b[200:600])

        def minus_density(across: float) -> float:
            d = low + across * (high - low)
            wider, x = (self.b, self.quantiles_a + d) if a_is_narrower else (self.a, self.quantiles_b - d)
            inside = (wider.support[0] <= x) & (x <= wider.support[1])
            return -float(np.trapezoid(np.exp(wider.log_pdf(x[inside])), _CHANCES[inside]))

        # A mixture can have lower peaks too, so the search starts beside the best of a coarse grid.
        start = min(
            [(between_peaks - low) / (high - low), *np.linspace(0, 1, 21).tolist()], key=minus_density
        )
        bounds = max(start - 0.05, 0), min(start + 0.05, 1)
        found = scipy.optimize.minimize_scalar(minus_density, bounds=bounds).x
        peak = low + min(found, start, key=minus_density) * (high - low)
        # Digits beyond these would be the search's noise. Adding 0.0 turns −0.0 into 0.0.
        return self._reported(round(float(peak), 3 - math.floor(math.log10(high - low))) + 0.0)

    def on_scale(self, p: float) -> float | Undefined:
        """The quantile of the difference itself, even where a ratio is reported."""
        low, high = self.quantiles_b[0] - self.quantiles_a[-1], self.quantiles_b[-1] - self.quantiles_a[0]
        if not self.cdf(low) < p < self.cdf(high):
            return _TOO_NARROW
        return float(scipy.optimize.brentq(lambda d: self.cdf(d) - p, low, high, xtol=1e-300, maxiter=5000))

    def curve(self) -> Curve | Undefined:
        """The density of the difference itself, as the slope of its distribution function."""
        found = [self.on_scale(p) for p in (2e-4, 0.25, 0.5, 0.75, 1 - 2e-4)]
        places = [each for each in found if not isinstance(each, Undefined)]
        if len(set(places)) < len(found):
            return _TOO_NARROW
        first, lower, middle, upper, last = places
        width = upper - lower
        reach = [math.asinh((end - middle) / width) for end in (first, last)]
        x = middle + width * np.sinh(np.linspace(reach[0], reach[1], 120))
        if not (np.diff(x) > 1 / MAX_ANSWER).all():
            return _TOO_NARROW
        density = np.gradient([self.cdf(each) for each in x.tolist()], x).clip(min=1e-300)
        return Curve(x, np.log(density), (max(first, lower - 4 * width), min(last, upper + 4 * width)))

    def _reported(self, value: float | Undefined) -> float | Undefined:
        if isinstance(value, Undefined) or not self.is_ratio:
            return value
        return math.exp(value) if abs(value) <= math.log(MAX_ANSWER) else _TOO_WIDE

    def cdf(self, d: float) -> float:
        """∫ F_B(x + d) dF_A(x). The knots come from both posteriors, so that a narrow one is not missed."""
        shifted_b = self.quantiles_b - d
        x = np.union1d(self.quantiles_a, shifted_b)
        cdf_b, cdf_a = np.interp(x, shifted_b, _CHANCES), np.interp(x, self.quantiles_a, _CHANCES)
        return float(np.trapezoid(cdf_b, cdf_a))


def difference(fit_b: Fit, fit_a: Fit) -> Difference | Undefined:
    posteriors = posteriors_of([fit_b, fit_a])
    if isinstance(posteriors, Undefined):
        return posteriors
    b, a = map(_quantiles, posteriors)
    if max(abs(b).max(), abs(a).max()) > MAX_ANSWER:
        return _TOO_WIDE
    # Between quantiles so near to 0, the slope of a distribution function would overflow.
    b, a = (np.where(abs(each) < 1e-280, 0, each) for each in (b, a))
    is_ratio = isinstance(fit_b, durations.Fit) and fit_b.family == "lognormal"
    return Difference(posteriors[0], posteriors[1], b, a, is_ratio)


def _quantiles(posterior: Density) -> Floats:
    if isinstance(posterior, coin.Beta) and min(posterior.a, posterior.b) > 1e8:
        # Exact quantiles would take seconds, and such a Beta is a Normal to within 2·10⁻⁵ in any chance.
        a, b = posterior.a, posterior.b
        return np.asarray(posterior.mean + math.sqrt(a * b / (a + b) ** 3) * scipy.special.ndtri(_CHANCES))
    return np.array([posterior.quantile(p) for p in _CHANCES.tolist()])


def posteriors_of(fits: Sequence[Fit]) -> list[Density] | Undefined:
    if len({type(fit) for fit in fits}) > 1 or not isinstance(fits[0], Fit):
        raise InputError("Groups are compared by fits of one kind: all coins, all rates or all durations.")
    if len({fit.family for fit in fits if isinstance(fit, durations.Fit)}) > 1:
        raise InputError("Durations are compared under one family: all Normal or all log-normal.")
    posteriors = []
    for fit in fits:
        posterior = fit.posterior_of_mu if isinstance(fit, durations.Fit) else fit.posterior
        if isinstance(posterior, Undefined):
            return posterior
        posteriors.append(posterior)
    return posteriors
