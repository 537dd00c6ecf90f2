"""Bayes' theorem over three candidate coins: the chart, the table and the exports."""

import math
from fractions import Fraction

from mapmle_core import Undefined
from mapmle_core.foundations import Bayes
from mapmle_core.results import defined
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.scene import Scene
from mapmle_ui.text import formats, readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.text.values import Results, Value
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
    mle, map_estimate = _either(found.mle), _either(found.map)
    stats = [Stat("MLE", mle, "mle"), Stat("MAP", map_estimate, "map")]
    stats += [
        Stat("Chance of heads next", str(defined(found.next_heads))),
        Stat("Evidence", str(found.evidence), "evidence"),
    ]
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


def table(settings: FoundationsSettings) -> Results:
    """Each number as a decimal, and beside it as the exact fraction."""
    found = settings.bayes
    chances = {
        f"{name}, θ = {coin}": chance
        for name, column in _columns(found).items()
        for coin, chance in zip(found.coins, column, strict=True)
    }
    chances |= {"Evidence": found.evidence, "Chance of heads next": defined(found.next_heads)}
    # The words keep a spreadsheet from reading 3/20 as a date.
    rows: dict[str, Value] = {"MLE": f"θ = {_either(found.mle)}", "MAP": f"θ = {_either(found.map)}"}
    for name, chance in chances.items():
        rows |= {name: float(chance), f"{name}, as a fraction": f"exactly {chance}"}
    return rows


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
