"""A seeded walk over each page's real controls, by finger or by clicks of no length, and never with Enter.

After each step the link, opened afresh, gives the numbers on screen, and every few steps the same drawing.
Exports agree, and Undo goes back.
WALKS and WALK_STEPS make it longer.
"""

import json
import os
import random
import re

import pytest
from playwright.sync_api import expect

from tests.app.driver import App
from tests.app.test_links import PAGES
from tests.browser.test_room import answer, ask_the_room
from tests.promises import adapter

TEXTS = {
    "likelihood": ["HHTH", "2, 3, 1", "0.5, 7", "1, x", ""],
    "coin": ["HHTH", "7H 3T", "140 of 2,500", "HHX", ""],
    "durations": ["0.5, 1, 2, 4, 9, 26", "90 min; 2h", "1:30", "3, x", "2", "n = 9, mean = 2", ""],
    "classes": ["bird: 0, cat: 5, dog: 2", "a, b, a", "1 3 3 2", "cat: -1", "cat: 1, dog: 2, eel: 3, fox: 0"],
    "rates": ["11 in 4", "2, 3, 1, 5+", "0, 0", "1, x", ""],
    "regression": [
        "0, 1\n1, 3\n2, 2\n3, 5",
        "2024-01-01, 900\n2024-06-01, 1500\n2025-01-01, 1100",
        "1, x",
        "",
    ],
    "naive_bayes": ["spam: win money\nmail: lunch money", "a: win\nb: free\nc: win now", "no class", ""],
    "compare": [
        "A: 2/2\nB: 90 of 100\nC: 0/3",
        "A: 11 in 4\nB: 3 in 2",
        "A: 2h, 3h\nB: 1h, 90 min",
        "A: 5/2",
        "",
    ],
}
NUMBERS = ["3", "0.5", "90%", "1,000", "x"]
WORK = ":is(.st-key-board, .st-key-tabs, [data-testid=stPopoverBody])"
FIELDS = f"{WORK} :is(.stTextInput input, .stTextArea textarea)"
TAPS = f"""{WORK} :is(.stButton button:enabled:not(.st-key-file *), .stButtonGroup button,
  [data-testid=stRadioOption], .stCheckbox label, [role=tab], [data-pick])"""
STATS = """stats => Object.fromEntries(stats.map(stat =>
  [stat.querySelector('dt').textContent, stat.querySelector('dd').firstChild.textContent]))"""
QUIET = """() => new Promise(done => {
  const app = document.querySelector('.stApp')
  let since = performance.now()
  const timer = setInterval(() => {
    if (app.dataset.testScriptState !== 'notRunning') since = performance.now()
    if (performance.now() - since > 500) done(clearInterval(timer))
  }, 15)
})"""


class Walker:
    def __init__(self, visitor, name, rng):
        self.visitor, self.page, self.name, self.rng = visitor, visitor.page, name, rng

    def one_of(self, selector):
        found = self.page.locator(selector).locator("visible=true")
        return found.nth(self.rng.randrange(found.count())) if found.count() else None

    def tap_one(self, selector):
        if target := self.one_of(selector):
            print("tap", repr(target.inner_text()[:40]))
            target.scroll_into_view_if_needed()
            self.page.wait_for_timeout(
                100
            )  # A scroll that ends after the tap would close the list that it opens.
            self.visitor.tap(target)
        return target

    def tap(self):
        self.tap_one(TAPS)

    def choose(self):
        if self.tap_one(f"{WORK} :is(.stMenuButton button, .stSelectbox [role=combobox])"):
            expect(self.page.locator("[role=option], [role=menuitem]").first).to_be_visible()
            self.tap_one("[role=option], [role=menuitem]")

    def slide(self):
        if count := self.page.get_by_test_id("stSlider").count():
            x, y = self.visitor.track(self.rng.randrange(count))(self.rng.uniform(0.05, 0.95))
            print("slide")
            (self.page.touchscreen.tap if self.page.viewport_size["width"] < 500 else self.page.mouse.click)(
                x, y
            )

    def option(self):
        if self.tap_one(".st-key-tools .stPopover button"):
            expect(self.page.get_by_test_id("stPopoverBody")).to_be_visible()
            self.tap_one("[data-testid=stPopoverBody] .stCheckbox label")
            self.page.keyboard.press("Escape")

    def type_then_share(self):
        """The link in the dialog must already hold the text."""
        if not (field := self.one_of(FIELDS)):
            return
        is_data = field.evaluate("field => !!field.closest('.st-key-box')")
        text = self.rng.choice(TEXTS[self.name] if is_data else NUMBERS)
        print("type", repr(text), "in", field.get_attribute("aria-label"))
        self.visitor.tap(field)
        field.fill(text)
        self.visitor.tap(self.visitor.button("Share"))
        shared = self.visitor.dialog.locator("code").inner_text()
        self.visitor.close_dialog()
        assert self.screen()[1] == App(f"/{self.name}?{shared.partition('?')[2]}").stats
        if is_data:
            expect(self.page.locator(".st-key-box :is(input, textarea)").first).to_have_value(text)

    def export(self):
        tab = self.page.get_by_role("tab", name="Export")
        if not tab.count():
            return
        self.visitor.tap(tab)
        link, _ = self.screen()
        if self.visitor.button("JSON").count():
            with self.page.expect_download() as download:
                self.visitor.tap(self.visitor.button("JSON"))
            exported = json.loads(download.value.path().read_text(encoding="utf-8"))
            assert exported["results"] == {
                name: value if isinstance(value, str) else pytest.approx(value, rel=1e-5)
                for name, value in adapter.results(link).items()
            }

    def screen(self):
        """The address, as the page would write it, and the numbers on screen, once both have settled."""
        self.page.evaluate(QUIET)
        expect(self.page.get_by_test_id("stException")).to_have_count(0)
        afresh = App(self.page.evaluate("location.pathname + location.search"))
        stats = self.page.locator(".stat").evaluate_all(STATS)
        assert afresh.stats == stats, afresh.link
        return afresh.link, stats


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", 1))))
@pytest.mark.parametrize("name", PAGES)
def test_screen_link_exports_and_undo_agree(visit, name, seed):
    rng = random.Random(f"{name}{seed}")
    walker = Walker(visit(f"/{name}", phone=(seed + PAGES.index(name)) % 2 == 0), name, rng)
    moves = [walker.tap, walker.choose, walker.slide, walker.option, walker.type_then_share, walker.export]
    now, seen = walker.screen(), set()
    for step in range(1, int(os.environ.get("WALK_STEPS", 10)) + 1):
        before = now
        rng.choices(moves, weights=[3, 3, 2, 1, 3, 1])[0]()
        now = walker.screen()
        print(now[0])
        seen.add(now[0])
        if now != before and rng.random() < 0.4:
            print("undo")
            walker.visitor.tap(walker.visitor.button("Undo"))
            now = walker.screen()
            assert now == before
        if step % 5 == 0:  # A second tab is slow, and what an edit leaves behind tends to stay.
            walker.visitor.expect_drawn_as_its_link()
    assert len(seen) > 2


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", 1))))
def test_the_teacher_walks_while_a_room_sends_data(visit, seed):
    rng, teacher, sent = random.Random(seed), visit("/coin"), []
    walker = Walker(teacher, "coin", rng)
    teacher.button("Share").click()
    address = ask_the_room(teacher)
    teacher.dialog.get_by_text("Be the data").click()
    teacher.type("Choices", "Tea, Coffee")
    teacher.confirm("Start")
    for _ in range(int(os.environ.get("WALK_STEPS", 6))):
        sent.append(rng.choice(["Tea", "Coffee"]))
        answer(address, sent[-1])
        rng.choice([walker.slide, lambda: walker.tap_one("[role=tab]")])()
        expect(teacher.stat("mle")).to_have_text(f"{sent.count('Tea') / len(sent):.3f}")
        expect(teacher.page).to_have_url(re.compile(f"data=[HT]{{{len(sent)}}}&"))
        walker.screen()
    teacher.button("Close the question").click()
    expect(teacher.page.get_by_role("textbox", name="Flips")).to_be_visible()
    assert walker.screen()[1]["MLE"] == f"{sent.count('Tea') / len(sent):.3f}"
