"""The training and the held-out error across the prior's widths."""

import math
from dataclasses import replace

import numpy as np

from mapmle_core import Undefined, regression
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark, message, round_up
from mapmle_ui.text import formats
from mapmle_ui.topics.regression import errors
from mapmle_ui.topics.regression.plane import LOOKS
from mapmle_ui.topics.regression.settings import RegressionSettings

_TRAINING = replace(style.POSTERIOR, dash="dot", width=2.5)


def view(settings: RegressionSettings, fit: regression.Fit) -> tuple[Chart, str]:
    """The x axis holds log width. The MLE, which has no prior, stands beyond the widest."""
    now, width = errors.of(settings, fit), settings.width or settings.usual[0]
    if isinstance(now["MAP"].held_out, Undefined):
        return message(now["MAP"].held_out.reason), ""
    widths = sorted({*errors.widths(settings), width})
    path = errors.path(settings, fit, widths)
    training, held_out = np.array(
        [[np.nan if isinstance(e, Undefined) else e for e in each] for each in path]
    ).T
    x, here = np.log10(widths), math.log10(width)
    beyond = x[-1] + 0.15 * (x[-1] - x[0])
    # An overfitted curve can miss by thousands, which would flatten the dip that this chart is about.
    top = round_up(max(1.7 * np.nanmax(training), 1.3 * np.nanmin(held_out)))
    traces = [style.guide([here, here], [0, top], style.PRIOR)]
    for name, values, look in (("Held-out", held_out, style.POSTERIOR), ("Training", training, _TRAINING)):
        traces.append(style.line(name, x, values, look, hovertemplate="%{y:.4g}"))
    marks = []
    for name, at in (("MAP", here), ("MLE", beyond)):
        for title, error in ((f"{name} ", now[name].held_out), ("", now[name].training)):
            if not isinstance(error, Undefined):
                label = f"{title}{formats.number(error)}{' ↑' if error > top else ''}"
                marks.append(Mark(label, at, min(error, top), LOOKS[name], hollow=not title, stem=False))
    powers = range(math.ceil(x[0]), math.floor(x[-1]) + 1, math.ceil((x[-1] - x[0]) / 4))
    names = [formats.plain(10.0**power) for power in powers]
    ticks = {"xaxis": {"tickvals": [*powers, beyond], "ticktext": [*names, "∞"], "tickangle": 0}}
    axes = ("Prior width, from strong to none", "Error", (x[0], beyond + 0.3), (-0.03 * top, top))
    best = formats.plain(widths[np.nanargmin(held_out)])
    sentence = f"A wider prior never fits the training points worse. On held-out ones, the best width tried is {best}."
    if np.nanmax(held_out) <= 1.001 * np.nanmin(held_out):
        sentence = "Here the prior's width makes no difference to the held-out error."
    return Chart(
        traces, "Training and held-out error against the prior's width.", *axes, marks, ticks
    ), sentence
