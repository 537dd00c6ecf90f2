"""The worked solution: one group's estimates, derived as on its own page, and then the comparison."""

import math

from mapmle_core import coin, rates
from mapmle_core.checks import quoted
from mapmle_core.groups.compare import Fit
from mapmle_ui.text import escape
from mapmle_ui.topics.coin import solution as coin_solution
from mapmle_ui.topics.compare import ranking, words
from mapmle_ui.topics.compare.settings import CompareSettings
from mapmle_ui.topics.durations import solution as durations_solution
from mapmle_ui.topics.rates import solution as rates_solution
from mapmle_ui.widgets.worked import Step, number

_MOST_GROUPS = 6


def columns(settings: CompareSettings) -> dict[str, list[Step]]:
    rows, _ = ranking.found(settings, _MOST_GROUPS)
    name, fit = settings.data.names[rows[0]], settings.ranked.fits[rows[0]]
    own = _own_page(fit)
    start = Step(
        f"Each group is fitted by itself, under the same prior. Take {quoted(name)}: {words.amount(fit.data)}."
    )
    return {"One group": [start, *own["MLE"], *own["MAP"]], "The comparison": _comparison(settings, rows)}


def _own_page(fit: Fit) -> dict[str, list[Step]]:
    if isinstance(fit, coin.Fit):
        return coin_solution.columns(fit)
    if isinstance(fit, rates.Fit):
        return rates_solution.columns(fit)
    return durations_solution.columns(fit)


def _comparison(settings: CompareSettings, rows: list[int]) -> list[Step]:
    ranked, chances, steps = settings.ranked, ranking.chances(settings), []
    x = {"outcomes": r"\theta", "rates": r"\lambda", "durations": r"\mu"}[settings.data.kind]
    names = [
        escape.latex(name) for name in escape.told_apart([settings.data.names[index] for index in rows], 14)
    ]
    if settings.prior == "learned":
        steps.append(
            Step(
                "The learned prior is the one under which all the groups' data are most probable. "
                f"A numerical search finds {words.prior(settings)}.",
                [rf"\hat p &= \arg\max_p \textstyle\sum_i \log \int p(D_i\mid {x})\,p({x})\,d{x}"],
            )
        )
    estimates = [
        rf"{name}:\quad & {_number(ranked.mles[index])} \to {_number(ranked.maps[index])}"
        for name, index in zip(names, rows, strict=True)
    ]
    steps.append(
        Step(
            "The prior moves each MLE to its MAP. The less data a group has, the more the prior weighs.",
            estimates,
        )
    )
    side, others = ("above", rf"(1 - F_j({x}))") if settings.lower_is_better else ("below", rf"F_j({x})")
    steps.append(
        Step(
            f"A group is the best if all the others lie {side} it. The posteriors are independent, so those chances "
            "multiply. Here p is a posterior's density, and F its distribution function.",
            [rf"P(i \text{{ is best}}) &= \textstyle\int p_i({x}) \prod_{{j\ne i}} {others}\,d{x}"],
        )
    )
    results = [
        rf"P({name}) &\approx {_number(round(chances[index], 3))}"
        for name, index in zip(names, rows, strict=True)
    ]
    return [*steps, Step("Work out the integral numerically.", results)]


def _number(value: float) -> str:
    return r"\text{none}" if math.isnan(value) else number(value, 4)
