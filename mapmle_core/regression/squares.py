"""Least squares, boiled down by QR to a few rows that serve every degree and every prior."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mapmle_core._distributions.curve import Floats

MAX_DEGREE = 15
_BLOCK = 2_000  # So many rows stay in the processor's cache, which keeps the time linear in the rows.


@dataclass(frozen=True)
class Scale:
    """z = (x − centre) / radius takes the data to the range from −1 to 1."""

    centre: float = 0
    radius: float = 1

    @classmethod
    def of(cls, x: Floats) -> Self:
        if not x.size:
            return cls()
        centre, radius = float(x.max() + x.min()) / 2, float(x.max() - x.min()) / 2
        return cls(centre, radius or max(abs(centre), 1))  # Constant x has z = 0 at any radius.

    def z(self, x: Floats) -> Floats:
        return (x - self.centre) / self.radius


@dataclass(frozen=True, eq=False)
class Squares:
    """`triangle` is the R of the columns 1, z, …, z¹⁵ and y − `level`. Any weights leave the same sum of squared
    errors on its rows as on the points. Its first row holds the means, and the others are the centred problem.
    """

    triangle: Floats
    n: int
    places: frozenset[float]  # The distinct z, or enough of them for the highest degree.
    scale: Scale
    level: float  # Taking y's usual size off first keeps the digits of, say, 1e12 + noise.

    def error(self, coef: Floats) -> float:
        """The sum of squared errors under these weights."""
        centred = np.concatenate([[coef[0] - self.level], coef[1:]])
        return float(np.square(self.triangle[:, : len(coef)] @ centred - self.triangle[:, -1]).sum())

    def least_error(self, degree: int) -> float:
        """The MLE's sum of squared errors. What rounding leaves of a perfect fit is 0."""
        y = self.triangle[:, -1]
        left = float(np.square(y[min(degree + 1, len(self.places)) :]).sum())
        return left if left > 1e-26 * float(np.square(y).sum()) else 0.0

    def disturbed(self, noise: Floats) -> Self:
        """As if noise were added to y. Q is orthogonal, so independent Normal noise stays just that."""
        triangle = self.triangle.copy()
        triangle[: len(noise), -1] += noise
        return replace(self, triangle=triangle)


def squares(x: Floats, y: Floats, like: Squares | None = None) -> Squares:
    """`like` lends its scale and level, so that a part of the data can be compared with the whole."""
    scale, level = (like.scale, like.level) if like else (Scale.of(x), float(np.median(y)) if y.size else 0)
    z, blocks = scale.z(x), []
    for start in range(0, len(z), _BLOCK):
        rows = slice(start, start + _BLOCK)
        columns = np.column_stack([np.vander(z[rows], MAX_DEGREE + 1, increasing=True), y[rows] - level])
        blocks.append(_triangle(columns))
    return Squares(_stacked(blocks), len(z), frozenset(np.unique(z)[: MAX_DEGREE + 1].tolist()), scale, level)


def joined(parts: Sequence[Squares]) -> Squares:
    """The parts must share their scale and level."""
    places = frozenset[float]().union(*(part.places for part in parts))
    triangle = _stacked([part.triangle for part in parts])
    return replace(parts[0], triangle=triangle, n=sum(part.n for part in parts), places=places)


def _stacked(triangles: Sequence[Floats]) -> Floats:
    """Rows of zeros make the result square even for a few points."""
    return _triangle(np.vstack([*triangles, np.zeros((MAX_DEGREE + 2, MAX_DEGREE + 2))]))


def _triangle(rows: Floats) -> Floats:
    return np.asarray(np.linalg.qr(rows, mode="r"))
