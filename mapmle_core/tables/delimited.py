"""CSV, TSV and plain text: which separator a file uses, and its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from mapmle_core import checks
from mapmle_core.cells.spans import to_duration
from mapmle_core.checks import quoted
from mapmle_core.results import InputError
from mapmle_core.tables.grid import Grid, Progress

SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "vertical bar", "none": "none (one column)"}

_SAMPLE_CHARACTERS = 100_000
_SAMPLE_ROWS = 500
_END = "\ue000"  # a last line of our own: if it gets swallowed, a quotation mark was left open


def read_grid(
    file_bytes: bytes, name: str, separator: str | None, progress: Progress | None
) -> tuple[Grid, str, list[str]]:
    """The cells, the separator used, and notes."""
    text = _decoded(file_bytes, name)
    notes: list[str] = []
    declared = re.match(r'"?sep=([\t;,|])"?[\t;,|]*(?=[\r\n])', text, re.I)
    if declared:
        text = text[declared.end() :]
    if separator is not None:
        checks.choice("The separator", separator, SEPARATORS)
    separator = separator or (declared[1] if declared else _likely_separator(text, notes))
    rows = _rows(chain(io.StringIO(text, newline=""), [_END]), separator)
    try:
        grid = Grid.from_rows(rows, text.count("\n") if progress else 0, progress)
    except csv.Error:
        raise InputError(
            f"A cell of {quoted(name)} is longer than {csv.field_size_limit():,} characters. "
            'Look for a quotation mark (") that is never closed, or put each value on its own line.'
        ) from None
    if grid.row(-1) != [_END]:
        raise InputError(
            f'Row {len(grid.starts):,} opens a quotation mark (") that is never closed. Close or remove it.'
        )
    if '"' in text:
        notes += _runaway_note(grid, separator)
    return Grid(grid.cells[:-1], grid.starts[:-1], grid.lengths[:-1]), separator, notes


def _decoded(file_bytes: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(file_bytes, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{quoted(name)} is not text that can be read. Save it as CSV (UTF-8) or as xlsx.")
    return str(match).lstrip("\ufeff").rstrip("\x1a")


def _rows(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter="\0" if separator == "none" else separator, skipinitialspace=True)


def _runaway_note(grid: Grid, separator: str) -> list[str]:
    """Two stray quotation marks turn the rows between them into one cell, which is valid CSV."""
    mark = "" if separator == "none" else separator
    for index, cell in enumerate(grid.cells.tolist()):
        if "\n" in cell and mark in cell:
            row = int(grid.starts.searchsorted(index, side="right"))
            return [
                f"Row {row:,} has a cell of several lines, {quoted(cell)}. "
                "If those lines are rows of their own, remove the quotation marks around them."
            ]
    return []


def _sample(text: str, separator: str) -> list[list[str]]:
    with suppress(csv.Error):
        rows = _rows(io.StringIO(text[:_SAMPLE_CHARACTERS], newline=""), separator)
        filled = (row for row in rows if "".join(row).strip() and not row[0].startswith("# "))
        return list(islice(filled, _SAMPLE_ROWS))
    return []


def _likely_separator(text: str, notes: list[str]) -> str:
    """The separator that gives most rows the same number of cells. A tie goes against the comma."""
    agreement: dict[str, float] = {}
    for separator in "\t;|,":
        rows = _sample(text, separator)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        last_rows_split = len(rows) > 2 and len(rows[-1]) == len(rows[-2]) > 1 and len(rows) < 12
        if widths and (2 * widths.total() >= len(rows) or last_rows_split):
            agreement[separator] = (max(widths.values()) + widths.total()) / len(rows)
    if "," in agreement:
        other = max(agreement.keys() - {","}, key=agreement.__getitem__, default="none")
        if _commas_are_in_numbers(_sample(text, other), other, notes):
            return other
    return max(agreement, key=agreement.__getitem__, default="none")


def _commas_are_in_numbers(rows: list[list[str]], other: str, notes: list[str]) -> bool:
    if other != "none":
        cells = [cell for row in rows if len(row) > 1 for cell in row]
        return all(_is_quantity(cell) for cell in cells if "," in cell)
    lines = [row[0] for row in rows]
    first = next((i for i, line in enumerate(lines) if _is_quantity(line)), len(lines))
    with_comma = [line for line in lines[max(first - 1, 0) :] if "," in line]
    if first == len(lines) or not all(map(_is_quantity, with_comma)):
        return False
    if len(with_comma) == len(lines):
        if len(lines) > 3 and all(line.startswith(f"{i},") for i, line in enumerate(lines, 1)):
            return False  # numbered rows
        notes.append(
            f"A line like {quoted(lines[0])} is read as one number. If it is two, set the separator to comma."
        )
    return True


def _is_quantity(text: str) -> bool:
    return ", " not in text.replace("day, ", "day ").replace("days, ", "days ") and (
        to_duration(text, "h", "h:mm") is not None
    )
