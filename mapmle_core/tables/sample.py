"""What a column holds, judged from a few of its rows."""

from functools import cached_property

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing import headings
from mapmle_core._parsing.labels import key
from mapmle_core._parsing.outcomes import PAIRS
from mapmle_core.tables import contents, moments
from mapmle_core.tables.column import Column


class Sample(Column):
    def mentions(self, vocabulary: str) -> bool:
        return headings.mentions(self.name, vocabulary)

    def is_called(self, vocabulary: str) -> bool:
        return headings.is_only(self.name, vocabulary)

    @property
    def size(self) -> int:
        """The number of different values."""
        return len(self.labels.names)

    @property
    def repeats(self) -> bool:
        return self.size < len(self.filled)

    @property
    def is_remark(self) -> bool:
        """Mostly empty, with a few words here and there."""
        return 2 * len(self.filled) <= len(self) and not (self.holds_numbers or self.holds_moments)

    @cached_property
    def keys(self) -> set[str]:
        return set(map(key, self.labels.names))

    @cached_property
    def pair(self) -> tuple[frozenset[str], frozenset[str]] | None:
        """The known pair, such as yes and no, that all its values belong to."""
        return next((pair for pair in PAIRS if self.keys and self.keys <= pair[0] | pair[1]), None)

    @cached_property
    def values(self) -> Floats:
        """The number in each row, or NaN."""
        return contents.numbers([contents.ungrouped(cell, self).removesuffix("+") for cell in self.cells])

    @cached_property
    def numbers(self) -> Floats:
        return self.values[np.isfinite(self.values)]

    @property
    def holds_numbers(self) -> bool:
        return 2 * len(self.numbers) > len(self.filled)

    @cached_property
    def holds_whole_numbers(self) -> bool:
        """Whole numbers from 0 up, but for a stray negative one."""
        is_whole = (self.numbers % 1 == 0).all() and contents.are_few(self.numbers < 0)
        return self.holds_numbers and bool(is_whole) and "+\0" not in self.text

    @property
    def holds_counts(self) -> bool:
        """Whole numbers that are likely to count something."""
        return self.holds_whole_numbers and not self.is_identifier and not headings.names_a_period(self.name)

    @property
    def holds_years(self) -> bool:
        return self.holds_numbers and bool(((self.numbers >= 1500) & (self.numbers <= 2100)).all())

    @property
    def rises(self) -> bool:
        return len(self.numbers) > 2 and bool((np.diff(self.numbers) >= 0).all())

    @property
    def keeps_direction(self) -> bool:
        """Whether its numbers only rise, or only fall."""
        return set(np.sign(np.diff(self.numbers))) in ({1}, {-1})

    @cached_property
    def moment_kinds(self) -> list[str | None]:
        return moments.first_kinds(self)

    @property
    def holds_moments(self) -> bool:
        are_most = 2 * self.moment_kinds.count(None) < len(self.moment_kinds)
        return are_most and not headings.names_an_identifier(self.name)

    @property
    def holds_dates(self) -> bool:
        return self.holds_moments and ("clock" not in self.moment_kinds or bool(moments.date_beside(self)))

    @cached_property
    def is_identifier(self) -> bool:
        """Whether it seems only to tell the rows apart. Being sorted is not enough: it must count them off."""
        if headings.names_an_identifier(self.name):
            return True
        is_first, is_unnamed = self.name == self.rows.names[0], self.name == "Column 1"
        least = 2 if is_unnamed else 3 if is_first else 5
        if len(self.rows.names) == 1 or len(self.numbers) < least or headings.names_a_measure(self.name):
            return False
        if not (self.holds_whole_numbers and self.keeps_direction):
            return False
        steps = np.abs(np.diff(self.numbers)) / np.diff(self.rows.row_numbers[np.isfinite(self.values)])
        are_serials = is_first and self.numbers.min() >= 1000 and steps.max() < 10
        counts_off = (steps == 1).all() or (len(self) >= 6 and np.median(steps) < 1.5)
        return bool(counts_off or are_serials or (is_unnamed and len(self) > 2))


def correlation(first: Sample, second: Sample) -> float:
    """Of two columns' numbers; 0 if either is constant."""
    both = np.isfinite(first.values + second.values)
    if both.sum() < 2:
        return 0
    with np.errstate(all="ignore"):
        return float(np.nan_to_num(np.corrcoef(first.values[both], second.values[both])[0, 1]))
