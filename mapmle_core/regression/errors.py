"""How far a fit misses its own points and others, and the σ and the prior that suit a set of points."""

import math
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from mapmle_core._distributions import streams
from mapmle_core._distributions.curve import Floats
from mapmle_core.regression.model import Curve, estimate
from mapmle_core.regression.priors import MAX_WIDTH, MIN_WIDTH, Prior
from mapmle_core.regression.squares import Squares, joined, squares
from mapmle_core.results import Undefined, Unique

FOLDS = 10
Trial: TypeAlias = tuple[Squares, Squares]  # The points to train on, and those to test on.


def folds(x: Floats, y: Floats, whole: Squares) -> list[Trial]:
    """Cross-validation: each tenth of the points is held out in turn. A fixed shuffle keeps seasons out of it."""
    order, count = np.lexsort((y, x))[np.argsort(streams.secrets(0, len(x)))], min(FOLDS, len(x))
    if count < 2:
        return []
    parts = [squares(x[order[first::count]], y[order[first::count]], whole) for first in range(count)]
    return [(joined([other for other in parts if other is not part]), part) for part in parts]


def training(sums: Squares, degree: int, prior: Prior | None = None, sigma: float = 1) -> float | Undefined:
    """The root mean squared error. Curves that tie share it."""
    maximum, curve = estimate(sums, degree, prior, sigma)
    if curve is None:
        return Undefined(getattr(maximum, "reason", ""))
    return math.sqrt((sums.error(np.array(curve.coef)) if prior else sums.least_error(degree)) / sums.n)


def held_out(
    trials: Sequence[Trial], degree: int, prior: Prior | None = None, sigma: float = 1
) -> float | Undefined:
    """The root mean squared error over the test points of all the trials."""
    if not trials:
        return Undefined("It takes two points to hold one out.")
    total = 0.0
    for train, test in trials:
        maximum = estimate(train, degree, prior, sigma).maximum
        if not isinstance(maximum, Unique):
            once = "Once points are held out, the rest give no single curve of this degree."
            return Undefined(maximum.reason if len(trials) == 1 else once)
        total += test.error(np.array(maximum.value.coef))
    is_rounding = total < 1e-24 * sum(float(np.square(test.triangle[:, -1]).sum()) for _, test in trials)
    return 0.0 if is_rounding else math.sqrt(total / sum(test.n for _, test in trials))


def plain_fit(sums: Squares) -> Curve | None:
    """The least-squares curve whose degree has the best BIC, of those that leave half the points to spare."""

    def bic(degree: int) -> float:
        return sums.n * math.log(sums.least_error(degree) or 1e-320) + degree * math.log(sums.n)

    degrees = range(min(len(sums.places), math.ceil(sums.n / 2), 10))
    curves = (estimate(sums, degree).shown for degree in sorted(degrees, key=bic))
    return next(filter(None, curves), None)


def suited(sums: Squares) -> tuple[float, float]:
    """A prior's width and a σ to start from: twice the sd of y, and the scatter about a plain fit."""
    curve = plain_fit(sums)
    if curve is None or not sums.least_error(0):
        size = abs(sums.level) or 1
        return _round(size, 1), _round(size / 10, 1)
    sd, degree = math.sqrt(sums.least_error(0) / (sums.n - 1)), len(curve.coef) - 1
    scatter = math.sqrt(sums.least_error(degree) / (sums.n - degree - 1))
    return _round(2 * sd, 1), _round(scatter or sd / 100, 2)


def _round(value: float, digits: int) -> float:
    return min(max(float(f"{value:.{digits}g}"), MIN_WIDTH), MAX_WIDTH)
