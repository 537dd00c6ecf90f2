"""Streamlit's widgets, each showing a setting of a page and asking for edits to it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from typing import Any, Literal, TypeAlias

import streamlit as st

from mapmle_core import InputError
from mapmle_ui.state import fields, revisions
from mapmle_ui.state.page import Page, Source
from mapmle_ui.state.settings import Edit, Refusal, S
from mapmle_ui.text import escape

# The settings after a control has been given a value.
OnPick: TypeAlias = Callable[[S, Any], S]
BESIDE_BOX: dict[str, Any] = {"label_visibility": "collapsed", "width": 118}
_in_popover = ContextVar("in_popover", default=False)
_in_dialog = ContextVar("in_dialog", default=False)


def set_value(name: str, settings: S, value: Any) -> S:
    return replace(settings, **{name: value})


def setter(name: str) -> OnPick[S]:
    return partial(set_value, name)


def bind(
    page: Page[S], name: str, shown: object, on_pick: OnPick[S], source: Source = Source.CHOICE
) -> dict[str, Any]:
    """The arguments that make a text field, slider or toggle show `shown`, and turn its changes into edits.

    Streamlit sends an assigned value only once. A widget that loads later, as on a slow line, starts from
    its default and sends that back as an edit. So the default is `shown` too.
    """
    return {"value": shown, **bind_key(page, name, shown, on_pick, source)}


def bind_list(
    page: Page[S], name: str, choices: Iterable[Any], shown: object, on_pick: OnPick[S]
) -> dict[str, Any]:
    """Like `bind`, for `st.selectbox` and `st.radio`."""
    options = list(choices)
    index = options.index(shown) if shown in options else None
    return {"options": options, "index": index, **bind_key(page, name, shown, on_pick)}


def bind_segments(
    page: Page[S], name: str, choices: Iterable[Any], shown: object, on_pick: OnPick[S]
) -> dict[str, Any]:
    """Like `bind`, for `st.segmented_control`. If `shown` is not among the choices, none is chosen."""
    options = list(choices)
    chosen = shown if shown in options else None
    return {"options": options, "default": chosen, **bind_key(page, name, chosen, on_pick)}


def bind_key(
    page: Page[S], name: str, shown: object, on_pick: OnPick[S], source: Source = Source.CHOICE
) -> dict[str, Any]:
    """The `key` and `on_change` alone, for a widget that is given its default in another way."""
    key = f"{page.name}-{name}"
    if _in_popover.get():
        key = _renewed(key, shown)
    return bind_widget(key, shown, lambda value: page.edit(lambda now: on_pick(now, value), source))


def bind_widget(key: str, shown: object, on_edit: Callable[[Any], None]) -> dict[str, Any]:
    """Like `bind_key`, for a widget that shows no setting, such as a choice about a file."""
    return (revisions.of_dialog() if _in_dialog.get() else revisions.of_page()).bind(key, shown, on_edit)


def dialog(title: str, contents: Callable[[], None], **options: Any) -> None:
    """Use this in place of `st.dialog`."""

    @st.dialog(title, **options)
    def stamped() -> None:
        token = _in_dialog.set(True)
        try:
            contents()
        finally:
            _in_dialog.reset(token)
        revisions.of_dialog().stamp()

    stamped()


@contextmanager
def popover(label: str) -> Iterator[None]:
    """Use this in place of `st.popover` around any control that shows a setting."""
    token = _in_popover.set(True)
    try:
        with st.popover(label):
            yield
    finally:
        _in_popover.reset(token)


def _renewed(key: str, shown: object) -> str:
    """A widget in a closed popover misses a new value, as after Undo, and would send its old one back as an edit.

    So it gets a new key, which makes it a new widget.
    """
    renewals: dict[str, int] = st.session_state.setdefault("renewals", {})
    current = f"{key}-{renewals.setdefault(key, 0)}"
    if current in st.session_state and st.session_state[current] != shown:
        del st.session_state[current]
        renewals[key] += 1
    return f"{key}-{renewals[key]}"


def rerun_after_edits(page: Page[S], but_for: Source | None = None) -> None:
    """In a fragment or a dialog: apply the waiting edits, and run the whole page if they may show elsewhere."""
    if page.apply_edits() - {but_for}:
        st.rerun()


def error(problem: object) -> None:
    st.error(escape.markdown(str(problem)))


def row(key: str | None = None, align: Literal["top", "center", "bottom"] = "center") -> Any:
    """A line of small controls that wraps on a phone."""
    return st.container(horizontal=True, vertical_alignment=align, gap="xsmall", key=key)


def button(page: Page[S], label: str, change: Edit[S], **options: Any) -> None:
    st.button(label, on_click=page.edit, args=(change,), **options)


def dialog_button(page: Page[S], label: str, show: Callable[[], None], **options: Any) -> None:
    """The dialog stays open, through any edits, until it is dismissed or `page.dialog` is cleared."""
    st.button(label, on_click=show_dialog, args=(page, show), **options)


def show_dialog(page: Page[S], show: Callable[[], None] | None) -> None:
    page.dialog = show
    page.edit(lambda settings: settings)


def menu(page: Page[S], name: str, label: str, changes: Mapping[str, Edit[S]], **options: Any) -> None:
    """A button that opens a list of edits, each under its wording."""
    key = f"{page.name}-{name}"
    st.menu_button(
        label, list(changes), key=key, on_click=lambda: page.edit(changes[st.session_state[key]]), **options
    )


def select(
    page: Page[S],
    name: str,
    label: str,
    wording: Mapping[Any, str],
    on_pick: OnPick[S] | None = None,
    **options: Any,
) -> None:
    """A drop-down list of plain text. It can't be searched, which would open a phone's keyboard.

    It shows the setting `name`, or the value given as `shown`.
    """
    shown = options.pop("shown") if "shown" in options else getattr(page.settings, name)
    binding = bind_list(page, name, wording, shown, on_pick or setter(name))
    st.selectbox(label, format_func=wording.__getitem__, filter_mode=None, **options, **binding)


def switch(
    page: Page[S],
    name: str,
    label: str,
    wording: Mapping[Any, str],
    on_pick: OnPick[S] | None = None,
    **options: Any,
) -> None:
    """A few choices side by side. `wording` is Markdown."""
    binding = bind_segments(page, name, wording, getattr(page.settings, name), on_pick or setter(name))
    st.segmented_control(label, required=True, format_func=wording.__getitem__, **options, **binding)


def toggle(page: Page[S], name: str, label: str, on_pick: OnPick[S] | None = None) -> None:
    """A switch that is on while the setting is anything but False, None or empty."""
    value = getattr(page.settings, name)
    is_on = value is not None and value is not False and value != ""
    st.toggle(label, **bind(page, f"{name}-on", is_on, on_pick or setter(name)))


def exact_toggle(page: Page[S]) -> None:
    toggle(page, "exact", "Type numbers in place of sliders")


def typed(
    page: Page[S],
    name: str,
    label: str,
    on_pick: OnPick[S] | None = None,
    parse: Callable[[S, str], Any] | None = None,
    **options: Any,
) -> None:
    """A field for one setting. Text that is refused stays in place, with the reason."""
    field, value = fields.of(type(page.settings))[name], getattr(page.settings, name)

    def commit(settings: S, text: str) -> S:
        others = tuple(refusal for refusal in settings.refusals if refusal.name != name)
        try:
            new = parse(settings, text) if parse else field.parse_typed(text)
            return (on_pick or setter(name))(replace(settings, refusals=others), new)
        except InputError as problem:
            refusal = Refusal(name, text, str(problem), getattr(settings, name))
            return replace(settings, refusals=(*others, refusal))

    refused = next(
        (each for each in page.settings.refusals if (each.name, each.instead) == (name, value)), None
    )
    shown = refused.text if refused else field.text(value)
    st.text_input(label, **options, **bind(page, f"{name}-typed", shown, commit, Source.TEXT))
    if refused:
        error(
            f"{refused.reason} The page still uses {escape.shortened(field.text(value), 40) or 'no value'}."
        )
