"""Values are those of chapter 5 of Bayes Rules!, or worked by hand from docs/maths.md."""

import pytest

from tests.app.driver import App


def test_the_first_screen():
    app = App("/rates?data=6,2,2,1&shape=10&rate=2&interval=equal-tailed")
    assert app.stats == {
        "MLE": "2.750",
        "MAP": "3.333",
        "Posterior mean": "3.500",
        "95% interval": "2.167 to 5.148",
    }


@pytest.mark.parametrize(
    "text, mle, best",
    [("11 in 4", "2.750", "1.500"), ("2, 3, 1, 5+", "0.273", "0.267"), ("2, 100", "51.0", "17.2")],
)
def test_typed_events_survive_their_link(text, mle, best):
    app = App("/rates?shape=2&rate=4").set("text_area", "Events", text)
    for shown in (app, App(app.link)):
        assert (shown.stats["MLE"], shown.stats["MAP"]) == (mle, best)


def test_a_plus_in_a_link_written_by_hand_is_a_running_wait():
    assert App("/rates?data=2,3,1,5+&shape=2&rate=4").stats["MLE"] == "0.273"


def test_whole_numbers_can_be_waits():
    app = App("/rates").set("selectbox", "The numbers are", "waits")
    assert app.stats["MLE"] == "0.364" and App(app.link).stats == app.stats  # 4 / 11
    assert app.set("text_area", "Events", "1, 3").stats["MLE"] == "0.500"


@pytest.mark.parametrize("form", ["imaginary", "range"])
def test_restating_the_prior_keeps_it(form):
    app = App("/rates").set("selectbox", "Prior", form)
    assert app.stats["MAP"] == "3.333" and "This prior is Gamma(shape 10, rate 2)." in app.text


def test_the_prediction_and_the_worked_solution():
    text = App("/rates?tab=predict").text
    assert "Expect 3.5 events in the next period" in text and "0.0393" in text
    text = App("/rates?tab=solution").text
    assert r"\frac{11}{4}" in text and r"\frac{10}{3}" in text


def test_a_file_of_counts_with_exposures():
    app = App("/rates?shape=3&rate=1").click("File")
    app.test.file_uploader[0].upload("calls.csv", b"site,calls,days\nNorth,8,3\nSouth,3,1\n")
    assert app.run().click("Use this data").stats["MAP"] == "2.600"  # 13 / 5
