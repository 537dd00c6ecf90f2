"""A file's cells exactly as they lie, before any row is known to be a title, a header or data."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mapmle_core.limits import MAX_ROWS
from mapmle_core.results import InputError

Texts: TypeAlias = NDArray[np.object_]
Indices: TypeAlias = NDArray[np.intp]
Progress: TypeAlias = Callable[[float], object]

END = "\0"  # This closes every cell.
SPARE_ROWS = 100  # These leave room for titles, a header and totals beside the data.
MOST_LINES = 2 * (MAX_ROWS + SPARE_ROWS)  # Some programs write a blank line after every row.
_BATCH = 500
_BATCHES_PER_REPORT = 40
_FEW = 2_000
# In UTF-8, every kind of space starts with one of these bytes.
_MAY_BE_SPACE = np.isin(np.arange(256), [*range(33), 0xC2, 0xE1, 0xE2, 0xE3])


@dataclass(frozen=True, eq=False)
class Grid:
    """All cells end to end in one buffer. A string for each would take most of the time and the memory."""

    data: bytes
    offsets: Indices  # These say where each cell starts in `data`, and then where the last ends.
    firsts: Indices  # These give the first cell of each row.
    lengths: Indices  # These count the cells of each row, which has at least 1.

    @classmethod
    def from_rows(cls, rows: Iterator[Sequence[str]], expected: int, progress: Progress | None) -> "Grid":
        lengths: list[int] = []
        blocks = []
        while batch := list(islice(rows, _BATCH)):
            lengths.extend(map(len, batch))
            blocks.append((END.join(map(END.join, batch)) + END).encode(errors="replace"))
            if len(lengths) > MOST_LINES:
                raise too_many_rows()
            if progress and len(blocks) % _BATCHES_PER_REPORT == 0:
                progress(min(len(lengths) / max(expected, 1), 0.99))
        data, sizes = b"".join(blocks), np.maximum(np.array(lengths, np.intp), 1)
        return cls(data, _offsets(data), np.cumsum(sizes) - sizes, sizes)

    @classmethod
    def from_unquoted(cls, text: str, separator: str) -> "Grid":
        """The same cells as `csv.reader` finds in text that has no quotation marks, several times sooner."""
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        raw = (text if text.endswith("\n") else text + "\n").encode(errors="replace")
        if raw.count(b"\n") > MOST_LINES:
            raise too_many_rows()
        data = raw.translate(bytes.maketrans(f"\n{separator}".encode(), bytes(2)))
        offsets = _offsets(data)
        follows_line_end = np.frombuffer(raw, np.uint8)[offsets - 1] == ord("\n")
        edges = np.flatnonzero(follows_line_end)
        return cls(data, offsets, edges[:-1], np.diff(edges))

    def row(self, index: int) -> list[str]:
        first = self.firsts[index]
        return (
            self.data[self.offsets[first] : self.offsets[first + self.lengths[index]] - 1].decode().split(END)
        )

    def column(self, position: int, rows: Indices) -> str:
        """The cell at `position` in each of `rows`, which ascend, closed by END; empty in a short row."""
        lengths = self.lengths[rows]
        cells = self.firsts[rows] + np.minimum(lengths - 1, position)
        starts, stops = self.offsets[cells], self.offsets[1:][cells]
        short = np.flatnonzero(lengths <= position)
        starts[short] = stops[short] - 1
        return self._gather(starts, stops)

    def texts(self, cells: Indices) -> list[str]:
        return split(self._gather(self.offsets[cells], self.offsets[cells + 1]))

    def filled(self, rows: Indices, position: int = 0) -> NDArray[np.bool_]:
        """Whether each of `rows`, which all have a cell at `position`, holds anything from there on."""
        firsts = self.firsts[rows]
        starts = self.offsets[firsts + position]
        filled = ~_MAY_BE_SPACE[np.frombuffer(self.data, np.uint8)[starts]]
        doubts = np.flatnonzero(~filled)
        lengths = self.lengths[rows[doubts]]
        stops = self.offsets[firsts[doubts] + lengths]
        not_bare = stops - starts[doubts] > lengths - position
        doubts, stops = doubts[not_bare], stops[not_bare]
        pieces = zip(starts[doubts].tolist(), stops.tolist(), strict=True)
        filled[doubts] = [bool(self.data[a:b].decode().replace(END, "").strip()) for a, b in pieces]
        return filled

    def cells_containing(self, words: Sequence[str]) -> Indices:
        """The cells in which any of `words` starts, whatever the case of its ASCII letters."""
        data = self.data.lower()
        wanted = [word.encode().lower() for word in words]
        patterns = [re.escape(word) for word in wanted if all(byte in data for byte in set(word))]
        hits = [match.start() for pattern in patterns for match in re.finditer(pattern, data)]
        return np.unique(self.offsets.searchsorted(hits, side="right") - 1)

    def rows_of(self, cells: Indices) -> Indices:
        return self.firsts.searchsorted(cells, side="right") - 1

    def _gather(self, starts: Indices, stops: Indices) -> str:
        if len(starts) < _FEW:
            return b"".join(
                self.data[a:b] for a, b in zip(starts.tolist(), stops.tolist(), strict=True)
            ).decode()
        # These count the bytes to take and the bytes to pass, by turns.
        runs = np.empty(2 * len(starts) - 1, np.intp)
        np.subtract(stops, starts, out=runs[::2])
        np.subtract(starts[1:], stops[:-1], out=runs[1::2])
        if not runs[1::2].any():
            return self.data[starts[0] : stops[-1]].decode()
        taken = np.repeat(np.tile([True, False], len(starts))[:-1], runs)
        return str(np.frombuffer(self.data, np.uint8)[starts[0] : stops[-1]][taken].tobytes(), "utf-8")


def split(closed_cells: str) -> list[str]:
    cells = closed_cells.split(END)
    cells.pop()
    return cells


def too_many_rows() -> InputError:
    return InputError(f"The file has more than {MAX_ROWS:,} rows, which is the limit. Save a part of it.")


def _offsets(data: bytes) -> Indices:
    return np.flatnonzero(np.frombuffer(END.encode() + data, np.uint8) == 0)
