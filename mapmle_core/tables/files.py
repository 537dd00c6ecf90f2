"""From a file's bytes to a table."""

from dataclasses import replace

import numpy as np

from mapmle_core._parsing.labels import all_quoted, listed
from mapmle_core.checks import quoted
from mapmle_core.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS
from mapmle_core.results import InputError
from mapmle_core.tables import delimited
from mapmle_core.tables.extras import find_extras
from mapmle_core.tables.grid import SPARE_ROWS, Grid, Indices, Progress, too_many_rows
from mapmle_core.tables.header import TEXT, column_names, find_start, kind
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
    """The table in a CSV, TSV, text or xlsx file. The content decides which it is; `name` is for messages.

    `sheet`, `separator` (a key of `SEPARATORS`) and `header` are worked out unless given, and the table says
    what they were. `progress` is called now and then with the fraction done.

    >>> read(b"task;hours\\nlogin;1,5\\n", "tasks.csv").preview()
    [['login', '1,5']]
    """
    _check_file(file_bytes, name)
    if file_bytes.startswith(_ZIP):
        from mapmle_core.tables import workbook  # openpyxl is slow to import

        grid, sheets, sheet = workbook.read_grid(file_bytes, name, sheet, progress)
        table = _arranged(grid, f"The sheet {quoted(sheet)}", header, is_sheet=True)
        notes = [f"Read the sheet {quoted(sheet)}, one of {len(sheets)}."] if len(sheets) > 1 else []
        table = replace(table, sheets=sheets, sheet=sheet, notes=(*notes, *table.notes))
    else:
        grid, separator, notes = delimited.read_grid(file_bytes, name, separator, progress)
        table = _arranged(grid, quoted(name), header, is_sheet=False)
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


def _arranged(grid: Grid, source: str, header: bool | None, is_sheet: bool) -> Table:
    rows = np.flatnonzero(grid.filled(np.arange(len(grid.firsts))))
    if len(rows) > MAX_ROWS + SPARE_ROWS:
        raise too_many_rows()
    if not len(rows):
        raise InputError(f"{source} is empty.")
    titles, looks_like_header = find_start(grid, rows)
    has_header = looks_like_header if header is None else bool(header)
    if len(rows) == 1 and not has_header and grid.lengths[rows[0]] > 1:
        return _turned(grid.row(rows[0]), int(rows[0]))
    notes = _start_notes(grid, rows[:titles], has_header, header is None)
    heading = grid.row(rows[titles]) if has_header else []
    rows = rows[titles + has_header :]
    if (
        header is None
        and len(heading) == 1
        and len(rows)
        and kind(grid.row(rows[-1])[0]) == kind(grid.row(rows[0])[0]) == TEXT
    ):
        notes.append(f"The first row, {quoted(heading[0])}, is read as the column's name, not as data.")
    if _has_row_names(grid, rows, heading) and not is_sheet:
        heading = ["", *heading]
    # In a text file, cells beyond the header mean a stray separator; in a sheet they are unnamed columns.
    width = len(heading) if heading and not is_sheet else int(grid.lengths[rows].max(initial=len(heading)))
    if width > MAX_COLUMNS:
        raise InputError(f"{source} has {width:,} columns; the limit is {MAX_COLUMNS:,}. Save fewer.")
    names, repeated = column_names(heading, width)
    if repeated:
        notes.append(f"Several columns are called {all_quoted(repeated)}; the later ones are numbered.")
    if len(rows) and (blank := int(rows[-1] - rows[0]) + 1 - len(rows)):
        notes.append(f"Passed over {blank:,} blank {'row' if blank == 1 else 'rows'}.")
    extras, remarks = find_extras(grid, rows, heading, width)
    places = np.array(sorted(extras), np.intp)
    texts = (_as_text(grid, row) for row in rows[places])
    left_out = SkippedRows.of(rows[places] + 1, texts, map(extras.__getitem__, places.tolist()))
    rows = np.delete(rows, places) if extras else rows
    if len(rows) > MAX_ROWS:
        raise too_many_rows()
    return Table(names, grid, rows, rows + 1, left_out, has_header=has_header, notes=(*notes, *remarks))


def _as_text(grid: Grid, row: int) -> str:
    return ", ".join(filter(str.strip, grid.row(row)))


def _start_notes(grid: Grid, titles: Indices, has_header: bool, guessed: bool) -> list[str]:
    notes = []
    if len(titles):
        described = [f"{quoted(_as_text(grid, row))} (row {row + 1})" for row in titles]
        notes.append(f"Passed over the title above the table: {listed(described)}.")
    if guessed and not has_header:
        notes.append("The first row looks like data, not column names, so it is read as data.")
    return notes


def _has_row_names(grid: Grid, rows: Indices, heading: list[str]) -> bool:
    """R numbers the rows in a first column that has no cell in the header."""
    if not heading or len(rows) < 2 or (grid.lengths[rows] != len(heading) + 1).any():
        return False
    return all(grid.row(row)[0] == str(i) and grid.row(row)[-1] for i, row in enumerate(rows[:5], 1))


def _turned(cells: list[str], row: int) -> Table:
    """A file that is one line of values is a column lying down."""
    if len(cells) > MAX_ROWS:
        raise too_many_rows()
    places = np.arange(len(cells))
    grid = Grid.from_rows(([cell] for cell in cells), len(cells), None)
    notes = (f"The file is a single row, so its {len(cells):,} cells are read as one column.",)
    nothing = SkippedRows.of(places[:0], (), ())
    return Table(("Column 1",), grid, places, np.full_like(places, row + 1), nothing, notes=notes)
