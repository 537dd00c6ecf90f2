"""Priors on a polynomial's weights. They are in the units of y, which may be of any size."""

from dataclasses import dataclass
from typing import TypeAlias

from mapmle_core import checks

MIN_WIDTH, MAX_WIDTH = 1e-60, 1e60  # These bound σ too, so that σ²/τ² is always a float.


@dataclass(frozen=True)
class Gaussian:
    """Every weight but the intercept is Normal(0, sd²). The MAP is ridge regression.

    Examples
    --------
    >>> Gaussian(sd=2).strength(sigma=1)
    0.25
    """

    sd: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "sd", checks.number("The prior's sd", self.sd, MIN_WIDTH, MAX_WIDTH))

    def strength(self, sigma: float) -> float:
        """λ in: sum of squared errors + λ Σw²."""
        return (sigma / self.sd) ** 2


@dataclass(frozen=True)
class Laplace:
    """Every weight but the intercept is Laplace(0, scale). The MAP is the lasso, which has exact zeros.

    Examples
    --------
    >>> Laplace(scale=4).strength(sigma=1)
    0.5
    """

    scale: float

    def __post_init__(self) -> None:
        scale = checks.number("The prior's scale", self.scale, MIN_WIDTH, MAX_WIDTH)
        object.__setattr__(self, "scale", scale)

    def strength(self, sigma: float) -> float:
        """λ in: sum of squared errors + λ Σ|w|."""
        return 2 * sigma**2 / self.scale


Prior: TypeAlias = Gaussian | Laplace
