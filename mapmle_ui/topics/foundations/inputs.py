"""The foundations page's controls, and the idea that each view is about."""

from dataclasses import replace
from functools import partial

import streamlit as st

from mapmle_core import foundations
from mapmle_ui.routes import script
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import assign
from mapmle_ui.text.readout import term
from mapmle_ui.topics.foundations.settings import COINS, MAX_FLIPS, VARIABLES, VIEWS, FoundationsSettings
from mapmle_ui.widgets import controls, shell

_IDEAS = {
    "space": "The <b>sample space</b> Ω lists all that can happen. Each outcome has a probability.",
    "event": "An <b>event</b> is a set of outcomes. Its probability is the sum of theirs.",
    "variable": "A <b>random variable</b> gives each outcome a number.",
    "joint": "The cells are <b>joint</b> probabilities. Their sums, in the margins, are the <b>marginal</b> ones.",
    "conditional": "To <b>condition</b> on B, drop the outcomes outside B and scale the rest up to sum to 1.",
    "bayes": f"Which of three coins was flipped? By <b>Bayes' theorem</b>, {term('posterior', 'posterior')} = "
    f"{term('prior', 'prior')} × {term('likelihood', 'likelihood')} ÷ {term('evidence', 'evidence')}.",
}


def draw(page: Page[FoundationsSettings], board: shell.Board) -> None:
    view = page.settings.view
    board.data.html(f'<p class="intro">{_IDEAS[view]}</p>')
    shell.view_switch(page, board, VIEWS)
    with board.sliders:  # A lesson's step shows this place, and its question needs all of these.
        if view in ("event", "conditional"):
            _event(page, "event", "Event A: pick its outcomes")
        if view == "conditional":
            _event(page, "given", "Given event B")
        if view in ("variable", "joint"):
            _variables(page)
        if view == "bayes":
            _flips(page)
            controls.switch(page, "prior", "Prior", {"equal": "All equally likely", "fair": "Probably fair"})
        else:
            with controls.row():
                controls.switch(
                    page, "space", "Experiment", {"tosses": "Three flips", "die": "A die"}, _setter("space")
                )
                if page.settings.space == "tosses":
                    controls.switch(page, "theta", "Chance of heads", {coin: coin for coin in COINS})
    with board.extras:
        _onward(page)


def _setter(name: str) -> controls.OnPick[FoundationsSettings]:
    """Every variable can be 1, so that row is always there to condition on."""
    return lambda settings, value: replace(settings, **{name: value}, row=1)


def _event(page: Page[FoundationsSettings], name: str, label: str) -> None:
    own, outcomes = page.settings.own(name), list(page.settings.sample_space)
    chosen = [outcome for outcome in outcomes if outcome in page.settings.outcomes_in(name)]
    on_pick: controls.OnPick[FoundationsSettings] = controls.setter(own)
    binding = controls.bind_key(page, own, chosen, lambda now, picked: on_pick(now, frozenset(picked)))
    st.pills(label, outcomes, selection_mode="multi", default=chosen, **binding)


def _variables(page: Page[FoundationsSettings]) -> None:
    settings = page.settings
    wording = {key: variable.name for key, variable in VARIABLES[settings.space].items()}
    for letter in "xy" if settings.view == "joint" else "x":
        controls.select(page, settings.own(letter), letter.upper(), wording, _setter(settings.own(letter)))
    if settings.view == "joint":
        values = foundations.distribution(settings.variable("y").of, settings.sample_space)
        binding = controls.bind_segments(page, "row", values, settings.row, controls.setter("row"))
        st.segmented_control("Given that Y is", required=True, **binding)


def _flips(page: Page[FoundationsSettings]) -> None:
    def add(side: str, settings: FoundationsSettings) -> FoundationsSettings:
        return replace(settings, flips=(settings.flips + side)[:MAX_FLIPS])

    st.html(f"Flips: <b>{' '.join(page.settings.flips) or 'none yet'}</b>")
    with controls.row():
        for side in "HT":
            controls.button(
                page, f"\\+{side}", partial(add, side), disabled=len(page.settings.flips) >= MAX_FLIPS
            )
        controls.button(page, "Clear", assign(flips=""))


def _onward(page: Page[FoundationsSettings]) -> None:
    """The next view, and after the last one the hypotheses and coin pages with the same flips."""
    views = list(VIEWS)
    if later := views[views.index(page.settings.view) + 1 :]:
        controls.button(page, f"Next: {VIEWS[later[0]]}", assign(view=later[0]), type="primary", key="onward")
    else:
        weights = "1,8,1" if page.settings.prior == "fair" else "1,1,1"
        table = {"source": "coins", "biases": ",".join(COINS), "prior": weights, "flips": page.settings.flips}
        label = "**Try your own hypotheses**"
        st.page_link(script("hypotheses"), label=label, query_params=table, icon=":material/arrow_forward:")
        params = {"data": page.settings.flips or "0H,0T", "prior": "beta", "a": "1", "b": "1"}
        label = "**Now let θ be anything: the coin page**"
        st.page_link(script("coin"), label=label, query_params=params, icon=":material/arrow_forward:")
