"""Prior, likelihood and posterior of three classes, each on its own triangle."""

from collections.abc import Sequence
from typing import Any

from mapmle_core import Unbounded, Unique, classes
from mapmle_core.classes import simplex
from mapmle_core.results import Maximum
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.contours import contour_traces
from mapmle_ui.charts.guesses import Axis
from mapmle_ui.charts.style import Style, Trace
from mapmle_ui.text import escape, formats

# The first class has the top corner, so its share is a height in the posterior's triangle.
FIRST_SHARE = Axis("y3", lambda share: simplex.position((share, 1 - share, 0))[1])
_SIDE_BY_SIDE = (((0, 0.33), (0, 1)), ((0.335, 0.665), (0, 1)), ((0.67, 1), (0, 1)))
_TWO_ABOVE_ONE = (((0, 0.5), (0.5, 1)), ((0.5, 1), (0.5, 1)), ((0, 1), (0, 0.5)))


def simplex_chart(fit: classes.Fit, with_answers: bool = True) -> Chart:
    alpha = "α = " + ", ".join(map(formats.plain, fit.prior.alpha))
    panels: list[tuple[str, str, Sequence[float] | None, Style]] = [
        ("Prior", alpha, fit.prior.powers, style.PRIOR),
        ("Likelihood", _caption("MLE", fit.mle), fit.data.counts, style.LIKELIHOOD),
        ("Posterior", _caption("MAP", fit.map), fit.powers, style.POSTERIOR),
    ]
    if not with_answers:
        panels[1:] = [
            ("Likelihood", "", fit.data.counts, style.LIKELIHOOD),
            ("Posterior", "?", None, style.POSTERIOR),
        ]
    signs = {"Likelihood": _sign("◆", style.LIKELIHOOD), "Posterior": _sign("●", style.POSTERIOR)}
    corner_x, corner_y = simplex.CORNERS.T.tolist()
    labels = [escape.plotly(name) for name in escape.told_apart(fit.data.labels, 14)]
    traces: list[Trace] = []
    for number, (name, caption, powers, look) in zip(("", "2", "3"), panels, strict=True):
        drawn = [
            style.guide([*corner_x, corner_x[0]], [*corner_y, corner_y[0]]),
            style.words(
                labels,
                corner_x,
                [corner_y[0] + 0.01, -0.03, -0.03],
                ["top center", "bottom right", "bottom left"],
            ),
            style.words(
                [f"<b>{name}</b><br>{signs.get(name, '') * with_answers}{caption or ' '}"],
                [0.5],
                [0.99],
                "top center",
            ),
        ]
        if powers is not None:
            surface = simplex.surface(powers)
            drawn += contour_traces(
                name, surface.x, surface.y, surface.log_z, surface.levels, look, showlegend=False
            )
        if with_answers:
            drawn += _points(fit, listed=number == "3")
        traces += [{**trace, "xaxis": f"x{number}", "yaxis": f"y{number}"} for trace in drawn]
    alt = "Three triangles of class probabilities. " + " ".join(
        f"{name}: {caption}." for name, caption, _, _ in panels
    )
    margin = {"margin": {"l": 0, "r": 0, "t": 8, "b": 4}}
    layout = _axes(_SIDE_BY_SIDE) | margin | {"dragmode": False, "showlegend": False}
    return Chart(traces, alt, layout=layout, narrow=_axes(_TWO_ABOVE_ONE) | margin | {"font": {"size": 10}})


def _sign(glyph: str, look: Style) -> str:
    """In place of a legend, which would take room from the triangles."""
    return f'<span style="color:{look.colour()}">{glyph}</span> '


def _caption(name: str, maximum: Maximum[tuple[float, ...]]) -> str:
    if isinstance(maximum, Unique):
        return f"{name} " + ", ".join(map(formats.probability, maximum.value))
    return f"no {name}: it spikes at an edge" if isinstance(maximum, Unbounded) else f"flat, so no one {name}"


def _points(fit: classes.Fit, listed: bool) -> list[Trace]:
    points = []
    for name, maximum, look, size in (
        ("MLE", fit.mle, style.LIKELIHOOD, 16),
        ("MAP", fit.map, style.POSTERIOR, 11),
    ):
        if isinstance(maximum, Unique):
            x, y = simplex.position(maximum.value)
            hover: dict[str, Any] = {
                "hovertext": [_caption(name, maximum)],
                "hoverinfo": "text" if listed else "skip",
            }
            points.append(
                style.points(name, [x], [y], look, size, legendgroup=name, showlegend=listed, **hover)
            )
    return points


def _axes(domains: tuple[tuple[tuple[float, float], tuple[float, float]], ...]) -> dict[str, Any]:
    axes: dict[str, Any] = {}
    for number, (across, up) in zip(("", "2", "3"), domains, strict=True):
        plain = {"visible": False, "constrain": "domain"}
        axes[f"xaxis{number}"] = {**plain, "domain": across, "range": [-0.06, 1.06], "anchor": f"y{number}"}
        axes[f"yaxis{number}"] = {
            **plain,
            "domain": up,
            "range": [-0.13, 1.22],
            "anchor": f"x{number}",
            "scaleanchor": f"x{number}",
        }
    return axes
