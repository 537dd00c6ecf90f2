"""Gradient steps: θ ← θ + step × slope."""

from dataclasses import replace

from mapmle_core.likelihood.families import Point
from mapmle_core.likelihood.score import Problem
from mapmle_ui.text import formats
from mapmle_ui.topics.likelihood.settings import LONGEST_PATH, LikelihoodSettings, flat

_FARTHEST = 1e30
_DIGITS = 7  # So a link holds each point exactly, and stays short.


def climb(settings: LikelihoodSettings) -> LikelihoodSettings:
    """One step up the log, which the chart then shows.

    If it overshoots to where there is no score, θ stays, and the path keeps the attempt.
    """
    problem, here = settings.objective, settings.point
    assert settings.climb
    there = tuple(
        _kept(min(max(value, -_FARTHEST), _FARTHEST), value - before)
        for value, before in zip(problem.climbed(here, settings.climb), here, strict=True)
    )
    earlier = [point for point in path(settings) if not _fault(problem, point)] or [here]
    settings = replace(settings.passing(), view="log", path=flat([*earlier, there][-LONGEST_PATH:]))
    return settings if _fault(problem, there) else settings.at(there).passing()


def path(settings: LikelihoodSettings) -> list[Point]:
    """The steps that led here, and perhaps one that overshot from here. A move by hand ends the path."""
    points, problem = settings.as_points(settings.path), settings.objective
    reached = points[:-1] if points and _fault(problem, points[-1]) else points
    if len(points) < 2 or reached[-1] != settings.point or any(_fault(problem, each) for each in reached):
        return []
    return points


def sentence(settings: LikelihoodSettings) -> str:
    """What the last step did."""
    problem, points = settings.objective, path(settings)
    if not points:
        return ""
    before, after = points[-2:]
    moves = ", ".join(
        f"{symbol} from {formats.number(start)} to {formats.number(end)}"
        for symbol, start, end in zip(problem.family.symbols, before, after, strict=True)
    )
    if fault := _fault(problem, after):
        return f"Overshoot: that step would take {moves}, but {fault}. Try a smaller step."
    gain = float(problem.score(*after) - problem.score(*before))
    if gain < -1e-9:
        return f"Overshoot: the step took {moves}, past the peak, and the score fell. Try a smaller step."
    slopes = " and ".join(map(formats.number, problem.slope(before)))
    return f"The log's slope was {slopes}, so the step took {moves}."


def _fault(problem: Problem, point: Point) -> str:
    if outside := problem.outside(point):
        return outside
    if max(map(abs, point)) >= _FARTHEST:
        return "that is too far to compute"
    return "the score there is −∞" if problem.score(*point) == -float("inf") else ""


def _kept(value: float, move: float) -> float:
    """Rounded, unless that would swallow the move."""
    rounded = float(f"{value:.{_DIGITS}g}")
    return rounded if abs(rounded - value) <= 0.01 * abs(move) else value
