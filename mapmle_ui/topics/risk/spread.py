"""Where an estimator's error comes from: its bias and variance, and everything it can say."""

import math

import numpy as np

from mapmle_core import Undefined, risk
from mapmle_core.risk.exact import Decomposition, Estimator
from mapmle_core.risk.outcomes import Sampling, log_chance_mle_is_certain, sampling_distribution
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.live import Scene
from mapmle_ui.state.page import State
from mapmle_ui.text import formats, readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.risk import averages, drawing, settings
from mapmle_ui.topics.risk.settings import LOOKS, NAMES

_MOST_STEMS = 31
_ZOOM_ABOVE_N = 100


def distributions(state: State) -> dict[Estimator, Sampling | Undefined]:
    prior = settings.prior(state)
    return {name: sampling_distribution(state["theta"], state["n"], prior, name) for name in NAMES}


def chance_of_certainty(state: State) -> str:
    log = log_chance_mle_is_certain(state["theta"], state["n"])
    return formats.probability(math.exp(log)) if log > -1 else formats.from_log(log)


def bias_and_variance(state: State) -> Scene:
    theta, prior = state["theta"], settings.prior(state)
    parts = {name: risk.exact.bias_and_variance(state["n"], prior, name) for name in NAMES}
    curves = {name: each for name, each in parts.items() if isinstance(each, Decomposition)}
    here = {name: each for name, each in distributions(state).items() if isinstance(each, Sampling)}
    shown: Estimator = "map" if "map" in curves else "mean"
    own, mle, look, label = curves[shown], curves["mle"], LOOKS[shown], drawing.SHORT_NAMES[shown]
    there_and_back = np.concatenate([own.theta, own.theta[::-1]])
    hatched = {"shape": "/", "fgcolor": look.colour(0.6), "bgcolor": "rgba(0,0,0,0)", "solidity": 0.2}
    traces = [
        style.area(f"{label} variance", own.theta, own.variance, look, 0.3),
        style.area(
            f"{label} bias²",
            there_and_back,
            np.concatenate([own.risk, own.variance[::-1]]),
            look,
            fillpattern=hatched,
        ),
        style.line(f"{label} risk", own.theta, own.risk, look, legendgroup=shown),
        style.line("MLE risk: all variance", mle.theta, mle.risk, LOOKS["mle"], legendgroup="mle"),
    ]
    show = formats.telling_apart(*(each.squared_risk for each in here.values()))
    stats = [
        Stat(
            f"{NAMES[name]} risk",
            show(each.squared_risk),
            name,
            f"bias² {formats.number(each.bias_squared)} + variance {formats.number(each.variance)}",
        )
        if (each := here.get(name))
        else Stat(f"{NAMES[name]} risk", "none", name)
        for name in NAMES
    ]
    if isinstance(parts["map"], Undefined):
        sentence = f"The chart shows the posterior mean. {parts['map'].reason}"
    elif (prior.a, prior.b) == (1, 1):
        sentence = "Under a flat prior the MAP is the MLE: no bias, and all of the variance."
    else:
        sentence = "The prior trades variance for bias, which pays where the truth is near what it expects."
    marks = [
        drawing.mark(name, show(here[name].squared_risk), theta, here[name].squared_risk)
        for name in NAMES
        if name in ("mle", shown)
    ]
    alt = f"Squared risk against the true θ, split into bias² and variance. {sentence}"
    y_range = drawing.height(own.risk.max(), mle.risk.max())
    chart = Chart(traces, alt, averages.THETA_AXIS, averages.Y_AXES["squared"], drawing.UNIT, y_range, marks)
    return Scene(drawing.with_true_theta(chart, theta), readout.block(stats, sentence))


def sampling(state: State) -> Scene:
    theta, found = state["theta"], distributions(state)
    known = {name: each for name, each in found.items() if isinstance(each, Sampling)}
    traces, seen = [], [theta]
    for name, each in known.items():
        x, y, look = each.estimates[each.bulk], each.chances[each.bulk], LOOKS[name]
        seen += [x[0], x[-1]]
        if len(x) > _MOST_STEMS:
            traces.append(style.line(NAMES[name], x, y, look))
            continue
        stems = np.column_stack([np.zeros_like(y), y, np.full_like(y, np.nan)]).ravel()
        traces.append(style.guide(np.repeat(x, 3), stems, look, legendgroup=name))
        traces.append(style.points(NAMES[name], x, y, look, legendgroup=name, cliponaxis=False))
    show = formats.telling_apart(1.0, *(each.mean for each in known.values()))
    stats = [
        Stat(f"{label} on average", show(known[name].mean) if name in known else "none", name)
        for name, label in NAMES.items()
    ]
    stats.append(Stat("Chance that the MLE says 0 or 1", chance_of_certainty(state)))
    sentence = (
        "Each count of heads gives one estimate. The MLE's are right on average; a prior draws them together."
    )
    notes = [each.reason for each in found.values() if isinstance(each, Undefined)]
    if len(known["mle"].chances[known["mle"].bulk]) < len(known["mle"].chances):
        notes.append("Outcomes under a millionth as likely as the likeliest are not drawn.")
    margin = 0.05 * float(max(seen) - min(seen))
    zoomed = state["n"] > _ZOOM_ABOVE_N and margin > 0
    chart = Chart(
        traces,
        f"The chance of every estimate that each estimator can give. {sentence}",
        "Estimate of θ" + " (zoomed in)" * zoomed,
        "Chance",
        (min(seen) - margin, max(seen) + margin) if zoomed else drawing.UNIT,
        drawing.height(known["mle"].chances.max()),
    )
    return Scene(drawing.with_true_theta(chart, theta), readout.block(stats, sentence, " ".join(notes)))
