"""The settings of a page: for each link key its default, how it is read and written, and when it matters."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from mapmle_core import InputError, checks
from mapmle_ui.text import formats

Values = Mapping[str, Any]
When = Callable[[Values], object]
_NUMBER = re.compile(
    r"[-+]?(\d+\.?\d*|\.\d+)(e[-+ ]?\d+)?", re.ASCII | re.IGNORECASE
)  # a link's + is a space


class Spelling(NamedTuple):
    """One way to write a value in a link, and what it leaves out."""

    text: str
    leaves_out: str = ""


@dataclass(frozen=True)
class Field:
    """`spell` gives the value's spellings, fullest first. `blank` stands in when a link can't supply it."""

    default: Any
    parse: Callable[[str], Any]
    spell: Callable[[Any], Sequence[Spelling]]
    when: When
    blank: Any
    is_prior: bool = False
    fits_a_link: bool = True


def always(_: Values) -> bool:
    return True


def only(key: str, *options: object) -> When:
    """The field matters only while `key` has one of these values."""
    return lambda values: values[key] in options


def simple(
    default: Any, parse: Callable[[str], Any], write: Callable[[Any], str], when: When, prior: bool
) -> Field:
    """A field with one spelling. None, the empty text and False mean "off", and are left out of links."""

    def spell(value: Any) -> list[Spelling]:
        return [] if value is None or value is False or value == "" else [Spelling(write(value))]

    return Field(default, parse, spell, when, default, prior)


def read_number(text: str, low: float = -math.inf, high: float = math.inf, name: str = "It") -> float:
    text = text.strip().replace("−", "-")
    if not _NUMBER.fullmatch(text):
        raise InputError(f"{name} must be a number such as 2.5, not {checks.quoted(text)}.")
    return checks.number(name, float(text.replace(" ", "")), low, high)


def number(
    default: float | None, low: float, high: float, *, when: When = always, prior: bool = False
) -> Field:
    return simple(default, lambda text: read_number(text, low, high), formats.exact, when, prior)


def numbers(
    default: tuple[float, ...] | None, low: float, high: float, *, when: When = always, prior: bool = False
) -> Field:
    """One or more numbers, with commas between them."""

    def parse(text: str) -> tuple[float, ...]:
        return tuple(read_number(part, low, high, "Each value") for part in text.split(","))

    return simple(default, parse, lambda values: ",".join(map(formats.exact, values)), when, prior)


def probability(default: float, *, when: When = always, prior: bool = False) -> Field:
    """A number strictly between 0 and 1."""
    return simple(
        default, lambda text: checks.probability("It", read_number(text)), formats.exact, when, prior
    )


def count(default: int, low: int, high: int, *, when: When = always) -> Field:
    return simple(default, lambda text: checks.count("It", read_number(text), low, high), str, when, False)


def choice(default: str | None, options: Sequence[str], *, when: When = always, prior: bool = False) -> Field:
    def parse(text: str) -> str:
        checks.choice("It", text, options)
        return text

    return simple(default, parse, str, when, prior)


def flag(*, when: When = always) -> Field:
    def parse(text: str) -> bool:
        checks.choice("It", text, ("0", "1"))
        return text == "1"

    return simple(False, parse, lambda _: "1", when, False)


def text(default: str, most: int, *, when: When = always, prior: bool = False) -> Field:
    def parse(value: str) -> str:
        if len(value) > most:
            raise InputError(f"It has {len(value):,} characters; the limit is {most:,}.")
        return value

    return simple(default, parse, str, when, prior)


def local(default: Any) -> Field:
    """Kept with the page's settings, but never in a link."""

    def refuse(_: str) -> Any:
        raise InputError("This page has no such key.")

    return Field(default, refuse, lambda _: [], lambda _: False, default)
