"""The coin page's controls."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from mapmle_core.coin import Flips, column, predict, text
from mapmle_core.reading import Reading
from mapmle_ui.model_page import prior_forms
from mapmle_ui.model_page.model import Entry, NewTruth, Priors, Simulator
from mapmle_ui.state.page import Page
from mapmle_ui.text import escape, formats
from mapmle_ui.topics.coin import drawn
from mapmle_ui.topics.coin.results import written
from mapmle_ui.topics.coin.settings import FORMS, USUAL_NAMES, CoinSettings
from mapmle_ui.widgets import controls
from mapmle_ui.widgets.sliders import IMAGINARY_COUNTS, SHAPES, ZERO_TO_ONE, slider

_NAMED_PRIORS = {
    "Flat": {"prior": "beta", "a": 1.0, "b": 1.0},
    "Jeffreys": {"prior": "beta", "a": 0.5, "b": 0.5},
    "Add-one": {"prior": "beta", "a": 2.0, "b": 2.0},
    "Probably fair": {"prior": "beta", "a": 20.0, "b": 20.0},
    "Probably unfair": {"prior": "mixture", "weight": 0.5, "a": 20.0, "b": 2.0, "a2": 2.0, "b2": 20.0},
}
_CHANCES = (0.01, 0.99, 0.01)


def _as_text(settings: CoinSettings) -> str:
    flips = settings.data
    return flips.sequence if flips.ordered and flips.n <= 2_000 else f"{flips.heads}H {flips.tails}T"


def _describe(settings: CoinSettings) -> str:
    flips = settings.data
    if not flips.n:
        return "No flips yet"
    heads, tails = f"{flips.heads:,} × {settings.heads_name}", f"{flips.tails:,} × {settings.tails_name}"
    return f"{formats.counted(flips.n, 'flip')}: {heads}, {tails}"


def _use_file(settings: CoinSettings, reading: Reading[Flips]) -> CoinSettings:
    heads, tails = (escape.shortened(name, 30) for name in reading.names)
    return replace(
        settings.with_data(reading.data), heads_name=heads, tails_name=tails, own_names=settings.names
    )


def _give_back(settings: CoinSettings) -> CoinSettings:
    heads, tails = settings.own_names or settings.names
    return replace(settings, heads_name=heads, tails_name=tails, own_names=None)


def _one_more_flip(page: Page[CoinSettings]) -> None:
    def add(letter: str, settings: CoinSettings) -> CoinSettings:
        return settings.with_data(settings.known_data.then(Flips.from_sequence(letter)))

    for letter, name in zip("HT", page.settings.names, strict=True):
        label = letter if page.settings.names == USUAL_NAMES else escape.markdown(escape.shortened(name, 7))
        controls.button(page, f"\\+{label}", partial(add, letter), key=f"coin-add-{letter}")


def options(page: Page[CoinSettings]) -> None:
    def rename(field: str, settings: CoinSettings, name: str) -> CoinSettings:
        """The box may spell the flips with the old name, so it is written afresh."""
        if settings.draft is None:
            settings = replace(settings, origin=replace(settings.origin, text=None, offer=None))
        return controls.set_value(field, replace(settings, own_names=None), name)

    controls.toggle(
        page, "probe", "Probe a θ", lambda settings, on: replace(settings, probe=0.5 if on else None)
    )
    with controls.row(align="top"):
        controls.typed(page, "heads_name", "Name for heads", partial(rename, "heads_name"), width=140)
        controls.typed(page, "tails_name", "Name for tails", partial(rename, "tails_name"), width=140)


def _form(page: Page[CoinSettings]) -> None:
    if page.settings.prior == "drawn":
        prior_forms.choose(page, FORMS, CoinSettings.restated, drawn.SHAPES, "Shapes")
    else:
        prior_forms.choose(page, FORMS, CoinSettings.restated, _NAMED_PRIORS)


def _sliders(page: Page[CoinSettings]) -> None:
    if page.settings.probe is not None:
        slider(page, "probe", "Probe θ", ZERO_TO_ONE)
    if page.settings.view == "likelihood":
        return  # This chart has no prior to move.
    heads, tails = map(escape.markdown, page.settings.nouns)
    prior_sliders(page, heads, tails)


def prior_sliders(page: Page[Any], heads: str, tails: str, are_large: bool = False) -> None:
    """Where the data `are_large`, the sliders reach further, so that the prior can weigh against them."""
    shapes, imaginary, strength = SHAPES, IMAGINARY_COUNTS, (0.5, 100.0, 0.5)
    if are_large:
        shapes, imaginary, strength = (1.0, 500.0, 1.0), (0.0, 500.0, 1.0), (2.0, 1000.0, 2.0)
    match page.settings.prior:
        case "beta":
            slider(page, "a", f"a: pulls towards {heads}", shapes)
            slider(page, "b", f"b: pulls towards {tails}", shapes)
        case "mean-strength":
            slider(page, "mean", "Prior mean", _CHANCES)
            slider(page, "strength", "Strength, a + b", strength)
        case "imaginary":
            slider(page, "imaginary_heads", f"Imaginary {heads}", imaginary)
            slider(page, "imaginary_tails", f"Imaginary {tails}", imaginary)
        case "range":
            prior_forms.range_sliders(page, "θ", _CHANCES)
        case "mixture":
            for which, names in (("First", ("a", "b")), ("Second", ("a2", "b2"))):
                with st.container(horizontal=True):
                    for name in names:
                        slider(page, name, f"{which} {name[0]}", SHAPES)
            slider(page, "weight", "Weight of the first", ZERO_TO_ONE)


def _true_bias(settings: CoinSettings) -> float:
    return settings.bias if settings.simulate == "chosen" else predict.secret_bias(settings.seed)


def _choose_bias(page: Page[CoinSettings], new_truth: NewTruth[CoinSettings]) -> None:
    slider(page, "bias", "True θ", ZERO_TO_ONE, on_pick=new_truth("bias"))


ENTRY = Entry[CoinSettings](
    label="Flips, or counts",
    placeholder="HHT, or 140 of 250",
    observations="Flips",
    read=lambda settings, typed, **answers: text.read_text(typed, names=settings.names, **answers),
    as_text=_as_text,
    describe=_describe,
    empty=lambda _: Flips(0, 0),
    offer=lambda _, table, settled: column.offer(table, settled),
    use_file=_use_file,
    give_back=_give_back,
    beside=_one_more_flip,
    one_line=True,
    compared_as="outcomes",
)
PRIORS = Priors[CoinSettings](
    form=_form,
    extras=drawn.table,
    sliders=_sliders,
    describe=lambda settings: written(settings.belief),
    neutral=_NAMED_PRIORS["Flat"],
    neutral_name="a flat prior",
)
SIMULATOR = Simulator[CoinSettings](
    verb="Flip",
    truth=_choose_bias,
    secret=lambda settings: f"The true θ is {formats.plain(_true_bias(settings))}.",
    draw=lambda settings, size: predict.simulate(settings.data, _true_bias(settings), settings.seed, size),
)
