"""The pages by touch, by keyboard, and as axe-core sees them."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.serving import ROOT

PAGES = ["Coin", "Durations", "Classes", "Rates", "Risk", "Classifier", "Foundations"]
SCROLLED = "document.querySelector('[data-testid=stMain]').scrollTop"

AUDIT = """async within => {
  await Promise.all(document.getAnimations()
    .filter(each => each.effect.getComputedTiming().endTime < Infinity).map(each => each.finished.catch(() => {})))
  const {violations} = await axe.run(within, {resultTypes: ['violations']})
  return violations.flatMap(({id, nodes}) => nodes
    .filter(node => ['serious', 'critical'].includes(node.impact))
    .map(node => `${id}: ${node.html.slice(0, 300)} ${node.failureSummary}`))
}"""


@pytest.fixture
def audit(need):
    """Lists the serious and critical violations on a visitor's screen, in Streamlit's markup too."""
    script = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    need(script.exists(), "axe-core (from `npm install`)")

    def run(visitor, within="html"):
        visitor.settle()
        if not visitor.page.evaluate("'axe' in window"):
            visitor.page.add_script_tag(path=script)
        return visitor.page.evaluate(AUDIT, within)

    return run


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, audit, scheme):
    visitor = visit("/", color_scheme=scheme)
    found = {"Home": audit(visitor)}
    for name in PAGES:
        visitor.go_to(name)
        found[name] = audit(visitor)

    visitor.go_to("Durations")
    visitor.shared_link()
    expect(visitor.dialog.get_by_role("textbox", name="Question")).to_be_visible()
    found["Share"] = audit(visitor, "[role=dialog]")
    visitor.close_dialog()
    visitor.offer_file("tasks.csv", b"task,hours\nlogin,1.5\nsearch,2\nexport,n/a\n")
    expect(visitor.button("Use this data")).to_be_visible()
    found["File"] = audit(visitor, "[role=dialog]")
    visitor.close_dialog()

    visitor.go_to("Home")
    visitor.page.get_by_role("link", name="Start the lesson").click()
    visitor.button("Reveal").click()
    expect(visitor.stat("mle")).to_have_text("1.000")
    visitor.button("All controls").click()
    visitor.open_tab("Worked solution")
    expect(visitor.page.locator(".katex").first).to_be_visible()
    visitor.chart_menu("Table of numbers")
    found["Lesson"] = audit(visitor)
    problems = [f"{place}: {each}" for place, violations in found.items() for each in violations]
    assert not problems, "\n".join(problems)

    # The audit does see a fault.
    visitor.plot.evaluate("plot => plot.removeAttribute('aria-label')")
    assert any(each.startswith("role-img-alt") for each in audit(visitor, ".chart"))


def test_nothing_scrolls_sideways_on_a_phone(visit):
    visitor = visit("/", phone=True)
    excess = {"Home": visitor.sideways_scroll}
    for name in PAGES:
        visitor.go_to(name)
        excess[name] = visitor.sideways_scroll
        assert visitor.plot.bounding_box()["width"] > 340, name
        if name in PAGES[:4]:
            for tab, content in (("Worked solution", ".katex"), ("Predict", ".sentence"), ("Export", "code")):
                visitor.open_tab(tab)
                expect(visitor.page.get_by_role("tabpanel").locator(content).first).to_be_visible()
                excess[f"{name}, {tab}"] = visitor.sideways_scroll
    visitor.go_to("Home")
    visitor.page.get_by_role("link", name="Start the lesson").click()
    visitor.button("Reveal").click()
    expect(visitor.stat("mle")).to_have_text("1.000")
    excess["Lesson"] = visitor.sideways_scroll
    assert {place: pixels for place, pixels in excess.items() if pixels} == {}


def test_a_swipe_over_the_chart_scrolls_the_page(visit):
    visitor = visit("/coin", phone=True)
    page, box = visitor.page, visitor.plot.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.6
    assert page.evaluate("([x, y]) => !!document.elementFromPoint(x, y).closest('.plot')", [x, y])
    assert page.evaluate(SCROLLED) == 0
    visitor.touch("touchStart", (x, y))
    for travel in range(20, 201, 20):
        visitor.touch("touchMove", (x, y - travel))
    visitor.touch("touchEnd")
    page.wait_for_function(f"{SCROLLED} > 100")
    expect(visitor.button("Reset zoom")).to_have_count(0)


def tab_to(visitor, target):
    for _ in range(60):
        visitor.page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"Tab never reached {target}")


def test_a_slider_and_the_chart_menu_by_keyboard_alone(visit):
    visitor = visit("/coin?data=HHT&a=2&b=2")
    page, keys = visitor.page, visitor.page.keyboard
    tab_to(visitor, page.get_by_role("slider").first)
    for a, best in (("2.1", "0.608"), ("2.2", "0.615")):  # 3.1/5.1 and 3.2/5.2; the focus must stay
        keys.press("ArrowRight")
        expect(visitor.stat("map")).to_have_text(best)
        expect(page).to_have_url(re.compile(f"a={a}&"))

    tab_to(visitor, page.locator(".chart summary"))
    keys.press("Enter")
    expect(visitor.button("Table of numbers")).to_be_visible()
    keys.press("Escape")
    expect(visitor.button("Table of numbers")).to_have_count(0)
    keys.press("Enter")
    tab_to(visitor, visitor.button("Table of numbers"))
    keys.press("Enter")
    expect(page.locator(".numbers")).to_contain_text("MAP 0.615")


@pytest.mark.parametrize(
    "link",
    [
        "/coin?prior=mixture",
        "/durations",
        "/durations?prior=normal-inverse-gamma&family=lognormal&mean=0.3",
        "/classes?alpha=2,2,2",
        "/rates?prior=range",
    ],
)
def test_on_a_phone_the_prior_moves_with_its_chart_in_view(visit, link):
    visitor = visit(link, phone=True)
    sliders = visitor.page.get_by_test_id("stSlider")
    for part in (visitor.plot, visitor.stat("mle"), visitor.stat("map"), sliders.first):
        expect(part).to_be_in_viewport(ratio=1)
    last = sliders.last.bounding_box()
    assert last["y"] + last["height"] - visitor.plot.bounding_box()["y"] < 844


def test_a_tap_explains_a_term(visit):
    visitor = visit("/coin", phone=True)
    shown = "term => getComputedStyle(term, '::after').content"
    for kind, words in (("mle", "most likely"), ("map", "prior is weighed"), ("prior", "before you saw")):
        term = visitor.page.locator(f"dfn.{kind}")
        assert term.evaluate(shown) == "none"
        term.tap()
        assert words in term.evaluate(shown)


def test_a_tap_follows_another_class(visit):
    visitor = visit("/classes", phone=True)
    visitor.tap(visitor.page.get_by_role("group", name="Class to follow").get_by_role("button", name="dog"))
    visitor.expect_estimates("0.286", "0.300")
    expect(visitor.page).to_have_url(re.compile("class=dog"))
