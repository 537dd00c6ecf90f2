"""Training and held-out cross-entropy across prior widths."""

import math
from dataclasses import replace

import numpy as np

from mapmle_core import Undefined
from mapmle_core.classifier.views import Path
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark, round_up
from mapmle_ui.text import formats
from mapmle_ui.topics.classifier.fits import Pair

_TRAINING = replace(style.POSTERIOR, dash="dot", width=2.5)


def view(pair: Pair, path: Path) -> tuple[Chart, str]:
    """The x axis holds log width. The MLE, which has no prior, stands beyond the widest."""
    x, here = np.log10(path.widths), math.log10(pair.prior.width)
    low, high = math.floor(x.min(initial=here)), math.ceil(x.max(initial=here))
    beyond = high + 0.15 * max(high - low, 1)
    # An overfitted model can lose hundreds, which would flatten the dip that this chart is about.
    tallest = max([*path.held_out, *path.training, *(each.held_out.cross_entropy for each in pair.both)])
    top = round_up(1.15 * min(tallest, 2 * math.log(len(pair.data.training.labels))))
    traces, marks = [style.guide([here, here], [0, top], style.PRIOR)], []
    for name, losses, look in (
        ("Held-out", path.held_out, style.POSTERIOR),
        ("Training", path.training, _TRAINING),
    ):
        hover = [
            f"Width {width:.3g}: {formats.number(loss)}"
            for width, loss in zip(path.widths, losses, strict=True)
        ]
        traces.append(style.line(name, x, losses, look, **style.hover(hover)))
    for each, at, look in ((pair.map, here, style.POSTERIOR), (pair.mle, beyond, style.LIKELIHOOD)):
        held_out, training = each.held_out.cross_entropy, each.training.cross_entropy
        marks.append(Mark(f"{each.title} {formats.number(held_out)}", at, held_out, look, stem=False))
        marks.append(Mark(formats.number(training), at, training, look, hollow=True, stem=False))

    if isinstance(path.best_width, Undefined):
        sentences = [path.best_width.reason]
    else:
        sentences = [
            f"Of the widths tried, {formats.rounded(path.best_width, 2)} does best on held-out data."
        ]
    if path.left_out:
        sentences.append(
            f"Training reached no optimum at width {', '.join(f'{width:.2g}' for width in path.left_out)}."
        )
    if path.held_out.max(initial=0) > top:
        sentences.append(f"The curve rises out of the frame, to {formats.number(path.held_out.max())}.")
    powers = list(range(low, high + 1))
    ticks = {
        "tickvals": [*powers, beyond],
        "ticktext": [*(formats.plain(10.0**power) for power in powers), "none"],
    }
    alt = "Training and held-out loss against the prior's width."
    axes = ("Prior width, from strong to weak", "Loss per example")
    chart = Chart(traces, alt, *axes, (low - 0.05, beyond + 0.1), (-0.03 * top, top), marks, {"xaxis": ticks})
    return chart, " ".join(sentences)
