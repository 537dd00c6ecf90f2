"""The data, drawn in HTML above a chart, beside the prior's imaginary examples. Every argument is plain text."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core.coin import Flips
from mapmle_ui.text import formats

MOST_DOTS = 60  # More would run together, so they become columns.
COLUMNS = 40
_MOST_COINS = 40


class Tally(NamedTuple):
    name: str
    real: float
    imaginary: float


def strip(description: str, *parts: str) -> str:
    return f'<div class="data" role="img" aria-label="{escape(description)}">{"".join(parts)}</div>'


def large(drawn: str) -> str:
    """For a chart that is little more than its data."""
    return f'<div class="large">{drawn}</div>'


def group(contents: str, caption: str, kind: str = "", grow: float = 0) -> str:
    """`contents` is HTML. The groups share the strip's width in the ratio of their `grow`."""
    size = f' style="--grow:{grow:.4g}"'
    return f'<div class="group {kind}"{size}>{contents}<small>{escape(caption)}</small></div>'


def coins(faces: Iterable[tuple[str, bool, float]]) -> str:
    """Each has a letter, whether it is heads, and how much of a coin it is. Many slide over each other."""
    drawn = (
        f'<span><b class="{"heads" if is_heads else "tails"}" style="--part:{part:.0%}">{escape(letter)}</b></span>'
        for letter, is_heads, part in faces
    )
    return f'<div class="coins">{"".join(drawn)}</div>'


def parts_of(count: float) -> list[float]:
    """2.5 is two whole things and a half."""
    count = round(count, 6)
    return [min(1, count - place) for place in range(math.ceil(count))]


def bars(tallies: Sequence[Tally]) -> str:
    """A bar for each, on one scale: the real count, and then the imaginary one."""
    longest = max(each.real + max(each.imaginary, 0) for each in tallies) or 1
    drawn = []
    for name, real, imaginary in tallies:
        added = f" <em>{'−' if imaginary < 0 else '+'} {formats.plain(abs(imaginary))} <u>imaginary</u></em>"
        pieces = "".join(
            f'<i class="{kind}" style="width:{count / longest:.2%}"></i>'
            for kind, count in (("real", real), ("imaginary", imaginary))
            if count > 0
        )
        words = f"<span>{escape(name)}</span> <data>{formats.plain(real)}{added if imaginary else ''}</data>"
        drawn.append(f'<div class="tally"><div>{pieces}</div><small>{words}</small></div>')
    return "".join(drawn)


def line(*marks: str) -> str:
    return f'<div class="line">{"".join(marks)}</div>'


def marks(places: Iterable[float], kind: str = "dot") -> str:
    """Each place is a share of the line. Dots that would hide each other are stacked."""
    drawn, stacks = [], dict[int, int]()
    for place in places:
        level = stacks[round(place * 90)] = stacks.get(round(place * 90), -1) + 1
        drawn.append(f'<i class="{kind}" style="left:{place:.2%};--level:{1 - 0.6**level:.2f}"></i>')
    return "".join(drawn)


def label(place: float, text: str, kind: str = "") -> str:
    """A label that leans inwards near either end of the line."""
    return f'<small class="{kind}" style="left:{place:.2%};translate:{-place:.0%}">{escape(text)}</small>'


def columns(counts: Floats, start: float = 0, end: float = 1) -> str:
    """A histogram between those shares of the line."""
    edges = np.linspace(start, end, len(counts) + 1)
    return "".join(
        f'<i class="column" style="left:{left:.2%};width:{right - left:.2%};height:{count / counts.max():.0%}"></i>'
        for left, right, count in zip(edges, edges[1:], counts, strict=False)
        if count
    )


def of_flips(flips: Flips, imaginary: tuple[float, float], names: tuple[str, str]) -> str:
    """Coins while they are few, and then bars."""
    tallies = [Tally(*each) for each in zip(names, (flips.heads, flips.tails), imaginary, strict=True)]
    description = "; ".join(
        f"{name}: {real:,} real, {formats.plain(more)} imaginary" for name, real, more in tallies
    )
    if flips.n > _MOST_COINS or not 0 <= min(imaginary) <= max(imaginary) <= _MOST_COINS:
        return strip(description, bars(tallies))
    letters = [name[0].upper() for name in names]
    if letters[0] == letters[1]:
        letters = ["H", "T"]
    sequence = flips.sequence or "H" * flips.heads + "T" * flips.tails
    real = coins((letters[face == "T"], face == "H", 1) for face in sequence)
    caption = f"{flips.n} real" if any(imaginary) or not flips.n else "The data"
    groups = [group(real, caption, grow=flips.n)]
    if any(imaginary):
        faces = [(letters[side], side == 0, part) for side in (0, 1) for part in parts_of(imaginary[side])]
        caption = f"{formats.rounded(sum(imaginary), 3)} imaginary: the prior"
        groups.append(group(coins(faces), caption, "imaginary", len(faces)))
    return strip(description, *groups)
