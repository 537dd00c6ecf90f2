"""The data beside the two families' best fits: does either describe it?"""

import math
from dataclasses import dataclass

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core.durations.data import Durations, Family
from mapmle_core.durations.model import fit
from mapmle_core.durations.predictions import Prediction
from mapmle_core.durations.priors import Reference
from mapmle_core.durations.scales import round_step
from mapmle_core.results import InputError, Undefined, Unique

PERCENTS = (10, 25, 50, 80, 90, 95)
WORRYING_NEGATIVE_WEIGHT = 0.01
MAX_BINS = 60

NO_VALUES = Undefined("Only summary statistics of these data are known, not the single values.")


@dataclass(frozen=True, eq=False)
class Histogram:
    """Equal bins. `density` compares with a fitted density; `below` and `above` count values left out."""

    edges: Floats
    counts: tuple[int, ...]
    density: Floats
    below: int
    above: int


@dataclass(frozen=True)
class Percentile:
    percent: int
    observed: float | Undefined
    normal: float | Undefined
    lognormal: float | Undefined


@dataclass(frozen=True)
class FitCheck:
    """Each family at its MLE. Both log-likelihoods are of the times themselves, so the higher fits better."""

    normal: Prediction
    lognormal: Prediction | Undefined
    percentiles: tuple[Percentile, ...]
    negative_weight: float  # The Normal's chance of a time below 0.
    normal_log_likelihood: float
    lognormal_log_likelihood: float | Undefined

    @property
    def fit_alike(self) -> bool:
        """Neither family makes the data a tenth likelier than the other does."""
        if isinstance(self.lognormal_log_likelihood, Undefined):
            return False
        return abs(self.lognormal_log_likelihood - self.normal_log_likelihood) < 0.1

    @property
    def suggests_lognormal(self) -> bool:
        """The Normal puts real weight on negative time, and the log-normal fits better."""
        if isinstance(self.lognormal_log_likelihood, Undefined):
            return False
        is_better = self.lognormal_log_likelihood > self.normal_log_likelihood
        return is_better and self.negative_weight >= WORRYING_NEGATIVE_WEIGHT


def histogram(data: Durations) -> Histogram | Undefined:
    """Bins with round edges. From 50 values on, a far tail is counted apart, not to squash the rest."""
    if data.values is None:
        return NO_VALUES
    if data.n == 0:
        return Undefined("There are no values yet.")
    low, high = data.smallest, data.largest
    if data.n >= 50:
        start, end = np.quantile(data.values, (0.05, 0.95)).tolist()
        if start < end:
            low, high = max(low, 2 * start - end), min(high, 2 * end - start)
    wanted = min(max(2 * math.sqrt(data.n), 5), MAX_BINS - 2)
    step = round_step(max((high - low or abs(high) or 1) / wanted, 8 * math.ulp(max(abs(low), abs(high)))))
    steps = data.values / step
    # Values rounded to the bins' width would all sit on left edges, and the bars would seem shifted.
    shift = 0.5 if np.allclose(steps, np.round(steps), rtol=0, atol=1e-6) else 0
    # A value typed as 0.3 belongs to the bin that starts at 0.3, though 0.3/0.1 is just under 3.
    bins = np.floor(steps + shift + 1e-9)
    first, last = (math.floor(end / step + shift + 1e-9) for end in (low, high))
    inside = bins[(bins >= first) & (bins <= last)]
    counts = np.bincount((inside - first).astype(np.intp), minlength=last - first + 1)
    density = counts / (data.n * step)
    if data.unfinished:
        weights = shares(data)[(bins >= first) & (bins <= last)]
        density = np.bincount((inside - first).astype(np.intp), weights, minlength=len(counts)) / step
    return Histogram(
        edges=(np.arange(first, last + 2, dtype=np.float64) - shift) * step,
        counts=tuple(counts.tolist()),
        density=density,
        below=int(np.count_nonzero(bins < first)),
        above=int(np.count_nonzero(bins > last)),
    )


def shares(data: Durations) -> Floats:
    """Kaplan and Meier's share for each finished value: an unfinished task hands its own on to all longer ones.

    What is missing from a sum of 1 lies beyond the longest finished task.
    """
    assert data.values is not None
    order = np.argsort(data.values)
    unfinished = np.sort(data.unfinished)
    running = data.n - np.arange(data.n) + len(unfinished) - np.searchsorted(unfinished, data.values[order])
    found = np.empty(data.n)
    found[order] = -np.diff(np.cumprod(1 - 1 / running), prepend=1)
    return found


def _observed(data: Durations) -> list[float | Undefined]:
    if data.values is None:
        return [NO_VALUES] * len(PERCENTS)
    if not data.unfinished:
        return list(np.percentile(data.values, PERCENTS).tolist())
    order = np.argsort(data.values)
    places = np.searchsorted(shares(data)[order].cumsum(), np.array(PERCENTS) / 100 - 1e-12)
    unreached = Undefined("Too many tasks are unfinished to tell.")
    return [float(data.values[order[place]]) if place < data.n else unreached for place in places]


def check(data: Durations) -> FitCheck | Undefined:
    """Undefined without two different values. Observed percentiles interpolate, as a spreadsheet's do."""
    normal, lognormal = _best_fit(data, "normal"), _best_fit(data, "lognormal")
    if isinstance(normal, Undefined):
        return Undefined("Checking the fit needs at least two different values.")
    percentiles = tuple(
        Percentile(
            percent,
            seen,
            normal.quantile(percent / 100),
            lognormal if isinstance(lognormal, Undefined) else lognormal.quantile(percent / 100),
        )
        for percent, seen in zip(PERCENTS, _observed(data), strict=True)
    )
    return FitCheck(
        normal,
        lognormal,
        percentiles,
        normal.cdf(0),
        highest_log_likelihood(data, "normal"),
        lognormal if isinstance(lognormal, Undefined) else highest_log_likelihood(data, "lognormal"),
    )


def _best_fit(data: Durations, family: Family) -> Prediction | Undefined:
    try:
        return fit(data, Reference(), family).plug_in("mle")
    except InputError as error:
        return Undefined(str(error))


def highest_log_likelihood(data: Durations, family: Family) -> float:
    """−(n/2)(log(2πv) + 1), and for the log-normal −Σ log x as well. Unfinished tasks add their terms."""
    moments = data.moments_for(family)
    censored = fit(data, Reference(), family).censored if data.unfinished else None
    if censored and isinstance(mle := censored.mle, Unique):
        own = mle.value.log_height - data.n / 2 * math.log(2 * math.pi)
    else:
        own = -data.n / 2 * (math.log(2 * math.pi * moments.squares / data.n) + 1)
    return own if family == "normal" else own - data.n * moments.mean
