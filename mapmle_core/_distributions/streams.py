"""Seeded random numbers that can be resumed, so that a link replays a simulation."""

import numpy as np

from mapmle_core import checks
from mapmle_core._distributions.curve import Floats
from mapmle_core.limits import MAX_ROWS

MAX_SEED = 2**32 - 1


def uniforms(seed: int, start: int, size: int) -> Floats:
    """Draws `start` to `start + size` of the seed's stream, in (0, 1): ten single draws equal one of ten."""
    stream = np.random.PCG64(checks.count("The seed", seed, high=MAX_SEED))
    stream.advance(start)
    # Raw bits, because numpy promises that they stay the same from version to version.
    bits = stream.random_raw(checks.count("The number of draws", size, high=MAX_ROWS)) >> np.uint64(12)
    return (bits + 0.5) / 2.0**52


def secrets(seed: int, size: int) -> Floats:
    """Draws for choosing a hidden truth, from a part of the stream that no simulation reaches."""
    return uniforms(seed, 2**100, size)
