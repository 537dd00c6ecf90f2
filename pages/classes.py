"""Class counts: the probability of each class, under a Dirichlet prior."""

import streamlit as st

from mapmle_ui.charts import live
from mapmle_ui.model_page import options
from mapmle_ui.topics.classes import inputs, results, settings, solution, views
from mapmle_ui.widgets import controls, entry, exports, shell, tabs, upload, worked

state = shell.start("classes", "Class counts", settings.FIELDS)
board = shell.board("Class counts")

with board.data:
    inputs.counts(state)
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
        "numbers": lambda: st.html(results.by_class(state)),
        "solution": lambda: worked.show(solution.columns(settings.fit(state), settings.followed(state))),
        "predict": lambda: st.html(results.prediction(state)),
        "export": lambda: exports.tab(state, results.table, results.snippet(state)),
    },
    heads={"numbers": lambda: options.interval(state)},
)


@shell.live(state)
def explore() -> None:
    with board.prior:
        inputs.prior(state)
    with board.stage:
        live.show(state, views.scene)
    open_tab()
