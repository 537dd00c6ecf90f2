"""Which rows of a file are data. A table and its columns share this."""

from dataclasses import dataclass, field

from mapmle_core.tables.grid import Grid, Indices
from mapmle_core.tables.skipped import SkippedRows


@dataclass(frozen=True, eq=False)
class Rows:
    names: tuple[str, ...]
    grid: Grid = field(repr=False)
    places: Indices = field(repr=False)  # These say where the data rows are in the grid.
    row_numbers: Indices = field(repr=False)  # A spreadsheet would show the same rows under these numbers.
    left_out: SkippedRows = field(repr=False)  # These rows are under the header, but are not data.
    captions: tuple[str, ...] = ()  # They come from a second header row, such as a survey's questions.
    separator: str = "none"  # A key of SEPARATORS, and "none" for a workbook.
