"""The hypotheses' results: in words, as arithmetic, as a table and as Python."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from mapmle_core import NotUnique, Undefined, coin
from mapmle_core.hypotheses import Estimate, Fit, exact
from mapmle_ui.state.memo import remembered
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.text.quantities import Quantity
from mapmle_ui.topics.hypotheses.charts import decimal
from mapmle_ui.topics.hypotheses.settings import MOST_ROWS, HypothesesSettings, numbers_in, sizes_in
from mapmle_ui.widgets import exports

_SHORT = 10**6  # A fraction with longer parts is harder to read than its decimal.


def written(value: Fraction) -> str:
    return str(value) if max(value.numerator, value.denominator) < _SHORT else decimal(value)


@remembered
def pair(settings: HypothesesSettings) -> tuple[str, str]:
    """The two names for the Bayes factor. Unless others are chosen, they are the likeliest two."""
    fit = settings.fit
    ranked = sorted(range(len(fit.names)), key=fit.likelihood.__getitem__, reverse=True)
    likeliest = [fit.names[row] for row in ranked[:2]]
    first = settings.first if settings.first in fit.names else likeliest[0]
    if settings.second in fit.names:
        return first, settings.second
    return first, next((name for name in likeliest if name != first), first)


def mean(settings: HypothesesSettings) -> float | None:
    """The posterior mean, where the hypotheses are numbers."""
    fit = settings.fit
    if settings.source == "typed" or isinstance(fit.posterior, Undefined):
        return None
    values = (float(exact("A value", name.removeprefix("θ = "))) for name in fit.names)
    return math.fsum(value * share for value, share in zip(values, fit.posterior, strict=True))


def words(settings: HypothesesSettings) -> str:
    """The readout under the chart."""
    fit, (first, second) = settings.fit, pair(settings)
    factor = fit.bayes_factor(first, second)
    *estimates, ratio = summary(settings)
    against = f"{escape.shortened(first, 20)} against {escape.shortened(second, 20)}"
    stats = [*(each.stat() for each in estimates), ratio.stat("Bayes factor", detail=against)]
    notes = [_about_the_likelihood(settings), factor.reason if isinstance(factor, Undefined) else ""]
    if len(fit.names) <= MOST_ROWS and "".join(settings.prior).strip() and sum(fit.weights) != 1:
        notes.append("The priors are taken as weights, and scaled to sum to 1.")
    for name in {settings.first, settings.second} - {"", *fit.names}:
        notes.append(f"No row is called “{escape.shortened(name, 40)}”, so the Bayes factor uses another.")
    return readout.block(stats, _sentence(settings), *notes)


def arithmetic(fit: Fit) -> str:
    """Prior × likelihood = product, and product ÷ evidence = posterior. The products sum to the evidence."""
    exact_table = fit.table
    columns = [list(map(written, each)) for each in (exact_table.prior, fit.likelihood, exact_table.product)]
    if isinstance(exact_table.posterior, Undefined):
        posterior, total = ["none"] * len(fit.names), ""
    else:
        posterior, total = list(map(written, exact_table.posterior)), "1"
    rows = [
        *zip(escape.told_apart(fit.names, 16), *columns, posterior, strict=True),
        ("Sum", "1", "", written(exact_table.evidence), total),
    ]
    key = "Product = prior × likelihood. The products sum to the evidence. Posterior = product ÷ evidence."
    header = ("Row", "Prior", "Likelihood", "Product", "Posterior")
    return f'<div class="arithmetic">{readout.table(header, rows)}{readout.small(key)}</div>'


@remembered
def summary(settings: HypothesesSettings) -> list[Quantity]:
    fit, (first, second) = settings.fit, pair(settings)
    found = [_best(fit, "MLE", fit.mle_rows, fit.mle), _best(fit, "MAP", fit.map_rows, fit.map)]
    if (average := mean(settings)) is not None:
        found.append(Quantity("Posterior mean", average, "mean"))
    factor = fit.bayes_factor(first, second)
    return [
        *found,
        Quantity("Evidence", _evidence(fit), "evidence", show=decimal),
        Quantity(f"Bayes factor, {first} against {second}", factor, "factor", show=decimal),
    ]


def _best(fit: Fit, label: str, rows: Sequence[int], maximum: Estimate) -> Quantity:
    value: object = maximum
    if isinstance(maximum, NotUnique) and len(rows) == 2:
        names: Any = tuple(fit.names[row] for row in rows)
        value = replace(maximum, ties=names)
    return Quantity(
        label, value, label.lower(), show=lambda name: escape.shortened(name, 30), among=fit.names
    )


def quantities(settings: HypothesesSettings) -> Iterator[Quantity]:
    fit = settings.fit
    yield from summary(settings)
    for row, name in enumerate(fit.names):
        posterior = fit.posterior if isinstance(fit.posterior, Undefined) else fit.posterior[row]
        yield Quantity(f"{name}: prior", fit.prior[row])
        yield Quantity(f"{name}: likelihood", fit.likelihood[row], show=decimal)
        yield Quantity(f"{name}: posterior", posterior, "first" if row == 0 else "")


@remembered
def numbers(settings: HypothesesSettings) -> str:
    if len(settings.fit.names) <= MOST_ROWS:
        return exports.as_table(quantities(settings))
    return exports.as_table(summary(settings)) + readout.small("Export has every row.")


def snippet(settings: HypothesesSettings) -> list[str]:
    """A program that gives the same fit."""
    rows = [[cell.strip() for cell in row] for row in settings.rows if "".join(row).strip()]
    prior = [row[1] or "1" for row in rows]
    lines = [f"names = {list(settings.fit.names)}", f"prior = {prior}"]
    if settings.source == "numbered":
        lines = _numbered_prior([row[0] for row in rows], prior, settings.earlier)
        likelihood = f"hypotheses.numbered_likelihoods(sizes, {numbers_in(settings.seen)})"
    elif settings.source == "coins":
        flips, biases = coin.parse(settings.flips), [row[0] for row in rows]
        likelihood = (
            f"hypotheses.coin_likelihoods({biases}, {flips.heads}, {flips.tails}, in_order={flips.ordered})"
        )
    else:
        likelihood = str([row[-1] or "1" for row in rows])
    return [
        "from mapmle_core import hypotheses",
        "",
        *lines,
        f"fit = hypotheses.fit(names, prior, {likelihood})",
        'print("MLE", fit.mle)',
        'print("MAP", fit.map)',
        'print("Evidence", fit.evidence)',
        'print("Posterior", fit.posterior)',
    ]


def _numbered_prior(cells: list[str], weights: list[str], earlier: str) -> list[str]:
    """The lines that give each size in a cell's range that cell's weight, and then count any earlier draws."""
    ranges = [sizes_in(cell) for cell in cells]
    sizes = (f"*{each}" if len(each) > 1 else str(each[0]) for each in ranges)
    repeated = (f"[{weight!r}] * {len(each)}" for weight, each in zip(weights, ranges, strict=True))
    lines = [
        f"sizes = [{', '.join(sizes)}]",
        "names = [str(size) for size in sizes]",
        f"prior = {' + '.join(repeated)}",
    ]
    if draws := numbers_in(earlier):
        likelihood = f"hypotheses.numbered_likelihoods(sizes, {draws})"
        lines.append(f"prior = hypotheses.fit(names, prior, {likelihood}).posterior")
    return lines


def _evidence(fit: Fit) -> Fraction:
    return fit.table.evidence if len(fit.names) <= MOST_ROWS else fit.precise_evidence


def _either(fit: Fit, rows: Sequence[int]) -> str:
    if len(rows) > 2:
        return "not unique"
    return " or ".join(escape.shortened(fit.names[row], 30) for row in rows) or "none"


def _sentence(settings: HypothesesSettings) -> str:
    fit = settings.fit
    if isinstance(fit.posterior, Undefined):
        return f"There is no posterior. {fit.posterior.reason}"
    if not settings.has_data:
        return "With no data the posterior is the prior. Enter the next piece of evidence."
    if len(fit.mle_rows) > 1 or len(fit.map_rows) > 1:
        return " ".join(getattr(maximum, "reason", "") for maximum in (fit.mle, fit.map)).strip()
    mle, map_estimate = (f"“{_either(fit, rows)}”" for rows in (fit.mle_rows, fit.map_rows))
    share = fit.posterior[fit.map_rows[0]]
    chance = formats.percent(share if sum(map(bool, fit.scores)) == 1 else min(share, 1 - 1e-9))
    if fit.mle_rows == fit.map_rows:
        return f"{mle} explains the data best, and is also the most probable: {chance}."
    return f"{mle} explains the data best, but the prior makes {map_estimate} the most probable: {chance}."


def _about_the_likelihood(settings: HypothesesSettings) -> str:
    if settings.source == "typed" and min(settings.fit.likelihood) < 1 < max(settings.fit.likelihood):
        return "A likelihood above 1 is no chance, so it is taken as a density. For a percentage, write % after it."
    if settings.source == "typed" or not settings.has_data:
        return ""
    if settings.source == "numbered":
        seen = formats.counted(len(numbers_in(settings.seen)), "number")
        return f"{seen} seen, taken as drawn at random from 1 to N, with repeats allowed."
    flips = coin.parse(settings.flips)
    order = "in this order" if flips.ordered else "in any order"
    counts = f"{formats.counted(flips.heads, 'head')} and {formats.counted(flips.tails, 'tail')}"
    return f"The likelihood is the chance of {counts} {order}."
