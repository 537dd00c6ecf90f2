"""A prediction or a decision in its tab: the answer in words, its chart, and its report."""

from collections.abc import Hashable

import streamlit as st

from mapmle_ui.charts import live
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.scene import Scene
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import S
from mapmle_ui.text import readout, report


def chart(page: Page[S], answer: report.Answer, drawn: Chart | None, subject: Hashable) -> None:
    """The chart under an answer, and then what the answer assumes."""
    if drawn:
        scene = Scene(drawn, subject=subject)
        live.show(page, lambda _: scene, key="prediction", follows=False, answer=answer)
    notes = "".join(map(readout.small, answer.notes))
    if below := notes + (report_button("prediction") if drawn else ""):
        st.html(below)


def report_button(key: str) -> str:
    """Only the live chart can make a report."""
    return "" if st.session_state.get("charts") == "plain" else report.button(key)
