"""The message's score in each class, worked out under the MLE and the MAP."""

import math

import numpy as np
from scipy.special import softmax

from mapmle_core import Undefined, naive_bayes
from mapmle_ui.text import escape
from mapmle_ui.topics.naive_bayes.settings import NaiveBayesSettings
from mapmle_ui.widgets.worked import Step, number

_ABOUT = r"\approx"
_MOST_FACTORS = 11
_FACTORS_ON_A_LINE = 6


def steps(settings: NaiveBayesSettings) -> dict[str, list[Step]]:
    fit = settings.fit
    size, imaginary = len(fit.bags.vocabulary), number(fit.imaginary("map"))
    mle = Step(
        "A word's share of a class is its count there, over the count of all that class's words.",
        [r"\hat\theta_w &= \frac{n_w}{n}"],
    )
    with_prior = Step(
        f"The prior adds α − 1 to the count of each of the {size:,} words. So α = 2 is add-one smoothing, "
        "which scikit-learn and some books call alpha = 1.",
        [rf"\hat\theta_w &= \frac{{n_w + {imaginary}}}{{n + {size} \cdot {imaginary}}}"],
    )
    return {
        "MLE": [mle, *_scoring(fit, settings.message, "mle")],
        "MAP": [with_prior, *_scoring(fit, settings.message, "map")],
    }


def _scoring(fit: naive_bayes.Fit, text: str, estimate: str) -> list[Step]:
    known, scores = fit.known(text), fit.scores(text, estimate)
    shares = fit.shares(list(known), estimate)
    if isinstance(shares, Undefined):
        return [Step(shares.reason)]
    names = [escape.latex(escape.shortened(label, 20)) for label in fit.labels]
    counts, lines = fit.counts(known) + fit.imaginary(estimate), []
    for index, (name, total) in enumerate(zip(names, fit.totals(estimate), strict=True)):
        factors = [_fraction(fit.data.classes.counts[index], fit.data.n)]
        for count, times in list(zip(counts[index], known.values(), strict=True))[:_MOST_FACTORS]:
            share = _fraction(count, total)
            factors.append(share if times == 1 else rf"\left({share}\right)^{{{times}}}")
        factors += [r"\ldots"] * (len(known) > _MOST_FACTORS)
        for start in range(0, len(factors), _FACTORS_ON_A_LINE):
            product = r" \cdot ".join(factors[start : start + _FACTORS_ON_A_LINE])
            lines.append(rf"&\quad \cdot {product}" if start else rf"s({name}) &= {product}")
        score = -math.inf if isinstance(scores, Undefined) else scores[index]
        lines.append("&= 0" if score == -math.inf else rf"&\approx {_from_log(score)}")
    multiply = Step("Multiply the class's share of the messages by each word's share, in order.", lines)
    if isinstance(scores, Undefined):
        return [multiply, Step(scores.reason)]
    is_certain = np.isfinite(scores).sum() == 1
    answers = [
        f"P({name}) &{'=' if is_certain or score == -math.inf else _ABOUT} {number(chance)}"
        for name, score, chance in zip(names, scores, softmax(scores), strict=True)
    ]
    return [multiply, Step("Divide each score by their sum.", answers)]


def _fraction(top: float, bottom: float) -> str:
    return rf"\frac{{{number(top)}}}{{{number(bottom)}}}"


def _from_log(score: float) -> str:
    return number(math.exp(score)) if score > -700 else f"e^{{{number(score)}}}"
