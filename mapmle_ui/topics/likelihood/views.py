"""The data and the score side by side, with the arithmetic under them."""

import math
from dataclasses import replace
from typing import Any

from mapmle_core import InputError, Unique
from mapmle_ui.charts.guesses import Axis
from mapmle_ui.charts.scene import Scene
from mapmle_ui.text import formats, readout
from mapmle_ui.topics.likelihood import climbing, data_panel, factors, score_panel
from mapmle_ui.topics.likelihood.settings import LikelihoodSettings

_AXES = {"mle": Axis("x"), "map": Axis("x"), "mle_sigma": Axis("y"), "map_sigma": Axis("y")}
_MOST_MULTIPLIED = 30
_ON_A_PHONE: dict[str, Any] = {
    "xaxis": {"domain": [0, 1]},
    "yaxis": {"domain": [0, 0.58]},
    "xaxis2": {"domain": [0, 1], "title": {"text": ""}},
    "yaxis2": {"domain": [0.7, 1], "nticks": 3},
    "margin": {"t": 24},
}


def scene(settings: LikelihoodSettings) -> Scene:
    problem, point = settings.objective, settings.point
    if outside := problem.outside(point):
        raise InputError(f"{outside}.")
    chart, (traces, axes) = score_panel.draw(settings), data_panel.draw(problem, point)
    layout = {
        **chart.layout,
        "xaxis": {"domain": [0.52, 0.96]},  # The chart's menu takes the corner.
        "xaxis2": axes["xaxis2"] | {"domain": [0, 0.41], "anchor": "y2"},
        "yaxis2": axes["yaxis2"] | {"anchor": "x2"},
        "yaxis3": {"overlaying": "y", "range": [0, 4.5], "visible": False},
        "margin": {"t": 16},
        "showlegend": False,
        "dragmode": False,
    }
    words = _sentence(settings)
    score = factors.in_logs(float(problem.score(*point)))
    alt = f"The data under the model at {score_panel.written(point)}, where the score is {score}. {words}"
    chart = replace(chart, traces=[*chart.traces, *traces], alt=alt, layout=layout, narrow=_ON_A_PHONE)
    with_logs = settings.view == "log" or len(point) == 2  # The Normal has no switch for them.
    html = factors.html(problem, point, with_logs) + readout.block([], words)
    return Scene(chart, html, (settings.family, settings.data), axes=_AXES, hides_its_own=True)


def _sentence(settings: LikelihoodSettings) -> str:
    problem, point = settings.objective, settings.point
    symbols = " and ".join(problem.family.symbols)
    if (value := problem.impossible(point)) is not None:
        return f"This {symbols} makes {factors.name_of(problem, value)} impossible, and one zero makes the product 0."
    if problem.log_prior(point[0]) == -math.inf:
        return f"The prior rules this {symbols} out, and one zero makes the product 0."
    if climbed := climbing.sentence(settings):
        return climbed
    if not settings.revealed:
        if settings.view == "product" and len(point) == 1 and problem.data.n > _MOST_MULTIPLIED:
            return (
                "A product of so many factors is nearly 0 except at its peak. “Its log” shows the way there."
            )
        goal = "the product highest" if settings.prior else "these data likeliest"
        return f"Move {symbols} to make {goal}."
    mle, peak = problem.mle, problem.peak
    if not isinstance(peak, Unique):
        return f"There is no one {'MAP' if settings.prior else 'MLE'}. {peak.reason}"
    at = " and ".join(map(formats.number, peak.value))
    if not settings.prior:
        named = zip(problem.family.symbols, map(formats.number, peak.value), strict=True)
        where = " and ".join(map(" = ".join, named))
        return f"The likelihood is highest at {where}: the maximum-likelihood estimate, or MLE."
    if not isinstance(mle, Unique):
        return f"There is no MLE, but with the prior there is a peak: the MAP, {at}."
    before = " and ".join(map(formats.number, mle.value))
    if before == at:
        return f"This prior leaves the peak at {at}, so the MAP is the MLE."
    return f"The prior moves the peak from the MLE, {before}, to the MAP, {at}."
