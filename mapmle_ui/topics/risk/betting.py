"""The bet on Kasparov's third game: each estimate's stake and its cost."""

import math

import numpy as np

from mapmle_core import Undefined, risk
from mapmle_core.risk.betting import Bet, Wager
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark
from mapmle_ui.charts.guesses import Axis
from mapmle_ui.charts.scene import Scene
from mapmle_ui.charts.style import Trace
from mapmle_ui.text import formats, readout
from mapmle_ui.topics.risk import drawing
from mapmle_ui.topics.risk.settings import RiskSettings

_AXES = ("Estimated chance that Kasparov wins", "Average cost")
_USUAL_TOP = 1.7
_ABOVE_ANY_FRAME = 100


def givens(settings: RiskSettings) -> Chart:
    games = style.words(["Game 1: won<br>Game 2: won<br><b>Game 3: ?</b>"], [0.22], [1], "middle center")
    alt = f"Kasparov has won two games of two. His true chance is {formats.plain(settings.theta)}."
    return drawing.with_true_theta(
        Chart([games], alt, *_AXES, drawing.UNIT, drawing.height(_USUAL_TOP)), settings.theta
    )


def scene(settings: RiskSettings) -> Scene:
    bet = risk.bet(settings.prior, theta=settings.theta)
    wagers = {name: wager for name, wager in bet.wagers.items() if isinstance(wager, Wager)}
    cost = formats.telling_apart(bet.best, *(wager.cross_entropy for wager in wagers.values()))
    chance = formats.telling_apart(1.0, *(wager.estimate for wager in wagers.values()))
    costs = {name: cost(wager.cross_entropy) for name, wager in wagers.items()}
    stats = drawing.stats("costs", costs, {name: _stake(wager) for name, wager in wagers.items()})
    marks = [
        drawing.mark(
            name,
            f"{chance(wager.estimate)} costs {costs[name]}",
            wager.estimate,
            wager.cross_entropy,
            stem=True,
        )
        for name, wager in wagers.items()
    ]
    sentence = _sentence(wagers["mle"], bet.wagers["map"])
    alt = f"The cost of each estimate. {'. '.join(mark.label for mark in marks)}. {sentence}"
    truth = f"True θ = {formats.plain(bet.theta)} costs {cost(bet.best)}"
    marks.append(Mark(truth, bet.theta, bet.best, style.NEUTRAL, hollow=True))
    chart = Chart(
        _curve(bet), alt, *_AXES, drawing.UNIT, drawing.height(_USUAL_TOP, *(mark.y for mark in marks)), marks
    )
    axes = {"map": Axis("x")} | dict.fromkeys(("mle_cost", "map_cost", "best_cost"), Axis("y"))
    return Scene(drawing.with_infinity(chart), readout.block(stats, sentence), axes=axes)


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


def _stake(wager: Wager) -> str:
    if wager.stake == 1:
        return "stakes everything"
    if wager.stake < 0:
        return f"stakes {formats.percent(-wager.stake)} against him"
    return f"stakes {formats.percent(wager.stake)}" if wager.stake else "stakes nothing"


def _sentence(mle: Wager, with_prior: Wager | Undefined) -> str:
    fate = "so one loss ruins it" if math.isinf(mle.cross_entropy) else "and wins only because he never loses"
    first = f"The MLE stakes everything, {fate}."
    if isinstance(with_prior, Undefined):
        return f"{first} {with_prior.reason}"
    if with_prior.stake == 1:
        return f"{first} Under this prior the MAP does the same."
    return f"{first} The MAP {_stake(with_prior)}, and lives to bet again."
