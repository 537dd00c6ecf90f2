"""Task durations: a Normal or log-normal, under four priors."""

import streamlit as st

from mapmle_ui.charts import live
from mapmle_ui.model_page import options
from mapmle_ui.topics.durations import inputs, results, settings, solution, views
from mapmle_ui.widgets import controls, entry, exports, shell, tabs, upload, worked

state = shell.start("durations", "Task durations", settings.FIELDS)
board = shell.board("Task durations")

with board.data:
    inputs.durations(state)
    with controls.row():
        entry.examples(state, settings.EXAMPLES)
        upload.button(state, inputs.pick_column, settings.NEUTRAL)
        inputs.more(state)
    inputs.simulator(state)

with board.prior:
    inputs.prior_form(state)

with board.stage:
    controls.view_switch(state, settings.VIEWS)


def predict() -> None:
    inputs.way_out(state, views.summarised(state).clash)
    words, picture = st.columns(2, gap="large")
    words.html(results.promises(state))
    with picture:
        live.show(state, results.prediction, key="prediction", follows=False)


open_tab = tabs.draw(
    state,
    {
        "numbers": lambda: st.html(exports.as_table(results.estimates(state))),
        "solution": lambda: worked.show(solution.columns(settings.fit(state))),
        "predict": predict,
        "export": lambda: exports.tab(state, results.table, results.snippet(state)),
    },
    heads={"numbers": lambda: options.interval(state), "predict": lambda: inputs.question(state)},
)


@shell.live(state)
def explore() -> None:
    with board.prior:
        inputs.prior(state)
    with board.stage:
        live.show(state, views.scene)
    open_tab()
