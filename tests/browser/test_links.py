"""A link is the whole state: it opens cold, follows edits, and outlasts the browser's own buttons."""

import io
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from benchmarks import serving

# The link and its MLE and MAP; then a field, what is typed in it, and the MLE and MAP after that.
EDITS = {
    # (h + 2) / (n + 6)
    "coin": ("/coin?data=HHHT&a=3&b=5", ("0.750", "0.500"), "Flips", "9H 1T", ("0.900", "0.688")),
    # (Σx + 2) / (n + 1), since the prior is worth one task
    "durations": (
        "/durations?data=3,4,5&prior=known-sigma&mean=2&sd=0.5&sigma=0.5",
        ("4.000", "3.500"),
        "Durations",
        "5h; 360 min; 7; 8",
        ("6.500", "5.600"),
    ),
    # (count + 2) / (n + 6)
    "classes": (
        "/classes?data=ant:1,bee:3,fly:0&alpha=3&class=bee",
        ("0.750", "0.500"),
        "Counts",
        '"a, b & c": 3, bee: 1, fly: 0',
        ("0.250", "0.300"),
    ),
}


@pytest.mark.parametrize("page", EDITS)
def test_a_cold_link_is_edited_shared_and_opened_afresh(visit, page):
    link, before, field, text, after = EDITS[page]
    with serving.serve() as cold:
        author = visit(cold.url + link)
        author.expect_estimates(*before)
        author.type(field, text)
        author.expect_estimates(*after)
        shared = author.shared_link()
        assert shared.startswith(f"{cold.url}/{page}?")
        reader = visit(shared)
        reader.expect_estimates(*after)
        assert reader.params == author.params
        numbers = [visitor.page.locator(".stat dd").all_text_contents() for visitor in (author, reader)]
        assert numbers[0] == numbers[1]
        expect(reader.page.get_by_test_id("stAlert")).to_have_count(0)


def test_reload_back_and_a_visit_to_another_page_keep_the_inputs(visit):
    visitor = visit("/coin?data=HHHT&a=3&b=5")
    page, field = visitor.page, visitor.page.get_by_role("textbox", name="Flips")

    def expect_screen(flips, mle, best):
        visitor.expect_estimates(mle, best)
        expect(field).to_have_value(flips)
        expect(page.get_by_test_id("stSliderThumbValue")).to_have_text(["3", "5"])
        expect(page).to_have_url(re.compile(f"/coin.*data={flips}&"))

    first, second = ("HHHT", "0.750", "0.500"), ("HTTTTT", "0.167", "0.250")
    visitor.type("Flips", "HTTTTT")
    expect_screen(*second)
    page.go_back()
    expect_screen(*first)
    page.go_forward()
    expect_screen(*second)

    visitor.go_to("Classes")
    visitor.expect_estimates("0.714", "0.600")  # its own example: 5/7 and 6/10
    visitor.go_to("Coin")
    expect_screen(*second)
    page.go_back()
    visitor.expect_estimates("0.714", "0.600")
    page.go_forward()
    expect_screen(*second)

    page.reload()
    expect_screen(*second)


def scanned(visitor):
    """What a camera would read from the code as it is drawn."""
    picture = Image.open(io.BytesIO(visitor.dialog.get_by_role("img", name="QR code").screenshot()))
    return [code.text for code in zxingcpp.read_barcodes(picture)]


def test_share_warns_of_localhost_and_its_qr_code_is_the_link(visit):
    visitor = visit("/classes?data=Größe:3,猫:1&alpha=2", color_scheme="dark")
    link = visitor.shared_link()
    expect(visitor.dialog.get_by_test_id("stAlertContentWarning")).to_contain_text("Only this computer")
    assert scanned(visitor) == [link]


def test_an_exercise_opens_with_its_question_and_no_answers(visit):
    question = "Is 50% fair & why?"
    teacher = visit("/coin?data=9H,2T&a=3&b=5")
    teacher.shared_link()
    teacher.type("Question", question)
    teacher.dialog.get_by_text("Hide the answers").click()
    link = teacher.dialog.locator("code")
    expect(link).to_contain_text("answers=hidden")
    expect(teacher.page.locator(".stat")).to_have_count(0)  # The page behind the dialog hides them too.
    teacher.settle()
    assert scanned(teacher) == [link.inner_text()]

    student = visit(link.inner_text())
    expect(student.page.locator(".st-key-question")).to_have_text(question)
    answers = ["0.818", "0.647", "0.632", "Beta(12, 7)"]  # 9/11, 11/17, 12/19

    def given_away():
        words = student.page.evaluate("""() => {
          const plot = document.querySelector('.js-plotly-plot')
          const labels = plot.data.map(trace => [trace.name, trace.text, trace.hovertext, trace.hovertemplate])
          return [document.body.innerText, plot.ariaLabel, ...labels].join()
        }""")
        return [answer for answer in answers if answer in words]

    assert given_away() == []
    expect(student.page.get_by_role("tab")).to_have_count(0)
    expect(student.plot).not_to_contain_text("Posterior")
    student.button("Reveal").click()
    student.expect_estimates("0.818", "0.647")
    expect(student.page.get_by_role("tabpanel")).to_contain_text("Beta(12, 7)")
    assert given_away() == answers


def test_leaving_a_contradicted_prior_updates_the_menu_and_the_address(visit):
    visitor = visit("/durations?data=2,5,3,8,4&tab=predict")
    visitor.button("Use a prior with no opinion").click()
    visitor.expect_estimates("4.400", "4.400")
    expect(visitor.page.locator(".st-key-prior")).to_contain_text("under the prior 1/σ²")
    expect(visitor.page).to_have_url(re.compile("prior=reference"))


def test_copy_works_without_the_clipboard_api_as_over_plain_http(visit):
    visitor = visit(
        "/coin?data=HHHT", before=lambda page: page.add_init_script("delete Navigator.prototype.clipboard")
    )
    link = visitor.shared_link()
    visitor.settle()
    visitor.page.wait_for_timeout(500)
    visitor.dialog.get_by_test_id("stCode").get_by_role("button").click()
    visitor.page.wait_for_timeout(500)
    question = visitor.dialog.get_by_role("textbox", name="Question")
    question.press("ControlOrMeta+V")
    expect(question).to_have_value(link)


@pytest.mark.parametrize(
    "link",
    [
        "/coin?data=HHHT&a=3&b=5&view=log",
        "/durations?data=3,4,5&unit=min&prior=known-sigma&mean=2&sd=0.5&sigma=0.5",
        "/classes?data=ant:1,bee:3,fly:0&alpha=3&class=bee",
    ],
)
def test_controls_that_load_late_keep_the_links_values(visit, link):
    """On a slow line, the page can run again before the scripts of its controls have arrived."""
    late = []
    scripts = re.compile(r"/(Slider|TextInput|TextArea|Selectbox|ButtonGroup)\.[\w-]+\.js")
    slow = visit(link, before=lambda page: page.route(scripts, lambda route: late.append(route)))
    quick = visit(link)

    for visitor in (slow, quick):
        visitor.open_tab("Worked solution")
    assert late
    slow.page.unroute(scripts)  # This lets the waiting requests through.
    for visitor in (slow, quick):
        expect(visitor.page.get_by_test_id("stSliderThumbValue").first).to_be_attached()
        expect(visitor.page.get_by_test_id("stSkeleton")).to_have_count(0)
        visitor.open_tab("Predict")
        expect(visitor.page).to_have_url(re.compile("tab=predict"))
    assert slow.params == quick.params
    assert dict(parse_qsl(urlsplit(link).query)).items() <= slow.params.items()
