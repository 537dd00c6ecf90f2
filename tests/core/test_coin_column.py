import pytest

from mapmle_core import tables
from mapmle_core.coin.column import from_column, from_table, offer
from mapmle_core.reading import Ambiguous


def column(*cells):
    return tables.read("\n".join(["result", *cells]).encode(), "flips.csv").column("result")


@pytest.mark.parametrize(
    ("heads", "tails"), [("H", "T"), ("yes", "no"), ("1", "0"), ("1.0", "0.0"), ("PASS", "FAIL"), ("T", "F")]
)
def test_known_pairs_need_no_choice(heads, tails):
    assert from_column(column(tails, heads, heads.lower())).data.sequence == "THH"


def test_other_values_need_a_choice():
    sexes = column("male", "female", "NA", "female")
    with pytest.raises(Ambiguous) as caught:
        from_column(sexes)
    assert (caught.value.option, list(caught.value.choices)) == ("heads", ["female", "male"])
    reading = from_column(sexes, heads="Female")
    assert (reading.data.sequence, [skipped.row for skipped in reading.skipped]) == ("THH", [4])
    assert reading.names == ("female", "male")


def test_every_other_value_is_tails_and_a_note_says_so():
    statuses = column("success", "failed", "running")
    reading = from_column(statuses, heads="success")
    assert reading.data.sequence == "HTT"
    assert "“failed” and “running”" in reading.notes[0]
    assert reading.names == ("success", "not success")


def test_a_stray_value_is_not_counted_as_tails_unasked():
    with pytest.raises(Ambiguous):
        from_column(column("H", "T", "edge"))


def test_runs_of_letters_and_a_totals_row():
    reading = from_column(column("HHT", "t h", "Total"))
    assert (reading.data.sequence, reading.skipped[0].reason) == ("HHTTH", "a totals row")


def test_a_known_pair_is_suggested_first():
    table = tables.read(b"id,room,won\n1,a,yes\n2,b,no\n3,a,yes\n", "games.csv")
    assert from_table(table).data.sequence == "HTH"


def test_a_stray_value_does_not_hide_the_column_of_outcomes():
    table = tables.read(b"build,branch,result\n0,main,passed\n1,dev,failed\n2,main,cancelled\n", "ci.csv")
    assert offer(table, {}).choices[0].value == "result"
