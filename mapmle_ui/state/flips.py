"""Coin flips as a link holds them."""

import re

from mapmle_core import InputError, checks
from mapmle_core.coin import Flips
from mapmle_ui.state.fields import LinkText

_COUNTS = re.compile(r"(?:(\d{1,20})H)?[, ]?(?:(\d{1,20})T)?", re.ASCII)


def read(text: str) -> Flips:
    text = text.upper()
    if not text.strip("HT"):
        return Flips.from_sequence(text)
    if counts := _COUNTS.fullmatch(text):
        return Flips(int(counts[1] or 0), int(counts[2] or 0))
    raise InputError(f"It must be flips such as HHT or counts such as 140H,110T; not {checks.quoted(text)}.")


def write(flips: Flips) -> list[LinkText]:
    counts = f"{flips.heads}H,{flips.tails}T"
    if not flips.ordered:
        return [LinkText(counts)]
    return [
        LinkText(flips.sequence),
        LinkText(counts, "The link carries the counts, but not the order of the flips."),
    ]
