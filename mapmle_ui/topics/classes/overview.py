"""Every class on a row of its own: prior, MLE, MAP and interval."""

from collections.abc import Mapping

from mapmle_core import Unique
from mapmle_core.classes import Counts
from mapmle_core.results import Maximum
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, round_up
from mapmle_ui.charts.style import Style, Trace
from mapmle_ui.model_page.probability import Probability
from mapmle_ui.text import escape, formats

_ROWS = 15
_MOST_LABELLED = 6


def rows_shown(data: Counts, followed: int) -> tuple[list[int], str]:
    """All classes; or, of many, a page of them by count that holds the followed one, and words that say so."""
    size = len(data.labels)
    if size <= _ROWS:
        return list(range(size)), ""
    ranked = sorted(range(size), key=lambda index: -data.counts[index])
    start = ranked.index(followed) // _ROWS * _ROWS
    rows = ranked[start : start + _ROWS]
    return (
        rows,
        f"Classes {start + 1:,} to {start + len(rows):,} of {size:,}, by count. Follow another to see its neighbours.",
    )


def overview_chart(
    data: Counts, shares: Mapping[int, Probability], pinned: Maximum[tuple[float, ...]] | None, hidden: bool
) -> Chart:
    rows, names = list(shares.values()), [escape.plotly(data.labels[index], 14) for index in shares]
    series: list[tuple[str, Style, list[float]]] = [
        ("Prior mean", style.PRIOR, [row.prior.mean for row in rows])
    ]
    traces: list[Trace] = []
    if not hidden:
        traces.append(_intervals(rows, names))
        if isinstance(pinned, Unique):
            series.append(("Pinned MAP", style.NEUTRAL, [pinned.value[index] for index in shares]))
        mles = [row.mle.value for row in rows if isinstance(row.mle, Unique)]
        maps = [row.map.value for row in rows if isinstance(row.map, Unique)]
        series += [("MLE", style.LIKELIHOOD, mles)] if mles else []
        series.append(
            ("MAP", style.POSTERIOR, maps)
            if maps
            else ("Posterior mean", style.MEAN, [row.posterior.mean for row in rows])
        )
    ends = [value for _, _, values in series for value in values] + [
        0 if hidden else row.interval[-1][1] for row in rows
    ]
    right = 1.0 if hidden and len(rows) <= _MOST_LABELLED else min(round_up(1.05 * max(ends)), 1.0)
    for name, look, values in series:
        # The MLE sits a little above its row and the MAP a little below, so that neither hides the other.
        nudge = {"MLE": -0.1, "Prior mean": 0.0, "Pinned MAP": 0.0}.get(name, 0.1)
        y = [place + nudge for place in range(len(rows))]
        texts = [row.show(value) for row, value in zip(rows, values, strict=True)]
        hover = [f"{label}: {text}" for label, text in zip(names, texts, strict=True)]
        size = 15 if len(rows) <= _MOST_LABELLED else 10
        traces.append(
            style.points(
                name,
                values,
                y,
                look,
                size,
                hovertext=hover,
                hoverinfo="text+name",
                cliponaxis=False,
                legendgroup=name,
            )
        )
        if nudge and len(rows) <= _MOST_LABELLED:
            sides = [
                ("top " if nudge < 0 else "bottom ")
                + ("right" if v < 0.15 * right else "left" if v > 0.85 * right else "center")
                for v in values
            ]
            labels = [f"{name.replace('Posterior m', 'M')} {text}" for text in texts]
            traces[-1] |= {
                "mode": "markers+text",
                "text": labels,
                "textposition": sides,
                "textfont": {"weight": 600, "shadow": "auto"},
            }
    ticks = [
        f"{name} ({data.counts[index]:,}) " if data.counts[index] < 10**6 else f"{name} "
        for name, index in zip(names, shares, strict=True)
    ]
    alt = "A row for each class. " + " ".join(
        f"{name}: {', '.join(map(formats.number, values))}." for name, _, values in series
    )
    layout = {"showlegend": True, "yaxis": {"tickvals": list(range(len(rows))), "ticktext": ticks}}
    return Chart(
        traces, alt, "Probability", "", (-0.02 * right, 1.02 * right), (len(rows) - 0.4, -0.6), layout=layout
    )


def _intervals(rows: list[Probability], names: list[str]) -> Trace:
    pieces = [(place, low, high) for place, row in enumerate(rows) for low, high in row.interval]
    return style.bars(
        rows[0].interval_name,
        [high - low for _, low, high in pieces],
        [place for place, _, _ in pieces],
        style.POSTERIOR,
        0.2,
        base=[low for _, low, _ in pieces],
        orientation="h",
        width=0.36 if len(rows) <= _MOST_LABELLED else 0.6,
        hovertext=[f"{names[place]}: {formats.interval(((low, high),), 1)}" for place, low, high in pieces],
        hoverinfo="text+name",
    )
