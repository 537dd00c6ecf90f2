"""One column of a table, and its cells read as labels."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mapmle_core._parsing.labels import key, merge_spellings, tidy, why_missing
from mapmle_core.checks import quoted
from mapmle_core.results import InputError
from mapmle_core.tables.grid import END, Indices, split
from mapmle_core.tables.rows import Rows
from mapmle_core.tables.skipped import SkippedRows

_BATCH_CHARACTERS = 20_000
_MANY_LABELS = 10_000


@dataclass(frozen=True, eq=False)
class Labels:
    """Merged labels as they first appear. `codes` has each row's index among them, or -1 if missing."""

    names: tuple[str, ...]
    counts: tuple[int, ...]
    codes: Indices
    notes: tuple[str, ...]

    @classmethod
    def of(cls, cells: list[str]) -> "Labels":
        spellings = Counter(cells)
        label_of, notes = merge_spellings({text: n for text, n in spellings.items() if not why_missing(text)})
        index = {label: place for place, label in enumerate(dict.fromkeys(label_of.values()))}
        code_of = dict.fromkeys(spellings, -1) | {text: index[label] for text, label in label_of.items()}
        codes = np.fromiter(map(code_of.__getitem__, cells), np.intp, len(cells))
        counts = np.bincount(codes[codes >= 0], minlength=len(index))
        return cls(tuple(index), tuple(counts.tolist()), codes, notes)


@dataclass(frozen=True, eq=False)
class Column:
    """One column of a table, as text. `table.column(name)` makes one.

    Attributes
    ----------
    name : str
    cells : sequence of str
        One for each row of data.

    Examples
    --------
    >>> from mapmle_core import tables
    >>> list(tables.read(b"task,hours\\nlogin,1.5\\n", "tasks.csv").column("hours").cells)
    ['1.5']
    """

    name: str
    rows: Rows = field(repr=False)

    def __len__(self) -> int:
        return len(self.rows.places)

    @cached_property
    def text(self) -> str:
        """Every cell, each closed by `END`."""
        return self.rows.grid.column(self.rows.names.index(self.name), self.rows.places)

    @cached_property
    def cells(self) -> list[str]:
        return split(self.text)

    @cached_property
    def filled(self) -> list[str]:
        """The cells that are not missing values."""
        return [cell.strip() for cell in self.cells if not why_missing(cell)]

    @cached_property
    def labels(self) -> Labels:
        return Labels.of(split(self.text))

    @property
    def title(self) -> str:
        """The name, followed by what a second header row adds to it."""
        caption = self.rows.captions[self.rows.names.index(self.name)] if self.rows.captions else ""
        return f"{self.name}: {caption}" if caption else self.name

    def described(self) -> str:
        """The title and a few values, to tell the column from others in a list."""
        values = [tidy(cell[:20]) for cell in list(dict.fromkeys(self.filled))[:2]]
        return f"{self.title} ({', '.join([*values, '…']) if values else 'empty'})"

    def cells_at(self, places: Indices) -> list[str]:
        """The cells at these ascending places, without the cost of making all the others."""
        return split(self.rows.grid.column(self.rows.names.index(self.name), self.rows.places[places]))

    def batches(self) -> Iterator[str]:
        """`text` in runs of whole cells."""
        start = 0
        while start < len(self.text):
            stop = self.text.find(END, start + _BATCH_CHARACTERS) + 1 or len(self.text)
            yield self.text[start:stop]
            start = stop

    def has_more_labels_than(self, most: int) -> bool:
        """Stops at the limit, since merging the spellings of a million labels takes seconds."""
        spellings: set[str] = set()
        labels: set[str] = set()
        for batch in self.batches():
            new = set(split(batch)) - spellings
            spellings |= new
            labels.update(key(cell) for cell in new if not why_missing(cell))
            if len(labels) > most:
                return True
        return False

    def distinct(self, most: int | None = None) -> tuple[str, ...]:
        """Up to `most` labels, the most frequent first. Among very many, only the first rows are counted."""
        if most is not None and self.has_more_labels_than(_MANY_LABELS):
            labels = Labels.of(self.cells_at(np.arange(_MANY_LABELS)))
        else:
            labels = self.labels
        tally = Counter(dict(zip(labels.names, labels.counts, strict=True)))
        return tuple(label for label, _ in tally.most_common(most))

    def skipped(self, where: NDArray[np.bool_], otherwise: str = "unreadable") -> SkippedRows:
        """The rows at `where`, explained as missing values where they are, and those the table left out."""
        texts = self.cells_at(np.flatnonzero(where))
        reason_of = {text: why_missing(text) or otherwise for text in set(texts)}
        own = SkippedRows.of(self.rows.row_numbers[where], texts, map(reason_of.__getitem__, texts))
        return own + self.rows.left_out

    def check_beside(self, other: "Column") -> None:
        if not np.array_equal(self.rows.row_numbers, other.rows.row_numbers):
            raise InputError(
                f"The columns {quoted(self.name)} and {quoted(other.name)} must come from the same rows "
                "of one table."
            )
