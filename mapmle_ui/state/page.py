"""One visitor's page: its current settings, the earlier ones for Undo, and the address bar.

Widgets ask for edits, and each run first applies them in the order in which they were made. The address bar
is written from the settings after an edit, and read into them when it changes by itself, as on Back.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from threading import Lock
from typing import Any, Generic

import streamlit as st

from mapmle_core import InputError
from mapmle_ui.state import fields, kept, links, revisions
from mapmle_ui.state.links import Link, Params
from mapmle_ui.state.settings import Edit, S, with_notice

_MOST_REMEMBERED = 30


class Source(IntEnum):
    """What made an edit. Edits that reach the server together were made in this order.

    Text is sent only when something else is touched, and page.js holds a tap back until all before it is done.
    """

    TEXT = 0
    SLIDER = 1
    CHOICE = 2
    BUTTON = 3


@dataclass(frozen=True)
class Slider(Generic[S]):
    """A slider of the setting `name`: where its thumb is, the edit for any position, and its value as text."""

    name: str
    label: str
    span: tuple[float, float, float]  # The lowest position, the highest, and the step.
    position: float
    edit_at: Callable[[float], Edit[S]]
    text: Callable[[S], str]
    is_prior: bool


class Page(Generic[S]):
    """`open_link` turns a link's keys into settings."""

    def __init__(self, name: str, open_link: Callable[[Params], S]) -> None:
        self.name = name
        self.open_link = open_link
        # On a page that can draw data, this edit gives an exercise fresh ones.
        self.new_problem: Edit[S] | None = None
        self.dialog: Callable[[], None] | None = None
        self.sliders: dict[str, Slider[S]] = {}  # The chart follows these. Each is under its widget's key.
        self._settings: S | None = None
        self._link: Link | None = None
        self._history: deque[S] = deque(maxlen=_MOST_REMEMBERED)
        self._pending: list[tuple[Source, Edit[S] | None]] = []  # None stands for Undo.
        self._lock = Lock()  # Streamlit starts a new run while the last one may still be going.
        self._address: Params = {}  # The link as it came.
        self._visits: dict[str, S] = {}
        self.is_edited = False  # False while the settings are as a link gave them.

    @property
    def settings(self) -> S:
        assert self._settings is not None
        return self._settings

    @property
    def link(self) -> Link:
        self._link = self._link or links.encode(self.settings)
        return self._link

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    @property
    def address(self) -> Params:
        """An untouched link stays as it came, and so adds no entry to the browser's history."""
        return self.link.params if self.is_edited else self._address

    def edit(self, change: Edit[S], source: Source = Source.BUTTON) -> None:
        """The one way to change the settings. If `change` raises InputError, they stay, with its message."""
        self._pending.append((source, change))

    def amend(self, change: Edit[S]) -> None:
        """A change that the visitor did not make, such as an answer from the room. Undo does not count it."""
        with self._lock:
            link, was_edited = self.link, self.is_edited
            self._show(change(self.settings))
            self.is_edited = was_edited or self.link != link

    def undo(self) -> None:
        self._pending.append((Source.BUTTON, None))

    def apply_edits(self) -> set[Source]:
        """Apply the edits that are waiting, and tell what made them."""
        with self._lock:
            pending, self._pending = sorted(self._pending, key=lambda edit: edit[0]), []
            for _, change in pending:
                if change:
                    self._apply(change)
                elif self._history:
                    self._show(replace(self._history.pop(), present=self.settings.present))
        return {source for source, _ in pending}

    def follow_address(self, afresh: bool = False) -> None:
        """Take on the link in the address bar.

        Unless `afresh`, settings seen before return whole, with the text as typed and data too large for their link.
        """
        params = st.query_params.to_dict()
        if afresh or self._settings is None or params not in (self.address, self.link.params):
            seen = None if afresh else self._visits.get(links.as_query(params))
            self.load(seen or self._open_address(params))
        self._address = params

    def load(self, settings: S) -> None:
        """Start afresh from the settings that the address stands for."""
        self._show(settings)
        self._history.clear()
        self.is_edited = False

    def expect(self, settings: S) -> Params:
        """The link at which these settings will open whole, even if their data are too large for it."""
        link = links.encode(settings)
        self._visits[link.query] = settings
        return link.params

    def publish(self) -> None:
        """Call this last in a run."""
        revisions.of_page().publish(self.address)
        query = links.as_query(self.address)
        self._visits.pop(query, None)
        self._visits[query] = self.settings
        if len(self._visits) > _MOST_REMEMBERED:
            del self._visits[next(iter(self._visits))]

    def _apply(self, change: Edit[S]) -> None:
        before = replace(self.settings, notices=())
        try:
            after = change(before)
        except InputError as problem:
            self._show(with_notice(before, str(problem)))
            return
        if after is before:
            return
        # Data compare by their counts, so only the link shows a change of their order.
        is_same = replace(after, present=before.present, notices=()) == before
        if not is_same or (after.present == before.present and links.encode(after) != self.link):
            self._history.append(before)
        self._show(after)

    def _show(self, settings: S) -> None:
        self._settings, self._link, self.is_edited = settings, None, True

    def _open_address(self, params: Params) -> S:
        settings = kept.opened(self.name, params, self.open_link)
        for field in fields.of(type(settings)).values():
            if len(st.query_params.get_all(field.key)) > 1:
                settings = with_notice(
                    settings, f"The link gives “{field.key}” more than once; the last was used."
                )
        return settings


def visited() -> dict[str, Page[Any]]:
    """Each page that this visitor has opened so far."""
    pages: dict[str, Page[Any]] = st.session_state.setdefault("pages", {})
    return pages


def open_page(name: str, open_link: Callable[[Params], S]) -> Page[S]:
    """The visitor's page of this name, brought up to date with their edits and the address bar."""
    last = visited().get(st.session_state.get("page", ""))
    page = visited().setdefault(name, Page(name, open_link))
    if last and last is not page:
        last.apply_edits()
        last.dialog = None
    # Back is sent with no widgets, so any edit that comes with a new address was made after it.
    if revisions.of_page().has_navigated(to_another_page=last is not page):
        page.follow_address()
    page.apply_edits()
    st.session_state["page"] = name
    return page


def left_at(name: str) -> Params | None:
    """The keys of the link at which the visitor left this page, if they have been there."""
    return visited()[name].link.params if name in visited() else kept.address(name)
