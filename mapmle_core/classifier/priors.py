"""Priors on a classifier's weights, and the regularisation that each amounts to."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from mapmle_core import checks
from mapmle_core._distributions.curve import Floats
from mapmle_core.results import InputError

MIN_WIDTH = 1e-6
MAX_WIDTH = 1e6


@dataclass(frozen=True)
class Gaussian:
    """The prior that makes every weight Normal(0, sd²): the L2 penalty ‖w‖²/(2 sd²) on the summed loss.

    Parameters
    ----------
    sd : float
        The smaller it is, the harder the weights are pulled towards 0.

    Examples
    --------
    >>> Gaussian(sd=0.5).strength
    4.0
    """

    sd: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "sd", checks.number("The prior's sd", self.sd, MIN_WIDTH, MAX_WIDTH))

    @property
    def width(self) -> float:
        return self.sd

    @property
    def strength(self) -> float:
        """The weight decay: the factor of ½‖w‖² beside the summed loss."""
        return 1 / self.sd**2

    def penalty(self, weights: Floats) -> float:
        return self.strength * float(np.square(weights).sum()) / 2

    def sklearn_c(self, classes: int) -> float:
        """The `C` of scikit-learn's LogisticRegression that gives the same probabilities.

        For two classes it keeps one vector v where we keep the rows −v/2 and v/2, which cost half as much.
        """
        return self.sd**2 * (2 if classes == 2 else 1)


@dataclass(frozen=True)
class Laplace:
    """The prior that makes every weight Laplace(0, scale): the L1 penalty ‖w‖₁/scale on the summed loss.

    Parameters
    ----------
    scale : float
        The smaller it is, the more weights are exactly 0.

    Examples
    --------
    >>> Laplace(scale=0.5).strength
    2.0
    """

    scale: float

    def __post_init__(self) -> None:
        scale = checks.number("The prior's scale", self.scale, MIN_WIDTH, MAX_WIDTH)
        object.__setattr__(self, "scale", scale)

    @property
    def width(self) -> float:
        return self.scale

    @property
    def strength(self) -> float:
        """The factor of ‖w‖₁ beside the summed loss."""
        return 1 / self.scale

    def penalty(self, weights: Floats) -> float:
        return self.strength * float(np.abs(weights).sum())

    def sklearn_c(self, classes: int) -> float:
        """The `C` to use with `l1_ratio=1`. Two classes change nothing: −v/2 and v/2 cost as much as v."""
        return self.scale


Prior: TypeAlias = Gaussian | Laplace


def check_prior(prior: object) -> None:
    if not isinstance(prior, Gaussian | Laplace):
        raise InputError(f"The prior must be Gaussian(sd) or Laplace(scale), not {checks.quoted(prior)}.")
