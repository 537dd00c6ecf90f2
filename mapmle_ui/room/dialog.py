"""The dialog behind Ask the room: the code for all to see, and the choice of an activity."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from mapmle_core import InputError
from mapmle_ui import topic
from mapmle_ui.lesson import marking
from mapmle_ui.room import flips, guess, panel, store, survey, teacher
from mapmle_ui.room.limits import ROOM_HOURS
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import S
from mapmle_ui.text import readout
from mapmle_ui.widgets import controls, share

_LOCAL = (
    "Phones can't reach this address, which is only this computer's. Open the app at its Network URL, or use a "
    "hosted copy. To try the room alone, open its link in a second tab."
)


def button(page: Page[S], **options: Any) -> None:
    """The room opens at the press, so that the page behind the dialog has it too."""

    def press() -> None:
        with suppress(InputError):  # The dialog says why.
            teacher.open_room()
        controls.show_dialog(page, partial(_dialog, page))

    st.button("Ask the room", on_click=press, icon=":material/groups:", **options)


def is_offered(page: Page[S]) -> bool:
    """In the top bar, that is. Under Share it always is."""
    settings = page.settings
    return bool(settings.step or settings.question or settings.hidden or settings.check or teacher.key())


def _dialog(page: Page[S]) -> None:
    dismiss = partial(controls.show_dialog, page, None)
    controls.dialog("Ask the room", partial(_contents, page), width="large", on_dismiss=dismiss)


def _contents(page: Page[S]) -> None:
    controls.rerun_after_edits(page)
    try:
        code = teacher.code()
        if code is None:
            teacher.open_room()  # It failed at the press, so this says why, or else works now.
            st.rerun()
        left, right = st.columns(2, gap="large")
        with left:
            _invitation(page, code)
        with right:
            _activities(page, code)
            _closing(page, code)
    except InputError as problem:
        controls.error(problem)


def _invitation(page: Page[S], code: str) -> None:
    """The style sheet holds the QR code back until the browser has reached the room as a phone would."""
    address = panel.join_address(page)
    image = f'<div class="room-qr">{panel.qr_code(address, code)}</div>'
    if share.is_local(address):
        st.warning(_LOCAL)
        image = readout.folded("Show the QR code anyway", image)
    phones = store.shared().news(code, 0).phones
    st.html(
        f'{panel.UNREACHED}<div class="room-invitation">{image}{panel.how_to_join(address, code)}'
        f'<p class="room-count"><b class="room-phones">{phones}</b> joined</p>'
        '<button type="button" class="room-earlier" hidden></button></div>'  # static/projector.js fills it in.
    )


def _activities(page: Page[S], code: str) -> None:
    forms = {"Guess": _guess}
    if page.name == "coin":
        forms["Everyone flips"] = _flips
    if page.name in survey.EXAMPLES:
        forms["Be the data"] = _survey
    chosen = st.segmented_control(
        "Activity",
        list(forms),
        default="Guess",
        required=True,
        label_visibility="collapsed",
        key="room-activity",
    )
    try:
        if forms[chosen or "Guess"](page, code):
            controls.show_dialog(page, None)
            st.rerun()
    except InputError as problem:
        controls.error(problem)


def _guess(page: Page[S], code: str) -> bool:
    """Like the other forms, it tells whether its activity has just started."""
    settings, words, check = page.settings, page.settings.question, page.settings.check
    st.markdown("Each phone answers the question. **Reveal** marks the answers and shows them on the chart.")
    if not settings.step:
        words = st.text_input(
            "Question", words, max_chars=300, placeholder="Work it out.", key="room-question"
        )
    if not (settings.step and check):
        choices = marking.choices(topic.of(page.name).named(settings), check)
        first = check or ("map" if "map" in choices and not settings.step else "")
        check = st.selectbox(
            "The right answer is",
            list(choices),
            list(choices).index(first),
            choices.__getitem__,
            filter_mode=None,
            key="room-check",
        )
    if not st.button("Start", type="primary"):
        return False
    teacher.end(page, code)
    page.edit(lambda now: replace(now, question=words, check=check, answers="hidden"))
    page.apply_edits()
    guess.start_afresh(page, store.shared(), code)
    return True


def _flips(page: Page[S], code: str) -> bool:
    st.markdown("Each phone flips one coin, whose bias is secret. The chart shows everyone's MLE and MAP.")
    size = st.segmented_control(
        "Flips for each phone", flips.SIZES, default=5, required=True, key="room-size"
    )
    if not st.button("Start", type="primary"):
        return False
    teacher.start(page, code, flips.new(teacher.screen(page), size or 5))
    with suppress(InputError):  # A Beta beyond that form's limits keeps its own.
        page.amend(flips.by_strength)
    return True


def _survey(page: Page[S], code: str) -> bool:
    from mapmle_ui.topics.durations.settings import UNITS_OR_NONE

    st.markdown("Each phone sends one value, and the values become this page's data.")
    words = st.text_input(
        "Question for the phones", survey.EXAMPLES[page.name], max_chars=300, key="room-words"
    )
    choices, unit = survey.usual_choices(page.name, page.settings), getattr(page.settings, "unit", "")
    if choices:
        usual = ", ".join(choices)
        typed = st.text_input("Choices, with commas between them", usual, key="room-choices")
        if typed != usual:  # The page's own may have commas inside.
            choices = [" ".join(part.split()) for part in typed.split(",") if part.strip()]
    elif page.name == "durations":
        units, unit = list(UNITS_OR_NONE), "min" if unit == "h" else unit  # Whole numbers are easier to type.
        unit = st.selectbox(
            "Answers in",
            units,
            units.index(unit),
            UNITS_OR_NONE.__getitem__,
            filter_mode=None,
            key="room-unit",
        )
    if not st.button("Start", type="primary"):
        return False
    if not words.strip():
        raise InputError("Type a question for the phones.")
    teacher.start(
        page, code, survey.new(page.name, page.settings, teacher.screen(page), words, choices, unit)
    )
    return True


def _closing(page: Page[S], code: str) -> None:
    def close() -> None:
        teacher.close_room(page, code)
        page.dialog = None

    st.space()
    with st.expander("When the lesson is over"):
        st.markdown(
            f"Closing the room deletes it from the server, as happens anyway after {ROOM_HOURS} hours."
        )
        panel.button("Close the room", close, page)
