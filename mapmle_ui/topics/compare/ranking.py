"""Many groups: a row for each, with an arrow from its MLE to its MAP, under the prior that pulls it."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from mapmle_core import InputError, Undefined
from mapmle_core._distributions.curve import Floats, window_around
from mapmle_core._distributions.density import curve_of, equal_tailed
from mapmle_core._parsing.labels import key
from mapmle_core.checks import quoted
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Range, named_ticks
from mapmle_ui.charts.scene import Scene
from mapmle_ui.charts.style import Trace
from mapmle_ui.model_page.summary import percent
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.compare import words
from mapmle_ui.topics.compare.settings import CompareSettings

MOST_ROWS = 10
_MOST_DIAMONDS = 40
_BASELINE = -0.9  # The prior stands on this line, above the first row.


def in_order(settings: CompareSettings) -> list[int]:
    """The groups, best first. The other estimate breaks ties, and groups with no estimate come last."""
    ranked = settings.ranked
    keys = (ranked.mle_ranks, ranked.ranks) if settings.view == "map" else (ranked.ranks, ranked.mle_ranks)
    return list(np.lexsort(keys).tolist())


def found(settings: CompareSettings, most: int) -> tuple[list[int], str]:
    """The first groups that match the search, and a sentence if any are left out."""
    matches, wanted, names = in_order(settings), key(settings.find), settings.data.names
    if not wanted and len(matches) <= most:
        return matches, ""
    if not wanted:
        return matches[:most], f"These are the top {most} of {len(matches):,} groups."
    matches = [index for index in matches if wanted in key(names[index])]
    if not matches:
        raise InputError(f"No group has {quoted(settings.find)} in its name.")
    # The group with that very name must not be crowded out.
    shown = sorted(matches, key=lambda index: key(names[index]) != wanted)[:most]
    note = f"Showing {len(shown)} of {formats.counted(len(matches), 'group')} with {quoted(settings.find)} in the name."
    return [index for index in matches if index in shown], note


def interval(settings: CompareSettings, index: int) -> Range:
    posterior = settings.ranked.posteriors[index]
    return equal_tailed(posterior, settings.mass)[0] if posterior else (math.nan, math.nan)


def chances(settings: CompareSettings) -> Floats:
    found = settings.ranked.chances
    return np.full(settings.data.n, np.nan) if isinstance(found, Undefined) else found


def score_name(settings: CompareSettings) -> str:
    return "mean" if settings.ranked.by_mean else "MAP"


def scene(settings: CompareSettings) -> Scene:
    ranked, (rows, which) = settings.ranked, found(settings, MOST_ROWS)
    moved = np.count_nonzero(abs(ranked.ranks - ranked.mle_ranks) > 0)
    stats = [
        _first(settings, "MLE", "mle", ranked.mle_ranks, ranked.mles),
        _first(settings, score_name(settings), score_name(settings).lower(), ranked.ranks, ranked.scores),
        Stat("Change rank", f"{moved:,} of {settings.data.n:,}", detail="▲ up, ▼ down"),
    ]
    notes = [which, *words.cautions(settings)]
    if ranked.by_mean:
        notes.append(
            "Some posteriors have a spike and so no MAP. All groups are ranked by the posterior mean."
        )
    sentence = verdict(settings)
    return Scene(
        _chart(settings, rows, sentence), readout.block(stats, sentence, " ".join(filter(None, notes)))
    )


def verdict(settings: CompareSettings) -> str:
    of_each = settings.ranked.chances
    if isinstance(of_each, Undefined):
        return f"No chance of being the best can be given. {of_each.reason}"
    leader = int(np.nanargmax(of_each))
    name, chance = settings.data.names[leader], words.chance(of_each[leader])
    if (
        of_each[leader] >= words.CONVINCING
        and settings.data.members[leader].n
        and not np.isnan(of_each).any()
    ):
        return f"{name} is the best with probability {chance}."
    return f"The data don't settle which is best. No group has a better chance than {name}: {chance}."


def givens(settings: CompareSettings) -> Chart:
    """The groups in the order that they came, with their data in words."""
    data = settings.known_data
    members, rows = data.members[:MOST_ROWS], np.arange(min(data.n, MOST_ROWS), dtype=float)
    texts = [words.amount(member) for member in members]
    alt = f"{len(rows)} of {formats.counted(data.n, 'group')}, with {', '.join(texts)}."
    traces = [style.words(texts, 0 * rows, rows, "middle right", textfont={"size": 20, "weight": 600})]
    layout = {"xaxis": {"visible": False}, "yaxis": _row_names(escape.told_apart(data.names[:MOST_ROWS], 16))}
    return Chart(traces, alt, x_range=(-0.03, 1), y_range=(len(rows) - 0.4, -0.6), layout=layout)


def _first(settings: CompareSettings, name: str, kind: str, ranks: Floats, estimates: Floats) -> Stat:
    leaders = np.flatnonzero(ranks == 1)
    if not len(leaders):
        return Stat(f"First by {name}", "none", kind)
    leader, estimate = leaders[0], estimates[leaders[0]]
    value = words.shower(settings, [estimate])(estimate)
    if len(leaders) > 1:
        return Stat(f"First by {name}", f"{len(leaders):,} tie", kind, value)
    detail = f"{value}, from {words.amount(settings.data.members[leader])}"
    return Stat(f"First by {name}", escape.shortened(settings.data.names[leader], 18), kind, detail)


def _chart(settings: CompareSettings, rows: list[int], sentence: str) -> Chart:
    ranked, names = settings.ranked, [settings.data.names[index] for index in rows]
    mles, scores, y = ranked.mles[rows], ranked.scores[rows], np.arange(len(rows), dtype=float)
    lows, highs = np.array([interval(settings, index) for index in rows]).T
    window = _window(settings, np.concatenate([mles, scores]), np.concatenate([lows, highs]))
    show = words.shower(settings, scores)
    who = [
        f"{escape.plotly(name, 60)}, {words.amount(ranked.fits[index].data)}: "
        for name, index in zip(names, rows, strict=True)
    ]

    def hover(texts: Sequence[str]) -> dict[str, Any]:
        return style.hover(start + text for start, text in zip(who, texts, strict=True))

    look = style.MEAN if ranked.by_mean else style.POSTERIOR
    ends = [f"{show(low)} to {show(high)}" for low, high in zip(lows, highs, strict=True)]
    bars = {"base": np.nan_to_num(lows).tolist(), "orientation": "h", "width": 0.56, **hover(ends)}
    height = max(1.2, 0.28 * len(rows))
    traces = [
        *_prior_over_mles(settings, window, height),
        style.bars(
            f"{percent(settings.mass)} interval", highs - lows, y, style.POSTERIOR, 0.28, legendrank=4, **bars
        ),
        _arrows(mles, scores, window),
        style.points("MLE", mles, y, style.LIKELIHOOD, 11, legendrank=2, **hover(list(map(show, mles)))),
        style.points(
            "Mean" if ranked.by_mean else "MAP",
            scores,
            y,
            look,
            10,
            legendrank=3,
            **hover(list(map(show, scores))),
        ),
    ]
    labels = [
        _label(settings, index, name) for index, name in zip(rows, escape.told_apart(names, 14), strict=True)
    ]
    amounts = [words.amount(ranked.fits[index].data) for index in rows]
    percents = [
        words.chance(chance).replace("under ", "&lt;").replace("over ", "&gt;")
        for chance in chances(settings)[rows]
    ]
    beside = {"xref": "paper", "x": 1, "xanchor": "left", "align": "left", "showarrow": False}
    annotations = [{**beside, "y": row, "text": text} for row, text in enumerate(percents)]
    annotations.append({**beside, "y": -0.5, "yanchor": "bottom", "text": "Chance<br>of best"})
    layout = {
        "yaxis": _row_names(labels, amounts, " "),
        "annotations": annotations,
        "margin": {"r": 84 if settings.present else 62},
    }
    alt = f"A ranking, with an arrow from each MLE to its {score_name(settings)}: {', '.join(labels)}. {sentence}"
    y_range = (len(rows) - 0.4, _BASELINE - height - 0.1)
    # A phone has room for a group's data only under its name, and only with few rows.
    narrow = {"margin": {"r": 46}, "yaxis": _row_names(labels, amounts if len(rows) <= 3 else (), "<br>")}
    chart = Chart(traces, alt, "", "", window, y_range, layout=layout, narrow=narrow)
    return words.on_axis(settings, chart)


def _window(settings: CompareSettings, estimates: Floats, ends: Floats) -> Range:
    """The rows' estimates and most groups' MLEs; and the intervals, unless a heavy tail would squeeze the rest."""
    mles = settings.ranked.mles[np.isfinite(settings.ranked.mles)]
    usual = np.quantile(mles, (0.005, 0.995), method="nearest") if len(mles) else mles
    points, ends = np.append(estimates[np.isfinite(estimates)], usual), ends[np.isfinite(ends)]
    if not len(ends):
        raise InputError(" ".join(words.cautions(settings)))
    low, high = ends.min(), ends.max()
    if len(points) and settings.data.kind == "durations" and (spread := np.ptp(points)):
        reach = max(spread, float(np.median(abs(ends - np.median(points)))))
        low, high = max(low, points.min() - reach), min(high, points.max() + reach)
    window = window_around([(float(points.min(initial=low)), float(points.max(initial=high)))])
    assert window
    return window


def _label(settings: CompareSettings, index: int, name: str) -> str:
    """The group's rank and name, and how far the prior moved it."""
    by_mle, by_map = settings.ranked.mle_ranks[index], settings.ranked.ranks[index]
    rank = by_map if settings.view == "map" else by_mle
    label = name if math.isnan(rank) else f"{rank:,.0f}. {name}"
    if abs(by_mle - by_map) > 0:
        label += f" {'▲' if by_map < by_mle else '▼'}{abs(by_mle - by_map):,.0f}"
    return label


def _row_names(labels: Sequence[str], amounts: Sequence[str] = (), between: str = "") -> dict[str, Any]:
    small = [f'{between}<span style="font-size:80%">{each}</span> ' for each in amounts] or [""] * len(labels)
    texts = [f"{escape.plotly(label)} {amount}" for label, amount in zip(labels, small, strict=True)]
    return named_ticks(texts, showgrid=False)


def _arrows(starts: Floats, ends: Floats, window: Range) -> Trace:
    """An arrow too short for its head is only a line."""
    x = np.column_stack([starts, ends, np.nan * ends]).ravel()
    y = np.repeat(np.arange(len(starts), dtype=float), 3)
    is_long = abs(ends - starts) > 0.035 * (window[1] - window[0])
    sizes = np.outer(is_long, [0, 11, 0]).ravel().tolist()
    colour = style.NEUTRAL.colour()
    head = {
        "symbol": "arrow",
        "angleref": "previous",
        "standoff": 5,
        "size": sizes,
        "color": colour,
        "opacity": 1,
        "line": {"width": 0},
    }
    return style.guide(x, y, mode="lines+markers", marker=head, line={"color": colour, "width": 2})


def _prior_over_mles(settings: CompareSettings, window: Range, height: float) -> list[Trace]:
    """The prior, on the scale of a histogram of all the groups' MLEs. A few MLEs are diamonds instead."""
    mles, prior = settings.ranked.mles, settings.ranked.fits[0].view().prior
    mles = mles[np.isfinite(mles)]
    x, density = np.array(window), np.ones(2)  # An improper prior is flat.
    if not isinstance(prior, Undefined):
        curve = curve_of(prior, window)
        x, density = curve.x, np.where(np.isfinite(curve.y), curve.y, np.nan)
    top = max(np.nanmax(np.interp(np.linspace(*window, 101), x, density, left=0, right=0), initial=0), 1e-300)
    if np.allclose(density, top, rtol=1e-3):
        top *= 2
    if len(mles) <= _MOST_DIAMONDS:
        beneath = style.points(
            "", mles, 0 * mles + _BASELINE, style.LIKELIHOOD, 6, hoverinfo="skip", showlegend=False
        )
    else:
        counts, edges = np.histogram(mles, 30, window)
        heights = counts / len(mles) / np.diff(edges)
        top = top if isinstance(prior, Undefined) else max(top, heights.max())
        outline = np.concatenate([[0], np.repeat(heights, 2), [0]]) / (
            max(heights.max(), 1e-300) if isinstance(prior, Undefined) else top
        )
        beneath = style.area(
            "All MLEs",
            np.repeat(edges, 2),
            _BASELINE - height * outline,
            style.LIKELIHOOD,
            0.4,
            showlegend=False,
        )
    y = _BASELINE - height * np.minimum(density, 2 * top) / top
    return [
        style.guide(window, [_BASELINE] * 2),
        beneath,
        style.line("Prior", x, y, style.PRIOR, hoverinfo="skip", legendrank=1),
    ]
