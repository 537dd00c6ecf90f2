"""Points from typed text and from files."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mapmle_core import Ambiguous, InputError, tables
from mapmle_core.regression import columns, text
from mapmle_core.regression.data import date_text


def offered(content, **settled):
    return columns.offer(tables.read(content.encode(), "points.csv"), settled).outcome


@pytest.mark.parametrize(
    "typed",
    [
        "1, 2.5\n2, -4\n3, 6",
        "1,2.5\r\n2,-4\r\n\r\n3,6\r\n",
        "1 2.5\n2  −4\n3 6",
        "1\t2,5\n2\t-4\n3\t6",
        "1; 2,5\n2; -4\n3; 6",
        "1 2,5\n2 -4\n3 6",
        "age in years, mass\n1, 2.5\n2, -4\n3, 6",
        "(1, 2.5), (2, -4), (3, 6)",
        "[[1, 2.5], [2, -4], [3, 6]]",
        "1,2.5; 2,-4; 3,6",
        "1:2.5, 2:-4, 3:6",
        "x = 1, 2, 3\ny = 2.5, -4, 6",
        "y <- c(2.5, -4, 6)\nx <- c(1, 2, 3)",
        "x: [1, 2, 3]\ny: [2.5, -4, 6]",
        "１，２.５\n２，-４\n３，６",
    ],
)
def test_typed_forms(typed):
    data = text.parse(typed).data
    assert (data.x, data.y) == ((1, 2, 3), (2.5, -4, 6))


@pytest.mark.parametrize(
    "typed, words",
    [
        ("1, 2\n3, 4, 5", "“3, 4, 5” is not one x and one y"),
        ("1,5,2\n3,4", "not one x and one y"),
        ("1, 2\n3, four", "“four” in point 2 is not a number"),
        ("1 2 3", "not one x and one y"),
        ("x = 1, 2, 3\ny = 4, 5", "3 values, but the second has 2"),
        ("2024-01-01, 2\n7, 3", "“7” in point 2 is not a date"),
        ("1\t1,200\n2\t3", "could mean 1200"),
        ("03/04/2024, 1\n05/06/2024, 2", "day or the month"),
    ],
)
def test_what_cannot_be_read_is_named(typed, words):
    with pytest.raises(InputError, match=words):
        text.parse(typed)


def test_missing_values_are_listed():
    reading = text.parse("1, 2\n2,\n3, NA\n4\t\n5, 6")
    assert reading.data.x == (1, 5)
    assert [(row.row, row.reason) for row in reading.skipped] == [
        (2, "empty"),
        (3, "marked as missing"),
        (4, "empty"),
    ]


@pytest.mark.parametrize(
    "first, second",
    [
        ("2024-03-01", "2024-03-25"),
        ("01/03/2024", "25/03/2024"),
        ("3/1/24", "3/25/24"),
        ("2024-03", "25 Mar 2024"),
    ],
)
def test_dates(first, second):
    for data in (
        text.parse(f"{first}, 1\n{second}, 2").data,
        offered(f"sales,day\n1,{first}\n2,{second}").data,
    ):
        assert data.is_dated and list(map(date_text, data.x)) == ["2024-03-01", "2024-03-25"]


@given(
    st.lists(st.sampled_from([*"1,;:()[]=x \n\t-.", "1e400", "2024-01-01", "NA", "²"]), max_size=14).map(
        "".join
    )
)
def test_any_text_gives_points_or_a_message(typed):
    with suppress(InputError):
        data = text.parse(typed).data
        assert len(data.x) == len(data.y) <= sum(map(str.isdigit, typed)) / 2


@pytest.mark.parametrize(
    "content, names",
    [
        ("dose,effect\n5,1\n2,7\n9,3", ("dose", "effect")),
        ("n,seconds\n1,9\n2,7\n3,8", ("n", "seconds")),
        ("id,dose,effect\n1,5,1\n2,2,7\n3,9,3", ("dose", "effect")),
        ("y,dose\n5,1\n2,7\n9,3", ("dose", "y")),
        ("x,weight,y\n1,5,1\n2,2,7\n3,9,3", ("x", "y")),
        ("town,sales,year\na,5,2001\nb,2,2002\nc,9,2003", ("year", "sales")),
    ],
)
def test_which_columns_are_x_and_y(content, names):
    data = offered(content).data
    assert (data.x_name, data.y_name) == names


def test_with_no_likely_columns_it_asks():
    content = "a,b,c\n5,1,4\n2,7,4.5\n9,3,1"
    assert isinstance(offered(content), Ambiguous) and offered(content, x="c").option == "y"
    assert offered(content, x="c", y="a").data.y == (5, 2, 9)


def test_a_files_gaps_are_listed_and_its_limit_is_stated():
    reading = offered("x;y\n1;2,5\n2;\n3;oops\n4;1,25\n5;3\n6;4")
    assert reading.data.y == (2.5, 1.25, 3, 4) and [row.row for row in reading.skipped] == [3, 4]
    assert "limit is 100,000" in str(offered("x,y\n" + "1,2\n" * 100_001))
    assert "two columns" in str(offered("name,y\na,1\nb,2"))


@pytest.mark.parametrize(
    "content, y",
    [
        ('x,y\n1,"$1,200"\n2,-$9.50\n4,0', (1200, -9.5, 0)),
        ("x;y\n1;1.200 €\n2;9,50 €", (1200, 9.5)),
        ("x,y\n1,5%\n2,7.5%", (5, 7.5)),
        ("x,y\n1,5%\n2,0.07\n3,0.09", (0.07, 0.09)),
    ],
)
def test_a_sign_that_a_column_shares_is_its_unit(content, y):
    assert offered(content).data.y == y


def test_a_spreadsheets_day_numbers_are_dates_but_a_population_is_not():
    assert date_text(offered("date,y\n45306,1\n45325,2").data.x[0]) == "2024-01-15"
    assert offered("people,y\n1400000000,1\n1410000000,2").data.x[0] == 1.4e9
