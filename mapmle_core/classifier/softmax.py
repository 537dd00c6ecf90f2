"""The softmax cross-entropy and its derivatives. Scores have a row per class and a column per example.

Nothing here forms 1 − p by subtraction: with separable classes the optimum turns on probabilities
that are far closer to 1 than a float can show.
"""

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core.classifier.data import Indices


def log_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=0)
    is_top = shifted == 0
    # The sum of exp(shifted), less the 1 from one top score. Any scores that tie with it still count.
    others = (np.exp(shifted) - is_top).sum(axis=0) + (is_top.sum(axis=0) - 1)
    result: Floats = shifted - np.log1p(others)
    return result


def summed_loss(log_p: Floats, y: Indices) -> float:
    return abs(float(log_p[y, np.arange(len(y))].sum()))


def residuals(p: Floats, y: Indices) -> Floats:
    """The probabilities minus the one-hot labels: the loss's gradient in the scores."""
    result = p.copy()
    true = y, np.arange(len(y))
    result[true] = 0
    result[true] = -result.sum(axis=0)
    return result


def derivatives(p: Floats, y: Indices, design: Floats) -> tuple[Floats, Floats]:
    """Gradient and Hessian of the summed loss in the flattened weights, where scores = weights @ design."""
    classes, width = len(p), len(design)
    hessian = np.zeros((classes, width, classes, width))
    for j in range(classes):
        for k in range(j):
            block = (design * (p[j] * p[k])) @ design.T
            hessian[j, :, k] = hessian[k, :, j] = -block
            hessian[j, :, j] += block
            hessian[k, :, k] += block
    return (residuals(p, y) @ design.T).ravel(), hessian.reshape(classes * width, -1)
