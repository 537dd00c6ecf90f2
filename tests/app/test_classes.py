import csv
import io
import json

import pytest

from mapmle_ui.text.escape import told_apart
from mapmle_ui.topics.classes import results
from mapmle_ui.widgets import exports
from tests.app.driver import App

PETS = "/classes?data=cat:5,dog:2,bird:0"


def test_the_page_opens_on_curves_beside_all_classes():
    app = App(f"{PETS}&alpha=2&class=bird")
    assert (app.stats["MLE"], app.stats["MAP"]) == ("0.000", "0.100")
    assert {"Prior", "Likelihood", "Posterior (profile)"} <= {
        trace.get("name") for trace in app.charts[0]["data"]
    }
    assert "cat 0.600 dog 0.300 bird 0.100" in " ".join(app.text.split())


def test_the_chart_of_all_classes():
    assert "MAP: 0.600, 0.300, 0.100" in App(f"{PETS}&view=all").chart_text


def test_one_alpha_for_each_class_on_the_simplex():
    app = App(f"{PETS}&view=simplex").set("selectbox", "Prior", True).set("slider", "α for cat", 20.0)
    assert "alpha=20,2,2" in app.link and "MAP 0.857, 0.107, 0.0357" in app.chart_text
    assert app.set("selectbox", "Prior", False).click("Undo").settings.alpha == (20, 2, 2)


@pytest.mark.parametrize("between", [[], [""], ["cat: 5"], ["cat: x5"]])
def test_each_alpha_stays_with_its_class(between):
    app = App(f"{PETS}&alpha=20,3,2&class=cat&pin=alpha:1,5,9&simulate=chosen&truth=7,2,1")
    for text in [*between, "bird: 0, cat: 5, dog: 2"]:
        app.set("text_area", "Counts", text)
    assert (app.settings.alpha, app.settings.truth, app.settings.pin) == (
        (2, 20, 3),
        (1, 7, 2),
        "alpha:9,1,5",
    )
    assert "cat 0.828" in " ".join(app.text.split())  # 24 / 29


def test_a_class_is_added_beside_labels_that_are_hard_to_type():
    labels = {"P1: down, 24/7": 3, "404": 2}
    app = App("/classes").set("text_area", "Counts", json.dumps(labels)).set("selectbox", "Prior", True)
    app.set("slider", "α for P1", 5.0).set("text_input", "Name of a class", "P2: slow, 9-5")
    assert app.settings.data.labels == (*labels, "P2: slow, 9-5") and app.settings.alpha == (5, 2, 2)
    assert "takes the smallest α so far, 2" in app.messages and app.stats["MAP"] == "0.0909"  # 1 / 11
    assert "already a class" in app.set("text_input", "Name of a class", "404").messages


def test_a_links_alphas_that_do_not_match_are_kept_and_explained():
    app = App("/classes?data=a:1,b:1&alpha=20,2,2")
    assert "2 classes but 3 values" in app.chart_text
    assert app.set("text_input", "α for each", "3,1").stats["MAP"] == "0.750"


def test_reading_numbers_as_labels_does_not_outlast_its_text():
    app = App("/classes").set("text_area", "Counts", "1 3 3 2")
    assert app.settings.data.counts == (1, 3, 3, 2)
    assert app.set("radio", "The numbers are", "labels").settings.data.counts == (1, 2, 1)
    app.click("File").test.file_uploader[0].upload("a.csv", b"size\n" + b"s\nm\nm\nl\n" * 500)
    app.run().click("Use this data")
    app.set("text_area", "Counts", app.widget("text_area", "Counts").value + ", xl: 0")
    assert app.settings.data.counts == (500, 1000, 500, 0)


def test_index_and_one_hot_losses_agree():
    assert App(f"{PETS}&view=training").text.count("4.962") == 2  # −5 log 0.6 − 2 log 0.3


def test_long_names_that_start_alike_stay_apart():
    names = ["Customer support: billing", "Customer support: login", "Other", "x" * 30 + "1", "x" * 30 + "2"]
    assert told_apart(names, 12) == ["…billing", "…login", "Other", "…xxxxxxxxxx1", "…xxxxxxxxxx2"]


def test_the_csv_has_a_row_for_each_class():
    sheet = results.sheet(App(PETS).settings)
    rows = list(csv.DictReader(io.StringIO(exports.as_csv(sheet).decode("utf-8-sig"))))
    assert [(row["class"], row["count"], row["MAP"]) for row in rows] == [
        ("cat", "5", "0.6"),
        ("dog", "2", "0.3"),
        ("bird", "0", "0.1"),
    ]


def test_a_thousand_classes_show_a_page_and_share_their_settings():
    app = App("/classes?alpha=3").set("text_area", "Counts", "\n".join(f"kind {k}: {k}" for k in range(1000)))
    assert "Classes 991 to 1,000 of 1,000" in app.text
    assert "omitted=data" in app.link and app.state.link.left_out
    opened = App(app.link)
    assert "leaves out “data”" in opened.messages and opened.settings.alpha == (3,)
    link = app.link
    assert app.go("/coin").go(link).settings.data.n == 499_500  # Coming back keeps what no link holds.


def test_a_guess_of_the_first_class_lies_at_its_height_in_the_triangle():
    app = App("/classes?step=dirichlet").set("text_input", "Your guess", "0.5").click("Reveal")
    (rule,) = [trace for trace in app.charts[0]["data"] if trace.get("line", {}).get("dash") == "dot"]
    assert (rule["yaxis"], rule["y"][0]) == ("y3", pytest.approx(3**0.5 / 4, abs=1e-4))
