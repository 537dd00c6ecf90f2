"""Guesses of a number, drawn on the chart's own axis: one as a labelled star, and many as stacked dots."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark, Range
from mapmle_ui.charts.style import Style, Trace
from mapmle_ui.text import formats

T = TypeVar("T")
GUESS = Style((219, 62, 98), "dot", "star", 2)
# A chart is wider than it is tall, so each of these has a value for guesses along x, and one for those along y.
_COLUMNS = {"x": 70, "y": 24}  # Guesses that lie within one of so many parts of the axis are stacked.
_DOT = {"x": 0.05, "y": 0.013}  # This and the next two are shares of the other axis.
_TALLEST_STACK, _LANE = 0.55, 0.22


class Axis(NamedTuple):
    """Where a quantity lies on a chart. `name` is x, y, x2 or y2, and `position` places a value that was typed.

    The axis grows as far as `most` to hold a guess. With `lane`, guesses stand in an empty band beside the bars.
    """

    name: str = "x"
    position: Callable[[float], float] = float
    most: float | None = None
    lane: bool = False


def with_own(chart: Chart, axis: Axis, guess: float) -> Chart:
    """If the guess lies off the chart, its label waits at the edge, with an arrow."""
    chart = _with_room(chart, axis, [guess])
    along, across = _ranges(chart, axis)
    if not (along and across):
        return chart
    reach = along[1] - along[0]
    place = float(np.clip(axis.position(guess), along[0] - reach, along[1] + reach))
    star = _oriented(axis, place, across[0] + 0.06 * (across[1] - across[0]))
    ends = [across[0], across[0] + (_LANE if axis.lane else 1) * (across[1] - across[0])]
    rule = style.guide(*_oriented(axis, [place, place], ends), line=GUESS.line(), **_subplot(axis))
    mark = Mark("Your guess", *star, GUESS, stem=False, axes=axis.name[1:])
    return replace(chart, traces=[*chart.traces, rule], marks=[*chart.marks, mark])


def with_many(chart: Chart, axis: Axis, guesses: Sequence[float]) -> Chart:
    """Guesses that lie off the chart are hollow, stand at its edge, and are counted in the legend."""
    chart, dot = _with_room(chart, axis, guesses), _DOT[axis.name[0]]
    along, across = _ranges(chart, axis)
    if not (along and across):
        return chart
    values = np.sort(guesses)
    true_places = np.array([axis.position(value) for value in values.tolist()])
    places = np.clip(true_places, *along)
    levels = _levels(places, (along[1] - along[0]) / _COLUMNS[axis.name[0]])
    step = min(dot, (_LANE - dot if axis.lane else _TALLEST_STACK) / (levels.max() + 1))
    heights = across[0] + (levels * step + dot / 2) * (across[1] - across[0])
    is_off = places != true_places
    traces = []
    for chosen, where in ((~is_off, ""), (is_off, " off the chart")):
        if chosen.any():
            name = formats.counted(int(chosen.sum()), "guess", "guesses") + where
            dots = _dots(name, axis, places[chosen], heights[chosen], hollow=bool(where))
            traces.append(dots | style.hover(map(formats.plain, values[chosen].tolist())))
    return replace(chart, traces=[*chart.traces, *traces])


def in_words(guesses: Sequence[float]) -> str:
    """For a quantity that lies on neither axis."""
    if len(guesses) < 4:
        return f"Guessed: {', '.join(map(formats.plain, sorted(guesses)))}."
    low, middle, high = (
        formats.rounded(each, 4) for each in np.quantile(guesses, (0.25, 0.5, 0.75)).tolist()
    )
    return f"The median of {len(guesses):,} guesses is {middle}. The middle half lie from {low} to {high}."


def fits(chart: Chart, axis: Axis) -> bool:
    """A chart that is only a message has no axes to draw on."""
    return all(_ranges(chart, axis))


def _with_room(chart: Chart, axis: Axis, guesses: Sequence[float]) -> Chart:
    along, across = _ranges(chart, axis)
    if not (along and across and (axis.lane or axis.most)):
        return chart
    if axis.most:
        highest = max((guess for guess in guesses if guess <= axis.most), default=0)
        along = (along[0], max(along[1], 1.08 * highest))
    if axis.lane:
        across = (across[1] - (across[1] - across[0]) / (1 - _LANE), across[1])
    x_range, y_range = _oriented(axis, along, across)
    return replace(chart, x_range=x_range, y_range=y_range)


def _levels(places: Floats, width: float) -> Floats:
    """Each dot's level in its stack. The places are sorted, and every dot keeps its own."""
    levels, first = np.zeros(len(places)), 0
    for index, place in enumerate(places):
        if place - places[first] >= width:
            first = index
        levels[index] = index - first
    return levels


def _dots(name: str, axis: Axis, places: Floats, heights: Floats, hollow: bool) -> Trace:
    marker = replace(GUESS, symbol="circle").marker(9, hollow) | {"opacity": 0.8}
    look = {"marker": marker, "cliponaxis": False, "showlegend": True, "legendrank": 2000}
    return style.points(name, *_oriented(axis, places, heights), GUESS) | look | _subplot(axis)


def _ranges(chart: Chart, axis: Axis) -> tuple[Range | None, Range | None]:
    """The range of this axis, and of the one across it."""
    if number := axis.name[1:]:
        x_range, y_range = (chart.layout.get(f"{letter}axis{number}", {}).get("range") for letter in "xy")
        return _oriented(axis, x_range, y_range)
    return _oriented(axis, chart.x_range, chart.y_range)


def _oriented(axis: Axis, along: T, across: T) -> tuple[T, T]:
    return (along, across) if axis.name[0] == "x" else (across, along)


def _subplot(axis: Axis) -> Trace:
    return {f"{letter}axis": letter + axis.name[1:] for letter in "xy"} if axis.name[1:] else {}
