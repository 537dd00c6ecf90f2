"""The data of two groups above their chart: a row for each, on one scale."""

import math
from html import escape

import numpy as np

from mapmle_core.coin import Flips
from mapmle_core.durations import Durations
from mapmle_core.groups.data import Data
from mapmle_core.rates import Events
from mapmle_ui.charts import strips
from mapmle_ui.state.memo import remembered
from mapmle_ui.text.escape import told_apart
from mapmle_ui.topics.compare import words

_MOST_CELLS = 40


@remembered
def draw(names: tuple[str, ...], members: tuple[Data, ...], in_logs: bool) -> str:
    rows, amounts = [], list(map(words.amount, members))
    for name, amount, picture in zip(
        told_apart(names, 14), amounts, _pictures(members, in_logs), strict=True
    ):
        rows.append(f'<div class="arm"><small><b>{escape(name)}</b> {escape(amount)}</small>{picture}</div>')
    return strips.strip("; ".join(map(": ".join, zip(names, amounts, strict=True))), *rows)


def _pictures(members: tuple[Data, ...], in_logs: bool) -> list[str]:
    if flips := [data for data in members if isinstance(data, Flips)]:
        most = max(data.n for data in flips) or 1
        return [
            _bar(data.n / most, data.heads / (data.n or 1), data.n if most <= _MOST_CELLS else 0)
            for data in flips
        ]
    if events := [data for data in members if isinstance(data, Events)]:
        # A bar is as long as the time watched, and as full as its rate is of the higher one.
        longest, rates = (
            max(data.exposure for data in events) or 1,
            [data.count / (data.exposure or 1) for data in events],
        )
        fullest = max(rates) or 1
        return [
            _bar(data.exposure / longest, 1, 0, rate / fullest)
            for data, rate in zip(events, rates, strict=True)
        ]
    return _dots([data for data in members if isinstance(data, Durations)], in_logs)


def _bar(length: float, filled: float, cells: int, height: float = 1) -> str:
    look = f' each" style="--each:{1 / cells:.3%};' if cells else '" style="'
    inside = f'<i style="width:{filled:.2%};clip-path:inset({1 - height:.0%} 0 0)"></i>'
    return f'<span class="all{look}width:{length:.2%}">{inside}</span>'


def _dots(members: list[Durations], in_logs: bool) -> list[str]:
    def scaled(times: object) -> np.ndarray:
        return np.log(np.maximum(np.asarray(times), 1e-18)) if in_logs else np.asarray(times, dtype=float)

    finished = [
        scaled([data.smallest, data.largest] if data.values is None else data.values) for data in members
    ]
    unfinished = [np.sort(scaled(data.unfinished)) for data in members]
    every = np.concatenate([*finished, *unfinished])
    low, width = (every.min(), np.ptp(every) or 1) if every.size else (0, 1)
    lines = []
    for data, times, begun in zip(members, finished, unfinished, strict=True):
        places = (times - low) / width
        if len(places) > strips.MOST_DOTS:
            drawn = strips.columns(np.histogram(places, strips.COLUMNS, (0, 1))[0].astype(float))
        else:
            drawn = strips.marks(places, "tick" if data.values is None else "dot")
        few = begun[:: math.ceil(len(begun) / strips.MOST_DOTS) or 1]
        lines.append(strips.line(drawn, strips.marks((few - low) / width, "arrow")))
    return lines
