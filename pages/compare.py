"""Compare: which of two groups is better, and how a prior reorders a ranking of many."""

import streamlit as st

from mapmle_ui.model_page import entry
from mapmle_ui.topics.compare import inputs, results, solution
from mapmle_ui.topics.compare.settings import CompareSettings
from mapmle_ui.widgets import controls, exports, shell, tabs, worked

page, board = shell.start(
    "compare", "Compare groups", CompareSettings, lambda link: entry.completed(inputs.of(link), link)
)
inputs.draw(page, board)
fill_tab = tabs.draw(
    page,
    bodies={
        "numbers": lambda: st.html(results.numbers(page.settings)),
        "solution": lambda: worked.show(solution.columns(page.settings)),
        "export": lambda: exports.tab(page, results.table, results.snippet, results.sheet),
    },
    heads={"numbers": lambda: controls.typed(page, "mass", "Mass of the equal-tailed intervals", width=260)},
)
shell.explore(page, board, results.scene, inputs.sliders, fill_tab)
