"""A page's numbers, each named once. The readout, the table, the exports, lessons and Check all read these."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from typing import Any, Literal

from mapmle_core import NotUnique, Undefined, Unique
from mapmle_core.results import Interval
from mapmle_ui.text import formats
from mapmle_ui.text.readout import Stat

Value = float | int | str
Sheet = Sequence[Sequence[Value]]


@dataclass(frozen=True)
class Quantity:
    """One number or a few words, in the unit that the screen shows; or the typed reason that there is none.

    `label` heads its row in a table and names it in exported JSON, where it is promised. With a `name` a lesson
    can quote it as {name}, and a student can check it. `show` writes one value, without its unit.
    """

    label: str
    value: object
    name: str = ""
    unit: str = ""
    show: Callable[[Any], str] | None = None
    # The tables leave out what only a lesson needs, and what only JSON still owes to an earlier release.
    only_for: Literal["", "lessons", "json"] = ""
    among: tuple[str, ...] = ()  # Where the value is a name, these are all the candidates.

    @property
    def values(self) -> tuple[Any, ...]:
        """The one value, or those that tie, or none."""
        if isinstance(self.value, NotUnique):
            return self.value.ties
        value = self.value.value if isinstance(self.value, Unique) else self.value
        return (value,) if isinstance(value, float | int | Fraction | str) else ()

    @property
    def reason(self) -> str:
        """Why there is no single value."""
        return str(getattr(self.value, "reason", ""))

    @property
    def figure(self) -> str:
        """The value as a reader sees it, without its unit."""
        if not self.values:
            return "not unique" if isinstance(self.value, NotUnique) else "none"
        return " or ".join(map(self.show or _usual, self.values))

    @property
    def text(self) -> str:
        return f"{self.figure} {self.unit}".strip() if self.values else self.figure

    def stat(self, heading: str = "", kind: str = "", detail: str = "") -> Stat:
        """Its place in the readout."""
        return Stat(heading or self.label, self.text, kind or self.name, detail)


Quantities = Iterable[Quantity]


def of_interval(label: str, pieces: Interval | Undefined, **attributes: Any) -> Iterator[Quantity]:
    """A quantity for each end."""
    if isinstance(pieces, Undefined):
        yield Quantity(label, pieces, **attributes)
        return
    for number, (low, high) in enumerate(pieces, 1):
        piece = f"{label}, piece {number}" if len(pieces) > 1 else label
        yield Quantity(f"{piece}, low", low, **attributes)
        yield Quantity(f"{piece}, high", high, **attributes)


def for_lessons(name: str, label: str, value: object, **attributes: Any) -> Quantity:
    return Quantity(label, value, name, only_for="lessons", **attributes)


def listed(quantities: Quantities) -> list[Quantity]:
    """Those that the table and the CSV hold."""
    return [each for each in quantities if not each.only_for]


def stored(value: Value | Fraction) -> Value:
    """A value for a file. A fraction beyond a float's range goes as text."""
    if not isinstance(value, Fraction):
        return value
    if value and not 1e-300 < abs(value) < 1e300:
        return f"{Context(prec=16).divide(value.numerator, value.denominator):e}"
    return float(value)


def by_label(quantities: Quantities) -> dict[str, Value]:
    """The results in exported JSON. Values that tie follow the sentence that says so."""
    results: dict[str, Value] = {}
    for each in quantities:
        if each.only_for == "lessons":
            continue
        if not each.reason:
            results[each.label] = stored(each.values[0])
            continue
        results[each.label] = f"None. {each.reason}".strip()
        for place, tie in enumerate(each.values, 1):
            results[f"{each.label}, tie {place}"] = stored(tie)
    return results


def _usual(value: float | Fraction | str) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,}" if isinstance(value, int) else formats.number(float(value))
