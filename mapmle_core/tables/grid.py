"""A file's cells exactly as they lie, before any row is known to be a title, a header or data."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mapmle_core.limits import MAX_ROWS
from mapmle_core.results import InputError

Texts: TypeAlias = NDArray[np.object_]
Indices: TypeAlias = NDArray[np.intp]
Progress: TypeAlias = Callable[[float], object]

SPARE_ROWS = 100  # room for titles, a header and totals beside the most rows of data
_BATCH = 500  # too few new lists at a time to wake the garbage collector, which would double the cost
_BATCHES_PER_REPORT = 40


@dataclass(frozen=True, eq=False)
class Grid:
    """All rows end to end, so that one very long row does not widen the others."""

    cells: Texts
    starts: Indices
    lengths: Indices

    @classmethod
    def from_rows(cls, rows: Iterator[Sequence[str]], expected: int, progress: Progress | None) -> "Grid":
        lengths: list[int] = []

        def batches() -> Iterator[Iterator[str]]:
            blank = 0
            while batch := list(islice(rows, _BATCH)):
                sizes = list(map(len, batch))
                lengths.extend(sizes)
                blank += 0 if all(sizes) else sizes.count(0)
                if max(len(lengths) - blank, blank // 2) > MAX_ROWS + SPARE_ROWS:
                    raise too_many_rows()
                if progress and len(lengths) % (_BATCH * _BATCHES_PER_REPORT) == 0:
                    progress(min(len(lengths) / max(expected, 1), 0.99))
                yield chain.from_iterable(batch)

        cells = np.fromiter(chain.from_iterable(batches()), dtype=object)
        sizes = np.fromiter(lengths, np.intp, len(lengths))
        return cls(cells, np.cumsum(sizes) - sizes, sizes)

    def row(self, index: int) -> list[str]:
        start = self.starts[index]
        return list(self.cells[start : start + self.lengths[index]])

    def column(self, position: int, rows: Indices) -> Texts:
        """The cell at `position` in each of `rows`; empty where a row stops short."""
        present = self.lengths[rows] > position
        if present.all():
            return self.cells[self.starts[rows] + position]
        cells = np.full(len(rows), "", dtype=object)
        cells[present] = self.cells[self.starts[rows[present]] + position]
        return cells

    def first_filled(self, rows: Indices, position: int = 0) -> Texts:
        """The first cell from `position` on that is not blank in each of `rows`, or else an empty one."""
        found = self.column(position, rows)
        texts = found.tolist()
        if not all(map(str.strip, texts)):
            for i in np.flatnonzero(~np.fromiter(map(str.strip, texts), bool, len(texts))).tolist():
                found[i] = next(filter(str.strip, self.row(rows[i])[position:]), "")
        return found


def too_many_rows() -> InputError:
    return InputError(f"The file has more than {MAX_ROWS:,} rows, which is the limit. Save a part of it.")
