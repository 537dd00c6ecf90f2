"""One visitor's values for one page, kept in step with the address bar.

The values are the truth. Widgets show them and report edits; the address bar is written from them after an
edit, and read into them when it changes by itself (a new link, Back, Forward).
"""

from collections.abc import Callable, Mapping
from copy import copy
from typing import Any

import streamlit as st

from mapmle_ui.state import fields, links
from mapmle_ui.state.fields import Field
from mapmle_ui.state.links import Link, Params
from mapmle_ui.state.memo import Memo

_MOST_VISITS = 30
_MOST_UNDOS = 30

_ON_EVERY_PAGE = {
    "tab": fields.text("", 30),
    "step": fields.text("", 30),
    "question": fields.text("", 300),
    "answers": fields.choice(None, ("hidden", "shown")),
    "present": fields.flag(),
    "exact": fields.flag(),
    "own_prior": fields.local(False),
}


class State:
    def __init__(self, page: str, page_fields: Mapping[str, Field]) -> None:
        self.page = page
        self.fields = {**page_fields, **_ON_EVERY_PAGE}
        self.values: dict[str, Any] = links.decode(self.fields, {})[0]
        self.revision = 0  # counts changes of any value
        self.loads = 0  # counts links, examples and presets, after which sliders return to their usual range
        self.notices: list[str] = []
        self.undos: list[dict[str, Any]] = []
        # Each slider on screen: its widget key, its field, and what its position means.
        self.sliders: dict[str, tuple[str, Callable[[float], Any]]] = {}
        self.memo = Memo()
        self._address: Params | None = None
        self._visits: dict[str, dict[str, Any]] = {}
        self._link: Link | None = None
        self._touched = False
        self._unpublished = False

    def __getitem__(self, key: str) -> Any:
        return self.values[key]

    @property
    def hidden(self) -> bool:
        return bool(self["answers"] == "hidden")

    @property
    def link(self) -> Link:
        self._link = self._link or links.encode(self.fields, self.values)
        return self._link

    @property
    def prior_values(self) -> dict[str, Any]:
        return {
            key: self[key] for key, field in self.fields.items() if field.is_prior and field.when(self.values)
        }

    def having(self, **changes: Any) -> "State":
        """A throwaway copy with other values, for a held slider or a pinned prior."""
        other = copy(self)
        other.values, other._link = {**self.values, **changes}, None
        return other

    def touch(self) -> None:
        """Note that a widget caused this run. The browser may then still be sending an outdated address."""
        self._touched = True

    def update(self, **changes: Any) -> None:
        """An edit by the visitor."""
        if any(self.fields[key].is_prior for key in changes):
            changes.setdefault("own_prior", True)
        self.derive(**changes)
        self.notices = []
        self.revision += 1
        self._touched = self._unpublished = True

    def replace(self, **changes: Any) -> None:
        """An edit that Undo can take back."""
        self.undos = [*self.undos[1 - _MOST_UNDOS :], {key: self[key] for key in changes}]
        self.update(**changes)

    def preset(self, **changes: Any) -> None:
        """Several settings at once, chosen by name."""
        self.loads += 1
        self.update(**changes)

    def undo(self) -> None:
        self.update(**self.undos.pop())

    def derive(self, **changes: Any) -> None:
        """Set values that follow from others."""
        self.values, self._link = {**self.values, **changes}, None

    def follow_address(self, expand: Callable[[Params], Params], arriving: bool) -> None:
        """Take on the link in the address bar, unless it is only the echo of this state."""
        params = st.query_params.to_dict()
        if self._touched and not arriving:
            return
        if params != self._address and (self._address is None or params != self.link.params):
            # A state seen before returns whole, with the text as typed and data too large for its link.
            seen = self._visits.get(links.as_query(params))
            self.values, self.notices = (seen, []) if seen else links.decode(self.fields, expand(params))
            self.notices += [
                f"The link gives “{key}” more than once; the last was used."
                for key in params.keys() & self.fields.keys()
                if len(st.query_params.get_all(key)) > 1
            ]
            self._link, self.undos, self._unpublished = None, [], False
            self.revision += 1
            self.loads += 1
        self._address = params

    def publish(self) -> None:
        """Write edits to the address bar. An untouched link stays as it came, and adds no history entry."""
        if self._unpublished and self.link.params != self._address:
            self._address = self.link.params
            st.query_params.from_dict(self._address)
        if self._address is not None and not self.notices:
            query = links.as_query(self._address)
            self._visits.pop(query, None)
            self._visits[query] = self.values
            if len(self._visits) > _MOST_VISITS:
                del self._visits[next(iter(self._visits))]
        self._touched = self._unpublished = False


def visited() -> dict[str, State]:
    """This visitor's state of each page opened so far."""
    states: dict[str, State] = st.session_state.setdefault("pages", {})
    return states


def open_page(page: str, page_fields: Mapping[str, Field], expand: Callable[[Params], Params]) -> State:
    if page not in visited():
        visited()[page] = State(page, page_fields)
    state = visited()[page]
    state.follow_address(expand, arriving=st.session_state.get("page") != page)
    st.session_state["page"] = page
    return state
