"""Both fits' errors for the page's settings, at its prior's width and at others."""

import math
from typing import NamedTuple

from mapmle_core import Undefined, regression
from mapmle_core.regression import errors, samples
from mapmle_core.regression.data import Points
from mapmle_core.regression.errors import Trial
from mapmle_core.regression.priors import MAX_WIDTH, MIN_WIDTH, Prior
from mapmle_core.regression.squares import squares
from mapmle_ui.state.memo import remembered
from mapmle_ui.topics.regression.settings import RegressionSettings, squares_of


class Errors(NamedTuple):
    training: float | Undefined
    held_out: float | Undefined


def of(settings: RegressionSettings, fit: regression.Fit) -> dict[str, Errors]:
    priors = {"MLE": None, "MAP": fit.prior}
    return {
        name: _errors(fit.data, settings.has_truth, fit.degree, prior, fit.sigma)
        for name, prior in priors.items()
    }


def widths(settings: RegressionSettings) -> list[float]:
    """Round widths, from a hundredth of the one that suits the points to ten thousand times it."""
    power = math.floor(math.log10(settings.usual[0]))
    rungs = (float(f"{digit}e{each}") for each in range(power - 2, power + 4) for digit in (1, 2, 3, 5))
    return [width for width in (*rungs, float(f"1e{power + 4}")) if MIN_WIDTH <= width <= MAX_WIDTH]


def path(settings: RegressionSettings, fit: regression.Fit, some: list[float]) -> list[Errors]:
    priors = [settings.prior_of(width) for width in some]
    return [_errors(fit.data, settings.has_truth, fit.degree, prior, fit.sigma) for prior in priors]


def method(settings: RegressionSettings) -> str:
    start = "An error is the root of the mean squared miss."
    if settings.has_truth:
        return f"{start} The held-out points are 1,000 more from the same wave."
    return f"{start} The held-out one is by cross-validation: each tenth of the points is left out in turn."


@remembered
def _errors(data: Points, has_truth: bool, degree: int, prior: Prior | None, sigma: float) -> Errors:
    return Errors(
        errors.training(squares_of(data), degree, prior, sigma),
        errors.held_out(_trials(data, has_truth), degree, prior, sigma),
    )


@remembered
def _trials(data: Points, has_truth: bool) -> list[Trial]:
    whole = squares_of(data)
    return [(whole, squares(*samples.held_out(), whole))] if has_truth else errors.folds(*data.arrays, whole)
