"""Cross-entropy + penalty = objective."""

from collections.abc import Sequence

import numpy as np

from mapmle_core._distributions.training import Losses
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark, Range

Marks = Sequence[tuple[str, float]]


def training_chart(losses: Losses, window: Range, x_title: str, mle: Marks, peak: Marks) -> Chart:
    x = losses.theta
    inner = np.abs(x - (window[0] + window[1]) / 2) <= 0.46 * (window[1] - window[0])
    curves = (
        ("Cross-entropy", losses.cross_entropy, style.LIKELIHOOD, mle),
        ("Penalty", losses.penalty, style.PRIOR, ()),
        ("Objective (their sum)", losses.objective, style.POSTERIOR, peak),
    )
    traces, marks = [], []
    for name, y, look, places in curves:
        traces.append(style.line(name, x, np.where(np.isfinite(y), y, np.nan), look, legendgroup=name))
        marks += [
            Mark(label, place, float(y[np.abs(x - place).argmin()]), look, name) for label, place in places
        ]
    floors = [float(y[inner].min()) for _, y, _, _ in curves] + [mark.y for mark in marks]
    floors = [floor for floor in floors if np.isfinite(floor)]
    low, high = min(0.0, *floors), max(floors)
    y_range = (
        float(np.floor(low - 0.03 * (high - low)) if low < 0 else 0),
        float(np.ceil(high + max(6, 0.6 * (high - low)))),
    )
    alt = (
        "The cross-entropy is lowest at the MLE. Adding the penalty gives the objective, lowest at the MAP. "
    )
    title = "Loss (nats), each less a constant" if losses.shifted else "Loss (nats)"
    return Chart(
        traces, alt + " ".join(f"{mark.label}." for mark in marks), x_title, title, window, y_range, marks
    )
