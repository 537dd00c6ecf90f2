"""Each setting belongs to the data, and leaves with them, or to the visitor, and stays."""

import os
import random

import pytest

from mapmle_ui.state import fields, links
from mapmle_ui.topics.classes.settings import ClassesSettings
from tests.app.driver import App
from tests.app.test_wandering import act

SELLERS = "/compare?data=A:2/2,B:90/100,C:40/80,D:0/3,E:12/20,F:300/400"
RESPONSES = b"team,elapsed_ms\nhome,120\nhome,80\ncart,400\ncart,300\n"
TASKS = b"team,hours\nWeb,1\nApp,3\nWeb,2\nApp,5\n"
TEST = b"variant,visitors,conversions\nA,1000,48\nB,1000,63\n"


def upload(app, content):
    app.click("File").test.file_uploader[0].upload("a.csv", content)
    return app.run().click("Use this data")


def test_waits_stay_waits():
    app = App("/rates").set("text_area", "Events", "2, 3, 1, 5+").set("text_area", "Events", "2, 3, 1, 7")
    assert app.stats["MLE"] == "0.308"  # 4 / 13
    assert app.set("selectbox", "The numbers are", "counts").stats["MLE"] == "3.250"


@pytest.mark.parametrize("typed", [True, False])
def test_a_learned_prior_and_a_search_leave_with_their_groups(typed):
    app = App(f"{SELLERS}&prior=learned&find=F")
    app = app.set("text_area", "Groups", "A: 48/1000\nB: 63/1000") if typed else upload(app, TEST)
    assert "probability 93%" in app.text and "learned from other groups" in app.messages
    assert app.settings.find == ""


def test_lower_is_better_leaves_with_its_example_but_stays_with_a_visitor():
    sales = b"shop,days,sales\nA,10,50\nB,10,80\n"
    app = App("/compare").pick("Examples", "Faults in each machine's hours")
    assert "B is better than A" in upload(app, sales).text
    assert "A is better than B" in upload(app.set("selectbox", "Better is", "lower"), sales).text


def test_a_corrected_group_keeps_the_learned_prior():
    app = App(f"{SELLERS}&prior=learned")
    text = app.widget("text_area", "Groups").value.replace("12/20", "13/20")
    assert app.set("text_area", "Groups", text).settings.prior == "learned"


def test_another_kind_never_empties_the_visitors_groups():
    app = upload(App("/compare"), TEST).set("selectbox", "The data are", "rates")
    assert "probability 93%" in app.text and "Choose a.csv again to read it as “Rates”" in app.text
    app.test.file_uploader[0].upload("a.csv", b"variant,days,orders\nA,10,48\nB,20,63\n")
    assert app.run().click("Use this data").stats["MAP of B"] == "3.15"  # 63 / 20
    app = App("/compare?data=X:1/5,Y:4/5&a=3").set("selectbox", "The data are", "rates")
    assert (app.settings.data.names, app.settings.a) == (("X", "Y"), 3)
    assert App("/compare").set("selectbox", "The data are", "rates").settings.data.kind == "rates"


@pytest.mark.parametrize("link", ["/durations?mean=2", "/compare?data=durations&prior=known-sigma&mean=2"])
def test_a_files_unit_leaves_with_it(link):
    app = upload(App(link), RESPONSES)
    assert (app.settings.unit, app.settings.mean) == ("ms", 7_200_000)
    assert (upload(app, TASKS).settings.unit, app.settings.mean) == ("h", 2)
    # A link can't tell whose unit it has, but no file is shown as millions of milliseconds.
    assert upload(App(upload(app, RESPONSES).link), TASKS).settings.unit == "h"


def test_a_files_names_for_heads_and_tails_leave_with_it():
    app = upload(App("/coin?heads_name=Win&tails_name=Loss"), b"id,paid\n1,yes\n2,no\n3,yes\n")
    assert app.settings.names == ("yes", "no") and app.click("Clear").settings.names == ("Win", "Loss")


def test_the_simulator_neither_wipes_the_visitors_data_nor_adds_to_them():
    app = App("/durations").set("text_area", "Durations", "2, 4, 9").set("toggle", "Simulate", True)
    assert app.set("text_input", "Seed", "5").settings.data.values.tolist() == [2, 4, 9]
    assert app.click("Draw 10").settings.data.n == 10 and app.click("Draw 10").settings.data.n == 20
    app.set("selectbox", "Unit", "min").set("toggle", "Simulate", False)
    assert app.settings.data.values.tolist() == [120, 240, 540]


def test_a_class_added_by_hand_outlasts_an_upload_of_the_same_classes():
    app = App("/classes?data=cat:5,dog:2").set("text_input", "Name of a class", "fish")
    data = upload(app, b"pet\ncat\ndog\ncat\n").settings.data
    assert dict(zip(data.labels, data.counts, strict=True)) == {"cat": 2, "dog": 1, "fish": 0}
    assert upload(app, b"colour\nred\nblue\nred\n").settings.data.labels == ("red", "blue")
    assert "“fish”, added by hand" in app.messages


def test_weights_without_their_classes_are_given_to_no_class():
    app = upload(App("/classes?alpha=20,2,3&omitted=data"), b"pet\ndog\ncat\nbird\ndog\n")
    assert app.settings.alpha == (2,) and "not the classes" in app.messages


@pytest.mark.parametrize("size", [150, 1000])
def test_a_link_too_long_for_its_classes_gives_their_weights_by_name(size):
    names = ["a, b: c", *(f"kind {k}" for k in range(1, size))]
    alpha = ",".join(["20", "0.5", *["3"] * (size - 2)])
    rows = [f'"{name}",{count}\n' for count, name in enumerate(names, 1)]
    data = upload(App("/classes"), f"class,count\n{''.join(rows)}".encode()).settings.data
    link = links.encode(ClassesSettings(data=data, alpha=tuple(map(float, alpha.split(",")))))
    assert "data" not in link.params
    opened = upload(App(f"/classes?{link.query}"), f"class,count\n{''.join(rows[::-1])}".encode()).settings
    weights = dict(zip(opened.data.labels, opened.alpha, strict=True))
    assert [weights[name] for name in names[:3]] == [20, 0.5, 3]
    assert "alpha_of" not in App("/classes?alpha=20,2,3").link


def test_a_bad_column_never_gives_way_to_an_example():
    app = App("/hypotheses?source=coins&flips=HHT&biases=" + ",".join(f"0.{k}" for k in range(30, 51)))
    assert "at most 20" in app.messages and "MAP" not in app.stats


@pytest.mark.parametrize(
    "groups, alone, form",
    [
        ("A:3/10,B:5/9", "/coin?data=3H,7T", "mean-strength&mean=0.2&strength=30"),
        ("A:3/10,B:5/9", "/coin?data=3H,7T", "range&low=0.4&high=0.6"),
        ("A:3/10,B:5/9", "/coin?data=3H,7T", "mixture&a=20&b=2&a2=3&b2=9&weight=0.4"),
        ("A:3 in 2,B:5 in 9", "/rates?data=3 in 2", "imaginary&imaginary_events=4&imaginary_time=7"),
        ("A:2,3,7,B:4,5,6", "/durations?data=2,3,7", "known-sigma&mean=1&sd=1&sigma=2"),
        ("A:2,3,7,B:4,5,6", "/durations?data=2,3,7", "free-sigma&mean=1&sd=1"),
        ("A:2,3,7,B:4,5,6", "/durations?data=2,3,7", "normal-inverse-gamma&mean=1&kappa=2&alpha=2&beta=3"),
    ],
)
def test_a_group_has_the_map_of_its_own_page(groups, alone, form):
    app = App(f"/compare?data={groups}&prior={form}&tab=numbers")
    expected = float(App(f"{alone}&prior={form}").stats["MAP"].split()[0])
    assert app.settings.ranked.maps[0] == pytest.approx(expected, abs=6e-4) and "is better" in app.text
    assert App(app.link).stats == app.stats


def test_groups_get_the_advice_of_the_durations_page():
    app = App("/compare?data=Web:0.5,1,1,1.5,2,2,3,4,6,9,14,26,App:0,1,2,3&prior=reference")
    assert "The log-normal fits better" in app.messages
    app.click("Leave it out and use the log-normal")
    assert app.settings.family == "lognormal" and [data.n for data in app.settings.data.members] == [12, 3]


# For each page: an earlier file, the next one, and the keys that a new file may change.
FILES = {
    "coin": (b"id,paid\n1,yes\n2,no\n", b"id,flip\n1,H\n2,T\n3,H\n", set()),
    "rates": (b"wait\n1.5\n2.25\n", b"day,calls\nMon,3\nTue,5\n", set()),
    "classes": (b"pet\ncat\ndog\ncat\n", b"colour\nred\nblue\nred\n", {"alpha", "followed", "truth", "pin"}),
    "durations": (RESPONSES, TASKS, {"tab", "pin", "secret_unit"}),
    "compare": (TEST.replace(b"A,", b"C,"), TEST, {"find"}),
    "regression": (b"year,sales\n2020,5e6\n2021,7e6\n2022,8e6\n", b"x,y\n0,1\n1,3\n2,2\n", set()),
    "naive_bayes": (b"kind,text\na,x y\nb,y z\n", b"label,text\nyes,so good\nno,so bad\n", {"view"}),
}


def test_a_width_and_a_sigma_leave_with_their_points_and_the_degree_stays():
    app = upload(App("/regression?degree=2&prior=laplace&width=7&sigma=0.01"), FILES["regression"][0])
    assert (app.settings.degree, app.settings.prior, app.settings.width) == (
        2,
        "laplace",
        3e6,
    )  # 2 sd is 3.06e6.
    assert app.settings.sigma > 1e5 and upload(app, FILES["regression"][1]).settings.x_name == ""


def test_the_classifiers_chosen_example_leaves_with_its_data():
    app = App("/classifier?view=example&example=17&width=3&prior=laplace").set("selectbox", "Data", "moons")
    assert (app.settings.example, app.settings.width) == (1, 3)
    upload(app.set("slider", "Which", 17), b"size,kind\n" + b"1,a\n2,b\n3,a\n4,b\n" * 3)
    assert (app.settings.example, app.settings.width, app.settings.prior) == (1, 3, "laplace")


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", 2))))
@pytest.mark.parametrize("page", FILES)
def test_after_random_edits_a_file_gives_what_it_gives_under_the_visitors_settings(page, seed):
    (earlier, content, of_the_data), rng = FILES[page], random.Random(f"{page}{seed}")
    app = App(f"/{page}")
    for _ in range(8):
        act(app, rng)
        if app.run().test.session_state["page"] != page:  # A button has led to another page.
            app.go(app.link)
    if page == "compare":
        app.click("Clear").set("selectbox", "The data are", "outcomes")
    if page == "durations" and not app.settings.are_times:
        app.set("selectbox", "Unit", "h")
    before = app.click("Clear").settings
    data = upload(upload(app, earlier), content).settings.data
    after = app.click("Clear").settings
    # A file replaces an example's prior and a learned one, and says so.
    is_lent = before.prior_values == before.example_prior or "learned" in before.prior_values.values()
    for name, field in fields.of(type(before)).items():
        if name not in {"data", "draft", *of_the_data} and not (field.prior and is_lent):
            ours, theirs = getattr(after, name), getattr(before, name)
            assert ours == (pytest.approx(theirs) if isinstance(theirs, float) else theirs), name
    afresh = App(f"/{page}?unit={before.unit}" if page == "durations" else f"/{page}")
    assert data == upload(afresh, content).settings.data
