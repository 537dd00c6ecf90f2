"""μ and σ together, as contours of the likelihood and the posterior."""

import numpy as np

from mapmle_core import Undefined, Unique
from mapmle_core._distributions.curve import window_around
from mapmle_core.durations import contours
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark, message
from mapmle_ui.charts.contours import contour_traces
from mapmle_ui.charts.guesses import Axis
from mapmle_ui.charts.scene import Scene
from mapmle_ui.model_page.main_chart import in_quantity
from mapmle_ui.model_page.model import Model
from mapmle_ui.model_page.views import estimates_on
from mapmle_ui.text import formats
from mapmle_ui.topics.durations.settings import DurationsSettings

_LEVELS = np.log([0.05, 0.25, 0.5, 0.8]).tolist()


def scene(model: Model[DurationsSettings], settings: DurationsSettings) -> Scene:
    fit, summary = settings.fit, model.summary(settings)
    posterior, likelihood = contours.posterior(fit), contours.likelihood(fit)
    if isinstance(posterior, Undefined):
        return Scene(message(posterior.reason), summary.html())
    traces = contour_traces(
        "Posterior", posterior.mu, posterior.sigma, posterior.log_density, _LEVELS, style.POSTERIOR
    )
    if not isinstance(likelihood, Undefined):
        surface = (likelihood.mu, likelihood.sigma, likelihood.log_density)
        outline = style.LIKELIHOOD.line() | {"width": 2}
        traces += contour_traces("Likelihood", *surface, _LEVELS, style.LIKELIHOOD, fill="none", line=outline)

    points = [("MLE", fit.mle.value, style.LIKELIHOOD)] if isinstance(fit.mle, Unique) else []
    names = ("MAP", "Other peak" if isinstance(fit.map, Unique) else "MAP")
    points += [(name, peak, style.POSTERIOR) for name, peak in zip(names, fit.peaks, strict=False)]
    marks = []
    for name, at, look in points:
        label = f"{name} {summary.show(at.mu)}, σ {formats.number(at.sigma)}"
        marks.append(Mark(label, at.mu, at.sigma, look, hollow=name == "Other peak", stem=False))
    ranges = []
    for axis in "xy":
        values = np.concatenate([*(trace[axis] for trace in traces), [getattr(mark, axis) for mark in marks]])
        ranges.append(window_around([(float(np.nanmin(values)), float(np.nanmax(values)))]))

    note = "Contours lie at 5%, 25%, 50% and 80% of each peak's height."
    if not (fit.censored or isinstance(fit.sigma_n, Undefined) or isinstance(fit.sigma_n_minus_1, Undefined)):
        show = formats.telling_apart(fit.sigma_n, fit.sigma_n_minus_1)
        note += (
            f" The data's σ is {show(fit.sigma_n)} dividing by n, and {show(fit.sigma_n_minus_1)} by n − 1."
        )
    alt = " ".join(
        ["Contours of the likelihood and the posterior over μ and σ.", *(f"{mark.label}." for mark in marks)]
    )
    chart = Chart(traces, alt, summary.axis, "σ, the spread", ranges[0], ranges[1], marks)
    axes = estimates_on("x", summary) | dict.fromkeys(("mle_sigma", "sample_sigma"), Axis("y"))
    return Scene(in_quantity(chart, summary, "xaxis", chart.x_range), summary.html(note), axes=axes)
