"""The score against the parameter: only where the student has been, until Reveal draws the whole of it."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from mapmle_core import Unique
from mapmle_core._distributions.curve import Floats
from mapmle_core.likelihood import scales
from mapmle_core.likelihood.families import Point
from mapmle_core.likelihood.score import Problem
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark, Range, round_up
from mapmle_ui.charts.contours import contour_traces
from mapmle_ui.charts.style import Style, Trace
from mapmle_ui.text import formats
from mapmle_ui.topics.likelihood import climbing
from mapmle_ui.topics.likelihood.settings import LikelihoodSettings

_CONTOURS = (4, 2, 1, 0.5, 0.15, 0.03)  # Each lies this far below the peak, for every three observations.


@dataclass(frozen=True)
class Plane:
    """Where a point is drawn: at (θ, score), or for the Normal at (μ, σ)."""

    problem: Problem
    is_product: bool

    @cached_property
    def spans(self) -> tuple[scales.Span, ...]:
        return scales.spans(self.problem)

    @cached_property
    def curves(self) -> list[tuple[str, Problem, Style]]:
        """The score comes last."""
        likelihood = ("MLE", replace(self.problem, prior=None), style.LIKELIHOOD)
        return [likelihood, ("MAP", self.problem, style.POSTERIOR)] if self.problem.prior else [likelihood]

    def grid(self, window: Range) -> Floats:
        """Dense beside each peak, which may be sharp or stand at a cliff."""
        near = (window[1] - window[0]) * np.logspace(-9, -2, 15)
        peaks = [each.peak.value[0] for _, each, _ in self.curves if isinstance(each.peak, Unique)]
        x = np.concatenate([np.linspace(*window, 161), *(peak + np.r_[0, near, -near] for peak in peaks)])
        low, high = self.problem.family.ranges[0]
        return np.unique(x[(x > max(low, window[0] - 1e-300)) & (x <= min(high, window[1]))])

    @cached_property
    def _highest(self) -> list[float]:
        """Each curve's highest finite score."""
        x = self.grid(self.spans[0][:2])
        return [scores[np.isfinite(scores)].max() for scores in (each.score(x) for _, each, _ in self.curves)]

    @cached_property
    def power(self) -> int:
        """A product may be too small for a float, so it is drawn as a multiple of this power of 10."""
        power = math.floor(self._highest[-1] / math.log(10))
        return 0 if abs(power) <= 4 else power

    def shows_only_shape(self, problem: Problem) -> bool:
        """On the axis of prior × likelihood, the likelihood alone could be any number of times taller."""
        return self.is_product and problem.prior != self.problem.prior

    def height(self, problem: Problem, x: Floats) -> Floats:
        scores = problem.score(x)
        if self.shows_only_shape(problem):
            scores = scores - self._highest[0] + self._highest[-1] + math.log(0.7)
        with np.errstate(over="ignore"):
            heights = np.exp(scores - self.power * math.log(10)) if self.is_product else scores
        return np.where(np.isfinite(heights), heights, np.nan)

    @cached_property
    def y_range(self) -> Range:
        if len(self.spans) == 2:
            return 0, self.spans[1][1]
        if self.is_product:
            return 0, round_up(1.25 * math.exp(self._highest[-1] - self.power * math.log(10)))
        best = max(self._highest)
        even = self.problem.score(np.linspace(*self.spans[0][:2], 41))
        lowest = min(best - 3, float(np.quantile(even[np.isfinite(even)], 0.15)))
        unit = round_up((best - lowest) / 6)
        return unit * math.floor(lowest / unit), unit * math.ceil(best / unit + 0.7)

    def place(self, points: Sequence[Point], problem: Problem | None = None) -> tuple[list[Any], list[Any]]:
        """x and y. A score below the chart is None."""
        if len(self.spans) == 2:
            return [mu for mu, _ in points], [sigma for _, sigma in points]
        x = np.array([theta for (theta,) in points], dtype=float)
        heights = self.height(problem or self.problem, x).tolist()
        return x.tolist(), [y if y >= self.y_range[0] else None for y in heights]


def draw(settings: LikelihoodSettings) -> Chart:
    problem, point = settings.objective, settings.point
    plane, symbols = Plane(problem, settings.view == "product"), problem.family.symbols
    look = Style((style.POSTERIOR if settings.prior else style.LIKELIHOOD).rgb)
    (low, high, step), is_plane = plane.spans[0], len(point) == 2
    window = (min(low if is_plane else 0, point[0]), max(high, point[0]))
    y_range = (0, max(plane.y_range[1], 1.05 * point[1])) if is_plane else plane.y_range
    traces, marks = _whole(plane, window, y_range) if settings.revealed else ([], [])
    if settings.prior:
        traces += _prior(problem, plane.grid(window), point[0], is_named=not settings.revealed)
    faint: Trace = {"marker": look.marker(7) | {"opacity": 0.55}, "meta": "trail", "hoverinfo": "x+y"}
    traces.append(style.points("Tried", *plane.place(settings.been), look, **faint))
    traces += [_steps(settings, plane, window), *_here(plane, point, y_range[0], look)]
    best, meta = settings.best, dict[str, Any]()
    if best:
        (x,), (y,) = plane.place([best])
        y = y_range[0] if y is None else y
        marks.append(Mark(_best_label(best), x, y, style.NEUTRAL, "best", hollow=True, stem=False))
    if not settings.revealed:
        meta["trail"] = json.dumps({"here": _stop(plane, point), "best": best and _stop(plane, best)})
    meta |= {"points": json.dumps([point])} if is_plane else {"scrub": "theta"}
    margin = max(step, (window[1] - window[0]) / 50)
    return Chart(
        traces,
        "",
        f"{symbols[0]}: drag here to try another" if not is_plane else "μ: drag the point to try another",
        "σ" if is_plane else _score_title(settings, plane),
        (window[0] - margin, window[1] + margin),
        y_range,
        marks,
        {"meta": meta},
    )


def written(point: Point) -> str:
    return ", ".join(
        formats.plain(value) if abs(value) >= 1e3 else formats.rounded(value, 4) for value in point
    )


def _best_label(point: Point) -> str:
    return f"Your best {written(point)}"


def _stop(plane: Plane, point: Point) -> dict[str, Any]:
    """What static/trail.js keeps of a point that the thumb passes."""
    (x,), (y,) = plane.place([point])
    score = min(max(float(plane.problem.score(*point)), -1e300), 1e300)
    return {"point": point, "x": x, "y": y, "score": score, "label": _best_label(point)}


def _score_title(settings: LikelihoodSettings, plane: Plane) -> str:
    if not plane.is_product:
        return "Log (prior × likelihood)" if settings.prior else "Log-likelihood"
    title = "Prior × likelihood" if settings.prior else "Likelihood"
    return f"{title} (× 10<sup>{plane.power}</sup>)" if plane.power else title


def _whole(plane: Plane, window: Range, y_range: Range) -> tuple[list[Trace], list[Mark]]:
    """The whole curve or the contours, and their peaks."""
    traces, marks, x = [], [], plane.grid(window)
    for name, problem, look in plane.curves:
        peak = problem.peak
        if len(plane.spans) == 1:
            title = "Prior × likelihood" if problem.prior else "Likelihood"
            line = style.line(title, x, plane.height(problem, x), look)
            if plane.shows_only_shape(problem):
                line |= {"name": "Likelihood's shape", "hoverinfo": "name"}
            traces.append(line)
        elif problem is plane.curves[-1][1] and isinstance(peak, Unique):
            mu, sigma = np.linspace(*window, 90), np.linspace(y_range[1] / 200, y_range[1], 90)
            top, scale = float(problem.score(*peak.value)), problem.data.n / 3
            levels = [top - depth * scale for depth in _CONTOURS]
            traces += contour_traces("Score", mu, sigma, problem.score(mu, sigma[:, None]), levels, look)
        if isinstance(peak, Unique):
            (at,), (height,) = plane.place([peak.value], problem)
            label = f"{name} {', '.join(map(formats.number, peak.value))}"
            marks.append(Mark(label, at, y_range[0] if height is None else height, look, stem=False))
    return traces, marks


def _prior(problem: Problem, x: Floats, theta: float, is_named: bool) -> list[Trace]:
    """The prior's shape at the foot of the chart, with a stem at θ. After Reveal, curves would cover its name."""
    logs = problem.log_prior(np.append(x, theta))
    highest = logs[np.isfinite(logs)].max(initial=-1e300)
    heights = np.exp(np.minimum(logs - highest, 1))
    inner = x[0] + (x[-1] - x[0]) * np.array([0.25, 0.75])  # Words nearer an edge would leave the chart.
    top = float(np.clip(x[np.argmax(heights[:-1])], *inner))
    stem, font = (
        {"color": style.PRIOR.colour(), "width": 3},
        {"color": style.PRIOR.colour(), "shadow": "auto"},
    )
    return [
        style.line("Prior", x, heights[:-1], style.PRIOR, yaxis="y3", hoverinfo="name"),
        style.words(
            ["prior's shape" if is_named else ""], [top], [1], "top center", yaxis="y3", textfont=font
        ),
        style.guide([theta, theta], [0, heights[-1]], line=stem, yaxis="y3"),
    ]


def _steps(settings: LikelihoodSettings, plane: Plane, window: Range) -> Trace:
    """The climb. A step that overshoots runs off the chart's side, level with its start."""
    points = climbing.path(settings)
    x, y = plane.place(points)
    if points and points[-1] != settings.point:
        width = window[1] - window[0]
        x[-1] = min(max(x[-1], window[0] - width), window[1] + width)
        y[-1] = y[-2] if len(settings.point) == 1 else y[-1]
    y = [plane.y_range[0] if height is None else height for height in y]
    look = {"mode": "lines+markers", "marker": style.MEAN.marker(8), "hoverinfo": "x+y"}
    return style.line("Climb", x, y, replace(style.MEAN, dash="solid", width=2), **look)


def _here(plane: Plane, point: Point, floor: float, look: Style) -> list[Trace]:
    """The point being tried. Below the chart it waits at the edge, as an arrow."""
    (x,), (y,) = plane.place([point])
    marker = replace(look, symbol="triangle-down") if y is None else look
    y = floor if y is None else y
    return [
        style.guide([x, x], [floor, y], look),
        style.points("Now", [x], [y], marker, 18, cliponaxis=False, hoverinfo="skip"),
    ]
