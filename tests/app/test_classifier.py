"""Expected losses and weights come from scikit-learn."""

import json
import re

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from mapmle_core import classifier, tables
from mapmle_core.classifier.columns import from_columns
from mapmle_ui.topics.classifier import fits, results, settings
from mapmle_ui.widgets import entry, exports
from tests.app.driver import App

HOSTILE = "<b>[x](y)"


def reference(data, c):
    return LogisticRegression(C=c, tol=1e-10, max_iter=10_000).fit(data.training.X, data.training.y)


def with_file(features):
    """As the File dialog leaves the page."""
    names = [f"{HOSTILE}{column}" for column in range(features)]
    X = np.random.default_rng(0).normal(size=(40, features)) * 10
    rows = [[HOSTILE if row % 2 else "plain", *map(str, X[row])] for row in range(40)]
    table = tables.read("\n".join(map(",".join, [["kind", *names], *rows])).encode(), "own.csv")
    reading = from_columns(table.column("kind"), [table.column(name) for name in names])
    app = App("/classifier")
    app.state.update(**{**entry.whole(reading.data), "source": ("own.csv", reading)}, shape="file")
    return app.run()


@pytest.mark.parametrize(("classes", "c"), [(2, 8), (3, 4)])
def test_the_map_is_scikit_learn_at_the_c_shown(classes, c):
    app = App(f"/classifier?shape=overlapping&n=60&seed=1&classes={classes}&width=2")
    assert (app.stats["scikit-learn's C"], app.stats["Weight decay"]) == (str(c), "0.25")
    data = classifier.toy("overlapping", 60, classes, 1)
    for name, strength in (("MAP", c), ("MLE", np.inf)):
        expected = log_loss(data.held_out.y, reference(data, strength).predict_proba(data.held_out.X))
        assert float(app.stats[f"{name}, held-out loss"]) == pytest.approx(expected, abs=6e-4)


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
    assert any(name.startswith("MLE (stopped early)") for name in app.stats)
    assert "stopped early" in json.dumps(app.charts[0], default=str)
    assert "A straight boundary separates" in app.text


def test_a_narrow_laplace_prior_zeroes_every_weight():
    app = App("/classifier?prior=laplace&width=0.01&view=weights")
    assert "6 of the 6 weights to exactly 0" in app.text and "MAP, exactly 0" in app.chart_text


def test_weight_decay_mends_the_network():
    app = App("/classifier?shape=moons&classes=2&n=60&seed=1&model=network")
    mle, best = (
        app.stats[f"{name}, held-out loss"] for name in ("MLE (stopped early)", "MAP (a local optimum)")
    )
    assert float(best) < np.log(2) < float(mle)
    assert "only the Gaussian prior" in app.go("/classifier?model=network&prior=laplace").chart_text


@pytest.mark.parametrize("view", list(settings.VIEWS))
def test_hidden_answers_leave_only_the_points(view):
    app = App(f"/classifier?view={view}&answers=hidden")
    assert not app.stats and not app.test.tabs
    assert [trace["name"] for trace in app.charts[0]["data"]] == ["A", "B", "C"]
    assert not re.search(r"MLE|MAP|\d\.\d", app.chart_text)


@pytest.mark.parametrize("features", [1, 2, 10])
def test_a_file_is_drawn_as_text_and_never_shared(features):
    app = with_file(features)
    shared = fits._shared_slot.cache_info()
    for changes in [*({"view": view} for view in settings.VIEWS), {"answers": "hidden"}]:
        app.state.update(**changes)
        drawn = json.dumps([app.run().charts[0][part] for part in ("data", "layout")], default=str)
        assert HOSTILE not in drawn + app.markup and "NaN" not in app.text
    assert fits._shared_slot.cache_info() == shared


def test_a_link_says_that_it_leaves_the_file_out():
    app = with_file(2)
    assert app.state.link.params["omitted"] == "data" and app.state.link.left_out
    opened = App(app.link)
    assert "leaves out “data”" in opened.messages and "Press File" in opened.chart_text
    assert not opened.stats


@pytest.mark.parametrize("source", ["prior=laplace", "model=network", "file"])
def test_the_snippet_gives_the_exported_loss(source, capsys):
    app = with_file(3) if source == "file" else App(f"/classifier?{source}")
    app.state.update(tab="export", standardise=True)
    exec(app.run().test.code[0].value, {})
    exported = json.loads(exports.as_json(app.state, results.table(app.state)))["results"]
    loss = next(value for name, value in exported.items() if re.match("MAP.*held-out cross", name))
    printed = re.search(r"cross_entropy=([^,]+)", capsys.readouterr().out)[1]
    assert float(printed) == pytest.approx(loss)
