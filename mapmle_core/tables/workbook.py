"""One sheet of an xlsx workbook, with each cell as the text that the column readers understand."""

import datetime as dt
import io
import math
import re
import traceback
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import IO, Any, NamedTuple

import openpyxl
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import WINDOWS_EPOCH, from_excel, to_excel
from openpyxl.utils.escape import unescape
from python_calamine import CalamineWorkbook

from mapmle_core._parsing.labels import UNCALCULATED, all_quoted
from mapmle_core.checks import quoted
from mapmle_core.limits import MAX_ROWS, MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS
from mapmle_core.results import InputError
from mapmle_core.tables.grid import END, Grid, Progress, too_many_rows

_COVER_ROWS = 2
_MANY_CELLS = 5_000
_PLACE = re.compile(rb'<c r="([A-Z]{1,3})(\d+)"')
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


def _check_cells(count: int, title: str) -> None:
    if count > MAX_WORKBOOK_CELLS:
        raise InputError(
            f"The sheet {quoted(title)} spans more than {MAX_WORKBOOK_CELLS:,} cells, which is the "
            "limit. Copy the columns you need to a new workbook."
        )


class _Survey(NamedTuple):
    n_rows: int  # About so many hold values.
    n_cells: int
    has_formulas: bool
    area: float  # The cells from A1 to the last, or infinity if that is unknown or any holds an error.


def _read(
    file_bytes: bytes, sheet: str | None, progress: Progress | None
) -> tuple[Grid, tuple[str, ...], str]:
    # The reader behind `load_workbook`, which can list the sheets without parsing them.
    reader = openpyxl.reader.excel.ExcelReader(io.BytesIO(file_bytes), read_only=True, keep_links=False)
    with reader.archive:
        reader.read_manifest()
        reader.read_workbook()
        pages = {
            x.name: (x.state, link.target)
            for x, link in reader.parser.find_sheets()
            if "chart" not in link.Type
        }
        titles = tuple(pages)
        if sheet is not None and sheet not in titles:
            raise InputError(
                f"There is no sheet called {quoted(sheet)}. The sheets are {all_quoted(titles)}."
            )
        surveys = {}
        for title in (
            sorted(titles, key=lambda title: pages[title][0] != "visible") if sheet is None else [sheet]
        ):
            surveys[title] = _survey(reader.archive, pages[title][1])
            if surveys[title].n_rows > _COVER_ROWS:
                break
        title = max(surveys, key=lambda title: surveys[title].n_rows)
        n_rows, n_cells, has_formulas, area = surveys[title]
        _check_cells(n_cells, title)
        if n_rows > MAX_ROWS + 1:
            raise too_many_rows()
        apply_stylesheet(reader.archive, reader.wb)
        is_plain = reader.wb.epoch == WINDOWS_EPOCH and _EAST_ASIAN_TIMES.isdisjoint(
            x.numFmtId for x in reader.wb._cell_styles
        )
        # Programs that can't calculate store 0 for each formula, and ask Excel to calculate on opening.
        is_stale = re.search(
            rb'fullCalcOnLoad="(?:1|true)"', reader.archive.read(reader.parser.workbook_part_name)
        )
    if (
        is_plain
        and not has_formulas
        and _MANY_CELLS < area <= MAX_WORKBOOK_CELLS
        and (rows := _quickly(file_bytes, title))
    ):
        return (
            Grid.from_rows((_trimmed(list(map(_written, row))) for row in rows), n_rows, progress),
            titles,
            title,
        )
    with _opened(file_bytes, results=True) as book:
        if not has_formulas:
            return Grid.from_rows(_texts(book[title], None, False), n_rows, progress), titles, title
        with _opened(file_bytes, results=False) as formulas:
            texts = _texts(book[title], formulas[title], is_stale is not None)
            return Grid.from_rows(texts, n_rows, progress), titles, title


def _opened(file_bytes: bytes, *, results: bool) -> closing[Any]:
    return closing(
        openpyxl.load_workbook(io.BytesIO(file_bytes), read_only=True, data_only=results, keep_links=False)
    )


def _survey(archive: zipfile.ZipFile, part: str) -> _Survey:
    """Far quicker than parsing. The size that a sheet declares is often wrong, so it is counted."""
    rows = cells = values = formulas = unusual = width = height = 0
    with archive.open(part) as source:
        while block := source.read(2**20):
            block += _to_next_tag(source)
            rows += block.count(b"</row>") + block.count(b":row>") // 2
            formulas += block.count(b"</f>") + block.count(b":f>")
            values += sum(map(block.count, (b"</v>", b"</is>", b":v>", b":is>")))
            places = _PLACE.findall(block)
            opened = sum(map(block.count, (b"<c ", b"<c>", b":c ")))
            cells += opened
            unusual += opened + block.count(b't="e"') - len(places)
            width = max(
                [width, *(column_index_from_string(x.decode()) for x in {letters for letters, _ in places})]
            )
            height = max([height, *(int(row) for _, row in places)])
    return _Survey(
        min(max(rows, 1), values + formulas), cells, formulas > 0, math.inf if unusual else width * height
    )


def _to_next_tag(source: IO[bytes]) -> bytes:
    """The bytes up to the next >, so that no block ends within a tag."""
    return b"".join(islice(iter(lambda: source.read(1).strip(b">"), b""), 1000)) + b">"


def _quickly(file_bytes: bytes, title: str) -> list[list[Any]]:
    """calamine is many times faster, but loses errors and uncalculated formulas, and makes 30 hours a date in 1900."""
    rows = (
        CalamineWorkbook.from_filelike(io.BytesIO(file_bytes))
        .get_sheet_by_name(title)
        .to_python(skip_empty_area=False)
    )
    return (
        [] if any(isinstance(value, dt.date) and value.year < 1905 for row in rows for value in row) else rows
    )


def _trimmed(texts: list[str]) -> list[str]:
    while texts and not texts[-1]:
        texts.pop()
    return texts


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
        _check_cells(seen, page.title)  # The gaps between cells count too.
        texts = ["" if cell.value is None else _text(cell, page.parent.epoch) for cell in row]
        for i, cell in enumerate(next(formula_rows) if formula_rows else ()):
            has_no_result = row[i].value is None and row[i].data_type == "n"
            if cell.data_type == "f" and (has_no_result or (is_stale and texts[i] in ("0", "00:00:00"))):
                texts[i] = UNCALCULATED
        yield _trimmed(texts)


def _text(cell: Any, epoch: dt.datetime) -> str:
    value = cell.value
    if type(value) in (int, float) and cell.style_array.numFmtId in _EAST_ASIAN_TIMES:
        value = dt.timedelta(days=value) if value < _DAYS_TO_1905 else from_excel(value, epoch)
    if isinstance(value, dt.datetime) and value.year < 1905 and "yy" not in cell.number_format.lower():
        # 24 hours or more, in a format such as h:mm or d:hh:mm.
        value = dt.timedelta(days=to_excel(value, epoch))
    return _written(value)


def _written(value: object) -> str:
    if isinstance(value, str):
        # openpyxl leaves an escaped emoji as the two halves of its UTF-16.
        text = str(unescape(value)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return text.replace(END, "")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # A numeric cell is never ambiguous, so it must not look like one thousand two hundred (1.200).
        return text + "0" if _THOUSANDS_LOOKALIKE.fullmatch(text) else text
    if isinstance(value, dt.timedelta):
        return _clock(value.total_seconds())
    if isinstance(value, dt.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)


def _clock(seconds: float) -> str:
    minutes, milliseconds = divmod(round(abs(seconds) * 1000), 60_000)
    text = f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}".removesuffix(".000")
    return f"-{text}" if seconds < 0 else text
