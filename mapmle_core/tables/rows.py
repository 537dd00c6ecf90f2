"""Which rows of a file are data. A table and its columns share this."""

from dataclasses import dataclass, field

from mapmle_core.tables.grid import Grid, Indices
from mapmle_core.tables.skipped import SkippedRows


@dataclass(frozen=True, eq=False)
class Rows:
    names: tuple[str, ...]
    grid: Grid = field(repr=False)
    places: Indices = field(repr=False)  # of the data rows in the grid
    row_numbers: Indices = field(repr=False)  # of the same rows, as a spreadsheet would show them
    left_out: SkippedRows = field(repr=False)  # the rows under the header that are not data
    captions: tuple[str, ...] = ()  # from a second header row, such as a survey's questions
    separator: str = "none"  # a key of SEPARATORS; "none" for a workbook too
