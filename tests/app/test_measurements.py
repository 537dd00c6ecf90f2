"""The durations page for values that are no times, and for a summary in place of values."""

import re

import pytest

from tests.app.driver import App
from tests.app.test_files import uploading
from tests.promises import adapter

PLAIN = "/durations?unit=none&mean=6.5&sd=0.4&sigma=0.5"


def test_the_textbook_problem():
    """The posterior's precision is 1/0.16 + 25/0.25 = 106.25."""
    app = App(PLAIN).set("text_area", "Durations", "n = 25, mean = 5.735")
    results = adapter.results(app.link)
    assert (results["Posterior mean of μ"], results["Posterior sd of μ"]) == pytest.approx(
        (5.78, 106.25**-0.5)
    )
    assert app.stats["MAP"] == "5.780" and not app.messages
    assert App(app.link).widget("text_area", "Durations").value == "n = 25, mean = 5.735"


def test_a_summary_gives_what_its_values_give():
    summary = App(f"{PLAIN}&prior=reference").set("text_area", "Durations", "mean=12; SD = 2 and n=3")
    assert summary.stats == App(f"{PLAIN}&prior=reference&data=10,12,14").stats != {}


def test_a_summary_of_times_converts():
    app = App("/durations?prior=reference").set("text_area", "Durations", "n = 4, mean = 90 min, sd = 0.5")
    assert "data=summary:4,90,30&" in app.set("selectbox", "Unit", "min").link


@pytest.mark.parametrize(
    "keys, text, words",
    [
        ("prior=reference", "n = 25, mean = 5.7", "needs an sd"),
        ("family=lognormal", "n = 25, mean = 5.7, sd = 1", "not a summary"),
        ("", "n = 25, mean = 5.7, σ = 1", "belongs to the prior"),
        ("", "n = 25", "n, the mean"),
        ("", "n = 25, mean = 5,735", "5735"),
        ("", "3, 90 min", "not a number"),
    ],
)
def test_what_is_not_enough_gets_no_answer(keys, text, words):
    app = App(f"{PLAIN}&{keys}").set("text_area", "Durations", text)
    assert (
        words in app.messages + app.chart_text + str([radio.options for radio in app.test.radio])
        and not app.stats
    )


@pytest.mark.parametrize(
    "view, tab", [("curves", "numbers"), ("data", "predict"), ("contours", "solution"), ("arrival", "export")]
)
@pytest.mark.parametrize("data", ["-2,1,0.5,-1,3", "summary:25,5.735", "summary:9,-4,2"])
def test_the_words_are_neutral(view, tab, data):
    app = App(f"{PLAIN}&data={data}&view={view}&tab={tab}&above=1&deadline=-1&tasks=2")
    code = " ".join(each.value for each in app.test.code)
    words = " ".join([app.text.replace(code, ""), app.chart_text, *(each.label for each in app.test.slider)])
    assert (
        re.findall(r"(?i)\b(?:tasks?|durations?|time|negative|promise|h|none\))\b", words) == [] and app.stats
    )


def test_negative_values_get_no_notice():
    app = App(f"{PLAIN}&prior=reference").set("text_area", "Durations", "-2, 1, 0.5")
    assert "negative" not in app.text and app.stats["MLE"] == "−0.167"


def test_any_column_of_numbers_in_a_file():
    app = uploading(
        PLAIN, "weather.csv", b"id;Temperatur\n1;-2,5\n2;n/a\n3;4,0\n4;(1,5)\n5;7,0-\n6;1\n7;2\n"
    ).click("Use this data")
    assert app.settings.data.values.tolist() == [-2.5, 4, -1.5, -7, 1, 2] and "1 row skipped" in app.text
