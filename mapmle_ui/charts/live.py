"""One plotly chart that stays mounted, follows a held slider, and falls back to st.plotly_chart."""

import json
import time
from collections.abc import Callable

import streamlit as st

from mapmle_ui import topic
from mapmle_ui.charts import assets, frames, plain
from mapmle_ui.charts import chart as charts
from mapmle_ui.charts.scene import Scene, finished
from mapmle_ui.state import links
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import S
from mapmle_ui.text import report

_MOUNT_SECONDS = 15  # An old phone on a poor line must not be taken for a failure.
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
    answer: report.Answer | None = None,
) -> None:
    """Show `draw(settings)`. At most one chart on a page `follows` the sliders.

    That chart's frames are drawn outside any run, so its `draw` must depend on the settings alone.
    `on_pick` is the edit for a click on a point that has `customdata`, or on a row of the readout.
    `answer` is for the report of a chart that has no readout of its own.
    """
    widget_key = f"{page.name}-{key}"
    reports = st.session_state.get(widget_key) or {}
    if on_pick and reports.get("picked") is not None:
        page.edit(lambda settings: on_pick(settings, str(reports["picked"])))
        st.rerun()
    scene = finished(draw, page.settings)
    component = None if st.session_state.get("charts") == "plain" else assets.component()
    with st.container(gap="xsmall", key=f"scene-{key}"):
        if component:
            sliders = json.dumps(frames.offer(page, draw)) if follows else None
            has_points = "points" in scene.chart.layout.get("meta", {})
            points = frames.offer_points(page, draw, on_pick) if on_pick and has_points else None
            _mount(
                component,
                page,
                scene,
                widget_key,
                sliders=sliders,
                points=points,
                report=_report(page, key, answer),
            )
        else:
            if scene.chart.strip:
                st.html(f'<div class="strip">{scene.chart.strip}</div>')
            figure = plain.figure(scene.chart, large=page.settings.present)
            figure["layout"]["modebar"] = _PLAIN_TOOLBAR
            st.plotly_chart(
                figure, key=f"{widget_key}-plain", alt=scene.chart.alt, config={"displaylogo": False}
            )
        if scene.readout:
            st.html(scene.readout)
        if component and "charts" not in st.session_state:
            _await_mount(time.monotonic())


def _report(page: Page[S], key: str, answer: report.Answer | None) -> str:
    """What static/offline.js writes around the chart in a downloaded page."""
    describe, link = topic.of(page.name).brief, page.link
    brief = describe(page.settings) if describe else None
    params = {name: text for name, text in link.params.items() if name != "present"}
    return json.dumps(
        {
            "key": key,
            "question": answer.question if answer else brief.question if brief else "",
            "answer": answer.html if answer else "",
            "facts": report.facts(brief, params, answer.notes if answer else (), link.left_out),
            "query": links.as_query(params),
        }
    )


def _mount(component: assets.Component, page: Page[S], scene: Scene, key: str, **tracks: str | None) -> None:
    # No value is a list or a dict: Streamlit would import pandas to see whether it is a table.
    data = {
        "figure": charts.to_json(charts.figure(scene.chart, large=page.settings.present)),
        "strip": scene.chart.strip,
        "readout": scene.readout,
        "alt": scene.chart.alt,
        "name": page.name,
        "subject": str(hash(scene.subject)),
        "confirm": "charts" not in st.session_state,
        **tracks,
        **component.urls,
    }
    # A report can arrive after its chart has left the page and taken its state along, so these read none.
    component.mount(
        key=key,
        data=data,
        on_picked_change=lambda: None,
        on_mounted_change=lambda: st.session_state.update(charts="live"),
        on_failed_change=lambda: st.session_state.update(charts="plain"),
    )


@st.fragment(run_every=_MOUNT_SECONDS)
def _await_mount(since: float) -> None:
    """A component that never runs can't report its own failure, so its silence is taken for one."""
    if "charts" not in st.session_state and time.monotonic() - since > _MOUNT_SECONDS - 1:
        st.session_state["charts"] = "plain"
        st.rerun()
