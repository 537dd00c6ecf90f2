"""Risk: what the MLE and the MAP cost, in one bet and on average over all the data that could arrive."""

import streamlit as st

from mapmle_ui.charts import live
from mapmle_ui.topics.risk import inputs, results, settings, views
from mapmle_ui.widgets import controls, exports, shell, tabs

state = shell.start("risk", "Risk", settings.FIELDS)
board = shell.board("Does a prior help?")
view = settings.view(state)

with board.data:
    if view == "bet":
        st.write(
            "Kasparov has won two games of two. At even odds, how much of your money goes on the third? "
            "If his chance is q, your money grows fastest when you stake 2q − 1 of it (Kelly's rule)."
        )
    else:
        st.write(
            "Flip a coin n times and estimate θ. **Risk** is the loss averaged over all that could happen."
        )
    if view in ("theta", "n"):
        controls.switch(state, "loss", "Loss", settings.LOSSES, label_visibility="collapsed")

with board.stage:
    controls.view_switch(state, settings.VIEWS)

open_tab = tabs.draw(
    state,
    {
        "numbers": lambda: st.html(exports.as_table(results.table(state))),
        "export": lambda: exports.tab(state, results.table, results.snippet(state)),
    },
)


@shell.live(state)
def explore() -> None:
    with board.prior:
        inputs.named_priors(state)
        if view == "bet":
            controls.slider(state, "a", "a: pulls towards a win", 0.1, 30.0, 0.1)
            controls.slider(state, "b", "b: pulls towards a loss", 0.1, 30.0, 0.1)
            controls.slider(state, "theta", "True θ, his real chance of winning", 0.0, 1.0, 0.01)
        else:
            controls.slider(state, "a", "a: pulls towards heads", 0.1, 30.0, 0.1)
            controls.slider(state, "b", "b: pulls towards tails", 0.1, 30.0, 0.1)
            controls.slider(state, "theta", "True θ", 0.0, 1.0, 0.01)
            controls.ladder(state, "n", "Number of flips, n", settings.SIZES)
    with board.stage:
        live.show(state, views.scene)
    open_tab()
