"""The score of a tried parameter: the log-likelihood, plus the log prior if there is one."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core.likelihood.data import Sample
from mapmle_core.likelihood.families import FAMILIES, Family, Maxima, Point
from mapmle_core.results import InputError, Maximum


@dataclass(frozen=True)
class Problem:
    """Data, the family to fit to them, and perhaps the two numbers of that family's prior."""

    family: Family
    data: Sample
    prior: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        family, data = self.family, self.data
        if not data.n:
            raise InputError("With no data there is nothing to fit. Type some, or choose an example.")
        if data.are_flips and family is not FAMILIES["coin"]:
            raise InputError(f"These are coin flips, but the {family.name} takes {family.takes}.")
        refused = data.tally.values[~family.allows(data.tally.values)]
        if refused.size:
            value = f"{refused[0]:.15g}".replace("-", "−")
            raise InputError(f"The {family.name} takes {family.takes}, so it can't give the value {value}.")

    @cached_property
    def _maxima(self) -> Maxima:
        return self.family.maxima(self.data, *(self.prior or (1, 1)))

    @property
    def mle(self) -> Maximum[Point]:
        return self._maxima[0]

    @property
    def peak(self) -> Maximum[Point]:
        """Where the score is highest: at the MAP if there is a prior, and else at the MLE."""
        return self._maxima[1] if self.prior else self.mle

    def outside(self, point: Point) -> str:
        """The rule that `point` breaks, if any."""
        family = self.family
        for symbol, value, (low, high) in zip(family.symbols, point, family.ranges, strict=True):
            if not value <= high:
                return f"{symbol} must be at most {high}"
            if value < low or (value == low and not family.takes_zero):
                return f"{symbol} must be {'at least' if family.takes_zero else 'above'} {low}"
        return ""

    def log_p(self, x: Floats, point: Point) -> Floats:
        """The term of each observation in `x`."""
        with np.errstate(all="ignore"):
            return np.asarray(self.family.log_p(x, *point), dtype=float)

    def log_likelihood(self, *parameters: Any) -> Floats:
        with np.errstate(all="ignore"):
            return np.asarray(self.family.log_likelihood(self.data, *map(np.asarray, parameters)))

    def log_prior(self, theta: Any) -> Floats:
        if self.prior is None:
            return np.zeros(np.shape(theta))
        with np.errstate(all="ignore"):
            return np.asarray(self.family.prior.log_pdf(np.asarray(theta), *self.prior))

    def score(self, *parameters: Any) -> Floats:
        """Where the data are impossible it is −∞, even under a prior that is infinite there."""
        of_data = self.log_likelihood(*parameters)
        with np.errstate(invalid="ignore"):
            return np.where(of_data == -np.inf, of_data, of_data + self.log_prior(parameters[0]))

    def slope(self, point: Point) -> Point:
        """The score's derivative by each parameter."""
        values = np.array(point, dtype=float)
        with np.errstate(all="ignore"):
            slopes = [float(each) for each in self.family.slope(self.data, *values)]
            if self.prior:
                slopes[0] += float(self.family.prior.slope(values[0], *self.prior))
        return tuple(slopes)

    def climbed(self, point: Point, step: float) -> Point:
        """θ + step × slope, which may lie outside the parameter's range."""
        slopes = self.slope(point)
        if not np.isfinite([float(self.score(*point)), *slopes]).all():
            raise InputError("The score is infinite here, so it has no slope to climb. Move away first.")
        return tuple(value + step * slope for value, slope in zip(point, slopes, strict=True))

    def impossible(self, point: Point) -> float | None:
        """An observation that could not happen at `point`, if there is one."""
        values = self.data.tally.values[[0, -1]]  # In every family, only an extreme can be the first to go.
        found = values[self.log_p(values, point) == -np.inf]
        return float(found[-1]) if found.size and self.log_likelihood(*point) == -np.inf else None
