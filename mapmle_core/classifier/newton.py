"""Newton's method for softmax regression with a quadratic penalty, an L1 penalty or none.

There are at most 55 weights, so the exact Hessian is cheap, and the size of a Newton step says
how far away the optimum is, which a small gradient does not.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mapmle_core._distributions.curve import Floats
from mapmle_core.classifier import softmax
from mapmle_core.classifier.data import Indices

MAX_STEPS = 200
# A step that changes the scores by less than this is the last. Taking it about squares the error.
TOLERANCE = 1e-7
MAX_CONDITION = 1e11  # Beyond this, rounding alone could move the weights in their fifth digit.
DAMPING = 1e-13  # This lets the L1 step slide along directions in which the loss is flat.

Mask: TypeAlias = NDArray[np.bool_]
# From the weights, gradient and Hessian to the next weights and a test of their accuracy.
Proposal: TypeAlias = Callable[[Floats, Floats, Floats], tuple[Floats, Callable[[], bool]]]


def ridge(
    design: Floats, y: Indices, start: Floats, root: Floats, steps: int = MAX_STEPS
) -> tuple[Floats, bool]:
    """Minimise loss + ½‖centred weights @ root.T‖². Returns the weights, and whether they are the optimum."""
    classes = len(start)
    curvature = np.kron(np.eye(classes) - 1 / classes, root.T @ root)

    def penalty(weights: Floats) -> float:
        return float(np.square(_centred(weights) @ root.T).sum()) / 2

    def propose(weights: Floats, gradient: Floats, hessian: Floats) -> tuple[Floats, Callable[[], bool]]:
        free = np.ones(weights.shape, dtype=bool)
        free[_anchor(hessian, classes)] = False
        gradient = gradient + (_centred(weights) @ root.T @ root).ravel()
        reduced = (hessian + curvature)[np.ix_(free.ravel(), free.ravel())]
        target = weights.copy()
        target[free] -= _solve(reduced, gradient[free.ravel()])
        return _centred(target), lambda: _well_conditioned(reduced)

    return _descend(design, y, start, penalty, propose, steps)


def lasso(design: Floats, y: Indices, start: Floats, costs: Floats) -> tuple[Floats, bool]:
    """Minimise loss + Σ costs·|weights|. `costs` has one entry per row of `design`, 0 for the last."""
    classes, width = start.shape
    cost = np.tile(costs, classes)

    def penalty(weights: Floats) -> float:
        return float((np.abs(weights) * costs).sum())

    def propose(weights: Floats, gradient: Floats, hessian: Floats) -> tuple[Floats, Callable[[], bool]]:
        anchor = _anchor(hessian, classes)
        free = np.arange(weights.size) != anchor * width + width - 1
        damped = hessian + DAMPING * np.diag(np.diag(hessian))
        target = _lasso_step(weights.ravel(), gradient, damped, cost, free).reshape(classes, width)

        def trusted() -> bool:
            imbalance = np.where(
                target.ravel() == 0,
                np.abs(gradient) - cost,
                np.abs(gradient + cost * np.sign(target.ravel())),
            )
            if (imbalance <= 1e-5 * cost)[cost > 0].all():
                return True
            # A cost below the gradient's rounding error is harmless where the data alone fix the weights.
            moving = (target != 0) | (costs == 0)
            moving[anchor, moving.all(axis=0)] = False
            return _well_conditioned(hessian[np.ix_(moving.ravel(), moving.ravel())])

        return target, trusted

    return _descend(design, y, start, penalty, propose, MAX_STEPS)


def _descend(
    design: Floats,
    y: Indices,
    weights: Floats,
    penalty: Callable[[Floats], float],
    propose: Proposal,
    steps: int,
) -> tuple[Floats, bool]:
    def evaluate(weights: Floats) -> tuple[float, Floats]:
        log_p = softmax.log_softmax(weights @ design)
        return softmax.summed_loss(log_p, y) + penalty(weights), log_p

    value, log_p = evaluate(weights)
    for _ in range(steps):
        try:
            with np.errstate(over="raise", invalid="raise", divide="raise"):
                target, trusted = propose(weights, *softmax.derivatives(np.exp(log_p), y, design))
                step = target - weights
                change = np.abs(_centred(step) @ design)
                if (change <= TOLERANCE * (1 - log_p)).all():
                    return target, trusted()
                # Rounding in the objective must not veto the last, tiny steps.
                slack = 1e-14 * value * (1 + float(np.abs(weights).max()))
                for halvings in range(60):
                    trial = weights + step / 2**halvings
                    trial_value, trial_log_p = evaluate(trial)
                    if trial_value <= value + slack:
                        break
                else:
                    break
        except (np.linalg.LinAlgError, FloatingPointError):
            break
        weights, value, log_p = trial, trial_value, trial_log_p
    return weights, False


def _lasso_step(start: Floats, gradient: Floats, hessian: Floats, cost: Floats, free: Mask) -> Floats:
    """The exact minimum of the loss's quadratic model plus the L1 penalty, by an active-set method."""
    point, signs = start.copy(), np.sign(start)
    for _ in range(20 * len(point)):
        active = np.flatnonzero(free & ((signs != 0) | (cost == 0)))
        slope = gradient + hessian @ (point - start) + cost * signs
        move = -_solve(hessian[np.ix_(active, active)], slope[active])
        crossing = (cost[active] > 0) & (signs[active] * (point[active] + move) < 0)
        if crossing.any():
            reach = -point[active][crossing] / move[crossing]
            blocked = active[crossing][reach.argmin()]
            point[active] += reach.min() * move
            point[blocked] = signs[blocked] = 0
            if reach.min() == 0:  # Only rounding made the last weight active, so this is the minimum.
                return point
            continue
        point[active] += move
        slope = gradient + hessian @ (point - start)
        excess = np.where((signs == 0) & (cost > 0), np.abs(slope) - cost * (1 + 1e-9), 0)
        entering = excess.argmax()
        if excess[entering] <= 0:
            return point
        signs[entering] = -np.sign(slope[entering])
    raise np.linalg.LinAlgError("The active set did not settle.")


def _anchor(hessian: Floats, classes: int) -> int:
    """The class to hold still, since a shift common to all classes changes nothing.

    Holding the most entangled class leaves a separated class its own, accurate, block of the Hessian.
    """
    return int(np.diag(hessian).reshape(classes, -1)[:, -1].argmax())


def _centred(weights: Floats) -> Floats:
    result: Floats = weights - weights.mean(axis=0)
    return result


def _solve(matrix: Floats, vector: Floats) -> Floats:
    scale = 1 / np.sqrt(np.diag(matrix))
    result: Floats = scale * np.linalg.solve(matrix * scale * scale[:, None], vector * scale)
    return result


def _well_conditioned(matrix: Floats) -> bool:
    scale = 1 / np.sqrt(np.diag(matrix))
    return bool(np.linalg.eigvalsh(matrix * scale * scale[:, None])[0] > 1 / MAX_CONDITION)
