"""Foundations: from a sample space to Bayes' theorem, in exact fractions."""

import streamlit as st

from mapmle_ui.charts import live
from mapmle_ui.topics.foundations import bayes, inputs, settings, views
from mapmle_ui.widgets import controls, exports, shell, tabs

IDEAS = {
    "space": "The **sample space** Ω lists all that can happen. Each outcome has a probability.",
    "event": "An **event** is a set of outcomes. Its probability is the sum of theirs.",
    "variable": "A **random variable** gives each outcome a number.",
    "joint": "The cells are **joint** probabilities. Their sums, in the margins, are the **marginal** ones.",
    "conditional": "To **condition** on B, drop the outcomes outside B and scale the rest up to sum to 1.",
    "bayes": "One of three coins was flipped. Which? **Bayes' theorem** conditions on the flips: "
    "posterior = prior × likelihood ÷ evidence.",
}

state = shell.start("foundations", "Foundations", settings.FIELDS)
board = shell.board("From outcomes to Bayes")
view = state["view"]

with board.data:
    st.write(IDEAS[view])
    if view == "bayes":
        inputs.flips(state)
    if view in ("event", "conditional"):
        inputs.event(state, "event", "Event A: pick its outcomes")
    if view == "conditional":
        inputs.event(state, "given", "Given event B")
    if view in ("variable", "joint"):
        inputs.variable(state, "x")
    if view == "joint":
        inputs.variable(state, "y")
        inputs.row(state)

with board.prior:
    if view == "bayes":
        controls.switch(state, "prior", "Prior", settings.PRIORS)
    else:
        inputs.experiment(state)
    inputs.onward(state)

with board.stage:
    controls.view_switch(state, settings.VIEWS)


@shell.live(state)
def explore() -> None:
    with board.stage:
        live.show(state, views.scene, follows=False)
    if view == "bayes":
        parts = {
            "numbers": lambda: bayes.numbers(state),
            "export": lambda: exports.tab(state, bayes.table, bayes.snippet(state)),
        }
        open_tab = tabs.draw(state, parts)
        open_tab()
