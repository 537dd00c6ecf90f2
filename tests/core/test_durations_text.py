from contextlib import suppress
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapmle_core import InputError
from mapmle_core._parsing.numbers import typed_number
from mapmle_core.durations import text as durations_text
from mapmle_core.durations.text import parse, read_text
from mapmle_core.reading import Ambiguous

seeded = settings(derandomize=True, max_examples=200, deadline=None)


def values(text, **options):
    return parse(text, **options).values.tolist()


@pytest.mark.parametrize(
    "text",
    ["1.3, 1.2, 1.4", "1.3 1.2 1.4", "1.3,1.2,1.4", "[1.3, 1.2, 1.4]", "1.3\n1.2\r\n1.4\n", "1.3\t1.2\t1.4",
     "1,3; 1,2; 1,4", "1,3\n1,2\n1,4", "1,3 1,2 1,4", "c(1.3, 1.2, 1.4)", "np.array([1.3, 1.2, 1.4])",
     "1.3, 1.2 and 1.4", "１．３，１．２，１．４"],
)  # fmt: skip
def test_lists(text):
    assert values(text) == [1.3, 1.2, 1.4]


@pytest.mark.parametrize(
    "text",
    ["90 min", "1h 30m", "1.5h", "1,5 h", "01:30:00", "5400s", "1h30", "1h30m", "1 hour and 30 minutes",
     "1:30 h", "90:00 min", "PT1H30M", "0 days 01:30:00", "90"],
)  # fmt: skip
def test_ninety_minutes(text):
    assert values(text, unit="min") == [90]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("10,12,15", [10, 12, 15]),
        ("[10,12]", [10, 12]),
        ("100,200,300", [100, 200, 300]),
        ("1,200,000", [1_200_000]),
        ("1,200; 1.5", [1200, 1.5]),
        ("1.200,5; 3,5", [1200.5, 3.5]),
        ("1\u202f200; 7", [1200, 7]),
        ("1h 30m 2h 45 min", [1.5, 2.75]),
        ("1h, 30m", [1, 0.5]),
        ("2h 90m", [2, 1.5]),
        ("1 day, 2:00:00", [26]),
        ("0:30:00,1:00:00", [0.5, 1]),
    ],
)
def test_where_one_duration_ends(text, expected):
    assert values(text) == expected


def test_fractions_of_a_second_survive():
    assert values("0.01 min, 250 ms, 0:01.5", unit="s") == pytest.approx([0.6, 0.25, 1.5])


@pytest.mark.parametrize(
    ("text", "option", "readings"),
    [
        ("1:30", "clock", {"h:mm": [90], "m:ss": [1.5]}),
        ("1,200", "decimal", {".": [1200], ",": [1.2]}),
        ("10,12", "decimal", {".": [10, 12], ",": [10.12]}),
        ("1,5; 2.5", "decimal", {".": [1, 5, 2.5], ",": [1.5, 2.5]}),
        ("10,12, 15", "decimal", {".": [10, 12, 15], ",": [10.12, 15]}),
    ],
)
def test_one_switch_settles_an_ambiguity(text, option, readings):
    with pytest.raises(Ambiguous) as caught:
        parse(text)
    assert caught.value.option == option
    assert {
        choice: values(text, unit="min", **{option: choice}) for choice in caught.value.choices
    } == readings


@pytest.mark.parametrize("bad", ["nan", "inf", "abc", "1e999", "1_0", "1-2", "1/2", "1:75", "1.2.3"])
def test_a_bad_value_is_named_with_its_place(bad):
    with pytest.raises(InputError, match=f"Value 2, “{bad}”"):
        parse(f"1, {bad}, 3")


def test_hours_then_a_bare_number_is_refused():
    with pytest.raises(InputError, match="one duration or two"):
        parse("1h 30")


@pytest.mark.parametrize(
    ("text", "remark"),
    [("-2", "negative"), ("1,3; 1,2", "1.3"), ("2 days", "24-hour"), ("10, 15 min", "read as hours")],
)
def test_notes(text, remark):
    assert remark in " ".join(read_text(text).notes)


@seeded
@given(
    st.lists(
        st.floats(1e-18, 1e18) | st.floats(-1e18, -1e-18) | st.integers(0, 10**6).map(lambda i: i / 1000)
    ),
    st.sampled_from(["s", "min", "h"]),
)
def test_printed_floats_come_back_exactly(numbers, unit):
    assert values(", ".join(map(repr, numbers)), unit=unit) == numbers


@seeded
@given(st.text() | st.text("0159 ,.:;-ehmsd\n"), st.sampled_from([None, ".", ","]))
def test_any_text_gives_durations_or_a_message(text, decimal):
    with suppress(InputError):
        assert parse(text, decimal=decimal).n >= 0


def test_the_length_of_a_day_is_stated_and_can_be_changed():
    calendar, working = read_text("1w 2d 3h"), read_text("1w 2d 3h", day="8h")
    assert (calendar.data.mean, working.data.mean) == (7 * 24 + 2 * 24 + 3, 5 * 8 + 2 * 8 + 3)
    assert "24-hour days" in calendar.notes[0] and "8-hour days" in working.notes[0]
    assert [choice.option for choice in calendar.choices] == ["day"]


def test_milliseconds_and_days_are_units():
    assert parse("250, 1.5 s", unit="ms").values.tolist() == [250, 1500]
    assert parse("2, 36 h", unit="d").values.tolist() == [2, 1.5]


def test_a_long_line_is_not_scanned_again_for_each_value(monkeypatch):
    pattern = Mock(wraps=durations_text._SPACE_GROUPED)
    monkeypatch.setattr(durations_text, "_SPACE_GROUPED", pattern)
    assert parse(f"100 {'045 ' * 500}1").n == 502
    assert pattern.fullmatch.call_count <= 2


@pytest.mark.parametrize(("text", "expected"), [("1,000", 1000), ("3%", 0.03), ("95%", 0.95), ("2,5", 2.5)])
def test_a_number_in_a_field(text, expected):
    assert typed_number(text) == expected


@pytest.mark.parametrize("text", ["", "many", "1/0", "1e999", "nan"])
def test_what_is_no_number_in_a_field_is_refused(text):
    with pytest.raises(InputError):
        typed_number(text)
