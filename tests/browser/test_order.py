"""What a visitor does counts in the order in which they did it, and outlasts a reload or a lost connection."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from benchmarks import serving
from tests.browser.line import Line
from tests.browser.wire import Wire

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
    assert ["MLE", "0.1"] in [row[:2] for row in rows]

    begin_typing(visitor, "Flips", "3H 1T")
    visitor.tap(visitor.button("Share"))
    expect(visitor.dialog.locator("code")).to_contain_text("data=3H,1T&")


def test_other_visitors_do_not_sweep_a_download_away_before_it_is_fetched(visit, server):
    visitor = visit("/coin?data=HHT&tab=export")
    with visitor.page.expect_download() as download:
        visitor.tap(visitor.button("CSV"))
    for _ in range(3):
        with Wire(server.port, "/coin"):
            pass
    assert visitor.page.request.get(download.value.url).body() == download.value.path().read_bytes()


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
    visitor.tap(visitor.button("All controls"))
    begin_typing(visitor, "Durations", "2, 2.2, 2.7")
    visitor.tap(visitor.page.get_by_role("link", name="Next"))
    expect(visitor.page.locator(".st-key-card")).to_contain_text("A prior on the mean")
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


def test_after_a_restart_each_page_returns_or_says_what_it_lost(visit):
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
        visitor.go_to("Classes")
        visitor.page.locator(".st-key-box :is(input, textarea)").first.fill("oak: 3, elm: 1")
        visitor.go_to("Durations")
        visitor.use_file("tasks.csv", b"hours\n" + b"".join(b"%.3f\n" % (1 + k / 1000) for k in range(5000)))
        expect(visitor.page).to_have_url(re.compile("stats"))
    app = visitor.page.get_by_test_id("stApp")
    expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    with serving.listening(command, port):
        expect(app).to_have_attribute("data-test-connection-state", "CONNECTED", timeout=90_000)
        expect(visitor.page.locator(".st-key-notices")).to_contain_text("The server no longer has your data")
        visitor.go_to("Classes")
        expect(visitor.page.locator(".st-key-box :is(input, textarea)").first).to_have_value("oak: 3, elm: 1")
        visitor.go_to("Coin")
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


def test_back_and_then_a_slider_on_a_slow_line(visit):
    """test_crossing.py has many more such pairs, from a stand-in for the browser."""
    line = Line()
    visitor = visit("/coin?data=HHHT&a=3&b=5", before=line.connect)
    page = visitor.page
    visitor.button("+H").click()
    visitor.expect_estimates("0.800", "0.545")
    visitor.settle()
    line.is_cut = True
    page.go_back()
    page.get_by_role("slider").first.press("End")
    while len(line.waiting) < 2:
        page.wait_for_timeout(50)
    line.mend()
    expect(page).to_have_url(re.compile("data=HHHT&.*a=30&b=5"))
    visitor.settle()
    visitor.expect_estimates("0.750", "0.865")  # (3 + 29) / (4 + 33)
    expect(page.get_by_role("textbox", name="Flips")).to_have_value("HHHT")


def test_a_burst_of_clicker_presses_loses_none(visit):
    visitor = visit("/coin?step=two-wins")
    for _ in range(7):  # Each step takes two: one reveals its answer, and one goes on.
        visitor.page.keyboard.press("PageDown")
    expect(visitor.page.locator(".st-key-card")).to_contain_text(re.compile(r"(?<!\d)4 of "), timeout=40_000)
    expect(visitor.page.locator(".st-key-answer")).to_be_visible()


def test_the_button_after_check_waits_for_no_timer(visit):
    visitor = visit("/coin?data=HHHT&a=1&b=1&question=Which&check=mle&answers=hidden", phone=True)
    # Streamlit's own timers are all shorter.
    visitor.page.evaluate("""() => {
      const later = setTimeout
      window.setTimeout = (action, delay, ...more) => delay >= 1000 ? 0 : later(action, delay, ...more)
    }""")
    field = visitor.page.locator(".st-key-card input")
    field.tap()
    field.fill("0.6")
    visitor.tap(visitor.button("Check"))
    visitor.tap(visitor.button("Reveal"))
    visitor.expect_estimates("0.750", "0.750")
