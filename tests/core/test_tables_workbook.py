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


def edited(file_bytes, pattern, replacement, part=SHEET):
    with zipfile.ZipFile(io.BytesIO(file_bytes)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            content = old.read(name)
            new.writestr(name, re.sub(pattern, replacement, content) if name == part else content)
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


@pytest.mark.parametrize("number_format", ["d:hh:mm", "dd:hh:mm:ss", "h:mm", "[h]:mm"])
def test_times_of_a_day_or_more(number_format):
    cells = [[(h / 24, number_format)] for h in (6, 12, 30, 48)]
    assert hours(saved(Data=[["hours"], *cells])).data.values.tolist() == [6, 12, 30, 48]


@pytest.mark.parametrize("built_in", [b"32", b"33"])
def test_the_built_in_east_asian_time_formats(built_in):
    file_bytes = saved(Data=[["hours"], [(0.25, "0.00")], [(1.25, "0.00")]])
    file_bytes = edited(file_bytes, rb'numFmtId="2"', b'numFmtId="%s"' % built_in, "xl/styles.xml")
    assert hours(file_bytes).data.values.tolist() == [6, 30]


def test_a_zero_that_stands_in_for_an_uncalculated_formula_is_no_value():
    file_bytes = edited(saved(Data=[["hours"], [1], ["=A2-1"], [0]]), rb"</f><v ?(/>|></v>)", b"</f><v>0</v>")
    reading = hours(file_bytes)
    assert (reading.data.values.tolist(), [skipped.row for skipped in reading.skipped]) == ([1, 0], [3])
    calculated = edited(file_bytes, rb'fullCalcOnLoad="1"', b"", "xl/workbook.xml")
    assert hours(calculated).data.values.tolist() == [1, 0, 0]


def test_an_escaped_line_end_is_no_part_of_a_label():
    table = tables.read(saved(Data=[["pet"], ["cat_x000D_"], ["dog"], ["cat"]]), "book.xlsx")
    assert table.column("pet").distinct() == ("cat", "dog")


def test_escaped_emoji_stay_apart():
    rows = [["vote"], ["_xD83D__xDC4D_"], ["_xD83D__xDC4E_"], ["👍"], ["half _xD83D_"]]
    assert tables.read(saved(Data=rows), "book.xlsx").column("vote").distinct() == ("👍", "👎", "half \ufffd")


def test_a_change_in_openpyxl_is_not_blamed_on_the_file(monkeypatch):
    file_bytes = saved(Data=[["hours"], [1], [2]])
    monkeypatch.delattr("openpyxl.cell.read_only.ReadOnlyCell.style_array")
    with pytest.raises(InputError, match="The installed openpyxl"):
        hours(file_bytes)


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


def test_too_many_cells_are_refused_before_any_is_parsed(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_WORKBOOK_CELLS", 2)
    monkeypatch.delattr(workbook, "_opened")
    with pytest.raises(InputError, match="spans more than"):
        hours(saved(Data=[["hours"], [1], [2]]))


def test_a_damaged_sheet_is_refused():
    with pytest.raises(InputError, match="not an xlsx workbook"):
        hours(edited(saved(Data=[["hours"], [1]]), rb"</sheetData>", b"<"))


@pytest.mark.parametrize(
    ("last", "is_quick"),
    [(7, True), ((1.25, "d:hh:mm"), False), ((1.25, "h:mm"), False), ("#DIV/0!", False), ("=1+1", False)],
)
def test_a_large_sheet_is_read_another_way_to_the_same_cells(monkeypatch, last, is_quick):
    cells = [
        1.234,
        12345678901234,
        -0.1,
        True,
        " é & <b> ",
        "cat_x000D_",
        "_xD83D__xDC4D_",
        "007",
        (0.5, "0%"),
    ]
    cells += [
        dt.datetime(2026, 3, 2, 22, 30, 5),
        dt.datetime(2026, 3, 2),
        dt.time(1, 30),
        dt.timedelta(hours=27.25),
    ]
    file_bytes = saved(Data=[[], [None, "name", "value"], *([None, "a", cell] for cell in [*cells, last])])
    slow = tables.read(file_bytes, "book.xlsx")
    monkeypatch.setattr(workbook, "_MANY_CELLS", 0)
    if is_quick:
        monkeypatch.delattr(workbook, "_texts")
    quick = tables.read(file_bytes, "book.xlsx")
    assert (quick.preview(20), quick.row_numbers.tolist()) == (slow.preview(20), slow.row_numbers.tolist())


def test_too_many_rows_are_refused_before_any_is_parsed(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_ROWS", 2)
    assert hours(saved(Data=[["hours"], [1], [2]])).data.n == 2
    monkeypatch.delattr(workbook, "_opened")
    with pytest.raises(InputError, match="more than"):
        hours(saved(Data=[["hours"], [1], [2], [3]]))
