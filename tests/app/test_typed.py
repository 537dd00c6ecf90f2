"""Text as people type it gives their meaning, or a question."""

import pytest

from mapmle_core import classes, coin, rates
from tests.app.driver import App

VISITS = ("sign-ups", "visits")


def test_a_name_after_the_total_is_asked_about():
    app = App("/coin?heads_name=sign-ups&tails_name=visits").set("text_input", "Flips", "140 of 2,500 visits")
    assert app.stats == {} and "What does the 140" in app.messages
    assert app.set("radio", "Read as", "heads").stats["MLE"] == "0.0560"


@pytest.mark.parametrize(
    "text, heads",
    [
        ("140 sign-ups of 2,500 visits", 140),
        ("140 of 2,500 sign-ups", 140),
        ("140 of 2,500 were visits", 2360),
    ],
)
def test_a_share_that_says_what_it_counts(text, heads):
    assert coin.parse(text, names=VISITS) == coin.Flips(heads, 2500 - heads)


@pytest.mark.parametrize(
    "text, labels",
    [
        ("5 cats, 2 dogs and 0 birds", ("cats", "dogs", "birds")),
        ("5 cats, 2 dogs, and 0 birds.", ("cats", "dogs", "birds")),
        ("cats 5, dogs 2 & birds 0", ("cats", "dogs", "birds")),
        ("cats: 5, dogs: 2 and birds: 0", ("cats", "dogs", "birds")),
        ("5 fish and chips, 2 pies and 0 soups", ("fish and chips", "pies", "soups")),
        ("Rooms 1 and 2: 5, hall: 2, R and D: 0", ("Rooms 1 and 2", "hall", "R and D")),
    ],
)
def test_and_ends_a_list_of_counts(text, labels):
    counts = classes.parse(text)
    assert (counts.labels, counts.counts) == (labels, (5, 2, 0))


def test_a_running_wait_may_have_a_space_before_its_plus():
    assert rates.parse("2, 3, 5 +, 1, 4 +") == rates.Events(3, 15)


def test_a_class_is_not_added_twice_in_two_spellings():
    app = App("/classes?data=cat:5,dog:2").set("text_input", "Name of a class", " Cat")
    assert app.settings.data.labels == ("cat", "dog") and "already a class “cat”" in app.messages


@pytest.mark.parametrize(
    "table, words",
    [
        ("prior=1,9&likelihood=90,9%25", "“90” stands beside “9%”"),
        ("prior=1,99%25&likelihood=0.9,0.05", "“1” stands beside “99%”"),
        ("prior=1,99&likelihood=90,0.09", "taken as a density"),
    ],
)
def test_a_percentage_without_its_sign_is_pointed_out(table, words):
    app = App(f"/hypotheses?names=ill,well&{table}")
    assert words in app.text + app.chart_text
