"""Streamlit's widgets, each showing one value of a State and reporting edits to it."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

import streamlit as st

from mapmle_core import InputError
from mapmle_ui.state.page import State
from mapmle_ui.text import escape, formats

OnPick = Callable[[Any], None]


def bind(state: State, name: str, shown: Any, on_pick: OnPick) -> dict[str, Any]:
    """The `key` and `on_change` that make any widget show `shown` and hand its edits to `on_pick`."""
    key = f"{state.page}-{name}"
    # Assigning an unchanged value would pull the widget out from under the visitor's hand.
    if key not in st.session_state or st.session_state[key] != shown:
        st.session_state[key] = shown

    def changed() -> None:
        state.touch()
        on_pick(st.session_state[key])

    return {"key": key, "on_change": changed}


def _bind_value(state: State, key: str, on_pick: OnPick | None = None) -> dict[str, Any]:
    return bind(state, key, state[key], on_pick or (lambda value: state.update(**{key: value})))


def error(problem: object) -> None:
    st.error(escape.markdown(str(problem)))


def button(state: State, label: str, action: Callable[[], object] = lambda: None, **options: Any) -> bool:
    def clicked() -> None:
        state.touch()
        try:
            action()
        except InputError as problem:
            state.notices = [str(problem)]

    return st.button(label, on_click=clicked, **options)


def select(
    state: State,
    key: str,
    label: str,
    names: Mapping[Any, str],
    on_pick: OnPick | None = None,
    **options: Any,
) -> None:
    """A drop-down list. `names` gives each value's wording, as plain text."""
    st.selectbox(
        label, list(names), format_func=names.__getitem__, **options, **_bind_value(state, key, on_pick)
    )


def switch(
    state: State,
    key: str,
    label: str,
    names: Mapping[Any, str],
    on_pick: OnPick | None = None,
    **options: Any,
) -> None:
    """A few choices side by side. `names` gives each value's wording, as Markdown."""
    binding = _bind_value(state, key, on_pick)
    st.segmented_control(
        label, list(names), required=True, format_func=names.__getitem__, **options, **binding
    )


def view_switch(state: State, views: Mapping[str, str]) -> None:
    """What the chart shows. Most views give answers away, so there is no choice while those are hidden."""
    if not state.hidden:
        switch(state, "view", "View", views, label_visibility="collapsed")


def toggle(state: State, key: str, label: str, on: Any = True, off: Any = False, **options: Any) -> None:
    """Switches `key` between `off` and `on`."""
    is_on = state[key] is not off if off is None else state[key] != off
    binding = bind(state, f"{key}-on", is_on, lambda now: state.update(**{key: on if now else off}))
    st.toggle(label, **options, **binding)


def typed(
    state: State,
    key: str,
    label: str,
    on_pick: OnPick | None = None,
    parse: Callable[[str], Any] | None = None,
    **options: Any,
) -> None:
    """A value typed as in a link, or as `parse` reads it. Refused text stays in place, with the reason."""
    field, name = state.fields[key], f"{key}-typed"
    spelled = next((spelling.text for spelling in field.spell(state[key])), "")
    refusals: dict[str, tuple[str, str, str]] = state.memo("refusals", None, dict)

    def read(text: str) -> None:
        refusals.pop(key, None)
        try:
            value = None if field.default is None and not text.strip() else (parse or field.parse)(text)
        except InputError as problem:
            refusals[key] = (spelled, text, f"{problem} The page still uses {spelled[:40] or 'no value'}.")
        else:
            on_pick(value) if on_pick else state.update(**{key: value})

    if key in refusals and refusals[key][0] != spelled:
        del refusals[key]
    st.text_input(
        label, **options, **bind(state, name, refusals[key][1] if key in refusals else spelled, read)
    )
    if key in refusals:
        error(refusals[key][2])


def slider(
    state: State,
    key: str,
    label: str,
    low: float,
    high: float,
    step: float,
    help: str | None = None,
    part: int | None = None,
) -> None:
    """A slider that the chart follows while it is held. A value outside `low` to `high` widens it.

    With `part`, the setting is a tuple and the slider moves that element.
    """
    value, name = (state[key], key) if part is None else (state[key][part], f"{key}-{part}")
    # A widened range is kept, so that it does not shrink under the hand that drags back.
    span: list[float] = state.memo(f"{name}-span", (low, high, step, state.loads), lambda: [low, high, step])
    if not span[0] <= value <= span[1]:
        span[:] = _widened(value, low, high, step)
    low, high, step = span

    def meaning(position: float) -> Any:
        snapped = position if position in (low, high) else min(max(round(position / step) * step, low), high)
        new = state.fields[key].parse(f"{snapped:.14g}")
        return new if part is None else (*state[key][:part], *new, *state[key][part + 1 :])

    if state["exact"] or max(-low, high) >= 2**53:  # Streamlit refuses larger bounds
        typed(state, key, label, help=help)
        return
    kind = int if isinstance(step, int) and isinstance(value, int) else float
    name = f"{name}-slider-{abs(hash((low, high, step, kind is int))):x}"
    binding = bind(state, name, kind(value), lambda position: _commit(state, key, meaning, position))
    state.sliders[binding["key"]] = (key, meaning)
    digits = max(4, math.ceil(math.log10(max(-low, high) / step)) + 2)
    st.slider(
        label, kind(low), kind(high), step=kind(step), format=f"%.{min(digits, 15)}g", help=help, **binding
    )


def ladder(state: State, key: str, label: str, rungs: Sequence[float], help: str | None = None) -> None:
    """A slider over chosen values, for a setting that spans orders of magnitude."""
    if state["exact"]:
        typed(state, key, label, help=help)
        return
    options: list[float] = state.memo(f"{key}-rungs", tuple(rungs), lambda: list(rungs))
    if state[key] not in options:
        options[:] = sorted({*rungs, state[key]})

    def meaning(position: float) -> Any:
        return options[min(max(round(position), 0), len(options) - 1)]

    name = f"{key}-ladder-{abs(hash(tuple(options))):x}"
    binding = bind(state, name, state[key], lambda value: state.update(**{key: value}))
    state.sliders[binding["key"]] = (key, meaning)
    st.select_slider(label, list(options), format_func=formats.plain, help=help, **binding)


def _commit(state: State, key: str, meaning: Callable[[float], Any], position: float) -> None:
    try:
        state.update(**{key: meaning(position)})
    except InputError as problem:
        state.notices = [f"That value of “{key}” was not used. {problem}"]


def _widened(value: float, low: float, high: float, step: float) -> list[float]:
    low, high = min(low, value), max(high, value)
    return [low, high, max(step, 10 ** math.floor(math.log10((high - low) / 100)))]


def row(key: str | None = None, align: Literal["top", "center", "bottom"] = "center") -> Any:
    """A line of small controls that wraps on a phone."""
    return st.container(horizontal=True, vertical_alignment=align, gap="xsmall", key=key)
