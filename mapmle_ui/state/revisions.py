"""Tells a visitor's edit from an old value that crossed an answer on the line.

Each message from the browser holds the values of all its widgets, and its address. Each run ends by stamping a
revision into a hidden widget, so the message holds that too. An edit is whatever differs from what the browser
held at that revision.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

_UNKNOWN = object()
_MOST_ON_THEIR_WAY = 8


@dataclass
class Mirror:
    """One value in the browser: what it last held, and what is on its way there, each with its revision."""

    held: object = _UNKNOWN
    sent: list[tuple[int, object]] = field(default_factory=list)

    @property
    def expected(self) -> object:
        """What the browser will hold once everything has arrived."""
        return self.sent[-1][1] if self.sent else self.held

    def is_edited(self, value: object, revision: int) -> bool:
        """Take note that the browser held `value` at `revision`, and tell whether the visitor put it there."""
        while self.sent and self.sent[0][0] <= revision:
            _, self.held = self.sent.pop(0)
        # A run's stamp comes last, so the browser can have the expected value before its revision.
        is_edited = value != self.held and value != self.expected
        self.held = value
        return is_edited


class Revisions:
    """The widgets under one stamp, whose key is `stamp_key`. A dialog runs by itself, so it has its own."""

    def __init__(self, stamp_key: str) -> None:
        self._stamp_key = stamp_key
        self._revision = 0
        self._delivered = 0  # What was sent up to this revision is sure to arrive.
        self._widgets: dict[str, Mirror] = {}
        self._on_edit: dict[str, Callable[[Any], None]] = {}

    def bind(self, key: str, shown: object, on_edit: Callable[[Any], None]) -> dict[str, Any]:
        """The arguments that make a widget show `shown`, and call `on_edit` with what the visitor changes it to."""
        mirror = self._widgets.setdefault(key, Mirror())
        self._on_edit[key] = on_edit
        if self.send(mirror, shown, st.session_state.get(key, _UNKNOWN)):
            st.session_state[key] = shown
        return {"key": key, "on_change": self.receive}

    def send(self, mirror: Mirror, value: object, reported: object) -> bool:
        """Whether `value` must go to the browser. Sending it at every run would pull a widget from under the hand."""
        may_be_lost = bool(mirror.sent) and mirror.sent[-1][0] > self._delivered
        if value == reported and value == mirror.expected and not may_be_lost:
            return False
        mirror.sent.append((self._revision + 1, value))
        return True

    def receive(self) -> None:
        """Streamlit calls this before a run, if a widget or the stamp differs from the server's copy."""
        # Reading key by key would let the next message interrupt this halfway.
        message: dict[Any, Any] = st.session_state.to_dict()
        stamp = str(message.get(self._stamp_key))
        self._read(message, int(stamp) if stamp.isdecimal() else 0)

    def stamp(self) -> None:
        """Call this after the last widget."""
        text = st.session_state[self._stamp_key] = str(self._revision + 1)
        self._revision = self._delivered = self._revision + 1
        st.text_input("Revision", text, key=self._stamp_key, on_change=self.receive)

    def _read(self, message: dict[str, Any], revision: int) -> None:
        for key, mirror in list(self._widgets.items()):
            if key not in message:  # The widget has left the page.
                del self._widgets[key], self._on_edit[key]
            elif mirror.is_edited(message[key], revision):
                self._on_edit[key](message[key])


class PageRevisions(Revisions):
    """The page's widgets and, by the same rule, the address bar."""

    def __init__(self) -> None:
        super().__init__("revision")
        self.runs = 0  # So many have reached their end.
        self._address = Mirror()
        self._known_address: object = _UNKNOWN  # The last that was dealt with, whether new or old.
        self._written: deque[object] = deque(maxlen=_MOST_ON_THEIR_WAY)  # Addresses for the present page.
        self._strays: list[object] = []  # Those for the last page, which can arrive after Back has left it.
        self._may_have_strayed = False

    def has_navigated(self, to_another_page: bool) -> bool:
        """Whether the visitor has changed the address, by Back or by a link. Ask once in a run."""
        address = st.query_params.to_dict()
        if address == self._known_address and not to_another_page:
            return False
        self._known_address = self._address.held = address
        if to_another_page:
            self._may_have_strayed = bool(self._address.sent)
            self._strays = [each for each in self._written if each]
            self._written.clear()
            self._address.sent.clear()
        elif address in self._strays:
            return False
        # Such a message has no stamp, and may have cut short the answer to the last.
        self._delivered = 0
        return True

    def publish(self, address: dict[str, str]) -> None:
        """Write the address bar, and end the run with its stamp."""
        # Covering a stray is not counted as sent. Every later page would then write too, and so risk another.
        if self.send(self._address, address, st.query_params.to_dict()) or self._may_have_strayed:
            st.query_params.from_dict(address)
            self._written.append(address)
        self._may_have_strayed = False
        self._known_address = address
        self.stamp()
        self.runs += 1

    def _read(self, message: dict[str, Any], revision: int) -> None:
        super()._read(message, revision)
        address = st.query_params.to_dict()
        if self._address.is_edited(address, revision):
            self._known_address = _UNKNOWN
        elif self._known_address is not _UNKNOWN:
            self._known_address = address


def of_page() -> PageRevisions:
    revisions: PageRevisions = st.session_state.setdefault("revisions", PageRevisions())
    return revisions


def of_dialog() -> Revisions:
    revisions: Revisions = st.session_state.setdefault("dialog-revisions", Revisions("dialog-revision"))
    return revisions
