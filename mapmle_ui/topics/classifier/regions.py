"""The training points, alone or over the regions that the MLE and the MAP give each class."""

from typing import Any

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core.classifier.data import Examples
from mapmle_core.classifier.views import Regions
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, axis, named_ticks
from mapmle_ui.charts.contours import contour_traces
from mapmle_ui.charts.style import Trace
from mapmle_ui.text import escape
from mapmle_ui.topics.classifier import looks
from mapmle_ui.topics.classifier.fits import Estimate, Pair

SHADING = (
    "Each class is shaded where it is the likeliest, and darker where its probability is over 75% and 95%."
)
_SURE = np.log([75 / 25, 95 / 5]).tolist()  # Log-odds.
_TIE = 1e-9  # Classes whose log-odds are this close are equally likely.


def points_chart(data: Examples) -> Chart:
    """The first two features, or the only one against the class."""
    titles = [escape.plotly(name) for name in data.features]
    alt = f"{data.n:,} examples of {len(data.labels)} classes."
    if len(titles) > 1:
        return Chart(_points(data, data.X[:, 1]), alt, titles[0], titles[1])
    rows = {"yaxis": named_ticks(looks.class_names(data))}
    return Chart(_points(data, data.y.astype(float)), alt, titles[0], layout=rows)


def regions_chart(pair: Pair, grids: list[Regions]) -> Chart:
    """The MLE on the left, and the MAP on the right."""
    data, traces = pair.data.training, []
    x_title, y_title = (escape.plotly(name, 24) for name in data.features)
    layout: dict[str, Any] = {"annotations": [], "legend": {"itemsizing": "constant", "y": 1}}
    for estimate, grid, suffix, domain in zip(
        pair.both, grids, ("", "2"), ((0, 0.49), (0.51, 1)), strict=True
    ):
        panel = [*_shading(grid), *_points(data, data.X[:, 1], showlegend=estimate is pair.mle)]
        traces += [trace | {"xaxis": f"x{suffix}"} for trace in panel]
        layout[f"xaxis{suffix}"] = axis(
            x_title, (grid.x[0], grid.x[-1]), domain=domain, anchor="y", showgrid=False
        )
        layout["yaxis"] = axis(y_title, (grid.y[0], grid.y[-1]), showgrid=False, domain=[0, 0.9])
        glyph = (
            f'<span style="color:{looks.ESTIMATES[estimate.name].colour()}">{"●" if suffix else "◆"}</span>'
        )
        title = f"{estimate.name}: no boundary" if why_no_boundary(estimate, grid, data) else estimate.title
        place = {
            "xref": "paper",
            "yref": "paper",
            "x": sum(domain) / 2,
            "y": 0.9,
            "xanchor": "center",
            "yanchor": "bottom",
        }
        layout["annotations"].append({"text": f"{glyph} <b>{title}</b>", "showarrow": False, **place})
    layout["xaxis2"]["matches"] = "x"
    alt = f"{data.n:,} examples, over the regions of the {pair.mle.title} and of the {pair.map.title}."
    return Chart(traces, alt, layout=layout)


def why_no_boundary(estimate: Estimate, grid: Regions, data: Examples) -> str:
    """A sentence, if the same classes are the likeliest all over the panel."""
    leads = _leads(grid)
    everywhere = [
        escape.shortened(str(data.labels[index]), 30)
        for index, lead in enumerate(leads)
        if lead.min() > -_TIE
    ]
    if not everywhere:
        return ""
    cause = "all its weights are 0" if not estimate.model.penalised.any() else "its weights are small"
    effect = f"class {everywhere[0]} wins" if len(everywhere) == 1 else f"{' and '.join(everywhere)} tie"
    return f"The {estimate.name} has no boundary here: {cause}, and {effect} everywhere."


def _leads(grid: Regions) -> list[Floats]:
    """For each class, its log-odds less those of its best rival. A boundary is where that crosses 0."""
    return [
        own - np.delete(grid.log_odds, index, axis=0).max(axis=0) for index, own in enumerate(grid.log_odds)
    ]


def _shading(grid: Regions) -> list[Trace]:
    import contourpy  # Only this view needs it.

    traces = []
    for index, lead in enumerate(_leads(grid)):
        look = looks.CLASSES[index]
        wash = {"legendgroup": f"class {index}", "showlegend": False, "fillcolor": look.colour(0.13)}
        traces += contour_traces("", grid.x, grid.y, lead, [-_TIE], look, **wash)
        traces += contour_traces("", grid.x, grid.y, grid.log_odds[index], _SURE, look, **wash)
        for piece in map(np.asarray, contourpy.contour_generator(grid.x, grid.y, lead).lines(-_TIE)):
            traces.append(style.guide(piece[:, 0], piece[:, 1], name="Boundary", line=style.NEUTRAL.line()))
    return traces


def _points(data: Examples, heights: Floats, **attributes: Any) -> list[Trace]:
    size, traces = float(np.interp(data.n, (60, 500), (12, 6))), []
    for index, name in enumerate(looks.class_names(data)):
        (rows, X), look = data.of_class(index), looks.CLASSES[index]
        marker = {**look.marker(size), "line": {"width": 0.7, "color": "rgba(20,24,32,0.75)"}}
        points = style.points(
            name, X[:, 0], heights[rows], look, marker=marker, legendgroup=f"class {index}", **attributes
        )
        traces.append(
            points | {"text": (rows + 1).tolist(), "hovertemplate": "Example %{text}: %{x:.4g}, %{y:.4g}"}
        )
    return traces
