"""Pointing at /regression's chart and /naive_bayes's words, and their files."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_pointing import ON_SCREEN


@pytest.mark.parametrize("phone", [False, True])
def test_a_tap_adds_a_point_and_the_fits_follow_its_drag(visit, phone):
    visitor = visit("/regression", phone=phone)
    page, before = visitor.page, visitor.stat("map").inner_text()
    start, end = (visitor.plot.evaluate(ON_SCREEN, place) for place in ([0.25, -1.5], [0.25, 1]))
    (page.touchscreen.tap if phone else page.mouse.click)(*start)
    expect(page.locator(".handle")).to_have_count(11)
    expect(visitor.stat("map")).not_to_have_text(before, use_inner_text=True)
    visitor.settle()
    added = visitor.stat("map").inner_text()
    if phone:
        visitor.touch("touchStart", start)
        visitor.touch("touchMove", (end[0], end[1] + 20))
        visitor.touch("touchMove", end)
    else:
        page.mouse.down()
        page.mouse.move(*end, steps=4)
    expect(visitor.stat("map")).not_to_have_text(added, use_inner_text=True)
    link = visitor.params["data"]
    visitor.touch("touchEnd") if phone else page.mouse.up()
    page.wait_for_function("old => new URLSearchParams(location.search).get('data') !== old", arg=link)
    *others, moved = visitor.params["data"].split(",")
    assert len(others) == 10 and list(map(float, moved.split(":"))) == pytest.approx([0.25, 1], abs=0.06)
    visitor.settle()
    visitor.expect_drawn_as_its_link()


def test_a_word_is_picked_by_its_button_or_its_row_and_a_file_opens_on_its_accuracy(visit):
    visitor = visit("/naive_bayes", phone=True)
    page, counts = visitor.page, visitor.page.locator(".words .data")
    visitor.tap(page.locator("[data-pick=money]"))
    expect(counts).to_have_attribute(
        "aria-label", "The count of “money” is 1 in mail and 3 in spam. The prior adds 1 to each."
    )
    visitor.settle()
    page.touchscreen.tap(*visitor.plot.evaluate(ON_SCREEN, [0, 2]))
    expect(counts).to_contain_text("“lunch” in spam 0")
    rows = "".join(f"да,приз номер {n}\nнет,обед номер {n}\n" for n in range(10))
    visitor.use_file("messages.csv", f"label,text\n{rows}".encode())
    expect(visitor.stat("map")).to_contain_text("20 of 20")
