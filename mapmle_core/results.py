"""What a question can come back with: a value, the reason there is none, or a complaint about the input."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, TypeAlias, TypeVar

T = TypeVar("T")
Part = TypeVar("Part")


class InputError(ValueError):
    """Bad input. The message is plain text, fit to show to whoever gave the input."""


@dataclass(frozen=True)
class Unique(Generic[T]):
    """One best value, perhaps on the boundary."""

    value: T


@dataclass(frozen=True)
class NotUnique:
    """Several values tie. `ties` lists them when they are a few separate numbers."""

    reason: str
    ties: tuple[float, ...] = ()


@dataclass(frozen=True)
class Unbounded:
    """The density grows without limit."""

    reason: str


@dataclass(frozen=True)
class NotAttained:
    """The objective has a bound, but no parameter value reaches it."""

    reason: str


@dataclass(frozen=True)
class Undefined:
    """Any other quantity that does not exist, such as the mean of an improper posterior."""

    reason: str


Maximum: TypeAlias = Unique[T] | NotUnique | Unbounded | NotAttained
Interval: TypeAlias = tuple[tuple[float, float], ...]
IntervalKind: TypeAlias = Literal["hdi", "equal-tailed"]


def part_of(maximum: Maximum[T], part: Callable[[T], Part]) -> Maximum[Part]:
    """One coordinate of a joint maximum. If there is no one maximum, the reason is passed on."""
    return Unique(part(maximum.value)) if isinstance(maximum, Unique) else maximum
