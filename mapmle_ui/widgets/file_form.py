"""The File dialog's controls: a preview marked with roles, pickers, questions and doubts."""

import datetime as dt
import html
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from mapmle_core import Ambiguous
from mapmle_core.reading import Choice
from mapmle_core.tables import Table
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.widgets import controls

OnAnswer = Callable[[str, Any], None]  # Takes an option and its new value.
_MOST_BUTTONS = 7
_MOST_COLUMNS = 30
_PREVIEW_ROWS = 3
_MOST_DOUBTS = 2


def preview(table: Table, roles: Mapping[str, str]) -> None:
    """The first rows. The columns in use come first, so that a phone shows them."""
    names = list(dict.fromkeys([*roles, *table.names]))[:_MOST_COLUMNS]
    marks = {name: f"<small>{html.escape(role)}</small>" for name, role in roles.items()}
    head = "".join(f'<th scope="col">{marks.get(name, "")}{html.escape(name[:40])}</th>' for name in names)
    rows = [dict(zip(table.names, row, strict=True)) for row in table.preview(_PREVIEW_ROWS)]
    body = "".join(
        f"<tr>{''.join(f'<td>{html.escape(row[x][:40])}</td>' for x in names)}</tr>" for row in rows
    )
    used = f'<colgroup><col class="used" span="{len(roles)}"></colgroup>' if roles else ""
    size = f"{formats.counted(table.n_rows, 'row')} and {formats.counted(len(table.names), 'column')}"
    st.html(
        '<div class="table file-preview" tabindex="0" role="region" aria-label="The first rows">'
        f"<table>{used}<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>{readout.small(size)}"
    )


def picker(choice: Choice, on_answer: OnAnswer, **options: Any) -> None:
    wording, label, value = dict(choice.alternatives), escape.markdown(choice.label), choice.value
    key = f"file-{choice.option}-{hash(tuple(wording.items())):x}"

    def answered(new: Any) -> None:
        on_answer(choice.option, tuple(new) if isinstance(new, list) else str(new or ""))

    if choice.form == "date":
        shown = dt.date.fromisoformat(str(value)) if value else None
        binding = controls.bind_widget(key, shown, answered)
        st.date_input(label, None, dt.date(1500, 1, 1), dt.date(2200, 1, 1), format="YYYY-MM-DD", **binding)
    elif choice.form == "several":
        values = list(value) if isinstance(value, tuple) else [value] if value else []
        binding = controls.bind_widget(key, values, answered)
        if len(wording) > _MOST_BUTTONS or choice.option == "features":  # A list shows their order, x first.
            st.multiselect(label, list(wording), format_func=wording.__getitem__, **binding)
        else:
            words = {each: escape.markdown(text) for each, text in wording.items()}
            st.pills(label, list(words), selection_mode="multi", format_func=words.__getitem__, **binding)
    else:
        binding = controls.bind_widget(key, value, answered)
        st.selectbox(
            label, list(wording), format_func=lambda each: wording.get(each, each), **binding, **options
        )


def ask(question: Ambiguous, on_answer: OnAnswer) -> None:
    """One question, with a preview of each reading and no answer chosen."""
    choices = question.choices
    with st.container(key="file-question"):
        if question.form == "several" or len(choices) > _MOST_BUTTONS:
            picker(
                Choice(question.option, str(question), None, choices, question.form), on_answer, index=None
            )
            return
        key = f"file-question-{hash(tuple(choices.items())):x}"
        binding = controls.bind_widget(key, None, lambda value: on_answer(question.option, value))
        st.radio(
            escape.markdown(str(question)),
            list(choices),
            None,
            lambda x: escape.markdown(choices[x]),
            **binding,
        )


def doubts(listed: tuple[Ambiguous, ...], on_answer: OnAnswer) -> None:
    """Each has a button for each reading. Settling one makes room for the next."""
    for place, doubt in enumerate(listed[:_MOST_DOUBTS]):
        with st.container(key=f"file-doubt-{place}"):
            st.html(f"<b>{html.escape(str(doubt))}</b>")
            for rank, (value, words) in enumerate(doubt.choices.items()):
                st.button(
                    escape.markdown(words),
                    f"file-doubt-{doubt.option}-{hash((value, words)):x}",
                    on_click=on_answer,
                    args=(doubt.option, value),
                    icon=":material/radio_button_unchecked:" if rank else ":material/radio_button_checked:",
                    type="tertiary",
                )
    if len(listed) > _MOST_DOUBTS:
        st.caption(
            f"{formats.counted(len(listed) - _MOST_DOUBTS, 'more doubt')} will show once one is settled."
        )
