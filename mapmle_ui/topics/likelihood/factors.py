"""The likelihood written out factor by factor, and its log term by term."""

import math
from html import escape
from typing import NamedTuple

import numpy as np

from mapmle_core.likelihood.families import FAMILIES, Point
from mapmle_core.likelihood.score import Problem
from mapmle_ui.text import formats

_MOST_COLUMNS = 4


class Factor(NamedTuple):
    """`times` observations that each add `log` to the score."""

    heading: str
    log: float
    times: int = 1
    kind: str = ""


def name_of(problem: Problem, value: float) -> str:
    if problem.family is FAMILIES["coin"]:
        return "H" if value else "T"
    return formats.plain(value)


def factors(problem: Problem, point: Point) -> list[Factor]:
    """One for each of a few observations; else one for each value, as a power; and one for all that remain."""
    data = problem.data
    if data.n <= _MOST_COLUMNS:
        values, times = np.repeat(data.values, data.times.astype(int)), np.ones(data.n)
    else:
        listed = data.tally if len(data.tally.values) <= _MOST_COLUMNS else data
        count = _MOST_COLUMNS if listed is data.tally else _MOST_COLUMNS - 1
        values, times = listed.values[:count], listed.times[:count]
        if data.are_flips:  # Heads come first, as on the chart.
            values, times = values[::-1], times[::-1]
    found = [
        Factor(name_of(problem, value), float(log), int(each))
        for value, log, each in zip(values, problem.log_p(values, point), times, strict=True)
    ]
    if rest := data.n - int(times.sum()):
        shown, total = sum(factor.log for factor in found), float(problem.log_likelihood(*point))
        if shown == -math.inf:  # Subtracting would leave no number.
            total, shown = float(problem.log_p(data.values[len(found) :], point).sum()), 0
        found.append(Factor(f"{rest:,} more", total - shown))
    if problem.prior:
        found.append(Factor("prior", float(problem.log_prior(point[0])), kind="prior"))
    return found


def html(problem: Problem, point: Point, with_logs: bool) -> str:
    columns, score = factors(problem, point), float(problem.score(*point))
    at = ", ".join(
        f"{symbol} = {formats.plain(value)}"
        for symbol, value in zip(problem.family.symbols, point, strict=True)
    )
    rows = [
        _row(escape(at), [escape(each.heading) for each in columns], "", columns),
        _row(
            "Prior × likelihood" if problem.prior else "Likelihood",
            [("× " if place else "") + _factor(each) for place, each in enumerate(columns)],
            f"= {_short(score)}",
            columns,
        ),
    ]
    if with_logs:
        terms = [_term(each, is_first=not place) for place, each in enumerate(columns)]
        rows.append(_row("Its log", terms, f"= {in_logs(score)}", columns))
    table = f"<table>{''.join(rows)}</table>"
    return (
        f'<div class="factors" tabindex="0" role="region" aria-label="The score, written out">{table}</div>'
    )


def _row(heading: str, cells: list[str], result: str, columns: list[Factor]) -> str:
    kinds = ["zero" if each.log == -math.inf else each.kind for each in columns]
    middle = "".join(f'<td class="{kind}">{cell}</td>' for cell, kind in zip(cells, kinds, strict=True))
    return f'<tr><th scope="row">{heading}</th>{middle}<td class="total">{result}</td></tr>'


def in_logs(value: float) -> str:
    """Near the peak, scores differ only in their decimals."""
    return f"{value + 0.0:,.3f}".replace("-", "−") if abs(value) < 1e13 else formats.number(value)


def _short(log: float) -> str:
    return formats.rounded(math.exp(log), 3) if abs(log) < 9 or log == -math.inf else formats.from_log(log)


def _factor(factor: Factor) -> str:
    base = _short(factor.log)
    if "×" in base:
        base = f"({base})"
    return base if factor.times == 1 else f"{base}<sup>{factor.times:,}</sup>"


def _term(factor: Factor, is_first: bool) -> str:
    size = in_logs(abs(factor.log))
    if factor.times > 1:
        size = f"{factor.times:,} × {size}"
    if is_first:
        return f"−{size}" if factor.log < 0 else size
    return f"{'−' if factor.log < 0 else '+'} {size}"
