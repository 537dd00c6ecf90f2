"""Sliders, which the chart follows while they are held."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import streamlit as st

from mapmle_ui.state import fields
from mapmle_ui.state.page import Page, Slider, Source
from mapmle_ui.state.settings import Edit, S, assign
from mapmle_ui.text import formats
from mapmle_ui.widgets import controls

Span = tuple[float, float, float]  # The lowest value, the highest, and the step.
SHAPES: Span = (0.1, 30.0, 0.1)
IMAGINARY_COUNTS: Span = (0.0, 30.0, 0.5)
ZERO_TO_ONE: Span = (0.0, 1.0, 0.01)
_NEAREST_RUNGS = 1e-8  # Streamlit takes options that are nearer for the same one.
_LARGEST_BOUND = 2**53  # Streamlit refuses a slider that reaches further.


def slider(
    page: Page[S],
    name: str,
    label: str,
    span: Span,
    part: int | None = None,
    on_pick: controls.OnPick[S] | None = None,
    record: Edit[S] = lambda settings: settings,
) -> None:
    """A value outside `span` widens the slider. With `part`, it moves that element of a tuple.

    An `on_pick` may change more than the chart shows, so the chart waits until such a slider is let go.
    `record` runs before and after a real move, and never for a frame.
    """
    field, value = fields.of(type(page.settings))[name], getattr(page.settings, name)
    value, widget = (value, name) if part is None else (value[part], f"{name}-{part}")
    low, high, step = _widened(f"{page.name}-{widget}", span, value)
    if max(-low, high) >= _LARGEST_BOUND:
        controls.typed(page, name, label, on_pick)
        return

    def moved(settings: S, position: float) -> S:
        if position not in (low, high):
            position = min(max(round(position / step) * step, low), high)
        new = field.parse(f"{position:.14g}")
        if part is not None:
            parts = getattr(settings, name)
            new = (*parts[:part], *new, *parts[part + 1 :])
        return (on_pick or controls.setter(name))(settings, new)

    def text(settings: S) -> str:
        now = getattr(settings, name)
        return formats.exact(now if part is None else now[part])

    def edit_at(position: float) -> Edit[S]:
        return lambda settings: moved(settings, position)

    followed = Slider(name, label, (low, high, step), value, edit_at, text, field.prior)
    if page.settings.exact:
        put = on_pick or controls.setter(name)
        controls.typed(page, name, label, lambda settings, new: record(put(record(settings), new)))
        if not on_pick:  # A downloaded page still has the slider.
            page.sliders[f"{page.name}-{widget}-{_tag(low, high, step)}"] = followed
        return
    kind = int if isinstance(step, int) and isinstance(value, int) else float
    source = Source.CHOICE if on_pick else Source.SLIDER
    binding = controls.bind(
        page,
        f"{widget}-slider-{_tag(low, high, step, kind is int)}",
        kind(value),
        lambda settings, position: record(moved(record(settings), position)),
        source,
    )
    st.session_state["slider-spans"][f"{page.name}-{widget}"] = (span, (low, high, step), binding["key"])
    if not on_pick:
        page.sliders[binding["key"]] = followed
    digits = max(4, math.ceil(math.log10(max(-low, high) / step)) + 2)
    shown = f"%.{min(digits, 15)}g"
    if 0 < low < 1e-9 * step:  # A nearly flat prior has 1e-15 where it means 0.
        shown = f"%.{max(-math.floor(math.log10(step)), 0)}f"
    st.slider(label, kind(low), kind(high), step=kind(step), format=shown, **binding)


def ladder(page: Page[S], name: str, label: str, rungs: Sequence[float]) -> None:
    """A slider over chosen values, for a setting that spans orders of magnitude."""
    # A value from a link stays among the rungs, so that they do not shift under the hand.
    kept: dict[str, list[float]] = st.session_state.setdefault("ladder-rungs", {})
    value, options = getattr(page.settings, name), kept.get(f"{page.name}-{name}", [])
    if not {*rungs, value} <= set(options):
        options = kept[f"{page.name}-{name}"] = sorted({*rungs, value})

    def rung(position: float) -> Edit[S]:
        return assign(**{name: options[min(max(round(position), 0), len(options) - 1)]})

    def moved(settings: S, new: Any) -> S:
        return replace(settings, **{name: new})

    def text(settings: S) -> str:
        return formats.plain(getattr(settings, name))

    is_prior, key = fields.of(type(page.settings))[name].prior, f"{name}-ladder-{_tag(*options)}"
    followed = Slider(name, label, (0, len(options) - 1, 1), options.index(value), rung, text, is_prior)
    if page.settings.exact or min(after - before for before, after in pairwise(options)) < _NEAREST_RUNGS:
        controls.typed(page, name, label)
        page.sliders[f"{page.name}-{key}"] = followed
        return
    binding = controls.bind(page, key, value, moved, Source.SLIDER)
    page.sliders[binding["key"]] = followed
    st.select_slider(label, options, format_func=formats.plain, **binding)


def _widened(widget: str, usual: Span, value: float) -> Span:
    """A widened span lasts while only its own slider moves, so that it does not shrink under the hand."""
    was_usual, last, key = st.session_state.setdefault("slider-spans", {}).get(widget, (None, usual, ""))
    span: Span = last if was_usual == usual and st.session_state.get(key) == value else usual
    low, high, step = span
    if low <= value <= high:
        return span
    low, high = min(low, value), max(high, value)
    return low, high, max(step, 10 ** math.floor(math.log10((high - low) / 100)))


def _tag(*bounds: float) -> str:
    """Streamlit keeps a slider's bounds with its key, so other bounds need another key."""
    return f"{abs(hash(bounds)):x}"
