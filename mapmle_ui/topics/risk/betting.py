"""The bet on Kasparov's third game: each estimate's stake and its cost."""

import math

import numpy as np

from mapmle_core import Undefined, risk
from mapmle_core.risk.betting import Bet, Wager
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark
from mapmle_ui.charts.live import Scene
from mapmle_ui.charts.style import Trace
from mapmle_ui.state.page import State
from mapmle_ui.text import formats, readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.risk import drawing, settings

_AXES = ("Estimated chance that Kasparov wins", "Cost: cross-entropy per game")
_USUAL_TOP = 1.7
_ABOVE_ANY_FRAME = 100


def scene(state: State) -> Scene:
    theta = state["theta"]
    if state.hidden:
        alt = f"Kasparov has won two games of two. His true chance is {formats.plain(theta)}."
        games = style.words(["Game 1: won<br>Game 2: won<br><b>Game 3: ?</b>"], [0.2], [1], "middle center")
        chart = Chart([games], alt, *_AXES, drawing.UNIT, drawing.height(_USUAL_TOP))
        return Scene(drawing.with_true_theta(chart, theta), readout.HIDDEN)
    bet = risk.bet(settings.prior(state), theta=theta)
    wagers = {name: wager for name, wager in bet.wagers.items() if isinstance(wager, Wager)}
    cost = formats.telling_apart(bet.best, *(wager.cross_entropy for wager in wagers.values()))
    chance = formats.telling_apart(1.0, *(wager.estimate for wager in wagers.values()))
    marks = [
        drawing.mark(
            name, f"costs {cost(wager.cross_entropy)}", wager.estimate, wager.cross_entropy, stem=True
        )
        for name, wager in wagers.items()
    ]
    y_range = drawing.height(_USUAL_TOP, *(each.y for each in marks))
    # The mean always lies close to the MAP, so its label goes under the curve.
    traces = [*_curve(bet), *_labelled_below(marks.pop())]
    stats = [
        Stat(
            f"{label} costs",
            cost(wager.cross_entropy),
            name,
            f"says {chance(wager.estimate)}, {_stake(wager)}",
        )
        if (wager := wagers.get(name))
        else Stat(f"{label} costs", "none", name, "there is no MAP")
        for name, label in settings.NAMES.items()
    ]
    sentence = _sentence(wagers["mle"], bet.wagers["map"])
    alt = " ".join(
        ["The cost of each estimate.", *(f"{stat.name} {stat.value}." for stat in stats), sentence]
    )
    chart = Chart(traces, alt, *_AXES, drawing.UNIT, y_range, marks)
    truth = f"True θ = {formats.plain(theta)}<br>Best {cost(bet.best)}"
    return Scene(
        drawing.with_infinity(drawing.with_rule(chart, theta, truth)), readout.block(stats, sentence)
    )


def _curve(bet: Bet) -> list[Trace]:
    """Where an end costs infinitely much, the curve climbs on from its last point, out of any frame."""
    finite = np.isfinite(bet.costs)
    x, y = bet.estimates[finite], bet.costs[finite]
    climbs = [
        style.guide([x[end], bet.estimates[end]], [y[end], _ABOVE_ANY_FRAME], line=style.NEUTRAL.line())
        for end in (0, -1)
        if not finite[end]
    ]
    return [style.line("Cost", x, y, style.NEUTRAL, showlegend=False), *climbs]


def _labelled_below(mark: Mark) -> list[Trace]:
    side = f"{'bottom' if mark.y > 0.15 else 'top'} {'left' if mark.x > 0.25 else 'right'}"
    font = {"size": 16, "weight": 600, "shadow": "auto"}
    return [
        style.guide([mark.x, mark.x], [0, mark.y], mark.style),
        style.points(mark.label, [mark.x], [mark.y], mark.style, 14, showlegend=False, cliponaxis=False),
        style.words([f"\u2002{mark.label}\u2002"], [mark.x], [0.93 * mark.y], side, textfont=font),
    ]


def _stake(wager: Wager) -> str:
    if wager.stake in (0, 1):
        return "stakes everything" if wager.stake else "stakes nothing"
    return f"stakes {formats.percent(abs(wager.stake))}" + " against him" * (wager.stake < 0)


def _sentence(mle: Wager, best: Wager | Undefined) -> str:
    first = "The MLE stakes everything, " + (
        "so one loss ruins it." if math.isinf(mle.cross_entropy) else "and wins only because he never loses."
    )
    if isinstance(best, Undefined):
        return f"{first} {best.reason}"
    if best.stake == 1:
        return f"{first} Under this prior the MAP does the same."
    return f"{first} The MAP {_stake(best)}, and lives to bet again."
