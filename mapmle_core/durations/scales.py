"""Round slider ranges and starting values that follow the data's scale.

They depend on the data and the family only, not on the prior, so no range moves under a dragged slider.
"""

import math
from dataclasses import dataclass

from mapmle_core.durations.data import MAX_DURATION, MIN_DURATION, Durations, Family
from mapmle_core.durations.model import fit
from mapmle_core.durations.priors import FreeSigma, KnownSigma, NormalInverseGamma, Reference
from mapmle_core.results import Undefined, Unique


@dataclass(frozen=True)
class Range:
    low: float
    high: float
    step: float


@dataclass(frozen=True)
class Ranges:
    """`mean` to `beta` are on the scale of μ. `time` suits a deadline or a typical task's limits."""

    mean: Range
    sd: Range
    sigma: Range
    kappa: Range
    alpha: Range
    beta: Range
    time: Range


@dataclass(frozen=True)
class Starts:
    """Mild priors near the data, and times for `NormalInverseGamma.from_typical` and for a deadline."""

    known_sigma: KnownSigma
    free_sigma: FreeSigma
    normal_inverse_gamma: NormalInverseGamma
    typical_low: float
    typical_high: float
    deadline: float


def round_step(size: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `size`."""
    exponent = math.floor(math.log10(size))
    steps = (float(f"{digit}e{exponent}") for digit in (1, 2, 5, 10, 20))
    return next(step for step in steps if step >= size * (1 - 1e-9))


def sigma_from_data(data: Durations, family: Family = "normal") -> float | Undefined:
    """The MLE of σ, to use as a known σ."""
    mle = fit(data, Reference(), family).mle if data.knows_spread else None
    if not isinstance(mle, Unique):
        return Undefined("Taking σ from the data needs at least two different values.")
    return mle.value.sigma


def ranges(data: Durations, family: Family = "normal") -> Ranges:
    centre, spread = _centre_and_spread(data, family)
    # Far enough for a prior to disagree strongly, and for the second peak of FreeSigma to appear.
    reach = (25 if family == "normal" else min(25, 4 / spread)) * spread
    lowest = centre - reach
    if family == "normal" and data.smallest >= 0:
        lowest = max(lowest, 0)
    low, high = _usual_times(centre, spread, family)
    return Ranges(
        mean=_covering(lowest, centre + reach),
        sd=_up_to(10 * spread),
        sigma=_up_to(5 * spread),
        kappa=Range(0.1, 50, 0.1),
        alpha=Range(0.1, 50, 0.1),
        beta=_up_to(20 * spread**2),
        time=_covering(max(low - 5 * (high - low), 0), high + 5 * (high - low), positive=True),
    )


def starts(data: Durations, family: Family = "normal") -> Starts:
    """Each value lies on a step of its slider in `ranges`."""
    centre, spread = _centre_and_spread(data, family)
    sliders = ranges(data, family)
    mean, sd = _snapped(centre, sliders.mean), _snapped(2 * spread, sliders.sd)
    low, high = _usual_times(centre, spread, family)
    time = sliders.time
    low = _snapped(min(low, time.high - time.step), time)
    high = _snapped(max(high, low + time.step), time)
    return Starts(
        KnownSigma(mean, sd, _snapped(spread, sliders.sigma)),
        FreeSigma(mean, sd),
        NormalInverseGamma(mean, 1, 2, _snapped(2 * spread**2, sliders.beta)),
        typical_low=low,
        typical_high=high,
        deadline=high,
    )


def _centre_and_spread(data: Durations, family: Family) -> tuple[float, float]:
    moments = data.moments_for(family)
    if data.unfinished and isinstance(mle := fit(data, Reference(), family).mle, Unique):
        return mle.value.mu, round_step(max(mle.value.sigma, 1e-12 * abs(mle.value.mu)))
    if not data.n and (begun := [time for time in data.unfinished if time > 0]):
        return _centre_and_spread(Durations.from_values(begun), family)
    centre = moments.mean
    if not data.n:
        centre = 1.0 if family == "normal" else 0.0
    if moments.squares == 0:
        return centre, round_step(abs(centre) / 10 or 0.1) if family == "normal" else 0.2
    # A slider can't step by less than the last digits of its values.
    return centre, round_step(max(math.sqrt(moments.squares / data.n), 1e-12 * abs(centre)))


def _usual_times(centre: float, spread: float, family: Family) -> tuple[float, float]:
    if family == "normal":
        return max(centre - spread, 0), max(centre, 0) + spread
    spread = min(max(spread, 1e-12), 1.5)
    return math.exp(centre - spread), math.exp(centre + spread)


def _covering(low: float, high: float, positive: bool = False) -> Range:
    low, high = max(low, -MAX_DURATION), min(high, MAX_DURATION)
    step = round_step(max((high - low) / 600, MIN_DURATION if positive else 0))
    coarse = 10 * step
    first, last = _multiple(math.floor(low / coarse), coarse), _multiple(math.ceil(high / coarse), coarse)
    return Range(max(first, step) if positive else first, last, step)


def _up_to(high: float) -> Range:
    high = round_step(high)
    step = round_step(high / 500)
    return Range(step, high, step)


def _snapped(value: float, slider: Range) -> float:
    return min(max(_multiple(round(value / slider.step), slider.step), slider.low), slider.high)


def _multiple(count: int, step: float) -> float:
    """count × step as it would be typed: 3 × 0.1 is 0.3."""
    digit, exponent = f"{step:.0e}".split("e")
    return float(f"{count * int(digit)}e{exponent}")
