"""The page's controls."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from mapmle_core import InputError, checks
from mapmle_core.coin import Flips, column
from mapmle_core.coin import text as flips_text
from mapmle_core.durations import measurements
from mapmle_core.durations import text as numbers_text
from mapmle_core.likelihood import scales
from mapmle_core.likelihood.data import Sample
from mapmle_core.likelihood.families import FAMILIES
from mapmle_core.likelihood.score import Problem
from mapmle_core.reading import Reading
from mapmle_ui.lesson import card
from mapmle_ui.model_page import entry
from mapmle_ui.model_page.model import Entry, Inputs, Priors, no_controls
from mapmle_ui.state import fields
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import with_computed, with_notice
from mapmle_ui.text import formats, readout
from mapmle_ui.topics.likelihood import climbing
from mapmle_ui.topics.likelihood.data_panel import MOST_STEMS
from mapmle_ui.topics.likelihood.examples import EXAMPLES
from mapmle_ui.topics.likelihood.settings import MOST_LISTED, MOST_TRIED, LikelihoodSettings
from mapmle_ui.widgets import controls, shell
from mapmle_ui.widgets.sliders import Span, ladder, slider

_FROM_ONE: Span = (1.0, 30.0, 0.5)


def _as_sample(reading: Reading[Any]) -> Reading[Sample]:
    convert: Callable[[Any], Sample] = (
        Sample.of_flips if isinstance(reading.data, Flips) else Sample.of_durations
    )
    return replace(reading, data=convert(reading.data))


def _read(settings: LikelihoodSettings, text: str, **answers: Any) -> Reading[Sample]:
    if settings.family == "coin":
        return _as_sample(flips_text.read_text(text, **answers))
    return _as_sample(numbers_text.read_text(text, unit=numbers_text.NO_UNIT, **answers))


def _use_file(settings: LikelihoodSettings, reading: Reading[Any]) -> LikelihoodSettings:
    settings = settings.with_data(_as_sample(reading).data)
    if not settings.data.are_flips:
        return settings
    heads, tails = map(checks.quoted, reading.names)
    return with_notice(settings, f"Here heads stands for {heads}, and tails for {tails}.")


def _as_text(settings: LikelihoodSettings) -> str:
    data = settings.data
    if data.are_flips:
        flips = data.flips
        return flips.sequence if flips.ordered and data.n <= MOST_LISTED else f"{flips.heads}H {flips.tails}T"
    return ", ".join(map(formats.exact, data.values)) if data.n <= MOST_LISTED else ""


def _describe(settings: LikelihoodSettings) -> str:
    data, example = settings.data, EXAMPLES[settings.family]
    if not data.n:
        return "No data yet"
    if data == example.data:
        return example.title
    if data.are_flips:
        return f"{formats.counted(data.flips.heads, 'head')} in {formats.counted(data.n, 'flip')}"
    least, most = map(formats.plain, data.tally.values[[0, -1]])
    return f"{formats.counted(data.n, 'value')}, from {least} to {most}"


def _describe_prior(settings: LikelihoodSettings) -> str:
    problem = settings.objective
    if problem.prior is None:
        return "None"
    kind = problem.family.prior
    numbers = ", ".join(
        f"{key} {formats.plain(value)}" for key, value in zip(kind.keys, problem.prior, strict=True)
    )
    return f"{kind.name}({numbers}) on {problem.family.symbols[0]}"


def _family(page: Page[LikelihoodSettings]) -> None:
    def change(settings: LikelihoodSettings, family: str) -> LikelihoodSettings:
        """Text that the last family couldn't read may suit this one."""
        settings = settings.with_family(family)
        return settings if settings.draft is None else entry.typed(INPUTS, settings, settings.draft)

    names = {key: family.name for key, family in FAMILIES.items()}
    controls.select(page, "family", "Family", names, change, **(controls.BESIDE_BOX | {"width": 150}))


INPUTS = Inputs[LikelihoodSettings](
    settings=LikelihoodSettings,
    examples={
        f"{FAMILIES[key].name}: {each.title.lower()}": f"family={key}" for key, each in EXAMPLES.items()
    },
    entry=Entry(
        label="Data",
        placeholder="HHT, or 2, 3, 1",
        observations="Observations",
        read=_read,
        as_text=_as_text,
        describe=_describe,
        empty=lambda _: Sample.of([]),
        offer=lambda now, table, settled: (column if now.family == "coin" else measurements).offer(
            table, settled
        ),
        use_file=_use_file,
        beside=_family,
        one_line=True,
    ),
    priors=Priors(
        form=no_controls,
        sliders=no_controls,
        describe=_describe_prior,
        neutral={"prior": False},
        neutral_name="no prior",
    ),
)


def draw(page: Page[LikelihoodSettings], board: shell.Board) -> None:
    with board.data:
        entry.box(page, INPUTS)
    with board.tools:
        entry.tools(page, INPUTS)
        with controls.popover("Options"):
            controls.exact_toggle(page)
    if page.settings.family != "normal":
        with board.views:
            views = {"product": "Likelihood", "log": "Its log"}
            controls.switch(page, "view", "View", views, label_visibility="collapsed", wrap=False)


def sliders(page: Page[LikelihoodSettings]) -> None:
    settings = page.settings
    try:
        problem = settings.objective
        spans = scales.spans(problem)
    except InputError:
        return  # The chart says why.
    for key, label, span in zip(settings.keys, EXAMPLES[settings.family].sliders, spans, strict=True):
        slider(page, key, label, span, record=LikelihoodSettings.passing)
    if settings.path:
        power = round(math.log10(scales.step_size(problem)))
        rungs = [float(f"{digit}e{each}") for each in range(power - 2, power + 2) for digit in (1, 2, 5)]
        ladder(page, "climb", "Step size", rungs)
    folded = card.folded_places(page)  # A lesson step offers the prior as "form", and climbing as "extras".
    with controls.row("moves"):
        if "form" not in folded:
            controls.toggle(page, "prior", "Add a prior")
        if "extras" not in folded:
            controls.button(page, "Climb", climbing.climb, key="climb")
        if not (settings.hidden or settings.step or settings.question):
            _reveal(page)
    if settings.prior and not folded:
        _prior_sliders(page, Problem(problem.family, problem.data))
    if not (settings.step or settings.hidden) and (note := _note(problem)):
        st.html(readout.small(note))


def _reveal(page: Page[LikelihoodSettings]) -> None:
    def reveal(now: LikelihoodSettings) -> LikelihoodSettings:
        return replace(now.passing(), answers="shown")

    if page.settings.revealed:
        controls.button(page, "Start again", LikelihoodSettings.afresh, key="again")
    else:
        controls.button(page, "Reveal", reveal, type="primary", key="reveal")


def _prior_sliders(page: Page[LikelihoodSettings], problem: Problem) -> None:
    spans, kind = scales.spans(problem), problem.family.prior
    unit = 10.0 ** round(math.log10(3 / (spans[0][1] - spans[0][0])))
    own = {"rate": (unit / 10, 10 * unit, unit / 10), "mean": spans[0], "minimum": spans[0], "sd": spans[-1]}
    with st.container(horizontal=True, key="prior-sliders"):
        for key in kind.keys:
            slider(page, key, f"{kind.name} prior: {key}", own.get(key, _FROM_ONE))


def _note(problem: Problem) -> str:
    """What puzzles a newcomer. For a few flips, that is why the coin's own page gives a larger likelihood."""
    data = problem.data
    if data.n > MOST_STEMS:
        return "The grey bars are the data, and the model is drawn over them in orange."
    if not problem.family.is_discrete:
        return "Each factor is a density, a chance per unit, so it can exceed 1."
    if not (data.are_flips and 0 < data.total < data.n <= 12):
        return ""
    orders = math.comb(data.n, int(data.total))
    return (
        f"A fair coin gives these flips, in this order, a chance of 1/{2**data.n:,}. As a count they have {orders} "
        f"orders, so {formats.rounded(orders / 2**data.n, 3)}. That factor is the same for every θ, and moves no peak."
    )


def picked(settings: LikelihoodSettings, report: str) -> LikelihoodSettings:
    """static/trail.js reports "passed:" and "to:" with values; points.js an index, a place and the axis's width."""
    kind, _, values = report.rpartition(":")
    checks.count("The number of values", values.count(",") + 1, high=8 * MOST_TRIED)
    numbers = [fields.read_number(value) for value in values.split(",")]
    if kind == "passed":
        return settings.passing(settings.as_points(numbers))
    if kind == "to":
        points = settings.as_points(numbers)
    else:
        on_steps = zip(numbers[1:3], scales.spans(settings.objective), strict=False)
        points = [tuple(round(value / step) * step for value, (_, _, step) in on_steps)]
    if len(points[-1]) != len(settings.keys) or settings.objective.outside(points[-1]):
        return settings
    return with_computed(settings.passing(points), dict(zip(settings.keys, points[-1], strict=True)))
