"""Bayes' theorem over three candidate coins: the chart, the table and the exports."""

import math
from collections.abc import Iterator
from fractions import Fraction

from mapmle_core import NotUnique, Undefined
from mapmle_core.foundations import Bayes
from mapmle_core.results import defined
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.scene import Scene
from mapmle_ui.text import formats, readout
from mapmle_ui.text.quantities import Quantity, for_lessons
from mapmle_ui.topics.foundations.bars import fraction_bars
from mapmle_ui.topics.foundations.settings import COINS, FoundationsSettings

# Each has its colour and its hatching.
_LOOKS = {
    "Prior": (style.PRIOR, "+"),
    "Likelihood": (style.LIKELIHOOD, "/"),
    "Posterior": (style.POSTERIOR, ""),
}


def scene(settings: FoundationsSettings) -> Scene:
    found = settings.bayes
    named = {each.name: each for each in quantities(settings)}
    stats = [named[name].stat() for name in ("mle", "map", "next_heads", "evidence")]
    mle, map_estimate = named["mle"].text, named["map"].text
    if not settings.flips:
        sentence = "With no flips every coin has likelihood 1, and the posterior is the prior."
    elif mle == map_estimate:
        sentence = f"The likelihood favours θ = {mle}, and so does the posterior."
    else:
        sentence = (
            f"The likelihood favours θ = {mle}, but the prior tips the posterior to θ = {map_estimate}."
        )
    words = readout.block(stats, sentence, _about_order(settings.flips, found.likelihood[COINS.index("1/2")]))
    return Scene(_chart(found, *_LOOKS), words, givens=lambda: _chart(found, "Prior"))


def _about_order(flips: str, if_fair: Fraction) -> str:
    heads = flips.count("H")
    orders = math.comb(len(flips), heads)
    if orders == 1:
        return ""
    return (
        f"A fair coin gives {flips}, in this order, with chance {if_fair}. The coin page counts all {orders} orders "
        f"of {formats.counted(heads, 'head')}, and so says {formats.number(float(orders * if_fair))}. "
        "That factor is the same for every coin, so the posterior is too."
    )


def _chart(found: Bayes, *names: str) -> Chart:
    """The bars lie on their side, so that long fractions have room on a phone."""
    columns, traces = {name: _columns(found)[name] for name in names}, []
    for name, chances in columns.items():
        look, hatching = _LOOKS[name]
        bars = fraction_bars(name, dict(zip(found.coins, chances, strict=True)), look)
        traces.append(style.hatched(bars, hatching) | {"x": bars["y"], "y": bars["x"], "orientation": "h"})
    alt = " ".join(
        f"{name} of the three coins: {', '.join(map(str, chances))}." for name, chances in columns.items()
    )
    rows = {"type": "category", "showgrid": False, "tickprefix": "θ = ", "ticklabelstandoff": 10}
    ranges = (0, 1.35 * float(max(map(max, columns.values())))), (len(found.coins) - 0.5, -0.5)
    return Chart(
        traces,
        alt,
        "Probability",
        "Coin, by its chance of heads",
        *ranges,
        layout={"yaxis": rows, "xaxis": {"showgrid": True}},
    )


def numbers(settings: FoundationsSettings) -> str:
    found = settings.bayes
    columns = {"Coin θ": found.coins, **_columns(found)}
    rows = [[str(cell) for cell in row] for row in zip(*columns.values(), strict=True)]
    note = f"The evidence, {found.evidence}, is the sum of prior × likelihood. Dividing by it gives the posterior."
    return readout.table(list(columns), rows) + readout.small(note)


def quantities(settings: FoundationsSettings) -> Iterator[Quantity]:
    """Each number as a decimal, and beside it as the exact fraction."""
    found = settings.bayes
    for label, best in (("MLE", defined(found.mle)), ("MAP", defined(found.map))):
        tie = NotUnique("Several coins tie.", tuple(map(float, best)))
        yield for_lessons(label.lower(), label, best[0] if len(best) == 1 else tie, show=_as_fraction)
        yield Quantity(
            label, f"θ = {_either(best)}"
        )  # The words keep a spreadsheet from reading 3/4 as a date.
    chances = [
        Quantity(f"{name}, θ = {coin}", chance)
        for name, column in _columns(found).items()
        for coin, chance in zip(found.coins, column, strict=True)
    ]
    chances.append(Quantity("Evidence", found.evidence, "evidence", show=str))
    chances.append(Quantity("Chance of heads next", defined(found.next_heads), "next_heads", show=str))
    for each in chances:
        yield each
        yield Quantity(f"{each.label}, as a fraction", f"exactly {each.value}")


def _as_fraction(coin: float) -> str:
    return str(Fraction(coin))


def snippet(settings: FoundationsSettings) -> list[str]:
    prior = [str(chance) for chance in settings.bayes.prior]
    return [
        "from mapmle_core import foundations",
        "",
        f"table = foundations.bayes({list(COINS)}, {settings.flips!r}, prior={prior})",
        'print("Posterior", *table.posterior)',
    ]


def _columns(found: Bayes) -> dict[str, tuple[Fraction, ...]]:
    posterior = defined(found.posterior)
    return {
        "Prior": found.prior,
        "Likelihood": found.likelihood,
        "Prior × likelihood": found.product,
        "Posterior": posterior,
    }


def _either(coins: tuple[Fraction, ...] | Undefined) -> str:
    return " or ".join(map(str, defined(coins)))
