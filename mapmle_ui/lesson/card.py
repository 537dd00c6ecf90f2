"""The card above a page: a lesson step or a teacher's question, with Reveal, Back and Next."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from html import escape as escape_html
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mapmle_core import InputError
from mapmle_ui.lesson import facts, file, marking, markup, steps
from mapmle_ui.lesson.file import Lesson, Step
from mapmle_ui.routes import script
from mapmle_ui.state import links
from mapmle_ui.state.page import Page, Source
from mapmle_ui.state.settings import Edit, S, Settings, assign
from mapmle_ui.text import escape, readout
from mapmle_ui.widgets import controls

_NEW_QUESTION = "Now the data are {data}. Work it out again."
_NO_GUESS: dict[str, Any] = {"guess": "", "guessed": None, "guesses": ()}


def step_link(
    lesson: Lesson, place: int, label: str, carried: links.Params | None = None, icon: str | None = None
) -> None:
    """`carried` holds the keys that last from step to step."""
    params = {"step": lesson.key(place), **(carried or {})}
    st.page_link(script(lesson.steps[place].page), label=label, query_params=params, icon=icon)


def folded_places(page: Page[S]) -> list[str]:
    """The places on the board that the current step is not about."""
    step = _found(page)
    if step is None or page.settings.all_controls:
        return []
    folded = [name for name in file.PLACES if name not in step.places]
    return [*folded, "caption"] if "views" in folded else folded  # The card says what the chart shows.


def question_text(page: Page[S]) -> str:
    """The card's question as a stranger's Markdown, with its numbers filled in."""
    words = facts.filled(_wording(page).question, page.name, _own_settings(page))
    return words if _found(page) else markup.from_plain(words)


def asked(page: Page[S]) -> marking.Question:
    """What the card asks for. A step is marked against its own settings, wherever the sliders have gone."""
    question = marking.question(page.name, replace(_own_settings(page), check=page.settings.check))
    return replace(question, is_a_bet=_wording(page).is_a_bet)


def show(page: Page[S]) -> None:
    settings = page.settings
    if settings.step:
        try:
            lesson, place = steps.find(page.name, settings.lesson, settings.step)
        except InputError as problem:
            controls.error(problem)
        else:
            _step(page, lesson, place)
            return
    if settings.question or settings.hidden or settings.check:
        _exercise(page)


def text(words: str, key: str, page: str, settings: Settings) -> None:
    """A question or an answer, with its numbers filled in."""
    _markdown(key, partial(facts.filled, words, page, settings))


def _markdown(key: str, write: Callable[[], str]) -> None:
    with st.container(key=key):
        try:
            st.markdown(markup.harmless(write()))
        except InputError as problem:
            controls.error(problem)


def _own_settings(page: Page[S]) -> S:
    """The screen that the question is about: a step's, with any new numbers, or else the present one."""
    own, problem = _start(page), page.settings.problem
    if own and problem and page.new_problem:
        return page.new_problem(replace(own, problem=problem - 1))
    return own or page.settings


def _start(page: Page[S]) -> S | None:
    """The settings with which the step opens, if there is a step."""
    if not _found(page):
        return None
    return page.open_link({"step": page.settings.step, **_carried(page)})


def _found(page: Page[S]) -> Step | None:
    with suppress(InputError):  # The card says why.
        if page.settings.step:
            lesson, place = steps.find(page.name, page.settings.lesson, page.settings.step)
            return lesson.steps[place]
    return None


def _wording(page: Page[S]) -> Step:
    """The card's question and answer. Only wording that quotes its data as {data} is known to suit new numbers."""
    settings = page.settings
    usual = "What are the MLE and the MAP?" if page.new_problem else "What do you expect to see?"
    step = _found(page)
    if step is None:
        return Step("", question=settings.question or ("Work it out." if settings.check else usual))
    if settings.problem and "{data}" not in step.question:
        return replace(step, question=_NEW_QUESTION, answer=f"It is {{{settings.check}}}.")
    return step


def _carried(page: Page[S]) -> links.Params:
    return {key: value for key, value in page.link.params.items() if key in ("present", "lesson")}


def _exercise(page: Page[S]) -> None:
    settings = page.settings
    with st.container(key="card", gap=None):
        with _line("card-heading"):
            st.html(readout.small("Exercise"))
            _close(page)
        with controls.row("card-body"):
            _markdown("question", partial(question_text, page))
            with controls.row("card-buttons", align="bottom"):
                _answer_field(page, is_checked=True)
                if settings.answers:
                    _reveal(page)
        _verdict(page, is_checked=True)


def _step(page: Page[S], lesson: Lesson, place: int) -> None:
    settings, step, own = page.settings, _wording(page), _own_settings(page)
    with st.container(key="card", gap=None):
        with _line("card-heading"):
            st.html(
                readout.small(f"{place + 1} of {len(lesson.steps)} · {escape.shortened(step.title, 100)}")
            )
            label = "Fewer controls" if settings.all_controls else "All controls"
            change: Edit[S] = assign(all_controls=not settings.all_controls)
            controls.button(page, label, change, type="tertiary", icon=":material/tune:", key="all-controls")
            _close(page)
        with controls.row("card-body"):
            text(step.question, "question", page.name, own)
            with controls.row("card-buttons", align="bottom"):
                _answer_field(page, is_checked=not step.guess)
                _reveal(page)
                _turns(page, lesson, place)
        _verdict(page, is_checked=not step.guess)
        if not settings.hidden:
            _answer(page, step, own)


def _line(key: str) -> DeltaGenerator:
    return st.container(key=key, horizontal=True, wrap=False, vertical_alignment="center", gap="small")


def _turns(page: Page[S], lesson: Lesson, place: int) -> None:
    """A clicker presses Back and Next, but not Finish: one press too many must not end the presentation."""
    if place > 0:
        with st.container(key="back", width="content"):
            step_link(lesson, place - 1, "Back", _carried(page))
    if place + 1 < len(lesson.steps):
        with st.container(key="next", width="content"):
            step_link(lesson, place + 1, "Next", _carried(page))
    else:
        with st.container(key="finish", width="content"):
            st.page_link(script("home"), label="Finish")


def _reveal(page: Page[S]) -> None:
    """The button keeps its place once pressed, so that a double click meets no other."""
    revealed = not page.settings.hidden
    controls.button(page, "Reveal", assign(answers="shown"), type="primary", key="reveal", disabled=revealed)


def _close(page: Page[S]) -> None:
    close: Edit[S] = assign(lesson="", step="", question="", answers="", check="", problem=0, **_NO_GUESS)
    controls.button(page, "Close", close, type="tertiary", icon=":material/close:", key="close")


def _answer_field(page: Page[S], is_checked: bool) -> None:
    """A field for the student's number, under the name of the quantity that is wanted."""
    settings = page.settings
    if not settings.check:
        return
    label = "Your answer" if is_checked else "Your guess"
    if is_checked:  # A guess may come before the lesson has given the quantity its name.
        with suppress(InputError):  # The verdict says why there is nothing to mark.
            label = f"{label}: {escape.markdown(escape.shortened(asked(page).label, 60))}"
    binding = controls.bind(page, "guess", settings.guess, partial(_with_guess, page), Source.TEXT)
    st.text_input(
        label, width=120, autocomplete="off", disabled=not (is_checked or settings.hidden), **binding
    )
    if is_checked:
        st.button("Check", key="check")  # A tap sends the number, for those who have no Enter key.


def _with_guess(page: Page[S], settings: S, typed: str) -> S:
    number = None
    with suppress(InputError):  # The verdict says why.
        number = asked(page).number(typed)
    return replace(settings, guess=typed, guessed=number)


def _verdict(page: Page[S], is_checked: bool) -> None:
    """A guess is judged only at Reveal, but one that can't be read is refused at once."""
    settings, words = page.settings, ""
    if not settings.check:
        return
    if settings.guess.strip():
        try:
            question = asked(page)
            verdict = question.mark(settings.guess)
        except InputError as problem:
            words = f"✗ {problem}" if is_checked or (settings.hidden and settings.guessed is None) else ""
        else:
            is_judged = not (settings.hidden or question.is_a_bet)
            if is_checked or (is_judged and (verdict.is_right or verdict.slip)):
                words = f"{'✓' if verdict.is_right else '✗'} {verdict.words}"
    with controls.row("verdict-row"):
        if words:
            st.html(f'<p class="verdict" role="status">{escape_html(words)}</p>')
        if is_checked and page.new_problem:
            look: dict[str, Any] = {"type": "tertiary", "icon": ":material/casino:", "key": "new-numbers"}
            controls.button(page, "New numbers", partial(_new_numbers, page), **look)


def _new_numbers(page: Page[S], settings: S) -> S:
    """A step's new numbers come from its own settings, so a moved slider goes back."""
    assert page.new_problem
    if start := _start(page):
        settings = replace(start, problem=settings.problem, all_controls=settings.all_controls)
    elif settings.question and "{data}" not in settings.question:
        settings = replace(settings, question=_NEW_QUESTION)
    return replace(page.new_problem(settings), **_NO_GUESS)


def _answer(page: Page[S], step: Step, own: S) -> None:
    """A change of settings matters only if it changes a number that the answer quotes."""
    try:
        is_changed = facts.filled(step.answer, page.name, own) != facts.filled(
            step.answer, page.name, page.settings
        )
    except InputError:
        is_changed = True
    lead = "**The settings have changed, so the chart differs.** For the step's own: " if is_changed else ""

    def restore(settings: S) -> S:
        return replace(own, answers="shown", **{name: getattr(settings, name) for name in _NO_GUESS})

    with controls.row("answer-row"):
        text(lead + step.answer, "answer", page.name, own)
        if is_changed:
            controls.button(page, "Restore them", restore)
