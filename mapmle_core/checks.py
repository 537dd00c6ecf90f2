"""Argument checks whose messages name the value, the rule and the limit."""

import math
from collections.abc import Collection
from numbers import Real

from mapmle_core.limits import MAX_COUNT
from mapmle_core.results import InputError


def quoted(text: object, most: int = 40) -> str:
    """Somebody's text in quotation marks, cut short enough for a message."""
    shown = " ".join(str(text)[: 4 * most].split())
    return f"“{shown}”" if len(shown) <= most else f"“{shown[:most]}…”"


def number(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> float:
    """`value` as a finite float from `low` to `high`, both included."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise InputError(f"{name} must be a number, not {quoted(value)}.")
    try:
        result = float(value)
    except OverflowError:
        raise InputError(f"{name} is too large to compute with.") from None
    if not math.isfinite(result):
        raise InputError(f"{name} must be a finite number, not {result}.")
    if result < low:
        raise InputError(f"{name} must be at least {_bound(low)}, not {result:.15g}.")
    if result > high:
        raise InputError(f"{name} must be at most {_bound(high)}, not {result:.15g}.")
    return result


def count(name: str, value: object, low: int = 0, high: int = MAX_COUNT) -> int:
    """`value` as a whole number from `low` to `high`, both included."""
    result = number(name, value, low, high)
    if not result.is_integer():
        raise InputError(f"{name} must be a whole number, not {result!r}.")
    return int(result)


def probability(name: str, value: object) -> float:
    """`value` as a float strictly between 0 and 1."""
    result = number(name, value)
    if not 0 < result < 1:
        raise InputError(f"{name} must lie strictly between 0 and 1, not {result:.15g}.")
    return result


def choice(name: str, value: object, options: Collection[str]) -> None:
    if not isinstance(value, str) or value not in options:
        raise InputError(f"{name} must be one of {', '.join(options)}; not {quoted(value)}.")


def credible_request(mass: object, kind: object) -> float:
    """Check the arguments that every `credible` method takes, and return the mass."""
    choice("The kind of interval", kind, ("hdi", "equal-tailed"))
    return probability("The interval's mass", mass)


def ordered(is_ordered: bool) -> None:
    """Refuse to replay data whose order is unknown."""
    if not is_ordered:
        raise InputError("Only the totals of these data are known, not the values in their order.")


def _bound(limit: float) -> str:
    return f"{limit:,.0f}" if float(limit).is_integer() and abs(limit) <= 1e15 else f"{limit:g}"
