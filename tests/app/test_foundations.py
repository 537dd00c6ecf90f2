"""Expected values are worked by hand from the definitions."""

import json
import re

import pytest

from mapmle_ui.topics.foundations import bayes, settings
from mapmle_ui.widgets import exports
from tests.app.driver import App


def test_next_walks_the_whole_path():
    app = App("/foundations")
    assert app.stats == {"Outcomes in Ω": "8", "P(Ω)": "1"}
    steps = [
        ("P(A)", "3/8"),
        ("Expected value", "3/2"),
        ("P(X = 2 | Y = 1)", "1/2"),
        ("P(A | B)", "1/2"),
        ("Evidence", "5/48"),
    ]
    for name, value in steps:
        assert app.click("Next").stats[name] == value
        assert App(app.link).stats == app.stats
    assert any("data=HHT" in link.proto.query_string for link in app.test.get("page_link"))


def test_picking_outcomes():
    app = App("/foundations?view=event&space=die")
    assert app.stats["P(A)"] == "2/3"
    assert app.set("pills", "Event A", [1, 6]).stats["P(A)"] == "1/3"
    assert App(app.set("pills", "Event A", []).link).stats["P(A)"] == "0"


def test_a_biased_coin_stays_exact():
    assert App("/foundations?view=variable&theta=3/4").stats["P(X = 2)"] == "27/64"


def test_independence_and_the_impossible_condition():
    app = App("/foundations?view=conditional&space=die&die_event=2,4,6&die_given=1,2")
    assert "are independent" in app.text
    assert app.set("pills", "Given", []).stats["P(A | B)"] == "none"
    assert "dividing by 0" in app.chart_text
    assert "are independent" in app.go("/foundations?view=joint&x=last&y=first").text
    assert "Y is never 5" in app.go("/foundations?view=joint&row=5").chart_text


def test_a_prior_parts_the_map_from_the_mle():
    app = App("/foundations?view=bayes&flips=HH&prior=fair").click("\\+T")
    assert (app.stats["MLE"], app.stats["MAP"]) == ("3/4", "1/2")
    assert "3/76, 16/19, 9/76" in app.chart_text
    assert App(app.click("Clear").link).stats["MLE"] == "1/4 or 1/2 or 3/4"


@pytest.mark.parametrize("query", ["event=HHX", "flips=HHX", "flips=HHHHHHHHHHH", "die_event=7"])
def test_a_bad_link_names_its_key(query):
    assert f"“{query.partition('=')[0]}” was not used" in App(f"/foundations?{query}").messages


@pytest.mark.parametrize("view", list(settings.VIEWS))
def test_hidden_answers(view):
    app = App(f"/foundations?view={view}&answers=hidden")
    assert not app.stats and not app.test.tabs
    drawn = {fraction for trace in app.charts[0]["data"] for fraction in trace["text"]}
    assert drawn == {"1/3" if view == "bayes" else "1/8"}


@pytest.mark.parametrize(("view", "colour"), [("space", "0,158,115"), ("conditional", "47,127,224")])
def test_the_bars_show_the_event_in_the_priors_colour_and_then_the_posteriors(view, colour):
    bars = App(f"/foundations?view={view}&event=HHH,HTT").charts[0]["data"][0]
    assert (bars["name"], bars["x"]) == ("In A", ["HHH", "HTT"]) and colour in bars["marker"]["color"]


def test_the_likelihood_of_one_order_is_told_from_the_coin_pages():
    app = App("/foundations?view=bayes&flips=HHT")
    assert re.search(r"chance 1/8\..*all 3 orders.* 0\.375\.", app.text)
    assert re.search(r"chance 1/16\..*all 4 orders.* 0\.250\.", app.click("\\+H").text)
    assert "orders" not in app.click("Clear").text
    assert "all 4 orders" in app.click("Undo").text


def test_exports(capsys):
    app = App("/foundations?view=bayes&tab=export")
    exported = json.loads(
        exports.as_json("foundations", app.state.settings, bayes.quantities(app.state.settings))
    )["results"]
    assert (exported["Posterior, θ = 3/4"], exported["Evidence, as a fraction"]) == (0.45, "exactly 5/48")
    exec(app.test.code[0].value, {})
    assert "3/20 2/5 9/20" in capsys.readouterr().out
