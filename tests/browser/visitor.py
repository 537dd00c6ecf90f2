"""What the browser tests do to a page, in a visitor's words."""

import re
from collections import Counter
from functools import cached_property
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

_SIDEWAYS = """() => Math.max(...[...document.querySelectorAll('html, [data-testid=stMain]')]
  .map(element => element.scrollWidth - element.clientWidth), innerWidth - screen.width)"""

# Every shape and word of every chart, with its colours. Numbers in a shape are rounded to a tenth of a pixel.
_DRAWN = r"""() => [...document.querySelectorAll('.chart')].filter(chart => chart.offsetWidth).flatMap(chart => [
  chart.querySelector('.strip').innerHTML,
  ...[...chart.querySelectorAll(':is(.cartesianlayer, .shapelayer, .infolayer, .mark-labels) :is(path, text, line)')]
    .filter(part => !part.closest('defs') && part.getBoundingClientRect().width + part.getBoundingClientRect().height)
    .map(part => {
      const {fill, stroke, strokeDasharray, opacity} = getComputedStyle(part), {e, f} = part.getCTM()
      const shape = [e, f, ...['d', 'x', 'y', 'x2', 'y2'].map(name => part.getAttribute(name))].join(' ')
      const look = [fill.replace(/url.*/, 'pattern'), stroke, strokeDasharray, opacity].join(' ')
      return `${part.textContent} ${look}|${shape.replace(/-?[0-9]+\.[0-9]+/g, number => +(+number).toFixed(1))}`
    }).sort(),
])"""


_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_AREAS = "[...document.querySelectorAll('.xlines-above')].map(axis => axis.getAttribute('d'))"


def _differences(ours, theirs):
    """What only the one draws, and what only the other. plotly may keep a margin that is one pixel out."""
    first, second = Counter(ours.drawn), Counter(theirs.drawn)
    stale, missing = list(first - second), list(second - first)
    if ours.page.evaluate(_AREAS) == theirs.page.evaluate(_AREAS):
        return stale, missing

    def are_alike(*parts):
        (look, _, shape), (other_look, _, other_shape) = (part.rpartition("|") for part in parts)
        if (look, _NUMBER.sub("", shape)) != (other_look, _NUMBER.sub("", other_shape)):
            return False
        pairs = zip(_NUMBER.findall(shape), _NUMBER.findall(other_shape), strict=True)
        return all(abs(float(one) - float(other)) <= 1.2 for one, other in pairs)

    return (
        [part for part in stale if not any(are_alike(part, other) for other in second)],
        [part for part in missing if not any(are_alike(part, other) for other in first)],
    )


class Visitor:
    def __init__(self, page):
        self.page = page
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: "live chart failed" in line.text and self.errors.append(line.text))

    @property
    def params(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query, keep_blank_values=True))

    @property
    def plot(self):
        return self.page.locator(".js-plotly-plot").first

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    @property
    def sideways_scroll(self):
        """By how many pixels the page is wider than the screen."""
        return self.page.evaluate(_SIDEWAYS)

    @property
    def drawn(self):
        return self.page.evaluate(_DRAWN)

    def expect_drawn_as_its_link(self):
        """Opens the address in a second tab, whose charts must be the same to the pixel."""
        afresh = Visitor(self.page.context.new_page())
        afresh.page.goto(self.page.url)
        afresh.wait_for_chart()
        for _ in range(20):  # A font, or the chart in a tab, may still be on its way.
            if not any(differences := _differences(self, afresh)):
                break
            afresh.page.wait_for_timeout(250)
        stale, missing = differences
        assert not stale and not missing, f"{self.page.url} has {stale} and lacks {missing}"[:3000]
        afresh.page.close()

    def wait_for_chart(self):
        expect(self.plot.locator(".main-svg").first).to_be_visible(timeout=60_000)
        self.settle()

    def settle(self):
        self.page.wait_for_timeout(150)
        expect(self.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")

    def stat(self, kind):
        return self.page.locator(f".stat.{kind} dd").first

    def expect_estimates(self, mle, best):
        """Each is the whole number, though words may follow it."""
        for kind, number in (("mle", mle), ("map", best)):
            expect(self.stat(kind)).to_have_text(re.compile(rf"^{re.escape(number)}(?!\d)"))

    def go_to(self, name):
        """Open the menu of pages, and follow its link to another."""
        self.button("Pages").click()
        self.page.get_by_test_id("stPopoverBody").get_by_role("link", name=name).click()
        expect(self.page).to_have_url(
            re.compile(r"/(\?|$)" if name == "Home" else f"/{name.lower().replace(' ', '_')}")
        )
        expect(self.page.get_by_test_id("stPopoverBody")).to_have_count(0)
        self.settle()
        self.wait_for_chart()

    def tap(self, target):
        """A press of no length, by finger on a phone, that gives typed text no time to be sent."""
        if self.page.viewport_size["width"] < 500:
            target.tap()
        else:
            target.click(delay=0)

    def open_tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        expect(self.page.get_by_role("tab", name=name)).to_have_attribute("aria-selected", "true")
        self.settle()

    def close_dialog(self):
        self.dialog.get_by_role("button", name="Close").click()
        expect(self.dialog).to_have_count(0)

    def offer_file(self, name, content):
        self.button("File").click()
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.dialog.locator("input[type=file]").set_input_files(file)

    def use_file(self, name, content):
        self.offer_file(name, content)
        self.confirm("Use this data")

    def confirm(self, name):
        """Press the button that ends a dialog."""
        expect(self.button(name)).to_be_enabled()
        self.settle()
        self.button(name).click()
        expect(self.dialog).to_have_count(0)
        self.settle()

    def download(self, name):
        with self.page.expect_download() as download:
            self.button(name).click()
        return Path(download.value.path()).read_bytes()

    def button(self, name):
        return self.page.get_by_role("button", name=name).locator("visible=true").first

    def type(self, label, text):
        field = self.page.get_by_role("textbox", name=label)
        field.fill(text)
        field.blur()
        self.settle()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def shared_link(self):
        self.button("Share").click()
        link = self.dialog.locator("code")
        expect(link).to_contain_text("v=1")
        return link.inner_text()

    def chart_menu(self, item):
        self.page.locator(".chart summary").first.click()
        self.button(item).click()

    def track(self, index=0):
        """A function from a share of a slider's length to that point on the screen."""
        slider = self.page.locator("[data-testid=stSlider] [data-orientation]:not(:has([data-orientation]))")
        slider.nth(index).scroll_into_view_if_needed()
        box = slider.nth(index).bounding_box()
        return lambda share: (box["x"] + box["width"] * share, box["y"] + box["height"] / 2)

    def hold(self, start, end, index=0):
        """Press a slider and drag it, without letting go."""
        point = self.track(index)
        self.page.mouse.move(*point(start))
        self.page.mouse.down()
        self.page.mouse.move(*point(end), steps=8)

    @cached_property
    def _devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def touch(self, kind, *points):
        """A finger as the browser sees one, so that it scrolls too. `kind` is touchStart, touchMove or touchEnd."""
        fingers = [{"x": x, "y": y} for x, y in points]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
