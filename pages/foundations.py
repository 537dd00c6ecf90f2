"""Foundations: from a sample space to Bayes' theorem, in exact fractions."""

import streamlit as st

from mapmle_ui.charts import live
from mapmle_ui.topics.foundations import bayes, inputs, views
from mapmle_ui.topics.foundations.settings import FoundationsSettings
from mapmle_ui.widgets import exports, shell, tabs

page, board = shell.start("foundations", "From outcomes to Bayes", FoundationsSettings)
inputs.draw(page, board)
if page.settings.view == "bayes":
    fill_tab = tabs.draw(
        page,
        {
            "numbers": lambda: st.html(bayes.numbers(page.settings)),
            "export": lambda: exports.tab(page, bayes.table, bayes.snippet),
        },
    )
    fill_tab()


@shell.live(page, board)
def explore() -> None:
    with board.stage:
        live.show(page, views.scene, follows=False)
