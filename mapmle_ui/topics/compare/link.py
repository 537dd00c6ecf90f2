"""Groups in a link, as in A:48/1000,B:63/1000. The way that the data are written tells their kind."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from mapmle_core import InputError, coin, rates
from mapmle_core.checks import quoted
from mapmle_core.groups import text
from mapmle_core.groups.data import KINDS, Data, Groups
from mapmle_core.reading import Reading
from mapmle_ui.state.fields import LinkText
from mapmle_ui.text import formats
from mapmle_ui.topics.durations import link as durations

_ESCAPES = str.maketrans({"%": "%25", ",": "%2C", ":": "%3A"})


def read(link_text: str) -> Groups:
    """With no groups, the text is just the kind."""
    for kind in KINDS:
        if link_text == kind or not link_text:
            return Groups(kind)
    entries = []
    for entry in re.split(r",(?=[^,:]*:)", link_text):
        name, colon, data = entry.partition(":")
        if not colon:
            raise InputError(f"It must be groups such as A:48/1000,B:63/1000; not {quoted(entry)}.")
        entries.append((unquote(name), data))
    if any("/" in data for _, data in entries):
        return text.read_entries("outcomes", entries, lambda data: Reading(coin.parse(data))).data
    if any(" in " in data for _, data in entries):
        return text.read_entries("rates", entries, lambda data: Reading(rates.parse(data))).data
    durations.check_repeats(",".join(data for _, data in entries))
    return text.read_entries("durations", entries, lambda data: Reading(durations.read(data))).data


def write(groups: Groups) -> list[LinkText]:
    if not groups.n:
        return [LinkText(groups.kind)]
    names = [name.translate(_ESCAPES) for name in groups.names]
    forms = list(map(written, groups.members))

    def joined(texts: Iterable[str]) -> str:
        return ",".join(f"{name}:{each}" for name, each in zip(names, texts, strict=True))

    grouped = LinkText(
        joined(min((form.text for form in each), key=len) for each in forms), durations.GROUPED
    )
    exact = [[form.text for form in each if form.leaves_out != durations.GROUPED] for each in forms]
    if not all(exact):
        return [grouped]
    leaves_out = "The link carries statistics in place of each duration. The results stay the same."
    short = LinkText(joined(min(each, key=len) for each in exact), leaves_out)
    return [LinkText(joined(each[0] for each in exact)), short, grouped]


def written(data: Data) -> list[LinkText]:
    """One group's data in each form that a link has for them, the fullest first."""
    if isinstance(data, coin.Flips):
        return [LinkText(f"{data.heads}/{data.n}")]
    if isinstance(data, rates.Events):
        return [LinkText(f"{data.count} in {formats.exact(data.exposure)}")]
    return durations.write(data)
