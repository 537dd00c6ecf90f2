"""The weights of the MLE and the MAP, side by side."""

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core.classifier import Gaussian, Weights
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark, round_up
from mapmle_ui.charts.style import Trace
from mapmle_ui.text import escape, formats
from mapmle_ui.topics.classifier import looks
from mapmle_ui.topics.classifier.fits import Estimate, Pair

_ZERO_LINE = {"zeroline": True, "zerolinecolor": style.NEUTRAL.colour(0.8)}
_NUDGE = {"MLE": -0.13, "MAP": 0.13}


def view(pair: Pair) -> tuple[Chart, str]:
    sizes = [np.abs(each.model.penalised) for each in pair.both]
    show = formats.telling_apart(*(each.max() for each in sizes), most=3)
    before, after = (show(each.max()) for each in sizes)
    sentence = f"The prior takes the largest weight from {before} to {after}"
    if pair.mle.unattained:
        sentence = f"Without a prior the weights grow for ever. The prior holds the largest at {after}"
    if not isinstance(pair.prior, Gaussian):
        sentence += f", and sets {(sizes[1] == 0).sum()} of the {sizes[1].size} weights to exactly 0"
    return _by_feature(pair, show) if isinstance(pair.map.model, Weights) else _by_size(pair), f"{sentence}."


def _by_feature(pair: Pair, show: formats.Show) -> Chart:
    """A group of weights for each feature, over a strip that shows each weight's class."""
    data = pair.data.training
    classes, features = looks.class_names(data), [escape.plotly(name, 18) for name in data.features]
    x = np.arange(len(classes))[:, None] + (len(classes) + 1.0) * np.arange(len(features))
    names = [f"{feature}, class {label}" for label in classes for feature in features]
    traces, marks = [], []
    for each in pair.both:
        weights, places = each.model.penalised, x.ravel() + _NUDGE[each.name]
        traces += _stems(each, places, weights, names)
        # Of two weights that differ only in their sign, the positive one is labelled.
        largest = weights.argmax() if weights.max() > -0.999999 * weights.min() else weights.argmin()
        title = each.title
        if each is pair.map and isinstance(pair.prior, Gaussian):
            title += f" (decay {formats.plain(pair.prior.strength)})"
        label, look = f"{title} {show(weights[largest])}", looks.ESTIMATES[each.name]
        marks.append(Mark(label, places[largest], weights[largest], look, each.name, stem=False))
    for index, name in enumerate(classes):
        traces.append(
            style.points(name, x[index], 0 * x[index], looks.CLASSES[index], yaxis="y2", hoverinfo="skip")
        )
    layout = {
        "margin": {"b": 0},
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
    top = round_up(1.2 * max(abs(mark.y) for mark in marks))
    return Chart(traces, alt, "", "Weight", (-0.8, x.max() + 0.8), (-top, top), marks, layout)


def _by_size(pair: Pair) -> Chart:
    """The hidden units of two networks don't correspond, so their weights are compared by rank."""
    traces = []
    for each in pair.both:
        sizes = np.sort(np.abs(each.model.penalised))[::-1]
        ranks = np.arange(1.0, len(sizes) + 1)
        traces += _stems(each, ranks + _NUDGE[each.name], sizes, [f"Rank {rank:.0f}" for rank in ranks])
    alt = f"The sizes of the network's weights, under the {pair.mle.title} and the {pair.map.title}."
    return Chart(traces, alt, "The network's weights, largest first", "Size", layout={"yaxis": _ZERO_LINE})


def _stems(estimate: Estimate, x: Floats, weights: Floats, names: list[str]) -> list[Trace]:
    look, size = looks.ESTIMATES[estimate.name], 14 if len(x) <= 20 else 8
    hover = np.array(
        [f"{name}: {formats.number(weight)}" for name, weight in zip(names, weights, strict=True)]
    )
    traces = [style.stems(x, weights, look)]
    for name, is_zero in ((estimate.name, False), ("Exactly 0", True)):
        if (chosen := (weights == 0) == is_zero).any():
            points = style.points(
                name, x[chosen], weights[chosen], look, marker=look.marker(size, hollow=is_zero)
            )
            traces.append(points | style.hover(hover[chosen].tolist()))
    return [trace | {"legendgroup": estimate.name} for trace in traces]
