"""Expected values are worked by hand: add-one's squared risk at θ = ½ is n/4 over (n + 2)²."""

import json
import re

import pytest

from mapmle_ui.topics.risk import results, settings
from mapmle_ui.widgets import exports
from tests.app.driver import App


def test_the_bet_costs_the_mle_infinitely_much():
    app = App("/risk")
    assert app.stats == {"MLE costs": "∞", "MAP costs": "0.837", "Posterior mean costs": "0.752"}
    assert "stakes everything" in app.text and "The MAP stakes 50%" in app.text
    assert "is −log of the probability" in " ".join(app.text.split())


def test_a_flat_prior_bets_as_the_mle_does_until_it_is_undone():
    app = App("/risk")
    app.widget("menu_button", "Named priors").click("Flat: a = b = 1")
    assert app.run().stats["MAP costs"] == "∞" and "MAP 1.000 costs ∞" in app.chart_text
    assert app.click("Undo").stats["MAP costs"] == "0.837"


def test_fields_take_thousands_and_percentages():
    app = App("/risk?view=theta&exact=1").set("text_input", "Number of flips", "1,000")
    assert app.set("text_input", "True θ", "3%").stats["MLE risk"] == "2.91×10⁻⁵"  # 0.03 × 0.97 / 1,000


@pytest.mark.parametrize(
    ("step", "quoted"),
    [
        ("infinite-loss", ["∞", "0.750", "0.837", "0.693"]),
        ("always-better", ["0.0174", "0.0250", "0.138", "0.862"]),
    ],
)
def test_a_steps_numbers_are_written_on_its_chart(step, quoted):
    app = App(f"/risk?step={step}").click("Reveal")
    drawn, answer = app.chart_labels, app.test.markdown[1].value
    assert [number for number in quoted if number not in drawn or number not in answer] == []


@pytest.mark.parametrize("query", ["theta=0.75", "a=30&b=30&loss=cross-entropy"])
def test_risks_that_all_but_agree_show_no_more_than_seven_digits(query):
    app = App(f"/risk?view=theta&n=10000&{query}")
    digits = [len(number.replace(".", "").lstrip("0")) for number in re.findall(r"\d\.\d+", app.text)]
    assert 4 <= max(digits) <= 7


def test_squared_risk_and_where_the_prior_hurts():
    app = App("/risk?view=theta")
    assert (app.stats["MLE risk"], app.stats["MAP risk"]) == ("0.0250", "0.0174")
    assert "prior helps" in app.text and "below 0.138 or above 0.862" in app.text
    shaded = [(s["x0"], s["x1"]) for s in app.charts[0]["layout"]["shapes"] if s["type"] == "rect"]
    assert shaded == [pytest.approx((0, 0.138), abs=1e-3), pytest.approx((0.862, 1), abs=1e-3)]
    assert "the prior hurts" in app.set("slider", "True θ", 0.05).text


@pytest.mark.parametrize("view", ["theta", "n"])
def test_infinite_risk_has_its_own_row_at_any_n(view):
    app = App(f"/risk?view={view}&loss=cross-entropy&n=10000")
    assert app.stats["MLE risk"] == "∞" and app.stats["Best possible"].startswith("0.6931")
    assert app.charts[0]["layout"]["yaxis2"]["ticktext"] == ["∞ "]


def test_bias_variance_and_the_chance_of_certainty():
    app = App("/risk?view=bias&theta=0.2")
    assert "0.00250 + 0.0111" in app.text  # (0.6 / 12)² and 1.6 / 144
    chance = "Chance that the MLE says 0 or 1"
    assert app.go("/risk?view=sampling&n=2").stats[chance] == "0.500"
    assert app.go("/risk?view=sampling&n=10000").stats[chance] == "1.00×10⁻³⁰¹⁰"


@pytest.mark.parametrize("view", list(settings.VIEWS))
def test_every_view_survives_the_edges(view):
    app = App(f"/risk?view={view}&a=0.5&b=0.5")
    assert "none" in app.stats.values() and "no MAP" in app.text
    for query in ("theta=0&a=1&b=1", "theta=1&n=1&a=0.5", "a=1e9&b=1e-6&n=10000", "theta=1e-300&a=1&b=3"):
        for loss in ("squared", "cross-entropy"):
            app.go(f"/risk?view={view}&loss={loss}&{query}")
            assert app.stats and not re.search(r"\b(nan|inf)\b", app.text + app.chart_text, re.I)


@pytest.mark.parametrize("view", list(settings.VIEWS))
def test_hidden_answers_leave_only_the_set_up(view):
    app = App(f"/risk?view={view}&answers=hidden")
    assert not app.stats and not app.test.tabs
    drawn = [trace for trace in app.charts[0]["data"] if trace["mode"] != "text"]
    assert {x for trace in drawn for x in trace["x"]} == {0.5}  # Only the true θ is marked.
    assert not re.search(r"∞|\d\.\d\d", app.text + app.chart_text)
    assert app.click("Reveal").stats


@pytest.mark.parametrize(("view", "printed"), [("bet", "0.836988"), ("theta", "map 0.017361")])
def test_exports(view, printed, capsys):
    app = App(f"/risk?view={view}&tab=export")
    exec(app.test.code[0].value, {})
    assert printed in capsys.readouterr().out
    exported = json.loads(exports.as_json("risk", app.state.settings, results.quantities(app.state.settings)))
    assert "Infinity" in exported["results"].values()
    assert App(exported["link"]).stats == app.stats
