"""The lasso, solved exactly. Powers of z are so alike that coordinate descent would crawl."""

import numpy as np
from scipy.linalg import solve_triangular
from scipy.optimize import nnls

from mapmle_core._distributions.curve import Floats

_MOST_STEPS = 200
_TIE = 1e-9


def solve(A: Floats, b: Floats, t: float) -> tuple[Floats, bool] | None:
    """The w that minimises ½‖Aw − b‖² + t Σ|w|, and whether no other does. None if rounding hides it.

    This is an active-set method. While the signs of the weights are fixed the problem is least squares, so each
    step solves that, and then drops a weight that has crossed 0 or takes in the one that pulls hardest.
    """
    if np.abs(A.T @ b).max(initial=0) <= t * (1 + _TIE):
        return np.zeros(A.shape[1]), True
    w = _first_guess(A, b, t)
    signs = np.sign(w)
    for _ in range(_MOST_STEPS):
        active = np.flatnonzero(signs)
        Q, R = np.linalg.qr(A[:, active], mode="complete")
        size = len(active)
        inside, outside, R = Q[:, :size], Q[:, size:], R[:size]
        push = solve_triangular(R, signs[active], trans="T", check_finite=False)
        target = np.zeros_like(w)
        target[active] = solve_triangular(R, inside.T @ b - t * push, check_finite=False)
        if (target * signs < 0).any():
            w = _up_to_a_zero(w, target - w, signs)
            signs = np.sign(w)
            continue
        # Each column's pull is Aᵀ(b − Aw) / t, written so that nothing cancels when t is tiny.
        w, apart = target, outside.T @ A
        is_spanned = np.linalg.norm(apart, axis=0) <= 1e-14 * np.linalg.norm(A, axis=0)
        apart[:, is_spanned] = 0
        pull = np.where(signs, 0, A.T @ (inside @ push) + apart.T @ (outside.T @ b) / t)
        best = np.abs(pull).argmax()
        if abs(pull[best]) <= 1 + _TIE:
            tied = (apart * np.sign(pull))[:, np.abs(pull) >= 1 - _TIE]
            return w, len(A) == len(w) or not _can_cancel(tied)
        signs[best] = np.sign(pull[best])
        if is_spanned[best]:  # It takes another's place: the curve stays, and the penalty falls.
            swap = np.zeros_like(w)
            swap[best] = signs[best]
            swap[active] = -signs[best] * solve_triangular(R, inside.T @ A[:, best], check_finite=False)
            w = _up_to_a_zero(w, swap, signs)
            signs = np.sign(w)
    return None


def _first_guess(A: Floats, b: Floats, t: float) -> Floats:
    """The lasso's dual is a projection, which one call of non-negative least squares finds to a few digits."""
    size, count = np.linalg.norm(b), A.shape[1]
    bounds = (np.concatenate([A.T @ b, -A.T @ b]) - t) / size
    system = np.vstack([np.hstack([A, -A]), bounds])
    try:
        v = nnls(system, np.eye(len(system))[-1], maxiter=10 * _MOST_STEPS)[0]
    except RuntimeError:
        return np.zeros(count)
    w: Floats = size * (v[:count] - v[count:]) / max(1 - bounds @ v, 0.5)
    return w if np.linalg.matrix_rank(A[:, w != 0]) == np.count_nonzero(w) else np.zeros(count)


def _up_to_a_zero(w: Floats, direction: Floats, signs: Floats) -> Floats:
    """Move from w until the first weight reaches 0."""
    shrinking = np.flatnonzero(direction * signs < 0)
    steps = -w[shrinking] / direction[shrinking]
    moved: Floats = w + steps.min() * direction
    moved[shrinking[steps.argmin()]] = 0
    return moved


def _can_cancel(columns: Floats) -> bool:
    """Whether some average of the columns is 0. Weight can then move onto them at no cost."""
    if not columns.shape[1]:
        return False
    system = np.vstack([columns, np.ones(columns.shape[1])])
    return bool(nnls(system, np.eye(len(system))[-1])[1] < _TIE)
