"""The data under the model being tried: a stem from each observation to its probability."""

import math
from typing import Any

import numpy as np

from mapmle_core import InputError, Unique
from mapmle_core._distributions.curve import Floats
from mapmle_core.likelihood import scales
from mapmle_core.likelihood.data import Sample
from mapmle_core.likelihood.families import FAMILIES, Point
from mapmle_core.likelihood.score import Problem
from mapmle_core.limits import MAX_ANSWER
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Range, axis, round_up
from mapmle_ui.charts.style import Trace
from mapmle_ui.text import formats

MOST_STEMS, _MOST_LABELLED, _MOST_BARS, _BINS = 30, 6, 60, 40
_BAR_WIDTH = 0.8
_IMPOSSIBLE = style.Style((210, 60, 60), symbol="x")


def draw(problem: Problem, point: Point) -> tuple[list[Trace], dict[str, Any]]:
    """The traces, on the second pair of axes, and those axes."""
    family, window = problem.family, _window(problem)
    has_bars = family.is_discrete and window[1] - window[0] <= _MOST_BARS
    x = _grid(problem, point, window)
    with np.errstate(over="ignore"):
        chances = np.exp(problem.log_p(x, point))
    if chances.max() > MAX_ANSWER:
        raise InputError("This model is too narrow to draw. Try a wider one.")
    if problem.data.n <= MOST_STEMS:
        outline = _bars(x, chances, _BAR_WIDTH) if has_bars else _under(x, chances)
        traces = [style.area("Model", *outline, style.NEUTRAL, 0.22), *_stems(problem, point, has_bars)]
        tallest = 0.0
    else:
        centres, heights, width = _histogram(problem, has_bars)
        model = style.points if has_bars else style.line
        traces = [
            style.area("Data", *_bars(centres, heights, width), style.NEUTRAL, 0.35),
            model("Model", x, chances, style.Style(style.LIKELIHOOD.rgb)),
        ]
        tallest = float(heights.max())
    traces.append(_impossible(problem, point))
    if isinstance(problem.mle, Unique):  # With room for the best fit, the axis seldom has to move.
        tallest = max(tallest, 1.3 * float(np.exp(problem.log_p(x, problem.mle.value)).max()))
    top = round_up(1.1 * max(tallest, float(chances.max())))
    ticks: dict[str, Any] = {"dtick": 1} if has_bars and window[1] - window[0] < 16 else {}
    if family is FAMILIES["coin"]:
        ticks, window = {"tickvals": [1, 0], "ticktext": ["Heads", "Tails"]}, (window[1], window[0])
    if family.is_discrete:
        top = 1.12 if family.ranges[0][1] == 1 and top > 0.4 else min(top, 1.12)
    axes = {
        "xaxis2": axis("The data, under this model", window, showline=True, showgrid=False, **ticks),
        "yaxis2": axis("Probability" if family.is_discrete else "Density", (0, top), nticks=6),
    }
    return [{**trace, "xaxis": "x2", "yaxis": "y2"} for trace in traces], axes


def _window(problem: Problem) -> Range:
    family, (low, high, _) = problem.family, scales.spans(Problem(problem.family, problem.data))[0]
    least, most = map(float, problem.data.tally.values[[0, -1]])
    if family is FAMILIES["coin"]:
        return -0.6, 1.6
    if family is FAMILIES["normal"]:
        margin = (high - low) / 20
        return min(low, least - margin), max(high, most + margin)
    if family is FAMILIES["uniform"]:
        return -0.03 * high, 1.03 * high
    start = 0 if family.allows(np.zeros(1))[0] else 1
    if family.is_discrete:
        room = math.ceil(1.5 * math.sqrt(most)) + 1
        return (max(0, least - 2 * room) if start == 0 else 1) - 0.6, most + room + 0.6
    width = 1.4 * (most - start) or 1
    return start - 0.03 * width, start + width


def _grid(problem: Problem, point: Point, window: Range) -> Floats:
    x = np.linspace(*window, 161)
    if problem.family.is_discrete:
        return np.unique(np.round(x[(x > window[0] + 0.11) & (x < window[1] - 0.11)]))
    # The density jumps where its range starts or ends, and may be narrower than the grid.
    edges = np.array([0.0, 1.0, point[0]])
    peak = point[0] + point[-1] * np.linspace(-4, 4, 41) if len(point) == 2 else np.empty(0)
    x = np.concatenate([x, edges, np.nextafter(edges, -np.inf), np.nextafter(edges, np.inf), peak])
    return np.unique(x[(x >= window[0]) & (x <= window[1])])


def _stems(problem: Problem, point: Point, has_bars: bool) -> list[Trace]:
    """Equal observations stand side by side in their bar."""
    tally = problem.data.tally
    times = tally.times.astype(int)
    x = np.repeat(tally.values, times)
    heights = np.exp(problem.log_p(x, point))
    if has_bars:
        x = x + _BAR_WIDTH * np.concatenate([(np.arange(count) + 0.5) / count - 0.5 for count in times])
    look = {"color": style.LIKELIHOOD.colour(), "width": 3 if len(x) <= 12 else 1.5}
    size = 11 if len(x) <= 12 else 7
    traces = [
        style.stems(x, heights, style.LIKELIHOOD, line=look),
        style.points("Its factor", x, heights, style.Style(style.LIKELIHOOD.rgb), size, cliponaxis=False),
        style.points("Observation", x, np.zeros(len(x)), style.NEUTRAL, size + 2, cliponaxis=False),
    ]
    if problem.data.n <= _MOST_LABELLED:
        factors = np.exp(problem.log_p(tally.values, point))
        texts = [f"{formats.rounded(factor, 2)}<br>\u200b" if factor > 0.0005 else "" for factor in factors]
        traces.append(style.words(texts, tally.values, factors, "top center", textfont={"weight": 600}))
    return traces


def _impossible(problem: Problem, point: Point) -> Trace:
    value = problem.impossible(point)
    x = [] if value is None else [value]
    words = {
        "mode": "markers+text",
        "text": ["impossible"],
        "textposition": "top right" if x and x[0] < sum(_window(problem)) / 2 else "top center",
        "cliponaxis": False,
    }
    font = {"color": _IMPOSSIBLE.colour(), "weight": 600, "shadow": "auto"}
    return style.points("Impossible", x, [0] * len(x), _IMPOSSIBLE, 15, **words, textfont=font)


def _histogram(problem: Problem, has_bars: bool) -> tuple[Floats, Floats, float]:
    """Each bar's centre, its height on the model's scale, and the width to draw."""
    tally: Sample = problem.data.tally
    if has_bars:
        return tally.values, tally.times / tally.n, _BAR_WIDTH
    least, most = map(float, tally.values[[0, -1]])
    bins = min(_BINS, math.ceil(2 * tally.n ** (1 / 3)))
    width = (most - least) / bins or abs(most) / 20 or 0.05
    if problem.family.is_discrete:
        least, width = least - 0.5, math.ceil((most - least + 1) / bins)
    edges = np.append(least + width * np.arange(bins), max(most, least + width * bins))
    before = np.append(0, np.cumsum(tally.times))[np.searchsorted(tally.values, edges[:-1])]
    return edges[:-1] + width / 2, np.diff(before, append=tally.n) / (tally.n * width), width


def _bars(centres: Floats, heights: Floats, width: float) -> tuple[Floats, Floats]:
    """One outline for all the bars, which follows a slider faster than plotly's own."""
    x = np.add.outer(centres, width * np.array([-0.5, -0.5, 0.5, 0.5]))
    return x.ravel(), np.outer(heights, [0, 1, 1, 0]).ravel()


def _under(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    return np.concatenate([x[:1], x, x[-1:]]), np.concatenate([[0], y, [0]])
