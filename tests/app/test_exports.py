import csv
import io
import json
import re
from importlib import import_module

import pytest

from mapmle_ui.model_page.results import with_prediction
from mapmle_ui.state import links
from mapmle_ui.text.quantities import by_label
from mapmle_ui.topics.classes import results
from mapmle_ui.widgets import exports
from tests.app.driver import App

NASTY = "=1+1 <b>[x](http://a.example)</b> $y$ '\"\\ %{z}"
CASES = {
    "/coin?data=140H,110T&prior=mixture&a=20&b=2": ["MLE", "MAP", "Posterior mean", "95% HDI, low"],
    "/classes?alpha=20,2,2": ["dog: MLE", "dog: MAP", "bird: posterior mean", "cat: 95% HDI, high"],
    "/rates?data=2,3,1,5%2B&prior=range": ["MLE", "MAP", "Posterior mean", "95% HDI, high"],
    "/durations?prior=typical&family=lognormal&deadline=2&tasks=4": [
        "MAP of μ",
        "MAP of σ",
        "95% HDI for μ, low",
        "Next task, posterior predictive: P90",
        "Next task, posterior predictive: chance within 2",
        "Total of the next 4: P80",
    ],
}


def quantities_of(app):
    return with_prediction(import_module(f"mapmle_ui.topics.{app.page}.model").MODEL, app.settings)


def results_of(app):
    return by_label(quantities_of(app))


@pytest.mark.parametrize("link", CASES)
def test_the_snippet_prints_the_exported_numbers(link, capsys):
    app = App(f"{link}&tab=export")
    exec(app.test.code[0].value, {})
    printed = [float(found) for found in re.findall(r"-?\d+\.\d+(?:e-?\d+)?", capsys.readouterr().out)]
    assert [name for name in CASES[link] if results_of(app)[name] not in printed] == []


@pytest.mark.parametrize("link", CASES)
def test_exported_json_reopens(link):
    app = App(link)
    content = exports.as_json(app.page, app.settings, quantities_of(app)).encode()
    reopened = App(f"/{app.page}?{links.as_query(exports.settings_in(content, app.page))}")
    assert json.loads(content)["results"] == results_of(reopened)


def test_a_label_stays_text_everywhere(capsys):
    app = App("/classes?tab=export").set("text_area", "Counts", json.dumps({NASTY: 2, "other": 1}))
    assert app.settings.data.labels[0] == NASTY
    assert "<b>[" not in app.markup and "<b>" not in str(app.charts[0]["layout"]) + str(app.charts[0]["data"])
    exec(app.test.code[0].value, namespace := {})
    assert namespace["fit"].data.labels[0] == NASTY
    rows = list(csv.reader(io.StringIO(exports.as_csv(results.sheet(app.settings)).decode("utf-8-sig"))))
    assert rows[1][:2] == [f"'{NASTY}", "2"]


def test_the_prediction_is_exported():
    exported = results_of(App("/coin?data=HHT&a=2&b=2&next=7"))
    assert exported["Number of heads in the next 7 flips, posterior predictive: expected"] == pytest.approx(4)
