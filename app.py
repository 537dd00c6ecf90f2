"""Home: MLE against MAP in one screen, and the way into each page."""

import streamlit as st

from mapmle_ui import server
from mapmle_ui.charts import live
from mapmle_ui.lesson import card
from mapmle_ui.lesson.steps import CONFUSIONS, LESSON, PRACTICE
from mapmle_ui.text import readout
from mapmle_ui.topics import home
from mapmle_ui.widgets import controls, shell
from mapmle_ui.widgets.sliders import slider

WAYS_IN = {
    "coin": ("Coin flips", "How likely is a yes?"),
    "durations": ("Task durations", "What time can I promise?"),
    "classes": ("Class counts", "How likely is a class I have never seen?"),
    "rates": ("Rates", "How often does it happen?"),
    "compare": ("Compare groups", "Is B better than A? Which is best?"),
    "hypotheses": ("Hypotheses", "Which of these explanations is true?"),
    "risk": ("Risk", "When does a prior help, and when hurt?"),
    "classifier": ("Classifier", "Why is weight decay a prior?"),
    "foundations": ("Foundations", "Where does Bayes' theorem come from?"),
}


def show_home() -> None:
    page, board = shell.start("home", "MLE or MAP?", home.HomeSettings)

    with board.data:
        st.markdown("A coin lands **heads, heads, tails**. What is its chance of heads?")
        st.markdown("The **MLE** (maximum-likelihood estimate) is the value that best explains the data.")
        st.markdown(
            "The **MAP** (maximum a posteriori estimate) also weighs what you believed before: your **prior**."
        )
    board.caption.html(readout.BAYES_RULE)

    @shell.live(page, board)
    def explore() -> None:
        with board.sliders:
            slider(page, "imaginary", "Believe it is fair: imaginary flips of each side", (0.0, 10.0, 0.1))
        with board.stage:
            live.show(page, home.scene)

    with board.extras, st.container(key="start"):
        card.step_link(LESSON, 0, "Start the lesson", icon=":material/play_arrow:")

    with board.extras, controls.row():
        card.step_link(PRACTICE, 0, "Practise", icon=":material/check:")
        st.page_link("pages/lesson.py", label="Write a lesson", icon=":material/edit:")

    with st.container(key="ways"):
        for name, (title, question) in WAYS_IN.items():
            shell.page_link(name, f"**{title}** {question}")

    with controls.row("confusions"):
        st.markdown("**Common confusions**", width="content")
        for place, confusion in enumerate(CONFUSIONS.steps):
            card.step_link(CONFUSIONS, place, confusion.title)


# `streamlit run` imports this file once to get the server, and then runs it for each visit to the home page.
if __name__ == "__main__":
    show_home()
else:
    app = st.App(__file__, **server.options())
