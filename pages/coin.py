"""Coin flips: the chance of heads, under a Beta prior or a mixture of two."""

import streamlit as st

from mapmle_ui.charts import live
from mapmle_ui.model_page import options
from mapmle_ui.topics.coin import inputs, results, settings, solution, views
from mapmle_ui.widgets import controls, entry, exports, shell, tabs, upload, worked

state = shell.start("coin", "Coin flips", settings.FIELDS)
board = shell.board("Coin flips")

with board.data:
    inputs.flips(state)
    with controls.row():
        entry.examples(state, settings.EXAMPLES)
        upload.button(state, inputs.pick_column, settings.NEUTRAL)
        inputs.more(state)
    inputs.simulator(state)

with board.prior:
    inputs.prior_form(state)

with board.stage:
    controls.view_switch(state, settings.VIEWS)

open_tab = tabs.draw(
    state,
    {
        "numbers": lambda: st.html(exports.as_table(results.table(state))),
        "solution": lambda: worked.show(solution.columns(settings.fit(state))),
        "predict": lambda: live.show(state, results.prediction, key="prediction", follows=False),
        "export": lambda: exports.tab(state, results.table, results.snippet(state)),
    },
    heads={
        "numbers": lambda: options.interval(state),
        "predict": lambda: controls.typed(state, "next", "Flips ahead", width=150),
    },
)


@shell.live(state)
def explore() -> None:
    with board.prior:
        inputs.prior(state)
    with board.stage:
        live.show(state, views.scene)
    open_tab()
