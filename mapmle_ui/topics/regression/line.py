"""For a straight line: prior × likelihood = posterior, over its slope and its intercept."""

import numpy as np

from mapmle_core import Unique, regression
from mapmle_core.regression import line
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark
from mapmle_ui.text import formats
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.regression.plane import LOOKS

_HEIGHTS = (0.05, 0.3, 0.7)


def view(fit: regression.Fit) -> tuple[Chart, str, list[Stat]]:
    likelihood = [line.contour(fit, height, with_prior=False) for height in _HEIGHTS]
    posterior = [line.contour(fit, height, with_prior=True) for height in _HEIGHTS]
    # The frame holds the likelihood and slope 0, between which the posterior lies under any prior.
    slopes, intercepts = likelihood[0]
    reach = np.ptp(slopes) / 2
    left, right = min(slopes.min(), -reach) - reach / 2, max(slopes.max(), reach) + reach / 2
    heights = np.append(intercepts, posterior[0][1])
    bottom, top = heights.min() - 0.3 * np.ptp(intercepts), heights.max() + 0.3 * np.ptp(intercepts)
    # Where all of the prior's bands fill the frame, their tints would add up and drown the rest.
    is_flat = line.prior_reach(fit, _HEIGHTS[-1]) > max(-left, right)
    traces = []
    for index, height in enumerate(_HEIGHTS):
        edge = min(line.prior_reach(fit, height), 10 * (right - left))
        far = (2 * bottom - top, 2 * top - bottom)
        band = np.array([-edge, edge, edge, -edge, -edge]), np.repeat([*far, far[0]], (2, 2, 1))
        for name, (x, y), look, opacity in (
            ("Prior", band, style.PRIOR, 0.025 if is_flat else 0.07),
            ("Likelihood", likelihood[index], style.LIKELIHOOD, 0.08),
            ("Posterior", posterior[index], style.POSTERIOR, 0.2),
        ):
            listed = {"line": look.line() | {"width": 2}, "legendgroup": name, "showlegend": index == 0}
            traces.append(style.area(name, x, y, look, opacity, **listed))
    lines = {name: each.value.coef for name, (each, _) in fit.estimates.items() if isinstance(each, Unique)}
    show = formats.telling_apart(*(slope for _, slope in lines.values()), most=3)
    marks, stats = [], []
    for name, (intercept, slope) in lines.items():
        marks.append(Mark(f"{name} {show(slope)}", slope, intercept, LOOKS[name], stem=False))
        stats.append(
            Stat(f"{name} slope", show(slope), name.lower(), f"intercept {formats.number(intercept)}")
        )
    alt = "Contours of the prior, the likelihood and the posterior over a line's slope and intercept."
    axes = ("Slope, with x scaled to run from −1 to 1", "Intercept", (left, right), (bottom, top))
    pull = "This prior is nearly flat here: narrow it, and it pulls" if is_flat else "The prior pulls"
    sentence = f"Prior × likelihood gives the posterior. {pull} the slope towards 0."
    return Chart(traces, alt, *axes, marks), sentence, stats
