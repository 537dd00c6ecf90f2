import re

import numpy as np
import pytest

from mapmle_core.likelihood.families import FAMILIES
from mapmle_ui.lesson import facts
from mapmle_ui.topics.likelihood import inputs, results
from mapmle_ui.topics.likelihood.topic import TOPIC
from tests.app.driver import App


def trace(app, name):
    return next(each for each in app.charts[0]["data"] if each.get("name") == name)


def words(app):
    return " ".join(app.text.split())


def test_the_likelihood_is_written_factor_by_factor():
    app = App("/likelihood?family=coin&data=HHT&theta=0.5")
    assert "0.5 × 0.5 × 0.5 = 0.125" in words(app) and "−0.693" not in words(app)  # Logs come later.
    app = App(app.link.replace("view=product", "view=log"))
    assert "0.5 × 0.5 × 0.5 = 0.125" in words(app) and "−0.693 − 0.693 − 0.693 = −2.079" in words(app)
    assert "0.5 × 0.5 × 0.5 × 1.5 = 0.188" in words(app.set("toggle", "Add a prior", True))  # 6 θ (1 − θ)
    assert "from the MLE, 0.667, to the MAP, 0.600" in app.click("Reveal").text


@pytest.mark.parametrize("answers", ["", "&answers=hidden"])
def test_only_what_was_tried_is_drawn_until_reveal(answers):
    app = App(f"/likelihood?theta=0.2{answers}").set("slider", "θ", 0.6).set("slider", "θ", 0.9)
    assert sorted(trace(app, "Tried")["x"]) == [0.2, 0.6, 0.9] and "Your best 0.6" in app.chart_labels
    assert "0.667" not in app.text + app.chart_text and not app.test.tabs
    assert max(len(each["x"]) for each in app.charts[0]["data"] if "xaxis" not in each) == 3
    app.click("Reveal").set("slider", "θ", 0.67)
    assert "MLE 0.667" in app.chart_labels and "Your best 0.6 " in app.chart_labels
    assert np.nanmax(trace(app, "Likelihood")["y"]) == pytest.approx(4 / 27)
    assert App(app.link).chart_labels == app.chart_labels


def test_other_data_forget_what_was_tried():
    app = (
        App("/likelihood?theta=0.2").set("slider", "θ", 0.6).click("Reveal").set("text_input", "Data", "HTTT")
    )
    assert trace(app, "Tried")["x"] == [0.6] and "MLE" not in app.chart_labels


def test_a_climb_and_an_overshoot():
    app = App("/likelihood?theta=0.2").click("Climb")
    assert app.settings.theta == 0.6375 and "slope was 8.750" in app.text
    assert trace(app, "Climb")["y"][0] == pytest.approx(np.log(0.2 * 0.2 * 0.8))  # That slope is the log's.
    app = App("/likelihood?theta=0.2&climb=0.5").click("Climb")
    assert app.settings.theta == 0.2 and "from 0.200 to 4.575, but θ must be at most 1" in app.text
    assert "past the peak" in App("/likelihood?theta=0.5&climb=0.2").click("Climb").text


def test_a_drag_on_the_chart_records_what_it_passed():
    settings = inputs.picked(App("/likelihood?theta=0.2").settings, "to:0.4,0.65,0.9,0.8")
    assert (settings.theta, settings.best) == (0.8, (0.65,))


def test_a_long_trail_keeps_its_best_point():
    settings = App("/likelihood?theta=0.667").settings.passing().at((0.1,))
    settings = settings.passing([(place / 1000,) for place in range(1, 400)])
    assert len(settings.tried) == 100 and settings.best == (0.667,)


def test_typed_data_stay_when_the_family_changes_and_a_refused_value_is_named():
    app = App("/likelihood?family=poisson").set("selectbox", "Family", "exponential")
    assert app.settings.data.values.tolist() == [2, 3, 1]
    app.set("text_input", "Data", "2, 0.5").set("selectbox", "Family", "pareto")
    assert "can't give the value 0.5" in app.chart_text and app.widget("text_input", "Data").value == "2, 0.5"


@pytest.mark.parametrize("family", FAMILIES)
def test_the_derivation_and_the_exported_program_agree_with_the_page(family, capsys):
    app = App(f"/likelihood?family={family}&prior=1&answers=shown")
    derived = re.findall(
        r"\\hat\\[a-z]+ &= .*? = ([\d.]+) \\end", " ".join(each.value for each in app.test.latex)
    )
    objective = app.settings.objective
    assert list(map(float, derived)) == pytest.approx([*objective.mle.value, *objective.peak.value], rel=1e-5)
    assert ("setting it to zero fails" in app.text) == (family == "uniform")
    exec("\n".join(results.snippet(app.settings)), {})
    assert float(capsys.readouterr().out.split()[1]) == pytest.approx(objective.score(*app.settings.point))


@pytest.mark.parametrize("family", ["normal", "poisson", "geometric", "pareto"])
def test_many_observations_make_a_histogram_of_area_one(family):
    values = ",".join(str(1 + place**2 % 997) for place in range(300))
    bars = trace(App(f"/likelihood?family={family}&data={values}"), "Data")
    assert np.trapezoid(bars["y"], bars["x"]) == pytest.approx(1)


@pytest.mark.parametrize(
    "link, family, values",
    [
        ("/coin?data=HTT", "coin", [1, 0, 0]),
        ("/durations?data=2,5", "normal", [2, 5]),
        ("/rates?data=4,0,1", "poisson", [4, 0, 1]),
        ("/rates?data=waits:2,3.5", "exponential", [2, 3.5]),
        ("/durations?data=" + ",".join(map(str, range(3000))), "normal", list(range(3000))),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_model_page_leads_here_with_its_data(link, family, values):
    settings = App(link).click("Fit these data by hand").test.session_state["pages"]["likelihood"].settings
    assert (settings.family, settings.data.values.tolist()) == (family, values)


def test_totals_cannot_be_fitted_by_hand():
    assert "needs the count in each" in App("/rates?data=11 in 4").click("Fit these data by hand").messages


@pytest.mark.parametrize(
    "query",
    [
        "data=HH&theta=1&prior=1&a=0.5&b=0.5",
        "data=TT&theta=0&view=product",
        "data=3H,999999999T&view=product",
        "theta=1e40&family=poisson&path=1,1e300&tried=-5,1e300",
        "theta=0&family=poisson&data=0,0",
        "theta=1e-300&family=exponential&data=0,0&prior=1",
        "family=uniform&prior=1&shape=1e9",
        "family=uniform&data=0&prior=1&minimum=1e40",
        "family=uniform&data=1e-18,1e18&theta=1e-40&prior=1&shape=1e9&view=product",
        "family=pareto&data=1,1&prior=1&rate=1e-40",
        "family=geometric&data=1,1&theta=1",
        "family=geometric&data=1e9,5&prior=1&a=1e9&b=1e-6",
        "family=normal&data=5&prior=1",
        "family=normal&data=1e9,1000000000.001&sigma=1e-40&mu=-1e40&prior=1&sd=1e-40",
        "family=normal&sigma=0",
        "family=normal&sigma=5e-324",
        "family=normal&data=HHT&prior=1",
        "data=",
    ],
)
def test_awkward_cases_are_drawn_or_explained(query):
    for answers in ("", "shown"):
        app = App(f"/likelihood?{query}&answers={answers}" if answers else f"/likelihood?{query}")
        assert app.charts[0]["alt"] and not re.search(r"\b(nan|inf)\b", app.text + app.chart_text)
        if any(button.label == "Climb" for button in app.test.button):
            app.click("Climb")


@pytest.mark.parametrize("length, product", [(0.1, "1.00×10⁴⁰⁰"), (10, "1.00×10⁻⁴⁰⁰")])
def test_a_product_beyond_any_float_keeps_its_size(length, product):
    app = App(f"/likelihood?family=uniform&theta={length}&data=" + ",".join(["0.05"] * 400))
    assert f"= {product}" in words(app) and "“Its log” shows the way" in app.text
    assert facts.filled("{likelihood}", "likelihood", app.settings) == product


def test_a_prior_that_disagrees_leaves_both_curves_in_view():
    app = App("/likelihood?data=HHHHHHHH&prior=1&a=2&b=30&answers=shown")
    top = app.charts[0]["layout"]["yaxis"]["range"][1]
    for name in ("Prior × likelihood", "Likelihood's shape"):
        assert top / 4 < np.nanmax(trace(app, name)["y"]) < top


def test_a_report_states_the_family_the_data_and_the_prior():
    brief = TOPIC.brief(
        TOPIC.open({"family": "poisson", "data": "4,0,1", "prior": "1", "shape": "3", "rate": "2"})
    )
    assert "Poisson" in brief.question and "4, 0, 1" in brief.data
    assert brief.prior == "Gamma(shape 3, rate 2) on λ"
