"""Events, reduced to their count and the exposure in which they happened."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from mapmle_core import checks
from mapmle_core.limits import MAX_EXPOSURE, MIN_EXPOSURE
from mapmle_core.results import InputError

Kind: TypeAlias = Literal["counts", "waits"]
KINDS: tuple[Kind, ...] = ("counts", "waits")
Entry: TypeAlias = tuple[int, float]


@dataclass(frozen=True)
class Events:
    """A number of events, and how long they were watched for.

    Parameters
    ----------
    exposure : float
        Time, area or distance, in any one unit. An exposure of 0 means no data, and can hold no events.
    entries : tuple of (count, exposure)
        The observations in order, or empty if only the totals are known.
    kind : "counts" or "waits"
        Among waits, a finished one is the entry (1, t) and one still running is (0, t).

    Examples
    --------
    >>> Events(count=11, exposure=4) == Events.from_counts([6, 2, 2, 1])
    True
    """

    count: int
    exposure: float
    entries: tuple[Entry, ...] = field(default=(), compare=False, repr=False)
    kind: Kind = field(default="counts", compare=False, repr=False)

    def __post_init__(self) -> None:
        checks.choice("The kind of data", self.kind, KINDS)
        object.__setattr__(self, "count", checks.count("The number of events", self.count))
        exposure = checks.number("The exposure", self.exposure, 0, MAX_EXPOSURE)
        object.__setattr__(self, "exposure", int(exposure) if exposure.is_integer() else exposure)
        if exposure == 0 and self.count:
            raise InputError("Events need some time to happen in, but the exposure is 0.")
        if exposure:
            checks.number("The exposure", exposure, MIN_EXPOSURE)
        if self.entries and _totals(self.entries) != (self.count, exposure):
            raise InputError("The entries must add up to the count and the exposure.")

    @classmethod
    def from_entries(cls, entries: Iterable[Entry], kind: Kind = "counts") -> "Events":
        """Events from (count, exposure) pairs, in their order."""
        checked = tuple(
            (checks.count("A count", count), checks.number("A time", exposure, 0, MAX_EXPOSURE))
            for count, exposure in entries
        )
        count, exposure = _totals(checked)
        return cls(count, exposure, checked if exposure else (), kind)

    @classmethod
    def from_counts(cls, counts: Iterable[int]) -> "Events":
        """Events from the count in each of several equal periods. The rate is then per period.

        Examples
        --------
        >>> Events.from_counts([6, 2, 2, 1])
        Events(count=11, exposure=4)
        """
        return cls.from_entries((count, 1) for count in counts)

    @classmethod
    def from_waits(cls, waits: Iterable[float], unfinished: Iterable[float] = ()) -> "Events":
        """Events from the waits between them.

        Parameters
        ----------
        waits : iterable of float
            The waits that ended in an event.
        unfinished : iterable of float
            The waits that are still running. They add to the exposure, but not to the count.

        Examples
        --------
        >>> Events.from_waits([2, 3, 1], unfinished=[5])
        Events(count=3, exposure=11)
        """
        return cls.from_entries([*((1, t) for t in waits), *((0, t) for t in unfinished)], "waits")

    @property
    def n(self) -> int:
        """The number of entries. Totals alone are one entry."""
        return len(self.entries) or int(self.exposure > 0)

    @property
    def ordered(self) -> bool:
        return len(self.entries) == self.n

    def prefixes(self, sizes: Sequence[int]) -> Iterator["Events"]:
        """The totals after each of these numbers of entries. Until some time has passed, there is no data."""
        checks.ordered(self.ordered)
        for size in sizes:
            count, exposure = _totals(self.entries[:size])
            yield Events(count, exposure, kind=self.kind) if exposure >= MIN_EXPOSURE else Events(0, 0)

    def then(self, later: "Events") -> "Events":
        """These events followed by `later`. The order is kept if both have one and are of one kind."""
        if not (self.n and later.n):
            return later if later.n else self
        if self.ordered and later.ordered and self.kind == later.kind:
            entries = self.entries + later.entries
            return Events(*_totals(entries), entries, self.kind)
        return Events(self.count + later.count, self.exposure + later.exposure, kind=self.kind)


def _totals(entries: Sequence[Entry]) -> Entry:
    return sum(count for count, _ in entries), math.fsum(exposure for _, exposure in entries)
