"""What a question can come back with: a value, the reason there is none, or a complaint about the input."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, TypeAlias, TypeVar

T = TypeVar("T")
Part = TypeVar("Part")


class InputError(ValueError):
    """Bad input. The message is plain text, fit to show to whoever gave the input.

    Examples
    --------
    >>> from mapmle_core import coin
    >>> coin.Flips(heads=-1, tails=2)
    Traceback (most recent call last):
    mapmle_core.results.InputError: The number of heads must be at least 0, not -1.
    """


@dataclass(frozen=True)
class Unique(Generic[T]):
    """A maximum at one place, perhaps on the boundary.

    Attributes
    ----------
    value
        Where the maximum is.

    Examples
    --------
    >>> from mapmle_core import coin
    >>> coin.fit(coin.Flips(2, 0), coin.Beta(2, 2)).mle
    Unique(value=1.0)
    """

    value: T


@dataclass(frozen=True)
class NotUnique:
    """A maximum for which several values tie.

    Attributes
    ----------
    reason : str
    ties : tuple of float
        The values that tie, when they are a few separate numbers.

    Examples
    --------
    >>> from mapmle_core import coin
    >>> coin.fit(coin.Flips(0, 0), coin.Beta(2, 2)).mle.reason
    'With no flips the likelihood is flat, so every θ ties.'
    """

    reason: str
    ties: tuple[float, ...] = ()


@dataclass(frozen=True)
class Unbounded:
    """No maximum, because the density grows without limit.

    Attributes
    ----------
    reason : str

    Examples
    --------
    >>> from mapmle_core import coin
    >>> isinstance(coin.fit(coin.Flips(2, 0), coin.Beta(0.5, 0.5)).map, Unbounded)
    True
    """

    reason: str


@dataclass(frozen=True)
class NotAttained:
    """No maximum, because the objective has a bound that no parameter value reaches.

    Attributes
    ----------
    reason : str

    Examples
    --------
    >>> from mapmle_core import classifier
    >>> isinstance(classifier.fit([-1, 1], ["no", "yes"], classifier.Gaussian(1)).mle, NotAttained)
    True
    """

    reason: str


@dataclass(frozen=True)
class Undefined:
    """Any other quantity that does not exist, such as the mean of an improper posterior.

    Attributes
    ----------
    reason : str

    Examples
    --------
    >>> from mapmle_core import durations
    >>> durations.Durations().mean
    Undefined(reason='There are no values to average yet.')
    """

    reason: str


Maximum: TypeAlias = Unique[T] | NotUnique | Unbounded | NotAttained
Interval: TypeAlias = tuple[tuple[float, float], ...]
IntervalKind: TypeAlias = Literal["hdi", "equal-tailed"]


def part_of(maximum: Maximum[T], part: Callable[[T], Part]) -> Maximum[Part]:
    """One coordinate of a joint maximum. If there is no one maximum, the reason is passed on."""
    return Unique(part(maximum.value)) if isinstance(maximum, Unique) else maximum


def defined(result: T | Undefined) -> T:
    """The result, for a caller that can't go on without it. If there is none, its reason is raised."""
    if isinstance(result, Undefined):
        raise InputError(result.reason)
    return result
