"""The weights of the MLE and the MAP, side by side."""

import math

import numpy as np

from mapmle_core import Unique, regression
from mapmle_core._distributions.curve import Floats
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, message
from mapmle_ui.text import formats
from mapmle_ui.topics.regression.plane import LOOKS

_NUDGE = {"MLE": -0.14, "MAP": 0.14}


def view(fit: regression.Fit) -> tuple[Chart, str]:
    """The MLE's weights can be a million times the MAP's, so the axis is even near 0 and logarithmic beyond."""
    curves = {name: np.array(curve.coef[1:]) for name, (_, curve) in fit.estimates.items() if curve}
    if "MAP" not in curves or not fit.degree:
        return message(getattr(fit.map, "reason", "At degree 0 there is only the intercept.")), ""
    spread = math.sqrt(fit.squares.least_error(0) / fit.data.n) or 1
    unit = 10.0 ** math.floor(math.log10(spread))

    def height(weights: Floats) -> Floats:
        return np.arcsinh(2 * weights / unit)

    powers, traces = np.arange(1.0, fit.degree + 1), []
    for name, weights in curves.items():
        look, x = LOOKS[name], powers + _NUDGE[name]
        title = name if isinstance(fit.estimates[name].maximum, Unique) else f"{name} (one of many)"
        traces.append(style.stems(x, height(weights), look, legendgroup=name))
        for label, is_zero in ((title, False), ("Exactly 0", True)):
            if (chosen := (weights == 0) == is_zero).any():
                marker = look.marker(13, hollow=is_zero)
                dots = style.points(
                    label, x[chosen], height(weights[chosen]), look, marker=marker, legendgroup=name
                )
                traces.append(dots | style.hover(map(formats.number, weights[chosen])))
    sizes = {name: float(np.abs(weights).max()) for name, weights in curves.items()}
    decades = max(math.ceil(math.log10(max(*sizes.values(), unit) / unit)), 1)
    rungs = unit * 10.0 ** np.arange(decades, -1, -math.ceil((decades + 1) / 4))
    ticks = np.concatenate([-rungs, [0], rungs])
    layout = {
        "xaxis": {"tickvals": powers.tolist(), "tickangle": 0},
        "yaxis": {
            "tickvals": height(ticks).tolist(),
            "ticktext": [formats.plain(tick) for tick in ticks],
            "zeroline": True,
            "zerolinecolor": style.NEUTRAL.colour(0.8),
        },
    }
    top = 1.08 * float(height(rungs).max())
    axes = ("Power of the scaled x", "Weight, on a log scale", (0.4, fit.degree + 0.6), (-top, top))
    chart = Chart(traces, "The weight of each power, under the MLE and the MAP.", *axes, layout=layout)
    sentence = f"The MAP's largest weight has size {formats.number(sizes['MAP'])}"
    if isinstance(fit.mle, Unique):
        sentence += f", against the MLE's {formats.number(sizes['MLE'])}"
    if isinstance(fit.prior, regression.Laplace):
        return (
            chart,
            f"{sentence}. This prior sets {(curves['MAP'] == 0).sum()} of {fit.degree} to exactly 0.",
        )
    return chart, f"{sentence}. A Gaussian prior shrinks weights; a Laplace prior also sets some to 0."
