"""Points as people type or paste them."""

import re

import numpy as np

from mapmle_core._parsing import typed
from mapmle_core._parsing.labels import why_missing
from mapmle_core._parsing.numbers import LONGEST_NUMBER, decimal_mark, to_float
from mapmle_core.checks import quoted
from mapmle_core.reading import Reading, Skipped
from mapmle_core.regression import dates as calendar
from mapmle_core.regression.data import Points, checked
from mapmle_core.results import InputError

# The first of these that a line holds parts its cells. So a plain comma can be a decimal mark beside any other.
_SEPARATORS = [re.compile(each) for each in (r"\t", r"[;|]", r",\s|,$", r":\s", r"\s+", ",", ":")]
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_NAMED_LIST = re.compile(r"([^\W\d][^=:<]{0,40}?) ?(?:=|:|<-)(.*)")
_HINT = "Give one point on each line, such as “1.5, 20”."


def parse(text: str, *, decimal: str | None = None, dates: str | None = None) -> Reading[Points]:
    """Read a point on each line, or pairs in brackets, or two named lists. The first line may name x and y."""
    rows = _rows(typed.narrow(typed.visible(typed.accepted(text) and text)))
    names = ["x", "y"]
    if rows and all(cell and not why_missing(cell) and not _is_value(cell) for cell in rows[0][1]):
        names = rows.pop(0)[1]
        if not rows:
            raise InputError(f"There are no numbers here. {_HINT}")
    skipped = [
        Skipped(number, ", ".join(cells), reason)
        for number, cells in rows
        if (reason := why_missing(cells[0]) or why_missing(cells[1]))
    ]
    rows = [(number, cells) for number, cells in rows if not any(map(why_missing, cells))]
    across, up = ([cells[side] for _, cells in rows] for side in (0, 1))
    is_dated = bool(rows) and calendar.is_date(across[0])
    notes: list[str] = []
    mark = decimal or decimal_mark("\0".join(up if is_dated else across + up), point_is_usual=True) or "."
    y = np.array([_number(cell, mark) for cell in up], float)
    x = (
        calendar.days(across, dates, notes)
        if is_dated
        else np.array([_number(cell, mark) for cell in across], float)
    )
    for cells, values, kind in ((across, x, "date" if is_dated else "number"), (up, y, "number")):
        if (wrong := np.flatnonzero(np.isnan(values))).size:
            raise InputError(f"{quoted(cells[wrong[0]])} in point {rows[wrong[0]][0]:,} is not a {kind}.")
    return Reading(checked(x, y, is_dated, *names), skipped, tuple(notes))


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """Each point's number, and its two cells."""
    lines = [line.strip(" ") for line in text.splitlines() if line.strip()]
    lists = [found for line in lines[:3] if (found := _NAMED_LIST.fullmatch(line))]
    if len(lists) == len(lines) == 2:
        x, y = ([found[1].strip(), *_cells(typed.unbracketed(found[2].strip()))] for found in lists)
        if len(x) != len(y):
            raise InputError(f"The first list has {len(x) - 1:,} values, but the second has {len(y) - 1:,}.")
        if x[0].lower() == "y" and y[0].lower() == "x":
            x, y = y, x
        return list(enumerate(map(list, zip(x, y, strict=True))))
    if not _BRACKETED.sub("", text).strip("()[],; \t\r\n"):
        lines = _BRACKETED.findall(text)
    elif len(lines) == 1 and len(parts := _cells(lines[0])) > 1 and all(len(_cells(p)) == 2 for p in parts):
        lines = parts if len(parts) > 2 or not all(map(_is_value, parts)) else lines
    rows = [_cells(line) for line in lines]
    for line, cells in zip(lines, rows, strict=True):
        if len(cells) != 2:
            raise InputError(f"{quoted(line)} is not one x and one y. {_HINT}")
    return list(enumerate(rows, 0 if rows and not any(map(_is_value, rows[0])) else 1))


def _cells(line: str) -> list[str]:
    """Two cells if any separator gives two, which lets a heading or a date hold spaces."""
    splits = [[cell.strip() for cell in each.split(line)] for each in _SEPARATORS if each.search(line)]
    if not splits:
        return [line]
    pairs = (cells for cells in splits if len(cells) == 2 and all(map(_is_value, cells)))
    return next(pairs, splits[0])


def _number(cell: str, mark: str = ".") -> float | None:
    return to_float(cell, mark) if len(cell) <= LONGEST_NUMBER else None


def _is_value(cell: str) -> bool:
    return _number(cell) is not None or calendar.is_date(cell)
