"""The points and curves in the plane of x and y. Nothing here imports Streamlit."""

import math
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

import numpy as np

from mapmle_core import Unique, regression
from mapmle_core._distributions.curve import Floats
from mapmle_core.regression import samples
from mapmle_core.regression.data import MAX_SIZE, Points, date_text
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Range
from mapmle_ui.charts.style import Trace
from mapmle_ui.text import escape, formats

LOOKS = {"MLE": style.LIKELIHOOD, "MAP": style.POSTERIOR}
MOST_DRAWN = 1_000
_DATE_STEPS = [
    (unit, step)
    for unit, steps in {
        "s": (1, 5, 15),
        "m": (1, 5, 15),
        "h": (1, 3, 6),
        "D": (1, 2, 7),
        "M": (1, 3, 6),
    }.items()
    for step in steps
]
_YEARS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_FIRST_DAY, _LAST_DAY = -719_162, 2_932_896  # Of the years 1 and 9999.


@dataclass(frozen=True)
class Plane:
    """The axes follow the points alone, so they stand still under a slider. A wild curve leaves the frame."""

    data: Points
    has_truth: bool = False
    x_name: str = ""
    y_name: str = ""
    is_canvas: bool = False

    @property
    def x_range(self) -> Range:
        x = self.data.arrays[0]
        if self.has_truth or self.is_canvas:
            return _padded(np.append(x, [0, 1 if self.has_truth else 10]), 0.03)
        return _padded(x, 0.05)

    @property
    def y_range(self) -> Range:
        y = self.data.arrays[1]
        if self.has_truth:
            return min(-2.4, y.min(initial=0) - 0.2), max(2.4, y.max(initial=0) + 0.2)
        return _padded(np.append(y, [0, 10]), 0.03) if self.is_canvas else _padded(y, 0.3)

    def grid(self, size: int = 241) -> Floats:
        return np.linspace(*self.x_range, size).clip(-MAX_SIZE, MAX_SIZE)

    def limited(self, heights: Floats) -> Floats:
        """Far outside the frame a curve's height no longer shows, and a long dashed line is slow to draw."""
        low, high = self.y_range
        return np.clip(heights, low - 10 * (high - low), high + 10 * (high - low))

    def dots(self) -> Trace:
        """Of very many points, an even share along x."""
        x, y = self.data.arrays
        if len(x) > MOST_DRAWN:
            some = np.argsort(x)[np.linspace(0, len(x) - 1, MOST_DRAWN).round().astype(int)]
            x, y = x[some], y[some]
        size, opacity = (float(np.interp(len(x), (20, 300), ends)) for ends in ((12, 5), (1, 0.55)))
        name = "Points" if len(x) == self.data.n else f"{len(x):,} of {self.data.n:,} points"
        dots = style.points(name, x, y, style.NEUTRAL, size, opacity=opacity)
        if self.data.is_dated:
            pairs = zip(x, y, strict=True)
            return dots | style.hover(f"{date_text(day)}: {formats.plain(value)}" for day, value in pairs)
        return dots

    def truth(self) -> list[Trace]:
        x = self.grid(81)
        return [style.line("Truth", x, samples.wave(x), style.NEUTRAL, hoverinfo="skip")] * self.has_truth

    def curves(self, fit: regression.Fit, names: tuple[str, ...] = ("MAP", "MLE")) -> list[Trace]:
        """The dashed MLE lies on top, so that both show where they meet."""
        # With a few points the curve is also drawn through each one's x, so that a steep one doesn't miss them.
        x, traces = np.sort(np.append(self.grid(), self.data.x[:20])), []
        for name in names:
            maximum, curve = fit.estimates[name]
            if curve:
                title = name if isinstance(maximum, Unique) else f"{name} (one of many)"
                heights = self.limited(curve(x))
                traces.append(style.line(title, x, heights, LOOKS[name], legendgroup=name, hoverinfo="name"))
        return traces

    def chart(self, traces: list[Trace], alt: str, **layout: Any) -> Chart:
        """The points lie over a few curves, but under them when they are many."""
        layers = [*traces, self.dots()] if self.data.n <= 100 else [self.dots(), *traces]
        titles = escape.plotly(self.x_name or "x"), escape.plotly(self.y_name or "y")
        return Chart(
            layers, alt, *titles, self.x_range, self.y_range, layout={"xaxis": self.ticks(), **layout}
        )

    def ticks(self, most: int = 5) -> dict[str, Any]:
        """The axis of dates is one of days, so that a tap on it reports a number."""
        if not self.data.is_dated:
            low, high = self.x_range
            if low >= 1_000 and high < 3_000 and high - low > 1:  # These may be years, so no 2,019.5.
                return {
                    "tickformat": "d",
                    "dtick": next(step for step in _YEARS if high - low <= 1.5 * most * step),
                }
            return {}
        days = np.clip(self.x_range, _FIRST_DAY, _LAST_DAY)
        ends = (days * 86_400).astype("int64").astype("datetime64[s]")
        years = (("Y", digit * 10**power) for power in count() for digit in (1, 2, 5))
        for unit, step in chain(_DATE_STEPS, years):
            first, last = ends.astype(f"datetime64[{unit}]").astype("int64")
            if last - first <= most * step:
                break
        ticks = np.arange(math.ceil((first + 1) / step) * step, last + 1, step).astype(f"datetime64[{unit}]")
        names = [
            str(tick).replace("T", "<br>")
            for tick in (ticks.astype("datetime64[m]") if unit == "h" else ticks)
        ]
        return {
            "tickvals": (ticks.astype("datetime64[s]").astype("int64") / 86_400).tolist(),
            "ticktext": names,
        }


def _padded(values: Floats, share: float) -> Range:
    if not values.size:
        return 0, 10
    low, high = float(values.min()), float(values.max())
    margin = share * (high - low) or abs(low) / 10 or 1
    return low - margin, high + margin
