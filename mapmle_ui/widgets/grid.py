"""An editable table. Each column is a setting that holds its cells as typed, so no text is ever lost."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from itertools import zip_longest
from typing import Any

import streamlit as st

from mapmle_ui.state.page import Page, Source
from mapmle_ui.state.settings import S
from mapmle_ui.widgets import controls

Row = tuple[str, ...]


def rows_of(settings: S, names: Sequence[str]) -> list[Row]:
    """A link may give columns of different lengths. Their missing cells are empty."""
    return list(zip_longest(*(getattr(settings, name) for name in names), fillvalue=""))


def with_rows(settings: S, names: Sequence[str], rows: Sequence[Row]) -> S:
    columns: dict[str, Any] = {name: tuple(row[column] for row in rows) for column, name in enumerate(names)}
    return replace(settings, **columns)


def draw(
    page: Page[S], titles: Mapping[str, str], placeholder: Callable[[str, int], str] = lambda *_: ""
) -> None:
    """`titles` has each column's heading under its setting's name. `placeholder` says what an empty cell means."""
    names, rows = list(titles), rows_of(page.settings, list(titles))

    def typed(row: int, column: int, settings: S, text: str) -> S:
        now = rows_of(settings, names)
        now += [("",) * len(names)] * (row + 1 - len(now))
        now[row] = (*now[row][:column], text, *now[row][column + 1 :])
        return with_rows(settings, names, now)

    def remove(row: int, settings: S) -> S:
        now = rows_of(settings, names)
        return with_rows(settings, names, now[:row] + now[row + 1 :]) if len(now) > 1 else settings

    with st.container(key="grid", gap="xxsmall"):
        st.html(
            f'<p class="headings">{"".join(f"<span>{escape(title)}</span>" for title in titles.values())}</p>'
        )
        for row, cells in enumerate(rows):
            with st.container(horizontal=True, wrap=False, gap="xxsmall", key=f"grid-row-{row}"):
                for column, (name, title) in enumerate(titles.items()):
                    edit = partial(typed, row, column)
                    st.text_input(
                        f"{title}, row {row + 1}",
                        label_visibility="collapsed",
                        placeholder=placeholder(name, row),
                        **controls.bind(page, f"cell-{name}-{row}", cells[column], edit, Source.TEXT),
                    )
                look = {"icon": ":material/close:", "type": "tertiary", "disabled": len(rows) == 1}
                controls.button(page, f"Remove row {row + 1}", partial(remove, row), **look)
