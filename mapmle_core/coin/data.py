"""Coin flips, reduced to their counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from mapmle_core import checks
from mapmle_core.results import InputError


@dataclass(frozen=True)
class Flips:
    """Counts of heads and tails.

    Parameters
    ----------
    sequence : str
        The flips in order, such as "HHT", or empty if the order is unknown.

    Examples
    --------
    >>> Flips(heads=2, tails=1).n
    3
    """

    heads: int
    tails: int
    sequence: str = field(default="", compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "heads", checks.count("The number of heads", self.heads))
        object.__setattr__(self, "tails", checks.count("The number of tails", self.tails))
        tally = (self.sequence.count("H"), self.sequence.count("T"), len(self.sequence))
        if self.sequence and tally != (self.heads, self.tails, self.n):
            raise InputError("The sequence must be made of H and T, and agree with the counts.")

    @classmethod
    def from_sequence(cls, sequence: str) -> "Flips":
        return cls(sequence.count("H"), sequence.count("T"), sequence)

    @property
    def n(self) -> int:
        return self.heads + self.tails

    @property
    def ordered(self) -> bool:
        return len(self.sequence) == self.n

    def prefixes(self, sizes: Sequence[int]) -> Iterator["Flips"]:
        """The counts after each of these numbers of flips."""
        checks.ordered(self.ordered)
        for size in sizes:
            yield Flips(self.sequence.count("H", 0, size), self.sequence.count("T", 0, size))

    def then(self, later: "Flips") -> "Flips":
        """These flips followed by `later`. The order is kept if both have one."""
        sequence = self.sequence + later.sequence if self.ordered and later.ordered else ""
        return Flips(self.heads + later.heads, self.tails + later.tails, sequence)
