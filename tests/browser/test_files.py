"""Files in and out. The classifier's upload is with that page's test."""

import csv
import io
import json
import math
from pathlib import Path

import pytest
from playwright.sync_api import expect

SAMPLES = Path(__file__).parent.parent / "samples"
FLIPS = b"student,passed\nAda,yes\nBo,no\nCy,yes\nDi,yes\nEd,yes\n"


def test_a_time_report_becomes_the_chance_of_a_deadline(visit):
    report = "Sprint 14;\n\nTask;Hours\nLogin;1,5\nSearch;2,5\nExport;n/a\nInvoices;3,5\nTotal;7,5\n"
    visitor = visit("/durations")
    visitor.offer_file("sprint.csv", report.encode("cp1252"))
    expect(visitor.dialog).to_contain_text("2 rows skipped")
    visitor.confirm("Use this data")
    expect(visitor.stat("mle")).to_contain_text("2.500")
    expect(visitor.page.get_by_role("tabpanel").locator(".scatterlayer .js-line")).to_have_count(3)
    visitor.type("Deadline", "4")
    # Under the reference prior the next task is 2.5 + √(4/3) t₂, and t₂ has F(t) = ½ + t / (2 √(2 + t²)).
    answer = "within 4 h is 84%. To be 90% sure, promise 4 h 41 min."  # t = 1.2990, and t = 1.8856
    expect(visitor.page.get_by_role("tabpanel")).to_contain_text(answer)
    assert visitor.params["data"] == "1.5,2.5,3.5"
    assert "Login" not in visitor.shared_link()


def test_results_download_and_the_json_reopens(visit):
    author = visit("/coin?a=3&b=5")
    author.use_file("exam.csv", FLIPS)
    author.expect_estimates("0.800", "0.545")
    author.open_tab("Export")
    expected = {"MLE": 4 / 5, "MAP": 6 / 11, "Posterior mean": 7 / 13}
    rows = csv.DictReader(io.StringIO(author.download("CSV").decode("utf-8-sig")))
    found = {row["quantity"]: float(row["value"]) for row in rows if row["quantity"] in expected}
    assert found == pytest.approx(expected, rel=1e-12)
    exported = author.download("JSON")
    results = json.loads(exported)["results"]
    assert all(math.isclose(results[name], value) for name, value in expected.items())
    assert b"Ada" not in exported

    reader = visit("/coin")
    reader.offer_file("coin.json", exported)
    reader.confirm("Open these results")
    reader.expect_estimates("0.800", "0.545")
    assert reader.params == author.params


def test_two_visitors_never_see_each_others_data(visit):
    first, second = visit("/classes"), visit("/classes")
    first.use_file("first.tsv", (SAMPLES / "labels.tsv").read_bytes())
    first.expect_estimates("0.333", "0.333")  # "None" is 2 of 6 labels, and a file makes the prior flat

    second.button("File").click()
    expect(second.dialog.locator("input[type=file]")).to_be_attached()
    second.settle()
    expect(second.page.locator("body")).not_to_contain_text("first.tsv")
    second.close_dialog()
    second.expect_estimates("0.714", "0.600")
    second.use_file("second.csv", b"tree\noak\noak\noak\nelm\n")
    second.expect_estimates("0.750", "0.750")

    for visitor, own, others in (
        (first, ("first.tsv", "Pollen"), ("second.csv", "oak")),
        (second, ("second.csv", "oak"), ("first.tsv", "Pollen")),
    ):
        visitor.open_tab("Export")
        screen = visitor.page.locator("body").inner_text() + visitor.page.url
        assert [word for word in (*own, *others) if word in screen] == list(own)


def test_too_much_is_refused_with_the_data_intact_while_another_is_served(visit):
    visitor, other = visit("/durations?data=3,4,8"), visit("/coin?data=HHT")

    def other_is_served(mle):
        other.button("+H").click()
        expect(other.stat("mle")).to_have_text(mle)

    visitor.offer_file("rows.csv", b"1\n" * 1_000_002)
    other_is_served("0.750")
    expect(visitor.dialog.get_by_test_id("stAlertContentError")).to_contain_text("1,000,000")
    visitor.close_dialog()

    visitor.offer_file("bytes.csv", b"1" * (25 * 2**20 + 1))
    other_is_served("0.800")
    expect(visitor.dialog.get_by_text("That file was not sent. It may have at most 25 MB")).to_be_visible()
    expect(visitor.button("Use this data")).to_have_count(0)
    visitor.close_dialog()
    expect(visitor.stat("mle")).to_contain_text("5.000")
    assert visitor.params["data"] == "3,4,8"

    visitor.type("Durations", "1.25, " * 34_000)
    other_is_served("0.833")
    expect(visitor.page.get_by_test_id("stAlertContentError")).to_contain_text("200,000")
    visitor.button("Undo").click()
    expect(visitor.stat("mle")).to_contain_text("5.000")


def test_compare_by_takes_the_file_to_the_compare_page(visit):
    visitor = visit("/coin")
    visitor.offer_file("test.csv", b"variant,converted\nA,1\nB,0\nA,0\nB,0\nA,1\n")
    expect(visitor.button("Use this data")).to_be_enabled()
    visitor.button("Compare by").click()
    expect(visitor.dialog).to_contain_text("A has 2 of 3 and B has 0 of 2")
    visitor.confirm("Use this data")
    assert "/compare" in visitor.page.url and visitor.params["data"] == "A:2/3,B:0/2"


def test_four_or_five_stars_by_touch(visit):
    visitor = visit("/compare", phone=True)
    visitor.offer_file("stars.csv", (SAMPLES / "roles" / "stars.csv").read_bytes())
    for stars, read in (("4", "North has 1 of 4"), ("5", "North has 3 of 4 and South has 1 of 3")):
        visitor.dialog.get_by_test_id("stButtonGroup").get_by_text(stars, exact=True).tap()
        expect(visitor.dialog).to_contain_text(read)
        visitor.settle()
    expect(visitor.button("Use this data")).to_be_in_viewport()
    visitor.confirm("Use this data")
    assert visitor.params["data"] == "North:3/4,South:1/3"
