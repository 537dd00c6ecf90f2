"""The naive Bayes page's controls."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from mapmle_core.naive_bayes import columns, text
from mapmle_core.naive_bayes.data import MAX_MESSAGES, Messages
from mapmle_core.reading import Offer, Reading
from mapmle_ui.model_page import entry
from mapmle_ui.model_page.model import Entry, Inputs, Priors, no_controls
from mapmle_ui.model_page.settings import Origin
from mapmle_ui.state.page import Page, Source
from mapmle_ui.topics.naive_bayes import results, solution
from mapmle_ui.topics.naive_bayes.settings import ALPHAS, LONGEST_MESSAGE, VIEWS, NaiveBayesSettings, as_text
from mapmle_ui.widgets import controls, exports, shell, tabs, upload, worked
from mapmle_ui.widgets.sliders import ladder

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
    ),
    priors=Priors(form=no_controls, sliders=no_controls, describe=str, neutral={}, neutral_name=""),
)


def completed(settings: NaiveBayesSettings) -> NaiveBayesSettings:
    return entry.completed(INPUTS, settings)


def draw(page: Page[NaiveBayesSettings], board: shell.Board) -> None:
    with board.data, st.container(key="messages"):
        entry.box(page, INPUTS)
    with board.tools:
        upload.button(page, upload.Reader(INPUTS.entry.offer, INPUTS.entry.describe, _use_file, MAX_MESSAGES))
        controls.button(page, "Clear", lambda now: now.with_data(Messages()), key="clear")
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


def _use_file(settings: NaiveBayesSettings, reading: Reading[Messages], name: str) -> NaiveBayesSettings:
    """The message on the page was about other data, so a file opens on its accuracy."""
    changed = settings.with_data(reading.data, Origin(file=name, offer=Offer((), reading)))
    return replace(changed, view="accuracy", word="")
