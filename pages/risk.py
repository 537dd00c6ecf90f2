"""Risk: what the MLE and the MAP cost, in one bet and on average over all the data that could arrive."""

import streamlit as st

from mapmle_ui.charts import live
from mapmle_ui.topics.risk import inputs, results, views
from mapmle_ui.topics.risk.settings import RiskSettings
from mapmle_ui.widgets import exports, shell, tabs

page, board = shell.start("risk", "Does a prior help?", RiskSettings)
inputs.draw(page, board)
fill_tab = tabs.draw(
    page,
    {
        "numbers": lambda: st.html(exports.as_table(results.table(page.settings))),
        "export": lambda: exports.tab(page, results.table, results.snippet),
    },
)


@shell.live(page, board)
def explore() -> None:
    with board.sliders:
        inputs.sliders(page)
    with board.stage:
        live.show(page, views.scene)
    fill_tab()
