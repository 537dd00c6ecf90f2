"""The one rule for maximising ∏ θⱼ^eⱼ over probabilities, which serves coins and classes, MLE and MAP."""

import math
from collections.abc import Sequence
from fractions import Fraction

from mapmle_core.results import Maximum, NotUnique, Unbounded, Undefined, Unique

TIE = 1e-11  # Log densities this close differ by rounding alone.
NO_WEIGHTED_AVERAGE = Undefined(
    "The MAP is a weighted average only when there is data and the prior has one peak."
)


def exponents(counts: Sequence[int], shapes: Sequence[float]) -> tuple[float, ...]:
    """count + shape − 1, with the whole numbers subtracted first so that a tiny shape keeps its digits."""
    return tuple((count - 1) + shape for count, shape in zip(counts, shapes, strict=True))


def maximise(powers: Sequence[float], *, if_flat: str, if_unbounded: str) -> Maximum[tuple[float, ...]]:
    """Unbounded if any power is negative, not unique if all are 0, and otherwise e / Σe."""
    if min(powers) < 0:
        return Unbounded(if_unbounded)
    total = math.fsum(powers)
    if total == 0:
        return NotUnique(if_flat)
    return Unique(tuple(power / total for power in powers))


def among_peaks(ties: Sequence[float]) -> Maximum[float]:
    """The maximum, given the values of θ whose log densities are within `TIE` of the highest."""
    if len(ties) == 1:
        return Unique(ties[0])
    listed = " and ".join(f"{tie:.3f}" for tie in ties)
    return NotUnique(f"The peaks at θ = {listed} are equally high, so neither is the one best.", tuple(ties))


def data_share(n: int, shapes: Sequence[float]) -> float | Undefined:
    """The MLE's weight in the MAP, where the MAP is a weighted average of the MLE and one prior mode."""
    imaginary = math.fsum(shape - 1 for shape in shapes)
    if n == 0 or min(shapes) < 1 or imaginary == 0:
        return NO_WEIGHTED_AVERAGE
    return n / (n + imaginary)


def as_typed(value: float) -> Fraction:
    """The decimal that a float prints as: 0.1 is one tenth, not its nearest binary fraction."""
    return Fraction(repr(float(value)))


def without_noise(value: float) -> float:
    """The result of a search, to the ten digits that it is good for. Noise could turn a shape of 1 into a spike."""
    return float(f"{value:.10g}")


def spike_reason(ends: Sequence[str]) -> str:
    towards = " and ".join(ends)
    return f"A shape below 1 makes the density climb without limit towards {towards}, so no point is the highest."
