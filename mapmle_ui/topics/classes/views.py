"""The views of class probabilities."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from mapmle_core import InputError, Unique
from mapmle_core.classes import predict
from mapmle_ui.charts.chart import message
from mapmle_ui.charts.scene import Scene
from mapmle_ui.model_page import views
from mapmle_ui.model_page.model import Model
from mapmle_ui.text import formats, readout
from mapmle_ui.topics.classes import overview, results
from mapmle_ui.topics.classes.settings import ClassesSettings
from mapmle_ui.topics.classes.triangles import FIRST_SHARE, simplex_chart


def one_class(model: Model[ClassesSettings], settings: ClassesSettings) -> Scene:
    scene, fit = views.curves(model, settings), settings.fit
    html = scene.readout + overview.class_list(fit, settings.index)
    if settings.parameter.draws_profile:
        why = (
            "A profile gives the other classes their best shares at each θ, so it peaks at the MAP. "
            "The interval and the mean average over the other classes, so they lie under the axis."
        )
        html += readout.folded("What is a profile?", readout.small(why))
    return replace(scene, readout=html, subject=settings.index)


def all_classes(model: Model[ClassesSettings], settings: ClassesSettings) -> Scene:
    fit, pinned = settings.fit, None
    with suppress(InputError):  # The pin's note says why it is not drawn.
        pinned = settings.pinned.fit if settings.pinned else None
    rows, which = overview.rows_shown(fit.data, settings.index)
    chart = overview.overview_chart(fit, {row: results.of_class(settings, fit, row) for row in rows}, pinned)
    return Scene(chart, model.summary(settings).html(which, views.under_pin(model, settings)[1]))


def triangles(model: Model[ClassesSettings], settings: ClassesSettings) -> Scene:
    fit, summary = settings.fit, model.summary(settings)
    if len(fit.data.labels) != 3:
        words = f"A triangle holds exactly three classes, and there are {len(fit.data.labels):,}."
        return Scene(message(words), summary.html())
    note = "Each point is one set of three probabilities; a corner gives all to its class. Stronger colour is higher."
    givens = partial(simplex_chart, fit, with_answers=False)
    axes = dict.fromkeys(("mle", "map", "mean"), FIRST_SHARE) if settings.index == 0 else {}
    return Scene(simplex_chart(fit), summary.html(note), givens=givens, axes=axes)


def training(model: Model[ClassesSettings], settings: ClassesSettings) -> Scene:
    fit, index, summary = settings.fit, settings.index, model.summary(settings)
    size = len(fit.data.labels)
    at, shares = ("MAP", fit.map.value) if isinstance(fit.map, Unique) else ("posterior mean", fit.mean)
    one_hot = str(tuple(int(place == index) for place in range(size))) if size <= 8 else "a 1 among 0s"
    by_index = formats.number(predict.loss_from_indices(fit.data, shares))
    by_vector = formats.number(predict.loss_from_one_hot(fit.data, shares))
    note = (
        f"{summary.subject} is the index {index + 1}, or the one-hot label {one_hot}. At the {at} the data's "
        f"cross-entropy is {by_index} from indices, −Σ log θ[y], and {by_vector} from one-hot labels, −ΣΣ yⱼ log θⱼ."
    )
    prior = views.prior_four_ways(results.written(fit.prior), fit.prior.powers, ("θ₁", "θ₂", "θ₃"))
    scene = views.as_training(summary, partial(fit.losses, index), prior, note)
    return replace(scene, chart=replace(scene.chart, y_title="Loss (nats), less a constant"), subject=index)
