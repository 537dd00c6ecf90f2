"""Round ranges and first values that suit the data, and don't point at the answer."""

import math
from typing import TypeAlias

from mapmle_core.likelihood.families import Point
from mapmle_core.likelihood.priors import BETA, GAMMA, PARETO
from mapmle_core.likelihood.score import Problem
from mapmle_core.results import Unique

Span: TypeAlias = tuple[float, float, float]  # The lowest value, the highest, and the step between values.
_RARE = 0.03  # A chance below this would be lost on an axis from 0 to 1.


def spans(problem: Problem) -> tuple[Span, ...]:
    """For each parameter, a range that holds the MLE and the MAP off its centre."""
    found = [each.value for each in (problem.mle, problem.peak) if isinstance(each, Unique)]
    family = problem.family
    if len(family.symbols) == 2:
        return _normal_spans(problem, found)
    places = [point[0] for point in found]
    high = _above(max(2.2 * places[0], 1.3 * places[-1])) if any(places) else 1.0
    if family.ranges[0][1] == 1 and max(places, default=0) > _RARE:
        return ((0.0 if family.takes_zero else 0.01, 1.0, 0.01),)
    step = _power_below(high / 100)
    return ((0.0 if family.takes_zero else step, high, step),)


def start(problem: Problem) -> Point:
    """A poor first try that leaves room to improve."""
    return tuple(_along(span, 0.8) for span in spans(problem))


def prior(problem: Problem) -> tuple[float, float]:
    """A prior that visibly disagrees with the data."""
    span, kind = spans(problem)[0], problem.family.prior
    guess = _along(span, 0.7)
    if kind is BETA:
        return 2.0, 2.0 if span[1] == 1 else min(_one_digit(1 / guess), 1e9)
    if kind is GAMMA:
        return 5.0, _one_digit(4 / guess)
    if kind is PARETO:
        return guess, 3.0
    return _along(span, 0.2), _one_digit((span[1] - span[0]) / 8)


def step_size(problem: Problem) -> float:
    """About half of 1 / curvature, which climbs most of the way in a few steps without overshooting."""
    (low, high, step), *_ = spans(problem)
    best = problem.mle.value if isinstance(problem.mle, Unique) else start(problem)
    place, rest = min(max(best[0], low + 10 * step), high - 10 * step), best[1:]
    curvature = abs(problem.slope((place + step, *rest))[0] - problem.slope((place, *rest))[0]) / step
    wanted = 0.5 / curvature if curvature else (high - low) / (10 * problem.data.n)
    power = _power_below(wanted)
    return min(
        (_one_digit(digit * power) for digit in (1, 2, 5, 10)), key=lambda s: abs(math.log(s / wanted))
    )


def _normal_spans(problem: Problem, found: list[Point]) -> tuple[Span, Span]:
    moments = problem.data.durations.moments
    spread = math.sqrt(moments.squares / moments.n) or abs(moments.mean) / 10 or 1.0
    means = [moments.mean, *(mu for mu, _ in found)]
    unit = _power_below(2 * spread)
    low = _tidy(unit * math.floor(min(moments.mean - 4 * spread, min(means) - spread) / unit))
    high = _tidy(unit * math.ceil(max(moments.mean + 3 * spread, max(means) + spread) / unit))
    widest = _above(max([3.5 * spread, *(1.3 * sigma for _, sigma in found)]))
    step = _power_below(widest / 100)
    return (low, high, _power_below((high - low) / 60)), (5 * step, widest, step)


def _along(span: Span, share: float) -> float:
    low, high, _ = span
    unit = _power_below((high - low) / 5)
    return _tidy(unit * round((low + share * (high - low)) / unit))


def _power_below(value: float) -> float:
    return float(f"1e{math.floor(math.log10(value) + 1e-9)}")


def _above(value: float) -> float:
    power = _power_below(value)
    return _tidy(power * math.ceil(value / power))


def _one_digit(value: float) -> float:
    return float(f"{value:.1g}")


def _tidy(value: float) -> float:
    return float(f"{value:.15g}")
