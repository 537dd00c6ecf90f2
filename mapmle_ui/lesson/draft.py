"""The lesson that a visitor is writing. It follows them from page to page, and page.js keeps it in their browser."""

from dataclasses import replace

import streamlit as st

from mapmle_ui.lesson import file
from mapmle_ui.lesson.file import Lesson, Step
from mapmle_ui.state.links import Params, as_query


def text() -> str:
    """The draft as a file, which is empty until there is one."""
    return str(st.session_state.get("draft", ""))


def current() -> Lesson:
    return file.parse(text())


def keep(written: str) -> None:
    """Raises InputError, and keeps the old draft, if this one is past a limit."""
    file.parse(written)
    st.session_state["draft"] = written


def add_screen(page: str, params: Params) -> None:
    lesson = current()
    query = as_query({key: text for key, text in params.items() if key not in file.PLAYING_KEYS})
    screen = f"/{'' if page == 'home' else page}?{query}"
    step = Step(
        f"Step {len(lesson.steps) + 1}", screen, params.get("question", ""), check=params.get("check", "")
    )
    keep(file.write(replace(lesson, steps=(*lesson.steps, step))))
