"""Getting durations onto the page: the box, its unit, files, and advice on the family."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from mapmle_core import InputError, Undefined
from mapmle_core.durations import Durations, column, measurements, text
from mapmle_core.durations.advice import Advice, advice, only_positive
from mapmle_core.durations.data import Family, Summary
from mapmle_core.reading import Offer, Reading, Settled
from mapmle_core.tables import Table
from mapmle_ui.model_page.model import Entry
from mapmle_ui.model_page.settings import Origin
from mapmle_ui.state.memo import remembered
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import S
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.topics.durations import box, edits
from mapmle_ui.topics.durations.settings import UNITS, UNITS_OR_NONE, DurationsSettings
from mapmle_ui.widgets import controls

LEAVE_OUT = "Leave out the unfinished"
advice_on = remembered(advice)


def _as_text(settings: DurationsSettings) -> str:
    if isinstance(settings.data, Summary):
        parts = zip(("n", "mean", "sd"), settings.data.arguments, strict=False)
        return ", ".join(f"{name} = {formats.exact(value)}" for name, value in parts)
    return box.as_text(settings.data)


def _read(settings: DurationsSettings, typed: str, **answers: str) -> Reading[Durations]:
    reading = text.read_text(typed, unit=settings.unit, **answers)
    shown = settings.origin.text or _as_text(settings)
    return replace(reading, data=box.restored(reading.data, settings.data, shown))


def _describe(settings: DurationsSettings) -> str:
    unfinished = len(settings.data.unfinished)
    if unfinished and not settings.data.n:
        return f"{unfinished:,} unfinished, and none finished"
    return _describe_finished(settings) + (f", and {unfinished:,} unfinished" if unfinished else "")


def _describe_finished(settings: DurationsSettings) -> str:
    data = settings.data
    if not data.n:
        return f"No {settings.quantity}s yet"
    counted = formats.counted(data.n, settings.quantity)
    if isinstance(data, Summary):
        return f"{counted}, known by their mean" + ("" if data.sd is None else " and sd")
    show = formats.plain if formats.plain(data.smallest) != formats.plain(data.largest) else formats.exact
    span = " to ".join(dict.fromkeys(map(show, (data.smallest, data.largest))))
    words = settings.with_unit(f"{counted}, {span}")
    return f"{words}, known by their statistics" if data.values is None else words


def _use_file(settings: DurationsSettings, reading: Reading[Durations]) -> DurationsSettings:
    if has_role(reading, "divisor") and settings.are_times:  # Ratios have no unit.
        return replace(
            edits.in_unit(settings, text.NO_UNIT).with_data(reading.data),
            tab="predict",
            own_unit=settings.unit,
        )
    settings = replace(settings.with_data(reading.data), tab="predict", elapsed=has_role(reading, "start"))
    mean = reading.data.mean
    unit = settings.unit if isinstance(mean, Undefined) else edits.fitting_unit(mean, settings.unit)
    if unit == settings.unit:
        return settings
    return replace(edits.in_unit(settings, unit), as_entered=None, own_unit=settings.unit)


def has_role(reading: Reading[Any], option: str) -> bool:
    return any(choice.option == option and choice.value for choice in reading.choices)


def _give_back(settings: DurationsSettings) -> DurationsSettings:
    if not settings.own_unit:
        return settings
    return edits.in_unit(settings.with_data(Durations()), settings.own_unit)


def _unit(page: Page[DurationsSettings]) -> None:
    controls.select(page, "unit", "Unit", UNITS_OR_NONE, _in_unit, **controls.BESIDE_BOX)


def _in_unit(settings: DurationsSettings, unit: str) -> DurationsSettings:
    """Text that waits for a unit, such as 90 min among plain numbers, is read again."""
    settings = edits.in_unit(settings, unit)
    with suppress(InputError):
        if settings.draft is not None:
            reading = _read(settings, settings.draft)
            return settings.with_data(reading.data, Origin(settings.draft, offer=Offer((), reading)))
    return settings


def _offer(settings: DurationsSettings, table: Table, settled: Settled) -> Offer[Durations]:
    if settings.are_times:
        return column.offer(table, settled, settings.unit)
    return measurements.offer(table, settled)


def _below(page: Page[DurationsSettings]) -> None:
    settings, entered = page.settings, page.settings.as_entered
    if entered and entered.data.n and not entered.origin.file:
        with controls.row("i-meant"):
            st.html(readout.small(f"Converted from {UNITS[entered.unit]}."), width="content")
            controls.button(page, f"I meant {UNITS[settings.unit]}", _i_meant, type="tertiary")
    if settings.data.unfinished:
        controls.toggle(page, "finished_only", LEAVE_OUT)
    warning = advice_on(settings.counted_data, settings.family, settings.are_times)
    if warning:
        show_advice(page, warning, settings.family, _follow_advice)


def _follow_advice(settings: DurationsSettings, family: Family) -> DurationsSettings:
    if family == "lognormal" and settings.data.log_moments is None:
        settings = settings.with_data(only_positive(settings.known_data))
    return settings if family == settings.family else edits.in_family(settings, family)


def show_advice(page: Page[S], warning: Advice, chosen: Family, follow: Callable[[S, Family], S]) -> None:
    """`follow` takes a family, and leaves out the values that it can't have."""
    st.warning(escape.markdown(warning.message))
    family = warning.better or chosen
    steps = []
    if warning.leave_out and family == "lognormal":
        steps.append("leave it out" if warning.leave_out == 1 else "leave them out")
    if warning.better:
        steps.append("use the log-normal" if family == "lognormal" else "use the Normal")
    if steps:
        label = " and ".join(steps)
        controls.button(page, label[0].upper() + label[1:], lambda now: follow(now, family), type="primary")


def _i_meant(settings: DurationsSettings) -> DurationsSettings:
    """Text is read again, because only its bare numbers take the new unit: 90 min stays 90 min."""
    settings = edits.relabelled(settings)
    if settings.origin.text is None:
        return settings
    reading = text.read_text(settings.origin.text, unit=settings.unit, **settings.origin.answers)
    return settings.with_data(reading.data)


ENTRY = Entry[DurationsSettings](
    label="Durations, or other values",
    placeholder="1.3, 90 min, or n = 25, mean = 5.7",
    observations="Values",
    read=_read,
    as_text=_as_text,
    describe=_describe,
    empty=lambda _: Durations(),
    offer=_offer,
    use_file=_use_file,
    give_back=_give_back,
    beside=_unit,
    below=_below,
    compared_as="durations",
)
