from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapmle_core import InputError
from mapmle_core.coin.data import Flips
from mapmle_core.coin.text import parse, read_text

seeded = settings(derandomize=True, max_examples=200, deadline=None)


@pytest.mark.parametrize(
    "text",
    ["HHT", "h h t", "H, H, T", "110", "1,1,0", "heads heads tails", "yes yes no", "WWL", "true true false",
     "TTF", "H-H-T", "['H', 'H', 'T']", "[1. 1. 0.]", "H\r\nH\r\nT\r\n", "ＨＨＴ", "\ufeffHH\u200bT"],
)  # fmt: skip
def test_sequences_keep_their_order(text):
    assert parse(text).sequence == "HHT"


@pytest.mark.parametrize(
    "text",
    ["140H 110T", "140H,110T", "140h110t", "140 heads, 110 tails", "110 tails and 140 heads", "140/250",
     "140 of 250", "110 tails in 250 flips", "heads: 140, tails: 110", "H 140 T 110", "138H 109T HHT"],
)  # fmt: skip
def test_counts_have_no_order(text):
    flips = parse(text)
    assert (flips.heads, flips.tails, flips.sequence) == (140, 110, "")


@pytest.mark.parametrize(
    "text",
    ["140 sign-ups of 2,500 visits", "140 of 2,500 visits", "140 out of 2500 visitors signed up",
     "140 conversions from 2,500 visits.", "140 no shows of 2,500", "2,360 of 2,500 failed"],
)  # fmt: skip
def test_a_share_as_people_say_it(text):
    assert parse(text) == Flips(140, 2360)


@pytest.mark.parametrize("text", ["140 of 2.5k", "3% of 1,000", "140 of 2 million"])
def test_a_share_with_a_multiplier_is_refused(text):
    with pytest.raises(InputError, match="Write both counts in full"):
        parse(text)


def test_large_counts():
    assert parse("1,000,000 heads, 1e9 tails") == Flips(10**6, 10**9)


@pytest.mark.parametrize("text", ["", " \n", "0H 0T", "0/0"])
def test_no_data(text):
    assert parse(text) == Flips(0, 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("HHX", "“X” .letter 3"),
        ("5/3", "2 more"),
        ("2.5 heads", "whole number, not 2.5"),
        ("1.000 heads", "write 1000"),
        ("7 3", "7H 3T"),
        ("-3H", "at least 0"),
        ("3HT", "own letter"),
        ("H 1 0 T", "“1”"),
        ("heads banana", "“banana”"),
        ("H" * 200_001, "limit is 200,000"),
    ],
    ids=lambda value: value[:20],
)
def test_messages_name_the_fault(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


@pytest.mark.parametrize(
    ("text", "names", "sequence"),
    [
        ("butter side, dry side, Butter Side", ("Butter side", "Dry side"), "HTH"),
        ("BBD", ("Butter side", "Dry side"), "HHT"),
        ("WWL", ("Loss", "Win"), "TTH"),
        ("yes no", ("No", "Yes"), "TH"),
        ("HHT", ("Tea", "Hot chocolate"), "HHT"),
        ("HHT", ("T", "H"), "HHT"),
        ("6, 6, other", ("6", "other"), "HHT"),
    ],
)
def test_own_names(text, names, sequence):
    assert parse(text, names=names).sequence == sequence


def test_assumed_sides_are_stated():
    assert read_text("WWL").notes == ("Read “W” as Heads and “L” as Tails.",)
    assert "10H 10T" in read_text("10 10").notes[0]
    assert read_text("HHT").notes == ()


@seeded
@given(st.text() | st.text("HTht10 ,./:-e7of"), st.tuples(st.text(max_size=4), st.text(max_size=4)))
def test_any_text_gives_flips_or_a_message(text, names):
    with suppress(InputError):
        assert isinstance(parse(text, names=names), Flips)


@seeded
@given(st.text("HT"), st.tuples(st.text("HThtab ", max_size=3), st.text("HThtab ", max_size=3)))
def test_letters_keep_their_meaning_under_any_names(sequence, names):
    assert parse(sequence, names=names).sequence == sequence
