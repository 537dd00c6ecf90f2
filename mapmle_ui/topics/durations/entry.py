"""Getting durations onto the page: the box, its unit, files, and advice on the family."""

import math
import re
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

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
from mapmle_ui.topics.durations import edits
from mapmle_ui.topics.durations.settings import MOST_LISTED, UNITS, UNITS_OR_NONE, DurationsSettings
from mapmle_ui.widgets import controls

_LONGEST_UNROUNDED = 10
_advice = remembered(advice)


def _written(data: Durations) -> list[tuple[str, float]]:
    """Each value with its text in the box. Long ones are rounded, but far inside the data's spread."""
    if data.values is None or not 0 < data.n <= MOST_LISTED:
        return []
    size, spread = max(-data.smallest, data.largest), data.largest - data.smallest
    digits = 5 + math.ceil(math.log10(size / spread)) if 0 < spread < size else 6
    texts = []
    for value in data.values.tolist():
        exact = formats.exact(value)
        is_short = len(exact) <= _LONGEST_UNROUNDED
        texts.append((exact if is_short else formats.exact(float(f"{value:.{digits}g}")), value))
    return texts


def _as_text(settings: DurationsSettings) -> str:
    if isinstance(settings.data, Summary):
        parts = zip(("n", "mean", "sd"), settings.data.arguments, strict=False)
        return ", ".join(f"{name} = {formats.exact(value)}" for name, value in parts)
    return ", ".join(written for written, _ in _written(settings.data))


def _read(settings: DurationsSettings, typed: str, **answers: str) -> Reading[Durations]:
    """Values that the box showed rounded, and that were left alone, keep all their digits."""
    reading = text.read_text(typed, unit=settings.unit, **answers)
    in_the_box = set(re.split(r"[,;\s]+", settings.origin.text or _as_text(settings)))
    in_full = defaultdict[float, deque[float]](deque)
    for written, value in _written(settings.data):
        if written in in_the_box and float(written) != value:
            in_full[float(written)].append(value)
    if not in_full or reading.data.values is None:
        return reading
    values = [in_full[value].popleft() if in_full[value] else value for value in reading.data.values.tolist()]
    return replace(reading, data=Durations.from_values(values))


def _describe(settings: DurationsSettings) -> str:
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
    settings, mean = replace(settings.with_data(reading.data), tab="predict"), reading.data.mean
    unit = settings.unit if isinstance(mean, Undefined) else edits.fitting_unit(mean, settings.unit)
    if unit == settings.unit:
        return settings
    return replace(edits.in_unit(settings, unit), as_entered=None, own_unit=settings.unit)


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
    warning = _advice(settings.data, settings.family, settings.are_times)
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
