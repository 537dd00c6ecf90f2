"""The chances are SciPy's survival functions, or sums of binomial terms worked by hand."""

import pytest

from mapmle_ui.model_page import threshold
from mapmle_ui.topics.coin.model import MODEL as COIN
from mapmle_ui.topics.durations.model import MODEL as DURATIONS
from tests.app.driver import App
from tests.promises import adapter


@pytest.mark.parametrize(
    "link, words",
    [
        ("/coin?data=HHT&a=2&b=2&above=0.5", "a 66% chance that θ is above 0.5; the prior said 50%."),
        ("/coin?data=900H,100T&above=0.5", "an over 99.9% chance"),
        ("/coin?above=1", "a 0% chance that θ is above 1; the prior said 0%."),
        ("/rates?above=3", "a 73% chance that λ is above 3; the prior said 92%."),
        ("/durations?above=1.3", "a 7% chance that the mean μ is above 1.3 h; the prior said 0.1%."),
        ("/durations?above=1.3", "the chance that the next is above 1.3 h is 25%."),
        ("/durations?data=1,4&family=lognormal&prior=reference&above=2", "a 50% chance that the typical"),
        ("/durations?data=1&prior=free-sigma&above=2", "can't be given yet"),
        # Beta(2, 11) is above 0.1 with chance 0.9¹² + 12 · 0.1 · 0.9¹¹, and Beta(2, 4) with 0.9⁵ + 5 · 0.1 · 0.9⁴.
        (
            "/classes?class=bird&above=0.1",
            "66% chance that the share of “bird” is above 0.1; the prior said 92%",
        ),
    ],
)
def test_the_chance_before_and_after(link, words):
    assert words in App(link).text


def test_a_typed_threshold_is_shaded_exported_and_hidden():
    app = App("/coin?view=training").set("text_input", "How likely", "50%")
    areas = {trace["name"]: min(trace["x"]) for trace in app.charts[0]["data"] if "fill" in trace}
    assert areas == {"After: 66%": 0.5, "Before: 50%": 0.5}
    assert adapter.results(app.link)["Posterior chance that θ is above 0.5"] == pytest.approx(42 / 64)
    hidden = App(f"{app.link}&answers=hidden")
    assert "Above 0.5" in hidden.chart_text and "66%" not in hidden.text + hidden.chart_text


def test_a_threshold_follows_the_unit():
    app = App("/durations?above=1.3").set("selectbox", "Unit", "min")
    assert "7% chance that the mean μ is above 78 min" in app.text


def test_a_click_is_rounded_in_the_visitors_quantity():
    assert threshold.clicked(COIN.summary(COIN.settings()), "0.5032,1") == 0.5
    assert threshold.clicked(DURATIONS.summary(DURATIONS.settings(family="lognormal")), "3.0,1") == 20.1


@pytest.mark.parametrize(
    "link, right",
    [
        ("/coin?data=HHT&a=2&b=2&above=0.5", "21/32"),
        ("/rates?above=3", "0.731"),
        ("/durations?data=1,4&prior=reference&family=lognormal&above=2", "50%"),  # The median is √(1 · 4).
    ],
)
def test_a_student_can_check_the_chance(link, right):
    app = App(f"{link}&answers=hidden&check=chance")
    assert "Not yet" in app.set("text_input", "Your answer", "0.123").text
    assert "Right." in app.set("text_input", "Your answer", right).text
