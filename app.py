"""Home: MLE against MAP in one screen, and the way into each page."""

import streamlit as st

from mapmle_ui.charts import live
from mapmle_ui.lesson import card
from mapmle_ui.lesson.steps import CONFUSIONS, LESSON
from mapmle_ui.state import fields
from mapmle_ui.topics.coin import views
from mapmle_ui.widgets import controls, shell

WAYS_IN = {
    "coin": ("Coin flips", "Yes or no: how likely is heads?"),
    "durations": ("Task durations", "What can I promise for the next task?"),
    "classes": ("Class counts", "How likely is a class I have never seen?"),
    "risk": ("Risk", "When does a prior help, and when does it hurt?"),
    "classifier": ("Classifier", "Why is weight decay a prior?"),
    "foundations": ("Foundations", "From a sample space to Bayes' theorem."),
}

state = shell.start("home", "Home", {"imaginary": fields.number(1.0, 0, 1e6)})
board = shell.board("MLE or MAP?")

with board.data:
    st.markdown("A coin lands **heads, heads, tails**. What is its chance of heads?")
    st.markdown("The **MLE** (maximum-likelihood estimate) is the value that best explains the data.")
    st.markdown(
        "The **MAP** (maximum a posteriori estimate) also weighs what you believed before: your **prior**."
    )


@shell.live(state)
def explore() -> None:
    with board.prior:
        controls.slider(
            state, "imaginary", "Believe it is fair: imaginary flips of each side", 0.0, 10.0, 0.1
        )
        with st.container(key="start"):
            card.step_link(LESSON[0], "Start the lesson", icon=":material/play_arrow:")
    with board.stage:
        live.show(state, views.teaser)


with st.container(key="ways"):
    for page, (name, question) in WAYS_IN.items():
        shell.page_link(page, f"**{name}** {question}")

with controls.row("confusions"):
    st.markdown("**Common confusions**", width="content")
    for confusion in CONFUSIONS:
        card.step_link(confusion, confusion.title)
