"""The lesson and the common confusions, as data. Every number in an answer comes from the core."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    """One of the real pages in a set state. `name` is the step's link, so it never changes."""

    name: str
    title: str
    page: str
    query: str
    question: str
    answer: Callable[[], str]


LESSON: tuple[Step, ...] = ()
CONFUSIONS: tuple[Step, ...] = ()
