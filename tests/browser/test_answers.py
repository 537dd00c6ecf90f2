"""What the reader of a shared answer sees, and the report of it."""

import re

import pytest
from playwright.sync_api import expect

DATES = "/durations?data=2,3,5,8,13,6%2B,20%2B&prior=reference&tab=predict&tasks=20&week=60&start=2027-01-04"
DECISION = "/compare?data=%3Cb%3EA:48/1000,B:63/1000&margin=0.5&tab=decide"


@pytest.mark.parametrize(("link", "words"), [(DATES, "Promise"), (DECISION, "Choose B")])
def test_a_link_opens_on_its_answer_and_the_report_fits_one_page(visit, tmp_path, link, words):
    visitor = visit(link, phone=True, color_scheme="dark")
    panel = visitor.page.locator(".st-key-asking")
    expect(panel.locator(".sentence").first).to_contain_text(words)
    expect(panel.locator(".sentence").first).to_be_in_viewport(ratio=1)
    expect(panel.locator(".js-plotly-plot")).to_be_in_viewport(ratio=1)
    assert visitor.sideways_scroll <= 0

    (path := tmp_path / "report.html").write_bytes(visitor.download("Download report"))
    report = visit(path.as_uri(), offline=True, wait=False).page
    expect(report.locator(".cartesianlayer")).to_be_visible()
    for text in (words, "Data", "Prior", "Left out", "20+" if link == DATES else "<b>A: 48/1000"):
        expect(report.locator("body")).to_contain_text(text, use_inner_text=True)
    assert len(re.findall(rb"/Type\s*/Page\b", report.pdf(format="Letter"))) == 1
    again = visit(report.get_by_role("link").get_attribute("href"))
    expect(again.page.locator(".st-key-asking .sentence").first).to_have_text(
        panel.locator(".sentence").first.inner_text()
    )


def test_opening_the_tab_by_hand_moves_nothing(visit):
    visitor = visit("/compare")
    before = visitor.plot.bounding_box()["y"] - visitor.page.locator("h1").bounding_box()["y"]
    visitor.open_tab("Decide")
    expect(visitor.page.locator(".st-key-asking")).to_contain_text("Keep collecting")
    assert visitor.plot.bounding_box()["y"] - visitor.page.locator("h1").bounding_box()["y"] == before


def test_dates_by_touch_are_those_of_their_link(visit):
    visitor = visit("/durations?data=2,3,5,8,13&prior=reference&tab=predict", phone=True)
    for label, text in (("Tasks to add up", "20"), ("hours a week", "60"), ("Start date", "4 Jan 2027")):
        visitor.type(label, text)
    visitor.page.get_by_role("textbox", name="Deadline").fill("2 weeks")
    visitor.tap(visitor.page.locator(".st-key-asking .sentence").first)
    expect(visitor.page.locator(".st-key-asking .sentence").first).to_contain_text("by Sun 17 Jan 2027")
    visitor.expect_drawn_as_its_link()
