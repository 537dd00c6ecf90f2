"""Bars that carry their exact fractions."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from mapmle_core.foundations import Space
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.style import Style, Trace


def fraction_bars(name: str, chances: Space[Any], look: Style, opacity: float = 0.8) -> Trace:
    places, heights = [str(place) for place in chances], [float(chance) for chance in chances.values()]
    labels = {
        "text": [str(chance) for chance in chances.values()],
        "textposition": "outside",
        "cliponaxis": False,
    }
    return style.bars(name, places, heights, look, opacity, hovertemplate="%{text}") | labels


def bar_chart(traces: Sequence[Trace], alt: str, title: str, places: Space[Any], tallest: Fraction) -> Chart:
    layout = {
        "xaxis": {"type": "category", "categoryarray": [str(place) for place in places]},
        "barmode": "overlay",
    }
    return Chart(traces, alt, title, "Probability", y_range=(0, 1.18 * float(tallest)), layout=layout)
