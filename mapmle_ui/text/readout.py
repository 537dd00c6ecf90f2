"""The numbers and the sentence under a chart, as HTML. Every argument is plain text, and is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from mapmle_core import NotUnique, Undefined, Unique
from mapmle_core.results import Maximum
from mapmle_ui.text import formats
from mapmle_ui.text.formats import Show

MEANINGS = {
    "mle": "The maximum-likelihood estimate: the value under which the data are most likely.",
    "map": "The maximum a posteriori estimate: the most plausible value once the prior is weighed in.",
    "mean": "The average of all values, each weighted by how plausible the posterior finds it.",
    "interval": "The posterior gives this chance that the true value lies in this range.",
    "prior": "What you believed before you saw the data.",
    "likelihood": "How well each value explains the data.",
    "posterior": "What you believe after the data: the prior times the likelihood, scaled to area 1.",
    "evidence": "The chance of the data, averaged over the prior. Dividing by it makes the posterior sum to 1.",
    "factor": "How many times likelier the data are under one hypothesis than under the other.",
    "expectation": "The average of the values, each weighted by its probability.",
    "stake": "At even odds, money grows fastest if you stake 2q − 1 of it, where q is the chance of a win.",
    "cost": "Giving what happens a probability of 1 costs 0, and of 0 costs ∞. The average is the cross-entropy.",
    "entropy": "The entropy: the average cost even to someone who knows θ.",
    "risk": "How badly an estimator does on average, over all the data that the true θ could give.",
    "bias": "How far the estimate is from the truth on average.",
    "variance": "How much the estimate changes from one set of data to the next.",
    "weights": "The numbers that training sets. Large ones make the classifier very sure of itself.",
    "held-out": "Examples that were kept out of training, to test it on data that it has not seen.",
    "loss": "The cross-entropy: −log of the probability given to the true class, averaged over examples.",
    "decay": "The penalty on squared weights that a Gaussian prior adds to the summed loss: 1 ÷ sd².",
    "lasso": "The penalty on the weights' sizes that a Laplace prior adds to the summed loss: 1 ÷ scale.",
    "ridge": "The penalty on squared weights that a Gaussian prior adds to the squared errors: noise² ÷ width².",
    "l1": "The penalty on the weights' sizes that a Laplace prior adds to the squared errors: 2 noise² ÷ width.",
    "one-hot": "The label as probabilities: 1 for the true class, and 0 for the others.",
}


class Stat(NamedTuple):
    """`kind` picks the glyph: mle, map, mean, prior, interval, or none. All but the prior are also explained."""

    name: str
    value: str
    kind: str = ""
    detail: str = ""


def term(words: str, kind: str) -> str:
    """Words that show their meaning when they are tapped, pointed at or focused."""
    return (
        f'<dfn class="{kind}" tabindex="0" aria-description="{escape(MEANINGS[kind])}">{escape(words)}</dfn>'
    )


BAYES_RULE = (
    f'<p class="rule">{term("Prior", "prior")} × {term("likelihood", "likelihood")} '
    f"gives the {term('posterior', 'posterior')}.</p>"
)


def block(stats: Iterable[Stat], sentence: str, *notes: str) -> str:
    cells = "".join(map(_cell, stats))
    numbers = f"<dl>{cells}</dl>" if cells else ""
    extra = "".join(small(note) for note in notes if note)
    return f'<div class="readout">{numbers}<p class="sentence">{escape(sentence)}</p>{extra}</div>'


def _cell(stat: Stat) -> str:
    name = term(stat.name, stat.kind) if stat.kind in MEANINGS.keys() - {"prior"} else escape(stat.name)
    detail = f"<small>{escape(stat.detail)}</small>" if stat.detail else ""
    size = " long" if len(stat.value) > 18 else ""
    return f'<div class="stat {stat.kind}{size}"><dt>{name}</dt><dd>{escape(stat.value)}{detail}</dd></div>'


def small(text: str) -> str:
    return f'<p class="small">{escape(text)}</p>'


def folded(summary: str, html: str) -> str:
    """`html`, one click away."""
    return f"<details><summary>{escape(summary)}</summary>{html}</details>"


def table(header: Sequence[str], rows: Iterable[Sequence[str]], numeric: bool = True) -> str:
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in header)
    body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
    kind, label = "table numeric" if numeric else "table", escape(", ".join(header))
    return (
        f'<div class="{kind}" tabindex="0" role="region" aria-label="Table of {label}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def estimate(maximum: Maximum[float] | Undefined, show: Show) -> str:
    """A maximum in a word or a number."""
    if isinstance(maximum, Unique):
        return show(maximum.value)
    if isinstance(maximum, NotUnique):
        return " or ".join(map(show, maximum.ties)) or "not unique"
    return "none"


def format_for(*estimates: object) -> Show:
    """A format that keeps these maxima and numbers apart."""
    values = [each.value if isinstance(each, Unique) else each for each in estimates]
    return formats.telling_apart(*(value for value in values if isinstance(value, float | int)))
