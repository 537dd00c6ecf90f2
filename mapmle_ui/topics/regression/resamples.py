"""Fits to many samples at once: how far they lie from the truth on average, and from each other."""

from dataclasses import replace

import numpy as np

from mapmle_core import Undefined, regression
from mapmle_core.regression import errors, samples
from mapmle_core.regression.data import Points
from mapmle_core.regression.squares import Squares, squares
from mapmle_core.results import InputError
from mapmle_ui.charts import panels, style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.state.memo import remembered
from mapmle_ui.text import formats
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.regression.plane import LOOKS, Plane
from mapmle_ui.topics.regression.settings import RegressionSettings, squares_of


def view(settings: RegressionSettings, fit: regression.Fit, plane: Plane) -> tuple[Chart, str, list[Stat]]:
    stand_in, exact = _noiseless(fit.data, settings.has_truth)
    truth, noise = (stand_in, fit.sigma) if stand_in else (samples.wave, samples.NOISE)
    x = np.linspace(fit.data.arrays[0].min(), fit.data.arrays[0].max(), 81)
    spreads = samples.spreads(fit, exact, noise, truth, x, settings.seed)
    sides: dict[str, list[style.Trace]] = {}
    stats = []
    for name, spread in spreads.items():
        look, first = LOOKS[name], not sides
        sides[name] = [style.line("Truth", x, truth(x), style.NEUTRAL, legendgroup="truth", showlegend=first)]
        if isinstance(spread, Undefined):
            stats.append(Stat(f"{name} variance", "none", name.lower()))
            continue
        heights = np.column_stack([plane.limited(spread.heights), np.full(len(spread.heights), np.nan)])
        across, thin = np.tile(np.append(x, np.nan), len(heights)), {"color": look.colour(0.3), "width": 1}
        average = plane.limited(spread.heights.mean(axis=0))
        sides[name].insert(0, style.guide(across, heights.ravel(), line=thin))
        sides[name].append(style.line(f"Average {name}", x, average, look))
        is_slight = spread.squared_bias < 1e-5 * noise**2
        bias = "bias² about 0" if is_slight else f"bias² {formats.number(spread.squared_bias)}"
        stats.append(Stat(f"{name} variance", formats.number(spread.variance), name.lower(), bias))
    sentence = "Each thin curve fits the same x with fresh noise. A narrower prior trades variance for bias."
    if stand_in:
        sentence += f" A fit of degree {len(stand_in.coef) - 1} stands in for the unknown truth."
    for name, spread in spreads.items():
        if isinstance(spread, Undefined):
            sentence = f"There is no single {name}. {spread.reason}"
    chart = plane.chart([], "The MLE's and the MAP's curves for 32 samples.", xaxis=plane.ticks(3))
    return panels.side_by_side(replace(chart, traces=[]), sides), sentence, stats


@remembered
def _noiseless(data: Points, has_truth: bool) -> tuple[regression.Curve | None, Squares]:
    """The curve that stands in for an unknown truth, and the points moved onto the truth."""
    x, whole = data.arrays[0], squares_of(data)
    if has_truth:
        return None, squares(x, samples.wave(x), whole)
    curve = errors.plain_fit(whole)
    if curve is None:
        raise InputError("There are no points yet.")
    return curve, squares(x, curve(x), whole)
