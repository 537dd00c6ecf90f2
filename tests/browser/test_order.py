"""What a visitor does counts in the order in which they did it, and outlasts a reload or a lost connection."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from benchmarks import serving
from tests.browser.line import Line

BY_FINGER_AND_MOUSE = pytest.mark.parametrize("phone", [True, False], ids=["finger", "mouse"])


def begin_typing(visitor, label, text):
    """Leave the text in its field, with no Enter."""
    field = visitor.page.get_by_role("textbox", name=label)
    visitor.tap(field)
    field.fill(text)


@BY_FINGER_AND_MOUSE
def test_typed_text_comes_before_the_next_tap(visit, phone):
    visitor = visit("/coin?a=1&b=1&tab=export", phone=phone)
    begin_typing(visitor, "Flips", "TTTH")
    visitor.tap(visitor.button("+H"))
    visitor.expect_estimates("0.400", "0.400")

    begin_typing(visitor, "Flips", "1H 9T")
    with visitor.page.expect_download() as download:
        visitor.tap(visitor.button("CSV"))
    rows = csv.reader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig")))
    assert ["MLE", "0.1", ""] in list(rows)

    begin_typing(visitor, "Flips", "3H 1T")
    visitor.tap(visitor.button("Share"))
    expect(visitor.dialog.locator("code")).to_contain_text("data=3H,1T&")


@BY_FINGER_AND_MOUSE
def test_copy_takes_the_question_that_was_being_typed(visit, phone):
    visitor = visit("/coin", phone=phone, permissions=["clipboard-read", "clipboard-write"])
    visitor.shared_link()
    begin_typing(visitor, "Question", "Why")
    visitor.tap(visitor.dialog.get_by_role("button", name="Copy"))
    expect(visitor.dialog.locator("code")).to_contain_text("question=Why")
    visitor.page.wait_for_timeout(1000)
    assert "question=Why&" in visitor.page.evaluate("navigator.clipboard.readText()")


def test_next_leaves_typed_text_behind(visit):
    visitor = visit("/durations?step=durations", phone=True)
    begin_typing(visitor, "Durations", "2, 2.2, 2.7")
    visitor.tap(visitor.page.get_by_role("link", name="Next"))
    expect(visitor.page.locator(".st-key-card")).to_contain_text("11 of 15")
    visitor.tap(visitor.button("Reveal"))
    visitor.expect_estimates("1.300", "1.225")


def test_ten_quick_taps_are_ten_flips(visit):
    visitor = visit("/coin?data=", phone=True)
    box = visitor.button("+H").bounding_box()
    for _ in range(10):
        visitor.page.touchscreen.tap(box["x"] + 10, box["y"] + 10)
    expect(visitor.page).to_have_url(re.compile("data=H{10}&"))


def test_long_data_outlast_a_typo_and_a_reload(visit):
    visitor = visit("/durations?prior=reference")
    values = ", ".join(f"{1 + k / 1000:.4f}1" for k in range(300))
    visitor.type("Durations", values)
    expect(visitor.stat("mle")).to_contain_text("1.150")
    visitor.type("Durations", f"{values}, x")
    expect(visitor.page).to_have_url(re.compile("omitted=text"))
    visitor.page.reload()
    expect(visitor.page.get_by_role("textbox", name="Durations")).to_have_value(f"{values}, x")
    expect(visitor.page.locator(".stat")).to_have_count(0)


def test_a_page_carries_on_from_its_link_after_the_server_restarts(visit):
    port = serving.free_port()
    command = [
        *serving.streamlit(),
        f"--server.port={port}",
        "--server.address=127.0.0.1",
        "--server.headless=true",
    ]
    with serving.listening(command, port) as first:
        visitor = visit(f"{first.url}/coin?a=1&b=1", phone=True)
        visitor.type("Flips", "HHHT")
        expect(visitor.page).to_have_url(re.compile("data=HHHT"))
    app = visitor.page.get_by_test_id("stApp")
    expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    with serving.listening(command, port):
        expect(app).to_have_attribute("data-test-connection-state", "CONNECTED", timeout=90_000)
        visitor.page.wait_for_timeout(1000)
        visitor.wait_for_chart()
        visitor.page.get_by_role("slider").first.press("End")
        visitor.expect_estimates("0.750", "0.970")  # 32 / 33
        expect(visitor.page).to_have_url(re.compile("data=HHHT.*a=30"))


def test_share_in_a_frame_gives_the_apps_own_address(visit, server):
    def course_page(page):
        body = '<iframe src="/coin?data=HT&embed=true" width="1200" height="700"></iframe>'
        page.route("**/course", lambda route: route.fulfill(content_type="text/html", body=body))

    frame = visit("/course", before=course_page, wait=False).page.frame_locator("iframe")
    expect(frame.locator(".stat").first).to_be_visible(timeout=60_000)
    frame.get_by_role("button", name="Share").click()
    expect(frame.get_by_role("dialog").locator("code")).to_contain_text(f"{server.url}/coin?data=HT&")


def test_a_control_in_a_closed_menu_does_not_bring_back_its_old_value(visit):
    visitor = visit("/coin?data=HHT")
    visitor.button("Options").click()
    visitor.page.get_by_text("Label the posterior mean").click()
    expect(visitor.page).to_have_url(re.compile("label_mean=1"))
    visitor.page.keyboard.press("Escape")
    expect(visitor.page.get_by_test_id("stPopoverBody")).to_have_count(0)
    visitor.button("Undo").click()
    expect(visitor.page).not_to_have_url(re.compile("label_mean=1"))
    visitor.button("+H").click()
    expect(visitor.page).to_have_url(re.compile("data=HHTH"))
    assert "label_mean" not in visitor.params


def test_a_closed_table_does_not_bring_back_its_old_cells(visit):
    visitor = visit("/coin?data=HHT&prior=drawn")
    for is_open in (True, False):
        visitor.page.get_by_text("Table of points").click()
        expect(visitor.page.get_by_role("textbox", name="Height, row 2")).to_be_visible(visible=is_open)
    visitor.button("Shapes").click()
    visitor.page.get_by_role("menuitem", name="Two bumps").click()
    expect(visitor.page).to_have_url(re.compile("0.25"))
    visitor.button("+H").click()
    expect(visitor.page).to_have_url(re.compile("data=HHTH"))
    assert visitor.params["positions"] == "0,0.25,0.5,0.75,1"


# It is in the form that the page writes, so a step there and back returns to the same address.
FULL_LINK = "/coin?data=HHHT&prior=beta&a=3&b=5&view=density&interval=hdi&mass=0.95&v=1"


def hold_back(line, visitor, first, second):
    """Cut the line and do two things, whose messages then wait on it."""
    visitor.page.wait_for_timeout(1000)  # The chart reports that it is mounted.
    visitor.settle()
    line.is_cut = True
    for action in (first, second):
        action(visitor)
        visitor.page.wait_for_timeout(700)
    assert len(line.waiting) == 2


def crossing(visit, first, second):
    """A visitor who has done the second thing before the answer to the first arrived."""
    line = Line()
    visitor = visit(FULL_LINK, before=line.connect)
    page = visitor.page
    hold_back(line, visitor, first, second)
    while line.waiting:
        address = page.evaluate("location.href")
        line.pass_one()
        expect(page).not_to_have_url(address)
        visitor.settle()
    return visitor


def add_heads(visitor):
    visitor.button("+H").click()


def choose_the_euro(visitor):
    visitor.button("Examples").click()
    visitor.page.get_by_role("menuitem", name="A spun euro").click()


def raise_alpha(visitor):
    visitor.page.get_by_role("slider").first.press("End")


def open_export(visitor):
    visitor.page.get_by_role("tab", name="Export").click()


# The MAP is (h + a - 1) / (n + a + b - 2).
@pytest.mark.parametrize(
    ("first", "second", "flips", "prior", "estimates"),
    [
        (add_heads, raise_alpha, "HHHTH", ["30", "5"], ("0.800", "0.868")),
        (add_heads, open_export, "HHHTH", ["3", "5"], ("0.800", "0.545")),
        (choose_the_euro, raise_alpha, "140H 110T", ["30", "20"], ("0.5600", "0.5671")),
        (choose_the_euro, open_export, "140H 110T", ["20", "20"], ("0.5600", "0.5521")),
    ],
)
def test_an_edit_that_crosses_an_answer_undoes_nothing(visit, first, second, flips, prior, estimates):
    visitor = crossing(visit, first, second)
    visitor.expect_estimates(*estimates)
    expect(visitor.page.get_by_role("textbox", name="Flips")).to_have_value(flips)
    expect(visitor.page.get_by_test_id("stSliderThumbValue")).to_have_text(prior)
    assert [visitor.params[key] for key in ("data", "a", "b")] == [flips.replace(" ", ","), *prior]


def test_a_quick_step_there_and_back_leaves_the_address_as_it_was(visit):
    def step(key):
        return lambda visitor: visitor.page.get_by_role("slider").first.press(key)

    visitor = crossing(visit, step("ArrowRight"), step("ArrowLeft"))
    assert visitor.params["a"] == "3"
    visitor.expect_estimates("0.750", "0.500")


def test_a_crossing_message_that_changes_nothing_leaves_screen_and_address_agreed(visit):
    line = Line()
    visitor = visit("/coin?data=HHT&interval=hdi", before=line.connect)
    page = visitor.page
    page.get_by_role("radio", name="Equal-tailed").click()
    expect(page).to_have_url(re.compile("interval=equal-tailed"))
    # Undo makes the same choice first, so the server sees no edit in the second message.
    undo, choose_hdi = visitor.button("Undo"), page.get_by_role("radio", name="HDI")
    hold_back(line, visitor, lambda _: undo.click(), lambda _: choose_hdi.click())
    while line.waiting:
        line.pass_one()
        page.wait_for_timeout(1000)
        visitor.settle()
    name = {"hdi": "HDI", "equal-tailed": "Equal-tailed"}[visitor.params["interval"]]
    expect(page.get_by_role("radio", name=name)).to_be_checked()
