"""One column of a table, and its cells read as labels."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mapmle_core._parsing.labels import merge_spellings, why_missing
from mapmle_core.checks import quoted
from mapmle_core.results import InputError
from mapmle_core.tables.grid import Indices, split
from mapmle_core.tables.skipped import SkippedRows

if TYPE_CHECKING:
    from mapmle_core.tables.table import Table


@dataclass(frozen=True, eq=False)
class Labels:
    """Merged labels as they first appear. `codes` has each row's index among them, or -1 if missing."""

    names: tuple[str, ...]
    counts: tuple[int, ...]
    codes: Indices
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    text: str = field(repr=False)  # every cell, each closed by grid.END
    table: "Table" = field(repr=False)

    def __len__(self) -> int:
        return self.table.n_rows

    @cached_property
    def cells(self) -> list[str]:
        return split(self.text)

    def cells_at(self, places: Indices) -> list[str]:
        """The cells at these ascending places, without the cost of making all the others."""
        return split(self.table.grid.column(self.table.names.index(self.name), self.table.places[places]))

    @cached_property
    def labels(self) -> Labels:
        cells = split(self.text)
        spellings = Counter(cells)
        label_of, notes = merge_spellings({text: n for text, n in spellings.items() if not why_missing(text)})
        index = {label: place for place, label in enumerate(dict.fromkeys(label_of.values()))}
        code_of = dict.fromkeys(spellings, -1) | {text: index[label] for text, label in label_of.items()}
        codes = np.fromiter(map(code_of.__getitem__, cells), np.intp, len(cells))
        counts = np.bincount(codes[codes >= 0], minlength=len(index))
        return Labels(tuple(index), tuple(counts.tolist()), codes, notes)

    def distinct(self, most: int | None = None) -> tuple[str, ...]:
        """Up to `most` of the labels, the most frequent first. Missing values are not among them."""
        tally = Counter(dict(zip(self.labels.names, self.labels.counts, strict=True)))
        return tuple(label for label, _ in tally.most_common(most))

    def skipped(self, where: NDArray[np.bool_], otherwise: str = "unreadable") -> SkippedRows:
        """The rows at `where`, explained as missing values where they are, and those the table left out."""
        texts = self.cells_at(np.flatnonzero(where))
        reason_of = {text: why_missing(text) or otherwise for text in set(texts)}
        own = SkippedRows.of(self.table.row_numbers[where], texts, map(reason_of.__getitem__, texts))
        return own + self.table.left_out

    def check_beside(self, other: "Column") -> None:
        if not np.array_equal(self.table.row_numbers, other.table.row_numbers):
            raise InputError(
                f"The columns {quoted(self.name)} and {quoted(other.name)} must come from the same rows "
                "of one table."
            )
