"""What the browser tests do to a page, in a visitor's words."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect


class Visitor:
    def __init__(self, page):
        self.page = page
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    @property
    def params(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query, keep_blank_values=True))

    @property
    def plot(self):
        return self.page.locator(".js-plotly-plot").first

    def wait_for_chart(self):
        expect(self.plot.locator(".main-svg").first).to_be_visible(timeout=60_000)
        self.settle()

    def settle(self):
        self.page.wait_for_timeout(150)
        expect(self.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")

    def stat(self, kind):
        return self.page.locator(f".stat.{kind} dd").first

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
        link = self.page.get_by_role("dialog").locator("code")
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
