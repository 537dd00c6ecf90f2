"""How a setting is declared: its default, its form in a link, and when it matters.

A page's settings are a frozen dataclass, and each line such as `a: float = fields.number(2.0, 0, 30)`
declares both a typed attribute and a link key.
"""

import dataclasses
import inspect
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

from mapmle_core import InputError, checks
from mapmle_core._parsing.numbers import typed_number
from mapmle_ui.text import formats

T = TypeVar("T")
When = Callable[[Any], object]
# The + of an exponent arrives from a link as a space.
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+ ]?\d+)?", re.ASCII | re.IGNORECASE)
_CELL = re.compile(r",((?:\\[\\,]|[^,])*)")


class LinkText(NamedTuple):
    """One way to write a value in a link, and a sentence on what that leaves out."""

    text: str
    leaves_out: str = ""


def always(_: object) -> bool:
    return True


def only(name: str, *options: object) -> When:
    """The setting matters only while the setting `name` has one of these values."""
    return lambda settings: getattr(settings, name) in options


def in_prior(*forms: str) -> dict[str, Any]:
    """The rules for a parameter of the prior that only these forms of it have."""
    return {"when": only("prior", *forms), "prior": True}


@dataclass(frozen=True)
class Field:
    """`write` gives the value's texts, fullest first. `blank` stands in when a link can't supply the value."""

    default: Any
    blank: Any
    parse: Callable[[str], Any]
    write: Callable[[Any], Sequence[LinkText]]
    when: When = always
    prior: bool = False
    required: bool = False  # A link that has no text for it names it as omitted.
    is_number: bool = False
    options: tuple[str, ...] = ()  # A choice has these texts.
    key: str = ""
    name: str = ""

    def text(self, value: object) -> str:
        """The value's fullest text, which is empty for a setting that is off."""
        return next((form.text for form in self.write(value)), "")

    def parse_typed(self, text: str) -> Any:
        """A field on the page also takes 1,000 and 95%, which a link does not."""
        if self.default is None and not text.strip():
            return None
        return self.parse(repr(typed_number(text)) if self.is_number else text)


def of(settings: type) -> dict[str, Field]:
    """The fields that travel in links, by attribute name. A page's own come before those it shares."""
    return _declared(settings)


@cache
def _declared(settings: type) -> dict[str, Field]:
    declared = {each.name: each.metadata.get("link") for each in dataclasses.fields(settings)}
    names = [name for owner in settings.__mro__ for name in inspect.get_annotations(owner)]
    return {
        name: dataclasses.replace(field, name=name, key=field.key or name)
        for name in names
        if (field := declared.get(name))
    }


def custom(
    default: T, blank: T, parse: Callable[[str], T], write: Callable[[T], Sequence[LinkText]], **rules: Any
) -> T:
    """Declare a setting. `rules` are any further attributes of `Field`."""
    return dataclasses.field(default=default, metadata={"link": Field(default, blank, parse, write, **rules)})


def like(settings: type, name: str, **changes: Any) -> Any:
    """Declare a setting as another page does, so that both have the same limits."""
    field = of(settings)[name]
    default = changes.pop("default", field.default)
    field = dataclasses.replace(field, default=default, blank=default, **changes)
    return dataclasses.field(default=default, metadata={"link": field})


def simple(default: T, parse: Callable[[str], T], write: Callable[[Any], str] = str, **rules: Any) -> T:
    """A setting with one text. None, False and the empty text mean "off", and stay out of links."""

    def texts(value: T) -> list[LinkText]:
        is_off = value is None or value is False or value == ""
        return [] if is_off else [LinkText(write(value))]

    return custom(default, default, parse, texts, **rules)


def read_number(text: str, low: float = -math.inf, high: float = math.inf, name: str = "It") -> float:
    text = text.strip().replace("−", "-")
    if not _NUMBER.fullmatch(text):
        raise InputError(f"{name} must be a number such as 2.5, not {checks.quoted(text)}.")
    return checks.number(name, float(text.replace(" ", "")), low, high)


def number(default: T, low: float, high: float, **rules: Any) -> T | float:
    parse: Callable[[str], Any] = partial(read_number, low=low, high=high)
    return simple(default, parse, formats.exact, is_number=True, **rules)


def numbers(default: tuple[float, ...], low: float, high: float, **rules: Any) -> tuple[float, ...]:
    """Numbers with commas between them."""

    def parse(text: str) -> tuple[float, ...]:
        if not (default or text.strip()):
            return ()
        return tuple(read_number(part, low, high, "Each value") for part in text.split(","))

    def write(values: tuple[float, ...]) -> list[LinkText]:
        return [LinkText(",".join(map(formats.exact, values)))] if values else []

    return custom(default, default, parse, write, **rules)


def cells(default: tuple[str, ...], most: int, **rules: Any) -> tuple[str, ...]:
    """A table's column as it was typed. In a link, a cell's own comma or backslash has a backslash before it."""

    def parse(text: str) -> tuple[str, ...]:
        found = _CELL.findall(f",{text}") if text else []
        checks.count("The number of rows", len(found), high=most)
        return tuple(re.sub(r"\\([\\,])", r"\1", cell) for cell in found)

    def write(column: tuple[str, ...]) -> list[LinkText]:
        # A lone empty cell is written as a space, since no text at all is a column with no cells.
        text = ",".join(re.sub(r"[\\,]", r"\\\g<0>", cell) for cell in column) or " "
        return [LinkText(text)] if column else []

    # A column that a link gave wrongly is one empty cell, so that no example takes its place.
    return custom(default, default or ("",), parse, write, **rules)


def probability(default: float, **rules: Any) -> float:
    """A number strictly between 0 and 1."""

    def parse(text: str) -> float:
        return checks.probability("It", read_number(text))

    return simple(default, parse, formats.exact, is_number=True, **rules)


def count(default: int, low: int, high: int, **rules: Any) -> int:
    def parse(text: str) -> int:
        return checks.count("It", read_number(text), low, high)

    return simple(default, parse, is_number=True, **rules)


def choice(default: T, options: Sequence[T], **rules: Any) -> T:
    by_text = {str(option): option for option in options}

    def parse(text: str) -> T:
        checks.choice("It", text, by_text)
        return by_text[text]

    return simple(default, parse, options=tuple(by_text), **rules)


def flag(**rules: Any) -> bool:
    def parse(text: str) -> bool:
        checks.choice("It", text, ("0", "1"))
        return text == "1"

    return simple(False, parse, lambda _: "1", **rules)


def text(longest: int, **rules: Any) -> str:
    def parse(value: str) -> str:
        if len(value) > longest:
            raise InputError(f"It has {len(value):,} characters; the limit is {longest:,}.")
        return value

    return simple("", parse, **rules)
