"""The page on which a teacher orders, words, previews and hands out a lesson."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

import streamlit as st
from bs4 import UnicodeDammit

from mapmle_core import InputError
from mapmle_core.checks import quoted
from mapmle_ui.lesson import card, draft, facts, file, marking, steps
from mapmle_ui.lesson.file import Lesson, Step
from mapmle_ui.state.page import Page, Source
from mapmle_ui.state.settings import Settings, assign, with_notice
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.topic import Topic
from mapmle_ui.widgets import controls, open_files, share, shell

_ONE_ADDRESS = (
    "A draft stays in this browser, under the address at which you wrote it: localhost and the network address "
    "each have their own. To move one, press Download there, and open the file here."
)


@dataclass(frozen=True, kw_only=True)
class LessonSettings(Settings):
    """The lesson being written, and the place of the step that is open. Neither travels in a link."""

    written: Lesson = field(default_factory=Lesson)
    chosen: int = 0
    offered: Lesson | None = None  # An example or a file waits here until it may replace the draft.


def run() -> None:
    page, board = shell.start("lesson", "Your own lesson", Topic(LessonSettings, lambda _: ()))
    _follow_draft(page)
    lesson = page.settings.written
    with board.data:
        _step_list(page)
    with board.tools:
        _tools(page)
    with board.simulator:
        _confirm(page)

    def edit() -> None:
        with board.stage:
            if lesson.steps:
                _step_fields(page)
            else:
                st.markdown(
                    "Set up any page. Under **Share**, press **Add this screen to my lesson**, and come back here."
                )
                st.markdown("Or start from one of the examples, or from a lesson's file.")
                st.html(readout.small(_ONE_ADDRESS))
        with board.extras:
            if lesson.steps:
                _hand_out(page)

    shell.finish(page, board, edit)


def _follow_draft(page: Page[LessonSettings]) -> None:
    """Take on a draft that another page or the browser has changed; otherwise, save this page's."""
    lesson, before = draft.current(), draft.text()
    if not page.is_edited:
        page.load(replace(page.settings, written=lesson, chosen=max(len(lesson.steps) - 1, 0)))
    elif draft.text() != st.session_state.get("draft-in-editor"):
        page.edit(assign(written=lesson, chosen=max(len(lesson.steps) - 1, 0)))
        page.apply_edits()
    elif page.settings.written != lesson:
        try:
            draft.keep(file.write(page.settings.written))
        except InputError as problem:
            controls.error(f"{problem} Shorten it, or a reload will lose the last change.")
    st.session_state["draft-in-editor"] = draft.text()
    if draft.text() != before:
        # This run has already sent the browser the old draft, so another must send the new one.
        page.edit(lambda settings: settings)
        st.rerun()


def _with_steps(settings: LessonSettings, new: list[Step], chosen: int) -> LessonSettings:
    return replace(
        settings,
        written=replace(settings.written, steps=tuple(new)),
        chosen=max(min(chosen, len(new) - 1), 0),
    )


def _step_list(page: Page[LessonSettings]) -> None:
    def retitle(settings: LessonSettings, title: str) -> LessonSettings:
        return replace(settings, written=replace(settings.written, title=title))

    def move(by: int, settings: LessonSettings) -> LessonSettings:
        """A move by 0 removes the step."""
        new, place = list(settings.written.steps), max(settings.chosen + by, 0)
        moved = new.pop(settings.chosen) if new else None
        if by and moved:
            new.insert(place, moved)
        return _with_steps(settings, new, place)

    lesson, chosen = page.settings.written, page.settings.chosen
    st.text_input("Title", **controls.bind(page, "own-title", lesson.title, retitle, Source.TEXT))
    if not lesson.steps:
        return
    names = {
        place: escape.markdown(f"{place + 1}. {step.title[:60]}") for place, step in enumerate(lesson.steps)
    }
    binding = controls.bind_list(
        page, f"chosen-{hash(tuple(names.values())):x}", names, chosen, controls.setter("chosen")
    )
    st.radio("Steps", format_func=names.__getitem__, **binding)
    with controls.row():
        controls.button(page, "Up", partial(move, -1), disabled=chosen == 0)
        controls.button(page, "Down", partial(move, 1), disabled=chosen == len(names) - 1)
        controls.button(page, "Remove", partial(move, 0))


def _tools(page: Page[LessonSettings]) -> None:
    key = f"lesson-upload-{st.session_state.get('uploads', 0)}"

    def received() -> None:
        if upload := st.session_state[key]:
            page.edit(partial(_opened, upload.getvalue()))
            open_files.release()
            st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1

    controls.menu(
        page, "examples", "Examples", {each.title: partial(_offer, each) for each in steps.BUILT_IN}
    )
    with st.popover("Open a file"):
        st.file_uploader("A lesson in Markdown", key=key, on_change=received, max_upload_size=1)
    st.download_button(
        "Download", file.write(page.settings.written), "lesson.md", "text/markdown", on_click="ignore"
    )


def _offer(lesson: Lesson, settings: LessonSettings) -> LessonSettings:
    """Undo does not outlast a reload, so the teacher's own work is never replaced without asking."""
    if settings.written.steps and settings.written not in (lesson, *steps.BUILT_IN):
        return replace(settings, offered=lesson)
    return replace(settings, written=lesson, chosen=0, offered=None)


def _confirm(page: Page[LessonSettings]) -> None:
    own, offered = page.settings.written, page.settings.offered
    if offered is None:
        return
    size = formats.counted(len(own.steps), "step")
    st.warning(
        escape.markdown(f"Replace your lesson of {size} with {quoted(offered.title)}? Download keeps a copy.")
    )
    with controls.row():
        controls.button(page, "Keep mine", assign(offered=None), type="primary")
        controls.button(page, "Replace it", assign(written=offered, chosen=0, offered=None))


def _opened(content: bytes, settings: LessonSettings) -> LessonSettings:
    lesson = file.parse(UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or "")
    if lesson.steps:
        settings = _offer(
            Lesson(lesson.title, tuple(replace(step, lines={}) for step in lesson.steps)), settings
        )
    try:
        for step in file.validate(lesson).steps:
            facts.settings_of(step)
    except InputError as problem:
        return with_notice(settings, f"The file has a mistake. {problem}")
    return settings


def _step_fields(page: Page[LessonSettings]) -> None:
    def changed(settings: LessonSettings, **parts: Any) -> LessonSettings:
        new = list(settings.written.steps)
        new[settings.chosen] = replace(new[settings.chosen], **parts)
        return _with_steps(settings, new, settings.chosen)

    def reword(part: str, settings: LessonSettings, words: str) -> LessonSettings:
        """Text arrives while it is being typed, so a space at its end must stay."""
        return changed(settings, **{part: words.strip() if part == "screen" else words})

    def ask(settings: LessonSettings, name: str, is_guess: bool) -> LessonSettings:
        return changed(settings, guess=name if is_guess else "", check="" if is_guess else name)

    def bound(part: str) -> dict[str, Any]:
        return controls.bind(page, part, getattr(step, part), partial(reword, part), Source.TEXT)

    step = replace(page.settings.written.steps[page.settings.chosen], lines={})
    st.text_input("Heading", **bound("title"))
    st.text_input("Screen: a link to any page", **bound("screen"))
    st.text_area("Question, in Markdown with \\$formulas\\$", height="content", **bound("question"))
    st.text_area("Answer", height="content", **bound("answer"))
    try:
        file.validate(Lesson(steps=(step,)))
        known = facts.on_screen(step)
        if known:
            st.html(readout.small("Filled in from the screen: " + " ".join(f"{{{name}}}" for name in known)))
        wording, is_guess = marking.choices(known, step.asked), bool(step.guess)
        with controls.row(align="bottom"):
            binding = controls.bind_list(page, "check", wording, step.asked, partial(ask, is_guess=is_guess))
            st.selectbox("Students check their own", format_func=wording.__getitem__, width=320, **binding)
            if step.asked:
                binding = controls.bind(page, "is-guess", is_guess, lambda now, on: ask(now, step.asked, on))
                st.toggle("As a guess, marked only at Reveal", **binding)
        settings = facts.settings_of(step)
    except InputError as problem:
        controls.error(problem)
        return
    with st.container(key="preview", gap="xsmall"):
        st.html(readout.small("Preview"))
        card.text(step.question, "question", step.page, settings)
        card.text(step.answer, "answer", step.page, settings)


def _hand_out(page: Page[LessonSettings]) -> None:
    lesson = page.settings.written
    try:
        file.validate(Lesson(steps=tuple(replace(step, lines={}) for step in lesson.steps)))
    except InputError as problem:
        st.html(readout.small(f"The lesson can't be played yet. {problem}"))
        return
    carried = {"lesson": steps.link_text(lesson)}
    with st.container(key="start"):
        card.step_link(
            lesson, page.settings.chosen, "Play from this step", carried, icon=":material/play_arrow:"
        )
    if carried["lesson"] == steps.OWN_DRAFT:
        st.info(
            "This lesson is too long for a link. Download it, and hand out the file: students open it on this page."
        )
        return
    with st.expander("Share the lesson as one link"):
        if share.is_local(share.address(page.name, "home")):
            st.html(readout.small(_ONE_ADDRESS))
        share.link_and_code(
            f"{share.address(page.name, lesson.steps[0].page)}?{urlencode({'step': lesson.key(0), **carried})}"
        )
