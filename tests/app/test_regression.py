import random
import re

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from mapmle_ui.charts import chart, scene
from mapmle_ui.lesson import card
from mapmle_ui.state import links
from mapmle_ui.text.quantities import by_label
from mapmle_ui.topics.regression import pointing, results, views
from mapmle_ui.topics.regression.settings import VIEWS
from mapmle_ui.topics.regression.topic import TOPIC
from tests.app.driver import App
from tests.app.test_carrying_over import upload
from tests.app.test_decisions import report

FIVE = "/regression?data=0:1,1:3,2:2,3:5,4:4&degree=1&sigma=1&width=2"


def opened(query=""):
    return TOPIC.open(links.parse_query(query))


def numbers(settings):
    return by_label(results.quantities(settings))


def test_it_opens_on_a_wild_mle_and_a_tame_map():
    app = App("/regression")
    drawn = {trace["name"]: trace for trace in app.charts[0]["data"]}
    basis = np.vander(2 * drawn["Points"]["x"] - 1, 10)[:, :-1]
    ridge = Ridge(0.3**2 / 2**2).fit(basis, drawn["Points"]["y"])
    assert drawn["MAP"]["y"] == pytest.approx(ridge.predict(np.vander(2 * drawn["MAP"]["x"] - 1, 10)[:, :-1]))
    assert float(app.stats["MLE held-out error"]) > 1 > 0.4 > float(app.stats["MAP held-out error"]) > 0.3
    assert app.stats["λ = σ²/τ²"] == "0.0225" and "0.000 in training" in app.text


def test_with_more_points_the_curves_meet():
    app = App("/regression").set("select_slider", "Points in the sample", 1_000)
    assert (
        float(app.stats["MLE held-out error"]) == pytest.approx(0.3, abs=0.02)
        and "hardly matters" in app.text
    )


def test_the_line_view_and_the_exports_give_the_same_slopes(capsys):
    app = App(f"{FIVE}&view=line&tab=export")
    assert (app.stats["MLE slope"], app.stats["MAP slope"]) == ("1.600", "1.455")
    exec(app.test.code[0].value, {})
    assert repr(numbers(app.settings)["MAP, weight of z^1"]) in capsys.readouterr().out
    assert r"\hat w_{1} &= 1.45455" in App(f"{FIVE}&tab=solution").text


def test_check_tells_the_two_slopes_apart():
    app = App(f"{FIVE}&answers=hidden&check=map_slope")
    assert not app.stats and [trace["name"] for trace in app.charts[0]["data"]] == ["Points"]
    assert "Right" in app.set("text_input", "Your", "1.45").text


def test_a_laplace_prior_gives_exact_zeros():
    assert (
        "sets 2 of 3 to exactly 0"
        in App(
            "/regression?data=0:1,1:3,2:2,3:5,4:4&degree=3&sigma=1&prior=laplace&width=1&view=weights"
        ).text
    )


def test_other_points_get_their_own_sigma_and_widths_and_a_correction_keeps_those_set_by_hand():
    rows = [f"{2000 + year}, {3_000 * year + 200 * (-1) ** year}" for year in range(12)]
    app = App("/regression").set("text_area", "Points", "\n".join(["year, sales", *rows]))
    assert app.settings.sigma == pytest.approx(200, rel=0.15) and app.settings.width == 20_000
    assert "1,000,000" in app.widget("select_slider", "Prior width").options
    assert (
        App(app.link).stats == app.stats
        and App(app.link).charts[0]["layout"]["yaxis"]["title"]["text"] == "sales"
    )
    app.set("text_input", "Noise", "50").set("text_area", "Points", "\n".join(rows[1:]))
    assert app.settings.sigma == 50
    assert app.click("New sample").settings.sigma == 0.3 and app.click("Undo").settings.data.n == 11


def test_the_slider_of_widths_follows_the_points():
    app = App("/regression").set("text_area", "Points", "1, 0\n2, 1500\n3, 3000")
    assert app.settings.width == 3_000 and "1,000,000" in app.widget("select_slider", "Prior width").options


def test_text_that_cannot_be_read_stays_and_gives_no_answer():
    app = App("/regression").set("text_area", "Points", "1, 2\n3, four")
    assert "“four”" in app.messages and not app.stats and "“four”" in App(app.link).messages


def test_a_tap_adds_a_point_and_a_drag_moves_one():
    added = pointing.picked(opened(), "0.30012,1.5049")
    assert (added.data.x[-1], added.data.y[-1], added.data.n, added.has_truth) == (0.3, 1.5, 11, True)
    moved = pointing.picked(added, "10,0.304,-1,1.06")
    assert (moved.data.x[-1], moved.data.y[-1], moved.data.n) == (0.3, -1, 11)
    assert numbers(opened(links.encode(moved).query)) == numbers(moved)


def test_an_empty_chart_keeps_its_axes_while_it_is_filled():
    empty = App("/regression").click("Clear").settings
    tapped = opened(links.encode(pointing.picked(empty, "3,4")).query)
    assert tapped.data.x == (3,) and tapped.plane.x_range == empty.plane.x_range


def test_dates_keep_their_form_in_the_link_on_the_axis_and_in_python():
    app = App("/regression?degree=1&tab=export").set(
        "text_area", "Points", "1 Jan 2020, 1\n2021-01-01 12:30, 3\n1 Jan 2023, 4"
    )
    assert (
        "data=2020-01-01:1,2021-01-01T12:30:00:3,2023-01-01:4" in app.link
        and App(app.link).stats == app.stats
    )
    axis = app.charts[0]["layout"]["xaxis"]
    assert dict(zip(axis["ticktext"], axis["tickvals"], strict=True))["2021"] == 18_628
    exec(app.test.code[0].value, namespace := {})
    assert namespace["fit"].map == app.settings.fit.map


def test_a_large_file_is_fitted_whole_and_drawn_in_part():
    content = "t,size\n" + "".join(f"{row / 7},{row % 2 + row / 100}\n" for row in range(20_000))
    settings = upload(App("/regression"), content.encode()).settings
    assert numbers(settings)["MLE, held-out error"] == pytest.approx(0.5, abs=0.03) and settings.sigma == 0.5
    assert views.scene(settings).chart.traces[0]["name"] == "1,000 of 20,000 points"
    assert "omitted=data" in links.encode(settings).query


@pytest.mark.parametrize("seed", range(60))
def test_any_points_give_every_view_without_a_broken_number(seed):
    rng = random.Random(seed)
    across, up = (rng.choice([1e-300, 1e-9, 1, 1, 1e9, 1e49]) for _ in "xy")
    offset = rng.choice([0, 0, 1e15])
    xs, ys = (rng.choice([[1], [-1, 0, 1], range(9), [0, 1e-9, 2e-9, 7]]) for _ in "xy")
    data = ",".join(
        f"{across * rng.choice(xs)}:{up * rng.choice(ys) + offset}"
        for _ in range(rng.choice([0, 1, 2, 3, 9, 30]))
    )
    keys = {"data": data, "prior": rng.choice(["gaussian", "laplace"]), "wave": rng.choice("0001")}
    keys |= {key: rng.choice(["1e-60", "1", "1e60"]) for key in ("width", "sigma") if rng.random() < 0.3}
    for view in VIEWS:
        settings = TOPIC.open(keys | {"view": view, "degree": str(rng.choice([0, 2, 15]))})
        drawn = scene.finished(views.scene, settings)
        seen = (
            chart.to_json(chart.figure(drawn.chart)["layout"])
            + drawn.readout
            + drawn.chart.alt
            + str(numbers(settings))
        )
        assert not settings.notices and not re.search(r"\b(nan|NaN|inf|Infinity)\b", seen), seen


def test_the_line_view_fits_a_line_and_leaves_the_degree_alone():
    app = App(FIVE.replace("degree=1", "degree=3")).set("segmented_control", "View", "Line")
    assert app.stats["MAP slope"] == "1.455" and "nearly flat" not in App(f"{FIVE}&view=line").text
    assert app.set("segmented_control", "View", "Curves").settings.fit.degree == 3
    assert "nearly flat" in App("/regression?view=line").text


def test_years_get_whole_ticks():
    axis = App("/regression?data=2019:1,2020:2,2023:4").charts[0]["layout"]["xaxis"]
    assert (axis["tickformat"], axis["dtick"]) == ("d", 1)


def test_the_best_held_out_error_is_always_on_its_chart():
    drawn = App("/regression?data=0:1,1:2,10:50&view=errors&width=1000&sigma=1e-9&degree=2").charts[0]
    held_out = next(trace["y"] for trace in drawn["data"] if trace.get("name") == "Held-out")
    assert min(held_out) < drawn["layout"]["yaxis"]["range"][1]


def test_new_numbers_are_marked_as_the_new_numbers():
    app, seen = App("/regression?step=curve"), set()
    for _ in range(3):  # A built-in step has no such button, so this makes the card's own edit.
        app.state.edit(lambda now: card._new_numbers(app.state, now))
        shown = numbers(app.run().settings)["MLE, held-out error"]
        assert card.asked(app.state).asked.values == (shown,) and "10 points. Work" in app.text
        seen.add(shown)
    assert len(seen) == 3


def test_a_prior_that_flattens_the_curve_is_called_too_tight_even_if_the_mle_is_worse():
    app = App("/regression?width=0.01")
    assert float(app.stats["MAP held-out error"]) < float(app.stats["MLE held-out error"])
    assert "too tightly" in app.text and "too tightly" not in App("/regression?width=1").text


def test_the_largest_x_is_drawn():
    assert App("/regression?data=-1e50:1,0:2,1e50:3&degree=1").stats["MLE held-out error"] == "0.000"


def test_the_report_states_the_points_the_model_and_what_was_left_out():
    app = upload(App("/regression?degree=1&prior=laplace"), b"year,sales\n2020,5\n2021,\n2022,8\n2023,9\n")
    facts = report(app)["facts"]
    assert all(
        words in facts
        for words in (
            "3 points of sales against year, from a.csv",
            "degree 1",
            "Laplace with scale 4",
            "1 row",
        )
    )
    assert "10 points of a noisy wave. In full: 0, -0.05;" in report(App("/regression"))["facts"]
