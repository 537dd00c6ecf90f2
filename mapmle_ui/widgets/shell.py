"""What surrounds every page: its links, its notices, and the board that holds controls and chart."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, wraps
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mapmle_ui.lesson import card
from mapmle_ui.routes import page_names, script
from mapmle_ui.state.fields import Field
from mapmle_ui.state.page import State, open_page, visited
from mapmle_ui.text import escape
from mapmle_ui.widgets import controls, share


@dataclass(frozen=True)
class Board:
    """Controls beside the chart; on a phone the order is data, stage, prior."""

    data: DeltaGenerator
    stage: DeltaGenerator
    prior: DeltaGenerator


def start(page: str, title: str, fields: Mapping[str, Field]) -> State:
    """Call first on each page. `page` is its file's name, which is also its route."""
    st.set_page_config(page_title=f"{title} · MLE/MAP explorer", page_icon="🪙", layout="wide")
    state = open_page(page, fields, lambda params: card.expand(page, params))
    st.html(f"<style>{_css('style.css')}{_css('presenter.css') * state['present']}</style>")
    _top_bar(state)
    with st.container(key="notices"):
        for notice in state.notices:
            st.warning(escape.markdown(notice))
        card.show(state)
    return state


def board(title: str) -> Board:
    with st.container(key="board"):
        data = st.container(key="data", gap="xsmall")
        stage = st.container(key="stage", gap="xsmall")
        prior = st.container(key="prior", gap="xsmall")
    data.title(title, anchor=False)
    return Board(data, stage, prior)


def live(state: State) -> Callable[[Callable[[], None]], None]:
    """Run the decorated function now, and again by itself when one of its widgets changes.

    It holds the sliders, the chart and the tabs, so that moving a slider skips the rest of the page.
    The address bar is written after it.
    """

    def run(body: Callable[[], None]) -> None:
        @st.fragment
        @wraps(body)
        def fragment() -> None:
            state.sliders = {}
            body()
            state.publish()

        fragment()

    return run


def _top_bar(state: State) -> None:
    with controls.row("top"):
        if not (state["present"] or st.context.is_embedded):
            with controls.row("nav"):
                for page, name in page_names().items():
                    if page == state.page:
                        st.html(f'<span class="here" aria-current="page">{name}</span>', width="content")
                    else:
                        page_link(page, name)
        if state.page != "home":
            _buttons(state)


def page_link(page: str, label: str) -> None:
    """The link carries the page's last state, which tells coming back from asking for a fresh page."""
    left = visited().get(page)
    st.page_link(
        script(page), label=label, query_params=left.link.params if left and page != "home" else None
    )


def _buttons(state: State) -> None:
    presenting = state["present"]
    controls.button(
        state,
        "Exit" if presenting else "Present",
        lambda: state.update(present=not presenting),
        icon=":material/close_fullscreen:" if presenting else ":material/co_present:",
        type="tertiary",
        key="present",
    )
    if controls.button(state, "Share", icon=":material/share:", key="share"):
        share.dialog(state)


@cache
def _css(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")
