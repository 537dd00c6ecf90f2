"""Settings that the model pages share: the interval, a pinned prior, and simulated data."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import streamlit as st

from mapmle_core import InputError, checks
from mapmle_core._distributions.streams import MAX_SEED
from mapmle_ui.state import fields
from mapmle_ui.state.fields import Field
from mapmle_ui.state.page import State
from mapmle_ui.text import readout
from mapmle_ui.widgets import controls

T = TypeVar("T")
_SIMULATING = fields.only("simulate", "chosen", "secret")


def shared_fields(own: Mapping[str, Field]) -> dict[str, Field]:
    """A model page's own fields, followed by the shared ones."""

    def read_pin(text: str) -> tuple[tuple[str, Any], ...]:
        pairs = [part.partition(":")[::2] for part in text.split(";")]
        for key, _ in pairs:
            checks.choice("Each name in it", key, [name for name, field in own.items() if field.is_prior])
        return tuple((key, own[key].parse(value)) for key, value in pairs)

    def write_pin(pin: tuple[tuple[str, Any], ...]) -> str:
        return ";".join(f"{key}:{own[key].spell(value)[0].text}" for key, value in pin)

    return {
        **own,
        "interval": fields.choice("hdi", ("hdi", "equal-tailed")),
        "mass": fields.number(0.95, 1e-6, 1 - 1e-9),
        "pin": fields.simple(None, read_pin, write_pin, fields.always, False),
        "trail": fields.flag(),
        "simulate": fields.choice(None, ("chosen", "secret")),
        "seed": fields.count(1, 0, MAX_SEED, when=_SIMULATING),
        "told": fields.local(False),
    }


def pinned(state: State) -> State | None:
    """The page as it would be under the pinned prior."""
    return state.having(**dict(state["pin"])) if state["pin"] else None


def pinned_fit(state: State, fit: Callable[[State], T]) -> tuple[T | None, str]:
    """`fit` under the pinned prior, if there is one; or else a sentence on why that prior can't be used."""
    other = pinned(state)
    try:
        return fit(other) if other else None, ""
    except InputError as problem:
        return None, f"The pinned prior (“pin”) is not drawn. {problem}"


def switches(state: State, curves_view: str) -> None:
    """The shared part of the Options menu. The trail shows in `curves_view`, so asking for it goes there."""

    def pin(on: bool) -> None:
        state.update(pin=tuple(state.prior_values.items()) if on else None)

    def trail(on: bool) -> None:
        state.update(trail=on, view=curves_view if on else state["view"])

    st.toggle(
        "Pin this prior, to compare it with the next", **controls.bind(state, "pin", bool(state["pin"]), pin)
    )
    st.toggle("Show a trail of earlier posteriors", **controls.bind(state, "trail", state["trail"], trail))
    controls.toggle(state, "simulate", "Simulate data", on="chosen", off=None)
    controls.toggle(state, "exact", "Type numbers in place of sliders")


def interval(state: State) -> None:
    with controls.row(align="top"):
        controls.switch(
            state,
            "interval",
            "Credible interval",
            {"hdi": "Highest density (HDI)", "equal-tailed": "Equal-tailed"},
        )
        controls.typed(state, "mass", "Mass, between 0 and 1", width=170)
    st.html(
        readout.small(
            "The posterior gives this chance to the interval. The HDI holds the likeliest values; "
            "the equal-tailed one leaves the same chance on each side."
        )
    )


def simulator(
    state: State, verb: str, truth: Callable[[], None], secret: Callable[[], str], draw: Callable[[int], None]
) -> None:
    """Buttons that draw more data. `truth` shows the controls of a chosen truth; `secret` tells a secret one."""
    if not state["simulate"]:
        return
    with st.container(border=True, gap="xsmall"):
        with controls.row():
            for size in (1, 10, 100):

                def add(size: int = size) -> None:
                    draw(size)

                controls.button(state, f"{verb} {size}", add, disabled=state["unread"])
        with controls.row(align="top"):
            names = {"chosen": "Chosen", "secret": "Secret"}
            controls.switch(
                state, "simulate", "The truth is", names, lambda mode: state.update(simulate=mode, told=False)
            )
            controls.typed(state, "seed", "Seed", lambda seed: state.update(seed=seed, told=False), width=90)
        if state["simulate"] == "chosen":
            truth()
        elif state["told"]:
            try:
                st.text(secret())
            except InputError as problem:
                controls.error(problem)
        else:
            controls.button(state, "Tell the secret", lambda: state.update(told=True), type="tertiary")
