"""The likelihood and the posteriors when some tasks are unfinished, which statisticians call censored.

A task that has run for c multiplies the density by P(X > c) = Φ((μ − c)/σ). No prior is then conjugate. But at each
μ the log density is concave in 1/σ, so Newton's method finds the best σ, and that leaves a search along μ alone.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import scipy

from mapmle_core._distributions.curve import Floats
from mapmle_core._distributions.normal import Normal
from mapmle_core._distributions.tabulated import Bump, Tabulated
from mapmle_core.durations.data import Durations, Family
from mapmle_core.durations.peaks import crossing
from mapmle_core.results import Undefined

_MOST_TIMES = 500
_ONLY_A_CURVE = Undefined("A profile is no distribution, so it has no mean.")
# The trapezoid rule over log σ, in units of its peak's width. The nodes spread out along the heavy upper tail.
_EVEN = np.arange(-13, 22) * 0.4 / 3
_NODES, _LOG_CELLS = 3 * np.sinh(_EVEN), np.log(np.cosh(_EVEN))


@dataclass(frozen=True)
class Unfinished:
    """How long the unfinished tasks have run, on the scale of μ, and how many have run for each time."""

    times: tuple[float, ...]
    counts: tuple[float, ...]

    @cached_property
    def arrays(self) -> tuple[Floats, Floats]:
        return np.array(self.times), np.array(self.counts)


def unfinished_of(data: Durations, family: Family) -> Unfinished | None:
    """None if they tell nothing: there are none, or all are at 0, which every log-normal task outlasts."""
    times = np.array(data.unfinished)
    if family == "lognormal":
        times = np.log(times[times > 0])
    if not times.size:
        return None
    times, repeats = np.unique(times, return_counts=True)
    counts = repeats.astype(float)
    if len(times) > _MOST_TIMES:
        times, counts = _condensed(times, counts)
    return Unfinished(tuple(times.tolist()), tuple(counts.tolist()))


def _condensed(times: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """Each narrow bin becomes two weighted times with the same first three moments: a Gauss rule for the sum."""
    bins = _MOST_TIMES // 4
    by_width = np.searchsorted(times, np.linspace(times[0], times[-1], bins, endpoint=False))
    starts = np.union1d(by_width, np.linspace(0, len(times), bins, endpoint=False).astype(int))
    sizes, total = np.diff(starts, append=len(times)), np.add.reduceat(counts, starts)
    mean = np.add.reduceat(counts * times, starts) / total
    gaps = times - np.repeat(mean, sizes)
    sd = np.sqrt(np.add.reduceat(counts * gaps**2, starts) / total)
    skew = np.add.reduceat(counts * gaps**3, starts) / total / np.where(sd > 0, sd, 1) ** 3
    upper = skew / 2 + np.sqrt(1 + skew**2 / 4)
    upper_count = total / (1 + upper**2)
    return np.append(mean - sd / upper, mean + sd * upper), np.append(total - upper_count, upper_count)


def hazard(z: Floats) -> Floats:
    """φ(z)/Φ(z), the slope of log Φ."""
    return np.asarray(math.sqrt(2 / math.pi) / scipy.special.erfcx(-z / math.sqrt(2)))


class Top(NamedTuple):
    mu: float
    sigma: float
    log_height: float


@dataclass(frozen=True)
class Joint:
    """σ^(−power) · exp(−(squares + weight·(μ − centre)²)/(2σ²)) · ∏ Φ((μ − c)/σ), times any `prior` on μ.

    The finished tasks and a conjugate prior make the first two factors. `sigma` is set where it is known.
    """

    power: float
    squares: float
    weight: float
    centre: float
    unfinished: Unfinished
    prior: Normal | None = None
    sigma: float | None = None

    def log_density(self, mu: Floats, sigma: Floats) -> Floats:
        times, counts = self.unfinished.arrays
        outlasting = scipy.special.log_ndtr((mu[..., np.newaxis] - times) / sigma[..., np.newaxis]) @ counts
        log = outlasting - self.power * np.log(sigma) - self._squares_at(mu) / sigma**2 / 2
        if self.prior:
            log -= ((mu - self.prior.centre) / self.prior.scale) ** 2 / 2
        return np.asarray(log)

    def slope(self, mu: Floats, sigma: Floats) -> Floats:
        """The derivative of `log_density` in μ."""
        times, counts = self.unfinished.arrays
        outlasting = hazard((mu[..., np.newaxis] - times) / sigma[..., np.newaxis]) @ counts
        slope = (outlasting + self.weight * (self.centre - mu) / sigma) / sigma
        if self.prior:
            slope += (self.prior.centre - mu) / self.prior.scale**2
        return np.asarray(slope)

    def best_sigma(self, mu: Floats) -> tuple[Floats, Floats]:
        """The best σ at each μ, and the width of that peak in log σ."""
        if self.sigma is not None:
            return np.full_like(mu, self.sigma), np.zeros_like(mu)
        times, counts = self.unfinished.arrays
        gaps, squares = mu[:, np.newaxis] - times, self._squares_at(mu)
        sigma = np.sqrt((squares + gaps.clip(max=0) ** 2 @ counts) / max(self.power, 1))
        for _ in range(100):
            z = gaps / sigma[:, np.newaxis]
            ratio, spread = hazard(z), squares / sigma**2
            curvature = self.power + spread + (z**2 * (ratio * (z + ratio)).clip(0, 1)) @ counts
            step = (self.power - spread + (z * ratio) @ counts) / curvature
            sigma = sigma * np.exp(-step.clip(-1, 1))
            if abs(step).max() < 1e-7:  # The error that remains is about its square.
                break
        return sigma, 1 / np.sqrt(curvature)

    def over_sigma(self, mu: Floats) -> tuple[Floats, Floats]:
        """A row of σ for each μ, and the log of each one's part in the integral over log σ."""
        best, width = (each[:, np.newaxis] for each in self.best_sigma(mu))
        if self.sigma is not None:
            return best, np.zeros_like(best)
        sigmas = best * np.exp(width * _NODES)
        return sigmas, self.log_density(mu[:, np.newaxis], sigmas) + np.log(width) + _LOG_CELLS

    def profile(self, mu: Floats) -> tuple[Floats, Floats]:
        """The log height at the best σ, up to a constant, and its slope."""
        sigma = self.best_sigma(mu)[0]
        height = self.log_density(mu, sigma) if self.sigma is None else self._below_top(mu, self.sigma)
        return height, self.slope(mu, sigma)

    def marginal(self, mu: Floats) -> tuple[Floats, Floats]:
        """The log of the integral over log σ, and its slope."""
        if self.sigma is not None:
            return self.profile(mu)
        sigmas, parts = self.over_sigma(mu)
        highest = parts.max(axis=1)
        weights = np.exp(parts - highest[:, np.newaxis])
        total = weights.sum(axis=1)
        return highest + np.log(total), (weights * self.slope(mu[:, np.newaxis], sigmas)).sum(axis=1) / total

    def tops_along(self, mu: Floats) -> tuple[Top, ...]:
        """The peaks that lie between these places, highest first."""

        def slope_at(place: float) -> float:
            at = np.array([place])
            return float(self.slope(at, self.best_sigma(at)[0])[0])

        rising = self.slope(mu, self.best_sigma(mu)[0]) > 0
        places = np.array(
            [crossing(slope_at, *mu[i : i + 2]) for i in np.flatnonzero(rising[:-1] > rising[1:])]
        )
        if not places.size:
            return ()
        sigmas = self.best_sigma(places)[0]
        found = zip(places.tolist(), sigmas.tolist(), self.log_density(places, sigmas).tolist(), strict=True)
        return tuple(sorted((Top(*each) for each in found), key=lambda top: -top.log_height))

    @property
    def bumps(self) -> list[Bump]:
        """Where to tabulate. A peak far below the highest holds no mass."""
        found = tops(self)
        return [
            (top.mu, self.width(top.sigma)) for top in found if top.log_height >= found[0].log_height - 200
        ]

    def width(self, sigma: float) -> float:
        """Never more than a peak's own width, since an unfinished task tells less than a finished one."""
        precision = (self.weight + sum(self.unfinished.counts)) / sigma**2
        return 1 / math.sqrt(precision + (self.prior.scale**-2 if self.prior else 0))

    def _squares_at(self, mu: Floats) -> Floats:
        return self.squares + self.weight * (mu - self.centre) ** 2

    def _below_top(self, mu: Floats, sigma: float) -> Floats:
        """A known σ far too small makes the log density huge, so its squares are subtracted as (a − b)(a + b)."""
        times, counts = self.unfinished.arrays
        top = tops(self)[0].mu
        z = (mu[:, np.newaxis] - times) / sigma
        short, at_top = z.clip(max=0), ((top - times) / sigma).clip(max=0)
        change = np.where((short < 0) & (at_top < 0), (mu[:, np.newaxis] - top) / sigma, short - at_top)
        # log Φ(z) + short²/2 stays small.
        rest = np.log(scipy.special.erfcx(-short / math.sqrt(2))) + scipy.special.log_ndtr(z.clip(min=0))
        finished = self.weight * (mu - top) * (mu + top - 2 * self.centre) / sigma**2
        return np.asarray((rest - change * (short + at_top) / 2) @ counts - finished / 2)


@lru_cache(maxsize=64)  # While a prior is dragged, the likelihood stays the same.
def tops(joint: Joint) -> tuple[Top, ...]:
    """Every peak, highest first. Only a Normal prior on μ with σ free can make more than one."""
    longest = max(joint.unfinished.times)
    scale = joint.sigma or math.sqrt(joint.squares / joint.power) or longest - joint.centre
    starts = [(joint.centre, joint.width(scale))]
    if joint.prior:
        alone = tops(Joint(joint.power, joint.squares, joint.weight, joint.centre, joint.unfinished))[0]
        starts = [(alone.mu, joint.width(alone.sigma)), (joint.prior.centre, joint.prior.scale)]
    reach = 1e3 * (scale + float(np.ptp([longest, *(centre for centre, _ in starts)])))
    places = []
    for centre, width in starts:
        far = math.asinh(max(reach, 4 * math.ulp(centre)) / width) + 1
        offsets = width * np.sinh(np.arange(0, far, 0.3 if joint.prior else 1.0))
        places += [centre - offsets, centre + offsets]
    return joint.tops_along(np.unique(np.concatenate(places)))


def can_tabulate(joint: Joint) -> bool:
    """A float must be able to tell apart many places within each peak."""
    return all(width > 1e-11 * abs(centre) for centre, width in joint.bumps)


@lru_cache(maxsize=16)
def profile_of(joint: Joint) -> Tabulated:
    """The height at the best σ for each μ, scaled to area 1."""
    return Tabulated(joint.profile, joint.bumps, no_mean=_ONLY_A_CURVE)
