"""How many messages naive Bayes gets right when they are held out of its training."""

from collections.abc import Sequence

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core.naive_bayes.data import Bags, by_class
from mapmle_core.naive_bayes.model import leaders, log
from mapmle_core.results import Undefined

FOLDS = 5


def held_out(bags: Bags, alphas: Sequence[float]) -> Floats | Undefined:
    """The accuracy under each α of at least 1; α = 1 gives the MLE's. A tie or no verdict counts as wrong.

    Every fifth message of each class is held out in turn, and takes its words out of the vocabulary with it.
    """
    sizes = np.bincount(bags.y)
    if sizes.min() < 2:
        return Undefined("Each class needs two messages, so that one can be held out.")
    fold = np.argsort(np.argsort(bags.y, kind="stable")) % FOLDS
    right = np.zeros(len(alphas))
    for held in (fold == each for each in np.unique(fold)):
        test, y = bags.matrix[held], bags.y[held]
        own = by_class(test, y, range(len(sizes)))
        counts, rest = bags.counts - own, sizes - np.bincount(y, minlength=len(sizes))
        is_known = counts.any(axis=0)
        used = np.flatnonzero(is_known & own.any(axis=0))
        test, seen, lengths = test[:, used], counts[:, used].T, counts.sum(axis=1)
        for index, alpha in enumerate(alphas):
            totals = lengths + (alpha - 1) * is_known.sum()
            # A class without words has no shares, so only a message without known words gets a verdict.
            shares = (seen + (alpha - 1)) / totals if totals.all() else np.zeros_like(seen)
            best = leaders(log(rest / rest.sum()) + test @ log(shares))
            right[index] += (best[np.arange(len(y)), y] & (best.sum(axis=1) == 1)).sum()
    return right / len(bags.y)
