import pytest

from tests.app.driver import App

TASKS = "/durations?data=1.3,1.2,1.4"


def test_the_first_screen():
    app = App("/durations")
    assert (app.stats["MLE"], app.stats["MAP"]) == ("1.300 h", "1.225 h")
    for words in ("75% data, 25% prior", "σ is taken as known", "at most 1 h 22 min"):
        assert words in app.text  # 1.225 + 1.2816 · √(0.0025 + 0.01) hours


def test_sigma_from_the_data():
    assert App("/durations").click("σ from data").settings.sigma == pytest.approx(0.081650, abs=5e-7)


def test_two_peaks_and_an_interval_that_misses_the_map():
    app = App(f"{TASKS}&prior=free-sigma&mean=3&sd=0.45&interval=equal-tailed")
    assert app.stats["MAP"] == "1.319 h"
    for words in ("second peak", "interval misses the MAP", "conflicts with the data"):
        assert words in app.text
    assert "Posterior (profile" in app.chart_text


def test_one_duration_has_no_mle_and_says_why():
    app = App("/durations?data=2&prior=normal-inverse-gamma&mean=1&kappa=1")
    assert (app.stats["MLE"], app.stats["MAP"]) == ("none", "1.500 h") and "σ shrinks" in app.text


def test_typing_never_changes_the_prior_or_moves_a_range_under_the_hand():
    app = App("/durations").set("text_area", "Durations", "100, 120, 140")
    assert app.settings.prior_values == {"prior": "known-sigma", "mean": 1, "sd": 0.1, "sigma": 0.1}
    top = app.widget("slider", "Prior mean").max
    assert top > 140 and app.set("slider", "Prior mean", top).widget("slider", "Prior mean").max == top


def test_one_switch_settles_an_ambiguous_time():
    app = App("/durations").set("text_area", "Durations", "1:30")
    assert "1:30" in app.messages and app.stats == {}
    assert app.set("radio", "", "h:mm").link.startswith("/durations?data=1.5&unit=h")


def in_hours(app):
    """Every conclusion on the page, with times in hours."""
    per_hour = {"ms": 3.6e6, "s": 3600, "min": 60, "h": 1, "d": 1 / 24}[app.settings.unit]
    fit, pinned = app.settings.fit, app.settings.pinned.fit
    times = [fit.typical("mle"), fit.typical(), fit.predictive.quantile(0.9), pinned.typical()]
    return [fit.predictive.cdf(app.settings.deadline), *(time / per_hour for time in times)]


@pytest.mark.parametrize("family", ["normal", "lognormal"])
@pytest.mark.parametrize(
    "prior", ["known-sigma", "free-sigma", "normal-inverse-gamma", "typical", "reference"]
)
def test_another_unit_changes_no_conclusion(family, prior):
    app = App(f"/durations?family={family}&prior={prior}&deadline=8&pin=prior:typical;low:2;high:3;worth:4")
    before = in_hours(app.set("text_area", "Durations", "0.5, 1, 2, 4, 9, 26"))
    for unit in ("min", "d"):
        assert in_hours(app.set("selectbox", "Unit", unit)) == pytest.approx(before, rel=1e-9)
    assert in_hours(App(app.link)) == pytest.approx(before, rel=1e-9)
    assert in_hours(app.click("Undo").click("Undo")) == before


@pytest.mark.parametrize("family", ["normal", "lognormal"])
@pytest.mark.parametrize("truth", ["chosen", "secret"])
def test_the_simulator_draws_the_same_times_in_another_unit(family, truth):
    link = f"/durations?data=&family={family}&simulate={truth}"
    hours = App(link).click("Draw 10").settings.data.values
    minutes = App(App(link).set("selectbox", "Unit", "min").link).click("Draw 10").settings.data.values
    assert minutes == pytest.approx(60 * hours, rel=1e-3)


def test_i_meant_minutes_relabels_only_bare_numbers():
    app = (
        App("/durations?prior=reference")
        .set("text_area", "Durations", "90, 75, 2h")
        .set("selectbox", "Unit", "min")
    )
    assert app.settings.data.values.tolist() == [5400, 4500, 120]
    assert app.click("I meant minutes").link.startswith("/durations?data=90,75,120&unit=min")


def test_the_box_rounds_what_calculations_keep_in_full():
    app = App("/durations?data=77,20&unit=min").set("selectbox", "Unit", "h")
    assert app.widget("text_area", "Durations").value == "1.28333, 0.333333"
    app.set("text_area", "Durations", "1.28333, 0.333333, 2").set("text_area", "Durations", "1.28333, 0.3, 2")
    assert app.settings.data.values.tolist() == [77 / 60, 0.3, 2]


def test_negative_time_offers_the_log_normal_which_speaks_in_time():
    app = App("/durations?data=1,1,2,30&prior=reference")
    assert "negative time" in app.messages
    assert app.click("Use the log-normal").stats["MLE"] == "2.783 h"  # the fourth root of 60
    assert "one is -2" in App("/durations?data=1,-2&family=lognormal").chart_text


def test_a_zero_in_the_log_normals_way_can_be_left_out():
    app = App("/durations?data=1,1,0,2,2,3,5,8,30&prior=reference").click(
        "Leave it out and use the log-normal"
    )
    assert (app.settings.data.n, app.settings.family) == (8, "lognormal")


def test_no_promise_is_made_while_a_typo_stands():
    app = App("/durations?tab=predict").set("text_area", "Durations", "1, 2, x")
    assert "90% sure" not in app.text and app.stats == {}


def test_an_examples_prior_is_named_when_it_judges_typed_data():
    app = App("/durations").set("text_area", "Durations", "20, 30, 40")
    assert "still the example's prior" in app.text
    assert app.click("Use a prior with no opinion").stats["MAP"] == "30.0 h"


def test_promises_for_the_next_task():
    text = App(f"{TASKS}&prior=reference&tab=predict&deadline=1.3&tasks=5").text
    # 1.3 + t(2 degrees, 0.9) · 0.1 · √(4/3), beside 1.3 + z(0.9) · 0.08165
    for words in ("1 h 31 min", "1 h 24 min", "50%", "Total of the next 5"):
        assert words in text


@pytest.mark.parametrize(
    "prior, parts",
    [
        ("known-sigma&mean=1&sd=0.1&sigma=0.1", [r"\frac{49}{40}", "conjugate update"]),
        ("free-sigma&mean=1.5&sd=0.1", ["1.34489", "0.09317", "cubic"]),
        (
            "normal-inverse-gamma&mean=1&kappa=1&alpha=2&beta=0.02",
            ["0.06375", "0.112916", "conjugate update"],
        ),
        ("reference", ["0.0632456", "0.0816497"]),
    ],
)
def test_worked_solutions(prior, parts):
    text = App(f"{TASKS}&tab=solution&prior={prior}").text
    assert [part for part in parts if part not in text] == []


def test_long_data_travels_as_statistics():
    app = App("/durations?prior=reference").set(
        "text_area", "Durations", " ".join(f"{1 + k / 7}" for k in range(400))
    )
    assert "data=stats:400," in app.link and "histogram" in app.state.link.left_out[0]
    assert App(app.link).stats == app.stats


def test_oversized_text_is_kept_and_so_is_the_earlier_data():
    app = App("/durations?data=3,4,8").set("text_area", "Durations", text := "1.25, " * 34_000)
    assert "200,000" in app.messages and app.widget("text_area", "Durations").value == text
    assert app.stats == {} and app.link.startswith("/durations?data=3,4,8&")
    assert app.click("Undo").stats["MLE"] == "5.000 h"


def test_promises_from_a_contradicted_prior_carry_a_warning_and_a_way_out():
    app = App("/durations?data=2,5,3,8,4&mean=4.4&tab=predict")
    assert "vary far more than the known σ allows" in app.messages and "longer" not in app.messages
    app.click("Use a prior with no opinion")
    assert "Promise 8 h 16 min" in app.text and "conflicts" not in app.messages  # 4.4 + 1.5332 · √(5.3 · 1.2)


@pytest.mark.parametrize("sigma, warns", [(0.0435, False), (0.0434, True)])
def test_the_edge_of_a_conflict_over_sigma(sigma, warns):
    # With 2 degrees the tail is exp(−S / 2σ²), and S = 0.02 gives 0.005 at σ = 0.04344.
    assert ("known σ allows" in App(f"{TASKS}&mean=1.3&sigma={sigma}").text) == warns


def test_a_deadline_takes_units_and_is_answered_in_words():
    app = App(f"{TASKS}&prior=reference&tab=predict").set("text_input", "Deadline", "1h 18m")
    assert "finishing the next task within 1.3 h is 50%" in app.text
    assert "two readings" in app.set("text_input", "Deadline", "4:30").messages
    assert app.widget("text_input", "Deadline").value == "4:30" and app.settings.deadline == 1.3


def test_the_other_family_is_drawn_only_where_it_fits_differently():
    def names(data):
        return [trace.get("name") for trace in App(f"/durations?data={data}&view=data").charts[0]["data"]]

    assert "Log-normal MLE" in names("1,2,3,5,40") and "Log-normal MLE" not in names("1.3,1.2,1.4")
