"""Bayes' theorem over three candidate coins: the chart, the table and the exports."""

from fractions import Fraction
from typing import TypeVar

import streamlit as st

from mapmle_core import InputError, Undefined
from mapmle_core.foundations import Bayes
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.live import Scene
from mapmle_ui.state.page import State
from mapmle_ui.text import readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.foundations import settings
from mapmle_ui.topics.foundations.bars import fraction_bars
from mapmle_ui.widgets import exports

T = TypeVar("T")
_LOOKS = {
    "Prior": (style.PRIOR, "+"),
    "Likelihood": (style.LIKELIHOOD, "/"),
    "Posterior": (style.POSTERIOR, ""),
}


def scene(state: State) -> Scene:
    found = settings.bayes(state)
    columns = {name: _columns(found)[name] for name in (["Prior"] if state.hidden else _LOOKS)}
    traces = []
    for name, chances in columns.items():
        look, hatching = _LOOKS[name]
        marker = {
            "color": look.colour(0.75),
            "pattern": {"shape": hatching, "solidity": 0.8},
        }
        upright = fraction_bars(name, zip(found.coins, chances, strict=True), look)
        # The bars lie on their side, so that long fractions have room on a phone.
        sideways = {
            "x": upright["y"],
            "y": upright["x"],
            "orientation": "h",
            "hovertemplate": "%{y}: %{text}",
        }
        traces.append(upright | sideways | {"marker": marker})
    alt = " ".join(
        f"{name} of the three coins: {', '.join(map(str, chances))}." for name, chances in columns.items()
    )
    tallest = max(max(chances) for chances in columns.values())
    rows = {
        "yaxis": {"type": "category", "showgrid": False, "tickprefix": "θ = ", "ticklabelstandoff": 10},
        "xaxis": {"showgrid": True},
    }
    ranges = (0, 1.35 * float(tallest)), (len(found.coins) - 0.5, -0.5)
    chart = Chart(traces, alt, "Probability", "Coin, by its chance of heads", *ranges, layout=rows)
    if state.hidden:
        return Scene(chart, readout.HIDDEN)
    mle, best = _either(found.mle), _either(found.map)
    stats = [
        Stat("MLE", mle, "mle"),
        Stat("MAP", best, "map"),
        Stat("Chance of heads next", str(_defined(found.next_heads)), "mean"),
        Stat("Evidence", str(found.evidence)),
    ]
    if not state["flips"]:
        sentence = "With no flips every coin has likelihood 1, and the posterior is the prior."
    elif mle == best:
        sentence = f"The likelihood favours θ = {mle}, and so does the posterior."
    else:
        sentence = f"The likelihood favours θ = {mle}, but the prior tips the posterior to θ = {best}."
    return Scene(chart, readout.block(stats, sentence))


def numbers(state: State) -> None:
    found = settings.bayes(state)
    columns = {"Coin θ": found.coins, **_columns(found)}
    rows = [[str(cell) for cell in row] for row in zip(*columns.values(), strict=True)]
    note = f"The evidence, {found.evidence}, is the sum of prior × likelihood. Dividing by it gives the posterior."
    st.html(readout.table(list(columns), rows) + readout.small(note))


def table(state: State) -> exports.Results:
    """Each number as a decimal, and beside it as the exact fraction."""
    found = settings.bayes(state)
    chances = {
        f"{name}, θ = {coin}": chance
        for name, column in _columns(found).items()
        for coin, chance in zip(found.coins, column, strict=True)
    }
    chances |= {"Evidence": found.evidence, "Chance of heads next": _defined(found.next_heads)}
    # The words keep a spreadsheet from reading 3/20 as a date.
    rows: dict[str, exports.Value] = {"MLE": f"θ = {_either(found.mle)}", "MAP": f"θ = {_either(found.map)}"}
    for name, chance in chances.items():
        rows |= {name: float(chance), f"{name}, as a fraction": f"exactly {chance}"}
    return rows


def snippet(state: State) -> list[str]:
    prior = [str(chance) for chance in settings.bayes(state).prior]
    return [
        "from mapmle_core import foundations",
        "",
        f"table = foundations.bayes({list(settings.COINS)}, {state['flips']!r}, prior={prior})",
        'print("Posterior", *table.posterior)',
    ]


def _columns(found: Bayes) -> dict[str, tuple[Fraction, ...]]:
    return {
        "Prior": found.prior,
        "Likelihood": found.likelihood,
        "Prior × likelihood": found.product,
        "Posterior": _defined(found.posterior),
    }


def _either(coins: tuple[Fraction, ...] | Undefined) -> str:
    return " or ".join(map(str, _defined(coins)))


def _defined(value: T | Undefined) -> T:
    if isinstance(value, Undefined):
        raise InputError(value.reason)
    return value
