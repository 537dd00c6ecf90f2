"""Compare: which of two groups is better, and how a prior reorders a ranking of many."""

import streamlit as st

from mapmle_ui.topics.compare import decide, inputs, results, solution
from mapmle_ui.topics.compare.topic import TOPIC
from mapmle_ui.widgets import controls, exports, shell, tabs, worked

page, board = shell.start("compare", "Compare groups", TOPIC)
inputs.draw(page, board)
fill_tab = tabs.draw(
    page,
    bodies={
        "numbers": lambda: st.html(results.numbers(page.settings)),
        "solution": lambda: worked.show(solution.columns(page.settings)),
        "decide": lambda: decide.show(page),
        "export": lambda: exports.tab(page, results.quantities, results.snippet, results.sheet),
    },
    heads={
        "numbers": lambda: controls.typed(page, "mass", "Mass of the equal-tailed intervals", width=260),
        "decide": lambda: decide.fields_of(page),
    },
)
shell.explore(page, board, results.scene, inputs.sliders, fill_tab)
