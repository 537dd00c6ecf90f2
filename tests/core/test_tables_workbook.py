import datetime as dt
import io
import re
import zipfile

import openpyxl
import pytest

from mapmle_core import InputError, tables
from mapmle_core.durations.column import from_column
from mapmle_core.tables import workbook

SHEET = "xl/worksheets/sheet1.xml"


def saved(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for number, row in enumerate(rows, 1):
            for position, cell in enumerate(row, 1):
                value, number_format = cell if isinstance(cell, tuple) else (cell, None)
                written = page.cell(number, position, value)
                written.number_format = number_format or written.number_format
    book.save(file := io.BytesIO())
    return file.getvalue()


def edited(file_bytes, pattern, replacement):
    with zipfile.ZipFile(io.BytesIO(file_bytes)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            content = old.read(name)
            new.writestr(name, re.sub(pattern, replacement, content) if name == SHEET else content)
    return file.getvalue()


def hours(file_bytes):
    return from_column(tables.read(file_bytes, "book.xlsx").column("hours"))


def test_the_first_sheet_with_a_table_is_read_unless_another_is_chosen():
    file_bytes = saved(Cover=[["Our report"]], Data=[["hours"], [1], [2]], More=[["x"], [3]])
    table = tables.read(file_bytes, "book.xlsx")
    assert (table.sheets, table.sheet, table.n_rows) == (("Cover", "Data", "More"), "Data", 2)
    assert tables.read(file_bytes, "book.xlsx", sheet="More").preview() == [["3"]]
    with pytest.raises(InputError, match="no sheet called “Other”"):
        tables.read(file_bytes, "book.xlsx", sheet="Other")


def test_time_cells():
    cells = [dt.time(1, 30), dt.timedelta(hours=27, minutes=15), (1.125, "h:mm"), (0.03125, "mm:ss"), 2]
    reading = hours(saved(Data=[["hours"], *([cell] for cell in cells)]))
    assert reading.data.values.tolist() == [1.5, 27.25, 27, 0.75, 2]


def test_date_cells():
    rows = [["start", "end"], [dt.datetime(2026, 3, 2, 22, 30), dt.datetime(2026, 3, 3)]]
    table = tables.read(saved(Data=rows), "book.xlsx")
    assert from_column(table.column("end"), start=table.column("start")).data.values.tolist() == [1.5]
    assert from_column(table.column("end")).data.n == 0


def test_a_numeric_cell_is_not_taken_for_thousands_beside_decimal_commas():
    assert hours(saved(Data=[["hours"], [1.234], ["2,5"]])).data.values.tolist() == [1.234, 2.5]


def test_errors_and_formulas_without_results_are_reported():
    file_bytes = saved(Data=[["hours"], [1], ["#DIV/0!"], ["=A2*2"], [3]])
    error, formula = hours(file_bytes).skipped
    assert (error.row, error.reason) == (3, "a spreadsheet error")
    assert formula.row == 4 and "save it again" in formula.reason
    calculated = edited(file_bytes, rb"</f><v ?(/>|></v>)", b"</f><v>2</v>")
    assert hours(calculated).data.values.tolist() == [1, 2, 3]


@pytest.mark.parametrize("declared", [b"A1:A1", b"A1:XFD1048576"])
def test_the_declared_size_is_not_trusted(declared):
    file_bytes = edited(saved(Data=[["hours"], [1], [2]]), rb"A1:A3", declared)
    assert hours(file_bytes).data.values.tolist() == [1, 2]


@pytest.mark.parametrize(
    ("limit", "message"), [("MAX_WORKBOOK_BYTES", "unpacks to"), ("MAX_WORKBOOK_CELLS", "spans more than")]
)
def test_limits(monkeypatch, limit, message):
    monkeypatch.setattr(workbook, limit, 2)
    with pytest.raises(InputError, match=message):
        hours(saved(Data=[["hours"], [1], [2]]))


def test_a_damaged_sheet_is_refused():
    with pytest.raises(InputError, match="not an xlsx workbook"):
        hours(edited(saved(Data=[["hours"], [1]]), rb"</sheetData>", b"<"))
