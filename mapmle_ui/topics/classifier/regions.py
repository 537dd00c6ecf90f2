"""The training points, alone or over the probability regions of the MLE and the MAP."""

from typing import Any

from mapmle_core import Undefined, classifier
from mapmle_core._distributions.curve import Floats
from mapmle_core.classifier.data import Examples
from mapmle_core.coin.curves import log_odds
from mapmle_ui.charts import chart as charts
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.contours import contour_traces
from mapmle_ui.charts.style import Trace
from mapmle_ui.text import escape
from mapmle_ui.topics.classifier import looks
from mapmle_ui.topics.classifier.fits import Pair

_LEVELS = (0.5, 0.75, 0.95)
SHADING = "Shading: a class's probability is over 50%, 75%, 95%. Loss: cross-entropy per example."
_PANELS = ((0, 0.49), (0.51, 1))


def points_chart(data: Examples) -> Chart:
    """The set-up: the first two features, or the only one against the class."""
    titles = [escape.plotly(name) for name in data.features[:2]]
    if len(titles) == 2:
        return Chart(_points(data, data.X[:, 1]), _set_up(data), titles[0], titles[1])
    rows = {"yaxis": {"tickvals": list(range(len(data.labels))), "ticktext": looks.class_names(data)}}
    return Chart(_points(data, data.y.astype(float)), _set_up(data), titles[0], layout=rows)


def regions_chart(pair: Pair) -> Chart | Undefined:
    data = pair.data.training
    x_title, y_title = (escape.plotly(name, 24) for name in (data.features[0], data.features[-1]))
    traces: list[Trace] = []
    layout: dict[str, Any] = {"annotations": []}
    for estimate, suffix, domain in zip(pair.both, ("", "2"), _PANELS, strict=True):
        grid = classifier.views.regions(estimate.model, pair.data)
        if isinstance(grid, Undefined):
            return grid
        panel = {"xaxis": f"x{suffix}"}
        for index, heights in enumerate(grid.log_odds):
            look = looks.CLASSES[index]
            shading = {"legendgroup": f"class {index}", "showlegend": False, "fillcolor": look.colour(0.12)}
            levels = [log_odds(level) for level in _LEVELS]
            traces += contour_traces("", grid.x, grid.y, heights, levels, look, **shading, **panel)
        traces += _points(data, data.X[:, 1], showlegend=not suffix, **panel)
        layout[f"xaxis{suffix}"] = charts.axis(
            x_title, (grid.x[0], grid.x[-1]), domain=domain, anchor="y", showgrid=False, showline=True
        )
        layout["yaxis"] = charts.axis(y_title, (grid.y[0], grid.y[-1]), showgrid=False, domain=[0, 0.9])
        glyph = (
            f'<span style="color:{looks.ESTIMATES[estimate.kind].colour()}">{"●" if suffix else "◆"}</span>'
        )
        place = {"xref": "paper", "yref": "paper", "x": sum(domain) / 2, "y": 0.9}
        anchors = {"xanchor": "center", "yanchor": "bottom", "showarrow": False}
        layout["annotations"].append({"text": f"{glyph} <b>{estimate.title}</b>", **place, **anchors})
    layout["xaxis2"]["matches"] = "x"
    layout["legend"] = {"itemsizing": "constant", "y": 1}
    alt = f"{_set_up(data)} Left, the regions of the {pair.mle.title}; right, those of the {pair.map.title}."
    return Chart(traces, alt, layout=layout)


def _set_up(data: Examples) -> str:
    return f"{data.n:,} training examples of {len(data.labels)} classes."


def _points(data: Examples, heights: Floats, **more: Any) -> list[Trace]:
    size = 12 if data.n <= 60 else 9 if data.n <= 300 else 6
    traces = []
    for index, name in enumerate(looks.class_names(data)):
        rows, X = data.of_class(index)
        look = looks.CLASSES[index]
        marker = {**look.marker(size), "line": {"width": 0.7, "color": "rgba(20,24,32,0.75)"}}
        numbered = {
            "customdata": (rows + 1).tolist(),
            "hovertemplate": "Example %{customdata}: %{x:.4g}, %{y:.4g}",
        }
        traces.append(
            style.points(
                name,
                X[:, 0],
                heights[rows],
                look,
                marker=marker,
                legendgroup=f"class {index}",
                **numbered,
                **more,
            )
        )
    return traces
