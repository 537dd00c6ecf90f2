"""Unfinished tasks, dates and decisions on their pages. Values are those of docs/maths.md, or worked by hand."""

import datetime as dt
import json
import re

import numpy as np
import pytest

from mapmle_core.durations import Durations
from mapmle_ui.state import links
from mapmle_ui.topics.durations import results
from mapmle_ui.topics.durations.settings import DurationsSettings
from tests.app.driver import App
from tests.app.test_files import uploading

UNFINISHED = "/durations?data=2,3,5,8,13,6%2B,20%2B&family=lognormal&prior=reference"
# Each task takes 10 h ± 1, and μ is as good as known. So 100 of them take 1,000 h ± 10: P80 1,008 h and P90 1,013 h.
STEADY = "/durations?data=&prior=known-sigma&mean=10&sd=1e-9&sigma=1&tab=predict&tasks=100"
DECIDE = "/compare?tab=decide&data="


def report(app):
    payloads = [json.loads(each.proto.json or "{}") for each in app.test.get("bidi_component")]
    return [json.loads(each["report"]) for each in payloads if "report" in each][-1]


def test_unfinished_tasks_count_and_can_be_left_out():
    app = App("/durations?family=lognormal&prior=reference").set(
        "text_area", "Durations", "2, 3, 5, 8, 13, 6+, 20+"
    )
    assert app.stats["MLE"] == "7.551 h" and "from 5.0 h to 7.6 h" in app.text
    assert App(app.link).stats == app.stats == App(UNFINISHED.replace("%2B", "+")).stats
    app.set("toggle", "Leave out", True)
    for each in (app, App(app.link)):
        assert each.stats["MLE"] == "4.998 h" and "from 7.6 h to 5.0 h" in each.text
        assert "2 unfinished" in report(each)["facts"].partition("Left out")[2]


@pytest.mark.parametrize(
    "prior", ["known-sigma", "free-sigma", "normal-inverse-gamma", "typical", "reference"]
)
def test_every_view_and_tab_takes_unfinished_tasks(prior):
    app = App("/durations")
    for data in ("2,3,5,8,13,6%2B,20%2B", "6%2B,20%2B", "5,8%2B"):
        for view, tab in (
            ("curves", "solution"),
            ("data", "predict"),
            ("contours", "export"),
            ("arrival", ""),
        ):
            assert app.go(f"/durations?data={data}&prior={prior}&tasks=3&view={view}&tab={tab}").charts


def test_the_program_and_another_unit_keep_them():
    app = App(UNFINISHED).set("selectbox", "Unit", "min")
    assert app.widget("text_area", "Durations").value.endswith("780, 360+, 1200+")
    names = {}
    exec("\n".join(["from mapmle_core import durations", *results.program(app.settings)]), names)
    assert names["fit"].typical("mle") == pytest.approx(60 * np.exp(2.021632))


@pytest.mark.parametrize("family", ["normal", "lognormal"])
def test_a_link_holds_many_unfinished_tasks_in_groups(family):
    times, ages = np.random.default_rng(0).lognormal(2, 1, (2, 3000))
    data = Durations.from_values(times[times < ages], ages[times >= ages])
    settings = DurationsSettings(data=data, family=family, prior="reference")
    link = links.encode(settings)
    opened = links.decode(DurationsSettings, link.params)
    assert "differ slightly" in link.left_out[0] and len(opened.data.unfinished) == len(data.unfinished)
    assert opened.fit.predictive.quantile(0.9) == pytest.approx(
        settings.fit.predictive.quantile(0.9), rel=5e-3
    )


def test_a_short_link_cannot_ask_for_millions_of_tasks():
    assert "unfinished tasks" in App("/compare?data=A:1,2,900000x3%2B,B:1,2,900000x3%2B").messages


def test_groups_count_their_unfinished_tasks():
    app = App("/compare?data=durations&family=lognormal").set(
        "text_area", "Groups", "A: 2, 3, 5, 8, 13, 6+, 20+\nB: 1, 2, 4"
    )
    assert app.stats["MAP of A"] == "7.28 h" and App(app.link).stats == app.stats
    assert app.set("toggle", "Leave out", True).stats["MAP of A"] == "5 h"


def test_dates_follow_from_the_hours_a_week():
    # At 9 h a day that is 112, 113 and 113 working days; 110 of them end on Friday 4 June.
    app = App(STEADY).set("text_input", "Team's hours", "45").set("text_input", "Start", "4 Jan 2027")
    assert [app.stats[f"{level}% sure"] for level in (50, 80, 90)] == [
        "8 Jun 2027",
        "9 Jun 2027",
        "9 Jun 2027",
    ]
    assert "Promise Wed 9 Jun 2027 for the next 100 tasks" in app.text and "Monday to Friday" in app.text
    assert "90%: 9 Jun" in app.chart_text
    app.set("text_input", "Deadline", "2027-06-07")  # 111 days are 999 h, a tenth of an sd below the mean.
    assert "by Mon 7 Jun 2027 is 46%" in app.text
    assert App(app.link).stats == app.stats
    assert "by Mon 7 Jun 2027 is 46%" in app.set("selectbox", "Unit", "min").text


def test_weeks_are_calendar_time_and_the_start_is_written_down():
    before = dt.date.today()
    app = App(STEADY).set("text_input", "Deadline", "6 weeks")
    assert before <= app.settings.start <= dt.date.today() and f"start={app.settings.start}" in app.link
    assert (
        app.settings.deadline == app.settings.start + dt.timedelta(41) and "give the team's hours" in app.text
    )
    assert app.set("text_input", "Team's hours", "40").settings.limit == 240
    for text, words in (
        ("1w 2d", "calendar time or work"),
        ("03/04/2027", "2027-03-04 or"),
        ("soon", "a date"),
    ):
        assert words in app.set("text_input", "Deadline", text).messages


def test_a_field_takes_a_day_without_its_year_and_a_decimal_comma():
    app = App(f"{STEADY}&start=2027-06-01").set("text_input", "Team's hours", "37,5")
    assert app.settings.week == 37.5
    assert app.set("text_input", "Deadline", "15 March").settings.deadline == dt.date(2028, 3, 15)
    assert app.set("text_input", "Deadline", "July 4").settings.deadline == dt.date(2027, 7, 4)
    assert "within 1.5 h of work" in app.set("text_input", "Deadline", "90 min").text


def test_a_margin_takes_a_unit_and_is_told_as_a_share_of_the_baseline():
    assert App(f"{DECIDE}A:1,2,3,B:2,3,5").set("text_input", "Smallest", "30 min").settings.margin == 0.5
    assert "10 points, which is 200% of the rate in A" in App(f"{DECIDE}A:50/1000,B:63/1000&margin=10").text


def test_elapsed_times_are_not_effort():
    content = b"start,end\n2026-01-01 09:00,2026-01-02 09:00\n2026-01-01 09:00,2026-01-03 10:00\n2026-01-02 09:00,\n"
    app = uploading("/durations?tasks=5", "tasks.csv", content).click("Use this data")
    assert app.settings.data.unfinished == (25,) and "side by side" in App(app.link).text
    assert app.set("text_input", "Deadline", "6 weeks").settings.deadline == 1008


def test_a_decision_gives_its_chances_losses_and_lift():
    app = App(f"{DECIDE}A:48/1000,B:63/1000")
    assert "Keep collecting" in app.text
    app.set("text_input", "Smallest difference", "0.5%")
    assert "Choose B: the chance that A is better by over 0.5 points is 2.6%" in app.text
    assert [
        app.stats[name] for name in ("B is better by over 0.5 points", "Hardly matters", "Lift, B over A")
    ] == ["83%", "14%", "+31%"]
    for words in ("loss 1.5 points", "loss 0.033 points", "−8.8% to +89%", "The rule"):
        assert words in app.text
    assert "rests on the prior" not in app.text and "Choose B" in report(app)["answer"]
    lower = App(f"{app.link}&better=lower")
    assert "Choose A" in lower.text and lower.markup.index("loss 0.033") < lower.markup.index("loss 1.5")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("A:5000/100000,B:5010/100000&margin=0.5", "Take either"),
        ("A:0/0,B:999/1000", "Keep collecting: a group has no data"),
        ("A:1/2,B:1/2,C:1/2", "between two groups"),
        ("A:10 in 10,B:40 in 10&margin=1", "Choose B"),
        ("A:1,1.1,1.2,B:5,5.1,5.2&family=lognormal&margin=10", "Choose A"),
        ("A:1,2,B:3,4", "no expected loss"),
    ],
)
def test_other_decisions(data, words):
    assert words in App(DECIDE + data).text


def test_a_winner_on_little_data_says_what_rests_on_the_prior():
    assert "Much rests on the prior" in App("/compare?data=A:0/3,B:3/4").text
    assert App(f"{DECIDE}A:0/3,B:3/4").text.count("Much rests on the prior") == 2
    assert "Much rests" not in App("/compare?data=A:0/30,B:30/40").text


def test_a_choice_that_rests_on_the_prior_says_so_in_its_first_words():
    assert "Choose B only if you trust the prior" in App(f"{DECIDE}A:0/3,B:3/4").text
    # Neither group has a success, so only the flat prior favours the smaller.
    assert "Choose A only if you trust the prior" in App(f"{DECIDE}A:0/5,B:0/5000").text
    assert "Choose B:" in App(f"{DECIDE}A:500/100000,B:600/100000").text


def test_the_baseline_is_chosen_and_travels_in_the_link():
    content = b"variant,visitors,conversions\nnew,1000,63\nold,1000,48\n"
    app = uploading("/compare?tab=decide", "test.csv", content).click("Use this data")
    app.set("selectbox", "Baseline", "old")
    assert app.stats["Lift, new over old"] == "+31%" and App(app.link).stats == app.stats
    assert "test.csv" in report(app)["facts"] and "conversions" in report(app)["facts"]


def test_a_difference_has_the_digits_of_its_interval():
    same = App(f"{DECIDE}A:50/100,B:50/100").stats
    assert (same["B − A"], same["Lift, B over A"]) == ("0 points", "0%")
    # The sd is 0.05 points, and the lift's is 0.72%.
    assert "interval 9.902 to 10.1" in App(f"{DECIDE}A:100000/1000000,B:200000/1000000").text
    assert App(f"{DECIDE}A:500/10000,B:600/10000").stats["B − A"] == "1 point"


def test_tied_maps_are_both_named():
    app = App("/compare?data=A:1/2,B:3/4&prior=mixture&a=20&b=2&a2=2&b2=20")
    assert app.stats["MAP of A"] == "9.09% or 90.9%" and app.text.count("9.09% or 90.9%") == 2


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (f"{DECIDE}A:500/10000,B:600/10000&margin=3", "take B, which is probably a little better"),
        (f"{DECIDE}A:500/10000,B:600/10000&margin=3&better=lower", "take A, which"),
        (f"{DECIDE}Web:0.5,1,1,1.5,2,2,3,4,6,9,14,26,App:1,2,3", "log-normal fits better"),
        (f"{UNFINISHED}&tab=predict&finished_only=1", "Leaving out the 2 unfinished"),
        ("/durations?data=6%2B,20%2B&tab=predict&finished_only=1", "Leaving out the 2 unfinished"),
        (STEADY, "from the prior alone"),
    ],
)
def test_what_a_reader_must_know_stands_beside_the_answer(link, words):
    assert words in report(App(link))["answer"]


def test_nothing_is_done_before_the_work_begins():
    link = "/durations?data=2,3,5,8,13&prior=reference&tab=predict&tasks=10&week=400&start=2027-01-04"
    app = App(f"{link}&deadline=2027-01-01")
    assert "before the first day of work" in app.text and "chance of finishing" not in app.text
    assert app.charts[-1]["data"][0]["y"][0] == 0


def test_a_threshold_beyond_any_duration_keeps_the_chart():
    assert App("/durations?above=1e100").stats["MAP"] == "1.225 h"


def test_a_report_states_a_prior_in_its_unit():
    app = App("/durations?unit=min&prior=typical&low=2&high=20&worth=5")
    assert "8 in 10 tasks lie from 2 to 20 min" in report(app)["facts"]


def test_a_nearly_flat_rate_reads_as_zero_on_its_slider():
    slider = App("/rates?shape=1&rate=1e-15").widget("slider", "Rate")
    assert slider.proto.format % slider.value == "0.0"


def test_predictions_are_in_plain_words():
    named = App("/coin?data=54H,946T&a=0.001&b=0.001&heads_name=Sign-up&next=1000&tab=predict")
    assert "Expect “Sign-up” 54 times in the next 1,000 trials." in named.text
    assert "Expect 1 event in" in App("/rates?data=1&shape=1&rate=1&tab=predict").text


def test_a_worked_solution_has_no_long_fractions():
    text = App("/coin?data=17H,23T&a=2&b=2&tab=solution").text
    assert r"\frac{18}{18 + 24}" in text and not any(
        len(each) > 8 for each in re.findall(r"\\frac\{\d+\}\{(\d+)", text)
    )


def test_a_report_states_the_data_the_prior_and_what_was_left_out():
    app = uploading("/durations", "mine.csv", b"hours\n1\n2\nlost\n4\n5\n6\n").click("Use this data")
    facts = report(app)["facts"]
    assert all(words in facts for words in ("5 durations", "mine.csv", "No opinion", "1 row of the file"))
    assert "n = 7" in report(App("/risk?n=7"))["facts"]


@pytest.mark.parametrize(
    "data", ["A:0.5713888888888888,2,0.7138888888888888%2B,B:1,3", "A:3 in 0.5713888888888888,B:1 in 3"]
)
def test_the_groups_box_rounds_long_numbers_and_loses_no_digits(data):
    app = App(f"/compare?data={data}")
    shown, first = app.widget("text_area", "Groups").value, app.settings.data.members[0]
    assert "0.571389" in shown and "8888" not in shown
    assert app.set("text_area", "Groups", shown + "5").settings.data.members[0] == first


def test_a_chance_just_short_of_the_promise_shows_it():
    assert "is 89.6%. To be 90% sure" in App(STEADY.replace("tasks=100", "deadline=11.26")).text  # Φ(1.26)


def test_an_answer_carries_the_warning_about_its_family():
    app = App(UNFINISHED.replace("lognormal", "normal") + "&tab=predict")
    assert "negative time" in report(app)["answer"] and "one Normal" in report(app)["facts"]
