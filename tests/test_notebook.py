"""What an analyst does in a notebook. Expected values are worked by hand from docs/maths.md."""

import subprocess
import sys
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

import mapmle
from mapmle_core import InputError, classes, classifier, coin, durations, hypotheses, rates, tables
from tests.app.driver import ROOT, App

HOLDERS = [
    list,
    tuple,
    np.array,
    pd.Series,
    lambda values: pd.Series(values, index=range(9, 9 + len(values))),
]
SPREAD_KNOWN = durations.KnownSigma(1, 0.1, 0.1)


@pytest.mark.parametrize("holder", HOLDERS)
class TestAnyHolder:
    @pytest.mark.parametrize(
        "values", [[True, True, False], [1, 1, 0], [1.0, 1.0, 0.0], ["Yes", "yes", "no"], list("HHT")]
    )
    def test_coin(self, holder, values):
        fit = coin.fit(holder(values), coin.Beta(2, 2))
        assert (fit.data.sequence, fit.map.value) == ("HHT", 0.6)

    @pytest.mark.parametrize(
        "values",
        [[1.3, 1.2, 1.4], [timedelta(minutes=each) for each in (78, 72, 84)], ["78 min", "1h 12m", "1.4"]],
    )
    def test_durations(self, holder, values):
        assert durations.fit(holder(values), SPREAD_KNOWN).map.value.mu == pytest.approx(1.225)

    def test_timedeltas_in_another_unit(self, holder):
        assert durations.parse(holder([timedelta(days=1), timedelta(hours=2)]), unit="min").mean == 780

    def test_classes(self, holder):
        fit = classes.fit(holder(["cat", "dog, big", "cat"]), classes.Dirichlet((2, 2)))
        assert (fit.data.labels, fit.map.value) == (("cat", "dog, big"), (0.6, 0.4))
        assert classes.parse(holder([1, 0, 1.0])).counts == (2, 1)

    def test_rates(self, holder):
        assert rates.fit(holder([6, 2, 2, 1]), rates.Gamma(10, 2)).posterior == rates.Gamma(21, 6)
        assert rates.parse(holder([timedelta(hours=2), timedelta(hours=3)])).exposure == 5
        assert rates.parse(holder([2, 3]), kind="waits").count == rates.parse(holder([2.5, 3])).count == 2

    def test_hypotheses(self, holder):
        fit = hypotheses.fit(holder(["ill", "well"]), holder([1, 99]), holder([0.9, 0.05]))
        assert fit.posterior[0] == pytest.approx(2 / 13)


@pytest.mark.parametrize("topic", [coin, classes, durations, rates])
@pytest.mark.parametrize(
    "values",
    [
        [1, None, 0, float("nan")],
        np.array([1, np.nan, 0, np.nan]),
        pd.Series([True, None, False, None], dtype="boolean"),
        pd.Series(["a", "", "b", None]),
        pd.Series(["a", None, "b", None], dtype="category"),
        pd.to_timedelta(pd.Series(["1h", None, "2h", None])),
    ],
)
def test_missing_values_are_counted(topic, values):
    with pytest.raises(InputError, match="2 of 4 values are missing"):
        topic.parse(values)


@pytest.mark.parametrize("topic", [coin, classes, durations, rates])
@pytest.mark.parametrize(
    "values", [None, 5, {1, 0}, [[1, 0], [0, 1]], np.ones((2, 2)), pd.DataFrame({"a": [1]})]
)
def test_what_is_no_column_is_refused(topic, values):
    with pytest.raises(InputError, match="must be"):
        topic.parse(values)


def test_labels_that_are_no_known_pair_must_be_named():
    with pytest.raises(InputError, match="names="):
        coin.parse(["spam", "ham"])
    assert coin.parse(["spam", "ham", "ham"], names=("ham", "spam")).sequence == "THH"


def test_counts_of_classes_are_not_taken_for_labels():
    animals = pd.Series(["cat", "dog", "cat", "eel"])
    assert classes.parse(animals.value_counts()) == classes.Counts(("cat", "dog", "eel"), (2, 1, 1))
    assert classes.parse({"cat": 5, "dog": 5}).counts == (5, 5) and classes.parse([5, 2, 0]).counts == (
        5,
        2,
        0,
    )
    for unclear in ([3, 3, 4], animals.groupby(animals).size()):
        with pytest.raises(InputError, match="labels or counts"):
            classes.parse(unclear)
    assert classes.parse([3, 3, 4], labels=True).counts == (2, 1)


def test_a_table_from_a_path(tmp_path):
    (path := tmp_path / "tasks.csv").write_text("hours\n1.5\n2.5\n")
    assert [durations.from_table(tables.read(each)).data.mean for each in (path, str(path))] == [2, 2]
    with pytest.raises(InputError, match="can't be read"):
        tables.read(tmp_path / "absent.csv")


FITS = {
    "/coin?data=HHT&a=2&b=2": coin.fit("HHT", coin.Beta(2, 2)),
    "/coin?data=HTT&prior=drawn": coin.fit("HTT", coin.Drawn((0, 0.5, 1), (0, 1, 0))),
    "/coin?data=HH&a=0.5&b=0.5": coin.fit("HH", coin.Beta(0.5, 0.5)),
    "/classes": classes.fit("cat: 5, dog: 2, bird: 0", classes.Dirichlet((2, 2, 2))),
    "/rates": rates.fit([6, 2, 2, 1], rates.Gamma(10, 2)),
    "/durations?unit=none": durations.fit([1.3, 1.2, 1.4], SPREAD_KNOWN),
    "/durations?unit=none&prior=free-sigma": durations.fit([1.3, 1.2, 1.4], durations.FreeSigma(1, 0.1)),
    "/durations?unit=none&prior=reference&family=lognormal": durations.fit(
        [1.3, 1.2, 1.4], durations.Reference(), "lognormal"
    ),
    "/durations?unit=none&data=2&prior=reference": durations.fit([2], durations.Reference()),
    "/hypotheses": hypotheses.fit(("ill", "well"), (1, 99), (0.9, 0.05)),
}


def is_label(trace):
    return trace.type == "scatter" and trace.mode == "lines+text"


@pytest.mark.parametrize("link", FITS)
def test_the_figure_is_the_pages_chart(link):
    on_the_page, traces = App(link).charts[0]["data"], mapmle.figure(FITS[link]).data
    # The page's script writes each mark's label, for which a notebook has a trace.
    labels = [trace.text[1].strip() for trace in traces if is_label(trace)]
    marks = [trace["name"] for trace in on_the_page if trace.get("meta") == "labelled mark"]
    assert sorted(labels) == sorted(marks)
    drawn = [trace for trace in traces if not is_label(trace)]
    assert [trace.name for trace in drawn] == [trace.get("name") for trace in on_the_page]
    for ours, theirs in zip(drawn, on_the_page, strict=True):
        assert np.array_equal(ours.y, theirs["y"], equal_nan=True)
    assert FITS[link]._repr_html_().startswith("<table")


def test_the_mles_label_clears_the_posterior():
    label = next(
        trace for trace in mapmle.figure(FITS["/coin?data=HHT&a=2&b=2"]).data if "MLE" in str(trace.text)
    )
    assert label.textposition == "top right" and label.y[1] >= 60 * 0.68**3 * 0.32**2  # Beta(4, 3) at 0.68


def test_a_fit_shows_its_estimates_and_keeps_labels_as_text():
    html = classes.fit({"<b>cat</b>": 5, "dog": 2, "bird": 0}, classes.Dirichlet((2, 2, 2)))._repr_html_()
    assert "<td>&lt;b&gt;cat&lt;/b&gt;</td><td>0.714286</td><td>0.6</td><td>0.538462</td>" in html
    assert "without limit" in coin.fit("HH", coin.Beta(0.5, 0.5))._repr_html_()


def test_drawing_does_not_import_streamlit():
    program = (
        "import sys, mapmle; from mapmle_core import coin; mapmle.figure(coin.fit([1, 0], coin.Beta(2, 2))).to_html();"
        "sys.exit('streamlit' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=False).returncode == 0


def test_a_classifier_takes_a_data_frame():
    frame = pd.DataFrame({"x": [-2, -1, 1, 2], "y": ["no", "no", "yes", "yes"]}, index=[7, 5, 3, 1])
    assert "<td>0.670" in classifier.fit(frame[["x"]], frame["y"], classifier.Gaussian(1))._repr_html_()
    with pytest.raises(InputError, match="2 of 4 labels are missing, the first in row 3"):
        classifier.fit(frame["x"], frame["y"].astype("string").where(frame["x"] < 0), classifier.Gaussian(1))
