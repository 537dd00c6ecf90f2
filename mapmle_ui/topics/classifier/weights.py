"""The weights of the MLE and the MAP, side by side."""

from typing import Any

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core.classifier import Weights
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.style import Trace
from mapmle_ui.text import escape, formats
from mapmle_ui.topics.classifier import looks
from mapmle_ui.topics.classifier.fits import Estimate, Pair

_ZERO_LINE = {"zeroline": True, "zerolinecolor": style.NEUTRAL.colour(0.8)}
_NUDGE = {"mle": -0.13, "map": 0.13}


def weights_chart(pair: Pair) -> Chart:
    return _by_feature(pair) if isinstance(pair.map.model, Weights) else _by_size(pair)


def _by_feature(pair: Pair) -> Chart:
    """A group of weights for each feature, over a strip that shows each weight's class."""
    data = pair.data.training
    classes, features = looks.class_names(data), [escape.plotly(name, 18) for name in data.features]
    x = np.arange(len(classes))[:, None] + (len(classes) + 1.0) * np.arange(len(features))
    names = [f"{feature}, class {label}" for label in classes for feature in features]
    traces = [trace for each in pair.both for trace in _stems(each, x.ravel(), each.model.penalised, names)]
    traces += [
        style.points(
            name, x[index], np.zeros(len(features)), looks.CLASSES[index], yaxis="y2", hoverinfo="skip"
        )
        for index, name in enumerate(classes)
    ]
    layout: dict[str, Any] = {
        "xaxis": {
            "tickvals": x.mean(axis=0).tolist(),
            "ticktext": features,
            "anchor": "y2",
            "showline": False,
        },
        "yaxis": {"domain": [0.09, 1], **_ZERO_LINE},
        "yaxis2": {"domain": [0, 0.07], "visible": False, "range": [-1, 1], "fixedrange": True},
    }
    alt = f"The weight of each feature for each class, under the {pair.mle.title} and the {pair.map.title}."
    return Chart(traces, alt, "", "Weight", (-0.8, x.max() + 0.8), layout=layout)


def _by_size(pair: Pair) -> Chart:
    """The hidden units of two networks don't correspond, so their weights are compared by rank."""
    traces = []
    for each in pair.both:
        sizes = np.sort(np.abs(each.model.penalised))[::-1]
        ranks = np.arange(1.0, len(sizes) + 1)
        traces += _stems(each, ranks, sizes, [f"Rank {rank:.0f}" for rank in ranks])
    alt = f"The sizes of the network's weights, under the {pair.mle.title} and the {pair.map.title}."
    return Chart(traces, alt, "The network's weights, largest first", "Size", layout={"yaxis": _ZERO_LINE})


def _stems(estimate: Estimate, x: Floats, weights: Floats, names: list[str]) -> list[Trace]:
    look, at = looks.ESTIMATES[estimate.kind], x + _NUDGE[estimate.kind]
    group, size = estimate.kind, 14 if len(x) <= 20 else 8
    hover = np.array(
        [f"{name}: {formats.number(weight)}" for name, weight in zip(names, weights, strict=True)]
    )
    tops = np.outer(weights, [0, 1, np.nan]).ravel()
    traces = [style.guide(np.repeat(at, 3), tops, look, legendgroup=group)]
    for name, zero in ((estimate.title, False), (f"{estimate.name}, exactly 0", True)):
        if (chosen := (weights == 0) == zero).any():
            told: dict[str, Any] = {"hovertext": hover[chosen].tolist(), "hoverinfo": "text+name"}
            marker = look.marker(size, hollow=zero)
            traces.append(
                style.points(
                    name, at[chosen], weights[chosen], look, marker=marker, legendgroup=group, **told
                )
            )
    return traces
