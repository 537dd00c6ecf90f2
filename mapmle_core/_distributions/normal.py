"""The Normal, Student's t, and the mixtures that predict a task when the posterior has no named form."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from mapmle_core._distributions import grids
from mapmle_core._distributions.curve import Curve, Floats, Window
from mapmle_core._distributions.density import equal_tailed
from mapmle_core._distributions.special import HALF_LOG_TWO_PI
from mapmle_core.limits import MAX_ANSWER
from mapmle_core.results import Interval, Undefined, Unique

_NORMAL_REACH = math.sqrt(2 * grids.BULK_DROP)


@dataclass(frozen=True)
class Normal:
    centre: float
    scale: float

    support = (-math.inf, math.inf)
    is_flat = False

    @property
    def mode(self) -> Unique[float]:
        return Unique(self.centre)

    @property
    def mean(self) -> float:
        return self.centre

    def log_pdf(self, x: Floats) -> Floats:
        return -(((x - self.centre) / self.scale) ** 2) / 2 - math.log(self.scale) - HALF_LOG_TWO_PI

    def cdf(self, x: float) -> float:
        return float(scipy.special.ndtr((x - self.centre) / self.scale))

    def sf(self, x: float) -> float:
        return float(scipy.special.ndtr((self.centre - x) / self.scale))

    def quantile(self, p: float) -> float:
        return self.centre + self.scale * float(scipy.special.ndtri(p))

    def hdi(self, mass: float) -> Interval:
        return equal_tailed(self, mass)

    def bulk(self) -> Window:
        return grids.span(self.centre, -self.scale * _NORMAL_REACH, self.scale * _NORMAL_REACH)

    def grid(self) -> Floats:
        return grids.around(self.centre, self.scale, -self.scale * _NORMAL_REACH, self.scale * _NORMAL_REACH)


@dataclass(frozen=True)
class StudentT:
    degrees: float
    centre: float
    scale: float

    support = (-math.inf, math.inf)
    is_flat = False

    @property
    def mode(self) -> Unique[float]:
        return Unique(self.centre)

    @property
    def mean(self) -> float | Undefined:
        if self.degrees <= 1:
            return Undefined(
                "The posterior of μ is a Student t with at most one degree of freedom. "
                "Its tails are so heavy that it has no mean. One more observation gives it one."
            )
        return self.centre

    def log_pdf(self, x: Floats) -> Floats:
        return _t_log_pdf(self.degrees, (x - self.centre) / self.scale) - math.log(self.scale)

    def cdf(self, x: float) -> float:
        return float(scipy.special.stdtr(self.degrees, (x - self.centre) / self.scale))

    def sf(self, x: float) -> float:
        return float(scipy.special.stdtr(self.degrees, (self.centre - x) / self.scale))

    def quantile(self, p: float) -> float:
        """Infinite where a float can't hold it."""
        return self.centre + self.scale * _t_quantile(self.degrees, p)

    def hdi(self, mass: float) -> Interval:
        return equal_tailed(self, mass)

    def bulk(self) -> Window:
        return grids.span(self.centre, -self._reach, self._reach)

    def grid(self) -> Floats:
        width = self.scale * math.sqrt(self.degrees / (self.degrees + 1))
        return grids.around(self.centre, width, -self._reach, self._reach)

    @property
    def _reach(self) -> float:
        return self.scale * math.sqrt(self.degrees * math.expm1(2 * grids.BULK_DROP / (self.degrees + 1)))


class _Mixture(ABC):
    """Its peaks have no formula, so it is drawn through those found among its `_outline`."""

    support = (-math.inf, math.inf)

    @abstractmethod
    def log_pdf(self, x: Floats) -> Floats: ...

    @abstractmethod
    def _outline(self) -> Floats: ...

    def bulk(self) -> Window:
        return self._through_peaks.bulk

    def grid(self) -> Floats:
        return self._through_peaks.x

    @cached_property
    def _through_peaks(self) -> Curve:
        return grids.through_peaks(np.unique(self._outline()), self.log_pdf)


@dataclass(frozen=True, eq=False)
class StudentMixture(_Mixture):
    """Σ weightᵢ · t(degrees, centreᵢ, scaleᵢ). `outlines` are single t's that show where its peaks lie."""

    degrees: float
    weights: Floats
    centres: Floats
    scales: Floats
    outlines: tuple[StudentT, ...]

    def log_pdf(self, x: Floats) -> Floats:
        standard = (x[:, np.newaxis] - self.centres) / self.scales
        terms = _t_log_pdf(self.degrees, standard) + np.log(self.weights / self.scales)
        largest = terms.max(axis=1)
        total: Floats = np.exp(terms - largest[:, np.newaxis]).sum(axis=1)
        return np.asarray(largest + np.log(total))

    def cdf(self, x: float) -> float:
        below = self._tail(x, side=1)
        return below if below < 0.5 else 1 - self._tail(x, side=-1)

    def quantile(self, p: float) -> float:
        # The answer lies among the components' own quantiles. Their scales can differ by many powers of ten,
        # so the search runs over asinh of the distance from the narrowest.
        quantiles = self.centres + self.scales * _t_quantile(self.degrees, p)
        if np.abs(quantiles).min() > MAX_ANSWER or np.abs(quantiles).max() > MAX_ANSWER**2:
            return math.copysign(math.inf, p - 0.5)
        narrowest = self.scales.argmin()
        start, unit = float(quantiles[narrowest]), float(self.scales[narrowest])
        unit = max(unit, math.ulp(start))
        side, tail = (1, p) if p < 0.5 else (-1, 1 - p)
        root = scipy.optimize.brentq(
            lambda t: self._tail(start + unit * math.sinh(t), side) - tail,
            math.asinh((quantiles.min() - start) / unit) - 1,
            math.asinh((quantiles.max() - start) / unit) + 1,
            xtol=1e-14,
            maxiter=500,
        )
        return start + unit * math.sinh(root)

    def _outline(self) -> Floats:
        return np.concatenate([outline.grid() for outline in self.outlines])

    def _tail(self, x: float, side: int) -> float:
        return float(
            self.weights @ scipy.special.stdtr(self.degrees, side * (x - self.centres) / self.scales)
        )


@dataclass(frozen=True, eq=False)
class NormalMixture(_Mixture):
    """Σ weightᵢ · Normal(centreᵢ, scaleᵢ²)."""

    weights: Floats
    centres: Floats
    scales: Floats

    def log_pdf(self, x: Floats) -> Floats:
        heights, precisions = self.weights / self.scales, -0.5 / self.scales**2
        sums = np.array([heights @ np.exp(precisions * (each - self.centres) ** 2) for each in x])
        with np.errstate(divide="ignore"):
            return np.asarray(np.log(sums) - HALF_LOG_TWO_PI)

    def cdf(self, x: float) -> float:
        return min(float(self.weights @ scipy.special.ndtr((x - self.centres) / self.scales)), 1.0)

    def quantile(self, p: float) -> float:
        start, unit = self._heaviest
        # No component reaches further than this. The search runs over asinh, since a tail can be very long.
        end = math.asinh(float((abs(self.centres - start) + 40 * self.scales).max()) / unit)
        chance = p * self.cdf(math.inf)
        root = scipy.optimize.brentq(lambda t: self.cdf(start + unit * math.sinh(t)) - chance, -end, end)
        return start + unit * math.sinh(root)

    @cached_property
    def _heaviest(self) -> tuple[float, float]:
        index = self.weights.argmax()
        return float(self.centres[index]), float(self.scales[index])

    def _outline(self) -> Floats:
        start, unit = self._heaviest
        left, right = min(self.quantile(1e-4) - start, -unit), max(self.quantile(1 - 1e-4) - start, unit)
        offsets = grids.stretched(unit, left, 50), np.zeros(1), grids.stretched(unit, right, 50)
        return start + np.concatenate(offsets)


def _t_log_pdf(degrees: float, z: Floats) -> Floats:
    constant = math.log(degrees) / 2 + float(scipy.special.betaln(degrees / 2, 0.5))
    return -(degrees + 1) / 2 * np.log1p(z**2 / degrees) - constant


def _t_quantile(degrees: float, p: float) -> float:
    if p == 0.5:
        return 0.0
    # Far out, a tail is y^a / (2a·B(a, ½)) with a = ν/2 and y = ν/z². scipy stops short there for small ν.
    half = degrees / 2
    log_y = (math.log(2 * min(p, 1 - p)) + math.log(half) + float(scipy.special.betaln(half, 0.5))) / half
    if log_y > -40:
        return float(scipy.special.stdtrit(degrees, p))
    log_size = (math.log(degrees) - log_y) / 2
    return math.copysign(math.exp(log_size) if log_size < 600 else math.inf, p - 0.5)
