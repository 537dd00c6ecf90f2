"""Home: MLE against MAP in one screen, and the way into each page."""

import streamlit as st

from mapmle_ui import server
from mapmle_ui.lesson import card
from mapmle_ui.lesson.steps import CONFUSIONS, LESSON, PRACTICE
from mapmle_ui.routes import GROUPS, page_names
from mapmle_ui.state.page import Page
from mapmle_ui.topics.home import views as home
from mapmle_ui.topics.home.topic import TOPIC
from mapmle_ui.widgets import controls, shell
from mapmle_ui.widgets.sliders import slider


def prior_slider(page: Page[home.HomeSettings]) -> None:
    slider(page, "imaginary", "Drag to trust the coin: imaginary flips of each side", (0.0, 10.0, 0.1))


def show_home() -> None:
    page, board = shell.start("home", "MLE or MAP?", TOPIC)

    with board.data:
        st.html('<h2 class="opening">A coin lands heads, heads, tails. What is its chance of heads?</h2>')
        st.markdown(
            "The **MLE** (maximum-likelihood estimate) best explains the flips: it is the likelihood's peak. "
            "The **MAP** (maximum a posteriori estimate) also weighs your **prior**, what you believed before: "
            "it is the posterior's peak."
        )
    shell.explore(page, board, home.scene, prior_slider)
    with board.extras, st.container(key="start"):
        card.step_link(LESSON, 0, "Start the lesson", icon=":material/play_arrow:")

    with st.container(key="ways"):
        for place, (heading, pages) in enumerate(GROUPS.items()):
            with st.container(key=f"ways-{place}", gap=None):
                st.html(f'<h3 class="group-name">{heading}</h3>')
                for name, question in pages.items():
                    with st.container(key=f"way-{name}"):
                        shell.page_link(name, f"**{page_names()[name]}** {question}")

    with controls.row("more"):
        card.step_link(PRACTICE, 0, "Practise", icon=":material/check:")
        with st.popover("Common confusions", type="tertiary"):
            for place, confusion in enumerate(CONFUSIONS.steps):
                card.step_link(CONFUSIONS, place, confusion.title)


# `streamlit run` imports this file once to get the server, and then runs it for each visit to the home page.
if __name__ == "__main__":
    show_home()
else:
    app = st.App(__file__, **server.options())
