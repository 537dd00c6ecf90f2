import random
import re
from dataclasses import replace

import pytest

from mapmle_ui.charts import chart, scene
from mapmle_ui.state import links
from mapmle_ui.text.quantities import by_label
from mapmle_ui.topics.naive_bayes import results, solution, views
from mapmle_ui.topics.naive_bayes.topic import TOPIC
from mapmle_ui.widgets import exports
from tests.app.driver import App
from tests.app.test_decisions import report

FOUR = "spam: win money now\nspam: win a prize\nmail: lunch at noon\nmail: meeting at noon now"


def labels(app, side):
    texts = [trace["text"] for trace in app.charts[0]["data"] if trace.get("mode") == "text"]
    return [text.strip() for text in texts[side]]


def test_one_unseen_word_fools_the_mle_and_the_prior_rescues_it():
    """Both classes have 16 words. Four words are seen 3 times against 1, and “lunch” 0 against 3."""
    app = App("/naive_bayes")
    assert app.stats == {"The MLE says": "mail, 100%", "The MAP says": "spam, 80%"}
    assert labels(app, 0) == ["× 3", "× 3", "× ∞", "× 3", "× 3", "× ∞"]
    assert labels(app, 1) == ["× 2", "× 2", "× 4", "× 2", "× 2", "× 4"]
    assert "“lunch” was never seen in spam" in app.text
    assert app.set("select_slider", "α", 1).stats["The MAP says"] == "mail, 100%"


def test_typed_messages_survive_their_link_and_undo():
    app = (
        App("/naive_bayes?tab=solution")
        .set("text_area", "Training", FOUR)
        .set("text_input", "A new", "Win money at Ascot")
    )
    assert app.stats == {"The MLE says": "no answer", "The MAP says": "spam, 71%"} == App(app.link).stats
    assert (
        "“ascot”" in app.text
        and r"\frac{2}{4} \cdot \frac{3}{15} \cdot \frac{2}{15} \cdot \frac{1}{15}" in app.text
    )
    assert app.click("Undo").settings.message == "Win free lunch money now"


def test_an_empty_message_stays_empty_in_its_link():
    app = App("/naive_bayes").set("text_input", "A new", "")
    assert App(app.link).stats["The MAP says"] == "spam or mail, 50%"


def test_a_tapped_word_shows_its_counts():
    strip = views.scene(views.picked(TOPIC.open({"alpha": "1.5"}), "free")).chart.strip
    assert "The count of “free” is 1 in mail and 3 in spam. The prior adds 0.5 to each." in strip


def test_only_a_zero_makes_a_verdict_certain():
    assert App(f"/naive_bayes?message={'win+' * 500}").stats["The MLE says"] == "spam, over 99.9%"


def test_hidden_answers_leave_the_counts_to_work_from():
    app = App("/naive_bayes?answers=hidden&check=map")
    assert not app.stats and "lunch: 0, 3" in app.chart_text and "×" not in app.chart_text
    assert "left out the prior" in app.set("text_input", "Your", "0").text
    assert "Right" in app.set("text_input", "Your", "80%").text


def test_users_words_stay_text():
    label = "=<b>$x$ \\ %{y}'\""
    app = App("/naive_bayes?tab=export&message=bait").set(
        "text_area", "Training", f"{label}: <i>bait</i>\nb: c"
    )
    drawn = views.scene(app.settings)
    assert "=<b>" not in app.markup + drawn.chart.strip + str(drawn.chart.layout)
    assert f"'{label[:5]}" in exports.as_csv(exports.as_rows(results.quantities(app.settings))).decode()
    exec(app.test.code[0].value, namespace := {})
    assert namespace["model"].classify("bait", "mle")[label] == 1


@pytest.mark.parametrize("seed", range(60))
def test_any_messages_give_every_view_without_a_broken_number(seed):
    rng = random.Random(seed)

    def some_words(most):
        return " ".join(rng.choices(rng.choice(["ab", "abcdefghijklmno", "!", "字é"]), k=rng.randrange(most)))

    names = "vwxyz"[: rng.choice([2, 2, 5])]
    data = "\n".join(
        f"{name}: {some_words(12)}" for name in [*names, *rng.choices(names, k=rng.choice([0, 12]))]
    )
    alpha = rng.choice(["0.5", "1", "1.0000001", "2", "1e9"])
    settings = TOPIC.open({"data": data, "message": some_words(rng.choice([5, 2_000])), "alpha": alpha})
    numbers = by_label(results.quantities(settings))
    assert by_label(results.quantities(TOPIC.open(links.encode(settings, 10**6).params))) == numbers
    for changes in ({}, {"view": "accuracy"}, {"answers": "hidden"}):
        drawn = scene.finished(views.scene, replace(settings, **changes))
        seen = (
            chart.to_json(chart.figure(drawn.chart)["layout"])
            + drawn.readout
            + str(numbers)
            + str(solution.steps(settings))
        )
        assert not settings.notices and not re.search(r"\b(nan|NaN|inf|Infinity)\b", seen), seen


def test_no_alpha_is_called_the_best_when_others_tie_with_it():
    app = App("/naive_bayes?view=accuracy")
    shares = list(app.charts[0]["data"][0]["y"])
    assert f"{shares.count(max(shares))} values of α tie for the best, from 1.01 to 3." in app.text


def test_the_report_states_the_message_the_classes_and_the_prior():
    written = report(App("/naive_bayes?alpha=1.5&message=free+lunch"))
    assert "“free lunch”" in written["question"]
    assert "4 “spam” and 4 “mail”" in written["facts"] and "α = 1.5" in written["facts"]
