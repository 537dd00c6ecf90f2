"""A classifier, where the MAP is regularised training: a Gaussian prior is L2, a Laplace prior L1."""

import streamlit as st

from mapmle_core.classifier.data import MAX_ROWS
from mapmle_ui.charts import live
from mapmle_ui.topics.classifier import fits, inputs, looks, results, settings, views
from mapmle_ui.widgets import controls, exports, shell, tabs, upload

state = shell.start("classifier", "Classifier", settings.FIELDS)
board = shell.board("MAP is regularised training")
st.html(looks.CSS)
own_file = state["shape"] == "file"

with board.data:
    with controls.row():
        inputs.data_set(state)
        upload.button(state, inputs.pick_columns, most_rows=MAX_ROWS)
    with controls.row(align="bottom" if own_file else "top"):
        if own_file:
            controls.toggle(state, "standardise", "Standardise the features")
        else:
            controls.switch(state, "classes", "Classes", {2: "2", 3: "3", 4: "4"})
        controls.typed(state, "seed", "Seed", width=100)
    if own_file:
        inputs.file_summary(state)
    else:
        controls.ladder(state, "n", "Training examples", settings.SIZES)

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
        if not own_file:
            controls.switch(state, "model", "Model", settings.MODELS)
        controls.switch(state, "prior", "Prior on the weights", settings.PRIORS)
        width = "Prior sd" if state["prior"] == "gaussian" else "Prior scale"
        controls.ladder(state, "width", f"{width}: narrower pulls harder towards 0", settings.WIDTHS)
        if state["view"] == "example" and not state.hidden:
            inputs.example_slider(state)
        fits.prepare(state)
    with board.stage:
        # A fit can take a second, so the chart waits for a slider to be let go.
        live.show(state, views.scene, follows=False)
    open_tab()
