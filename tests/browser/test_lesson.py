"""The lesson as a teacher gives it: by clicker, on a projector."""

import re

import pytest
from playwright.sync_api import expect

from mapmle_ui.lesson.file import Lesson, Step, pack
from mapmle_ui.lesson.steps import LESSON
from tests.lesson_answers import ANSWERS

STEPS = [step.name for step in LESSON.steps]
NUMBER = re.compile(r"\d\.\d{3,}")
STRANGERS_MARKUP = [
    "[a](/bait) ![a](/bait.png) <b>bold</b> <img src=/bait> <http://127.0.0.1/bait> http://127.0.0.1/bait",
    "http\\://127.0.0.1/bait http&#58;//127.0.0.1/bait www.bait.invalid a@bait.invalid :material/home: :red[a]",
    "[a][b]\n\n[b]: /bait\n\n# Heading",
]
SHOWN = """() => [document.body.innerText,
  ...[...document.querySelectorAll('.plot')].map(plot => plot.ariaLabel)].join()"""


def expect_step(visitor, number):
    expect(visitor.page.locator(".st-key-card")).to_contain_text(
        re.compile(rf"(?<!\d){number} of {len(STEPS)}")
    )
    expect(visitor.page).to_have_url(re.compile(f"step={STEPS[number - 1]}(&|$)"))
    visitor.settle()
    visitor.wait_for_chart()


def test_every_answer_waits_for_reveal(visit):
    visitor = visit("/")
    page = visitor.page
    page.get_by_role("link", name="Start the lesson").click()
    for number, step in enumerate(STEPS, 1):
        expect_step(visitor, number)
        expect(page.locator(".st-key-answer, .stat.map, [role=tab]")).to_have_count(0)
        expect(visitor.plot).not_to_contain_text(re.compile(r"(MLE|MAP) (costs )?[\d∞]"))
        numbers = set(NUMBER.findall(ANSWERS[step]))
        assert not numbers & set(NUMBER.findall(page.evaluate(SHOWN))), step
        visitor.button("Reveal").click()
        expect(page.locator(".st-key-answer")).to_contain_text(ANSWERS[step])
        expect(page.locator(".stat, .factors").first).to_be_visible()
        visitor.settle()
        assert numbers <= set(NUMBER.findall(page.evaluate(SHOWN))), step
        expect(page.locator("[data-testid=stException], [data-testid=stAlertContentError]")).to_have_count(0)
        page.get_by_role("link", name="Next" if number < len(STEPS) else "Finish", exact=True).click()
    expect(page.get_by_role("link", name="Start the lesson")).to_be_visible()


def test_keys_turn_the_page_unless_a_control_needs_them(visit):
    visitor = visit("/coin?step=two-wins")
    page, keys = visitor.page, visitor.page.keyboard
    for key, number in (("PageDown", 2), ("ArrowRight", 3), ("PageUp", 2), ("ArrowLeft", 1)):
        if key in ("PageDown", "ArrowRight"):  # Forward reveals first, so that two buttons are enough.
            keys.press(key)
            expect(page.locator(".st-key-answer")).to_be_visible()
        keys.press(key)
        expect_step(visitor, number)
    keys.press("b")
    expect(page.locator(".st-key-answer")).to_contain_text(ANSWERS["two-wins"])
    visitor.settle()

    visitor.button("All controls").click()
    page.get_by_role("slider").first.focus()
    keys.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"a=1\.1&"))
    expect_step(visitor, 1)
    keys.press("PageDown")  # which a slider would otherwise take
    expect_step(visitor, 2)

    visitor.shared_link()
    keys.press("PageDown")
    visitor.close_dialog()
    keys.press("PageUp")
    expect_step(visitor, 1)


@pytest.mark.parametrize("width, height", [(1280, 720), (1920, 1080)])
def test_the_presenter_view_shows_the_whole_chart_at_every_step(visit, width, height):
    visitor = visit("/coin?step=two-wins", viewport={"width": width, "height": height})
    page = visitor.page
    visitor.button("Present").click()
    expect(visitor.button("Pages")).to_have_count(0)
    misfits = {}
    for number, step in enumerate(STEPS, 1):
        expect_step(visitor, number)
        page.keyboard.press(".")  # the answer makes the card its tallest
        expect(page.locator(".st-key-answer")).to_be_visible()
        expect(page.locator(".stat, .factors").first).to_be_attached()
        visitor.settle()
        expect(visitor.button("Pages")).to_have_count(0)
        expect(page.locator(".st-key-question")).to_be_in_viewport(ratio=1)
        box = visitor.plot.bounding_box()
        bottom = page.locator(".st-key-board").evaluate("board => board.getBoundingClientRect().bottom")
        whole = box["x"] + box["width"] <= width and bottom <= height
        if not (
            whole
            and box["width"] > 0.5 * width
            and page.locator(".chart").first.bounding_box()["height"] > 0.35 * height
        ):
            misfits[step] = bottom, box
        page.keyboard.press("PageDown")
    assert misfits == {}


def test_reveal_works_after_a_slider_or_a_field_and_twice_is_once(visit):
    visitor = visit("/durations?step=prior-mean", viewport={"width": 1000, "height": 420})
    page, field = visitor.page, visitor.page.get_by_role("textbox", name="Durations")
    visitor.button("All controls").click()
    field.fill("2, 3")
    field.blur()
    field.click()
    page.keyboard.press(".")
    expect(page.locator(".st-key-answer")).to_contain_text("The settings have changed")
    expect(field).to_have_value("2, 3")

    page.get_by_role("slider").last.focus()
    page.keyboard.press("PageDown")
    expect_step(visitor, 16)
    assert page.evaluate("document.querySelector('[data-testid=stMain]').scrollTop") == 0
    visitor.button("Reveal").dblclick()
    expect(page.locator(".st-key-answer")).to_contain_text(ANSWERS["unseen-class"])
    expect_step(visitor, 16)


def test_every_word_of_a_lesson_survives_and_none_becomes_a_link(visit):
    words = "95% interval:[0.2, 0.9] at 1:30, $5 or $10, :red[a] :smile: a_b_c [x](/bait) www.bait.invalid"
    tricks = "$ [a](/bait) $ `a\n\n[a](/bait)` $$ ![a](/bait) $$\n\n- $\\$ [a](/bait)$\n\n> &#10;# <b>&#91;a](/bait)"
    table = "| a | b |\n|:-:|--:|\n| $x^2$ | `y\\|z` |"
    unseen = Step("T", "/coin", "$[a](/bait)`$ `x`")  # Streamlit's own pattern sees no formula here.
    step = Step("S", "/coin", f"{words}\n\n```\nflips[0:3] @ a[0](1)\n```\n\n{table}", tricks)
    visitor = visit(f"/coin?step=1&answers=shown&lesson={pack(Lesson(steps=(step, unseen)))}")
    question = visitor.page.locator(".st-key-question")
    expect(question.locator("td .katex")).to_have_count(1)
    assert question.locator("p").first.text_content().replace("\u2060", "") == words
    assert question.locator("pre code").text_content().strip() == "flips[0:3] @ a[0](1)"
    expect(question.locator("td code")).to_have_text("y|z")
    expect(question.locator("th").first).to_have_css("text-align", "center")
    expect(visitor.page.locator(".st-key-answer .katex")).to_have_count(3)
    expect(visitor.page.locator(":is(.st-key-question, .st-key-answer) :is(a, img, b, h1)")).to_have_count(0)
    visitor.page.keyboard.press("PageDown")
    expect(question.locator("code")).to_have_text(["x"])
    expect(question.locator("a")).to_have_count(0)


def test_text_being_typed_outlasts_a_reload(visit):
    teacher = visit("/lesson", wait=False)
    teacher.button("Examples").click()
    teacher.page.get_by_role("menuitem", name="Practice").click()
    field = teacher.page.get_by_role("textbox", name="Answer")
    field.fill("")
    for words in ("Not ", "sent ", "yet"):  # Each pause sends the text, which must not disturb the typing.
        field.press_sequentially(words)
        teacher.page.wait_for_timeout(600)
    teacher.page.wait_for_function("localStorage.lessonDraft.includes('Answer: Not sent yet')")
    expect(field).to_be_focused()


def test_enter_applies_a_data_box_and_still_begins_a_line(visit):
    visitor = visit("/rates")
    field = visitor.page.get_by_role("textbox", name="Events")
    field.fill("")
    field.press_sequentially("4\n6\n")
    expect(visitor.stat("mle")).to_have_text("5.000")
    expect(field).to_have_value("4\n6\n")


def test_a_press_past_the_last_step_stays_in_the_presentation(visit):
    step = Step("S", "/foundations?view=bayes&flips=HTTH", "Which coin?", "This one.")
    visitor = visit(f"/foundations?step=1&present=1&lesson={pack(Lesson(steps=(step,)))}")
    expect(visitor.page.get_by_text("H T T H")).to_be_visible()
    for _ in range(3):
        visitor.page.keyboard.press("PageDown")
        visitor.settle()
    expect(visitor.page.locator(".st-key-answer")).to_be_visible()
    assert visitor.params["present"] == "1"


def test_a_draft_outlasts_a_reload_and_plays_for_a_student(visit):
    teacher = visit("/coin?data=HHHT&a=3&b=3")
    teacher.shared_link()
    teacher.button("Add this screen to my lesson").click()
    teacher.dialog.get_by_role("link", name="Edit my lesson, 1 step").click()
    teacher.type("Question", "Find $\\hat\\theta$. " + " ".join(STRANGERS_MARKUP))
    teacher.type("Answer", "It is **{map}**, not `{mle}`:\n- one\n- two")
    expect(teacher.page.locator(".st-key-preview")).to_contain_text("It is 0.625")
    teacher.page.reload()
    expect(teacher.page.locator(".st-key-preview")).to_contain_text("It is 0.625")
    teacher.page.get_by_text("Share the lesson as one link").click()

    student = visit(teacher.page.locator("[data-testid=stCode] code").inner_text(), phone=True)
    question, answer = student.page.locator(".st-key-question"), student.page.locator(".st-key-answer")
    expect(question.locator(".katex")).to_have_count(1)
    expect(question).to_contain_text("<b>bold</b>")
    expect(question.locator("a, img, b, h1, [role=img], .stMarkdownColoredText, .katex-error")).to_have_count(
        0
    )
    student.page.keyboard.press("PageDown")
    expect(answer.locator("strong, code, li")).to_have_text(["0.625", "0.750", "one", "two"])
