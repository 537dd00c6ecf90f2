import csv
import io
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapmle_core import InputError, tables
from mapmle_core.classes import column as classes
from mapmle_core.classifier import columns as classifier
from mapmle_core.coin import column as coin
from mapmle_core.durations import column as durations
from mapmle_core.rates import column as rates
from mapmle_core.tables.grid import Grid

ROOT = Path(__file__).parents[2]
seeded = settings(derandomize=True, max_examples=150, deadline=None)
TASKS = "task,hours\nPrüfung,1.5\nb,2\n"


def read(text, **options):
    return tables.read(text.encode(), "file.csv", **options)


def left_out(table):
    return [(skipped.row, skipped.reason) for skipped in table.left_out]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_however_it_was_saved(encoding, line_end, separator):
    table = tables.read(TASKS.replace(",", separator).replace("\n", line_end).encode(encoding), "tasks.csv")
    assert (table.names, table.separator) == (("task", "hours"), separator)
    assert table.preview(9) == [["Prüfung", "1.5"], ["b", "2"]]


@pytest.mark.parametrize(
    "above",
    ["Report\n", "Report, March\n\n", "Exported,2026-03-02\nBy,Ann\n\n", "# by a, b\n", "Details,Values\n",
     "sep=,\n", "```csv\n", ",\n,\n"],
)  # fmt: skip
def test_what_stands_above_the_header_is_passed_over(above):
    table = read(above + TASKS)
    assert (table.names, table.n_rows) == (("task", "hours"), 2)


@pytest.mark.parametrize(
    ("cells", "encoding"),
    [(["été", "hiver", "été"], "cp1252"), (list("✓✗✓✓✗"), "utf-8"), (list("✓✗✓✓✗"), "utf-8-sig")],
)
def test_a_short_column_keeps_its_letters(cells, encoding):
    assert tables.read("\n".join(["x", *cells]).encode(encoding), "a.csv").column("x").cells == cells


def test_titles_and_totals_are_reported():
    table = tables.read((ROOT / "tests/samples/title-and-total.csv").read_bytes(), "report.csv")
    assert "Sprint 14 time report" in table.notes[0]
    assert table.row_numbers.tolist() == [5, 6, 8]
    assert left_out(table) == [(9, "a totals row")]


@pytest.mark.parametrize(
    ("text", "names", "n_rows"),
    [
        ("1.5\n2.5", ("Column 1",), 2),
        ("a,1\nb,2", ("Column 1", "Column 2"), 2),
        ("H\nT\nT", ("Column 1",), 3),
        ("cat\ndog\ncat", ("Column 1",), 3),
        ("animal\ndog\ncat", ("animal",), 2),
        ("My report\n\nanimal\ndog\ncat", ("animal",), 2),
        ("My report\nhours\n1\n2", ("hours",), 2),
        ("duration\nabout an hour\n1\n2", ("duration",), 3),
        ("Dauer\n1,5\nn/a\n2,25\nabout 1,5", ("Dauer",), 4),
        ("1,5\n2,25\n0,75", ("Column 1",), 3),
        ("name\nSmith, John\nDoe, Jane", ("name",), 2),
        ("task,tags\na,x;y\nb,x;z", ("task", "tags"), 2),
        ("a;1,5\nb;2,5", ("Column 1", "Column 2"), 2),
        (",hours\n0,1.5\n1,2.5", ("Column 1", "hours"), 2),
        ('"task","hours"\n"1","a",2\n"2","b",3', ("Column 1", "task", "hours"), 2),
        ("a,a,,a (2)\n1,2,3,4", ("a", "a (3)", "Column 3", "a (2)"), 1),
        ("1.3, 1.2, 1.4", ("Column 1",), 3),
        ("1.3 1.2 1.4", ("Column 1",), 3),
        ("task,hours\n", ("task", "hours"), 0),
    ],
)
def test_names_and_rows(text, names, n_rows):
    table = read(text)
    assert (table.names, table.n_rows) == (names, n_rows)


def test_guesses_can_be_overridden():
    assert read("1,5\n2,25", separator=",").preview() == [["1", "5"], ["2", "25"]]
    assert read("name,2019\na,1", header=True).names == ("name", "2019")
    assert read("zebra\ndog\ncat", header=False).n_rows == 3


@pytest.mark.parametrize(
    ("rows", "gone"),
    [
        ("a,1\nb,2\nTotal,3", [4]),
        ("a,1\nb,2\nTOTAL:,", [4]),
        ("Total,3\na,1\nb,2", [2]),
        ("a,1\nb,2\n,3", [4]),
        ("a,1\nb,2\nSubtotal,3\nc,4\nSubtotal,4\nGrand total,7", [4, 6, 7]),
        ("a,1\na,2\na Total,3\nb,4\nb Total,4", [4, 6]),
        ("a,1\nb,2\nc,6\nTotal,9\nAverage,3", [5, 6]),
        ("a,1\nb,2\n\nSource: our tracker", [5]),
        ("a,1\ntask,hours\nb,2", [3]),
        ("a,1,5\nb,2\nc,3,,", [2]),
        ("a,1.22\nb,2.22\nc,2.21\nApollo Total,5.67", [5]),
        ("a,1\nb,2\nTotal for Apollo,3\nc,4", [4]),
        ("a,1\nTotal Apollo,1\nb,2\nc,3\nTotal Zeus,5", [3, 6]),
        ("a,1\nb,2\nc,3", []),
        ("a,1\nb,2\nTotal recall,3", []),
        ("Partial,1\nTotal,1\nPartial,3\nTotal,9\nTotal,8", []),
        ("Good,4\nPoor,2\nAverage,3", []),
        ("Task A,1\nTask B,2\nTask C", []),
    ],
)
def test_rows_that_are_not_data(rows, gone):
    assert [row for row, _ in left_out(read("task,hours\n" + rows))] == gone


@pytest.mark.parametrize(
    ("last", "gone"),
    [
        (",9,100", []),
        ("Cart total,9,100", []),
        ("Total recall,3,7", []),
        (",3,100", [4]),
        ("Web total,3,50", [4]),
    ],
)
def test_one_column_that_adds_up_makes_no_total(last, gone):
    assert [row for row, _ in left_out(read(f"task,hours,rate\na,1,40\nb,2,60\n{last}"))] == gone


def test_a_filter_merges_spellings_and_keeps_row_numbers():
    table = read("team,hours\nWeb,1\nOps,2\n web ,x\nWEB,4").where("team", "Web")
    reading = durations.from_column(table.column("hours"))
    assert reading.data.values.tolist() == [1, 4]
    assert [skipped.row for skipped in reading.skipped] == [4]


def test_distinct_puts_the_most_frequent_first():
    assert read("x\nb\na\nA\nNA\nc\na\nc").column("x").distinct(2) == ("a", "c")


def test_stray_quotation_marks_do_not_swallow_rows_silently():
    with pytest.raises(InputError, match="Row 2 opens a quotation mark"):
        read('task,hours\n"a,1\nb,2')
    assert "Row 2 has a cell of several lines" in read('task,hours\n"a,1\nb",2\nc,3').notes[0]
    assert read('task,steps,hours\na,"open,\nclick",2\nc,wait,3').notes == ()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "is empty"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\x81", "not text"),
        (lambda: b"\xd0\xcf\x11\xe0", "old Excel"),
        (lambda: b"PK\x03\x04", "not an xlsx"),
        (lambda: b"1" * (25 * 2**20 + 1), "limit of 25 MB"),
        (lambda: b"x\n" + b"1\n" * 1_000_001, "1,000,000 rows"),
        (lambda: (b"1," * 2000 + b"1\n") * 2, "2,001 columns"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(InputError, match=message):
        tables.read(make(), "file")


def test_an_unknown_column_lists_the_known_ones():
    with pytest.raises(InputError, match="“task” and “hours”"):
        read(TASKS).column("days")


def test_a_long_ragged_file_with_progress():
    fractions = []
    lines = "".join(f'"é {i}",{i}\n' if i % 10 else f"{i}\n" for i in range(30_000))
    table = pickle.loads(pickle.dumps(read("task,hours\n" + lines, progress=fractions.append)))
    assert table.column("hours").cells == [str(i) if i % 10 else "" for i in range(30_000)]
    assert 0 < fractions[0] < fractions[-1] == 1


def test_the_readers_import_no_file_library_until_a_file_is_read():
    code = (
        "import sys, mapmle_core.coin.column, mapmle_core.durations.column;"
        "assert not {'pandas', 'openpyxl'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=ROOT)


@seeded
@given(st.text("aé1,;\n\r", min_size=1))
def test_unquoted_text_splits_as_the_csv_module_splits_it(text):
    grid = Grid.from_unquoted(text, ",")
    expected = [row or [""] for row in csv.reader(io.StringIO(text, newline=""))]
    assert [grid.row(i) for i in range(len(grid.firsts))] == expected


pieces = st.sampled_from([*'ah10,;\t\n\n\n". ', "Total", "1:30", "2026-03-02", "3/4/26 9:00", "NA", "1,200"])


@seeded
@given(st.binary() | st.lists(pieces, max_size=40).map(lambda parts: "".join(parts).encode()))
def test_any_bytes_give_data_or_a_message(file_bytes):
    with suppress(InputError):
        table = tables.read(file_bytes, "file")
        rates.offer(table, {})
        classifier.offer(table, {})
        for model in (coin, classes, durations):
            with suppress(InputError):
                model.from_table(table)
            with suppress(InputError):
                reading = model.from_column(table.column(table.names[-1]))
                assert reading.data.n + len(reading.skipped) >= min(table.n_rows, 1)


@pytest.mark.parametrize(
    "text, header",
    [
        ("student,passed\nAda,yes\nBo,no\n", True),
        ("won\nyes\nno\n", True),
        ("success\ntrue\ntrue\n", True),
        ("no\nyes\nyes\n", False),
        ("heads\nT\nT\n", False),
        ("HHT\nT\nH\n", False),
    ],
)
def test_a_heading_may_be_another_coins_outcome(text, header):
    assert tables.read(text.encode(), "flips.csv").has_header is header
