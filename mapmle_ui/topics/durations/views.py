"""The durations page's chart, for each view of the parameters."""

from dataclasses import replace

import numpy as np

from mapmle_core import Undefined, Unique, durations
from mapmle_core._distributions import arrival
from mapmle_core._distributions.curve import Curve, window_around
from mapmle_core._distributions.view import places
from mapmle_core.durations import FreeSigma, contours
from mapmle_core.durations.model import Estimate, Fit
from mapmle_core.results import Maximum
from mapmle_ui.charts import chart as charts
from mapmle_ui.charts import style
from mapmle_ui.charts.arrival import NO_ORDER, arrival_chart, trail
from mapmle_ui.charts.chart import Chart, Mark
from mapmle_ui.charts.contours import contour_traces
from mapmle_ui.charts.curves import Layer, curves_chart, pinned_layers
from mapmle_ui.charts.live import Scene
from mapmle_ui.model_page import options
from mapmle_ui.state.page import State
from mapmle_ui.text import formats, readout
from mapmle_ui.topics.durations import data_space, settings
from mapmle_ui.topics.durations.summary import Summary, mu_of

_LEVELS = np.log([0.05, 0.25, 0.5, 0.8]).tolist()


def scene(state: State) -> Scene:
    summary = summarised(state)
    view = "curves" if state.hidden and state["view"] != "data" else state["view"]
    draw = {"curves": _curves, "data": data_space.scene, "contours": _contours, "arrival": _arrival}[view]
    return replace(draw(state, summary), subject=(state["data"], state["family"], view))


def summarised(state: State) -> Summary:
    inputs = (settings.fit(state), state["unit"], state["mass"], state["interval"])
    return state.memo("summary", (id(inputs[0]), *inputs[1:]), lambda: Summary(*inputs))


def _marks(summary: Summary, name: str, best: Maximum[Estimate]) -> list[tuple[str, float]]:
    return [(f"{name} {summary.show(place)}", place) for place in places(mu_of(best))]


def _earlier(fit: Fit, sizes: list[int]) -> list[Fit]:
    return [durations.fit(data, fit.prior, fit.family) for data in fit.data.prefixes(sizes)]


def _named(name: str, label: str) -> str:
    return f"{name} ({label})" if label else name


def _curves(state: State, summary: Summary) -> Scene:
    fit, hidden, notes = summary.fit, state.hidden, []
    view = fit.view()
    drawn, free = view.curves(None), isinstance(fit.prior, FreeSigma)
    layers = []
    if isinstance(drawn.posterior, Curve) and not hidden:
        marks = _marks(summary, "MAP", fit.map)
        marks += [] if isinstance(fit.other_peak, Undefined) else [("Other peak", fit.other_peak.mu)]
        band = () if free or isinstance(summary.interval, Undefined) else summary.interval
        layers.append(
            Layer(
                _named("Posterior", view.posterior_kind),
                drawn.posterior,
                style.POSTERIOR,
                marks,
                band,
                summary.interval_name,
            )
        )
    if isinstance(drawn.likelihood, Curve):
        marks = [] if hidden else _marks(summary, "MLE", fit.mle)
        layers.append(
            Layer(
                _named("Likelihood", view.likelihood_kind),
                drawn.likelihood,
                style.LIKELIHOOD,
                marks,
                readable=not hidden,
            )
        )
    spans = [layer.curve.bulk for layer in layers]
    spans += (
        list(summary.interval) if free and not hidden and not isinstance(summary.interval, Undefined) else []
    )
    prior = drawn.prior if isinstance(drawn.prior, Curve) else None
    window = window_around(spans, prior.bulk if prior else None)
    if window is None:
        return Scene(_flat_prior_alone(summary), readout.HIDDEN if hidden else summary.html())
    if prior:
        layers.append(Layer(_named("Prior", view.prior_kind), prior, style.PRIOR))
        outside = prior.bulk[1] < window[0] or prior.bulk[0] > window[1]
        notes.append("The prior lies far off this chart." * outside)
    old, pin_problem = options.pinned_fit(
        state, lambda pinned: durations.fit(fit.data, settings.prior(pinned), fit.family)
    )
    notes.append(pin_problem)
    if old:
        before = (
            curve if isinstance(curve, Curve) else None
            for curve in (old.view().curves(None).prior, old.view().curves(None).posterior)
        )
        layers += pinned_layers(
            next(before), None if hidden else next(before), _marks(summary, "Pinned MAP", old.map)
        )
    if state["trail"] and not hidden and fit.data.values is not None:
        before_now = (
            each.view().curves(None).posterior for each in _earlier(fit, arrival.trail_sizes(fit.data.n))
        )
        layers += trail([curve for curve in before_now if isinstance(curve, Curve)])
    alt = "The prior and the likelihood over μ. " + ("" if hidden else summary.sentence)
    chart = curves_chart(layers, window, summary.axis, alt)
    chart = chart if prior else _with_flat_prior(chart)
    chart = _with_bar(chart, summary) if free and not hidden else chart
    return Scene(chart, readout.HIDDEN if hidden else summary.html(*notes))


def _with_flat_prior(chart: Chart) -> Chart:
    assert chart.x_range and chart.y_range
    flat = style.line(
        "Prior (flat, improper)",
        chart.x_range,
        [chart.y_range[1] / 12] * 2,
        style.PRIOR,
        hoverinfo="skip",
        legendrank=1,
    )
    return replace(chart, traces=[*chart.traces, flat])


def _flat_prior_alone(summary: Summary) -> Chart:
    words = "The prior is flat over every μ.<br>Two different durations<br>will give the posterior a shape."
    no_numbers = {"xaxis": {"showticklabels": False}, "yaxis": {"showticklabels": False}}
    traces = [style.words([words], [0.5], [0.55], "middle center")]
    return _with_flat_prior(
        Chart(traces, words.replace("<br>", " "), summary.axis, "Density", (0, 1), (0, 1), layout=no_numbers)
    )


def _with_bar(chart: Chart, summary: Summary) -> Chart:
    """The interval comes from the marginal, not from the profile drawn, so it lies under the axis."""
    if isinstance(summary.interval, Undefined) or chart.y_range is None:
        return chart
    top = chart.y_range[1]
    x = np.array([end for low, high in summary.interval for end in (low, high, np.nan)])
    thick = {"color": style.POSTERIOR.colour(0.4), "width": 9}
    bar = style.line(
        f"{summary.interval_name} (marginal)", x, np.full(len(x), -0.035 * top), style.POSTERIOR, line=thick
    )
    return replace(chart, traces=[*chart.traces, bar], y_range=(-0.07 * top, top))


def _contours(_: State, summary: Summary) -> Scene:
    fit = summary.fit
    posterior, likelihood = contours.posterior(fit), contours.likelihood(fit)
    if isinstance(posterior, Undefined):
        return Scene(charts.message(posterior.reason), summary.html())
    traces = contour_traces(
        "Posterior", posterior.mu, posterior.sigma, posterior.log_density, _LEVELS, style.POSTERIOR
    )
    if not isinstance(likelihood, Undefined):
        outline = {"fill": "none", "line": style.LIKELIHOOD.line() | {"width": 2}}
        traces += contour_traces(
            "Likelihood",
            likelihood.mu,
            likelihood.sigma,
            likelihood.log_density,
            _LEVELS,
            style.LIKELIHOOD,
            **outline,
        )
    points = [("MLE", fit.mle.value, style.LIKELIHOOD)] if isinstance(fit.mle, Unique) else []
    names = ("MAP", "Other peak" if isinstance(fit.map, Unique) else "MAP")
    points += [(name, peak, style.POSTERIOR) for name, peak in zip(names, fit.peaks, strict=False)]
    marks = [
        Mark(
            f"{name} {summary.show(at.mu)}, {formats.number(at.sigma)}",
            at.mu,
            at.sigma,
            look,
            hollow=name == "Other peak",
            stem=False,
        )
        for name, at, look in points
    ]
    x, y = (
        np.concatenate([*(trace[axis] for trace in traces), [getattr(mark, axis) for mark in marks]])
        for axis in "xy"
    )
    x_range, y_range = (window_around([(float(np.nanmin(v)), float(np.nanmax(v)))]) for v in (x, y))
    alt = "Contours of the likelihood and the posterior over μ and σ. " + " ".join(
        f"{mark.label}." for mark in marks
    )
    chart = Chart(traces, alt, summary.axis, "σ, the spread", x_range, y_range, marks)
    return Scene(chart, summary.html("Contours lie at 5%, 25%, 50% and 80% of each peak's height."))


def _arrival(state: State, summary: Summary) -> Scene:
    fit = summary.fit
    if fit.data.values is None or not fit.data.n:
        return Scene(charts.message(NO_ORDER), summary.html())
    sizes = arrival.sizes(fit.data.n, 16 if isinstance(fit.prior, FreeSigma) else 40)
    fits: list[Fit] = _earlier(fit, sizes)
    intervals = [each.credible(summary.mass, "equal-tailed") for each in fits]
    names = ("Durations so far", summary.axis, readout.interval_name(summary.mass, "equal-tailed"))
    mles, maps = [mu_of(each.mle) for each in fits], [mu_of(each.map) for each in fits]
    return Scene(arrival_chart(sizes, mles, maps, intervals, names, summary.show), summary.html())
