"""The coin's results as a table and as Python, and its predictions."""

from mapmle_core import Unique
from mapmle_core.coin import predict
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.live import Scene
from mapmle_ui.state.page import State
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.topics.coin import settings, views
from mapmle_ui.widgets import exports


def table(state: State) -> exports.Results:
    fit = settings.fit(state)
    theta = views.probability(state, fit)
    return {
        f"Count of {state['heads_name']}": fit.data.heads,
        f"Count of {state['tails_name']}"
        + " (tails)" * (state["tails_name"] == state["heads_name"]): fit.data.tails,
        "Prior": views.written(fit.prior),
        "Posterior": views.written(fit.posterior),
        "MLE": exports.value(fit.mle),
        "MAP": exports.value(fit.map),
        "Posterior mean": fit.mean,
        **exports.interval_rows(theta.interval_name, theta.interval),
    }


def snippet(state: State) -> list[str]:
    fit = settings.fit(state)
    prior = repr(fit.prior).replace("BetaMixture(", "coin.BetaMixture(").replace("Beta(", "coin.Beta(")
    return [
        "from mapmle_core import coin",
        "",
        f"fit = coin.fit(coin.{fit.data!r}, {prior})",
        *exports.printing(state),
    ]


def prediction(state: State) -> Scene:
    """Heads in the next flips: averaging over θ, beside taking an estimate as certain."""
    fit, flips = settings.fit(state), state["next"]
    name = "heads" if state["heads_name"] == "Heads" else state["heads_name"]
    averaged = predict.heads_ahead(fit.posterior, flips)
    traces = [style.bars("Posterior predictive (beta-binomial)", *averaged.bars(), style.MEAN)]
    ways = {"Posterior predictive": averaged}
    for label, best, look in (("MLE", fit.mle, style.LIKELIHOOD), ("MAP", fit.map, style.POSTERIOR)):
        if isinstance(best, Unique):
            chances = ways[f"Plug in the {label}"] = predict.heads_ahead_at(best.value, flips)
            draw = style.points if flips <= 60 else style.line
            traces.append(draw(f"Plug in the {label}", *chances.bars(), look))
    rows = [
        (
            way,
            "{:,} to {:,}".format(*chances.interval(state["mass"])),
            *map(formats.probability, (chances.chance_of(0), chances.chance_of(flips))),
        )
        for way, chances in ways.items()
    ]
    header = (
        "Prediction",
        readout.interval_name(state["mass"], "equal-tailed"),
        "Chance of none",
        f"Chance of all {flips:,}",
    )
    sentence = "Plugging in an estimate treats θ as certain. The posterior predictive averages over every θ."
    title = f"Number of {escape.plotly(name)} in the next {formats.counted(flips, 'flip')}"
    alt = f"The chance of each number of {name} in the next {formats.counted(flips, 'flip')}."
    chart = Chart(traces, alt, title, "Probability", layout={"xaxis": {"dtick": 1}} if flips <= 12 else {})
    return Scene(chart, readout.block([], sentence) + readout.table(header, rows), (fit.data, flips))
