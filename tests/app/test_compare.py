"""Values are those of docs/maths.md, or worked by hand."""

import csv
import io

import pytest

from mapmle_ui.topics.compare import results
from mapmle_ui.widgets import exports
from tests.app.driver import App
from tests.app.test_files import uploading

SELLERS = "/compare?data=A:2/2,B:90/100,C:40/80,D:0/3,E:12/20,F:300/400"


def typed(text, link="/compare"):
    return App(link).set("text_area", "Groups", text)


def test_an_a_b_test():
    app = typed("A: 48/1000\nB: 63 of 1,000")
    assert "B is better than A with probability 93%, most likely by 1.5 points." in app.text
    assert "Higher counts as better" in app.text
    assert "randomised" in app.text and (app.stats["MAP of A"], app.stats["MAP of B"]) == ("4.8%", "6.3%")


def test_no_winner_is_claimed_on_little_data():
    assert "The data don't settle which is better" in typed("A: 4/10\nB: 5/10").text


def test_the_prior_reorders_a_ranking():
    stats = App(f"{SELLERS}&a=4&b=2").stats
    assert (stats["First by MLE"], stats["First by MAP"]) == ("A", "B")  # 5/6 against 93/104


def test_a_learned_prior_is_in_the_link_and_a_failure_keeps_the_old_one():
    app = App(SELLERS).click("Learn the prior")
    assert "prior=learned" in app.link and "The learned prior is Beta(" in App(app.link).text
    app = App("/compare?data=A:5/10,B:10/20,C:20/40&a=3").click("Learn the prior")
    assert "no more than chance" in app.messages and (app.settings.prior, app.settings.a) == ("beta", 3)


@pytest.mark.parametrize(
    "text, kind",
    [
        ("North: 11 in 4\nSouth: 3 in 2.5", "rates"),
        ("Back: 2h, 3.5h, 90 min\nWeb: 1h, 2h", "durations"),
        ('"a, b: c%": 1/2\nz: 3/4', "outcomes"),
    ],
)
def test_each_kind_survives_its_link(text, kind):
    app = typed(text, "/compare?data=rates")
    again = App(app.link)
    assert (
        app.settings.data.kind == kind
        and again.settings.data == app.settings.data
        and again.stats == app.stats != {}
    )


@pytest.mark.parametrize(
    "text, words",
    [
        ("A: 1/2\nB: 5/3", "“B”"),
        ("A: 1/2\nB: 1/3\nA: 2/2", "pooled"),
        ("A: 1/2\nB:\nC: 1/3", "gets the prior"),
        ("A: n = 5, mean = 2h\nB: 1h, 2h", "summary"),
    ],
)
def test_awkward_groups_are_named(text, words):
    assert words in typed(text).text


def test_the_table_has_a_row_for_each_group_and_names_stay_text():
    rows = list(
        csv.reader(
            io.StringIO(
                exports.as_csv(results.sheet(typed("=1+1: 9/10\nB: 1/10\nC: 5/10").settings)).decode()
            )
        )
    )
    assert [(row[0], float(row[3])) for row in rows[1:]] == [("'=1+1", 0.9), ("C", 0.5), ("B", 0.1)]


def test_many_groups_show_the_top_and_can_be_searched():
    app = typed("\n".join(f"g{index}: {index}/500" for index in range(300)))
    assert "top 10 of 300" in app.text and "g299" in app.chart_text
    assert "293. g7" in app.set("text_input", "Find", "g7").chart_text


def test_hidden_answers_leave_only_the_data():
    app = App(f"{SELLERS}&answers=hidden")
    assert not app.stats and "90 of 100" in app.chart_text and "MAP" not in app.chart_text


@pytest.mark.parametrize(
    "page, content, link",
    [
        ("coin", b"variant,converted\nA,1\nB,0\nA,0\nB,0\nA,1\n", "data=A:2/3,B:0/2&"),
        ("coin", b"variant,visitors,conversions\nA,1000,48\nB,1000,63\n", "data=A:48/1000,B:63/1000&"),
        ("durations", b"team,hours\nWeb,1\nApp,3\nWeb,2\nApp,5\n", "data=Web:1,2,App:3,5&"),
    ],
)
def test_compare_by_keeps_the_file(page, content, link):
    app = uploading(f"/{page}", "test.csv", content).click("Compare by")
    app.page = "compare"
    app.test.switch_page("pages/compare.py")
    assert link in app.click("Use this data").link
