"""Where an estimator's error comes from: its bias and variance, and everything it can say."""

import math

import numpy as np

from mapmle_core import Undefined, risk
from mapmle_core.risk.exact import Decomposition, Estimator
from mapmle_core.risk.outcomes import Sampling, log_chance_mle_is_certain, sampling_distribution
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.scene import Scene
from mapmle_ui.text import formats, readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.risk import drawing
from mapmle_ui.topics.risk.drawing import LOOKS, NAMES, RISK_AXES, SHORT_NAMES, THETA_AXIS, UNIT
from mapmle_ui.topics.risk.settings import RiskSettings

_MOST_STEMS = 31
_ZOOM_ABOVE_N = 100


def distributions(settings: RiskSettings) -> dict[Estimator, Sampling | Undefined]:
    return {name: sampling_distribution(settings.theta, settings.n, settings.prior, name) for name in NAMES}


def bias_and_variance(settings: RiskSettings) -> Scene:
    parts = {name: risk.exact.bias_and_variance(settings.n, settings.prior, name) for name in NAMES}
    curves = {name: each for name, each in parts.items() if isinstance(each, Decomposition)}
    here = {name: each for name, each in distributions(settings).items() if isinstance(each, Sampling)}
    shown: Estimator = "map" if "map" in curves else "mean"
    own, mle, look, label = curves[shown], curves["mle"], LOOKS[shown], SHORT_NAMES[shown]
    between = np.concatenate([own.theta, own.theta[::-1]]), np.concatenate([own.risk, own.variance[::-1]])
    hatched = {"shape": "/", "fgcolor": look.colour(0.6), "bgcolor": "rgba(0,0,0,0)", "solidity": 0.2}
    traces = [
        style.line("MLE", mle.theta, mle.risk, LOOKS["mle"], legendgroup="mle"),
        style.line(label, own.theta, own.risk, look, legendgroup=shown),
        style.area("Variance", own.theta, own.variance, look, 0.3),
        style.area("Bias²", *between, look, fillpattern=hatched),
    ]
    show = formats.telling_apart(*(each.squared_risk for each in here.values()), most=3)
    risks = {name: show(each.squared_risk) for name, each in here.items()}
    sums = {
        name: f"{formats.number(each.bias_squared)} + {formats.number(each.variance)}"
        for name, each in here.items()
    }
    if isinstance(parts["map"], Undefined):
        sentence = f"The chart shows the posterior mean. {parts['map'].reason}"
    elif settings.a == settings.b == 1:
        sentence = "Under a flat prior the MAP is the MLE: no bias, and all of the variance."
    else:
        sentence = "The MLE's risk is all variance. A prior trades some of that for bias."
    marks = [
        drawing.mark(name, risks[name], settings.theta, here[name].squared_risk)
        for name in here
        if name in ("mle", shown)
    ]
    alt = f"Squared risk against the true θ, split into bias² and variance. {sentence}"
    chart = Chart(
        traces,
        alt,
        THETA_AXIS,
        RISK_AXES["squared"],
        UNIT,
        drawing.height(own.risk.max(), mle.risk.max()),
        marks,
    )
    return Scene(
        drawing.with_true_theta(chart, settings.theta),
        readout.block(drawing.stats("risk", risks, sums), sentence),
    )


def sampling(settings: RiskSettings) -> Scene:
    found = distributions(settings)
    known = {name: each for name, each in found.items() if isinstance(each, Sampling)}
    traces, seen = [], [settings.theta]
    for name, each in known.items():
        x, y, look = each.estimates[each.bulk], each.chances[each.bulk], LOOKS[name]
        seen += [x[0], x[-1]]
        if len(x) > _MOST_STEMS:
            traces.append(style.line(SHORT_NAMES[name], x, y, look))
        else:
            traces.append(style.stems(x, y, look, legendgroup=name))
            traces.append(style.points(SHORT_NAMES[name], x, y, look, legendgroup=name, cliponaxis=False))
    show = formats.telling_apart(1.0, *(each.mean for each in known.values()), most=3)
    stats = drawing.stats("on average", {name: show(each.mean) for name, each in known.items()})
    log_chance = log_chance_mle_is_certain(settings.theta, settings.n)
    chance = formats.probability(math.exp(log_chance)) if log_chance > -1 else formats.from_log(log_chance)
    stats.append(Stat("Chance that the MLE says 0 or 1", chance))
    sentence = (
        "Each count of heads gives one estimate. The MLE's are right on average; a prior draws them together."
    )
    notes = [each.reason for each in found.values() if isinstance(each, Undefined)]
    chances = known["mle"].chances
    if len(chances[known["mle"].bulk]) < len(chances):
        notes.append("Outcomes under a millionth as likely as the likeliest are not drawn.")
    x_title, x_range, margin = "Estimate of θ", UNIT, 0.05 * float(max(seen) - min(seen))
    if settings.n > _ZOOM_ABOVE_N and margin > 0:
        x_title, x_range = "Estimate of θ (zoomed in)", (min(seen) - margin, max(seen) + margin)
    alt = f"The chance of every estimate that each estimator can give. {sentence}"
    chart = Chart(traces, alt, x_title, "Chance", x_range, drawing.height(chances.max()))
    return Scene(drawing.with_true_theta(chart, settings.theta), readout.block(stats, sentence, *notes))
