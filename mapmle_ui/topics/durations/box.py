"""Durations as text in the data box, where long numbers are rounded without losing their digits."""

import math
import re
from collections import defaultdict, deque
from collections.abc import Sequence

from mapmle_core.durations import Durations
from mapmle_ui.text import formats
from mapmle_ui.topics.durations.link import MOST_LISTED

_LONGEST_UNROUNDED = 10


def as_text(data: Durations) -> str:
    """Empty if the values are unknown or too many."""
    if data.values is None or max(data.n, len(data.unfinished)) > MOST_LISTED:
        return ""
    unfinished = (f"{text}+" for text in rounded(data.unfinished))
    return ", ".join([*rounded(data.values.tolist()), *unfinished])


def rounded(values: Sequence[float]) -> list[str]:
    """Long numbers are rounded, but far inside the values' spread."""
    size, spread = max(map(abs, values), default=0), max(values, default=0) - min(values, default=0)
    digits = 5 + math.ceil(math.log10(size / spread)) if 0 < spread < size else 6
    texts = []
    for value in values:
        exact = formats.exact(value)
        texts.append(
            exact if len(exact) <= _LONGEST_UNROUNDED else formats.exact(float(f"{value:.{digits}g}"))
        )
    return texts


def restored(typed: Durations, before: Durations, shown: str) -> Durations:
    """Values of `before` that the text `shown` had rounded, and that were left alone, get all their digits back."""
    if typed.values is None or before.values is None or not as_text(before):
        return typed
    in_the_box = set(re.split(r"[,;:+\s]+", shown))

    def in_full(new: Sequence[float], old: Sequence[float]) -> list[float]:
        waiting = defaultdict[float, deque[float]](deque)
        for text, value in zip(rounded(old), old, strict=True):
            if text in in_the_box and float(text) != value:
                waiting[float(text)].append(value)
        return [waiting[value].popleft() if waiting[value] else value for value in new]

    finished = in_full(typed.values.tolist(), before.values.tolist())
    return Durations.from_values(finished, in_full(typed.unfinished, before.unfinished))
