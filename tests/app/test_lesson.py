import pytest

from mapmle_ui.lesson.steps import CONFUSIONS, LESSON
from tests.app.driver import App
from tests.lesson_answers import ANSWERS


@pytest.mark.parametrize("step", LESSON + CONFUSIONS, ids=lambda step: step.name)
def test_an_answer_waits_for_reveal(step):
    app = App(f"/{step.page}?step={step.name}")
    assert not app.messages and step.question in app.text
    assert not app.stats and not app.test.tabs and ANSWERS[step.name] not in app.text
    assert ANSWERS[step.name] in app.click("Reveal").text and "own settings" not in app.text


def test_a_what_if_keeps_the_step_and_marks_its_answer():
    app = App("/coin?step=two-wins").click("\\+Loss").click("Reveal")
    assert app.stats["MLE"] == "0.667" and "For the step's own settings" in app.text
    assert App(app.link).stats == app.stats


def test_another_family_is_not_the_steps_own_settings():
    assert "own settings" in App("/durations?step=durations&answers=shown&family=lognormal").text


def test_the_fit_check_waits_for_reveal():
    app = App("/durations?data=0.5,1,9,26&answers=hidden&prior=reference")
    assert "negative time" not in app.text and "negative time" in app.click("Reveal").text


@pytest.mark.parametrize(
    "link",
    [
        "/coin?pin=prior:range;low:0.7;high:0.2",
        "/durations?pin=prior:typical;low:4;high:1",
        "/classes?pin=alpha:1,2",
    ],
)
def test_an_impossible_pin_is_named_and_leaves_the_estimates(link):
    app = App(link)
    assert "“pin”" in app.text and app.stats == App(link.partition("?")[0]).stats != {}


@pytest.mark.parametrize(
    "link, views, secrets",
    [
        (
            "/coin?data=HHT&a=2&b=2&probe=0.6",
            "density log arrival training coordinate",
            ["0.667", "0.600", "0.571"],
        ),
        ("/durations?data=1.3,1.2,1.4", "curves data contours arrival", ["1.300", "1.225", "0.0816"]),
        ("/classes?alpha=2", "all marginal simplex arrival training", ["0.714", "0.600", "0.538"]),
    ],
)
def test_hidden_means_hidden_in_every_view(link, views, secrets):
    shown = App(link)
    assert all(secret in shown.text for secret in secrets)
    for view in views.split():
        app = App(f"{link}&view={view}&tab=export&trail=1&answers=hidden&question=How+much%3F")
        assert "How much?" in app.text and not app.test.get("download_button")
        assert [secret for secret in secrets if secret in app.text + app.chart_text] == []
        for trace in app.charts[0]["data"]:
            name = trace.get("name", "")
            assert not name.startswith(("Posterior", "Earlier", "MLE", "MAP", "95%"))
            assert not name.startswith("Likelihood") or trace["hoverinfo"] == "skip"
