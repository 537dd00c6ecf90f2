"""Each word's pull towards one class or the other, under the MLE and the MAP. Nothing here imports Streamlit."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from mapmle_core import Undefined, naive_bayes
from mapmle_core._distributions.curve import Floats
from mapmle_core.naive_bayes.model import log
from mapmle_ui.charts import panels, style
from mapmle_ui.charts.chart import Chart, named_ticks
from mapmle_ui.charts.style import Style, Trace
from mapmle_ui.text import escape, formats

MOST_WORDS = 8
MARGIN = 1.2  # The axis is so many times the longest bar.
Pair = tuple[int, int]  # The classes on the right and on the left.


def rivals(fit: naive_bayes.Fit, message: str) -> Pair:
    """The two classes to compare: the MAP's choice, and the MLE's if that differs, or else the runner-up."""
    ranked: list[int] = []
    for estimate, most in (("map", 1), ("mle", 1), ("map", None)):
        scores = fit.scores(message, estimate)
        if not isinstance(scores, Undefined):
            ranked += np.argsort(-scores, kind="stable")[:most].tolist()
    first, second = sorted(list(dict.fromkeys([*ranked, 0, 1]))[:2])
    return first, second


def of_words(fit: naive_bayes.Fit, known: Mapping[str, int], estimate: str, pair: Pair) -> Floats:
    """The log of the factor by which each word multiplies the odds. It is NaN for 0 ÷ 0."""
    shares = fit.shares(list(known), estimate)
    if isinstance(shares, Undefined):
        return np.full(len(known), np.nan)
    with np.errstate(invalid="ignore"):
        return np.asarray((log(shares[pair[0]]) - log(shares[pair[1]])) * list(known.values()))


def strongest(fit: naive_bayes.Fit, known: Mapping[str, int], pair: Pair) -> list[str]:
    """The words by their pull under add-one, an order that no slider changes."""
    sizes = np.abs(of_words(replace(fit, alpha=2), known, "map", pair))
    words = list(known)
    return [words[index] for index in np.argsort(-sizes, kind="stable")]


def chart(
    fit: naive_bayes.Fit, known: Mapping[str, int], pair: Pair, chosen: str = "", total: bool = True
) -> Chart:
    kept = {chosen, *strongest(fit, known, pair)[:MOST_WORDS]} if len(known) > MOST_WORDS + 1 else set(known)
    is_shown = np.array([word in kept for word in known], bool)
    words = [word for word in known if word in kept]
    names = [escape.plotly(word, 14) + (f" ({known[word]}×)" if known[word] > 1 else "") for word in words]
    start = math.log(fit.class_shares[pair[0]] / fit.class_shares[pair[1]])
    columns, extras = {}, {}
    for estimate in ("mle", "map"):
        pulls = of_words(fit, known, estimate, pair)
        with np.errstate(invalid="ignore"):
            extras = (
                {f"{len(known) - len(words):,} more": pulls[~is_shown].sum()}
                if len(words) < len(known)
                else {}
            )
            extras |= {"Class sizes": start} if start else {}
            extras |= {"<b>In all</b>": start + pulls.sum()}
        columns[estimate] = np.array([*pulls[is_shown], *(extras.values() if total else ())])
    names += list(extras) if total else []
    # The axis is set by the MLE and by add-one, so that it stands still. Longer bars end in an arrow.
    add_one = of_words(replace(fit, alpha=2), known, "map", pair)
    sizes = np.abs([*columns["mle"], *add_one, start + add_one.sum() if total else 0])
    reach = 1.35 * max(sizes[np.isfinite(sizes)].max(), math.log(10))
    sides = {
        "MLE": _bars(columns["mle"], words, reach, style.LIKELIHOOD),
        "MAP": _bars(columns["map"], words, reach, style.POSTERIOR),
    }
    right, left = (escape.plotly(str(fit.labels[index]), 9) for index in pair)
    ticks = {
        "tickvals": [-0.55 * reach, 0.55 * reach],
        "ticktext": [f"← {left}", f"{right} →"],
        "tickangle": 0,
    }
    zero = {"zeroline": True, "zerolinecolor": style.NEUTRAL.colour(0.8), "fixedrange": True}
    layout: dict[str, Any] = {
        "xaxis": ticks | zero,
        "yaxis": named_ticks(names, showgrid=False, showline=False, fixedrange=True),
        "margin": {"t": 8, "b": 8},
        "barmode": "overlay",
    }
    if chosen in words:
        row = words.index(chosen)
        band = {
            "type": "rect",
            "xref": "paper",
            "x0": 0,
            "x1": 1,
            "y0": row - 0.5,
            "y1": row + 0.5,
            "layer": "below",
        }
        layout["shapes"] = [band | {"fillcolor": style.NEUTRAL.colour(0.14), "line": {"width": 0}}]
    alt = "The factor by which each word multiplies the odds, under the MLE and the MAP."
    spans = (-MARGIN * reach, MARGIN * reach), (len(names) - 0.5, -0.5)
    frame = Chart([], alt, "", "", *spans, layout=layout, narrow={"margin": {"t": 4, "b": 4}})
    return panels.side_by_side(frame, sides)


def factor(pull: float) -> str:
    """How many times likelier it makes the class that it points to."""
    if math.isnan(pull):
        return "no answer"
    if abs(pull) > 700 and math.isfinite(pull):
        return "× over 10³⁰⁰"
    return "× ∞" if math.isinf(pull) else f"× {_brief(math.exp(abs(pull)))}"


def _brief(ratio: float) -> str:
    return (
        formats.rounded(ratio, 3 if ratio < 1.1 or ratio >= 100 else 2)
        if ratio < 1e6
        else formats.number(ratio)
    )


def _bars(pulls: Floats, words: list[str], reach: float, look: Style) -> list[Trace]:
    """Each label stands on the empty side of its bar."""
    rows, lengths = np.arange(len(pulls), dtype=float), np.clip(np.nan_to_num(pulls), -reach, reach)
    shared = {"orientation": "h", "width": 0.62, "showlegend": False, "hoverinfo": "skip"}
    size = len(words)
    cut = np.abs(np.nan_to_num(pulls)) > reach
    heads = look.marker(20) | {
        "symbol": ["triangle-right" if end > 0 else "triangle-left" for end in lengths[cut]]
    }
    texts = [f"\u2002{factor(pull)}\u2002" for pull in pulls]
    places = ["middle center" if math.isnan(p) else "middle left" if p > 0 else "middle right" for p in pulls]
    return [
        style.bars("Words", lengths[:size], rows[:size], look, 0.7, customdata=words, **shared),
        style.bars("The rest", lengths[size:], rows[size:], look, 1, **shared),
        style.points(
            "",
            lengths[cut],
            rows[cut],
            look,
            marker=heads,
            showlegend=False,
            hoverinfo="skip",
            cliponaxis=False,
        ),
        style.words(texts, 0 * rows, rows, places),
    ]
