"""One plotly chart that stays mounted, follows a held slider, and falls back to st.plotly_chart.

The browser reports the held slider's position; a fragment that holds only the chart and its readout redraws
them for that position. Nothing is committed until the slider is released.
"""

import base64
import json
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import streamlit as st

from mapmle_core import InputError
from mapmle_ui.charts import assets
from mapmle_ui.charts import chart as charts
from mapmle_ui.charts.chart import Chart
from mapmle_ui.state.page import State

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


@dataclass(frozen=True)
class Scene:
    """A chart and the HTML beneath it. The visitor's zoom and legend choices last as long as `subject`."""

    chart: Chart
    readout: str = ""
    subject: Hashable = None


def show(state: State, draw: Callable[[State], Scene], key: str = "chart", follows: bool = True) -> None:
    """Show `draw(state)`. At most one chart on a page `follows` the sliders."""
    # A fragment inside another must sit in a container which that one made, or it is not redrawn.
    with st.container(gap="xsmall"):
        _show(state, draw, key, follows)


@st.fragment
def _show(state: State, draw: Callable[[State], Scene], key: str, follows: bool) -> None:
    widget_key = f"{state.page}-{key}"
    report = (st.session_state.get(widget_key) or {}).get("held")
    report = report if isinstance(report, dict) else {}
    held = _held(state, report)
    try:
        scene = draw(state.having(**held))
    except InputError as problem:
        scene = Scene(charts.message(str(problem)))
    frame: dict[str, Any] = state.memo(f"{key}-frame", None, dict)
    if not held:
        frame.update(x_range=scene.chart.x_range, y_range=scene.chart.y_range, subject=hash(scene.subject))
    elif frame.get("x_range") and scene.chart.x_range:
        scene = replace(scene, chart=replace(scene.chart, x_range=frame["x_range"], y_range=frame["y_range"]))
    figure = charts.figure(scene.chart, large=state["present"])

    if st.session_state.get("charts") == "plain":
        figure["layout"]["modebar"] = _PLAIN_TOOLBAR
        st.plotly_chart(figure, key=f"{widget_key}-plain", alt=scene.chart.alt, config={"displaylogo": False})
    else:
        _mount(
            state,
            widget_key,
            figure,
            scene.chart.alt,
            frame.get("subject"),
            report.get("seq"),
            bool(held),
            follows,
        )
    if scene.readout:
        st.html(scene.readout)
    if "charts" not in st.session_state:
        _await_mount(time.monotonic())


def _held(state: State, report: dict[str, Any]) -> dict[str, Any]:
    """The value under the thumb. A report that a later edit has overtaken counts for nothing."""
    slider = state.sliders.get(str(report.get("slider")))
    if slider is None or report.get("revision") != state.revision:
        return {}
    key, meaning = slider
    try:
        return {key: meaning(float(report["position"]))}
    except (KeyError, TypeError, ValueError, OverflowError):
        return {}


def _mount(
    state: State,
    key: str,
    figure: dict[str, Any],
    alt: str,
    subject: object,
    seq: object,
    held: bool,
    follows: bool,
) -> None:
    component, urls = assets.component()
    # No value is a list or a dict: Streamlit would import pandas to see whether it is a table.
    data = {
        "figure": json.dumps(figure, default=_typed_array, separators=(",", ":")),
        "alt": alt,
        "name": state.page,
        "subject": str(subject),
        "held": held,
        "sliders": tuple(state.sliders) if follows else None,
        "revision": state.revision,
        "seq": seq,
        "confirm": "charts" not in st.session_state,
        **PACING,
        **urls,
    }
    # A report can arrive after its chart has left the page and taken its state along, so these read none.
    component(
        key=key,
        data=data,
        on_held_change=lambda: None,
        on_mounted_change=lambda: st.session_state.update(charts="live"),
        on_failed_change=lambda: st.session_state.update(charts="plain"),
    )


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
