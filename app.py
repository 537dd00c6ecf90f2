"""Home: MLE against MAP in one screen, and the way into each page."""

import streamlit as st

from mapmle_ui import server
from mapmle_ui.lesson import card
from mapmle_ui.lesson.steps import CONFUSIONS, LESSON, PRACTICE
from mapmle_ui.state.page import Page
from mapmle_ui.text import readout
from mapmle_ui.topics.home import views as home
from mapmle_ui.topics.home.topic import TOPIC
from mapmle_ui.widgets import controls, shell
from mapmle_ui.widgets.sliders import slider

WAYS_IN = {
    "coin": ("How likely is a yes?", "Coin flips"),
    "durations": ("How long will it take?", "Durations, measurements"),
    "classes": ("What share has each?", "Class counts"),
    "rates": ("How often?", "Rates of events"),
    "compare": ("Is B better than A?", "Compare and rank groups"),
    "hypotheses": ("Which story is true?", "A table of hypotheses"),
    "risk": ("Can a prior hurt?", "Risk"),
    "classifier": ("Why weight decay?", "A classifier's prior"),
    "foundations": ("Why does Bayes work?", "Foundations"),
    "lesson": ("Teaching this?", "Write your own lesson"),
}


def prior_slider(page: Page[home.HomeSettings]) -> None:
    slider(page, "imaginary", "Believe it is fair: imaginary flips of each side", (0.0, 10.0, 0.1))


def show_home() -> None:
    page, board = shell.start("home", "MLE or MAP?", TOPIC)

    with board.data:
        st.markdown("A coin lands **heads, heads, tails**. What is its chance of heads?")
        st.markdown("The **MLE** (maximum-likelihood estimate) is the value that best explains the data.")
        st.markdown(
            "The **MAP** (maximum a posteriori estimate) also weighs what you believed before: your **prior**."
        )
    board.caption.html(readout.BAYES_RULE)

    shell.explore(page, board, home.scene, prior_slider)

    with board.extras, controls.row():
        with st.container(key="start", width="content"):
            card.step_link(LESSON, 0, "Start the lesson", icon=":material/play_arrow:")
        card.step_link(PRACTICE, 0, "Practise", icon=":material/check:")

    with st.container(key="ways"):
        for name, (question, title) in WAYS_IN.items():
            shell.page_link(name, f"**{question}** {title}")

    with controls.row("confusions"):
        st.markdown("**Common confusions**", width="content")
        for place, confusion in enumerate(CONFUSIONS.steps):
            card.step_link(CONFUSIONS, place, confusion.title)


# `streamlit run` imports this file once to get the server, and then runs it for each visit to the home page.
if __name__ == "__main__":
    show_home()
else:
    app = st.App(__file__, **server.options())
