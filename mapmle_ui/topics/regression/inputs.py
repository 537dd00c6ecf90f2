"""The regression page's controls."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from mapmle_core._distributions.streams import MAX_SEED
from mapmle_core.reading import Offer, Reading
from mapmle_core.regression import columns, text
from mapmle_core.regression.data import MAX_POINTS, Points
from mapmle_core.regression.squares import MAX_DEGREE
from mapmle_ui.model_page import entry
from mapmle_ui.model_page.model import Entry, Inputs, Priors, no_controls
from mapmle_ui.model_page.settings import Origin
from mapmle_ui.state.page import Page
from mapmle_ui.text import formats, readout
from mapmle_ui.topics.regression import errors, pointing, results, solution
from mapmle_ui.topics.regression.settings import (
    MOST_WRITTEN,
    PRIORS,
    VIEWS,
    RegressionSettings,
    Sampled,
    written,
)
from mapmle_ui.widgets import controls, exports, shell, tabs, upload, worked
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
    if (
        settings.points.n
        and pointing.is_possible(settings)
        and settings.view in ("curves", "band")
        and not settings.hidden
    ):
        words += ". Drag one, or tap to add"
    return words


def _use_file(settings: RegressionSettings, reading: Reading[Points], name: str = "") -> RegressionSettings:
    """A file is never a correction of the points before it."""
    return replace(settings, data=Points()).with_data(
        reading.data, Origin(file=name, offer=Offer((), reading))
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
    ),
    priors=Priors(form=no_controls, sliders=no_controls, describe=str, neutral={}, neutral_name=""),
)


def completed(settings: RegressionSettings) -> RegressionSettings:
    return entry.completed(INPUTS, settings).suited()


def draw(page: Page[RegressionSettings], board: shell.Board) -> None:
    settings = page.settings
    page.new_problem = _new_sample if settings.is_sampled else None
    with board.data, st.container(key="points"):
        entry.box(page, INPUTS)
    with board.tools:
        controls.button(page, "New sample", _new_sample)
        upload.button(page, upload.Reader(INPUTS.entry.offer, _describe, _use_file, MAX_POINTS))
        controls.button(page, "Clear", lambda now: now.with_data(Points()), key="clear")
        with controls.popover("Options"):
            controls.exact_toggle(page)
    if not settings.hidden:
        with board.views:
            controls.switch(page, "view", "View", VIEWS, _pick_view, label_visibility="collapsed", wrap=False)
    with board.extras, controls.row(align="top"):
        controls.switch(page, "prior", "Prior on the weights", PRIORS)
        controls.typed(page, "sigma", "Noise σ", _suiting("sigma"), width=80)


def sliders(page: Page[RegressionSettings]) -> None:
    settings = page.settings
    symbol = "τ" if settings.prior == "gaussian" else "b"
    ladder(page, "width", f"Prior width {symbol}: narrower pulls the weights to 0", errors.widths(settings))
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


def _pick_view(settings: RegressionSettings, view: str) -> RegressionSettings:
    return replace(settings, view=view, degree=1 if view == "line" else settings.degree)


def _new_sample(settings: RegressionSettings) -> RegressionSettings:
    if not settings.has_truth:
        settings = replace(settings, width=None, sigma=None)
    settings = replace(
        settings, data=Sampled(), draft=None, origin=Origin(), wave=False, canvas=False, x_name="", y_name=""
    )
    return replace(settings, seed=(settings.seed + 1) % (MAX_SEED + 1), guess="", guessed=None).suited()
