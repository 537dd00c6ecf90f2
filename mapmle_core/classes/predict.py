"""Labels not yet seen, and what a prediction of them costs."""

import math
from collections.abc import Sequence

import numpy as np
import scipy

from mapmle_core import checks
from mapmle_core._distributions import streams
from mapmle_core.classes.data import Counts
from mapmle_core.results import InputError


def loss_from_indices(data: Counts, shares: Sequence[float]) -> float:
    """−Σ log θ_y: look up each example's own class."""
    seen = [(count, share) for count, share in zip(data.counts, shares, strict=True) if count]
    return math.fsum(count * -math.log(share) if share else math.inf for count, share in seen)


def loss_from_one_hot(data: Counts, shares: Sequence[float]) -> float:
    """−Σ Σⱼ yⱼ log θⱼ: multiply by each example's one-hot vector, with 0 · log 0 = 0."""
    one_hot = np.eye(len(shares))
    per_class = -scipy.special.xlogy(one_hot, shares).sum(axis=1)
    counts = np.array(data.counts, dtype=float)
    return float(counts[counts > 0] @ per_class[counts > 0]) + 0.0


def normalised(weights: Sequence[float], classes: int) -> tuple[float, ...]:
    if len(weights) != classes:
        raise InputError(f"There are {classes} classes but {len(weights)} true weights.")
    total = math.fsum(checks.number("A weight", weight, 0) for weight in weights)
    if total == 0:
        raise InputError("At least one true weight must be above 0.")
    return tuple(weight / total for weight in weights)


def simulate(data: Counts, shares: Sequence[float], seed: int, draws: int) -> Counts:
    """`data` followed by more labels, drawn with these probabilities."""
    edges = np.cumsum(shares)
    drawn = np.searchsorted(edges / edges[-1], streams.uniforms(seed, data.n, draws))
    counts = np.array(data.counts) + np.bincount(drawn, minlength=len(shares))
    sequence = (*data.sequence, *drawn.tolist()) if data.ordered else ()
    return Counts(data.labels, tuple(counts.tolist()), sequence)


def secret_shares(seed: int, classes: int) -> tuple[float, ...]:
    return normalised(np.ceil(streams.secrets(seed, classes) * 9).tolist(), classes)
