"""The controls that every model has beyond its first screen: pin, trail, interval and the simulator."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from mapmle_core import InputError
from mapmle_core._distributions.streams import MAX_SEED
from mapmle_ui.model_page.model import Model
from mapmle_ui.model_page.settings import M
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import assign
from mapmle_ui.text import readout
from mapmle_ui.widgets import controls

_MOST_IN_A_PROBLEM = 1_000


def menu(page: Page[M], model: Model[M]) -> None:
    def pin(settings: M, on: bool) -> M:
        return replace(settings, pin=settings.as_pin if on else "")

    def trail(settings: M, on: bool) -> M:
        """The trail is drawn among the curves, so asking for it goes there."""
        return replace(settings, trail=on, view=next(iter(model.views)) if on else settings.view)

    def simulate(settings: M, on: bool) -> M:
        """Simulated data never mix with real ones, and never cost the visitor theirs."""
        if on:
            return replace(settings, simulate="chosen", awaits_draw=True, secret_told=False)
        if (kept := settings.set_aside) and not settings.own_data:
            settings = settings.with_data(kept.data, kept.origin)
            settings = replace(settings, draft=kept.draft, own_data=kept.own_data)
        return replace(settings, simulate="", awaits_draw=False, set_aside=None)

    def above(settings: M, value: float | None) -> M:
        """The chance is shaded under the curves, so asking for it goes there."""
        view = settings.view if value is None else next(iter(model.views))
        return replace(settings, above=value, view=view)

    with controls.popover("Options"):
        hint = "A threshold, or click the chart"
        controls.typed(page, "above", "How likely is it above…?", above, placeholder=hint)
        controls.toggle(page, "pin", "Pin this prior, to compare it with the next", pin)
        controls.toggle(page, "trail", "Show a trail of earlier posteriors", trail)
        controls.toggle(page, "label_mean", "Label the posterior mean")
        controls.toggle(page, "simulate", "Simulate data", simulate)
        controls.exact_toggle(page)
        model.options(page)


def interval(page: Page[M]) -> None:
    with controls.row(align="top"):
        kinds = {"hdi": "Highest density (HDI)", "equal-tailed": "Equal-tailed"}
        controls.switch(page, "interval", "Credible interval", kinds)
        controls.typed(page, "mass", "Mass, such as 95%", width=170)
    words = (
        "The HDI holds the likeliest values. The equal-tailed interval leaves the same chance on each side."
    )
    st.html(readout.small(words))


def simulator(page: Page[M], model: Model[M]) -> None:
    """Buttons that draw more data, from a truth that is chosen or secret."""
    settings, simulator = page.settings, model.simulator
    if not settings.simulate:
        return

    def draw(size: int, now: M) -> M:
        if _are_real(now):
            now = _emptied(model, now)
        return now.with_data(simulator.draw(replace(now, data=now.known_data), size))

    new_truth = partial(_new_truth, model)
    with st.container(border=True, gap="xsmall"):
        with controls.row():
            for size in (1, 10, 100):
                controls.button(page, f"{simulator.verb} {size}", partial(draw, size))
        with controls.row(align="top"):
            kinds = {"chosen": "Chosen", "secret": "Secret"}
            controls.switch(page, "simulate", "The truth is", kinds, new_truth("simulate"))
            controls.typed(page, "seed", "Seed", new_truth("seed"), width=90)
        if settings.simulate == "chosen":
            simulator.truth(page, new_truth)
        elif not settings.secret_told:
            controls.button(page, "Tell the secret", assign(secret_told=True), type="tertiary")
        else:
            try:
                st.text(simulator.secret(settings))
            except InputError as problem:
                controls.error(problem)
        words = "A new truth or seed starts the data afresh."
        if _are_real(settings) and settings.data.n:
            words = "Simulated data will take the place of these, until you switch the simulator off."
        elif settings.set_aside:
            words += " Switch the simulator off to get your own back."
        st.html(readout.small(words))


def new_problem(model: Model[M], settings: M) -> M:
    """Fresh data under the same prior, about as many as before. `problem` is their seed."""
    seed = (settings.problem + 1) % MAX_SEED
    size = min(max(settings.data.n, 3), _MOST_IN_A_PROBLEM)
    if model.simulator.like:
        data = model.simulator.like(settings, seed, size)
    else:
        blank = settings.with_data(model.entry.empty(settings))
        data = model.simulator.draw(replace(blank, simulate="secret", seed=seed), size)
    return replace(settings.with_data(data), problem=seed, answers="hidden")


def _new_truth(model: Model[M], name: str) -> Callable[[M, Any], M]:
    """Data that came from one truth would mislead under another, so a change of `name` clears them."""

    def changed(settings: M, value: Any) -> M:
        settings = replace(settings, **{name: value}, secret_told=False)
        return settings if _are_real(settings) else _emptied(model, settings)

    return changed


def _are_real(settings: M) -> bool:
    return settings.own_data or settings.awaits_draw


def _emptied(model: Model[M], settings: M) -> M:
    if _are_real(settings) and (settings.data.n or settings.draft):
        settings = replace(settings, set_aside=replace(settings, set_aside=None))
    return replace(settings.with_data(model.entry.empty(settings)), own_data=False, awaits_draw=False)
