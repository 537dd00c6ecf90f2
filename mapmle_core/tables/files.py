"""From a file's bytes to a table."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import repeat
from os import PathLike
from pathlib import Path

import numpy as np

from mapmle_core._parsing.kinds import TEXT, kind
from mapmle_core._parsing.labels import all_quoted, listed
from mapmle_core.checks import quoted
from mapmle_core.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS
from mapmle_core.results import InputError
from mapmle_core.tables import delimited
from mapmle_core.tables.extras import find_extras
from mapmle_core.tables.grid import SPARE_ROWS, Grid, Indices, Progress, too_many_rows
from mapmle_core.tables.header import find_layout
from mapmle_core.tables.names import column_names
from mapmle_core.tables.skipped import SkippedRows
from mapmle_core.tables.table import Table

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read(
    file_bytes: bytes | str | PathLike[str],
    name: str = "",
    *,
    sheet: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    progress: Progress | None = None,
) -> Table:
    """Read the table in a CSV, TSV, text or xlsx file.

    Parameters
    ----------
    file_bytes : bytes or path
        The file's content, which decides what kind of file it is, or the path to read that from.
    name : str, optional
        What messages call the file.
    sheet, separator, header : optional
        The sheet's name, a key of `SEPARATORS`, and whether the first row names the columns. Each is worked
        out unless given, and the table says what it was.
    progress : callable, optional
        Called now and then with the fraction done.

    Examples
    --------
    >>> read(b"task;hours\\nlogin;1,5\\n", "tasks.csv").preview()
    [['login', '1,5']]
    """
    if isinstance(file_bytes, str | PathLike):
        name, file_bytes = name or Path(file_bytes).name, _content(Path(file_bytes))
    name = name or "the file"
    _check_file(file_bytes, name)
    if file_bytes.startswith(_ZIP):
        from mapmle_core.tables import workbook  # openpyxl is slow to import.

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


def _content(path: Path) -> bytes:
    try:
        _check_size(path.stat().st_size, path.name)
        return path.read_bytes()
    except OSError as problem:
        raise InputError(f"The path {quoted(path)} can't be read: {problem.strerror}.") from None


def _check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"{quoted(name)} is {math.ceil(size / 2**20 * 10) / 10:,} MB, over the limit of "
            f"{MAX_FILE_BYTES >> 20} MB. Save only the columns you need."
        )


def _check_file(file_bytes: bytes, name: str) -> None:
    if not isinstance(file_bytes, bytes | bytearray):
        raise InputError("Give the file's path, or its content as bytes.")
    _check_size(len(file_bytes), name)
    if file_bytes.startswith(_OLD_OFFICE):
        raise InputError(
            f"{quoted(name)} is an old Excel file (xls) or has a password. Save it as plain xlsx or as CSV."
        )


@dataclass(frozen=True)
class _Parts:
    """The grid's filled rows, from top to bottom."""

    titles: Indices
    headers: Indices
    body: Indices
    later_tables: Indices
    starts_doubtfully: bool


def _arranged(grid: Grid, source: str, header: bool | None, separator: str | None) -> Table:
    """Sort the rows into titles, header, data and the rest. A sheet has no `separator`."""
    parts = _parts(grid, source, header)
    is_one_row = len(parts.body) == 1 and len(parts.headers) == len(parts.titles) == 0
    if is_one_row and grid.lengths[parts.body[0]] > 1:
        return _turned(grid.row(parts.body[0]), int(parts.body[0]))
    heading, second_row = _header_cells(grid, parts, separator)
    width = _width(grid, parts.body, heading, separator)
    if width > MAX_COLUMNS:
        raise InputError(f"{source} has {width:,} columns; the limit is {MAX_COLUMNS:,}. Save fewer.")
    names = column_names(heading, second_row, width)
    extras, remarks = find_extras(grid, parts.body, heading, width)
    rows, left_out = _without_extras(grid, parts, extras)
    is_doubtful = parts.starts_doubtfully and 0 not in extras

    notes = _layout_notes(grid, parts)
    if header is None:
        notes += _guess_notes(grid, heading, parts.body)
    if names.repeated:
        notes.append(f"Several columns are called {all_quoted(names.repeated)}; the later ones are numbered.")
    if is_doubtful:
        notes.append(f"Row {rows[0] + 1} looks unlike the rows under it, and may be part of the header.")
    table = Table(names.distinct, grid, rows, rows + 1, left_out, names.captions, notes=(*notes, *remarks))
    return replace(table, has_header=bool(heading), starts_doubtfully=is_doubtful)


def _parts(grid: Grid, source: str, header: bool | None) -> _Parts:
    filled = np.flatnonzero(grid.filled(np.arange(len(grid.firsts))))
    if len(filled) > MAX_ROWS + SPARE_ROWS:
        raise too_many_rows()
    if not len(filled):
        raise InputError(f"{source} is empty.")
    layout = find_layout(grid, filled)
    header_rows = layout.header_rows
    if header is not None:
        header_rows = max(header_rows, 1) if header else 0
    titles, headers, body, later = np.split(filled, [layout.start, layout.start + header_rows, layout.stop])
    return _Parts(titles, headers, body, later, layout.is_doubtful and header_rows == 1)


def _header_cells(grid: Grid, parts: _Parts, separator: str | None) -> tuple[list[str], list[str]]:
    """The first two rows of the header. One that is absent has no cells."""
    first = grid.row(parts.headers[0]) if len(parts.headers) else []
    second = grid.row(parts.headers[1]) if len(parts.headers) > 1 else []
    if not second and _has_row_names(grid, parts.body, first, separator):
        return ["", *first], []
    return first, second


def _without_extras(grid: Grid, parts: _Parts, extras: dict[int, str]) -> tuple[Indices, SkippedRows]:
    """The rows of data, and all others under the header."""
    places = sorted(extras)
    rows = np.delete(parts.body, places) if extras else parts.body
    if len(rows) > MAX_ROWS:
        raise too_many_rows()
    left_out = _skipped(grid, parts.body[places], map(extras.__getitem__, places))
    return rows, left_out + _skipped(grid, parts.later_tables, repeat("part of another table"))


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


def _layout_notes(grid: Grid, parts: _Parts) -> list[str]:
    notes, body = [], parts.body
    if len(parts.titles):
        described = [f"{quoted(_as_text(grid, row))} (row {row + 1})" for row in parts.titles]
        notes.append(f"Passed over what stands above the table: {listed(described)}.")
    if len(parts.headers) > 1:
        notes.append(f"Rows {listed([str(row + 1) for row in parts.headers])} are read as the header.")
    if len(body) and (blank := int(body[-1] - body[0]) + 1 - len(body)):
        notes.append(f"Passed over {blank:,} blank {'row' if blank == 1 else 'rows'}.")
    if len(parts.later_tables):
        notes.append(f"Another table starts in row {parts.later_tables[0] + 1:,}. It is left out.")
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
