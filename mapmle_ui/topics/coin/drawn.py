"""Drawing a prior: the points on the chart, the shapes to start from, and the table of points."""

import json
import math
from dataclasses import replace

import streamlit as st

from mapmle_core import checks
from mapmle_core.coin import Drawn, drawing
from mapmle_core.limits import MAX_DRAWN_POINTS
from mapmle_ui.charts.chart import Chart
from mapmle_ui.state import fields
from mapmle_ui.state.page import Page
from mapmle_ui.text import readout
from mapmle_ui.topics.coin.settings import CoinSettings
from mapmle_ui.widgets import controls, grid

SHAPES = {
    name: {"positions": tuple(positions.split()), "heights": tuple(heights.split())}
    for name, positions, heights in (
        ("A triangle", "0 0.5 1", "0 1 0"),
        ("A step: θ is at least ½", "0 0.5 0.5 1", "0 0 1 1"),
        ("Two bumps", "0 0.25 0.5 0.75 1", "0 1 0 1 0"),
        ("Flat", "0 0.25 0.5 0.75 1", "1 1 1 1 1"),
    )
}
_COLUMNS = {"positions": "θ", "heights": "Height"}


def table(page: Page[CoinSettings]) -> None:
    if page.settings.prior != "drawn":
        return
    st.html(readout.small("Drag the green points. The area stays 1."))
    with st.expander("Table of points", expanded=page.settings.exact, type="compact"):
        grid.draw(page, _COLUMNS)
        is_full = len(page.settings.positions) >= MAX_DRAWN_POINTS
        controls.button(page, "Add a point", _with_new_point, disabled=is_full)


def with_points(chart: Chart, settings: CoinSettings) -> Chart:
    """static/points.js puts a handle on each point."""
    prior = settings.belief
    if not isinstance(prior, Drawn):
        return chart
    points = json.dumps(list(zip(prior.positions, drawing.densities(prior), strict=True)))
    return replace(chart, layout={**chart.layout, "meta": {**chart.layout.get("meta", {}), "points": points}})


def dragged(settings: CoinSettings, report: str) -> CoinSettings:
    """The report has the point's index, its new θ and density, and the width of the axis."""
    prior, numbers = settings.belief, [fields.read_number(part) for part in report.split(",")]
    if not isinstance(prior, Drawn) or len(numbers) != 4:
        return settings
    index = checks.count("The point", numbers[0], high=len(prior.positions) - 1)
    # A finger is good to about a hundredth of the axis.
    decimals = 2 - math.floor(math.log10(checks.number("The width", numbers[3], 1e-300, 2)))
    theta = round(numbers[1], min(decimals, 8))
    if abs(numbers[1] - prior.positions[index]) < numbers[3] / 100:
        theta = prior.positions[index]  # A pull straight up must not tilt a step.
    position, height = drawing.dragged(prior, index, theta, numbers[2])
    rows = grid.rows_of(settings, list(_COLUMNS))
    written = rows[index][0] if position == prior.positions[index] else f"{position:.14g}"
    rows[index] = (written, f"{height:.14g}")
    return grid.with_rows(settings, list(_COLUMNS), rows)


def _with_new_point(settings: CoinSettings) -> CoinSettings:
    prior = settings.belief
    if not isinstance(prior, Drawn):
        return settings
    index, *point = drawing.new_point(prior)
    rows = grid.rows_of(settings, list(_COLUMNS))
    rows.insert(index, tuple(f"{number:.14g}" for number in point))
    return grid.with_rows(settings, list(_COLUMNS), rows)
