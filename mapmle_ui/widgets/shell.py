"""What surrounds every page: the top bar, the notices, and the board that holds controls and chart."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mapmle_ui.charts import live
from mapmle_ui.charts.scene import Scene
from mapmle_ui.lesson import card, steps
from mapmle_ui.room import dialog as room_dialog
from mapmle_ui.room import panel
from mapmle_ui.routes import GROUPS, page_names, script
from mapmle_ui.state.links import Params
from mapmle_ui.state.page import Page, Source, left_at, open_page, visited
from mapmle_ui.state.settings import S, assign
from mapmle_ui.text import escape
from mapmle_ui.topic import Topic
from mapmle_ui.topic import of as topic_of
from mapmle_ui.widgets import browser, controls, share


@dataclass(frozen=True)
class Board:
    """The places on a page, in the order that a phone shows them. A wider screen has the stage on the right."""

    undo: DeltaGenerator
    notices: DeltaGenerator
    room: DeltaGenerator
    data: DeltaGenerator
    tools: DeltaGenerator
    simulator: DeltaGenerator
    caption: DeltaGenerator
    views: DeltaGenerator
    stage: DeltaGenerator
    form: DeltaGenerator
    sliders: DeltaGenerator
    extras: DeltaGenerator


def start(name: str, title: str | Callable[[S], str], topic: Topic[S]) -> tuple[Page[S], Board]:
    """Call first on each page. `name` is its file's name, which is also its route."""
    page = open_page(name, partial(_opened, name, topic))
    title = title if isinstance(title, str) else title(page.settings)
    st.set_page_config(page_title=f"{title} · MLE/MAP explorer", page_icon="🪙", layout="wide")
    browser.attach(page, card.folded_places)
    undo = _top_bar(page, title)
    notices = st.container(key="notices")
    with st.container(key="board"):
        left, middle, right = (st.container(key=key, gap="xsmall") for key in ("inputs", "picture", "prior"))
    return page, Board(
        undo,
        notices,
        room=left.container(key="room", gap="xsmall"),
        data=left.container(key="data", gap="xsmall"),
        tools=left.container(key="tools", horizontal=True, vertical_alignment="center", gap="xsmall"),
        simulator=left.container(key="simulator"),
        caption=middle.container(key="caption"),
        views=middle.container(key="views"),
        stage=middle.container(key="stage", gap="xsmall"),
        form=right.container(key="form", gap="xsmall"),
        sliders=right.container(key="sliders", gap="xsmall"),
        extras=right.container(key="extras", gap="xsmall"),
    )


def explore(
    page: Page[S],
    board: Board,
    scene: Callable[[S], Scene],
    sliders: Callable[[Page[S]], None] | None = None,
    fill_tab: Callable[[], None] | None = None,
    on_pick: Callable[[S, str], S] | None = None,
) -> None:
    """Call last on a page with a chart. It draws the sliders, and the chart and the open tab that follow them."""

    def body() -> None:
        if sliders:
            with board.sliders:
                sliders(page)
        with board.stage:
            live.show(page, partial(panel.scene, scene), follows=sliders is not None, on_pick=on_pick)
        if fill_tab:
            fill_tab()

    finish(page, board, body)


def finish(page: Page[S], board: Board, body: Callable[[], None]) -> None:
    """Run `body` now, and again by itself when a slider moves. Any other edit runs the whole page."""

    @st.fragment
    def fragment() -> None:
        controls.rerun_after_edits(page, but_for=Source.SLIDER)
        page.sliders = {}
        if page.name != "home":
            look: dict[str, Any] = {"icon": ":material/undo:", "type": "tertiary"}
            board.undo.button("Undo", "undo", on_click=page.undo, disabled=not page.can_undo, **look)
        with board.room:
            panel.show(page)
        with board.notices:
            for notice in page.settings.notices:
                st.warning(escape.markdown(notice))
            card.show(page)
        body()
        page.publish()
        browser.receipt(page)

    fragment()
    if page.dialog:
        page.dialog()


def view_switch(page: Page[S], board: Board, views: Mapping[str, str]) -> None:
    """What the chart shows. Most views give answers away, so there is no choice while those are hidden."""
    if not page.settings.hidden:
        with board.views:
            controls.switch(page, "view", "View", views, label_visibility="collapsed", wrap=False)


def page_link(name: str, label: str, disabled: bool = False) -> None:
    """The link carries the page's last settings, which tells coming back from asking for a fresh page."""
    params = None if name == "home" or disabled else left_at(name)
    st.page_link(script(name), label=label, query_params=params, disabled=disabled)


def lead_to(name: str, **values: Any) -> None:
    """Go to another page, with these of its settings."""
    topic = topic_of(name)
    page = visited().setdefault(name, Page(name, partial(_opened, name, topic)))
    st.switch_page(script(name), query_params=page.expect(topic.settings(**values)))


def _opened(name: str, topic: Topic[S], params: Params) -> S:
    return topic.open(steps.expand(name, params))


def _menu(current: str) -> None:
    """Home comes first, with any page that is in no group yet."""
    names = page_names()
    loose = [name for name in names if not any(name in group for group in GROUPS.values())]
    with st.container(key="menu", gap=None):
        for heading, pages in (("", loose), *GROUPS.items()):
            if heading:
                st.html(f'<p class="group-name">{heading}</p>')
            for name in pages:
                page_link(name, names[name], disabled=name == current)


def _top_bar(page: Page[S], title: str) -> DeltaGenerator:
    """One line: the menu of pages, the title and the page's buttons. The result is the place for Undo."""
    presenting = page.settings.present
    with st.container(key="top", horizontal=True, wrap=False, vertical_alignment="center", gap="small"):
        if not (presenting or st.context.is_embedded):
            with st.popover("Pages", icon=":material/menu:", type="tertiary", key=f"pages-{page.name}"):
                _menu(page.name)
        st.title(title, anchor=False)
        undo = st.container(width="content")
        if page.name != "lesson" and room_dialog.is_offered(page):
            room_dialog.button(page, type="tertiary", key="ask-the-room")
        if page.name not in ("home", "lesson"):
            label, icon = ("Exit", "close_fullscreen") if presenting else ("Present", "co_present")
            look = {"icon": f":material/{icon}:", "type": "tertiary", "key": label.lower()}
            controls.button(page, label, assign(present=not presenting), **look)
            controls.dialog_button(
                page,
                "Share",
                partial(share.dialog, page, room_dialog.button),
                icon=":material/share:",
                type="tertiary",
                key="share",
            )
    return undo
