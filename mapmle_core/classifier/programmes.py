"""Two questions for linear programmes, which an optimiser cannot answer: is there a best fit? Only one?"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linprog

from mapmle_core._distributions.curve import Floats
from mapmle_core.classifier.data import Indices

BATCH = 150
FEASIBLE = 1e-9
POSITIVE = 1e-7


@dataclass(frozen=True)
class Separation:
    """Two classes that a straight boundary parts. If not `certain`, they may overlap by a hair."""

    classes: tuple[int, int]
    certain: bool


def separation(design: Floats, y: Indices, classes: int) -> Separation | None:
    """Look for weights with every margin (w_y − w_k)·x ≥ 0 and one > 0.

    Few of the margins ever bind, so the programme starts with none and takes in the worst offenders.
    That keeps each call to the solver short, even for thousands of rows.
    """
    # Scaling a coordinate or an example changes no margin's sign, and keeps outliers from hiding the rest.
    typical = [np.median(size[size > 1e-13]) for size in np.abs(design)]
    points = design.T / typical
    points /= np.abs(points).max(axis=1, keepdims=True)
    row, rival = np.nonzero(y[:, None] != np.arange(classes))
    # Only differences between classes matter, so class 0's weights are held at 0.
    contrast = np.eye(classes)[y[row], 1:] - np.eye(classes)[rival, 1:]
    margins_of = (contrast[:, :, None] * points[row, None, :]).reshape(len(row), -1)
    total = margins_of.sum(axis=0)
    included = np.zeros(len(row), dtype=bool)
    included[np.linspace(0, len(row) - 1, BATCH).astype(int)] = True
    while True:
        margins = margins_of @ _maximise(total, margins_of[included], [(-1, 1)] * len(total))
        offenders = np.flatnonzero((margins < -1e-13) & ~included)
        if not offenders.size:
            break
        included[offenders[np.argsort(margins[offenders])[:BATCH]]] = True
    if margins.max() < POSITIVE:
        return None
    pair = np.minimum(y[row], rival) * classes + np.maximum(y[row], rival)
    clear_share = np.bincount(pair, margins >= POSITIVE) / np.maximum(np.bincount(pair), 1)
    return Separation(divmod(int(clear_share.argmax()), classes), certain=bool(margins.min() > -1e-13))


def lasso_ties(design: Floats, weights: Floats, slopes: Floats, rank: int) -> bool:
    """Whether other L1 optima exist, beyond a shift common to all classes.

    Arrays leave out the intercept; `slopes` are minus the loss's gradient over each weight's cost. Every optimum
    gives the same probabilities, and has weight only where the slope is ±1, with that sign.
    """
    classes, width = weights.shape
    centred = design - design.mean(axis=1, keepdims=True)
    # Moving the weights changes the scores only along these directions.
    directions = np.linalg.svd(centred, full_matrices=False)[0][:, :rank].T
    same_scores = np.kron(np.eye(classes)[1:] - np.eye(classes)[0], directions)
    tight = np.abs(slopes) > 1 - 1e-6
    low = np.where((weights != 0) | (tight & (slopes < 0)), -1, 0).ravel()
    high = np.where((weights != 0) | (tight & (slopes > 0)), 1, 0).ravel()
    # The probe is made of irregular numbers, so that no direction of ties is at right angles to it.
    probe = np.sin(np.arange(1.0, weights.size + 1) ** 2).reshape(classes, width)
    probe = (probe - probe.mean(axis=0)).ravel()
    constraints = np.vstack([same_scores, -same_scores])
    bounds = list(zip(low.tolist(), high.tolist(), strict=True))
    return any(aim @ _maximise(aim, constraints, bounds) > 1e-5 for aim in (probe, -probe))


def _maximise(aim: Floats, nonnegative: Floats, bounds: list[tuple[int, int]]) -> Floats:
    """The x within bounds that maximises aim·x while nonnegative @ x ≥ 0."""
    for method in ("highs-ds", "highs-ipm"):
        options = {"primal_feasibility_tolerance": FEASIBLE, "presolve": False, "time_limit": 10}
        result = linprog(
            -aim, -nonnegative, np.zeros(len(nonnegative)), bounds=bounds, method=method, options=options
        )
        if result.success:
            return np.asarray(result.x, dtype=np.float64)
    raise FloatingPointError(result.message)
