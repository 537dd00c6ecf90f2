"""The regression page's controls."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from mapmle_core._distributions.streams import MAX_SEED
from mapmle_core.regression import columns, text
from mapmle_core.regression.data import MAX_POINTS, Points
from mapmle_core.regression.squares import MAX_DEGREE
from mapmle_ui.model_page import brief, entry
from mapmle_ui.model_page.model import Entry, Inputs, Priors, no_controls
from mapmle_ui.model_page.settings import Origin
from mapmle_ui.state.page import Page
from mapmle_ui.text import formats, readout
from mapmle_ui.text.report import Brief
from mapmle_ui.topics.regression import errors, pointing, results, solution
from mapmle_ui.topics.regression.settings import (
    MOST_WRITTEN,
    PRIORS,
    VIEWS,
    RegressionSettings,
    Sampled,
    written,
)
from mapmle_ui.widgets import controls, exports, shell, tabs, worked
from mapmle_ui.widgets.sliders import ladder, slider

_SIZES = (2, 3, 4, 6, 8, 10, 12, 15, 20, 30, 40, 60, 100, 150, 200, 300, 500, 1_000)


def _as_text(settings: RegressionSettings) -> str:
    if settings.points.n > MOST_WRITTEN:
        return ""
    return "\n".join(", ".join(pair) for pair in written(settings.points))


def _describe(settings: RegressionSettings) -> str:
    words = formats.counted(settings.points.n, "point")
    if settings.has_truth:
        words += " of a noisy wave"
    elif settings.x_name or settings.y_name:
        words += f" of {settings.y_name or 'y'} against {settings.x_name or 'x'}"
    return words


def _describe_with_hint(settings: RegressionSettings) -> str:
    are_shown = settings.points.n and settings.view in ("curves", "band") and not settings.hidden
    hint = ". Drag one, or tap to add" if are_shown and pointing.is_possible(settings) else ""
    return _describe(settings) + hint


def _describe_prior(settings: RegressionSettings) -> str:
    fit = settings.fit
    width = formats.plain(settings.width or settings.usual[0])
    shape = f"Gaussian with sd {width}" if settings.prior == "gaussian" else f"Laplace with scale {width}"
    return (
        f"The curve is a polynomial of degree {fit.degree}, in x scaled to run from −1 to 1. Each weight but the "
        f"intercept is {shape}, around 0. The noise is taken to have σ = {formats.plain(fit.sigma)}."
    )


INPUTS: Inputs[RegressionSettings] = Inputs(
    settings=RegressionSettings,
    examples={},
    entry=Entry(
        label="Points, as x and y",
        placeholder="1, 2.5\n2, 4.1",
        observations="Points",
        read=lambda _, typed, **answers: text.parse(typed, **answers),
        as_text=_as_text,
        describe=_describe,
        empty=lambda _: Points(),
        offer=lambda _, table, answers: columns.offer(table, answers),
        most_rows=MAX_POINTS,
    ),
    priors=Priors(
        form=no_controls, sliders=no_controls, describe=_describe_prior, neutral={}, neutral_name=""
    ),
)


def completed(settings: RegressionSettings) -> RegressionSettings:
    return entry.completed(INPUTS, settings).suited()


def report(settings: RegressionSettings) -> Brief:
    points = replace(settings, data=settings.points, wave=settings.has_truth)
    return brief.of(INPUTS, points, "Which curve fits these points?")


def draw(page: Page[RegressionSettings], board: shell.Board) -> None:
    settings = page.settings
    page.new_problem = _new_problem if settings.has_truth else None
    with board.data, st.container(key="points"):
        entry.box(page, replace(INPUTS, entry=replace(INPUTS.entry, describe=_describe_with_hint)))
    with board.tools:
        controls.button(page, "New sample", _new_sample)
        entry.tools(page, INPUTS)
        with controls.popover("Options"):
            controls.exact_toggle(page)
    shell.view_switch(page, board, VIEWS)
    with board.extras, controls.row(align="top"):
        controls.switch(page, "prior", "Prior on the weights", PRIORS)
        digits = len(formats.exact(settings.sigma or 0))  # A field that is too narrow would hide some.
        controls.typed(page, "sigma", "Noise σ", _suiting("sigma"), width=max(80, 40 + 10 * digits))


def sliders(page: Page[RegressionSettings]) -> None:
    settings = page.settings
    symbol = "τ" if settings.prior == "gaussian" else "b"
    ladder(page, "width", f"Prior width {symbol}: narrower pulls the weights to 0", errors.widths(settings))
    if settings.view != "line":
        slider(page, "degree", "Degree of the polynomial", (0, MAX_DEGREE, 1))
    if settings.is_sampled:
        ladder(page, "n", "Points in the sample", _SIZES)


def tab(page: Page[RegressionSettings]) -> Callable[[], None]:
    def numbers() -> None:
        st.html(
            exports.as_table(results.quantities(page.settings)) + readout.small(errors.method(page.settings))
        )

    bodies = {
        "numbers": numbers,
        "solution": lambda: worked.show(solution.steps(page.settings)),
        "export": lambda: exports.tab(page, results.quantities, results.snippet),
    }
    return tabs.draw(page, bodies)


def _suiting(name: str) -> controls.OnPick[RegressionSettings]:
    """An empty field asks for the value that suits the points."""
    return lambda settings, value: controls.set_value(name, settings, value).suited()


def _new_sample(settings: RegressionSettings, step: int = 1) -> RegressionSettings:
    """Another sample of the wave keeps the width and σ, so that the two can be compared."""
    if not settings.has_truth:
        settings = entry.for_other_data(INPUTS, settings)
    settings = replace(
        settings, data=Sampled(), draft=None, origin=Origin(), wave=False, x_name="", y_name=""
    )
    return replace(settings, seed=(settings.seed + step) % (MAX_SEED + 1), guess="", guessed=None).suited()


def _new_problem(settings: RegressionSettings) -> RegressionSettings:
    """The card finds a step's new numbers again from `problem`, to mark an answer by them."""
    problem = settings.problem % MAX_SEED + 1
    return replace(_new_sample(settings, problem), problem=problem, answers="hidden")
