"""The naive Bayes page's numbers, as quantities and as Python."""

from collections.abc import Iterator

import numpy as np

from mapmle_core import NotUnique, Undefined, naive_bayes
from mapmle_core.naive_bayes.model import leaders
from mapmle_ui.text import formats
from mapmle_ui.text.quantities import Quantity, for_lessons
from mapmle_ui.topics.naive_bayes import accuracy
from mapmle_ui.topics.naive_bayes.settings import NaiveBayesSettings


def verdict(fit: naive_bayes.Fit, message: str, estimate: str) -> Quantity:
    scores, value = fit.scores(message, estimate), None
    if not isinstance(scores, Undefined):
        best = [fit.labels[index] for index in np.flatnonzero(leaders(scores))]
        value = best[0] if len(best) == 1 else NotUnique("Several classes are equally likely.", tuple(best))
    label = f"{estimate.upper()}, verdict"
    return Quantity(label, scores if value is None else value, f"{estimate}_verdict", among=fit.labels)


def quantities(settings: NaiveBayesSettings) -> Iterator[Quantity]:
    """`mle` and `map` are the probabilities of the first class."""
    fit, message = settings.fit, settings.message
    for estimate in ("mle", "map"):
        yield verdict(fit, message, estimate)
        chances = fit.classify(message, estimate)
        for index, label in enumerate(fit.labels):
            chance = chances if isinstance(chances, Undefined) else chances[label]
            name = "" if index else estimate
            yield Quantity(
                f"{estimate.upper()}, probability of {label}", chance, name, show=formats.probability
            )
    yield Quantity("Different words", len(fit.bags.vocabulary), "vocabulary")
    yield Quantity("scikit-learn's alpha", fit.imaginary("map"), show=formats.plain)
    yield for_lessons("imaginary", "Imaginary count of each word", fit.imaginary("map"), show=formats.plain)
    for label, size, length in zip(fit.labels, fit.data.classes.counts, fit.totals("mle"), strict=True):
        yield Quantity(f"Messages of {label}", size)
        yield Quantity(f"Words of {label}", int(length))
    if skipped := fit.skipped(message):
        yield Quantity("Skipped words, which no training message holds", ", ".join(skipped))
    found = accuracy.by_alpha(settings)
    for name, alpha in (("MLE", 1), ("MAP", settings.alpha)):
        share = found if isinstance(found, Undefined) else found[alpha]
        yield Quantity(f"{name}, held-out accuracy", share, f"{name.lower()}_accuracy", show=accuracy.show)


def snippet(settings: NaiveBayesSettings) -> list[str]:
    data = settings.fit.data
    return [
        "from mapmle_core import naive_bayes",
        "",
        f"texts = {list(data.texts)!r}",
        f"labels = {list(data.labels)!r}",
        f"model = naive_bayes.fit(texts, labels, alpha={settings.alpha!r})",
        f"message = {settings.message!r}",
        'print("MLE", model.classify(message, "mle"))',
        'print("MAP", model.classify(message, "map"))',
    ]
