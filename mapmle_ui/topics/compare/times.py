"""Groups of durations, served by the durations page's own edits and advice."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from mapmle_core.checks import quoted
from mapmle_core.durations import Durations, conversions
from mapmle_core.durations.advice import Advice, advice, only_positive
from mapmle_core.durations.data import Family
from mapmle_core.durations.text import NO_UNIT
from mapmle_core.groups.data import Groups
from mapmle_core.reading import Reading
from mapmle_ui.state.memo import remembered
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import Edit, with_computed, with_notice
from mapmle_ui.topics.compare.settings import CompareSettings, shared_with
from mapmle_ui.topics.durations import edits
from mapmle_ui.topics.durations.entry import LEAVE_OUT, has_role, show_advice
from mapmle_ui.topics.durations.settings import DurationsSettings
from mapmle_ui.widgets import controls

_MOST_EXAMINED = 12  # The shapes of so many of the largest groups are tested.
_MOST_POOLED = 2_000


def as_one_page(settings: CompareSettings) -> DurationsSettings:
    """The durations page with this prior, and with a sample of all the groups to set its scales by."""
    parts = []
    for data in _members(settings.data):
        if data.n and data.values is not None:
            parts.append(data.values[:: data.n * settings.data.n // _MOST_POOLED + 1])
        elif data.n:
            parts.append(np.array([data.smallest, data.moments.mean, data.largest]))
    return settings.on_page(DurationsSettings, data=Durations.from_values(np.concatenate([[], *parts])))


def in_unit(settings: CompareSettings, unit: str) -> CompareSettings:
    """The same times and the same prior, in another unit."""
    data = settings.known_data
    if NO_UNIT not in (settings.unit, unit):  # Plain numbers can't be converted.
        data = _for_each(data, lambda each: conversions.data_in_unit(each, settings.unit, unit))
        if not settings.in_logs:
            settings = with_computed(
                settings, {"margin": conversions.time_in_unit(settings.margin, settings.unit, unit)}
            )
    settings = _edited(settings, lambda page: edits.in_unit(replace(page, data=Durations()), unit))
    origin = settings.origin if settings.origin.file else None
    return replace(settings.with_data(data, origin), own_unit="")


def in_family(settings: CompareSettings, family: Family) -> CompareSettings:
    """The smallest difference that matters is a time under one family and a percentage under the other."""
    changed = _edited(settings, lambda page: edits.in_family(page, family))
    if not settings.margin:
        return changed
    return with_notice(
        replace(changed, margin=0.0), "Give the smallest difference that matters again, for this family."
    )


def use_file(settings: CompareSettings, reading: Reading[Any]) -> CompareSettings:
    settings = settings.with_data(reading.data)
    if has_role(reading, "divisor") and settings.symbol:  # Ratios have no unit.
        return replace(in_unit(settings, NO_UNIT), own_unit=settings.unit)
    means = [data.moments.mean for data in _members(settings.data) if data.n]
    unit = edits.fitting_unit(float(np.mean(means)), settings.unit) if means else settings.unit
    return settings if unit == settings.unit else replace(in_unit(settings, unit), own_unit=settings.unit)


def give_back(settings: CompareSettings) -> CompareSettings:
    if not settings.own_unit:
        return settings
    return in_unit(settings.with_data(Groups(settings.data.kind)), settings.own_unit)


def advise(page: Page[CompareSettings]) -> None:
    settings = page.settings
    if settings.unfinished:
        controls.toggle(page, "finished_only", LEAVE_OUT)
    if warning := misfit(settings):
        show_advice(page, warning, settings.family, _follow_advice)


def misfit(settings: CompareSettings) -> Advice | None:
    return _advice(settings.counted_data, settings.family) if settings.data.kind == "durations" else None


@remembered
def _advice(groups: Groups, family: Family) -> Advice | None:
    """One warning: about a group that the family can't take, or else the first that names a better family."""
    named = sorted(zip(groups.names, _members(groups), strict=True), key=lambda each: -each[1].n)
    refused = [each for each in named if family == "lognormal" and each[1].log_moments is None]
    found = [
        (name, warning)
        for name, data in (refused or named)[:_MOST_EXAMINED]
        if (warning := advice(data, family))
    ]
    if not found:
        return None
    name, warning = max(found, key=lambda each: each[1].better is not None)
    # Following it changes every group, so the button must count what all of them would lose.
    lost = sum(int((data.values <= 0).sum()) for _, data in named if data.values is not None)
    words = f"In {quoted(name)}: {warning.message}"
    if "lognormal" not in (warning.better, family):
        return Advice(words)
    if lost > warning.leave_out:
        words += f" In all groups together, the log-normal can't take {lost:,} of the values."
    return Advice(words, warning.better, lost)


def _follow_advice(settings: CompareSettings, family: Family) -> CompareSettings:
    if family == "lognormal" and any(data.log_moments is None for data in _members(settings.data)):
        kept = _for_each(settings.known_data, lambda data: data if data.log_moments else only_positive(data))
        settings = settings.with_data(kept)
    return settings if family == settings.family else in_family(settings, family)


def _edited(settings: CompareSettings, edit: Edit[DurationsSettings]) -> CompareSettings:
    """A learned prior needs no carrying over, since it is learned again."""
    form = settings.prior
    stated = replace(settings, prior="reference") if form == "learned" else settings
    example = settings.example_prior if settings.data.kind == "durations" else None
    page = edit(replace(as_one_page(stated), example_prior=example))
    values: dict[str, Any] = {name: getattr(page, name) for name in shared_with(DurationsSettings)} | {
        "prior": form
    }
    notices = (*settings.notices, *page.notices)
    return replace(settings, **values, example_prior=page.example_prior, notices=notices)


def _members(groups: Groups) -> list[Durations]:
    return [data for data in groups.members if isinstance(data, Durations)]


def _for_each(groups: Groups, change: Callable[[Durations], Durations]) -> Groups:
    return replace(groups, members=tuple(map(change, _members(groups)))) if _members(groups) else groups
