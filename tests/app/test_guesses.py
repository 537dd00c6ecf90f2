"""A guess comes first, and is marked on the chart at Reveal; Check says what it wants, and marks the step's own."""

import math
from dataclasses import replace

import numpy as np
import pytest

from mapmle_ui import topic
from mapmle_ui.charts import chart as charts
from mapmle_ui.charts.scene import finished
from mapmle_ui.lesson import file, marking
from mapmle_ui.model_page import views
from mapmle_ui.routes import page_names
from mapmle_ui.state.links import parse_query
from mapmle_ui.topics.coin.model import MODEL
from tests.app.driver import App


def playing(screen, asks, question="Kasparov won two of three.", answer="It is {map}."):
    lesson = file.parse(f"## One\nScreen: {screen}\n{asks}\nQuestion: {question}\nAnswer: {answer}")
    return App(f"/{lesson.steps[0].page}?step=1&lesson={file.pack(lesson)}")


def stars(app):
    traces = [each for each in app.charts[0]["data"] if each.get("name", "").startswith("Your guess")]
    return [(each["x"][0], each["y"][0]) for each in traces]


def test_a_guess_is_judged_and_drawn_only_at_reveal():
    app = playing("/coin?data=HHT&a=2&b=2", "Guess: map").set("text_input", "Your guess", "2/3")
    assert stars(app) == [] and "That is the MLE" not in app.text
    ((x, _),) = stars(app.click("Reveal"))
    assert x == pytest.approx(2 / 3) and "That is the MLE" in app.text


def test_a_guess_that_is_no_number_is_refused_at_once():
    assert "not a number" in playing("/coin", "Guess: map").set("text_input", "Your guess", "half").text


@pytest.mark.parametrize(
    "screen, name, typed, axis, place",
    [
        ("/coin?data=HHT&view=likelihood", "at_mle", "40%", 1, 0.4),
        ("/coin?data=HHT&view=arrival", "mle", "0.3", 1, 0.3),
        ("/coin?data=HHT&view=coordinate", "log_odds_map", "0.75", 0, math.log(3)),
        ("/durations?data=2,4,8&family=lognormal&prior=reference", "mle", "5 h", 0, math.log(5)),
        ("/durations?data=2,4,8&prior=reference&view=contours", "mle_sigma", "3", 1, 3),
        ("/risk?view=bet", "map_cost", "0.9", 1, 0.9),
    ],
)
def test_a_guess_lies_on_the_axis_of_its_quantity(screen, name, typed, axis, place):
    app = playing(screen, f"Guess: {name}").set("text_input", "Your guess", typed).click("Reveal")
    assert stars(app)[0][axis] == pytest.approx(place)


def with_guesses(query, guesses):
    settings = replace(topic.of("coin").open(parse_query(query)), guesses=guesses)
    return finished(lambda now: views.scene(MODEL, now), settings)


def test_hundreds_of_guesses_are_stacked_in_their_places_and_none_is_lost():
    guesses = (0.5,) * 200 + (0.6,) * 100 + (0.123, 60.0, -1.0)
    scene = with_guesses("data=HHT&check=map", guesses)
    drawn = {
        each["name"]: each for each in charts.figure(scene.chart)["data"] if "guesses" in each.get("name", "")
    }
    inside, outside = drawn["301 guesses"], drawn["2 guesses off the chart"]
    assert sorted(inside["x"]) == sorted(guesses[:-2]) and list(outside["x"]) == [0, 1]
    assert len(set(zip(inside["x"], inside["y"], strict=True))) == 301
    assert np.max(inside["y"]) < scene.chart.y_range[1]
    assert "guesses" not in str(with_guesses("data=HHT&check=map&answers=hidden", guesses))


def test_guesses_of_a_number_on_no_axis_are_told_in_words():
    assert "median of 5 guesses is 0.3." in with_guesses("check=area", (0.1, 0.2, 0.3, 0.4, 1.0)).readout


def test_a_step_is_marked_against_its_own_settings():
    app = playing("/coin?data=HHT&a=2&b=2", "Check: map").set("slider", "a", 10.0)
    assert "✓ Right" in app.set("text_input", "Your answer: MAP", "0.6").text


def test_new_numbers_leave_no_old_data_in_the_question_and_no_moved_prior_in_the_answer():
    app = playing("/coin?data=HHT", "Check: map", answer="Three in five, {map}.").click("New numbers")
    assert "Kasparov" not in app.text and f"the data are {app.settings.data.sequence}." in app.text
    assert "Three in five" not in app.click("Reveal").text

    app = App("/coin?step=practise-coin").click("New numbers")
    flips = app.settings.data
    assert f"for the flips {flips.sequence}?" in app.text
    app.set("slider", "a", 20.0).click("Reveal")
    assert f"$ {(flips.heads + 2) / 12:.3f}." in app.text and "have changed" in app.text
    assert app.click("Restore them").settings.data == flips and app.settings.a == 3


def test_an_exercises_question_is_plain_text_with_formulas():
    app = App("/coin?answers=hidden&question=Is+2*3*4+$\\hat\\theta$")
    assert [each.value.splitlines()[-1] for each in app.test.markdown] == ["Is 2\\*3\\*4 $\\hat\\theta$"]


@pytest.mark.parametrize("page", [name for name in page_names() if name != "lesson"])
def test_whatever_is_offered_can_be_marked(page):
    settings = topic.of(page).open({})
    known = topic.of(page).named(settings)
    for name in marking.choices(known, "").keys() - {""}:
        figure = known[name].figure.split(" or ")[0]
        assert marking.question(page, replace(settings, check=name)).mark(figure).is_right, (name, figure)
