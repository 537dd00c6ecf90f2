import re

import pytest

from mapmle_ui.lesson.steps import CONFUSIONS, LESSON
from tests.app.driver import App
from tests.lesson_answers import ANSWERS, NO_AXIS


@pytest.mark.parametrize("step", LESSON.steps + CONFUSIONS.steps, ids=lambda step: step.name)
def test_an_answer_waits_for_reveal(step):
    app = App(f"/{step.page}?step={step.name}")
    assert not app.messages and step.question in app.text
    assert not app.stats and not app.test.tabs and ANSWERS[step.name] not in app.text
    assert ANSWERS[step.name] in " ".join(app.click("Reveal").text.split()) and "have changed" not in app.text


def test_a_what_if_keeps_the_step_and_marks_its_answer():
    app = App("/coin?step=two-wins").click("\\+Loss").click("Reveal")
    assert app.stats["MLE"] == "0.667" and "The settings have changed" in app.text
    assert App(app.link).stats == app.stats
    assert app.click("Restore them").stats["MLE"] == "1.000" and "have changed" not in app.text


def test_an_example_keeps_the_question_and_the_answers_hidden():
    app = App("/coin?answers=hidden&question=How+much%3F").pick("Examples", "Two wins in two games")
    assert "How much?" in app.text and app.stats == {} and app.settings.data.sequence == "HH"


def test_a_lesson_can_be_closed():
    app = App("/coin?step=two-wins").click("Close")
    assert "Kasparov" not in app.text and "step=" not in app.link and app.stats["MLE"] == "1.000"


def test_a_link_shared_after_reveal_hides_the_answers_and_statistics_are_owned_up_to():
    app = App("/durations?data=stats:3,2,8,0,4&answers=hidden").click("Reveal").click("Share")
    assert "answers=hidden" in app.test.code[0].value and "read the MLE from the link" in app.messages


@pytest.mark.parametrize(
    "link, numbers",
    [
        ("/coin?step=likelihood", ["0.375", "0.444"]),
        ("/coin?step=no-density", ["0.250"]),
        ("/coin?step=mode-or-mean", ["MAP 0.100", "Mean 0.214"]),
        ("/coin?step=add-one", ["MAP 0.750", "Pinned mean 0.750"]),
        ("/classes?step=below-one", ["Mean 0.0588"]),
    ],
)
def test_a_steps_chart_shows_the_numbers_that_its_answer_quotes(link, numbers):
    words = App(link).click("Reveal").chart_labels
    assert [number for number in numbers if number not in words] == []


def test_another_family_is_not_the_steps_own_settings():
    assert "have changed" in App("/durations?step=durations&answers=shown&family=lognormal").text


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
            "density estimates likelihood log arrival training coordinate",
            ["0.667", "0.600", "0.571"],
        ),
        ("/durations?data=1.3,1.2,1.4", "curves data contours arrival", ["1.300", "1.225"]),
        ("/rates?shape=10", "density log arrival", ["2.750", "3.333", "3.500"]),
        ("/classes?alpha=2", "all marginal simplex arrival training", ["0.714", "0.600", "0.538"]),
    ],
)
def test_hidden_means_hidden_in_every_view(link, views, secrets):
    shown = App(link)
    assert [secret for secret in secrets if secret in shown.text] == secrets != []
    for view in views.split():
        app = App(f"{link}&view={view}&tab=export&trail=1&answers=hidden&question=How+much%3F")
        assert "How much?" in app.text and not app.test.get("download_button")
        assert [secret for secret in secrets if secret in app.text + app.chart_text] == []
        for trace in app.charts[0]["data"]:
            name = trace.get("name", "")
            assert not name.startswith(("Posterior", "Earlier", "MLE", "MAP", "95%"))
            assert not name.startswith("Likelihood") or trace["hoverinfo"] == "skip"


@pytest.mark.parametrize("bet", ["1", "0.75"])  # The MLE, and the posterior mean
def test_the_opening_bet_is_neither_right_nor_wrong(bet):
    app = App("/coin?step=two-wins").set("text_input", "Your guess", bet).click("Reveal")
    assert "✓" not in app.text and "✗" not in app.text


def test_an_axis_of_chances_grows_to_hold_a_guess():
    app = App("/coin?step=likelihood").set("text_input", "Your guess", "0.9").click("Reveal")
    assert 0.9 < app.charts[0]["layout"]["yaxis"]["range"][1] < 1 and "Area" not in app.chart_text


@pytest.mark.parametrize(
    "step",
    [step for step in LESSON.steps + CONFUSIONS.steps if step.guess and step.name not in NO_AXIS],
    ids=lambda s: s.name,
)
def test_a_guess_is_taken_first_and_marked_on_the_chart_at_reveal(step):
    app = App(f"/{step.page}?step={step.name}").set("text_input", "Your guess", "0.5")
    assert "Your guess" not in app.chart_labels
    assert "Your guess" in app.click("Reveal").chart_labels


@pytest.mark.parametrize("step", LESSON.steps[:4], ids=lambda step: step.name)
def test_the_first_steps_show_nothing_that_is_taught_later(step):
    app = App(f"/{step.page}?step={step.name}&answers=shown")
    beside = re.findall(r'<(?:p class="(?:rule|sentence)"|div class="factors").*?</(?:p|div)>', app.markup)
    shown = " ".join(
        [
            *app.stats,
            app.chart_text,
            *beside,
            *(each.label for each in app.test.toggle if step.page == "likelihood"),
        ]
    )
    assert beside and re.findall("MAP|[Pp]osterior|[Pp]rior|[Dd]ensity|interval", shown) == []


@pytest.mark.parametrize("step, peak", [("likelihood", 4 / 9), ("no-density", 4 / 9)])
def test_the_likelihood_has_its_true_height_before_reveal(step, peak):
    (curve,) = (
        trace for trace in App(f"/coin?step={step}").charts[0]["data"] if trace["name"] == "Likelihood"
    )
    assert max(curve["y"]) == pytest.approx(peak)


def test_a_guessed_error_stands_beside_bars_of_the_true_ones():
    app = App("/regression?step=curve").set("text_input", "Your guess", "0.7").click("Reveal")
    heights = [trace["y"][0] for trace in app.charts[0]["data"] if trace.get("yaxis") == "y2"]
    assert heights[:3] == pytest.approx([1.081, 0.352, 0.7], abs=5e-4)  # The errors are scikit-learn's.
