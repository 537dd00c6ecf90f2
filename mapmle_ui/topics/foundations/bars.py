"""Bars that carry their exact fractions."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.style import Style, Trace


def fraction_bars(
    name: str, chances: Iterable[tuple[object, Fraction]], look: Style, opacity: float = 0.7
) -> Trace:
    pairs = list(chances)
    places, heights = [str(place) for place, _ in pairs], [float(chance) for _, chance in pairs]
    return style.bars(
        name,
        places,
        heights,
        look,
        opacity,
        text=[str(chance) for _, chance in pairs],
        textposition="outside",
        cliponaxis=False,
        hovertemplate="%{x}: %{text}",
    )


def bar_chart(
    traces: Sequence[Trace],
    alt: str,
    title: str,
    places: Iterable[object],
    tallest: Fraction,
    mode: str = "overlay",
) -> Chart:
    order = {"type": "category", "categoryarray": [str(place) for place in places]}
    layout = {"xaxis": order, "barmode": mode, "showlegend": len(traces) > 1 and mode != "stack"}
    return Chart(traces, alt, title, "Probability", y_range=(0, 1.18 * float(tallest)), layout=layout)
