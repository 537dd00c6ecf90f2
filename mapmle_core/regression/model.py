"""A polynomial with Normal noise: y = w₀ + w₁z + … + w_d·z^d, where z is x scaled to run from −1 to 1."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mapmle_core import _notebook, checks
from mapmle_core._distributions.curve import Floats
from mapmle_core.regression import lasso
from mapmle_core.regression.data import Points, as_numbers, points
from mapmle_core.regression.priors import MAX_WIDTH, MIN_WIDTH, Gaussian, Laplace, Prior
from mapmle_core.regression.squares import MAX_DEGREE, Scale, Squares, squares
from mapmle_core.results import InputError, NotUnique, Undefined, Unique

_WORST_CONDITION = 1e11  # Past this, rounding would reach the digits that are shown.
_ROUNDING = 1e-14  # A weight that does less than this share of y is what floats leave of a 0.
_NO_POINTS = NotUnique("With no points, every height of the curve ties.")
_BUNCHED = Undefined("The values of x are too bunched to compute a curve of this degree. Lower the degree.")


@dataclass(frozen=True)
class Curve:
    """A polynomial, which is called on x as it was given.

    Attributes
    ----------
    coef : tuple of float
        The weights of 1, z, z² and so on, where z is x scaled so that the data span −1 to 1.

    Examples
    --------
    >>> line = fit([2000, 2010], [1, 5], 1, Gaussian(1)).mle.value
    >>> np.round(line.coef, 6), line([2005, 2020]).round(6)
    (array([3., 2.]), array([3., 9.]))
    """

    coef: tuple[float, ...]
    scale: Scale = field(repr=False)

    def __call__(self, x: ArrayLike) -> Floats:
        return np.asarray(np.polyval(self.coef[::-1], self.scale.z(as_numbers("x", x))))


class Estimate(NamedTuple):
    """`shown` is the maximum itself or, where many curves tie, one of them."""

    maximum: Unique[Curve] | NotUnique | Undefined
    shown: Curve | None = None


@dataclass(frozen=True)
class Fit:
    """What the points and the prior say about the curve. `fit` makes one.

    Attributes
    ----------
    degree : int
    prior : Gaussian or Laplace
    sigma : float
    mle, map : Unique, NotUnique or Undefined
        A value is a `Curve`. It is `Undefined` only where x is too bunched for floats to give it.
    strength : float
        λ, the factor of the penalty beside the sum of squared errors.

    Examples
    --------
    >>> fit([0, 1], [1, 3], 2, Gaussian(1)).mle.reason
    '2 points can’t fix 3 weights, so many curves fit equally well. Add points, or lower the degree to 1.'
    """

    data: Points = field(repr=False)
    squares: Squares = field(repr=False, compare=False)
    degree: int
    prior: Prior
    sigma: float

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        return {
            "MLE": estimate(self.squares, self.degree),
            "MAP": estimate(self.squares, self.degree, self.prior, self.sigma),
        }

    @property
    def mle(self) -> Unique[Curve] | NotUnique | Undefined:
        return self.estimates["MLE"].maximum

    @property
    def map(self) -> Unique[Curve] | NotUnique | Undefined:
        return self.estimates["MAP"].maximum

    @property
    def strength(self) -> float:
        return self.prior.strength(self.sigma)

    def sd(self, x: ArrayLike, noise: bool = False) -> Floats | Undefined:
        """The posterior's standard deviation of the curve's height.

        Parameters
        ----------
        x : numbers or dates
        noise : bool
            Whether to add σ, which gives the standard deviation of a new point.

        Returns
        -------
        array, or Undefined under a Laplace prior

        Examples
        --------
        >>> fit([0, 1, 2, 3, 4], [1, 3, 2, 5, 4], 1, Gaussian(2)).sd([2, 5]).round(3)
        array([0.447, 1.009])
        """
        if isinstance(self.prior, Laplace):
            return Undefined("Only under a Gaussian prior is the posterior Normal, with a band to draw.")
        if not isinstance(self.map, Unique):
            return Undefined(self.map.reason)
        z, means = self.squares.scale.z(as_numbers("x", x)), self.squares.triangle[0]
        centred = z[..., None] ** np.arange(1, self.degree + 1) - means[1 : self.degree + 1] / means[0]
        _, s, Vt = np.linalg.svd(_centred(self.squares, self.degree)[0])
        precisions = np.pad(s, (0, self.degree - len(s))) ** 2 + self.strength
        variance = 1 / self.squares.n + (np.square(centred @ Vt.T) / precisions).sum(axis=-1)
        return np.asarray(self.sigma * np.sqrt(variance + noise))

    def _repr_html_(self) -> str:
        columns = [each.value.coef if isinstance(each, Unique) else [each] for each in (self.mle, self.map)]
        rows = [(f"w{power}", *pair) for power, pair in enumerate(zip_longest(*columns, fillvalue=""))]
        caption = f"The weights of the scaled x's powers, from {self.data.n:,} points."
        return _notebook.table(caption, ("", "MLE", "MAP"), rows, len(rows))


def fit(x: ArrayLike, y: ArrayLike, degree: int, prior: Prior, sigma: float = 1) -> Fit:
    """Fit a polynomial to points whose y has Normal noise. The intercept has a flat prior.

    Parameters
    ----------
    x : numbers or dates
    degree : int
        From 0 to 15.
    sigma : float
        The noise's standard deviation. The MLE does not depend on it.

    Returns
    -------
    Fit
        The MLE is least squares, and is `NotUnique` with fewer distinct x than weights.

    Examples
    --------
    >>> np.round(fit([0, 1, 2, 3, 4], [1, 3, 2, 5, 4], 3, Laplace(1)).map.value.coef, 6)
    array([3. , 1.2, 0. , 0. ])
    """
    if not isinstance(prior, Gaussian | Laplace):
        raise InputError("The prior must be regression.Gaussian(sd) or regression.Laplace(scale).")
    degree = checks.count("The degree", degree, high=MAX_DEGREE)
    data, sigma = points(x, y), checks.number("σ", sigma, MIN_WIDTH, MAX_WIDTH)
    return Fit(data, squares(*data.arrays), degree, prior, sigma)


def estimate(sums: Squares, degree: int, prior: Prior | None = None, sigma: float = 1) -> Estimate:
    """The MAP or, without a prior, the MLE."""
    if not sums.n:
        return Estimate(_NO_POINTS)
    A, b = _centred(sums, degree)
    strength = prior.strength(sigma) if prior else 0.0
    rounding = _ROUNDING * float(np.linalg.norm(sums.triangle[:, -1]))
    if isinstance(prior, Laplace):
        weights, is_unique = lasso.solve(A, b, strength / 2) or (None, False)
        if weights is not None and weights.any() and np.linalg.cond(A[:, weights != 0]) > _WORST_CONDITION:
            weights = None
    else:
        weights, is_unique = _ridge(A, b, strength, rounding), prior is not None or len(A) == degree
    curve = None
    if weights is not None:
        means = sums.triangle[0] / sums.triangle[0, 0]
        intercept = sums.level + (means[-1] - means[1 : degree + 1] @ weights)
        if abs(intercept) < rounding / math.sqrt(sums.n):
            intercept = 0
        curve = Curve((float(intercept), *(weights + 0.0).tolist()), sums.scale)
    if prior is None and not is_unique:
        return Estimate(_too_few(sums, degree), curve)
    if curve is None:
        return Estimate(_BUNCHED)
    if not is_unique:
        return Estimate(NotUnique("At so few x, some powers can stand in for others at no cost."), curve)
    return Estimate(Unique(curve), curve)


def _centred(sums: Squares, degree: int) -> tuple[Floats, Floats]:
    """The problem without its intercept. It has a row for each weight that the points can fix."""
    rows = sums.triangle[1 : min(degree + 1, len(sums.places))]
    return rows[:, 1 : degree + 1], rows[:, -1]


def _ridge(A: Floats, b: Floats, strength: float, rounding: float) -> Floats | None:
    """With no strength this is least squares, and of several solutions the one with the smallest weights."""
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    if s.size and s[0] > _WORST_CONDITION * math.hypot(s[-1], math.sqrt(strength)):
        return None
    gains = s / (s**2 + strength)
    weights = Vt.T @ (gains * (U.T @ b))
    return np.where(np.abs(weights) < rounding * gains[:1].sum(), 0.0, weights)


def _too_few(sums: Squares, degree: int) -> NotUnique:
    distinct = len(sums.places)
    if distinct == 1:
        cause = "One point can’t fix a slope" if sums.n == 1 else "Every point has the same x"
    else:
        things = "points" if distinct == sums.n else "different values of x"
        cause = f"{distinct} {things} can’t fix {degree + 1} weights"
    more = "points" if distinct == sums.n else "points at other x"
    return NotUnique(
        f"{cause}, so many curves fit equally well. Add {more}, or lower the degree to {distinct - 1}."
    )
