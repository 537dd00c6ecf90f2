"""Each estimator's risk, against the true θ and against the number of flips."""

import math
from dataclasses import replace

import numpy as np

from mapmle_core import Undefined, risk
from mapmle_core._distributions.curve import Floats
from mapmle_core.results import Interval
from mapmle_core.risk.exact import MAX_TOSSES, Curves, Estimator
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark, named_ticks
from mapmle_ui.charts.curves import with_rule
from mapmle_ui.charts.guesses import Axis
from mapmle_ui.charts.scene import Scene
from mapmle_ui.state.memo import remembered
from mapmle_ui.text import formats, readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.risk import drawing
from mapmle_ui.topics.risk.drawing import LOOKS, NAMES, RISK_AXES, SHORT_NAMES, THETA_AXIS, UNIT
from mapmle_ui.topics.risk.settings import RiskSettings

_curves_against_n = remembered(risk.exact.against_n)  # Moving n leaves them as they are.


def givens(settings: RiskSettings) -> Chart:
    question = style.words(["Which estimate<br>does best here?"], [0.22], [0.5], "middle center")
    alt = f"Risk against the true θ, for {formats.counted(settings.n, 'flip')}."
    blank = {"yaxis": {"showticklabels": False, "showgrid": False}}
    chart = Chart([question], alt, THETA_AXIS, RISK_AXES[settings.loss], UNIT, (0, 1), layout=blank)
    return drawing.with_true_theta(chart, settings.theta)


def against_theta(settings: RiskSettings) -> Scene:
    curves = risk.exact.against_theta(settings.n, settings.prior, settings.loss, settings.theta)
    hurts = risk.where_prior_hurts(settings.n, settings.prior, "map", settings.loss)
    frame, remark = Chart([], "Risk against the true θ.", THETA_AXIS, x_range=UNIT), ""
    if not isinstance(hurts, Undefined) and hurts:
        frame, remark = _where_it_hurts(frame, hurts, curves)
    scene = _scene(settings, frame, curves, curves.x, settings.theta, remark)
    return replace(scene, chart=drawing.with_true_theta(scene.chart, settings.theta))


def against_n(settings: RiskSettings) -> Scene:
    """The x axis holds log n."""
    curves = _curves_against_n(settings.theta, settings.prior, settings.loss, MAX_TOSSES)
    here = math.log10(settings.n)
    ticks = {"xaxis": named_ticks([f"{10**power:,}" for power in range(5)])}
    frame = Chart([], "Risk against n.", "Number of flips, n", x_range=(-0.1, 4.2), layout=ticks)
    remark = "With enough data the prior fades."
    if any(np.isinf(values).any() for values in curves.risk.values() if not isinstance(values, Undefined)):
        remark = "No amount of data makes an infinite risk finite."
    scene = _scene(settings, frame, curves, np.log10(curves.x), here, remark)
    return replace(scene, chart=with_rule(scene.chart, here, f"n = {settings.n:,}", level=drawing.RULE_LEVEL))


def _scene(
    settings: RiskSettings, frame: Chart, curves: Curves, x: Floats, here: float, remark: str
) -> Scene:
    """The curves drawn in `frame`, marked at the visitor's setting. They show what is added to the best possible."""
    found = {
        name: risk.expected_loss(settings.theta, settings.n, settings.prior, name, settings.loss)
        for name in NAMES
    }
    risks = {name: value for name, value in found.items() if not isinstance(value, Undefined)}
    floor = risk.exact.best_possible(settings.theta, settings.loss)
    excess = {name: max(value - floor, 0) for name, value in risks.items()}
    show, brief = (
        formats.telling_apart(*each, most=3) for each in ([*risks.values(), floor], excess.values())
    )
    stats = drawing.stats("risk", {name: show(value) for name, value in risks.items()})
    if settings.loss == "cross-entropy":
        stats.append(Stat("Best possible", show(floor), "entropy"))
    marks = [
        drawing.mark(name, f"+{brief(y)}" if floor and y < math.inf else brief(y), here, y)
        for name, y in excess.items()
    ]

    traces, infinite, heights, notes = [], [], list(excess.values()), []
    for name, values in curves.excess.items():
        if isinstance(values, Undefined):
            notes.append(values.reason)
            continue
        label, look, finite = SHORT_NAMES[name], LOOKS[name], np.isfinite(values)
        heights.append(values[finite].max(initial=0))
        hover = [
            f"{settings.view} = {at:.4g}: {formats.number(y)}" for at, y in zip(curves.x, values, strict=True)
        ]
        if finite.all():
            traces.append(style.line(label, x, values, look, legendgroup=name) | style.hover(hover))
        else:
            row = style.line(label, x[[0, -1]], [0, 0], look, legendgroup=name)
            infinite.append(row | style.hover(["∞", "∞"]))
            points = style.points(label, x[finite], values[finite], look, legendgroup=name)
            traces.append(points | {"showlegend": False, "cliponaxis": False})

    sentence = f"{_verdict(settings, risks)} {remark}".strip()
    chart = replace(
        frame,
        traces=[*traces, *frame.traces],
        marks=[*marks, *frame.marks],
        alt=f"{frame.alt} {sentence}",
        y_title=RISK_AXES[settings.loss],
        y_range=drawing.height(*heights),
    )
    axes = dict.fromkeys(("mle_risk", "map_risk"), Axis("y"))
    if settings.view == "theta":
        axes |= dict.fromkeys(("wins_from", "wins_to"), Axis("x"))
    return Scene(drawing.with_infinity(chart, infinite), readout.block(stats, sentence, *notes), axes=axes)


def _verdict(settings: RiskSettings, risks: dict[Estimator, float]) -> str:
    where = f"At θ = {formats.plain(settings.theta)} and n = {settings.n:,}"
    if "map" not in risks:
        return f"{where} the MAP has no risk to compare, since it may not exist."
    if math.isinf(risks["map"]):
        return f"{where} the MAP, like the MLE, may rule out what can happen: both risks are infinite."
    if math.isclose(risks["map"], risks["mle"], rel_tol=1e-12):
        return f"{where} the MAP and the MLE have the same risk."
    return f"{where} the prior {'helps' if risks['map'] < risks['mle'] else 'hurts'}."


def _where_it_hurts(frame: Chart, hurts: Interval, curves: Curves) -> tuple[Chart, str]:
    """Shade the stretches of θ in which the MAP loses to the MLE, mark their inner ends, and say where they are."""
    if all(low == high for low, high in hurts):
        return (
            frame,
            f"The prior hurts only if θ is exactly {' or '.join(formats.plain(low) for low, _ in hurts)}.",
        )
    show = formats.telling_apart(*(end for piece in hurts for end in piece))
    # Shapes have no legend entry, so an empty area lends them one.
    key = style.area("MAP loses", np.array([np.nan]), np.array([np.nan]), style.NEUTRAL, 0.2)
    mle, sides, marks = curves.excess["mle"], [], []
    assert not isinstance(mle, Undefined)
    for low, high in hurts:
        frame = drawing.with_band(frame, x0=low, x1=high, fillcolor=key["fillcolor"])
        side, end = ("below", high) if low == 0 else ("above", low)
        sides.append(f"{side} {show(end)}")
        marks.append(
            Mark(f"θ = {show(end)}", end, float(np.interp(end, curves.x, mle)), style.NEUTRAL, hollow=True)
        )
    return replace(frame, traces=[key], marks=marks), f"The MAP loses to the MLE for θ {' or '.join(sides)}."
