"""The naive Bayes page's controls."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from mapmle_core.checks import quoted
from mapmle_core.naive_bayes import columns, text
from mapmle_core.naive_bayes.data import MAX_MESSAGES, Messages
from mapmle_core.reading import Reading
from mapmle_ui.model_page import brief, entry
from mapmle_ui.model_page.model import Entry, Inputs, Priors, no_controls
from mapmle_ui.state.page import Page, Source
from mapmle_ui.text import formats
from mapmle_ui.text.report import Brief
from mapmle_ui.topics.naive_bayes import results, solution
from mapmle_ui.topics.naive_bayes.settings import ALPHAS, LONGEST_MESSAGE, VIEWS, NaiveBayesSettings, as_text
from mapmle_ui.widgets import controls, exports, shell, tabs, worked
from mapmle_ui.widgets.sliders import ladder


def _use_file(settings: NaiveBayesSettings, reading: Reading[Messages]) -> NaiveBayesSettings:
    """The message on the page was about other data, so a file opens on its accuracy."""
    return replace(settings.with_data(reading.data), view="accuracy")


def _describe_prior(settings: NaiveBayesSettings) -> str:
    alpha = formats.plain(settings.alpha)
    return (
        f"Dirichlet with α = {alpha} on each class's shares of the words. The MAP adds α − 1 to every count."
    )


INPUTS: Inputs[NaiveBayesSettings] = Inputs(
    settings=NaiveBayesSettings,
    examples={},
    entry=Entry(
        label="Training messages, each after its class",
        placeholder="spam: win money now\nmail: lunch at noon",
        observations="Messages",
        read=lambda _, typed: text.parse(typed),
        as_text=lambda settings: as_text(settings.data) or "",
        describe=lambda settings: columns.describe(settings.data),
        empty=lambda _: Messages(),
        offer=lambda _, table, answers: columns.offer(table, answers),
        use_file=_use_file,
        most_rows=MAX_MESSAGES,
    ),
    priors=Priors(
        form=no_controls, sliders=no_controls, describe=_describe_prior, neutral={}, neutral_name=""
    ),
)


def completed(settings: NaiveBayesSettings) -> NaiveBayesSettings:
    return entry.completed(INPUTS, settings)


def report(settings: NaiveBayesSettings) -> Brief:
    question = f"Which class does {quoted(settings.message, 200)} belong to?"
    if settings.view == "accuracy":
        question = "How many held-out messages does naive Bayes get right?"
    return brief.of(INPUTS, settings, question)


def draw(page: Page[NaiveBayesSettings], board: shell.Board) -> None:
    with board.data, st.container(key="messages"):
        entry.box(page, INPUTS)
    with board.tools:
        entry.tools(page, INPUTS)
        with controls.popover("Options"):
            controls.exact_toggle(page)
    with board.form:
        binding = controls.bind(page, "message", page.settings.message, _use_message, Source.TEXT)
        st.text_input(
            "A new message to judge", placeholder="Type any message", max_chars=LONGEST_MESSAGE, **binding
        )
    shell.view_switch(page, board, VIEWS)


def sliders(page: Page[NaiveBayesSettings]) -> None:
    ladder(page, "alpha", "α: adds α − 1 imaginary uses of each word", ALPHAS)


def tab(page: Page[NaiveBayesSettings]) -> Callable[[], None]:
    bodies: tabs.Parts = {
        "numbers": lambda: st.html(exports.as_table(results.quantities(page.settings))),
        "solution": lambda: worked.show(solution.steps(page.settings)),
        "export": lambda: exports.tab(page, results.quantities, results.snippet),
    }
    return tabs.draw(page, bodies)


def _use_message(settings: NaiveBayesSettings, message: str) -> NaiveBayesSettings:
    return replace(settings, message=message, word="", view="words")
