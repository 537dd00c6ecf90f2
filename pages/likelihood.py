"""Fit it by hand: try a parameter, see the score, and find the maximum."""

import streamlit as st

from mapmle_ui.topics.likelihood import inputs, results, solution, views
from mapmle_ui.topics.likelihood.topic import TOPIC
from mapmle_ui.widgets import exports, shell, tabs, worked

page, board = shell.start("likelihood", "Fit it by hand", TOPIC)
inputs.draw(page, board)
bodies = {
    "solution": lambda: worked.show(solution.columns(page.settings)),
    "numbers": lambda: st.html(exports.as_table(results.quantities(page.settings))),
    "export": lambda: exports.tab(page, results.quantities, results.snippet),
}
fill_tab = tabs.draw(page, bodies) if page.settings.revealed else None
shell.explore(page, board, views.scene, inputs.sliders, fill_tab, on_pick=inputs.picked)
