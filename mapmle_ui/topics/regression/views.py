"""The regression page's chart and readout, for the chosen view."""

from dataclasses import replace

import numpy as np

from mapmle_core import Undefined, Unique, regression
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.guesses import Axis
from mapmle_ui.charts.scene import Scene
from mapmle_ui.text import formats, readout
from mapmle_ui.topics.regression import errors, line, misses, pointing, resamples, results, strength, weights
from mapmle_ui.topics.regression.plane import Plane
from mapmle_ui.topics.regression.settings import RegressionSettings

_Z95 = 1.959964
_AXES = {
    "errors": dict.fromkeys(("mle_training", "mle_held_out", "map_training", "map_held_out"), Axis("y")),
    "line": dict.fromkeys(("mle_slope", "map_slope"), Axis("x")),
}


def scene(settings: RegressionSettings) -> Scene:
    fit, plane = settings.fit, settings.plane
    points = plane.chart([], f"{formats.counted(fit.data.n, 'point')}.")
    if not fit.data.n:
        blank = plane.chart([], "No points yet.", **pointing.layout(settings))
        return Scene(
            blank, readout.block([], "Tap the chart to add points, or type them."), givens=lambda: points
        )
    known = {each.name: each for each in results.headline(settings, fit)}
    stats, axes = results.stats(fit, known), _AXES.get(settings.view, {})
    if settings.view == "weights":
        chart, sentence = weights.view(fit)
    elif settings.view == "errors":
        chart, sentence = strength.view(settings, fit)
    elif settings.view == "samples":
        chart, sentence, stats[:2] = resamples.view(settings, fit, plane)
    elif settings.view == "line":
        chart, sentence, stats[:2] = line.view(fit)
    elif settings.view == "band":
        chart, sentence = _band(settings, fit, plane)
    else:
        traces = [*plane.truth(), *plane.curves(fit)]
        alt = f"{points.alt} The MLE's and the MAP's curves of degree {fit.degree}."
        chart, sentence = plane.chart(traces, alt, **pointing.layout(settings)), _about_errors(settings, fit)
        if misses.are_guessed(settings):
            chart, axes = misses.beside(chart, settings, fit), misses.AXES
    # Zoom would be in the wrong units after another view, or other points.
    subject = (settings.view, plane.x_range, plane.y_range)
    chart = replace(chart, alt=f"{chart.alt} {sentence}")
    return Scene(chart, readout.block(stats, sentence), subject, lambda: points, axes)


def _about_errors(settings: RegressionSettings, fit: regression.Fit) -> str:
    for name, (maximum, _) in fit.estimates.items():
        if not isinstance(maximum, Unique):
            return f"There is no single {name}. {maximum.reason}"
    if not fit.degree:
        return "At degree 0 the curve is the mean of y, and the prior has no weight to act on."
    before, after = (each.held_out for each in errors.of(settings, fit).values())
    if isinstance(after, Undefined):
        return f"There is no held-out error. {after.reason}"
    if isinstance(before, Undefined):
        return f"The MLE has no held-out error. {before.reason}"
    if abs(before - after) <= 0.05 * before:
        return "The two miss new points by about as much: here the prior hardly matters."
    usual = settings.usual[0]
    if after < before and (settings.width or usual) < usual:  # Beating the MLE does not make a prior good.
        wider = errors.path(settings, fit, [usual])[0].held_out
        if not isinstance(wider, Undefined) and wider < 0.75 * after:
            return "The MLE chases the noise, but this prior holds the curve too tightly. A wider one does better."
    if after < before:
        return "The MLE chases the noise. The prior keeps the weights small, so the MAP misses new points by less."
    return "This prior holds the curve too tightly, so the MAP misses new points by more."


def _band(settings: RegressionSettings, fit: regression.Fit, plane: Plane) -> tuple[Chart, str]:
    x, traces = plane.grid(161), []
    sentence = "With 95% probability the curve lies in the inner band at any one x, and a new point in the outer one."
    for name, noise, opacity in (("Next point, 95%", True, 0.12), ("Curve, 95%", False, 0.25)):
        sd = fit.sd(x, noise)
        if isinstance(sd, Undefined):
            sentence = sd.reason
        elif isinstance(fit.map, Unique):
            middle = fit.map.value(x)
            outline = plane.limited(np.append(middle + _Z95 * sd, (middle - _Z95 * sd)[::-1]))
            traces.append(style.area(name, np.append(x, x[::-1]), outline, style.POSTERIOR, opacity))
    traces += [*plane.truth(), *plane.curves(fit, ("MAP",))]
    return plane.chart(
        traces, "The MAP's curve and the posterior's band.", **pointing.layout(settings)
    ), sentence
