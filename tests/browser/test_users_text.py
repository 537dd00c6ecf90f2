"""Whatever a visitor or a link writes is shown as written, and is never markup."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

# Each fits in a label of 30 characters. Addresses stay on this computer, and hold the word "bait".
MARKUP = [
    "**bait** [bait](/bait)",
    "![bait](/bait.png) `bait`",
    "<b>bait</b><img src=/bait>",
    '<a href="/bait">bait</a>',
    r"$\bait{$ }^_%&#~\ $x$",
    ":material/home: :red[bait]",
    ":smile: http://127.0.0.1/bait",
]
INTERPRETED = """() => {
  const marked = 'a, b, strong, em, code, .katex, tspan[style*=bold], .stMarkdownColoredText'
  const ours = '[data-testid=stCode], [class*=st-key-worked] .katex'
  return [
    ...[...document.querySelectorAll(marked)]
      .filter(each => !each.closest(ours) && /^(bait|x+|http\\S*)$/.test(each.textContent)),
    ...document.querySelectorAll('[href$="/bait"], img[src*=bait], .katex-error, [aria-label="home icon"]'),
  ].map(each => each.outerHTML.slice(0, 200)).concat(document.body.innerText.match(/😄/g) ?? [])
}"""


@pytest.fixture
def watched(visit, server):
    """Opens a link. At the end, no request may have followed an address in the text."""
    requests = []
    yield lambda link: visit(
        link, before=lambda page: page.on("request", lambda each: requests.append(each.url))
    )
    assert requests
    paths = [url.removeprefix("blob:").partition("?")[0] for url in requests if not url.startswith("data:")]
    assert [path for path in paths if "bait" in path or not path.startswith(server.url)] == []


def as_seen(text):
    """Widget labels hold invisible word joiners, which stop Streamlit from finding addresses and icons."""
    return re.compile("\u2060?".join(map(re.escape, text)))


def expect_plain(visitor):
    visitor.settle()
    assert visitor.page.evaluate(INTERPRETED) == []


def expect_typeset(visitor):
    for column in ("MLE", "MAP"):
        expect(visitor.page.locator(f".st-key-worked-{column} .katex").first).to_be_visible()
    visitor.settle()
    # An unknown command is drawn in red, without the class of an error.
    expect(
        visitor.page.locator(".katex-error, .katex [style*='rgb(204, 0, 0)'], .katex [style*='#cc0000']")
    ).to_have_count(0)


def test_a_question_a_bad_key_and_the_names_of_the_outcomes(watched):
    question = " ".join(each for each in MARKUP if "$" not in each)  # A question may hold formulas.
    query = {"data": "HHT", "tab": "solution", "question": question, **dict.fromkeys(MARKUP, "1")}
    visitor = watched(f"/coin?{urlencode(query)}")
    page = visitor.page
    expect(page.locator(".st-key-question")).to_have_text(as_seen(question))
    expect(page.get_by_test_id("stAlert").first).to_contain_text("**bait** [bait](/bait)")
    expect_plain(visitor)
    visitor.button("Options").click()
    for index, name in enumerate(MARKUP):
        visitor.type(f"Name for {('heads', 'tails')[index % 2]}", name)
        expect(page.locator(".st-key-data .small").first).to_contain_text(name)
        expect(page.get_by_test_id("stSlider").nth(index % 2)).to_contain_text(as_seen(name))
        if index % 2 == 0:
            expect(visitor.plot).to_contain_text(name)
        expect_typeset(visitor)
        expect_plain(visitor)


def test_labels_from_a_file(watched):
    visitor = watched("/classes?alpha=3")
    page = visitor.page
    rows = ['"' + label.replace('"', '""') + '"' for label in MARKUP]
    visitor.offer_file("**bait**.csv", "\n".join(["[bait](/bait)", *rows, *rows]).encode())
    expect(visitor.button("Use this data")).to_be_visible()
    expect(visitor.dialog).to_contain_text(MARKUP[2])
    expect_plain(visitor)
    visitor.confirm("Use this data")
    for label in MARKUP:
        expect(page.get_by_role("tabpanel")).to_contain_text(label)
    expect(page.locator(".classes")).to_contain_text("<b>bait</b>")
    expect_plain(visitor)
    visitor.choose("Prior", "One α for each class")
    visitor.open_tab("Worked solution")
    for label in MARKUP[1:]:  # the solution and the slider name the class that is followed
        page.locator(".classes").get_by_text(label, exact=True).click()
        expect(page.get_by_test_id("stSlider").first).to_contain_text(as_seen(label))
        visitor.settle()
        expect_typeset(visitor)
        expect_plain(visitor)


def test_the_worked_solution_of_each_durations_prior_is_typeset(watched):
    visitor = watched("/durations?tab=solution")
    page, sources = visitor.page, []
    for index in range(5):  # the four priors, one of which can be stated in two ways
        page.get_by_role("combobox", name="Prior").click()
        page.get_by_role("option").nth(index).click()
        visitor.settle()
        if index:
            expect(page).not_to_have_url(sources[-1])
        sources.append(page.evaluate("location.href"))
        expect_typeset(visitor)
    for prior in ("free-sigma", "normal-inverse-gamma", "typical", "reference"):
        assert any(f"prior={prior}" in source for source in sources)

    visitor.type("Durations", "1, " + MARKUP[0])
    expect(page.get_by_test_id("stAlertContentError")).to_contain_text("bait")
    expect_plain(visitor)
