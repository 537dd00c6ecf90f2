"""From a file's bytes to a table."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import repeat, zip_longest

import numpy as np

from mapmle_core._parsing.labels import all_quoted, key, listed, tidy
from mapmle_core.checks import quoted
from mapmle_core.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS
from mapmle_core.results import InputError
from mapmle_core.tables import delimited
from mapmle_core.tables.extras import find_extras
from mapmle_core.tables.grid import SPARE_ROWS, Grid, Indices, Progress, too_many_rows
from mapmle_core.tables.header import TEXT, column_names, find_layout, kind, restates
from mapmle_core.tables.skipped import SkippedRows
from mapmle_core.tables.table import Table

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read(
    file_bytes: bytes,
    name: str,
    *,
    sheet: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    progress: Progress | None = None,
) -> Table:
    """Read the table in a CSV, TSV, text or xlsx file.

    Parameters
    ----------
    file_bytes : bytes
        The file's content, which decides what kind of file it is.
    name : str
        What messages call the file.
    sheet, separator, header : optional
        The sheet's name, a key of `SEPARATORS`, and whether the first row names the columns. Each is worked
        out unless given, and the table says what it was.
    progress : callable, optional
        Called now and then with the fraction done.

    Returns
    -------
    Table

    Examples
    --------
    >>> read(b"task;hours\\nlogin;1,5\\n", "tasks.csv").preview()
    [['login', '1,5']]
    """
    _check_file(file_bytes, name)
    if file_bytes.startswith(_ZIP):
        from mapmle_core.tables import workbook  # openpyxl is slow to import

        grid, sheets, sheet = workbook.read_grid(file_bytes, name, sheet, progress)
        table = _arranged(grid, f"The sheet {quoted(sheet)}", header, separator=None)
        notes = [f"Read the sheet {quoted(sheet)}, one of {len(sheets)}."] if len(sheets) > 1 else []
        table = replace(table, sheets=sheets, sheet=sheet, notes=(*notes, *table.notes))
    else:
        grid, separator, notes = delimited.read_grid(file_bytes, name, separator, progress)
        table = _arranged(grid, quoted(name), header, separator)
        table = replace(table, separator=separator, notes=(*notes, *table.notes))
    if progress:
        progress(1.0)
    return table


def _check_file(file_bytes: bytes, name: str) -> None:
    if not isinstance(file_bytes, bytes | bytearray):
        raise InputError("Give the file's content as bytes, such as Path(name).read_bytes().")
    if len(file_bytes) > MAX_FILE_BYTES:
        raise InputError(
            f"{quoted(name)} is {len(file_bytes) / 2**20:,.1f} MB, over the limit of "
            f"{MAX_FILE_BYTES >> 20} MB. Save only the columns you need."
        )
    if file_bytes.startswith(_OLD_OFFICE):
        raise InputError(
            f"{quoted(name)} is an old Excel file (xls) or has a password. Save it as plain xlsx or as CSV."
        )


def _arranged(grid: Grid, source: str, header: bool | None, separator: str | None) -> Table:
    """Sort the rows into titles, header, data and the rest. A sheet has no `separator`."""
    filled = np.flatnonzero(grid.filled(np.arange(len(grid.firsts))))
    if len(filled) > MAX_ROWS + SPARE_ROWS:
        raise too_many_rows()
    if not len(filled):
        raise InputError(f"{source} is empty.")
    layout = find_layout(grid, filled)
    header_rows = layout.header_rows
    if header is not None:
        header_rows = max(header_rows, 1) if header else 0
    if len(filled) == 1 and not header_rows and grid.lengths[filled[0]] > 1:
        return _turned(grid.row(filled[0]), int(filled[0]))
    titles, headers, rows, later = np.split(filled, [layout.start, layout.start + header_rows, layout.stop])
    heading, captions = _heading(grid, headers, rows, separator)
    width = _width(grid, rows, heading, separator)
    if width > MAX_COLUMNS:
        raise InputError(f"{source} has {width:,} columns; the limit is {MAX_COLUMNS:,}. Save fewer.")
    names, repeated = column_names(heading, captions, width)
    notes = _layout_notes(grid, titles, headers, rows, later)
    if header is None:
        notes += _guess_notes(grid, heading, rows)
    if repeated:
        notes.append(f"Several columns are called {all_quoted(repeated)}; the later ones are numbered.")
    extras, remarks = find_extras(grid, rows, heading, width)
    places = sorted(extras)
    left_out = _skipped(grid, rows[places], map(extras.__getitem__, places))
    left_out += _skipped(grid, later, repeat("part of another table"))
    rows = np.delete(rows, places) if extras else rows
    if len(rows) > MAX_ROWS:
        raise too_many_rows()
    captions = [caption if name.strip() else "" for name, caption in zip(heading, captions, strict=False)]
    padded = tuple((captions + [""] * width)[:width])
    return Table(
        names, grid, rows, rows + 1, left_out, padded, has_header=bool(heading), notes=(*notes, *remarks)
    )


def _heading(
    grid: Grid, headers: Indices, rows: Indices, separator: str | None
) -> tuple[list[str], list[str]]:
    """The header's cells, and what a second header row adds to each."""
    heading = grid.row(headers[0]) if len(headers) else []
    if len(headers) < 2:
        return ["", *heading] if _has_row_names(grid, rows, heading, separator) else heading, []
    pairs = list(zip_longest(heading, grid.row(headers[1]), fillvalue=""))
    is_idle = [
        restates(text, name) or key(text).endswith("response") or text[:1] == "{" for name, text in pairs
    ]
    return [name for name, _ in pairs], [
        "" if idle else tidy(x) for (_, x), idle in zip(pairs, is_idle, strict=True)
    ]


def _has_row_names(grid: Grid, rows: Indices, heading: list[str], separator: str | None) -> bool:
    """R names the rows in a first column that has no cell in the header."""
    if not heading or not separator or not len(rows) or (grid.lengths[rows] != len(heading) + 1).any():
        return False
    first_rows = [grid.row(row) for row in rows[:5]]
    is_numbered = len(rows) > 1 and all(cells[0] == str(i) for i, cells in enumerate(first_rows, 1))
    # A stray comma or semicolon adds a cell too, but a stray tab is rare.
    return (is_numbered or separator in " \t") and all(cells[-1] for cells in first_rows)


def _width(grid: Grid, rows: Indices, heading: list[str], separator: str | None) -> int:
    """In a text file, cells beyond the header mean a stray separator; in a sheet they are unnamed columns."""
    return len(heading) if heading and separator else int(grid.lengths[rows].max(initial=len(heading)))


def _as_text(grid: Grid, row: int) -> str:
    return ", ".join(filter(str.strip, grid.row(row)))


def _skipped(grid: Grid, rows: Indices, reasons: Iterable[str]) -> SkippedRows:
    return SkippedRows.of(rows + 1, (_as_text(grid, row) for row in rows), reasons)


def _layout_notes(grid: Grid, titles: Indices, headers: Indices, rows: Indices, later: Indices) -> list[str]:
    notes = []
    if len(titles):
        described = [f"{quoted(_as_text(grid, row))} (row {row + 1})" for row in titles]
        notes.append(f"Passed over what stands above the table: {listed(described)}.")
    if len(headers) > 1:
        notes.append(f"Rows {listed([str(row + 1) for row in headers])} are read as the header.")
    if len(rows) and (blank := int(rows[-1] - rows[0]) + 1 - len(rows)):
        notes.append(f"Passed over {blank:,} blank {'row' if blank == 1 else 'rows'}.")
    if len(later):
        notes.append(f"Another table starts in row {later[0] + 1:,}. It is left out.")
    return notes


def _guess_notes(grid: Grid, heading: list[str], rows: Indices) -> list[str]:
    """What was assumed of the first row, where it could have been otherwise."""
    if not heading:
        return ["The first row looks like data, not column names, so it is read as data."]
    if len(heading) == 1 and len(rows) and kind(grid.row(rows[-1])[0]) == kind(grid.row(rows[0])[0]) == TEXT:
        return [f"The first row, {quoted(heading[0])}, is read as the column's name, not as data."]
    return []


def _turned(cells: list[str], row: int) -> Table:
    """A file that is one line of values is a column lying down."""
    if len(cells) > MAX_ROWS:
        raise too_many_rows()
    places = np.arange(len(cells))
    grid = Grid.from_rows(([cell] for cell in cells), len(cells), None)
    notes = (f"The file is a single row, so its {len(cells):,} cells are read as one column.",)
    nothing = SkippedRows.of(places[:0], (), ())
    return Table(("Column 1",), grid, places, np.full_like(places, row + 1), nothing, notes=notes)
