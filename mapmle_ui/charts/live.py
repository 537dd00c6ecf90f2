"""One plotly chart that stays mounted, follows a held slider, and falls back to st.plotly_chart.

The browser reports the held slider's position; a fragment that holds only the chart and its readout redraws
them for that position. Nothing is committed until the slider is released.
"""

import base64
import json
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from mapmle_ui.charts import assets
from mapmle_ui.charts import chart as charts
from mapmle_ui.charts.scene import Scene, finished
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import S

# After two replies in a row slower than `slow_ms`, or a lost one, the chart updates only on release for
# `rest_ms`. The rest doubles for as long as the server stays slow.
PACING = {"slow_ms": 150, "lost_ms": 1_500, "rest_ms": 2_000, "longest_rest_ms": 16_000}
_MOUNT_SECONDS = 6
# A touch screen always shows plotly's toolbar, and across the top it would cover the legend.
_PLAIN_TOOLBAR = {
    "orientation": "v",
    "bgcolor": "rgba(0,0,0,0)",
    "color": "gray",
    "activecolor": "gray",
    "remove": ["zoom", "pan", "zoomin", "zoomout", "autoscale"],
}


def show(
    page: Page[S],
    draw: Callable[[S], Scene],
    key: str = "chart",
    follows: bool = True,
    on_pick: Callable[[S, str], S] | None = None,
) -> None:
    """Show `draw(settings)`. At most one chart on a page `follows` the sliders.

    `on_pick` is the edit for a click on a point that has `customdata`, or on a row of the readout.
    """
    # A fragment inside another must sit in a container which that one made, or it is not redrawn.
    with st.container(gap="xsmall", key=f"scene-{key}"):
        _show(page, draw, key, follows, on_pick)


@st.fragment
def _show(
    page: Page[S], draw: Callable[[S], Scene], key: str, follows: bool, on_pick: Callable[[S, str], S] | None
) -> None:
    widget_key = f"{page.name}-{key}"
    reports = st.session_state.get(widget_key) or {}
    if on_pick and reports.get("picked") is not None:
        page.edit(lambda settings: on_pick(settings, str(reports["picked"])))
        st.rerun()
    report = reports.get("held") if isinstance(reports.get("held"), dict) else {}
    held = _held(page, report)
    scene = _steady(widget_key, finished(draw, held or page.settings), is_held=held is not None)
    figure = charts.figure(scene.chart, large=page.settings.present)
    mounting = assets.component()
    if mounting is None or st.session_state.get("charts") == "plain":
        figure["layout"]["modebar"] = _PLAIN_TOOLBAR
        st.plotly_chart(figure, key=f"{widget_key}-plain", alt=scene.chart.alt, config={"displaylogo": False})
    else:
        component, urls = mounting
        # No value is a list or a dict: Streamlit would import pandas to see whether it is a table.
        data = {
            "figure": json.dumps(figure, default=_typed_array, separators=(",", ":")),
            "alt": scene.chart.alt,
            "name": page.name,
            "subject": str(hash(scene.subject)),
            "held": held is not None,
            "sliders": tuple(page.sliders) if follows else None,
            "revision": page.revision,
            "seq": report.get("seq"),
            "confirm": "charts" not in st.session_state,
            **PACING,
            **urls,
        }
        # A report can arrive after its chart has left the page and taken its state along, so these read none.
        component(
            key=widget_key,
            data=data,
            on_held_change=lambda: None,
            on_picked_change=lambda: None,
            on_mounted_change=lambda: st.session_state.update(charts="live"),
            on_failed_change=lambda: st.session_state.update(charts="plain"),
        )
    if scene.readout:
        st.html(scene.readout)
    if mounting and "charts" not in st.session_state:
        _await_mount(time.monotonic())


def _held(page: Page[S], report: dict[str, Any]) -> S | None:
    """The settings with the value under the thumb. A report that a later edit has overtaken counts for nothing."""
    edit_at = page.sliders.get(str(report.get("slider")))
    if edit_at is None or report.get("revision") != page.revision:
        return None
    try:
        return edit_at(float(report["position"]))(page.settings)
    except (KeyError, TypeError, ValueError, OverflowError):
        return None


def _steady(key: str, scene: Scene, is_held: bool) -> Scene:
    """While a slider is held the axes stay as they were, except that a peak which outgrows them lifts the top."""
    frames = st.session_state.setdefault("frames", {})
    chart = scene.chart
    if is_held and key in frames:
        x_range, y_range, subject = frames[key]
        if x_range and y_range and chart.y_range:
            y_range = (y_range[0], max(y_range[1], chart.y_range[1]))
            chart = replace(chart, x_range=x_range, y_range=y_range)
        scene = replace(scene, chart=chart, subject=subject)
    frames[key] = (chart.x_range, chart.y_range, scene.subject)
    return scene


@st.fragment(run_every=_MOUNT_SECONDS)
def _await_mount(since: float) -> None:
    """A component that never runs can't report its own failure, so its silence is taken for one."""
    if "charts" not in st.session_state and time.monotonic() - since > _MOUNT_SECONDS - 1:
        st.session_state["charts"] = "plain"
        st.rerun()


def _typed_array(value: object) -> object:
    """plotly.js reads raw doubles, which are exact, keep NaN for a gap, and cost far less than decimal text."""
    if not isinstance(value, np.ndarray):
        return value.item() if isinstance(value, np.generic) else list(value)  # type: ignore[call-overload]
    shape = {"shape": ",".join(map(str, value.shape))} if value.ndim > 1 else {}
    return {"dtype": "f8", "bdata": base64.b64encode(value.astype("<f8").tobytes()).decode(), **shape}
