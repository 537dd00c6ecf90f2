"""The MLE and MAP of class probabilities, derived with the visitor's own numbers."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from mapmle_core import Unique, classes
from mapmle_core._distributions.modes import as_typed
from mapmle_core.results import Maximum
from mapmle_ui.text import escape
from mapmle_ui.widgets import worked
from mapmle_ui.widgets.worked import Step, factor, fraction, number

_MOST_SHOWN = 4


def columns(fit: classes.Fit, followed: int) -> dict[str, list[Step]]:
    size = len(fit.data.labels)
    shown = list(range(size)) if size <= _MOST_SHOWN else sorted({0, 1, followed})
    names = escape.told_apart([fit.data.labels[j] for j in shown], 14)
    theta = {j: rf"\theta_{{{escape.latex(name)}}}" for j, name in zip(shown, names, strict=True)}
    counts = [Fraction(count) for count in fit.data.counts]
    alpha = [as_typed(value) for value in fit.prior.alpha]
    powers = [count + value - 1 for count, value in zip(counts, alpha, strict=True)]

    def listed(term: Callable[[int], str], between: str) -> str:
        terms = [term(j) for j in shown]
        return between.join(terms if len(shown) == size else [*terms, r"\cdots"])

    def logs(values: Sequence[Fraction]) -> str:
        return listed(lambda j: rf"{factor(values[j])}\log{theta[j]}", " + ")

    sums = listed(lambda j: f"{number(alpha[j])} + {counts[j]}", ", ")
    product = listed(lambda j: f"{theta[j]}^{{{number(counts[j])}}}", r"\,")
    return {
        "MLE": [
            Step(
                "The observations are independent, so their probabilities multiply.",
                [rf"p(D\mid\theta) &= \textstyle\prod_i \theta_{{y_i}} = {product}"],
            ),
            worked.take_log("θ", rf"\log p(D\mid\theta) &= {logs(counts)}"),
            *_root("MLE", "n_j", counts, theta, fit.mle),
        ],
        "MAP": [
            worked.add_prior(
                r"\log p(\theta\mid D) &= \textstyle\sum_j n_j\log\theta_j + \sum_j (\alpha_j - 1)\log\theta_j + c",
                f"&= {logs(powers)} + c",
            ),
            *_root("MAP", r"(n_j + \alpha_j - 1)", powers, theta, fit.map),
            worked.conjugate(
                "Dirichlet",
                rf"p(\theta\mid D) &= \mathrm{{Dirichlet}}({sums})",
                rf"&= \mathrm{{Dirichlet}}({listed(lambda j: number(powers[j] + 1), ', ')})",
            ),
        ],
    }


def _root(
    name: str,
    weight: str,
    values: Sequence[Fraction],
    theta: dict[int, str],
    maximum: Maximum[tuple[float, ...]],
) -> list[Step]:
    if not isinstance(maximum, Unique):
        return [worked.no_root(name, maximum.reason)]
    total = sum(values, Fraction(0))
    words = "The probabilities must sum to 1, so set each derivative equal to one common λ (a Lagrange multiplier)."
    slope = [
        rf"\frac{{{weight}}}{{\theta_j}} &= \lambda",
        rf"\lambda &= \textstyle\sum_j {weight} = {number(total)}",
    ]
    solve = f"Solve for the {name}."
    if 0 in values:
        solve += " A class whose term is 0 gains nothing from any probability, so it gets none."
    roots = []
    for j, symbol in theta.items():
        division = "" if _in_lowest_terms(values[j], total) else f"= {number(values[j])} / {number(total)} "
        roots.append(rf"\hat{symbol}^{{\mathrm{{{name}}}}} &{division}{fraction(values[j] / total)}")
    return [Step(words, slope), Step(solve, roots)]


def _in_lowest_terms(part: Fraction, total: Fraction) -> bool:
    return total != 1 and (part / total).denominator == total
