"""One sheet of an xlsx workbook, with each cell as the text that the column readers understand."""

import datetime as dt
import io
import re
import traceback
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openpyxl
from openpyxl.utils.datetime import from_excel, to_excel
from openpyxl.utils.escape import unescape

from mapmle_core._parsing.labels import UNCALCULATED, all_quoted
from mapmle_core.checks import quoted
from mapmle_core.limits import MAX_ROWS, MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS
from mapmle_core.results import InputError
from mapmle_core.tables.grid import END, SPARE_ROWS, Grid, Progress, too_many_rows

_COVER_ROWS = 2
_LAST_ROW = 2**20  # No Excel sheet has more.
# openpyxl takes these built-in formats of time for plain numbers.
_EAST_ASIAN_TIMES = {*range(27, 37), *range(50, 59)}
_DAYS_TO_1905 = 1827
_THOUSANDS_LOOKALIKE = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def read_grid(
    file_bytes: bytes, name: str, sheet: str | None, progress: Progress | None
) -> tuple[Grid, tuple[str, ...], str]:
    """The cells, the names of all sheets, and the one read: `sheet`, or the first that holds a table."""
    try:
        # openpyxl warns about styles and extensions, which change no value.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            _check_unpacked_size(file_bytes, name)
            return _read(file_bytes, sheet, progress)
    except InputError:
        raise
    except Exception as error:  # A damaged workbook can fail in zip, zlib, XML or anywhere in openpyxl.
        if (
            isinstance(error, AttributeError)
            and traceback.extract_tb(error.__traceback__)[-1].filename == __file__
        ):
            raise InputError(
                "The installed openpyxl lacks something that this app needs, so it can't read workbooks. "
                "The file may be fine: save it as CSV, or install the version in constraints.txt."
            ) from error
        raise InputError(
            f"{quoted(name)} is not an xlsx workbook that can be read. Save it again as xlsx or as CSV."
        ) from error


def _check_unpacked_size(file_bytes: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(file_bytes)) as archive:
        size = sum(part.file_size for part in archive.infolist())
    if size > MAX_WORKBOOK_BYTES:
        raise InputError(
            f"{quoted(name)} unpacks to {size / 2**20:,.1f} MB; the limit is {MAX_WORKBOOK_BYTES >> 20} MB. "
            "Save the sheet you need as CSV."
        )


@contextmanager
def _opened(file_bytes: bytes, *, results: bool) -> Iterator[Any]:
    """The reader behind `openpyxl.load_workbook`, which also knows where each sheet lies in the archive."""
    file = io.BytesIO(file_bytes)
    reader = openpyxl.reader.excel.ExcelReader(file, read_only=True, data_only=results, keep_links=False)
    with reader.archive:
        reader.read()
        yield reader


def _read(
    file_bytes: bytes, sheet: str | None, progress: Progress | None
) -> tuple[Grid, tuple[str, ...], str]:
    with _opened(file_bytes, results=True) as reader:
        book, parts = reader.wb, {page.name: link.target for page, link in reader.parser.find_sheets()}
        titles = tuple(page.title for page in book.worksheets)
        if sheet is not None and sheet not in titles:
            raise InputError(
                f"There is no sheet called {quoted(sheet)}. The sheets are {all_quoted(titles)}."
            )
        visible_first = sorted(titles, key=lambda title: book[title].sheet_state != "visible")
        surveys = {}
        for title in visible_first if sheet is None else [sheet]:
            surveys[title] = _survey(reader.archive, parts[title])
            if surveys[title][0] > _COVER_ROWS:
                break
        title = max(surveys, key=lambda title: surveys[title][0])
        n_rows, has_formulas = surveys[title]
        if n_rows > MAX_ROWS + SPARE_ROWS:
            raise too_many_rows()
        if not has_formulas:
            return Grid.from_rows(_texts(book[title], None, False), n_rows, progress), titles, title
        # Programs that can't calculate store 0 for each formula, and ask Excel to calculate on opening.
        is_stale = re.search(
            rb'fullCalcOnLoad="(?:1|true)"', reader.archive.read(reader.parser.workbook_part_name)
        )
        with _opened(file_bytes, results=False) as formulas:
            rows = _texts(book[title], formulas.wb[title], is_stale is not None)
            return Grid.from_rows(rows, n_rows, progress), titles, title


def _survey(archive: zipfile.ZipFile, part: str) -> tuple[int, bool]:
    """About how many rows hold values, and whether any has a formula, far quicker than by parsing."""
    rows = values = formulas = 0
    with archive.open(part) as source:  # The size that a sheet declares is often wrong, so it is counted.
        while block := source.read(2**20) + source.readline(2**22):
            rows += block.count(b"</row>") + block.count(b":row>") // 2
            formulas += block.count(b"</f>") + block.count(b":f>")
            values += sum(map(block.count, (b"</v>", b"</is>", b":v>", b":is>")))
    return (min(max(rows, 1), values + formulas), formulas > 0)


def _texts(page: Any, formulas: Any, is_stale: bool) -> Iterator[list[str]]:
    page.reset_dimensions()
    if formulas is not None:
        formulas.reset_dimensions()
    formula_rows = None if formulas is None else formulas.iter_rows()
    seen = 0
    for number, row in enumerate(page.iter_rows(), 1):
        seen += len(row)
        if number > _LAST_ROW:
            raise too_many_rows()
        if seen > MAX_WORKBOOK_CELLS:
            raise InputError(
                f"The sheet {quoted(page.title)} spans more than {MAX_WORKBOOK_CELLS:,} cells, which is the "
                "limit. Copy the columns you need to a new workbook."
            )
        texts = ["" if cell.value is None else _text(cell, page.parent.epoch) for cell in row]
        for i, cell in enumerate(next(formula_rows) if formula_rows else ()):
            has_no_result = row[i].value is None and row[i].data_type == "n"
            if cell.data_type == "f" and (has_no_result or (is_stale and texts[i] in ("0", "00:00:00"))):
                texts[i] = UNCALCULATED
        while texts and not texts[-1]:
            texts.pop()
        yield texts


def _text(cell: Any, epoch: dt.datetime) -> str:
    value = cell.value
    if isinstance(value, str):
        # openpyxl leaves an escaped emoji as the two halves of its UTF-16.
        text = str(unescape(value)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return text.replace(END, "")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and cell.style_array.numFmtId in _EAST_ASIAN_TIMES:
        value = dt.timedelta(days=value) if value < _DAYS_TO_1905 else from_excel(value, epoch)
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # A numeric cell is never ambiguous, so it must not look like one thousand two hundred (1.200).
        return text + "0" if _THOUSANDS_LOOKALIKE.fullmatch(text) else text
    if isinstance(value, dt.datetime) and value.year < 1905 and "yy" not in cell.number_format.lower():
        # This is 24 hours or more, in a format such as h:mm or d:hh:mm.
        value = dt.timedelta(days=to_excel(value, epoch))
    if isinstance(value, dt.timedelta):
        return _clock(value.total_seconds())
    if isinstance(value, dt.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)


def _clock(seconds: float) -> str:
    minutes, milliseconds = divmod(round(abs(seconds) * 1000), 60_000)
    text = f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}".removesuffix(".000")
    return f"-{text}" if seconds < 0 else text
