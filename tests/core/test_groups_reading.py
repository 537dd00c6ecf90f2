"""Groups from typed lines, pasted tables and files."""

import pytest

from mapmle_core import Ambiguous, InputError, tables
from mapmle_core.coin import Flips
from mapmle_core.groups import column, text
from mapmle_core.rates import Events


def by_name(reading):
    return dict(zip(reading.data.names, reading.data.members, strict=True))


def offered(content, kind="outcomes", **answers):
    return column.offer(tables.read(content.encode(), "groups.csv"), answers, kind).outcome


@pytest.mark.parametrize(
    "typed",
    [
        "A: 48/1000\nB: 63 of 1,000",
        "A:48/1000,B:63/1000",
        "\ufeffA：48/1,000;\r\n\r\n  B : 63H 937T,\r\n",
        "A: 40/900; B: 63/1000; a: 8/100",
    ],
)
def test_typed_shares(typed):
    assert by_name(text.read_text(typed)) == {"A": Flips(48, 952), "B": Flips(63, 937)}


def test_names_pooling_and_notes():
    reading = text.read_text("Smith, J: 1/2\n2024: 101\nNew:\nsmith, j: 2/2")
    assert by_name(reading) == {"Smith, J": Flips(3, 1), "2024": Flips(2, 1), "New": Flips(0, 0)}
    assert reading.notes[0].startswith("In “2024”: Each digit is one flip")
    assert reading.data.pooled == ("Smith, J",)


def test_typed_events_and_durations():
    assert by_name(text.read_text("A: 3 in 1 day, B: 8 in 3 days", "rates")) == {
        "A": Events(3, 1),
        "B": Events(8, 3),
    }
    assert by_name(text.read_text("A: waits: 2, 3\nB: 1, 5+", "rates")) == {
        "A": Events(2, 5),
        "B": Events(1, 6),
    }
    typed = "Backend: 2h, 3.5h, 90 min\nWeb: 1:30, 2\nbackend: 1"
    with pytest.raises(Ambiguous, match="In “Web”") as question:
        text.read_text(typed, "durations")
    teams = by_name(text.read_text(typed, "durations", **{question.value.option: "h:mm"}))
    assert {name: team.values.tolist() for name, team in teams.items()} == {
        "Backend": [2, 3.5, 1.5, 1],
        "Web": [1.5, 2],
    }


@pytest.mark.parametrize(
    ("kind", "typed", "words"),
    [
        ("outcomes", "A: 1/2\nB: 5/3", "In “B”: 5 out of 3"),
        ("outcomes", "A: 1/2\n3/4", "“3/4” has no name"),
        ("outcomes", "A: 0/1,000 B: 3/4", "second colon"),
        ("outcomes", "x" * 201 + ": 1/2", "at most 200"),
        ("outcomes", "\n".join(f"{i}: 1/2" for i in range(10_001)), "at most 10,000"),
        ("rates", "A: 3 in 2 days\nB: 4 in 1 week", "one unit"),
        ("rates", "A: 2, 3\nB: 2.5, 1", "counts and others as waits"),
        ("rates", "A: 2, 3\nA: 2.5, 1", "counts and others as waits"),
        ("durations", "A: 2h B: 3h", "In “A”"),
    ],
    ids=lambda value: str(value)[:30] if isinstance(value, str) else "",
)
def test_unclear_lines_are_refused(kind, typed, words):
    with pytest.raises(InputError, match=words):
        text.read_text(typed, kind)


@pytest.mark.parametrize(
    "content",
    [
        "variant,converted\nA,1\nB,0\nA,0\nB,1\nB,1\n",
        "user_id;arm;clicked\n1;A;yes\n2;B;no\n3;A;no\n4;B;yes\n5;B;yes\n6;B;\n",
        "variant,visitors,conversions\nA,2,1\nB,3,2\nTotal,5,3\n",
        "seller\tsuccesses\tfailures\nA\t1\t1\nB\t2\t1\n",
        "variant,converted,count\nA,yes,1\nA,no,1\nB,yes,2\nB,no,1\n",
    ],
)
def test_tables_of_outcomes_as_files_and_pasted(content):
    assert (
        by_name(offered(content)) == by_name(text.read_text(content)) == {"A": Flips(1, 1), "B": Flips(2, 1)}
    )


def test_a_skipped_row_does_not_shift_the_groups():
    reading = offered("team,hours\nWeb,1\nApp,n/a\nApp,3\n,9\nWeb,2\n", "durations")
    assert {name: data.values.tolist() for name, data in by_name(reading).items()} == {
        "Web": [1, 2],
        "App": [3],
    }
    assert [row.row for row in reading.skipped] == [3, 5]


def test_rates_with_exposures():
    reading = offered("site,calls,days\nNorth,8,3\nSouth,3,1\nNorth,1,2\n", "rates")
    assert by_name(reading) == {"North": Events(9, 5), "South": Events(3, 1)}


def test_mostly_more_successes_than_trials_names_a_row():
    assert "Row 3" in str(offered("variant,trials,successes\nA,5,1\nB,3,4\nC,1,2\n"))


def test_unnamed_counts_are_read_with_a_doubt():
    reading = offered("name,p,z\nA,3,10\nB,4,12\n")
    assert by_name(reading)["A"] == Flips(3, 7)
    assert "A has 3 of 13" in reading.doubts[0].choices["z"]


def test_the_limit_on_groups():
    lines = ["variant,trials,successes", *(f"g{index},9,2" for index in range(10_001))]
    assert offered("\n".join(lines[:-1])).data.n == 10_000
    assert "10,000 groups" in str(offered("\n".join(lines)))


def test_the_groups_are_not_taken_for_the_outcomes():
    question = offered("variant,converted\nA,1\nB,0\nA,about 1\nB,1\n")
    assert isinstance(question, Ambiguous) and "“converted”" in str(question)
