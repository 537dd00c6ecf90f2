import re

import pytest
from playwright.sync_api import expect


def test_risk_follows_a_held_slider(visit):
    visitor = visit("/risk")
    expect(visitor.plot).to_contain_text("MLE 1.000 costs ∞")
    expect(visitor.stat("map")).to_contain_text("0.837")
    expect(visitor.page.locator(".sentence")).to_be_in_viewport(ratio=1)
    visitor.hold(0.06, 1.05)
    expect(visitor.stat("map")).to_contain_text("1.749")  # −½ log(31/32) − ½ log(1/32)
    assert "a" not in visitor.params
    visitor.page.mouse.up()
    expect(visitor.page).to_have_url(re.compile("a=30&"))
    visitor.page.get_by_text("Risk against θ").click()
    expect(visitor.stat("mle")).to_have_text("0.0250")


def test_the_classifier_takes_a_file_and_shares_it(visit):
    visitor = visit("/classifier")
    page = visitor.page
    expect(page.locator(".sentence")).to_be_in_viewport(ratio=1)
    rows = [f"{'<b>big</b>' if size > 10 else 'small'},{size},{size % 3}" for size in range(1, 21)]
    content = "\n".join(["kind,size,spots", *rows, "small,NA,1"]).encode()
    visitor.offer_file("own.csv", content)
    expect(visitor.dialog).to_contain_text("20 examples with 2 features")
    visitor.confirm("Use this data")
    expect(visitor.plot).to_contain_text("MLE (stopped early)")
    expect(visitor.plot).to_contain_text("<b>big</b>")
    expect(page.get_by_text("1 row skipped")).to_be_visible()
    loss = visitor.stat("map").inner_text()
    expect(visit(visitor.shared_link()).stat("map")).to_have_text(loss)


def test_a_reload_keeps_a_file_that_is_too_long_for_the_link(visit):
    visitor = visit("/classifier")
    rows = [f"{'ab'[row % 2]},{row % 37}.5,{row % 11 + row % 2}" for row in range(600)]
    visitor.use_file("own.csv", "\n".join(["kind,size,spots", *rows]).encode())
    expect(visitor.page).to_have_url(re.compile("omitted=data"))
    loss = visitor.stat("map").inner_text()
    visitor.page.reload()
    expect(visitor.stat("map")).to_have_text(loss)
    expect(visitor.page.get_by_text("600 examples")).to_be_visible()


@pytest.mark.parametrize("link", ["/risk", "/risk?view=sampling", "/classifier", "/classifier?view=example"])
def test_a_phones_first_screen_has_the_chart_the_estimates_and_every_slider(visit, link):
    visitor = visit(link, phone=True)
    sliders = visitor.page.get_by_test_id("stSlider")
    for part in (visitor.plot, visitor.page.locator(".readout"), sliders.first, sliders.last):
        expect(part).to_be_in_viewport(ratio=1)
    assert visitor.sideways_scroll == 0


@pytest.mark.parametrize(
    "link", ["/risk?step=infinite-loss", "/risk?step=always-better", "/classifier?step=regularised"]
)
def test_a_revealed_step_fits_a_projector_and_shows_only_its_sliders(visit, link):
    visitor = visit(f"{link}&present=1&answers=shown", viewport={"width": 1280, "height": 720})
    for part in (".st-key-answer", ".readout", "[data-testid=stSlider]"):
        expect(visitor.page.locator(part).last).to_be_in_viewport(ratio=1)
    expect(visitor.page.locator(".st-key-board").get_by_role("radio")).to_have_count(0)


def test_foundations_lead_to_the_coin_page_on_a_phone(visit):
    visitor = visit("/foundations", phone=True)
    steps = {"Events": "3/8", "Variables": "3/2", "Joint": "Y = 1", "Conditional": "A | B", "Bayes": "5/48"}
    for step, words in steps.items():
        visitor.button(f"Next: {step}").click()
        expect(visitor.page.locator(".readout")).to_contain_text(words)
        assert visitor.sideways_scroll == 0
    visitor.button("+H").click()
    expect(visitor.page).to_have_url(re.compile("flips=HHTH"))
    visitor.page.get_by_role("link", name="the coin page").click()
    expect(visitor.stat("mle")).to_have_text("0.750")
