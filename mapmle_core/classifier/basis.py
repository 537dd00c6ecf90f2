"""Well-scaled coordinates for features in any units, and the features that repeat others."""

from dataclasses import dataclass

import numpy as np

from mapmle_core._distributions.curve import Floats

ROUNDING = 32 * float(np.finfo(float).eps)


@dataclass(frozen=True, eq=False)
class Basis:
    """`design` has a row per coordinate, (X − origin) @ to_features, and then a row of ones."""

    design: Floats
    to_features: Floats
    origin: Floats
    redundant: tuple[int, ...] = ()  # These features are constant, or combinations of the others.

    def in_features(self, weights: Floats) -> tuple[Floats, Floats]:
        """The coefficients and intercepts, for the features as given, of weights on `design`."""
        coef = weights[:, :-1] @ self.to_features.T
        intercept = weights[:, -1] - coef @ self.origin
        return coef, intercept - intercept.mean()


def per_feature(X: Floats) -> Basis:
    """One coordinate for each feature that varies, so that a zero weight stays exactly zero."""
    origin = np.median(X, axis=0)
    varies = np.ptp(X, axis=0) > 0
    to_features = np.eye(X.shape[1])[:, varies] / X.std(axis=0)[varies]
    return Basis(np.vstack([((X - origin) @ to_features).T, np.ones(len(X))]), to_features, origin)


def uncorrelated(X: Floats) -> Basis:
    """Uncorrelated coordinates. Of the coefficients that give equal scores, it maps to the smallest."""
    n, width = X.shape
    middle = np.median(X, axis=0)
    shifted = X - middle  # A constant feature becomes exactly 0, as it might not after subtracting its mean.
    centred = shifted - shifted.mean(axis=0)
    magnitude = np.sqrt(np.square(X).mean(axis=0))
    rows = np.zeros((0, n))
    parts = np.zeros((width, width))  # These satisfy centred = rows.T @ parts.
    kept: list[int] = []
    # Gram-Schmidt takes the widest feature first, so that a narrow feature's large penalty falls on few
    # coordinates. Each projection is done twice, to remove what rounding left the first time.
    for j in np.argsort(-centred.std(axis=0), kind="stable").tolist():
        rest, rank = centred[:, j], len(kept)
        for _ in range(2):
            along = rows @ rest / n
            parts[:rank, j] += along
            rest = rest - along @ rows
            rest = rest - rest.mean()
        combination = np.linalg.solve(parts[:rank, kept], parts[:rank, j])
        size = float(rest.std())
        if size > ROUNDING * (magnitude[j] + np.abs(combination) @ magnitude[kept]):
            parts[rank, j] = size
            rows = np.vstack([rows, rest / size])
            kept.append(j)
    parts = parts[: len(kept)]
    inverse = np.linalg.inv(parts[:, kept])
    combinations = inverse @ parts
    combinations[:, kept] = np.eye(len(kept))
    to_features = combinations.T @ np.linalg.solve(combinations @ combinations.T, inverse)
    # Centring on the median keeps the bulk of the data apart from the intercept when there are outliers.
    offset = np.median(rows, axis=1)
    origin = middle + shifted.mean(axis=0) + offset @ parts
    redundant = tuple(j for j in range(width) if j not in kept)
    return Basis(np.vstack([rows - offset[:, None], np.ones(n)]), to_features, origin, redundant)
