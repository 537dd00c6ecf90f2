from pathlib import Path

import pytest

from mapmle_core import InputError, tables
from mapmle_core.classes.column import from_column, from_table, offer
from mapmle_core.classes.data import Counts
from mapmle_core.reading import Skipped

SAMPLES = Path(__file__).parents[1] / "samples"


def tally(rows):
    table = tables.read(f"animal;count\n{rows}".encode(), "tally.csv")
    return from_column(table.column("animal"), counts=table.column("count"))


def test_labels_sample():
    table = tables.read((SAMPLES / "labels.tsv").read_bytes(), "labels.tsv")
    reading = from_table(table)
    assert reading.data == Counts(("None", "Pollen", "=1+1", "<b>Nuts</b>"), (2, 2, 1, 1))
    assert reading.data.sequence == (0, 1, 1, 0, 2, 3)
    assert list(reading.skipped) == [Skipped(5, "", "empty")]
    assert "2 spellings of “Pollen”" in reading.notes[0]


def test_a_totals_row_is_no_class():
    table = tables.read((SAMPLES / "title-and-total.csv").read_bytes(), "report.csv")
    reading = from_column(table.column("Task"))
    assert reading.data.labels == ("Login page", "Invoice export", "Search box")
    assert list(reading.skipped) == [Skipped(9, "Total, 16.75", "a totals row")]


def test_a_column_of_counts():
    reading = tally("cat;1,200\ndog;2\nfox;n/a\nbird;0\nCat.;5\nTotal;1207")
    assert reading.data == Counts(("cat", "dog", "bird"), (1205, 2, 0))
    assert [skipped.row for skipped in reading.skipped] == [4, 7]


@pytest.mark.parametrize("count", ["-1", "2.5", "2,5"])
def test_a_bad_count_names_its_class_and_row(count):
    with pytest.raises(InputError, match="“dog” in row 3"):
        tally(f"cat;1\ndog;{count}")


def test_a_point_in_a_count_marks_thousands_only_among_semicolons():
    assert from_table(tables.read(b"animal;count\ncat;1.200\ndog;25", "a.csv")).data.counts == (1200, 25)
    table = tables.read(b"animal,count\ncat,1.200\ndog,25", "a.csv")
    with pytest.raises(InputError, match="If the point marks thousands, write 1200"):
        from_column(table.column("animal"), counts=table.column("count"))


def test_too_many_classes():
    table = tables.read("\n".join(["id", *map(str, range(1001))]).encode(), "ids.csv")
    with pytest.raises(InputError, match="more than 1,000 different values"):
        from_column(table.column("id"))


@pytest.mark.parametrize(
    "text, expected",
    [
        ("type,tickets\nUI,12\nDocs,0\nui,2", "tickets"),
        ("type,note,tickets\nUI,a,12.0\nDocs,b,7e0\nAPI,c,about 3", "tickets"),
        ("type,team,count\nUI,a,12\nUI,b,3", "count"),
        ("type,age\ncat,3\ndog,5\ncat,2", None),
        ("type,id\ncat,1\ndog,2", None),
        ("type,weight\ncat,3.5\ndog,12", None),
    ],
)
def test_a_tally_is_told_from_a_list_of_observations(text, expected):
    choices = offer(tables.read(text.encode(), "a.csv"), {"column": "type"}).choices
    assert ({choice.option: choice.value for choice in choices}.get("counts") or None) == expected
