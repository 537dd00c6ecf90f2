"""Training and held-out cross-entropy across prior widths."""

import math
from dataclasses import replace

import numpy as np

from mapmle_core import Undefined
from mapmle_core.classifier.views import Path
from mapmle_ui.charts import chart as charts
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark
from mapmle_ui.text import formats
from mapmle_ui.topics.classifier.fits import Pair

_TRAINING = replace(style.POSTERIOR, dash="dot", width=2.5)


def sentence(path: Path) -> str:
    best = path.best_width
    if isinstance(best, Undefined):
        return best.reason
    return (
        "A wider prior fits the training examples more closely. "
        f"Of the widths tried, {formats.plain(float(f'{best:.2g}'))} does best on held-out data."
    )


def note(pair: Pair, path: Path) -> str:
    widths, highest = ", ".join(f"{width:.2g}" for width in path.left_out), path.held_out.max(initial=0)
    notes = [
        f"Left out, because training reached no optimum: width {widths}." * bool(widths),
        f"The held-out curve rises out of the frame, to {formats.number(highest)}."
        * bool(highest > _top(pair, path)),
    ]
    return " ".join(notes).strip()


def strength_chart(pair: Pair, path: Path) -> Chart:
    """The x axis holds log width. The MLE, which has no prior, stands beyond the widest."""
    x, here = np.log10(path.widths), math.log10(pair.prior.width)
    low, high = math.floor(x.min(initial=here)), math.ceil(x.max(initial=here))
    beyond = high + 0.15 * max(high - low, 1)
    traces, marks = [], []
    for part, losses, look in (
        ("held_out", path.held_out, style.POSTERIOR),
        ("training", path.training, _TRAINING),
    ):
        words, hollow = part.replace("_", "-"), part == "training"
        hover = [
            f"Width {w:.3g}: {formats.number(loss)}" for w, loss in zip(path.widths, losses, strict=True)
        ]
        traces.append(style.line(words.capitalize(), x, losses, look, hovertext=hover, hoverinfo="text+name"))
        for each, at, mark_look in ((pair.map, here, look), (pair.mle, beyond, style.LIKELIHOOD)):
            loss = getattr(each, part).cross_entropy
            name = f"{each.name} {words}"
            marks.append(
                Mark(f"{name} {formats.number(loss)}", at, loss, mark_look, hollow=hollow, stem=False)
            )
    top = _top(pair, path)
    traces.append(style.guide([here, here], [0, top], style.PRIOR))
    traces.append(
        style.points(
            pair.mle.title, np.array([np.nan]), np.array([np.nan]), style.LIKELIHOOD, hoverinfo="skip"
        )
    )
    powers = list(range(low, high + 1))
    ticks = {"tickvals": [*powers, beyond], "ticktext": [*(formats.plain(10.0**p) for p in powers), "none"]}
    alt = f"Training and held-out cross-entropy against the prior's width. {sentence(path)}"
    x_range = (low - 0.05, beyond + 0.1)
    axes = ("Prior width: strong on the left, weak on the right", "Cross-entropy per example")
    return Chart(traces, alt, *axes, x_range, (-0.03 * top, top), marks, {"xaxis": ticks})


def _top(pair: Pair, path: Path) -> float:
    """An overfitted model can lose hundreds, which would flatten the dip that this chart is about."""
    guessing = math.log(len(pair.data.training.labels))
    tallest = max([*path.held_out, *path.training, *(each.held_out.cross_entropy for each in pair.both)])
    return charts.round_up(1.15 * min(tallest, 2 * guessing))
