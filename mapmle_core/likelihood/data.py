"""Observations, each with the number of times that it was seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from mapmle_core._distributions.curve import Floats
from mapmle_core.coin import Flips
from mapmle_core.durations import Durations
from mapmle_core.results import InputError


@dataclass(frozen=True, eq=False)
class Sample:
    """`values[i]` was seen `times[i]` times. Among flips, heads is 1 and tails is 0."""

    values: Floats
    times: Floats
    are_flips: bool = False

    @classmethod
    def of(cls, values: Sequence[float] | Floats) -> "Sample":
        checked = Durations.from_values(values).values
        assert checked is not None
        return cls(checked, np.ones(len(checked)))

    @classmethod
    def of_flips(cls, flips: Flips) -> "Sample":
        if flips.ordered:
            is_heads = np.frombuffer(flips.sequence.encode(), np.uint8) == ord("H")
            return cls(is_heads.astype(float), np.ones(flips.n), are_flips=True)
        times = np.array([flips.heads, flips.tails], dtype=float)
        return cls(np.array([1.0, 0.0])[times > 0], times[times > 0], are_flips=True)

    @classmethod
    def of_durations(cls, data: Durations) -> "Sample":
        if data.values is None:
            raise InputError("Fitting by hand needs each value, and only their summary is known.")
        if len(data.unfinished):
            raise InputError("Fitting by hand takes finished values only. Leave out the unfinished ones.")
        return cls.of(data.values)

    @cached_property
    def n(self) -> int:
        return int(self.times.sum())

    @cached_property
    def total(self) -> float:
        return float(self.values @ self.times)

    @cached_property
    def log_total(self) -> float:
        """Σ log x."""
        return float(np.log(self.values) @ self.times)

    @cached_property
    def log_factorials(self) -> float:
        """Σ log x!."""
        return float(scipy.special.gammaln(self.values + 1) @ self.times)

    @cached_property
    def largest(self) -> float:
        return float(self.values.max())

    @cached_property
    def durations(self) -> Durations:
        return Durations.from_values(self.values)

    @cached_property
    def flips(self) -> Flips:
        if len(self.values) == self.n:
            return Flips.from_sequence(np.where(self.values == 1, b"H", b"T").tobytes().decode())
        return Flips(int(self.total), self.n - int(self.total))

    @cached_property
    def tally(self) -> "Sample":
        """Each distinct value once, from the smallest."""
        distinct, places = np.unique(self.values, return_inverse=True)
        return Sample(distinct, np.bincount(places, self.times).astype(float), self.are_flips)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Sample)
            and self.are_flips == other.are_flips
            and np.array_equal(self.values, other.values)
            and np.array_equal(self.times, other.times)
        )

    def __hash__(self) -> int:
        return hash((self.n, self.total))
