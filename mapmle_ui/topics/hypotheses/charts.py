"""The hypotheses' charts: bars for a few rows, and curves for many."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from mapmle_core import Undefined
from mapmle_core.hypotheses import Fit, shares
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark, named_ticks, round_up
from mapmle_ui.charts.style import Style, Trace
from mapmle_ui.text import escape, formats

_MOST_POINTS = 400


def decimal(value: Fraction) -> str:
    """A probability, written rightly even where a float would be 0 or 1."""
    if value and not 1e-300 < value < 1e300:
        return (
            formats.from_log(math.log(value.numerator) - math.log(value.denominator))
            if value < 1
            else "over 10³⁰⁰"
        )
    if 0 < 1 - value < 1e-6:
        return "over 0.999999"
    return formats.probability(float(value)) if value.denominator > 1 else formats.rounded(float(value), 6)


def bars(fit: Fit, with_likelihood: bool = True, with_answers: bool = True) -> Chart:
    """The bars lie on their side, so that names have room on a phone."""
    posterior = fit.table.posterior
    series = [("Prior", fit.table.prior, style.PRIOR, "+", _marks(fit, (), ""))]
    if with_likelihood:
        marks = _marks(fit, fit.mle_rows if with_answers else (), "◆ MLE")
        series.append(("Likelihood", fit.likelihood, style.LIKELIHOOD, "/", marks))
    if with_answers and not isinstance(posterior, Undefined):
        series.append(("Posterior", posterior, style.POSTERIOR, "", _marks(fit, fit.map_rows, "● MAP")))
    rows, alt = list(range(len(fit.names))), []
    traces: list[Trace] = []
    for name, values, look, hatching, marks in series:
        lengths = list(map(float, values))
        # Tiny likelihoods would not show, and only their ratios matter.
        if name == "Likelihood" and any(values) and not Fraction(1, 20) <= max(values) <= 1:
            name, lengths = "Likelihood (scaled)", list(shares(values))
        texts = [decimal(value) for value in values]
        labels = {
            "text": [f" {text}{mark}" for text, mark in zip(texts, marks, strict=True)],
            "textposition": "outside",
        }
        trace = style.bars(name, lengths, rows, look, 0.85, orientation="h", hoverinfo="name+text", **labels)
        trace = style.hatched(trace, hatching)
        traces.append(trace | {"cliponaxis": False, "constraintext": "none", "showlegend": True})
        alt.append(
            f"{name}: {', '.join(f'{row} {text}' for row, text in zip(fit.names, texts, strict=True))}."
        )
    names = [escape.plotly(name) for name in escape.told_apart(fit.names, 14)]
    layout = {
        "xaxis": {"visible": False},
        "yaxis": named_ticks(names, showgrid=False, showline=True, ticklabelstandoff=8),
        "margin": {"b": 4},
        "dragmode": False,
    }
    longest = float(np.max([trace["x"] for trace in traces]))
    ranges = (0, 1.6 * longest), (len(rows) - 0.5, -0.5)
    return Chart(traces, " ".join(alt), "", "", *ranges, layout=layout, narrow={"margin": {"b": 4}})


def _marks(fit: Fit, rows: tuple[int, ...], words: str) -> list[str]:
    return [f" <b>{words}</b>" if row in rows else "" for row in range(len(fit.names))]


def curves(fit: Fit, with_likelihood: bool = True, with_answers: bool = True) -> Chart:
    """The hypotheses must be named by numbers."""
    sizes = np.array(fit.names, dtype=float)
    series: list[tuple[str, Sequence[float], Style, str, Sequence[int]]] = [
        ("Prior", fit.prior, style.PRIOR, "", ())
    ]
    if with_answers and not isinstance(fit.posterior, Undefined):
        series.append(("Posterior", fit.posterior, style.POSTERIOR, "MAP", fit.map_rows))
    if with_likelihood and fit.mle_rows:
        series.append(("Likelihood (scaled)", shares(fit.likelihood), style.LIKELIHOOD, "MLE", fit.mle_rows))
    order, traces, marks = np.argsort(sizes), [], []
    for name, values, look, estimate, rows in series:
        x, y = sizes[order], np.array(values)[order]
        # Of thousands of points, an even few are kept, with the ends and both sides of every jump.
        jumps = (np.abs(np.diff(y)) > y.max() / 200) | (np.diff(x) > 1)
        kept = np.append(jumps, True) | np.append(True, jumps)
        kept[:: len(x) // _MOST_POINTS + 1] = True
        # No line crosses the values of N that are not in the table.
        gaps = np.flatnonzero(np.append(np.diff(x) > 1, False)[kept]) + 1
        x, y = np.insert(x[kept], gaps, np.nan), np.insert(y[kept], gaps, np.nan)
        dots = {"mode": "lines+markers", "marker": look.marker(4)} if len(gaps) else {}
        traces.append(
            style.line(name, x, y, look, legendgroup=name, legendrank=2 if estimate == "MAP" else 1, **dots)
        )
        if len(rows) == 1:
            marks.append(
                Mark(f"{estimate} {fit.names[rows[0]]}", sizes[rows[0]], values[rows[0]], look, name)
            )
    if with_answers and not isinstance(fit.posterior, Undefined):
        mean = float(sizes @ fit.posterior)
        height = float(np.interp(mean, sizes[order], np.array(fit.posterior)[order]))
        marks.append(Mark(f"Mean {formats.number(mean)}", mean, height, style.MEAN, "Posterior", stem=False))
    alt = " ".join(
        [f"The chance of each of {len(sizes):,} values of N.", *(f"{mark.label}." for mark in marks)]
    )
    margin, top = float(np.ptp(sizes)) / 50, round_up(1.16 * max(max(each[1]) for each in series))
    window = float(sizes.min()) - margin, float(sizes.max()) + margin
    return Chart(traces, alt, "N, the highest number", "Probability", window, (0, top), marks)
