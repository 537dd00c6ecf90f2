"""A teacher's own lesson: its file, its link and its editor; and students who check their own answers."""

import base64
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mapmle_core import InputError
from mapmle_ui.lesson import facts, file, steps
from mapmle_ui.lesson.file import Lesson, Step
from tests.app.driver import App

TWO_STEPS = """# Coins

## First
Screen: https://stats.example.org/app/coin?data=HHHT&a=3&b=3&v=1
Question: Find $\\hat\\theta_{map}$, *by hand*.
Answer: It is {map}:
- not {mle},
- nor $\\text{mean} = {mean}$.

## Second
screen: /rates?data=6,2,2,1
Check: mle
Question: And this rate?
"""


def opening(content):
    app = App("/lesson")
    app.test.file_uploader[0].upload("lesson.md", content)
    return app.run()


def playing(lesson, place=0):
    return App(f"/{lesson.steps[place].page}?step={lesson.key(place)}&lesson={file.pack(lesson)}")


def test_a_lesson_plays_from_its_link_with_its_numbers_filled_in():
    lesson = file.parse(TWO_STEPS)
    app = playing(lesson)
    assert r"$\hat\theta_{map}$" in app.text and "1 of 2 · First" in app.text and app.stats == {}
    assert "It is 0.625:\n\n- not 0.750,\n- nor $\\text{mean} = 0.600$." in app.click("Reveal").text
    (onward,) = [link.proto for link in app.test.get("page_link") if link.proto.label == "Next"]
    assert "And this rate?" in App(f"/rates?{onward.query_string}").text
    assert "It is 0.625" in App(app.set("slider", "a", 5.0).link).text


@pytest.mark.parametrize("lesson", steps.BUILT_IN, ids=lambda lesson: lesson.title)
def test_our_own_lessons_are_ordinary_files_that_fit_a_link(lesson):
    assert [facts.settings_of(step).notices for step in lesson.steps] == [()] * len(lesson.steps)
    assert file.unpack(steps.link_text(lesson)) == lesson


def test_ten_ordinary_steps_fit_a_qr_code():
    assert len(file.pack(Lesson(steps=steps.LESSON.steps[:10]))) < 2_800


texts = (
    st.lists(st.sampled_from(["## x", "#", "Answer: y", "check:", "a", "", "- b", " c"]))
    .map("\n".join)
    .map(str.strip)
)


@given(texts, texts)
def test_any_wording_survives_the_file(question, answer):
    lesson = Lesson("T", (Step("S", "/coin", question, answer), Step("Next", "/")))
    assert file.parse(file.write(lesson)) == lesson


@given(
    st.text()
    | st.lists(st.sampled_from(["## a", "Screen: /coin", "Screen: //[", "Name: 2", "Shows: x", "?"])).map(
        "\n".join
    )
)
def test_any_text_is_a_lesson_or_is_refused_in_words(text):
    try:
        assert file.validate(file.parse(text)).steps
    except InputError as problem:
        assert str(problem).startswith(("Line ", "The lesson"))


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("{mle}", "{mel}", "Line 7: this page has no number called {mel}"),
        ("/rates", "https://elsewhere.example/login", "Line 11: a step needs a link to a page of this app"),
        ("a=3", "a=-3", "Line 4: The link's “a” was not used"),
        ("Check: mle", "Check: median", "Line 12: this page has no number called “median”"),
        ("Check: mle", "Chek mle", "Line 12: “Chek mle” should begin with"),
        ("Check: mle", "Question: Twice?", "Line 13: this step already has"),
    ],
)
def test_a_mistake_names_its_line(old, new, message):
    assert message in opening(TWO_STEPS.replace(old, new).encode()).messages


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_is_the_same_lesson(encoding):
    text = TWO_STEPS.replace("Coins", "Pièces")
    app = opening(text.replace("\n", "\r\n").encode(encoding))
    assert app.settings.written == file.parse(text) and not app.test.error


@pytest.mark.parametrize(
    "packed, words",
    [
        (base64.urlsafe_b64encode(zlib.compress(b"a" * 3_000_000)).decode(), "more than 60,000 characters"),
        (file.pack(file.parse(TWO_STEPS))[:-9], "cut short"),
        ("é", "damaged"),
    ],
    ids=["huge", "cut", "garbled"],
)
def test_a_bad_lesson_in_a_link_is_refused(packed, words):
    assert words in App(f"/coin?step=1&lesson={packed}").messages


def test_a_lesson_is_built_by_clicking_then_reordered_and_undone():
    app = App("/coin?data=HT&question=Why%3F").click("Share").click("Add this screen")
    app.go("/rates").click("Share").click("Add this screen").go("/lesson")
    app.set("text_area", "Answer", "The MLE is {mle}.").click("Up")
    assert [(step.page, step.question) for step in app.settings.written.steps] == [
        ("rates", ""),
        ("coin", "Why?"),
    ]
    assert "The MLE is 2.750." in app.text and "/rates?step=1&lesson=" in app.test.code[0].value
    app.click("Remove").click("Undo").go("/coin").go("/lesson")
    assert file.parse(app.test.session_state["draft"]).steps[0].answer == "The MLE is {mle}."


def test_a_lesson_too_long_for_a_link_plays_from_its_file():
    noise = " ".join(str(k**7) for k in range(1000))
    app = opening(TWO_STEPS.replace("by hand", noise).encode())
    assert "hand out the file" in app.messages and not app.test.code
    assert "1 of 2" in app.go("/coin?step=1&lesson=draft").text
    assert "Open its file" in App("/coin?step=1&lesson=draft").messages


@pytest.mark.parametrize(
    "link, typed, verdict",
    [
        *(("/coin?data=HHT&check=map", typed, "✓ Right") for typed in ("0.6", "3/5", "60%", "0,60")),
        ("/coin?data=HHT&check=map", "0.57", "That is the posterior mean"),
        ("/coin?data=HHT&check=map", "2/3", "That is the MLE: you left out the prior"),
        ("/coin?data=HHT&check=map", "0.61", "Not yet"),
        ("/coin?data=HHT&check=mean", "0.6", "That is the MAP"),
        ("/coin?data=HHT&check=mle", "0.7", "one more digit"),
        ("/coin?data=HHT&a=1&b=1&check=map", "0.667", "✓ Right"),  # The MLE is the same number here.
        ("/coin?data=700H,300T&a=20&b=20&check=map", "0.7", "That is the MLE"),
        ("/coin?data=HH&a=0.5&b=0.5&check=map", "1", "no single number"),
        ("/coin?data=HHT&check=map", "six", "not a number"),
        ("/durations?check=mle_sigma", "0.1", "You divided by n − 1"),
        ("/durations?check=mle_sigma", "0.082", "✓ Right"),
    ],
)
def test_a_student_checks_an_answer(link, typed, verdict):
    app = App(f"{link}&answers=hidden").set("text_input", "Your answer", typed)
    assert verdict in app.text and app.stats == {}


@pytest.mark.parametrize("place", range(3))
def test_new_numbers_come_from_the_link_and_the_answer_follows_them(place):
    step = steps.PRACTICE.steps[place]
    app = App(f"/{step.page}?step={step.name}").click("Reveal")
    first, link = app.settings, app.link
    fresh = app.click("New numbers").settings
    assert fresh.hidden and fresh.data.n == first.data.n and fresh.prior_values == first.prior_values
    assert App(link).click("New numbers").link == app.link != link
    assert "have changed" not in app.click("Reveal").text
    if step.page == "coin":
        assert f"$ {(fresh.data.heads + 2) / 12:.3f}." in app.text


def test_the_teachers_own_draft_is_replaced_only_when_they_say_so():
    app = opening(TWO_STEPS.encode()).pick("Examples", "Practice")
    assert file.parse(app.test.session_state["draft"]) == file.parse(TWO_STEPS)
    app.click("Keep mine").test.file_uploader[0].upload("notes.md", b"# Shopping\n")
    assert "has no steps" in app.run().messages and app.settings.written == file.parse(TWO_STEPS)
    assert app.pick("Examples", "Practice").click("Replace it").settings.written == steps.PRACTICE


def test_a_step_is_made_a_guess_in_the_editor():
    app = opening(TWO_STEPS.encode()).set("selectbox", "Students", "map").set("toggle", "As a guess", True)
    assert "Guess: map" in app.test.session_state["draft"]
