import pytest

from tests.app.driver import App


def test_the_first_screen():
    app = App("/coin")
    assert app.stats == {
        "MLE": "0.667",
        "MAP": "0.600",
        "Posterior mean": "0.571",
        "95% interval": "0.239 to 0.895",
    }
    assert "from 0.667 to 0.600: 60% data, 40% prior" in app.text
    assert "MLE 0.667" in app.chart_text and "MAP 0.600" in app.chart_text


def test_buttons_add_undo_and_clear():
    app = App("/coin?data=HHT").click("\\+T")
    assert app.state.link.params["data"] == "HHTT"
    assert app.click("Clear").stats["MLE"] == "not unique"
    assert app.click("Undo").click("Undo").settings.data.sequence == "HHT"
    assert app.widget("button", "Undo").disabled


def test_bad_text_is_kept_beside_its_message_and_survives_the_link():
    app = App("/coin").set("text_input", "Flips", "HHX")
    for shown in (app, App(app.link)):
        assert shown.widget("text_input", "Flips").value == "HHX"
        assert "X" in shown.messages and shown.stats == {}
    assert app.click("Undo").stats["MLE"] == "0.667"


def test_a_new_prior_keeps_the_data():
    app = App("/coin").set("text_input", "Flips", "140 of 250").pick("Named", "Probably fair")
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
    first = App(start).click("Flip 10").settings.data
    assert first.n == 10 and App(start).click("Flip 100").settings.data.sequence.startswith(first.sequence)


def test_a_new_true_bias_starts_the_flips_afresh():
    app = (
        App("/coin?data=&simulate=chosen&bias=1")
        .click("Flip 10")
        .set("slider", "True θ", 0.0)
        .click("Flip 1")
    )
    assert app.settings.data.sequence == "T"


def test_renaming_an_outcome_keeps_the_flips():
    app = App("/coin?heads_name=Win&tails_name=Loss").set("text_input", "Flips", "win win win loss")
    app.set("text_input", "Name for heads", "Pass")
    assert app.stats["MLE"] == "0.750" and "3 × Pass, 1 × Loss" in app.text
    assert app.widget("text_input", "Flips").value == "HHHT"


def test_a_mixture_opens_with_both_halves_in_play():
    assert (
        App("/coin?a=3&b=6").set("selectbox", "Prior", "mixture").link.count("a=3&b=6&a2=2&b2=20&weight=0.5")
    )


def test_the_likelihood_alone_shows_its_heights_and_its_area():
    words = App("/coin?data=HHT&probe=0.5&view=likelihood").chart_text
    for part in ("θ = 0.5: chance 0.375", "MLE 0.667: chance 0.444"):
        assert part in words
    assert "Area 0.250" in App("/coin?data=HHT&view=likelihood").chart_text


def test_predict_leads_with_the_expected_count():
    app = App("/coin?a=1&b=1&tab=predict").set("text_input", "Flips, or", "140 of 2,500 visits")
    app.set("text_input", "Flips ahead", "1,000")
    # The mean is 1,000 × 141 / 2,502, and the interval is SciPy's betabinom(1000, 141, 2361).interval(0.95).
    assert "Expect 56.4 heads in the next 1,000 flips" in app.text and "40 to 74" in app.text
    assert max(app.charts[1]["data"][0]["x"]) < 100


def test_a_drawn_prior_starts_from_the_present_one_and_its_table_is_exact():
    app = App("/coin?data=HHHT&a=2&b=2").set("selectbox", "Prior", "drawn")
    assert float(app.stats["MAP"]) == pytest.approx(2 / 3, abs=0.03)
    assert app.pick("Shapes", "A triangle").stats["MAP"] == "0.600"
    assert app.click("Add a point").stats["Posterior mean"] == "0.607" and len(app.settings.positions) == 4
    app.set("text_input", "θ, row 3", "2/3")
    assert app.stats["MAP"] == "0.667" and App(app.link).stats == app.stats


def test_a_drawn_prior_that_rules_out_the_mle_or_everything():
    step = "/coin?data=HTT&prior=drawn&positions=0,0.5,0.5,1&heights="
    app = App(f"{step}0,0,1,1")
    assert "rules out the MLE" in app.text and (app.stats["MAP"], app.stats["Posterior mean"]) == (
        "0.500",
        "0.640",
    )
    assert "rules out" not in App(f"{step}1,1,0,0").text
    app = App(f"{step}0,0,0,0")
    assert "0 everywhere" in app.chart_text and not app.stats


@pytest.mark.parametrize("data", ["", "HHT", "500000000H,500000000T"])
@pytest.mark.parametrize(
    "view, tab",
    [
        ("density", "predict"),
        ("log", "solution"),
        ("arrival", "export"),
        ("training", "numbers"),
        ("coordinate", "numbers"),
    ],
)
def test_a_drawn_prior_with_a_hole_in_every_view(data, view, tab):
    hole = "prior=drawn&positions=0,0.4,0.4,0.6,0.6,1&heights=1,1,0,0,1,1"
    app = App(
        f"/coin?data={data}&{hole}&view={view}&tab={tab}&above=0.5&pin=prior:drawn;positions:0,1;heights:0,1"
    )
    assert app.stats and not app.messages and "nan" not in (app.text + app.chart_text).split()
    assert "Infinity" not in str(app.charts[0]["layout"]).replace("inf", "Infinity")
