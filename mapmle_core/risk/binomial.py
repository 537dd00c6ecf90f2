"""Binomial chances, for one θ in full or for many θ where they matter."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln, xlog1py, xlogy

from mapmle_core._distributions.curve import Floats

MAX_TOSSES = 10_000

_LOG_FACTORIAL: Floats = gammaln(np.arange(MAX_TOSSES + 1) + 1.0)


@dataclass(frozen=True, eq=False)
class Windows:
    """A row per θ: a run of head counts around nθ, and their chances."""

    heads: NDArray[np.intp]
    chances: Floats


def log_chances(theta: float, n: int) -> Floats:
    """For 0 to n heads. Only what is impossible gets −inf."""
    heads = np.arange(n + 1)
    return np.asarray(_log_ways(n) + xlogy(heads, theta) + xlog1py(n - heads, -theta))


def windows(thetas: Floats, n: int) -> Windows:
    # By Hoeffding's inequality, less than 2·exp(−50) of the mass lies over 5√n heads from the mean.
    reach = math.ceil(5 * math.sqrt(n)) + 1
    width = min(2 * reach + 1, n + 1)
    first = np.minimum(np.maximum((n * thetas).astype(np.intp) - reach, 0), n + 1 - width)
    heads = first[:, None] + np.arange(width)
    with np.errstate(divide="ignore"):
        # A finite stand-in for log 0, so that 0 · log 0 is 0.
        log_heads, log_tails = np.maximum([np.log(thetas), np.log1p(-thetas)], -1e300)[:, :, None]
    chances = np.exp(_log_ways(n)[heads] + heads * log_heads + (n - heads) * log_tails)
    return Windows(heads, chances / chances.sum(axis=1, keepdims=True))


def _log_ways(n: int) -> Floats:
    return np.asarray(_LOG_FACTORIAL[n] - _LOG_FACTORIAL[: n + 1] - _LOG_FACTORIAL[n::-1])
