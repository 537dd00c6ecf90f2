"""Each estimator's risk, against the true θ and against the number of flips."""

import math
from dataclasses import replace

import numpy as np

from mapmle_core import Undefined, risk
from mapmle_core._distributions.curve import Floats
from mapmle_core.results import Interval
from mapmle_core.risk.exact import Curves, Estimator, Loss
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark
from mapmle_ui.charts.live import Scene
from mapmle_ui.charts.style import Trace
from mapmle_ui.state.page import State
from mapmle_ui.text import formats, readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.risk import drawing, settings
from mapmle_ui.topics.risk.settings import LOOKS, NAMES

THETA_AXIS = "True θ, the chance of heads"
Y_AXES = {"squared": "Risk: mean squared error", "cross-entropy": "Risk above the best possible"}
Risks = dict[Estimator, float | Undefined]


def at_setting(state: State, loss: Loss) -> Risks:
    prior, theta, n = settings.prior(state), state["theta"], state["n"]
    return {name: risk.expected_loss(theta, n, prior, name, loss) for name in NAMES}


def against_theta(state: State) -> Scene:
    theta, n, loss, prior = state["theta"], state["n"], state["loss"], settings.prior(state)
    alt = f"Risk against the true θ, for {formats.counted(n, 'flip')}."
    if state.hidden:
        question = style.words(["Which estimate<br>does best here?"], [0.25], [0.5], "middle center")
        blank = {"yaxis": {"showticklabels": False, "showgrid": False}}
        chart = Chart([question], alt, THETA_AXIS, Y_AXES[loss], drawing.UNIT, (0, 1), layout=blank)
        return Scene(drawing.with_true_theta(chart, theta), readout.HIDDEN)
    curves = risk.exact.against_theta(n, prior, loss, theta)
    hurts = risk.where_prior_hurts(n, prior, "map", loss)
    risks = at_setting(state, loss)
    sentence = f"{_verdict(state, risks)} {_where_it_hurts(hurts)}".strip()
    stats, marks = _numbers(state, risks, theta)
    traces, infinite, top = _lines(curves, curves.x, "for every θ between 0 and 1")
    y_range = drawing.height(top, *(mark.y for mark in marks))
    chart = Chart(traces, f"{alt} {sentence}", THETA_AXIS, Y_AXES[loss], drawing.UNIT, y_range, marks)
    chart = drawing.with_true_theta(_shaded(chart, hurts), theta)
    return Scene(drawing.with_infinity(chart, infinite), readout.block(stats, sentence, _missing(curves)))


def against_n(state: State) -> Scene:
    theta, n, loss, prior = state["theta"], state["n"], state["loss"], settings.prior(state)
    curves = state.memo(
        "against-n",
        (theta, prior, loss),
        lambda: risk.exact.against_n(theta, prior, loss, risk.exact.MAX_TOSSES),
    )
    risks = at_setting(state, loss)
    stats, marks = _numbers(state, risks, math.log10(n))
    traces, infinite, top = _lines(curves, np.log10(curves.x), "at every n")
    for trace in traces:
        # The axis holds log n, which means nothing to a reader.
        hover = [
            f"n = {size:,.0f}: {formats.number(y)}" for size, y in zip(curves.x, trace["y"], strict=False)
        ]
        trace.update(hovertext=hover, hoverinfo="text+name")
    sentence = _verdict(state, risks) + (
        " No amount of data makes an infinite risk finite."
        if infinite
        else " With enough data the prior fades."
    )
    ticks = {"xaxis": {"tickvals": list(range(5)), "ticktext": [f"{10**power:,}" for power in range(5)]}}
    alt = f"Risk against the number of flips. {sentence}"
    chart = Chart(
        traces, alt, "Number of flips, n", Y_AXES[loss], (-0.1, 4.2), drawing.height(top), marks, ticks
    )
    chart = drawing.with_rule(chart, math.log10(n), f"n = {n:,}")
    return Scene(drawing.with_infinity(chart, infinite), readout.block(stats, sentence, _missing(curves)))


def _where_it_hurts(hurts: Interval | Undefined) -> str:
    if isinstance(hurts, Undefined) or not hurts:
        return ""
    if all(low == high for low, high in hurts):
        return f"The prior hurts only if θ is exactly {' or '.join(formats.plain(low) for low, _ in hurts)}."
    show = formats.telling_apart(*(end for piece in hurts for end in piece))
    sides = [f"below {show(high)}" if low == 0 else f"above {show(low)}" for low, high in hurts]
    return f"It hurts for θ {' or '.join(sides)}."


def _verdict(state: State, risks: Risks) -> str:
    mle, best = risks["mle"], risks["map"]
    where = f"At θ = {formats.plain(state['theta'])} and n = {state['n']:,}"
    if isinstance(best, Undefined) or isinstance(mle, Undefined):
        return f"{where} the MAP has no risk to compare, since it may not exist."
    if math.isinf(best):
        return f"{where} the MAP, like the MLE, may rule out what can happen: both risks are infinite."
    if math.isclose(best, mle, rel_tol=1e-12):
        return f"{where} the MAP and the MLE have the same risk."
    return f"{where} the prior {'helps: the MAP beats' if best < mle else 'hurts: the MAP loses to'} the MLE."


def _numbers(state: State, risks: Risks, x: float) -> tuple[list[Stat], list[Mark]]:
    """The risks at the visitor's setting. The chart shows what each adds to the best possible."""
    floor = risk.exact.best_possible(state["theta"], state["loss"])
    known = {name: value for name, value in risks.items() if not isinstance(value, Undefined)}
    show = formats.telling_apart(*known.values(), floor)
    stats = [
        Stat(f"{NAMES[name]} risk", show(known[name]) if name in known else "none", name) for name in NAMES
    ]
    squared = state["loss"] == "squared"
    stats += [] if squared else [Stat("Best possible: the entropy", show(floor))]
    excess = {name: max(value - floor, 0) for name, value in known.items()}
    brief = formats.telling_apart(*excess.values())
    return stats, [
        drawing.mark(name, "+" * (not squared and y < math.inf) + brief(y), x, y)
        for name, y in excess.items()
    ]


def _lines(curves: Curves, x: Floats, where: str) -> tuple[list[Trace], list[Trace], float]:
    """The finite curves, the infinite ones, and the highest finite point."""
    traces, infinite, top = [], [], 0.0
    for name, values in curves.excess.items():
        if isinstance(values, Undefined):
            continue
        finite = np.isfinite(values)
        top = max(top, values[finite].max(initial=0))
        if finite.all():
            traces.append(style.line(drawing.SHORT_NAMES[name], x, values, LOOKS[name], legendgroup=name))
            continue
        infinite.append(drawing.infinite_line(name, (x[0], x[-1]), where))
        if finite.any():
            ends = style.points(NAMES[name], x[finite], values[finite], LOOKS[name], cliponaxis=False)
            traces.append(ends | {"legendgroup": name, "showlegend": False})
    return traces, infinite, top


def _shaded(chart: Chart, hurts: Interval | Undefined) -> Chart:
    pieces = [] if isinstance(hurts, Undefined) else [(low, high) for low, high in hurts if low < high]
    if not pieces:
        return chart
    # Shapes span the plot whatever its range, but have no legend entry; an empty area lends them one.
    key = style.area("MAP loses", np.array([np.nan]), np.array([np.nan]), style.NEUTRAL, 0.2)
    look = {"type": "rect", "layer": "below", "fillcolor": key["fillcolor"], "line": {"width": 0}}
    shapes = [look | {"x0": low, "x1": high, "yref": "y domain", "y0": 0, "y1": 1} for low, high in pieces]
    return replace(chart, traces=[*chart.traces, key], layout={"shapes": shapes})


def _missing(curves: Curves) -> str:
    return next((values.reason for values in curves.risk.values() if isinstance(values, Undefined)), "")
