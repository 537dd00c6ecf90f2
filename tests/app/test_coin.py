import pytest

from tests.app.driver import App


def test_the_first_screen():
    app = App("/coin")
    assert app.stats == {
        "MLE": "0.667",
        "MAP": "0.600",
        "Posterior mean": "0.571",
        "95% HDI": "0.239 to 0.895",
    }
    assert "from 0.667 to 0.600: 60% data, 40% prior" in app.text
    assert "MLE 0.667" in app.chart_text and "MAP 0.600" in app.chart_text


def test_buttons_add_undo_and_clear():
    app = App("/coin?data=HHT").click("\\+T")
    assert app.state.link.params["data"] == "HHTT"
    assert app.click("Clear").stats["MLE"] == "not unique"
    assert app.click("Undo").click("Undo").click("Undo").state.link.params["data"] == "HH"


def test_bad_text_is_kept_beside_its_message_and_survives_the_link():
    app = App("/coin").set("text_input", "Flips", "HHX")
    for shown in (app, App(app.link)):
        assert shown.widget("text_input", "Flips").value == "HHX"
        assert "X" in shown.messages and shown.stats["MLE"] == "not unique"


def test_a_new_prior_keeps_the_data():
    app = App("/coin").set("text_input", "Flips", "140 of 250").set("pills", "Named priors", "fair")
    assert app.widget("text_input", "Flips").value == "140 of 250"
    assert app.stats["MAP"] == "0.5521"  # 159 / 288


@pytest.mark.parametrize("form", ["mean-strength", "imaginary", "range"])
def test_restating_a_prior_keeps_it(form):
    app = App("/coin?data=HHT&a=3&b=6").set("selectbox", "Prior", form)
    assert app.stats["MAP"] == "0.400" and "This prior is Beta(3, 6)." in app.text


def test_a_form_that_cannot_hold_the_prior_says_so():
    assert "the prior has changed" in App("/coin?a=0.5&b=0.5").set("selectbox", "Prior", "imaginary").text


def test_no_map_is_explained_and_the_mean_is_named():
    app = App("/coin?data=HH&a=0.5&b=0.5")
    assert app.stats["MAP"] == "none"
    assert "towards θ = 1" in app.text and "posterior mean, 0.833" in app.text and "to ∞" in app.chart_text


def test_a_link_value_widens_its_slider_or_is_named():
    assert App("/coin?a=500&b=0.01").widget("slider", "a").value == 500
    assert "“a” was not used" in App("/coin?a=-1").messages
    assert "“data” was not used" in App("/coin?data=HXT").messages


def test_the_worked_solution_has_the_visitors_numbers():
    text = App("/coin?data=HHT&a=2&b=2&tab=solution").text
    for part in (
        r"\frac{2}{3}",
        r"\frac{3}{5}",
        r"\mathrm{Beta}(4,\ 3)",
        r"\frac{1}{10}",
        "conjugate update",
    ):
        assert part in text


def test_a_probe_reads_the_likelihood():
    assert "likelihood 0.375" in App("/coin?data=HHT&probe=0.5").text


def test_a_simulated_coin_replays_from_its_link():
    start = "/coin?data=&simulate=secret&seed=7"
    first = App(start).click("Flip 10").state["data"]
    assert first.n == 10 and App(start).click("Flip 100").state["data"].sequence.startswith(first.sequence)
