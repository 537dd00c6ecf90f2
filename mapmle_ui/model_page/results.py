"""A model's list of quantities: its own, and then those that every model has."""

from collections.abc import Iterator
from functools import partial

from mapmle_core import InputError, Undefined
from mapmle_ui.model_page import brief, entry, threshold
from mapmle_ui.model_page.model import Model
from mapmle_ui.model_page.settings import M
from mapmle_ui.text import formats
from mapmle_ui.text.quantities import Quantity, for_lessons
from mapmle_ui.topic import Topic

_LONGEST_QUOTED = 120


def topic(model: Model[M]) -> Topic[M]:
    describe = partial(brief.of, model, question="What are the MLE and the MAP?")
    return Topic(model.settings, partial(of_fit, model), partial(entry.completed, model), describe)


def of_fit(model: Model[M], settings: M) -> Iterator[Quantity]:
    yield from model.results(settings)
    summary = model.summary(settings)
    yield from threshold.quantities(summary, settings.above)
    written = model.entry.as_text(settings)
    is_short = 0 < len(written) <= _LONGEST_QUOTED
    yield for_lessons("data", "The data", written if is_short else model.entry.describe(settings))
    share = summary.view.data_share
    yield for_lessons("data_share", "The data's share of the MAP", share, show=formats.percent)
    try:
        pinned = (settings.pinned or settings).parameter
    except InputError as problem:
        peak: object = Undefined(str(problem))
        mean = peak
    else:
        peak, mean = pinned.map, pinned.mean
    yield summary.named("pinned_map", "MAP under the pinned prior", peak, only_for="lessons")
    yield summary.named("pinned_mean", "Posterior mean under the pinned prior", mean, only_for="lessons")


def with_prediction(model: Model[M], settings: M) -> Iterator[Quantity]:
    """What an export holds. A prediction that can't be made leaves its reason there."""
    yield from of_fit(model, settings)
    try:
        yield from model.prediction(settings).results
    except InputError as problem:
        yield Quantity("Prediction", Undefined(str(problem)))
