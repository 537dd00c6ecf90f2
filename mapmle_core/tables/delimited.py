"""CSV, TSV and plain text: which separator a file uses, and its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from mapmle_core import checks
from mapmle_core._parsing import typed
from mapmle_core._parsing.kinds import TEXT, kind
from mapmle_core._parsing.numbers import to_float
from mapmle_core._parsing.spans import to_duration
from mapmle_core.checks import quoted
from mapmle_core.results import InputError
from mapmle_core.tables.grid import END, MOST_LINES, Grid, Progress, too_many_rows

SEPARATORS = {
    "\t": "tab",
    ";": "semicolon",
    ",": "comma",
    "|": "vertical bar",
    " ": "spaces",
    "none": "none (one column)",
}

_SAMPLE_CHARACTERS = 100_000
_SAMPLE_ROWS = 200
_LAST_LINE = "\ue000"  # If this added line is swallowed, a quotation mark was left open.


def read_grid(
    file_bytes: bytes, name: str, separator: str | None, progress: Progress | None
) -> tuple[Grid, str, list[str]]:
    """The cells, the separator used, and notes."""
    text = _decoded(file_bytes, name)
    notes: list[str] = []
    declared = re.match(r'"?sep=([\t;,|])"?[\t;,|]*(?=[\r\n])', text, re.I)
    if declared:
        text = text[declared.end() :]
    if separator is None:
        separator = declared[1] if declared else _likely_separator(text, notes)
    checks.choice("The separator", separator, SEPARATORS)
    if separator == "none" and (one_a_line := _unwrapped(text)):
        text = one_a_line
        notes.append("The lines hold several numbers each. All of them are read, as one column.")
    if separator == " ":
        text = "\n".join(line.rstrip() for line in text.splitlines())
        if re.match(r'"[^"\n]*"\n"[^"\n]*" \S', text):  # R gives no name to its column of row names.
            text = f'"" {text}'
    elif '"' not in text:
        return Grid.from_unquoted(text, _delimiter(separator)), separator, notes
    rows = _rows(chain(io.StringIO(text, newline=""), [_LAST_LINE]), separator)
    try:
        grid = Grid.from_rows(rows, text.count("\n"), progress)
    except csv.Error:
        raise InputError(
            f"A cell of {quoted(name)} is longer than {csv.field_size_limit():,} characters. "
            'Look for a quotation mark (") that is never closed.'
        ) from None
    if grid.row(-1) != [_LAST_LINE]:
        raise InputError(
            f'Row {len(grid.firsts):,} opens a quotation mark (") that is never closed. Close or remove it.'
        )
    grid = replace(grid, firsts=grid.firsts[:-1], lengths=grid.lengths[:-1])
    return grid, separator, notes + _runaway_note(grid, separator)


def _decoded(file_bytes: bytes, name: str) -> str:
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(bytes(file_bytes), user_encodings=["utf-8", "windows-1252"]).unicode_markup
    text = (decoded or "").lstrip("\ufeff").rstrip("\x1a")
    if END in text:
        # Fixed-width exports pad their cells with NUL.
        text = re.sub(r"(?<!\0)\0++(?=[\t;,|\"\r\n]|$)", "", text)
    if END in text:
        raise InputError(f"{quoted(name)} is not text that can be read. Save it as CSV (UTF-8) or as xlsx.")
    if text.startswith("```"):  # Text copied from a chat or a README may bring its code fence.
        text = re.sub(r"\A```\w*", "", text).rstrip().removesuffix("```")
    return text


def _delimiter(separator: str) -> str:
    return END if separator == "none" else separator


def _rows(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=_delimiter(separator), skipinitialspace=True)


def _runaway_note(grid: Grid, separator: str) -> list[str]:
    """Two stray quotation marks turn the rows between them into one cell, which is valid CSV."""
    cells = grid.cells_containing(["\n"])
    for row, text in zip(grid.rows_of(cells), grid.texts(cells), strict=True):
        # A description of several lines is ordinary, unless it holds a whole row's separators.
        if text.count(separator) >= grid.lengths[row] - 1:
            return [
                f"Row {row + 1:,} has a cell of several lines, {quoted(text)}. "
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
    if re.match(r'"[^"\n]*" "', text) and _is_spaced_table(text):
        return " "  # R separates by spaces, whatever stands inside the quotation marks.
    agreement = {separator: score for separator in "\t;|," if (score := _agreement(text, separator))}
    if not agreement:
        return " " if _is_spaced_table(text) else "none"
    if "," in agreement:
        # Commas also stand inside values, so the next best separator gets the first say.
        rival = max(agreement.keys() - {","}, key=agreement.__getitem__, default="none")
        if _commas_are_in_values(text, rival, notes):
            return rival
    return max(agreement, key=agreement.__getitem__)


def _agreement(text: str, separator: str) -> float:
    """The share of rows that it splits, plus the share of the commonest width. It is 0 if it splits too few."""
    if separator not in text[:_SAMPLE_CHARACTERS]:
        return 0
    rows = _sample(text, separator)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    # In a short file, the titles may outnumber the table's rows.
    ends_in_a_table = 2 < len(rows) < 12 and len(rows[-1]) == len(rows[-2]) > 1
    if not widths or (2 * widths.total() < len(rows) and not ends_in_a_table):
        return 0
    return (widths.total() + max(widths.values())) / len(rows)


def _commas_are_in_values(text: str, separator: str, notes: list[str]) -> bool:
    """Whether the cells that this other separator gives make sense with their commas inside."""
    rows = _sample(text, separator)
    if separator == "none":
        return not _is_headed_csv(text) and _is_one_column([row[0] for row in rows], notes)
    return all(_is_quantity(cell) for row in rows if len(row) > 1 for cell in row if "," in cell)


def _is_headed_csv(text: str) -> bool:
    """Whether commas split a first row of words, and every other row, into equally many cells."""
    rows = _sample(text, ",")
    return len(set(map(len, rows))) == 1 and not any(char.isdigit() for char in "".join(rows[0]))


def _is_one_column(lines: list[str], notes: list[str]) -> bool:
    """Whether the commas belong to the values, as in 1,5 or "Smith, John"."""
    first = next((i for i, line in enumerate(lines) if _is_quantity(line)), None)
    if first is None:
        one_word_heading = len(lines) > 1 and re.fullmatch(r"\w+", lines[0].strip()) is not None
        return one_word_heading and not any(re.search(r",(?! [^\d\s])", line) for line in lines)
    if first and "," in lines[first - 1]:
        return False
    with_comma = [line for line in lines[first:] if "," in line]
    if 2 * sum(map(_is_quantity, with_comma)) <= len(with_comma):
        return False
    if len(with_comma) == len(lines):
        if len(lines) > 3 and all(line.startswith(f"{i},") for i, line in enumerate(lines, 1)):
            return False  # The first numbers only count the rows.
        notes.append(
            f"A line like {quoted(lines[0])} is read as one number. If it is two, set the separator to comma."
        )
    return True


def _is_spaced_table(text: str) -> bool:
    """Whether spaces part columns, as R and Unix tools write them, and not the words of a label or a time."""
    rows = _sample(text, " ")
    if len(rows) < 2 or typed.is_printed_by_r(text):
        return False
    header, *body = ([cell for cell in row if cell] for row in rows)
    width = len(body[0])
    if width < 2 or any(len(row) != width or kind(" ".join(row)) != TEXT for row in body):
        return False
    if text.startswith('"'):
        return len(header) in (width, width - 1)
    if all(to_float(cell) is not None for row in [header, *body] for cell in row):
        return len(header) == width
    return _names_columns(header, body)


def _names_columns(header: list[str], body: list[list[str]]) -> bool:
    """Whether these words head columns, of which one holds numbers. R leaves its first column unnamed."""
    width = len(body[0])
    if len(header) not in (width, max(width - 1, 2)) or any(kind(cell) != TEXT for cell in header):
        return False
    if width == 2 and len({row[0] for row in body}) == 1:
        return False  # "Room 5" above "Room 7" is one column of labels.
    return any(all(kind(cell) != TEXT for cell in column) for column in zip(*body, strict=True))


def _unwrapped(text: str) -> str | None:
    """A sample that is printed several numbers to a line, with one to a line; None for any other text."""
    between = r",?[ \t;]+" if " " in text or ";" in text or "\t" in text else ","

    def numbers_in(line: str) -> list[str]:
        words = [word for word in re.split(between, line) if word]
        if words == [line]:
            return words
        is_numbers = not _is_quantity(line) and all(kind(word) != TEXT for word in words)
        return words if is_numbers and any(to_float(word) is not None for word in words) else [line]

    text = typed.unbracketed(text) if typed.is_printed_by_r(text) else text
    lines = text[:_SAMPLE_CHARACTERS].strip().splitlines()[:_SAMPLE_ROWS]
    if 2 * sum(len(numbers_in(line)) > 1 for line in lines) < max(len(lines) - 1, 1):
        return None
    if sum(1 for _ in islice(re.finditer(between, text), MOST_LINES)) == MOST_LINES:
        raise too_many_rows()
    return "\n".join(word for line in text.splitlines() for word in numbers_in(line))


def _is_quantity(text: str) -> bool:
    return ", " not in text.replace("day, ", "day ").replace("days, ", "days ") and (
        to_duration(text, "h", "h:mm") is not None
    )
