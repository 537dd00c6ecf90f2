"""The views that any model can have: its curves, the same in logs, as data arrives, and as training."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from mapmle_core import InputError, Undefined, Unique
from mapmle_core._distributions import arrival
from mapmle_core._distributions.training import Losses
from mapmle_core._distributions.view import ParameterView
from mapmle_ui.charts import style
from mapmle_ui.charts.arrival import arrival_chart, trail
from mapmle_ui.charts.chart import Chart, Range, message
from mapmle_ui.charts.curves import Layer
from mapmle_ui.charts.guesses import Axis
from mapmle_ui.charts.scene import Scene
from mapmle_ui.charts.training import training_chart
from mapmle_ui.model_page import threshold
from mapmle_ui.model_page.main_chart import (
    flat_prior_alone,
    in_quantity,
    layers_of,
    main_chart,
    mean_mark,
    plain_chart,
)
from mapmle_ui.model_page.model import Model
from mapmle_ui.model_page.settings import M
from mapmle_ui.model_page.summary import Summary, percent
from mapmle_ui.state.memo import remembered
from mapmle_ui.text import formats, readout
from mapmle_ui.text.readout import Stat

_NO_ORDER = "This view needs observations in their order. Type or simulate them one by one, or load a file."
_PINNED_PRIOR = replace(style.NEUTRAL, dash="dot")


def scene(model: Model[M], settings: M) -> Scene:
    """The chosen view. One that draws no givens of its own has those of the curves."""
    view = model.views[settings.view]
    drawn = view.draw(model, settings)
    givens = drawn.givens or partial(_givens, model, settings, log=False)
    strip = model.strip(settings) if view.shows_data else drawn.chart.strip
    return replace(
        drawn,
        chart=replace(drawn.chart, strip=strip),
        givens=lambda: replace(givens(), strip=strip),
        subject=(settings.data, settings.view, drawn.subject),
    )


def estimates_on(axis: str, summary: Summary) -> dict[str, Axis]:
    """A scene's `axes`, where the parameter runs along this one."""
    names = ("mle", "map", "mean", "pinned_map", "pinned_mean", "log_odds_map")
    return dict.fromkeys(names, Axis(axis, summary.on_axis))


def curves(model: Model[M], settings: M, log: bool = False) -> Scene:
    """Prior, likelihood and posterior, with any pinned prior and the trail of earlier posteriors."""
    summary = model.summary(settings)
    view, window = summary.view, summary.view.window(True, summary.mass, summary.kind)
    givens = partial(_givens, model, settings, log)
    if window is None:
        return Scene(flat_prior_alone(summary), summary.html(), givens=givens)
    layers = layers_of(summary, window, settings.label_mean)
    if settings.above is not None and not log:
        layers = threshold.shaded(layers, summary, settings.above)
    pinned, pin_note = under_pin(model, settings)
    notes = [pin_note]
    if pinned:
        layers += _pinned_layers(pinned, summary, window, settings.label_mean)
    if settings.trail and settings.data.ordered:
        earlier = _earlier(settings, arrival.trail_sizes(settings.data.n))
        layers += trail([curve for each in earlier if (curve := each.curves(window).posterior)])
    elif settings.trail:
        notes.append("There is no trail, because these data have no order.")
    if not isinstance(view.prior, Undefined):
        low, high = view.prior.bulk()
        if high < window[0] or low > window[1]:
            notes.append("The prior lies far off this chart.")
    chart = main_chart(summary, layers, window, log)
    chart, html = replace(chart, layout={**chart.layout, "meta": {"threshold": True}}), summary.html(*notes)
    if settings.above is not None:
        chart = threshold.marked(chart, summary, settings.above)
        html = threshold.html(summary, settings.above) + html
    return Scene(chart, html, givens=givens, axes=estimates_on("x", summary))


def _pinned_layers(pinned: ParameterView, summary: Summary, window: Range, label_mean: bool) -> list[Layer]:
    drawn, layers = pinned.curves(window), []
    if drawn.prior:
        layers.append(Layer("Pinned prior", drawn.prior, _PINNED_PRIOR))
    if drawn.posterior:
        marks = summary.marks("Pinned MAP", pinned.map)
        mean = mean_mark(summary, pinned, "Pinned mean") if label_mean else None
        layers.append(
            Layer("Its posterior", drawn.posterior, style.NEUTRAL, marks, mean=mean, labels_mean=True)
        )
    return layers


def log_curves(model: Model[M], settings: M) -> Scene:
    return curves(model, settings, log=True)


def as_data_arrives(model: Model[M], settings: M) -> Scene:
    summary = model.summary(settings)
    if not (settings.data.n and settings.data.ordered):
        return Scene(message(_NO_ORDER), summary.html())
    # A posterior whose peaks must be searched for costs far more than a conjugate one.
    is_searched = isinstance(summary.view.data_share, Undefined)
    sizes = arrival.sizes(settings.data.n, 16 if is_searched else 40)
    earlier = _earlier(settings, sizes)
    chart = arrival_chart(
        sizes,
        [each.mle for each in earlier],
        [each.map for each in earlier],
        [each.credible(summary.mass, summary.kind) for each in earlier],
        (f"{model.entry.observations} so far", summary.axis, f"{percent(summary.mass)} interval"),
        summary.show,
        (-0.04, 1.12) if summary.view.support == (0, 1) else None,
    )
    chart = in_quantity(chart, summary, "yaxis", chart.y_range)
    return Scene(chart, summary.html(), axes=estimates_on("y", summary))


def as_training(
    summary: Summary, losses: Callable[[Range], Losses], prior: Sequence[Stat], *notes: str
) -> Scene:
    """Cross-entropy plus penalty. `prior` states the prior in a trainer's terms."""
    view, window = summary.view, summary.view.window()
    if window is None:
        return Scene(flat_prior_alone(summary), summary.html())
    marks = summary.marks("MLE", view.mle), summary.marks("MAP", view.map)
    sentence = summary.sentence
    if view.has_data and isinstance(view.map, Unique):
        sentence = (
            "The cross-entropy is lowest at the MLE. With the penalty, −log prior, it is lowest at the MAP."
        )
    chart = training_chart(losses(window), window, summary.axis, *marks)
    html = readout.block([*summary.stats[:2], *prior], sentence, *notes)
    return Scene(chart, html, axes=estimates_on("x", summary))


def prior_four_ways(parameters: str, imaginary: Sequence[float], logs: Sequence[str]) -> list[Stat]:
    """One prior as parameters, imaginary counts, smoothing and penalty. `logs` names what each count multiplies."""
    ellipsis = " …" if len(imaginary) > len(logs) else ""
    terms = [
        f"{'+' if count < 0 else '−'} {formats.plain(abs(count))} log {name}"
        for count, name in zip(imaginary, logs, strict=False)
    ]
    smoothing = formats.plain(imaginary[0]) if len(set(imaginary)) == 1 else "not one for all"
    return [
        Stat("Parameters", parameters, "prior"),
        Stat("Imaginary counts", ", ".join(map(formats.plain, imaginary[: len(logs)])) + ellipsis, "prior"),
        Stat("Smoothing constant", smoothing, "prior"),
        Stat("Penalty", " ".join(terms).removeprefix("+ ") + ellipsis, "prior"),
    ]


def _givens(model: Model[M], settings: M, log: bool) -> Chart:
    """The priors and the likelihood's shape, in a window that owes nothing to the posterior."""
    summary = model.summary(settings)
    window = summary.view.window(with_posterior=False)
    if window is None:
        return flat_prior_alone(summary)
    drawn, (pinned, _) = summary.view.curves(window), under_pin(model, settings)
    candidates = [
        ("Prior", drawn.prior, style.PRIOR),
        ("Likelihood", drawn.likelihood, style.LIKELIHOOD),
        ("Pinned prior", pinned.curves(window).prior if pinned else None, _PINNED_PRIOR),
    ]
    layers = [
        Layer(name, curve, look, readable=look is not style.LIKELIHOOD)
        for name, curve, look in candidates
        if curve
    ]
    chart = plain_chart(
        summary, layers, window, f"The prior and the likelihood over {summary.view.symbol}.", log
    )
    return chart if settings.above is None else threshold.marked(chart, summary, settings.above)


def under_pin(model: Model[M], settings: M) -> tuple[ParameterView | None, str]:
    """The parameter under the pinned prior, if there is one that can be used, and a sentence about that."""
    try:
        pinned = settings.pinned
        if pinned is None:
            return None, ""
        return pinned.parameter, f"The pinned prior is {model.priors.describe(pinned)}."
    except InputError as problem:
        return None, f"The pinned prior (“pin”) is not drawn. {problem}"


def _earlier(settings: M, sizes: Sequence[int]) -> list[ParameterView]:
    prefixes = _prefixes(settings.data, tuple(sizes))
    return [replace(settings, data=data).parameter for data in prefixes]


@remembered
def _prefixes(data: Any, sizes: Sequence[int]) -> list[Any]:
    return list(data.prefixes(sizes))
