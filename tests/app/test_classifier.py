"""Expected losses and weights come from scikit-learn."""

import json
import re

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from mapmle_core import classifier
from mapmle_ui.state.settings import assign
from mapmle_ui.topics.classifier import results, settings
from mapmle_ui.widgets import exports
from tests.app.driver import App
from tests.app.test_decisions import report

HOSTILE = "<b>[x](y)"


def reference(data, c):
    return LogisticRegression(C=c, tol=1e-10, max_iter=10_000).fit(data.training.X, data.training.y)


def upload(app, name, content, button):
    app.click("File").test.file_uploader[0].upload(name, content.encode())
    return app.run().click(button)


def with_file(features, rows=40, link="/classifier"):
    names = [f"{HOSTILE}{column}" for column in range(features)]
    X = np.random.default_rng(0).normal(size=(rows, features)).round(2) * 10
    lines = [[HOSTILE if row % 2 else "plain", *(f"{x:.1f}" for x in X[row])] for row in range(rows)]
    app = App(link).click("File")
    app.test.file_uploader[0].upload("own.csv", "\n".join(map(",".join, [["kind", *names], *lines])).encode())
    return app.run().set("multiselect", "Columns of features", names).click("Use this data")


def exported(app):
    return exports.as_json("classifier", app.state.settings, results.quantities(app.state.settings))


@pytest.mark.parametrize(("classes", "c"), [(2, 8), (3, 4)])
def test_the_map_is_scikit_learn_at_the_c_shown(classes, c):
    app = App(f"/classifier?shape=overlapping&n=60&seed=1&classes={classes}&width=2")
    assert f"scikit-learn's C is {c}" in app.text and app.stats["Weight decay"] == "0.25"
    data = classifier.toy("overlapping", 60, classes, 1)
    for name, strength in (("MAP", c), ("MLE", np.inf)):
        expected = log_loss(data.held_out.y, reference(data, strength).predict_proba(data.held_out.X))
        assert float(app.stats[f"{name} held-out loss"]) == pytest.approx(expected, abs=6e-4)


def test_one_example():
    app = App("/classifier?view=example&n=20&classes=3&seed=3&width=1").set("slider", "Which example", 5)
    data = classifier.toy("overlapping", 20, 3, 3)
    chance = reference(data, 1).predict_proba(data.training.X)[4, 1]
    assert app.stats["One-hot label"] == "(0, 1, 0)"
    assert float(app.stats["MAP: −log s"]) == pytest.approx(-np.log(chance), abs=6e-4)
    assert "no example 21" in app.go("/classifier?view=example&example=21").chart_text


@pytest.mark.parametrize("view", list(settings.VIEWS))
def test_an_mle_that_is_not_attained_is_labelled_in_every_view(view):
    app = App(f"/classifier?shape=separable&view={view}")
    assert "stopped early" in re.search(r'class="stat mle.*?</dd>', app.markup)[0]
    assert "stopped early" in json.dumps(app.charts[0], default=str)
    assert "A straight boundary separates" in app.text


def test_a_narrow_laplace_prior_zeroes_every_weight():
    app = App("/classifier?prior=laplace&width=0.01&view=weights")
    assert "6 of the 6 weights to exactly 0" in app.text and "Exactly 0" in app.chart_text


def boundary(app):
    lines = [each for each in app.charts[0]["data"] if each["name"] == "Boundary" and each["xaxis"] == "x2"]
    return np.array([point for line in lines for point in zip(line["x"], line["y"], strict=True)])


@pytest.mark.parametrize("width", [0.01, 1])
def test_the_boundary_is_where_scikit_learn_is_undecided_however_strong_the_prior(width):
    app = App(f"/classifier?classes=2&n=20&seed=3&width={width}")
    model = reference(classifier.toy("overlapping", 20, 2, 3), 2 * width**2)
    distances = model.decision_function(boundary(app)) / np.linalg.norm(model.coef_)
    assert len(distances) > 50 and np.abs(distances).max() < 0.01
    assert "no boundary" not in app.text


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("prior=laplace", "all its weights are 0, and A and B tie everywhere"),  # The counts are 7, 7 and 6.
        ("classes=2&n=21", "its weights are small, and class A wins everywhere"),
    ],
)
def test_a_panel_without_a_boundary_is_shaded_and_says_why(query, why):
    app = App(f"/classifier?width=0.01&{query}")
    assert why in app.text and not len(boundary(app))
    assert "MAP: no boundary" in app.charts[0]["layout"]["annotations"][1]["text"]
    assert any(len(each["x"]) for each in app.charts[0]["data"] if each["xaxis"] == "x2" and "fill" in each)


def test_the_steps_numbers_are_written_on_its_chart():
    # scikit-learn fits the difference between the two classes' weights, which is twice either.
    largest = np.abs(reference(classifier.toy("overlapping", 10, 2, 4), 2).coef_).max() / 2
    app = App("/classifier?step=regularised").click("Reveal")
    assert f"MAP (decay 1) {largest:.3f}" in app.chart_text


def test_weight_decay_mends_the_network():
    app = App("/classifier?shape=moons&classes=2&n=60&seed=1&model=network")
    mle, best = (app.stats[f"{name} held-out loss"] for name in ("MLE", "MAP"))
    assert float(best) < np.log(2) < float(mle)
    assert "only the Gaussian prior" in app.go("/classifier?model=network&prior=laplace").chart_text


@pytest.mark.parametrize("view", list(settings.VIEWS))
def test_hidden_answers_leave_only_the_points(view):
    app = App(f"/classifier?view={view}&answers=hidden")
    assert not app.stats and not app.test.tabs
    assert [trace["name"] for trace in app.charts[0]["data"]] == ["A", "B", "C"]
    assert not re.search(r"MLE|MAP|\d\.\d", app.chart_text)


@pytest.mark.parametrize("features", [1, 2, 10])
def test_a_file_is_drawn_as_text(features):
    app = with_file(features)
    for changes in [*({"view": view} for view in settings.VIEWS), {"answers": "hidden"}]:
        app.state.edit(assign(**changes))
        drawn = json.dumps([app.run().charts[0][part] for part in ("data", "layout")], default=str)
        assert HOSTILE not in drawn + app.markup and "NaN" not in app.text


def test_a_link_carries_a_small_file_and_says_that_it_leaves_out_a_large_one():
    app = with_file(2)
    assert app.stats and App(app.link).stats == app.stats
    opened = App(with_file(2, rows=500).link)
    assert "leaves out “data”" in opened.messages and "Press File" in opened.chart_text
    assert not opened.stats


def test_the_dialog_offers_no_id_as_a_feature_and_takes_1_and_1_point_0_as_one_class():
    rows = [
        f"{100 + i},{'xyz'[i % 3]},{i % 7}.5,{i % 5}.25,{('0', '1', '0.0', '1.0')[i % 4]}" for i in range(24)
    ]
    app = upload(App("/classifier"), "own.csv", "\n".join(["id,site,a,b,passed", *rows]), "Use this data")
    assert "24 examples with 2 features: 12 × 0 and 12 × 1" in app.text
    assert app.state.settings.data.features == ("a", "b")


def test_a_mistyped_seed_stays_in_its_field_and_the_page_says_which_seed_it_uses():
    app = App("/classifier").set("text_input", "Seed", "4x")
    assert app.widget("text_input", "Seed").value == "4x" and "still uses 3" in app.messages
    assert "seed=1000&" in app.set("text_input", "Seed", "1,000").link and not app.messages


def test_the_json_reopens_with_its_file():
    app = with_file(3, rows=500)
    reopened = upload(App("/classifier"), "own.json", exported(app), "Open these results")
    assert json.loads(exported(reopened))["results"] == json.loads(exported(app))["results"]


def test_undo_takes_back_a_json_file_a_toy_set_and_an_upload():
    toy = App("/classifier?model=network")
    app = with_file(2, link="/classifier?model=network")
    own = app.stats
    assert own != toy.stats and "own.csv: 40 examples" in app.text
    assert upload(app, "toy.json", exported(toy), "Open these results").stats == toy.stats
    assert app.click("Undo").stats == own
    assert app.set("selectbox", "Data", "moons").stats != own
    assert app.click("Undo").stats == own and "own.csv: 40 examples" in app.text
    assert app.click("Undo").stats == toy.stats


@pytest.mark.parametrize(
    "data",
    [
        "1,2",
        "[]",
        '{"labels":["a","b"],"y":[0,2],"X":{"x":[1,2]}}',
        '{"labels":["a","b"],"y":[0,1],"X":{"x":[1,2],"z":[1]}}',
        '{"labels":["a","b"],"y":[0,1],"X":{"x":[1,NaN]}}',
        '{"labels":["a","b"],"y":[0,1],"X":{"x":[[1],{}]}}',
        r'{"labels":["\ud800","b"],"y":[0,1],"X":{"x":[1,2]}}',
    ],
)
def test_bad_data_in_a_link_are_refused(data):
    app = App(f"/classifier?shape=file&data={data}")
    assert "“data” was not used" in app.messages and not app.stats


@pytest.mark.parametrize("source", ["prior=laplace", "model=network", "file"])
def test_the_snippet_gives_the_exported_loss(source, capsys):
    app = with_file(3) if source == "file" else App(f"/classifier?{source}")
    app.state.edit(assign(tab="export", standardise=True))
    exec(app.run().test.code[0].value, {})
    numbers = json.loads(exported(app))["results"]
    loss = next(value for name, value in numbers.items() if re.match("MAP.*held-out cross", name))
    printed = re.search(r"cross_entropy=([^,]+)", capsys.readouterr().out)[1]
    assert float(printed) == pytest.approx(loss)


def test_the_report_states_the_data_and_the_prior():
    app = App("/classifier?n=12&prior=laplace&width=3")
    assert all(words in report(app)["facts"] for words in ("12 training examples", "Laplace with scale 3"))
    app.click("File").test.file_uploader[0].upload(
        "a.csv", b"size,kind\n" + b"1,a\n2,b\n3,a\n4,b\n" * 3 + b"5,\n"
    )
    facts = report(app.run().click("Use this data"))["facts"]
    assert "a.csv: 12 examples" in facts and "1 row of the file" in facts
