"""What comes of reading somebody's text or column: the data, and an account of every choice made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from mapmle_core.results import InputError

T = TypeVar("T")


class Ambiguous(InputError):
    """Input with two readings. Passing `option=` one of the keys of `choices` settles it."""

    def __init__(self, message: str, option: str, choices: Mapping[str, str]) -> None:
        super().__init__(message)
        self.option = option
        self.choices = choices  # each value of the option, with a few words that show what it would give


@dataclass(frozen=True)
class Skipped:
    """A row that was left out. `row` counts from 1, as a spreadsheet would number it."""

    row: int
    text: str
    reason: str


@dataclass(frozen=True)
class Reading(Generic[T]):
    data: T
    skipped: Sequence[Skipped] = ()
    notes: tuple[str, ...] = ()
