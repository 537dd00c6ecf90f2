"""The hypotheses page's controls."""

from contextlib import suppress
from dataclasses import replace
from decimal import Context
from fractions import Fraction
from functools import partial

import streamlit as st

from mapmle_core import InputError, Undefined
from mapmle_ui.state import links
from mapmle_ui.state.page import Page, Source
from mapmle_ui.state.settings import assign, with_example
from mapmle_ui.text import readout
from mapmle_ui.topics.hypotheses import results
from mapmle_ui.topics.hypotheses.settings import (
    COLUMNS,
    MOST_ROWS,
    SOURCES,
    HypothesesSettings,
    completed,
    numbers_in,
    unnamed,
)
from mapmle_ui.widgets import controls, grid, shell

EXAMPLES = {
    "A positive medical test": "names=ill,well&prior=1%25,99%25&likelihood=0.9,0.05",
    "Which coin?": "source=coins&biases=0.2,0.5,0.8&prior=0.1,0.25,0.65&flips=1+of+6",
    "Which die?": "source=numbered&sizes=6,8,12&seen=1",
    "How many trains?": "source=numbered&sizes=1+to+1000&seen=60",
}
_DATA = {
    "coins": ("flips", "Flips, or counts", "HHT, or 1 of 6"),
    "numbered": ("seen", "Numbers seen", "Rolls or serial numbers: 60, 30"),
}


def draw(page: Page[HypothesesSettings], board: shell.Board) -> None:
    settings = page.settings

    def placeholder(name: str, row: int) -> str:
        if name == "names":
            return unnamed(row)
        if "".join(getattr(settings, name)).strip():
            return ""
        return {"prior": "equal", "likelihood": "no data", "biases": "0.5", "sizes": "1 to 100"}[name]

    rows = len(settings.rows)
    with suppress(InputError):  # The chart says why.
        rows = len(settings.fit.names)
    st.html(f"<style>:root {{ --rows: {rows}; }}</style>")
    with board.data:
        with controls.row("prior-form", align="bottom"):
            controls.select(page, "source", "Likelihoods", SOURCES, _from_source)
        grid.draw(page, COLUMNS[settings.source], placeholder)
        if settings.source == "numbered" and settings.earlier:
            with controls.row():
                st.html(
                    readout.small(f"The prior also holds earlier numbers: {settings.earlier}."),
                    width="content",
                )
                controls.button(page, "Forget them", assign(earlier=""), type="tertiary")
        if settings.source in _DATA:
            name, label, hint = _DATA[settings.source]
            binding = controls.bind(page, name, settings.observed, controls.setter(name), Source.TEXT)
            st.text_input(label, placeholder=hint, max_chars=5_000, **binding)
    with board.tools:
        controls.button(page, "Add a row", _add_row, disabled=len(settings.rows) >= MOST_ROWS)
        examples = {name: partial(_example, query) for name, query in EXAMPLES.items()}
        controls.menu(page, "examples", "Examples", examples)
        controls.button(page, "Clear", _clear)
    if not settings.hidden:
        with board.extras:
            controls.button(page, "Use the posterior as the next prior", next_prior)


def pair(page: Page[HypothesesSettings]) -> None:
    """The two rows of the Bayes factor. Thousands of them are too many for a list."""
    try:
        fit = page.settings.fit
    except InputError:
        return  # The chart says why.
    labels = {"first": "Bayes factor of", "second": "against"}
    with controls.row(align="top"):
        for (name, label), shown in zip(labels.items(), results.pair(page.settings), strict=True):
            if len(fit.names) > MOST_ROWS:
                controls.typed(page, name, label, placeholder=shown, width=160)
            else:
                controls.select(page, name, label, {each: each for each in fit.names}, shown=shown, width=160)


def next_prior(settings: HypothesesSettings) -> HypothesesSettings:
    """The data are cleared, so that the same evidence is not counted twice."""
    fit = settings.fit
    if isinstance(fit.posterior, Undefined):
        raise InputError(f"There is no posterior to use. {fit.posterior.reason}")
    if not settings.has_data:
        raise InputError("With no data the posterior is the prior already.")
    is_filled = [bool("".join(row).strip()) for row in settings.rows]
    if len(fit.names) > sum(is_filled):
        # A range has one cell for many priors, so its numbers are kept instead.
        numbers = numbers_in(settings.earlier) + numbers_in(settings.seen)
        return replace(settings, earlier=", ".join(map(str, numbers)), seen="")
    assert not isinstance(fit.table.posterior, Undefined)
    cells = map(_as_cell, fit.table.posterior)
    settings = replace(settings, prior=tuple(next(cells) if filled else "" for filled in is_filled))
    if settings.source == "typed":
        return replace(settings, likelihood=("",) * len(is_filled))
    return (
        replace(settings, flips="") if settings.source == "coins" else replace(settings, seen="", earlier="")
    )


def _as_cell(chance: Fraction) -> str:
    if chance.denominator < 10**20:
        return str(chance)
    return f"{Context(prec=16).divide(chance.numerator, chance.denominator):g}"


def _from_source(settings: HypothesesSettings, source: str) -> HypothesesSettings:
    priors = {**settings.other_priors, settings.source: settings.prior}
    return completed(replace(settings, source=source, prior=priors.get(source, ()), other_priors=priors))


def _add_row(settings: HypothesesSettings) -> HypothesesSettings:
    names = list(COLUMNS[settings.source])
    return grid.with_rows(settings, names, [*settings.rows, ("",) * len(names)][:MOST_ROWS])


def _clear(settings: HypothesesSettings) -> HypothesesSettings:
    names = list(COLUMNS[settings.source])
    settings = replace(settings, flips="", seen="", earlier="", first="", second="")
    return grid.with_rows(settings, names, [("",) * len(names)] * 2)


def _example(query: str, now: HypothesesSettings) -> HypothesesSettings:
    return with_example(now, links.decode_query(HypothesesSettings, query))
