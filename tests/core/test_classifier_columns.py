import pytest

from mapmle_core import InputError, tables
from mapmle_core.classifier import columns
from mapmle_core.classifier.columns import from_columns
from mapmle_core.reading import Ambiguous


def read(text, features=("x", "y"), **options):
    table = tables.read(text.encode(), "data.csv")
    return from_columns(table.column("kind"), [table.column(name) for name in features], **options)


def test_every_row_is_used_or_listed():
    reading = read("kind,x,y\ncat,1,2\ndog,3.5,-4\n,5,6\nCat,NA,1\ncat,7,tall\nowl,1e99,1\nCAT,8,9\n")
    assert reading.data.X.tolist() == [[1, 2], [3.5, -4], [8, 9]]
    assert (reading.data.labels, reading.data.y.tolist()) == (("cat", "dog"), [0, 1, 0])
    assert [(row.row, row.text) for row in reading.skipped] == [(4, ""), (5, "NA"), (6, "tall"), (7, "1e99")]
    assert "Every row of class “owl” was skipped." in reading.notes


def test_a_doubtful_decimal_mark_is_asked_about():
    assert read("kind;x;y\na;1,5;1,200\nb;2;3\n").data.X[0].tolist() == [1.5, 1.2]
    doubtful = "kind;x;y\na;1;1,200\nb;2;3\n"
    with pytest.raises(Ambiguous):
        read(doubtful)
    assert read(doubtful, decimal=".").data.X[0, 1] == 1200


def test_numeric_columns_are_found():
    table = tables.read(b"kind,x,note,y\na,1,hi,NA\nb,2,ho,3\n", "data.csv")
    assert list(columns.offer(table, {"column": "kind"}).choices[1].alternatives) == ["x", "y"]


@pytest.mark.parametrize(
    ("rows", "features", "message"),
    [
        ("a,1,2\nb,3,4\n", (), "at least one"),
        ("a,1,2\nb,3,4\n", ("kind",), "both the label and a feature"),
        ("a,1,NA\nb,3,NA\n", ("x", "y"), "No row"),
        ("a,1,2\na,3,4\n", ("x",), "two classes"),
        ("".join(f"{label},1,2\n" for label in "abcdef"), ("x",), "at most 5 classes"),
        ("a,1,2\nb,3,4\n" * 2_501, ("x",), "at most 5,000 rows"),
    ],
    ids=range(6),
)
def test_unusable_choices_are_refused(rows, features, message):
    with pytest.raises(InputError, match=message):
        read("kind,x,y\n" + rows, features)


def test_negatives_as_accounts_write_them():
    table = tables.read(b"kind,x\na,(3.6)\nb,2.5-\na,-1\nb,4\n", "ledger.csv")
    reading = from_columns(table.column("kind"), [table.column("x")])
    assert reading.data.X.ravel().tolist() == [-3.6, -2.5, -1, 4]
