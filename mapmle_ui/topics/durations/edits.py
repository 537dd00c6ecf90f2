"""Edits that touch several settings at once: another unit, family or form of prior."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace

from mapmle_core import InputError
from mapmle_core.durations import Durations, conversions, scales, simulation
from mapmle_core.durations.data import Family
from mapmle_core.durations.text import NO_UNIT
from mapmle_core.results import defined
from mapmle_ui.model_page.settings import Origin
from mapmle_ui.state import fields
from mapmle_ui.state.settings import with_computed, with_notice
from mapmle_ui.topics.durations.settings import NIG, UNITS, AsEntered, DurationsSettings

_TIMES = ("low", "high")
_ON_THE_SCALE_OF_MU = ("mean", "sd", "sigma", "beta")


def in_unit(settings: DurationsSettings, unit: str) -> DurationsSettings:
    """The same data, beliefs and questions in another unit, so that no conclusion changes."""
    old, kept = settings.unit, settings.set_aside
    settings = replace(settings, own_unit="", set_aside=kept and in_unit(kept, unit))
    if NO_UNIT in (old, unit):
        return _renamed(settings, unit)

    def convert_prior(each: DurationsSettings) -> DurationsSettings:
        # Values that were never touched start near the data when their form is chosen, whatever the unit.
        names = [name for name in (*_TIMES, *_ON_THE_SCALE_OF_MU) if not _is_untouched(each, name)]
        return with_computed(
            each, {name: _converted(each, name, getattr(each, name), old, unit) for name in names}
        )

    true_mean, true_sigma = _truth_in_unit(settings, settings.true_mean, settings.true_sigma, old, unit)
    others = {"true_mean": true_mean, "true_sigma": true_sigma} if settings.simulate == "chosen" else {}
    for name, time in (("deadline", settings.deadline), ("above", settings.above), ("week", settings.week)):
        if isinstance(time, float):
            others[name] = conversions.time_in_unit(time, old, unit)
    converted = with_computed(_for_every_prior(settings, convert_prior), others)
    converted = replace(
        converted, unit=unit, secret_unit=(settings.secret_unit or old) if settings.simulate else ""
    )

    entered = settings.as_entered or AsEntered(old, settings.data, settings.origin)
    data = conversions.data_in_unit(entered.data, entered.unit, unit)
    if settings.draft is not None:
        return replace(converted, data=data, as_entered=None)
    if unit == entered.unit:
        return replace(converted, data=entered.data, origin=entered.origin, as_entered=None)
    origin = entered.origin if entered.origin.file else Origin()
    return replace(converted, data=data, origin=origin, as_entered=entered)


def fitting_unit(typical: float, unit: str) -> str:
    """Response times would read as 0.00003 h, so they get the largest unit in which they reach 1."""
    if unit == NO_UNIT or not (0 < typical < 0.02 or typical > 100_000):
        return unit
    suitable = [each for each in UNITS if conversions.time_in_unit(typical, unit, each) >= 1]
    return suitable[-1] if suitable else "ms"


def _renamed(settings: DurationsSettings, unit: str) -> DurationsSettings:
    """Plain numbers can't be converted, so all of them stay as they are."""
    if settings.simulate == "secret" and settings.secret_unit not in ("", settings.unit):
        settings = settings.with_data(Durations())  # The secret is no longer converted, so it is a new truth.
    origin = settings.origin if settings.draft is not None or settings.origin.file else Origin()
    return replace(settings, unit=unit, secret_unit="", as_entered=None, origin=origin)


def relabelled(settings: DurationsSettings) -> DurationsSettings:
    """The numbers of data and prior as they were entered, but meaning the unit that is now shown."""
    if settings.as_entered is None:
        return settings
    entered = in_unit(settings, settings.as_entered.unit)
    return replace(
        entered, unit=settings.unit, deadline=settings.deadline, above=settings.above, week=settings.week
    )


def truth(settings: DurationsSettings) -> tuple[float, float]:
    """The simulator's μ and σ."""
    if settings.simulate == "chosen":
        return settings.true_mean, settings.true_sigma
    mu, sigma = simulation.secret(settings.seed)
    if not (settings.secret_unit and settings.are_times):
        return mu, sigma
    return _truth_in_unit(settings, mu, sigma, settings.secret_unit, settings.unit)


def in_family(settings: DurationsSettings, family: Family) -> DurationsSettings:
    """The prior lives on the family's scale, so it is carried over: the same typical time and relative spreads."""

    def carry_prior(each: DurationsSettings) -> DurationsSettings:
        declared = fields.of(DurationsSettings)
        unused = {
            name: declared[name].default for name in _ON_THE_SCALE_OF_MU if name not in each.prior_values
        }
        if each.prior == "typical":
            return replace(each, **unused)
        carried = defined(conversions.prior_in_family(each.belief, each.family, family))
        return with_computed(replace(each, **unused), asdict(carried))

    try:
        changed = replace(_for_every_prior(settings, carry_prior), family=family)
    except InputError as problem:
        changed = replace(settings, family=family, pin="")
        changed = with_computed(changed, _starting_values(changed, changed.prior))
        changed = with_notice(changed, f"{problem} The prior now starts near the data.")
    if settings.simulate:
        changed = with_notice(changed, "The simulator's μ and σ now belong to the other family.")
    return changed


def starting_values(settings: DurationsSettings, form: str) -> dict[str, float]:
    """For another form of prior: values in use or once moved are kept, and the others start near the data."""
    starts = _starting_values(settings, form)
    return {name: value for name, value in starts.items() if _is_untouched(settings, name)}


def _starting_values(settings: DurationsSettings, form: str) -> dict[str, float]:
    start = scales.starts(settings.usable_data, settings.family)
    by_form = {
        "known-sigma": asdict(start.known_sigma),
        "free-sigma": asdict(start.free_sigma),
        NIG: asdict(start.normal_inverse_gamma),
        "typical": {"low": start.typical_low, "high": start.typical_high},
    }
    return by_form.get(form, {})


def _is_untouched(settings: DurationsSettings, name: str) -> bool:
    is_default = getattr(settings, name) == fields.of(DurationsSettings)[name].default
    return is_default and name not in settings.prior_values


def _converted(settings: DurationsSettings, name: str, value: float, old: str, new: str) -> float:
    """A change of unit stretches times, but only shifts their logs."""
    factor = conversions.time_in_unit(1.0, old, new)
    if settings.family == "normal" or name in _TIMES:
        return value * factor**2 if name == "beta" else conversions.time_in_unit(value, old, new)
    return value + math.log(factor) if name == "mean" else value


def _truth_in_unit(
    settings: DurationsSettings, mu: float, sigma: float, old: str, new: str
) -> tuple[float, float]:
    return _converted(settings, "mean", mu, old, new), _converted(settings, "sigma", sigma, old, new)


def _for_every_prior(
    settings: DurationsSettings, change: Callable[[DurationsSettings], DurationsSettings]
) -> DurationsSettings:
    """Change the page's prior, the pinned one and the remembered example's alike."""
    changed, pinned = change(settings), None
    with suppress(InputError):  # The chart already says that such a pin can't be read.
        pinned = settings.pinned
    if pinned:
        changed = replace(changed, pin=change(pinned).as_pin)
    if settings.example_prior:
        changed = replace(
            changed, example_prior=change(replace(settings, **settings.example_prior)).prior_values
        )
    return changed
