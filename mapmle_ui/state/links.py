"""A page's settings to the keys of a link, and back. docs/links.md is the reference."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, quote_plus, urlencode

from mapmle_core import InputError, checks
from mapmle_ui.state import fields
from mapmle_ui.state.fields import Field
from mapmle_ui.state.settings import S, Settings

VERSION = "1"
MAX_QUERY_CHARACTERS = 1_900
MAX_VALUE_CHARACTERS = 1_000_000  # An exported JSON file holds far more than a link.
_MOST_NOTICES = 6
_ADDED_BY_OTHERS = ("utm_", "fbclid", "gclid", "embed")

Params = dict[str, str]


@dataclass(frozen=True)
class Link:
    params: Params
    left_out: tuple[str, ...]  # A sentence for each thing that did not fit.

    @property
    def query(self) -> str:
        return as_query(self.params)


def parse_query(query: str) -> Params:
    return dict(parse_qsl(query, keep_blank_values=True))


def as_query(params: Mapping[str, str]) -> str:
    """Commas, colons and slashes stay readable."""
    return urlencode(params, safe=",:/")


def decode(kind: type[S], params: Mapping[str, str]) -> S:
    """The settings that a link states, over the defaults, with a notice for each key that could not be used."""
    by_key = {field.key: field for field in fields.of(kind).values()}
    values: dict[str, Any] = {}
    notices = []
    for key, text in params.items():
        if key == "v":
            if text != VERSION:
                notices.append(
                    f"The link's “v” is {checks.quoted(text)}, but this app reads version {VERSION}."
                )
        elif key == "omitted":
            for omitted in sorted(by_key.keys() & text.split(",")):
                values[by_key[omitted].name] = by_key[omitted].blank
                notices.append(
                    f"This link leaves out “{omitted}”, which was too long for it. Enter it again."
                )
        elif key in by_key:
            field = by_key[key]
            try:
                if len(text) > MAX_VALUE_CHARACTERS:
                    raise InputError(f"It is longer than {MAX_VALUE_CHARACTERS:,} characters.")
                values[field.name] = field.parse(text)
            except InputError as error:
                values[field.name] = field.blank
                notices.append(f"The link's “{key}” was not used. {error}{_stand_in(field)}")
        elif not key.startswith(_ADDED_BY_OTHERS):
            notices.append(f"The link's {checks.quoted(key)} was not used. This page has no such key.")
    if len(notices) > _MOST_NOTICES:
        notices[_MOST_NOTICES:] = [f"{len(notices) - _MOST_NOTICES:,} more keys were not used."]
    return kind(**values, notices=tuple(notices))


def decode_query(kind: type[S], query: str) -> S:
    return decode(kind, parse_query(query))


def encode(settings: Settings, room: int = MAX_QUERY_CHARACTERS) -> Link:
    """Every value that matters. While that is too long, the longest gives way to a shorter text."""
    in_use = [field for field in fields.of(type(settings)).values() if field.when(settings)]
    texts = {field.key: list(field.write(getattr(settings, field.name))) for field in in_use}
    texts = {key: options for key, options in texts.items() if options}
    omitted = [field.key for field in in_use if field.required and field.key not in texts]
    while True:
        sizes = {key: len(key) + _size(options[0].text) + 2 for key, options in texts.items()}
        sizes.pop("lesson", None)  # A lesson has a limit of its own, and must not crowd out the data.
        if sum(sizes.values()) <= room:
            break
        longest = max(sizes, key=sizes.__getitem__)
        del texts[longest][0]
        if not texts[longest]:
            del texts[longest]
            omitted.append(longest)
    params = {key: options[0].text for key, options in texts.items()}
    left_out = [options[0].leaves_out for options in texts.values() if options[0].leaves_out]
    left_out += [
        f"“{key}” is too long for a link, so the link carries the other settings alone." for key in omitted
    ]
    if omitted:
        params["omitted"] = ",".join(omitted)
    return Link({**params, "v": VERSION}, tuple(left_out))


def _stand_in(field: Field) -> str:
    if field.blank is field.default and field.text(field.default):
        return f" The page uses {field.text(field.default)} instead."
    return ""


def _size(text: str) -> int:
    return len(quote_plus(text, errors="replace"))
