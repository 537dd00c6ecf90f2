import re

from playwright.sync_api import expect


def test_risk_follows_a_held_slider(visit):
    visitor = visit("/risk")
    expect(visitor.plot).to_contain_text("MLE costs ∞")
    expect(visitor.stat("map")).to_contain_text("0.837")
    expect(visitor.page.locator(".sentence")).to_be_in_viewport(ratio=1)
    visitor.hold(0.06, 1.05)
    expect(visitor.stat("map")).to_contain_text("1.749")  # −½ log(31/32) − ½ log(1/32)
    assert "a" not in visitor.params
    visitor.page.mouse.up()
    expect(visitor.page).to_have_url(re.compile("a=30&"))
    visitor.page.get_by_text("Risk against θ").click()
    expect(visitor.stat("mle")).to_have_text("0.0250")


def test_the_classifier_takes_a_file_that_its_link_leaves_out(visit):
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
    expect(visitor.button("1 row skipped")).to_be_visible()
    link = visitor.shared_link()
    expect(visitor.dialog).to_contain_text("too long for a link")
    expect(visit(link).plot).to_contain_text("A link can't carry a file")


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
