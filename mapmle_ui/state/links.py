"""A page's values to the keys of a link, and back. docs/links.md is the reference."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, quote_plus, urlencode

from mapmle_core import InputError, checks
from mapmle_ui.state.fields import Field, Values

VERSION = "1"
MAX_QUERY_CHARACTERS = 1_900
MAX_VALUE_CHARACTERS = 1_000_000  # an exported JSON file holds far more than a link
_MOST_PROBLEMS = 6
_ADDED_BY_OTHERS = ("utm_", "fbclid", "gclid", "embed")

Params = dict[str, str]


@dataclass(frozen=True)
class Link:
    params: Params
    left_out: tuple[str, ...]  # a sentence for each thing that did not fit


def parse_query(query: str) -> Params:
    return dict(parse_qsl(query, keep_blank_values=True))


def as_query(params: Mapping[str, str]) -> str:
    """Commas and colons stay readable."""
    return urlencode(params, safe=",:")


def decode(fields: Mapping[str, Field], params: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
    """The values that a link sets, over the defaults, and a message for each key that could not be used."""
    values = {key: field.default for key, field in fields.items()}
    problems = []
    for key, text in params.items():
        if key == "v":
            if text != VERSION:
                problems.append(
                    f"The link's “v” is {checks.quoted(text)}, but this app reads version {VERSION}."
                )
        elif key == "omitted":
            for name in fields.keys() & text.split(","):
                values[name] = fields[name].blank
                problems.append(f"This link leaves out “{name}”, which was too long for it. Enter it again.")
        elif key in fields:
            try:
                if len(text) > MAX_VALUE_CHARACTERS:
                    raise InputError(f"It is longer than {MAX_VALUE_CHARACTERS:,} characters.")
                values[key] = fields[key].parse(text)
            except InputError as error:
                values[key] = fields[key].blank
                problems.append(f"The link's “{key}” was not used. {error}{_stand_in(fields[key])}")
        elif not key.startswith(_ADDED_BY_OTHERS):
            problems.append(f"The link's {checks.quoted(key)} was not used. This page has no such key.")
    if len(problems) > _MOST_PROBLEMS:
        problems[_MOST_PROBLEMS:] = [f"{len(problems) - _MOST_PROBLEMS:,} more keys were not used."]
    return values, problems


def encode(fields: Mapping[str, Field], values: Values, room: int = MAX_QUERY_CHARACTERS) -> Link:
    """Every value that matters. While that is too long, the longest gives way to a shorter spelling."""
    spellings = {key: list(field.spell(values[key])) for key, field in fields.items() if field.when(values)}
    spellings = {key: options for key, options in spellings.items() if options}
    omitted = [key for key, field in fields.items() if field.when(values) and not field.fits_a_link]
    while True:
        sizes = {key: len(key) + _size(options[0].text) + 2 for key, options in spellings.items()}
        if sum(sizes.values()) <= room:
            break
        longest = max(sizes, key=sizes.__getitem__)
        del spellings[longest][0]
        if not spellings[longest]:
            del spellings[longest]
            omitted.append(longest)
    params = {key: options[0].text for key, options in spellings.items()}
    left_out = [options[0].leaves_out for options in spellings.values() if options[0].leaves_out]
    left_out += [
        f"“{key}” is too long for a link, so the link carries the other settings alone." for key in omitted
    ]
    if omitted:
        params["omitted"] = ",".join(omitted)
    return Link({**params, "v": VERSION}, tuple(left_out))


def _stand_in(field: Field) -> str:
    spellings = field.spell(field.default) if field.blank is field.default else ()
    return f" The page uses {spellings[0].text} instead." if spellings else ""


def _size(text: str) -> int:
    return len(quote_plus(text, errors="replace"))
