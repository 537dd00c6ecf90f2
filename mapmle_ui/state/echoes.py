"""Tells a visitor's edit from the echo of a value that the server has already replaced.

The browser sends the values of all its widgets with each message. On a slow line, a second message can leave
before the answer to the first has arrived. Its old values then look like edits that undo the first.
"""


class Echoes:
    """The values that each widget may still show in a browser that lags behind the server."""

    def __init__(self) -> None:
        self._values: dict[str, list[object]] = {}
        self._in_doubt: set[str] = set()

    def note_assignment(self, key: str, old: object, new: object) -> None:
        self._values.setdefault(key, []).extend((old, new))
        self._in_doubt.discard(key)

    def note_report(self, key: str, value: object, is_behind: bool) -> None:
        """A report may have crossed an assignment, and then nobody knows which of the two the widget shows."""
        if key in self._values and (is_behind or self.may_be_echo(key, value)):
            self._in_doubt.add(key)

    def may_be_echo(self, key: str, value: object) -> bool:
        return value in self._values.get(key, [])

    def is_in_doubt(self, key: str) -> bool:
        return key in self._in_doubt

    def forget_values(self) -> None:
        """Call this when the browser has caught up."""
        self._values.clear()
