"""The naive Bayes page's chart and readout."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from html import escape as escape_html

import numpy as np
from scipy.special import logit

from mapmle_core import Undefined, naive_bayes
from mapmle_core._parsing.labels import all_quoted
from mapmle_core.checks import quoted
from mapmle_core.naive_bayes.words import words
from mapmle_ui.charts import strips, style
from mapmle_ui.charts.chart import Chart, message, named_ticks
from mapmle_ui.charts.guesses import Axis
from mapmle_ui.charts.scene import Scene
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.naive_bayes import accuracy, pulls, results
from mapmle_ui.topics.naive_bayes.settings import NaiveBayesSettings

_MOST_BUTTONS = 30


def scene(settings: NaiveBayesSettings) -> Scene:
    fit = settings.fit
    known = fit.known(settings.message)
    drawn = accuracy.scene(settings) if settings.view == "accuracy" else _words(settings, fit, known)
    return replace(drawn, givens=lambda: _counts(fit, known))


def picked(settings: NaiveBayesSettings, word: str) -> NaiveBayesSettings:
    return replace(settings, word=word) if word in words(settings.message) else settings


def _words(settings: NaiveBayesSettings, fit: naive_bayes.Fit, known: Mapping[str, int]) -> Scene:
    text, skipped = settings.message, fit.skipped(settings.message)
    note = f"Skipped, since no training message has {'them' if skipped[1:] else 'it'}: {all_quoted(skipped)}."
    stats = [_verdict(fit, text, estimate) for estimate in ("mle", "map")]
    block = readout.block(stats, sentence := _sentence(fit, text, known), note if skipped else "")
    if not known:
        return Scene(message("Type a message with some words from the training messages."), block)
    pair = pulls.rivals(fit, text)
    word = settings.word if settings.word in known else _most_telling(fit, known, pair)
    chart = pulls.chart(fit, known, pair, word)
    chart = replace(chart, alt=f"{chart.alt} {sentence}", strip=_strip(fit, known, word, pair))
    assert chart.x_range
    odds = Axis("x", partial(_log_odds, reach=chart.x_range[1] / pulls.MARGIN), lane=True)
    return Scene(chart, block, axes={"mle": odds} if len(fit.labels) == 2 else {})


def _log_odds(chance: float, reach: float) -> float:
    """Where a chance lies between two classes. Like the bars, certainty stops at the arrow."""
    if not 0 <= chance <= 1:
        return math.copysign(math.inf, chance)
    return float(np.clip(logit(chance), -reach, reach))


def _most_telling(fit: naive_bayes.Fit, known: Mapping[str, int], pair: pulls.Pair) -> str:
    """A word that one of the two classes has never seen, if there is one."""
    ranked = pulls.strongest(fit, known, pair)
    return ranked[int((fit.counts(ranked)[list(pair)] == 0).any(axis=0).argmax())]


def _strip(fit: naive_bayes.Fit, known: Mapping[str, int], word: str, pair: pulls.Pair) -> str:
    """The message's words as buttons, and the chosen one's counts, real and imaginary."""
    buttons = "".join(
        f'<button data-pick="{escape_html(each)}" aria-pressed="{str(each == word).lower()}">'
        f"{escape_html(escape.shortened(each, 20))}</button>"
        for each in dict.fromkeys([*list(known)[:_MOST_BUTTONS], word])
    )
    counts, imaginary = fit.counts([word])[:, 0], fit.imaginary("map")
    tallies = [
        strips.Tally(f"“{escape.shortened(word, 10)}” in {fit.labels[index]}", counts[index], imaginary)
        for index in pair[::-1]
    ]
    seen = " and ".join(f"{formats.plain(counts[index])} in {fit.labels[index]}" for index in pair[::-1])
    description = f"The count of “{word}” is {seen}. The prior adds {formats.plain(imaginary)} to each."
    return f'<div class="words"><p>{buttons}</p>{strips.strip(description, strips.bars(tallies))}</div>'


def _verdict(fit: naive_bayes.Fit, text: str, estimate: str) -> Stat:
    verdict, heading = results.verdict(fit, text, estimate), f"The {estimate.upper()} says"
    scores, chances = fit.scores(text, estimate), fit.classify(text, estimate)
    if isinstance(scores, Undefined) or isinstance(chances, Undefined):
        return Stat(heading, "no answer", estimate)
    sure = "100%" if np.isfinite(scores).sum() == 1 else formats.uncertain_percent(max(chances.values()))
    return Stat(heading, f"{escape.shortened(verdict.figure, 40)}, {sure}", estimate)


def _sentence(fit: naive_bayes.Fit, text: str, known: Mapping[str, int]) -> str:
    if not known:
        return "With no known words, only the sizes of the classes count."
    mle, best = (results.verdict(fit, text, estimate) for estimate in ("mle", "map"))
    imaginary = fit.imaginary("map")
    if not best.values and imaginary:
        return best.reason
    # Each class that the MLE rules out, with the most telling word that does it. Those on the chart come first.
    pair = pulls.rivals(fit, text)
    ranked = pulls.strongest(fit, known, pair)
    counts = fit.counts(ranked)
    unseen = {
        fit.labels[index]: ranked[counts[index].argmin()]
        for index in (*pair, *range(len(counts)))
        if counts[index].min() == 0
    }
    if not fit.totals("mle").all():
        return mle.reason
    if not unseen:
        return "Every class has seen every one of these words, so the MLE rules none out."
    label = next((each for each in best.values if each in unseen), next(iter(unseen)))
    name = escape.shortened(label, 20)
    cause = f"{quoted(unseen[label], 20)} was never seen in {name}, so the MLE rules {name} out"
    if not mle.values:
        cause = "Each class lacks one of the words, so the MLE rules them all out"
    if not imaginary:
        return f"{cause}. With α = 1, so does the MAP."
    return f"{cause}. The MAP adds {formats.plain(imaginary)} to every count."


def _counts(fit: naive_bayes.Fit, known: Mapping[str, int]) -> Chart:
    """What a student needs to work the answer out: a table of counts."""
    some = list(known)[: pulls.MOST_WORDS + 1]
    table = np.column_stack([fit.counts(some), fit.totals("mle"), fit.data.classes.counts])
    rows = [*(escape.plotly(word, 14) for word in some), "All words", "Messages"]
    x, y = np.indices(table.shape, float).reshape(2, -1)
    layout = {
        "xaxis": named_ticks([escape.plotly(label, 12) for label in fit.labels], side="top", showline=False),
        "yaxis": named_ticks(rows, showgrid=False),
    }
    cells = style.words([formats.plain(count) for count in table.ravel()], x, y, "middle center")
    title = f"Counts, among {len(fit.bags.vocabulary):,} different words"
    lines = "; ".join(
        f"{row}: {', '.join(map(formats.plain, each))}" for row, each in zip(rows, table.T, strict=True)
    )
    spans = (-0.5, len(fit.labels) - 0.5), (len(rows) - 0.5, -0.5)
    return Chart([cells], f"{title}. {lines}.", title, "", *spans, layout=layout)
