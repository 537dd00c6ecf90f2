"""Points (x, y), in which x may be a date."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from mapmle_core._distributions.curve import Floats
from mapmle_core.results import InputError

MAX_POINTS = 100_000
MAX_SIZE = 1e50
_EPOCH = dt.datetime(1970, 1, 1)


@dataclass(frozen=True)
class Points:
    """If `is_dated`, x counts days from the start of 1970."""

    x: tuple[float, ...] = ()
    y: tuple[float, ...] = ()
    is_dated: bool = False
    x_name: str = "x"
    y_name: str = "y"

    @property
    def n(self) -> int:
        return len(self.x)

    @cached_property
    def arrays(self) -> tuple[Floats, Floats]:
        return np.array(self.x, float), np.array(self.y, float)


def points(x: ArrayLike, y: ArrayLike) -> Points:
    """x holds numbers or dates."""
    across, up = as_numbers("x", x), as_numbers("y", y)
    if across.ndim != 1 or up.ndim != 1 or _are_dates(np.asarray(y)):
        raise InputError("x must be one list of numbers or dates, and y one list of numbers.")
    if len(across) != len(up):
        raise InputError(f"There are {len(across):,} values of x but {len(up):,} of y.")
    return checked(across, up, _are_dates(np.asarray(x)))


def checked(x: Floats, y: Floats, is_dated: bool, x_name: str = "x", y_name: str = "y") -> Points:
    check_size(len(x))
    across, up = tuple(as_numbers("x", x).tolist()), tuple(as_numbers("y", y).tolist())
    if is_dated and across:
        moment(min(across)), moment(max(across))  # These raise if a date is beyond the calendar.
    return Points(across, up, is_dated, x_name, y_name)


def check_size(n: int) -> None:
    if n > MAX_POINTS:
        raise InputError(f"There are {n:,} points; the limit is {MAX_POINTS:,}.")


def as_numbers(name: str, values: ArrayLike) -> Floats:
    """Numbers as they are, and dates as days."""
    try:
        array = np.asarray(values)
        if _are_dates(array):
            array = (array.astype("datetime64[us]") - np.datetime64(_EPOCH)) / np.timedelta64(1, "D")
        if array.dtype.kind not in "biufO":
            raise TypeError
        numbers = array.astype(float)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"Every value of {name} must be a number.") from None
    if (missing := np.flatnonzero(np.isnan(numbers))).size:
        raise InputError(f"Value {missing[0] + 1:,} of {name} is missing. Leave that point out.")
    if (np.abs(numbers) > MAX_SIZE).any():
        raise InputError(f"Every value of {name} must lie between −{MAX_SIZE:g} and {MAX_SIZE:g}.")
    return numbers


def moment(days: float) -> dt.datetime:
    """A float holds a date to a few microseconds, so this rounds to the millisecond."""
    try:
        return _EPOCH + dt.timedelta(milliseconds=round(days * 86_400_000))
    except OverflowError:
        raise InputError("A date must lie in the years 1 to 9999.") from None


def date_text(days: float) -> str:
    return moment(days).isoformat().removesuffix("T00:00:00")


def _are_dates(array: np.ndarray) -> bool:
    return array.dtype.kind == "M" or (array.size > 0 and isinstance(array.flat[0], dt.date))
