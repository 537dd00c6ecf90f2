"""The rows that a reading left out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from mapmle_core.reading import Skipped
from mapmle_core.tables.grid import Indices, Texts


@dataclass(frozen=True, eq=False)
class SkippedRows(Sequence[Skipped]):
    """A sequence of `Skipped`, each made on request, since a wrong column skips every row of a large file."""

    rows: Indices
    texts: Texts
    reasons: Texts

    @classmethod
    def of(cls, rows: Indices, texts: Iterable[str], reasons: Iterable[str]) -> "SkippedRows":
        return cls(rows, np.fromiter(texts, object, len(rows)), np.fromiter(reasons, object, len(rows)))

    def __add__(self, other: "SkippedRows") -> "SkippedRows":
        """Both, in the order of the file. A row in both is listed once, with the reason it has here."""
        if not len(self) or not len(other):
            return self if len(self) else other
        rows, first = np.unique(np.concatenate([self.rows, other.rows]), return_index=True)
        texts = np.concatenate([self.texts, other.texts])
        reasons = np.concatenate([self.reasons, other.reasons])
        return SkippedRows(rows, texts[first], reasons[first])

    def without(self, rows: Indices) -> "SkippedRows":
        kept = ~np.isin(self.rows, rows)
        return SkippedRows(self.rows[kept], self.texts[kept], self.reasons[kept])

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, index: int) -> Skipped: ...
    @overload
    def __getitem__(self, index: slice) -> "SkippedRows": ...
    def __getitem__(self, index: int | slice) -> "Skipped | SkippedRows":
        if isinstance(index, slice):
            return SkippedRows(self.rows[index], self.texts[index], self.reasons[index])
        return Skipped(int(self.rows[index]), self.texts[index], self.reasons[index])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"SkippedRows({len(self):,} in all, starting {list(self[:3])})"
