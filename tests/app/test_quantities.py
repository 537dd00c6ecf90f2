"""A number is the same in the readout, the table, the CSV, a lesson and Check."""

import csv
import io
import re

import pytest

from mapmle_ui import topic
from mapmle_ui.lesson import facts, steps
from mapmle_ui.state import links
from mapmle_ui.topics.compare import results as compare
from mapmle_ui.widgets import exports
from tests.app.driver import App
from tests.lesson_answers import NO_AXIS

STEPS = [step for lesson in steps.BUILT_IN for step in lesson.steps]
LOGNORMAL = "data=2,4,8&family=lognormal&prior=reference"
TIED = "data=HT&prior=mixture&weight=0.5&a=20&b=2&a2=2&b2=20"


def filled(text, page, query):
    return facts.filled(text, page, topic.of(page).open(links.parse_query(query)))


def rows(sheet):
    return list(csv.reader(io.StringIO(exports.as_csv(sheet).decode("utf-8-sig"))))


def csv_of(page, query):
    found = topic.of(page)
    return rows(exports.as_rows(found.quantities(found.open(links.parse_query(query)))))


def is_among(value, text):
    """Whether some number in the text is this value, rounded to the digits that it has."""
    for digits, percent in re.findall(r"(\d[\d,]*(?:\.\d+)?)(%?)", text):
        scale, places = 100 if percent else 1, len(digits.partition(".")[2])
        error = abs(float(digits.replace(",", "")) - abs(value) * scale)
        if error <= min(0.51 * 10**-places, 0.02 * abs(value) * scale):
            return True
    return False


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.name)
def test_every_number_in_a_built_in_answer_is_on_its_screen(step):
    known = facts.on_screen(step)
    quoted = [known[name] for name in re.findall(r"\{(\w+)\}", step.answer) if name in known]
    assert [each.name for each in quoted if not each.values] == []
    app = App(
        f"/{step.page}?{links.as_query(step.params | {'tab': 'numbers'} if 'tab' not in step.params else step.params)}"
    )
    screen = f"{app.text} {app.chart_text}"
    for each in quoted:
        for value in each.values:
            assert each.figure in screen or (not isinstance(value, str) and is_among(value, screen)), (
                each.name
            )


@pytest.mark.parametrize("step", [step for step in STEPS if step.asked], ids=lambda step: step.name)
def test_a_built_in_step_accepts_its_own_answer_and_draws_it(step):
    asked = facts.on_screen(step)[step.asked]
    app = App(f"/{step.page}?step={step.name}").set("text_input", "Your", asked.figure).click("Reveal")
    assert ("✓ Right" in app.text) != step.is_a_bet
    assert asked.among or step.name in NO_AXIS or "Your guess" in app.chart_labels


def test_the_base_rate_has_its_bayes_factor():
    assert "18 times better" in App("/hypotheses?step=base-rate&answers=shown").text  # 0.9 / 0.05


def test_a_log_normal_speaks_of_time_everywhere():
    app = App(f"/durations?{LOGNORMAL}&check=mle&answers=shown")
    assert app.stats["MLE"] == "4.000 h" and filled("{mle}", "durations", LOGNORMAL) == "4.000"
    assert "✓ Right" in app.set("text_input", "Your answer: MLE of the typical task", "4").text
    assert "Not yet" in app.set("text_input", "Your answer", "1.386").text
    groups = App("/compare?data=A:2,4,8,B:3,9,27&family=lognormal").settings
    header, first, second = rows(compare.sheet(groups))
    column = header.index("MLE of the median (h)")
    assert (float(first[column]), float(second[column])) == pytest.approx((4, 9))


def test_tied_maps_are_both_given():
    assert filled("{map}", "coin", TIED) == App(f"/coin?{TIED}").stats["MAP"] == "0.0909 or 0.909"
    assert App(f"/coin?{TIED}&tab=numbers").text.count("0.0909 or 0.909") >= 2
    values = [float(row[1]) for row in csv_of("coin", TIED) if row[0].startswith("MAP")]
    assert values == pytest.approx([1 / 11, 10 / 11], abs=1e-6)


def test_where_the_map_wins_from_the_very_edge():
    assert float(filled("{wins_from}", "risk", "view=theta&a=1&b=3")) == 0  # At θ = 0 both are always right.


def test_a_hypothesis_named_by_a_number_is_a_value_in_the_csv():
    header, *found = csv_of("hypotheses", "source=numbered&sizes=1+to+100&seen=90")
    assert next(row for row in found if row[0] == "MLE")[header.index("value")] == "90"


@pytest.mark.parametrize(
    "link, typed",
    [
        ("/compare?data=Ada:2/2,Bo:90/100&a=4&b=2&check=first_by_map", "bo"),
        ("/compare?check=chance", "93%"),
        ("/hypotheses?check=factor", "18"),
        ("/hypotheses?check=first", "2/13"),
    ],
)
def test_check_works_beyond_the_model_pages(link, typed):
    assert "✓ Right" in App(f"{link}&answers=hidden").set("text_input", "Your answer", typed).text
