"""Named classes and how often each was seen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from mapmle_core import checks
from mapmle_core.limits import MAX_CLASSES, MAX_COUNT, MAX_LABEL_CHARACTERS
from mapmle_core.results import InputError


@dataclass(frozen=True)
class Counts:
    """How often each class was seen. It may hold fewer than the two classes that a fit needs.

    Parameters
    ----------
    counts : tuple of int
        One for each label. A class that is possible but not yet seen has the count 0.
    sequence : tuple of int
        The index of each observation's class in order, or empty if the order is unknown.

    Examples
    --------
    >>> Counts(("cat", "dog", "bird"), (5, 2, 0)).n
    7
    """

    labels: tuple[str, ...]
    counts: tuple[int, ...]
    sequence: tuple[int, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        labels = tuple(self.labels)
        if len(labels) > MAX_CLASSES:
            raise InputError(f"There are {len(labels):,} classes; the limit is {MAX_CLASSES:,}.")
        if len(labels) != len(self.counts):
            raise InputError(f"There are {len(labels)} labels but {len(self.counts)} counts.")
        for label in labels:
            if not isinstance(label, str) or not label.strip() or len(label) > MAX_LABEL_CHARACTERS:
                raise InputError(
                    f"A class needs a name of 1 to {MAX_LABEL_CHARACTERS} characters, "
                    f"not {checks.quoted(label)}."
                )
        if len(set(labels)) < len(labels):
            raise InputError(
                f"The class {checks.quoted(Counter(labels).most_common(1)[0][0])} appears twice."
            )
        counts = tuple(
            checks.count(f"The count of {checks.quoted(label)}", count)
            for label, count in zip(labels, self.counts, strict=True)
        )
        checks.count("The total count", sum(counts), high=10 * MAX_COUNT)
        if self.sequence and Counter(self.sequence) != Counter(dict(enumerate(counts))):
            raise InputError("The sequence must agree with the counts.")
        object.__setattr__(self, "labels", labels)
        object.__setattr__(self, "counts", counts)

    @property
    def n(self) -> int:
        return sum(self.counts)

    @property
    def ordered(self) -> bool:
        return len(self.sequence) == self.n

    def prefixes(self, sizes: Sequence[int]) -> Iterator["Counts"]:
        """The counts after each of these rising numbers of observations."""
        checks.ordered(self.ordered)
        seen: Counter[int] = Counter()
        for start, end in pairwise([0, *sizes]):
            seen.update(self.sequence[start:end])
            yield Counts(self.labels, tuple(seen[index] for index in range(len(self.labels))))
