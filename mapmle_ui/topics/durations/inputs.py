"""The durations page's controls for the prior, the prediction and the simulator."""

import math
from dataclasses import astuple
from typing import Any

import streamlit as st

from mapmle_core.durations import Durations, scales, simulation
from mapmle_core.durations.data import Summary
from mapmle_core.results import defined
from mapmle_ui.model_page import prior_forms
from mapmle_ui.model_page.model import NewTruth, Priors, Simulator
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import with_computed
from mapmle_ui.text import formats, readout
from mapmle_ui.topics.durations import edits
from mapmle_ui.topics.durations.settings import FORMS, NIG, DurationsSettings
from mapmle_ui.widgets import controls, sliders

_SYMBOLS = {"sigma": "σ", "kappa": "κ", "alpha": "α", "beta": "β"}
_ABOUT_SIGMA = {
    "known-sigma": "The spread σ is taken as known. Only the mean μ is estimated.",
    "free-sigma": "The spread σ is estimated along with the mean μ, under a flat prior on σ.",
    NIG: "The spread σ is estimated along with the mean μ: a Normal-inverse-gamma prior.",
    "typical": "As if you had seen some values, 8 in 10 of them in this range. σ is estimated along with μ.",
    "reference": "The spread σ is estimated along with the mean μ, under the prior 1/σ².",
}


def prior_sliders(page: Page[Any], settings: DurationsSettings) -> None:
    """The sliders for the form of prior in `settings`, with spans that suit its data."""
    form = settings.prior
    ranges = scales.ranges(settings.usable_data, settings.family)
    items = f"{settings.item}s"
    of_mu = settings.titled("Prior mean of μ")
    if settings.family == "lognormal":
        of_mu = f"Prior mean of μ ({settings.with_unit('log')})"

    def slider(name: str, label: str, span: scales.Range) -> None:
        low, high, step = map(float, astuple(span))
        sliders.slider(page, name, label, (low, high, step))

    if form == "typical":
        with st.container(horizontal=True):
            slider("low", settings.titled("From"), ranges.time)
            slider("high", settings.titled("to"), ranges.time)
        slider("worth", f"That belief is worth this many {items}", scales.Range(0.5, 50, 0.5))
    elif form != "reference":
        slider("mean", of_mu, ranges.mean)
    if form in ("known-sigma", "free-sigma"):
        slider("sd", "Prior sd of μ: how unsure you are", ranges.sd)
    if form == "known-sigma":
        slider("sigma", f"Known σ: how much {items} vary", ranges.sigma)
    if form == NIG:
        slider("kappa", f"κ: that guess is worth this many {items}", ranges.kappa)
        with st.container(horizontal=True):
            slider("alpha", "α: shape of σ²", ranges.alpha)
            slider("beta", "β: scale of σ²", ranges.beta)


def _extras(page: Page[DurationsSettings]) -> None:
    def sigma_from_data(settings: DurationsSettings) -> DurationsSettings:
        sigma = defined(scales.sigma_from_data(settings.counted_data, settings.family))
        return with_computed(settings, {"sigma": sigma})

    settings = page.settings
    with controls.row():
        families = {"normal": "Normal", "lognormal": "Log-normal"}
        controls.switch(page, "family", "Family", families, edits.in_family, label_visibility="collapsed")
        if settings.prior == "known-sigma" and not settings.hidden:
            controls.button(page, "σ from data", sigma_from_data)
    on_logs = f" μ and σ describe the log of a {settings.quantity}." if settings.family == "lognormal" else ""
    st.html(readout.small(_ABOUT_SIGMA[settings.prior] + on_logs))


def _describe_prior(settings: DurationsSettings) -> str:
    if settings.prior == "reference":
        return FORMS["reference"]
    if settings.prior == "typical":
        span = settings.with_unit(f"{formats.plain(settings.low)} to {formats.plain(settings.high)}")
        items = f"{settings.item}s"
        return f"8 in 10 {items} lie from {span}, with the weight of {formats.plain(settings.worth)} {items}"
    values = ", ".join(
        f"{_SYMBOLS.get(name, name)} {formats.plain(value)}"
        for name, value in settings.prior_values.items()
        if name != "prior"
    )
    unit = settings.with_unit("log") if settings.family == "lognormal" else settings.symbol
    return f"{FORMS[settings.prior]}: {values}" + (f" (μ and σ in {unit})" if unit else "")


def _choose_truth(page: Page[DurationsSettings], new_truth: NewTruth[DurationsSettings]) -> None:
    with controls.row(align="top"):
        controls.typed(page, "true_mean", "True μ", new_truth("true_mean"), width=120)
        controls.typed(page, "true_sigma", "True σ", new_truth("true_sigma"), width=120)


def _draw(settings: DurationsSettings, size: int) -> Durations:
    return simulation.simulate(settings.data, *edits.truth(settings), settings.family, settings.seed, size)


def _like(settings: DurationsSettings, seed: int, size: int) -> Durations:
    """Positive durations around these, rounded so that a student can work with them by hand."""
    if not settings.are_times or isinstance(settings.data, Summary):
        return _values_like(settings, seed, size)
    logs = settings.data.log_moments
    mu, sigma = (logs.mean, math.sqrt(logs.squares / logs.n)) if logs and logs.n else (0.0, 0.0)
    unfinished = min(len(settings.data.unfinished), size)
    draws = simulation.draw_durations(mu, min(max(sigma, 0.15), 0.6), "lognormal", seed, 0, size + unfinished)
    times = [float(f"{draw:.2g}") for draw in draws]
    return Durations.from_values(times[:size], times[size:])


def _values_like(settings: DurationsSettings, seed: int, size: int) -> Durations:
    """Values with about the same mean and spread. A summary is followed by a summary."""
    data = settings.data.moments_for(settings.family)
    sigma = math.sqrt(data.squares / data.n) if data.squares else settings.sigma
    draws = simulation.draw_durations(data.mean, sigma, settings.family, seed, 0, size)
    decimals = 1 - math.floor(math.log10(float(draws.std()) or 1))
    if not isinstance(settings.data, Summary):
        return Durations.from_values(draws.round(decimals))
    sd = None if settings.data.sd is None else round(float(draws.std(ddof=1)), decimals + 1)
    return Durations.from_summary(data.n, round(float(draws.mean()), decimals + 1), sd)


PRIORS = Priors[DurationsSettings](
    form=lambda page: prior_forms.choose(page, FORMS, edits.starting_values),
    sliders=lambda page: prior_sliders(page, page.settings),
    extras=_extras,
    describe=_describe_prior,
    neutral={"prior": "reference"},
    neutral_name="a prior with no opinion",
)
SIMULATOR = Simulator[DurationsSettings](
    truth=_choose_truth,
    secret=lambda settings: "The true μ is {:g} and σ is {:g}.".format(*edits.truth(settings)),
    draw=_draw,
    like=_like,
)
