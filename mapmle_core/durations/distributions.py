"""The Normal, Student's t and a mixture of t's, with the same few verbs."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq
from scipy.special import betaln, ndtr, ndtri, stdtr, stdtrit

from mapmle_core._distributions.curve import Curve, Floats
from mapmle_core.durations import grids

# Heavy tails can put a quantile beyond any double, so callers refuse answers larger than this.
MAX_ANSWER = 1e100


@dataclass(frozen=True)
class Normal:
    centre: float
    scale: float

    def log_density(self, x: Floats) -> Floats:
        return -(((x - self.centre) / self.scale) ** 2) / 2 - math.log(self.scale * math.sqrt(2 * math.pi))

    def cdf(self, x: float) -> float:
        return float(ndtr((x - self.centre) / self.scale))

    def offset(self, p: float) -> float:
        """The quantile's distance above the centre."""
        return self.scale * float(ndtri(p))

    def quantile(self, p: float) -> float:
        return self.centre + self.offset(p)

    def curve(self) -> Curve:
        reach = self.scale * math.sqrt(2 * grids.BULK_DROP)
        x = grids.around(self.centre, self.scale, -reach, reach)
        return Curve(x, self.log_density(x), grids.span(self.centre, -reach, reach))


@dataclass(frozen=True)
class StudentT:
    degrees: float
    centre: float
    scale: float

    def log_density(self, x: Floats) -> Floats:
        return _t_log_density(self.degrees, (x - self.centre) / self.scale) - math.log(self.scale)

    def cdf(self, x: float) -> float:
        return float(stdtr(self.degrees, (x - self.centre) / self.scale))

    def offset(self, p: float) -> float:
        """The quantile's distance above the centre; infinite where a double can't hold it."""
        return self.scale * _t_quantile(self.degrees, p)

    def quantile(self, p: float) -> float:
        return self.centre + self.offset(p)

    def curve(self) -> Curve:
        width = self.scale * math.sqrt(self.degrees / (self.degrees + 1))
        reach = self.scale * math.sqrt(self.degrees * math.expm1(2 * grids.BULK_DROP / (self.degrees + 1)))
        x = grids.around(self.centre, width, -reach, reach)
        return Curve(x, self.log_density(x), grids.span(self.centre, -reach, reach))


@dataclass(frozen=True, eq=False)
class StudentMixture:
    """Σ weightᵢ · t(degrees, centreᵢ, scaleᵢ). `outlines` are single t's that show where its peaks lie."""

    degrees: float
    weights: Floats
    centres: Floats
    scales: Floats
    outlines: tuple[StudentT, ...]

    def log_density(self, x: Floats) -> Floats:
        standard = (x[:, np.newaxis] - self.centres) / self.scales
        terms = _t_log_density(self.degrees, standard) + np.log(self.weights / self.scales)
        largest = terms.max(axis=1)
        total: Floats = np.exp(terms - largest[:, np.newaxis]).sum(axis=1)
        return np.asarray(largest + np.log(total))

    def cdf(self, x: float) -> float:
        below = self._tail(x, side=1)
        return below if below < 0.5 else 1 - self._tail(x, side=-1)

    def quantile(self, p: float) -> float:
        # The answer lies among the components' own quantiles. Their scales can differ by many powers of ten,
        # so the search runs over asinh of the distance from the narrowest.
        own = self.centres + self.scales * _t_quantile(self.degrees, p)
        if np.abs(own).min() > MAX_ANSWER or np.abs(own).max() > MAX_ANSWER**2:
            return math.copysign(math.inf, p - 0.5)
        narrowest = self.scales.argmin()
        start, unit = float(own[narrowest]), float(self.scales[narrowest])
        unit = max(unit, math.ulp(start))
        side, tail = (1, p) if p < 0.5 else (-1, 1 - p)
        found = brentq(
            lambda t: self._tail(start + unit * math.sinh(t), side) - tail,
            math.asinh((own.min() - start) / unit) - 1,
            math.asinh((own.max() - start) / unit) + 1,
            xtol=1e-14,
            maxiter=500,
        )
        return start + unit * math.sinh(found)

    def curve(self) -> Curve:
        x = np.unique(np.concatenate([outline.curve().x for outline in self.outlines]))
        return grids.through_peaks(x, self.log_density)

    def _tail(self, x: float, side: int) -> float:
        return float(self.weights @ stdtr(self.degrees, side * (x - self.centres) / self.scales))


def _t_log_density(degrees: float, z: Floats) -> Floats:
    constant = math.log(degrees) / 2 + float(betaln(degrees / 2, 0.5))
    return -(degrees + 1) / 2 * np.log1p(z**2 / degrees) - constant


def _t_quantile(degrees: float, p: float) -> float:
    if p == 0.5:
        return 0.0
    # Far out, a tail is y^a / (2a·B(a, ½)) with a = ν/2 and y = ν/z². scipy stops short there for small ν.
    half = degrees / 2
    log_y = (math.log(2 * min(p, 1 - p)) + math.log(half) + float(betaln(half, 0.5))) / half
    if log_y > -40:
        return float(stdtrit(degrees, p))
    log_size = (math.log(degrees) - log_y) / 2
    return math.copysign(math.exp(log_size) if log_size < 600 else math.inf, p - 0.5)
