"""All classes together: as a compact list beside the curves, and as a chart with a row for each."""

import html
from collections.abc import Mapping, Sequence

from mapmle_core import Undefined, Unique, classes
from mapmle_core.classes import Counts
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, named_ticks, round_up
from mapmle_ui.charts.style import Style, Trace
from mapmle_ui.model_page.summary import Summary
from mapmle_ui.text import escape, formats

_MOST_LISTED, _MOST_CHARTED, _MOST_LABELLED = 60, 15, 6
# The MLE sits a little above its row and the MAP a little below, so that neither hides the other.
_NUDGES = {"MLE": -0.1, "MAP": 0.1, "Mean": 0.1}


def rows_shown(data: Counts, followed: int, most: int = _MOST_CHARTED) -> tuple[list[int], str]:
    """All classes; or, of many, a page of them by count that holds the followed one, and words that say so."""
    size = len(data.labels)
    if size <= most:
        return list(range(size)), ""
    ranked = sorted(range(size), key=lambda index: -data.counts[index])
    start = ranked.index(followed) // most * most
    rows = ranked[start : start + most]
    which = (
        f"Classes {start + 1:,} to {start + len(rows):,} of {size:,}, by count. Options can follow any other."
    )
    return rows, which


def class_list(fit: classes.Fit, followed: int) -> str:
    """HTML with a button for each class, which shows its MLE and MAP on a small scale."""
    rows, which = rows_shown(fit.data, followed, _MOST_LISTED)
    marked = {
        name: each.value for name, each in (("mle", fit.mle), ("map", fit.map)) if isinstance(each, Unique)
    }
    name, shares = ("MAP", marked["map"]) if "map" in marked else ("Mean", fit.mean)
    largest = max(values[index] for values in (shares, *marked.values()) for index in rows)
    buttons = []
    for index in rows:
        marks = "".join(
            f'<i class="{kind}" style="left:{values[index] / largest:.1%}"></i>'
            for kind, values in marked.items()
        )
        buttons.append(
            f'<button data-pick="{index}" aria-pressed="{str(index == followed).lower()}">'
            f"<span>{html.escape(fit.data.labels[index])}</span><b>{formats.probability(shares[index])}</b>"
            f'<span class="scale">{marks}</span></button>'
        )
    heading = f'<p class="small"><span>Class</span><span>{name}</span></p>'
    footing = f'<p class="small">{which}</p>' if which else ""
    return f'<div class="classes" role="group" aria-label="Class to follow">{heading}{"".join(buttons)}{footing}</div>'


def _series(fit: classes.Fit, pinned: classes.Fit | None) -> list[tuple[str, Style, Sequence[float]]]:
    """The estimates that exist, each with its name, its look and a share for every class."""
    series: list[tuple[str, Style, Sequence[float]]] = [("Prior mean", style.PRIOR, fit.prior.mean)]
    if pinned and isinstance(pinned.map, Unique):
        series.append(("Pinned MAP", style.NEUTRAL, pinned.map.value))
    if isinstance(fit.mle, Unique):
        series.append(("MLE", style.LIKELIHOOD, fit.mle.value))
    if isinstance(fit.map, Unique):
        series.append(("MAP", style.POSTERIOR, fit.map.value))
    else:
        series.append(("Mean", style.MEAN, fit.mean))
    return series


def overview_chart(fit: classes.Fit, shares: Mapping[int, Summary], pinned: classes.Fit | None) -> Chart:
    """A row for each class in `shares`, with its interval and its estimates."""
    series = _series(fit, pinned)
    labels = [fit.data.labels[index] for index in shares]
    full_names = [escape.plotly(label, 200) for label in labels]
    intervals = _intervals(shares, full_names)
    ends = [low + width for low, width in zip(intervals["base"], intervals["x"], strict=True)]
    largest = max(values[index] for _, _, values in series for index in shares)
    right = min(round_up(1.05 * max(*ends, largest)), 1.0)
    is_roomy = len(shares) <= _MOST_LABELLED
    traces, sentences = [intervals], ["A row for each class."]
    for name, look, of_all in series:
        values, nudge = [of_all[index] for index in shares], _NUDGES.get(name, 0.0)
        texts = [summary.show(of_all[index]) for index, summary in shares.items()]
        trace = style.points(
            name, values, [row + nudge for row in range(len(shares))], look, 15 if is_roomy else 10
        )
        trace |= style.hover(f"{label}: {text}" for label, text in zip(full_names, texts, strict=True))
        trace |= {"cliponaxis": False, "customdata": list(shares)}
        if nudge and is_roomy:
            trace |= _labels(name, texts, [value / right for value in values], is_above=nudge < 0)
        traces.append(trace)
        sentences.append(f"{name}: {', '.join(texts)}.")
    ticks = [f"{escape.plotly(name)} " for name in escape.told_apart(labels, 18)]
    layout = {"showlegend": True, "yaxis": named_ticks(ticks)}
    x_range, y_range = (-0.02 * right, 1.02 * right), (len(shares) - 0.4, -0.6)
    return Chart(traces, " ".join(sentences), "Probability", "", x_range, y_range, layout=layout)


def _labels(name: str, texts: Sequence[str], across: Sequence[float], is_above: bool) -> Trace:
    """What writes each point's value beside it. `across` says how far along the axis each lies, from 0 to 1."""
    level = "top" if is_above else "bottom"
    return {
        "mode": "markers+text",
        "text": [f"{name} {text}" for text in texts],
        "textposition": [f"{level} {_side(place)}" for place in across],
        "textfont": {"weight": 600, "shadow": "auto"},
    }


def _side(across: float) -> str:
    """A label near an edge points away from it."""
    if across < 0.15:
        return "right"
    return "left" if across > 0.85 else "center"


def _intervals(shares: Mapping[int, Summary], names: Sequence[str]) -> Trace:
    pieces = []
    for row, summary in enumerate(shares.values()):
        assert not isinstance(summary.interval, Undefined)
        pieces += [(row, low, high) for low, high in summary.interval]
    return style.bars(
        summary.interval_label,
        [high - low for _, low, high in pieces],
        [row for row, _, _ in pieces],
        style.POSTERIOR,
        0.2,
        base=[low for _, low, _ in pieces],
        orientation="h",
        width=0.36 if len(shares) <= _MOST_LABELLED else 0.6,
        hovertext=[f"{names[row]}: {formats.interval(((low, high),), 1)}" for row, low, high in pieces],
        hoverinfo="text+name",
        customdata=[list(shares)[row] for row, _, _ in pieces],
    )
