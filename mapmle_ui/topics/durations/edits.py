"""Edits that touch several settings at once: another unit, family or kind of prior."""

from typing import Any

from mapmle_core import InputError, Undefined
from mapmle_core.durations import Durations, conversions, scales, text
from mapmle_core.durations.data import Family
from mapmle_core.durations.priors import Prior
from mapmle_ui.state.page import State
from mapmle_ui.topics.durations import settings
from mapmle_ui.widgets import entry

_ON_THE_SCALE_OF_MU = ("mean", "sd", "sigma", "beta")


def usable(state: State, family: Family | None = None) -> Durations:
    """The data, to set scales by; or none, where the family refuses them and the chart says why."""
    data: Durations = state["data"]
    return data if (family or state["family"]) == "normal" or data.log_moments else Durations()


def starts(state: State, kind: str, family: Family) -> dict[str, Any]:
    """A mild prior of this kind near the data."""
    start = scales.starts(usable(state, family), family)
    beliefs: dict[str, Prior] = {
        "known-sigma": start.known_sigma,
        "free-sigma": start.free_sigma,
        settings.NIG: start.normal_inverse_gamma,
    }
    if kind == "typical":
        return {"low": start.typical_low, "high": start.typical_high}
    return settings.stated(beliefs[kind]) if kind in beliefs else {}


def choose_prior(state: State, kind: str) -> None:
    """Settings already in use or once moved are kept; the others start near the data."""
    fresh = {
        key: value
        for key, value in starts(state, kind, state["family"]).items()
        if key not in state.prior_values and state[key] == state.fields[key].default
    }
    state.preset(prior=kind, **fresh)


def in_unit(state: State, unit: str) -> dict[str, Any]:
    """The same prior and deadline, in another unit."""
    times = [
        key
        for key in ("low", "high", "deadline")
        if state[key] is not None and state.fields[key].when(state.values)
    ]
    changes = {
        key: state.fields[key].parse(f"{conversions.time_in_unit(state[key], state['unit'], unit):.14g}")
        for key in times
    }
    if state["prior"] != "typical":
        changes |= settings.stated(
            conversions.prior_in_unit(settings.prior(state), state["family"], state["unit"], unit)
        )
    return {**_unused(state), **changes, "unit": unit, "pin": None} if unit != state["unit"] else {}


def choose_unit(state: State, unit: str) -> None:
    """Bare numbers as typed take the new unit as they stand. Anything else is converted, prior and all."""
    try:
        if state["text"] is None:
            changes = {
                **in_unit(state, unit),
                "data": conversions.data_in_unit(state["data"], state["unit"], unit),
            }
        else:
            reread = entry.attempt(
                lambda **answers: text.read_text(state["text"], unit=unit, **answers), dict(state["settled"])
            )
            is_bare = isinstance(reread.outcome, InputError) or reread.outcome.data == state["data"]
            changes = {"unit": unit} if is_bare else in_unit(state, unit)
    except InputError as problem:
        state.notices = [f"The unit was not changed. {problem}"]
        return
    state.replace(**changes, own_prior=state["own_prior"])


def choose_family(state: State, family: Family) -> None:
    """The prior lives on the family's scale, so it is carried over: the same typical time and relative spreads."""
    changes, notices = {}, []
    if state["prior"] != "typical":
        try:
            carried = conversions.prior_in_family(settings.prior(state), state["family"], family)
            if isinstance(carried, Undefined):
                raise InputError(carried.reason)
            changes = settings.stated(carried)
        except InputError as problem:
            changes = starts(state, state["prior"], family)
            notices = [f"{problem} The prior now starts near the data."]
    state.replace(**{**_unused(state), **changes}, family=family, pin=None, own_prior=state["own_prior"])
    state.notices = notices


def _unused(state: State) -> dict[str, Any]:
    """Other priors' settings would be left on the old scale, so they start afresh."""
    keys = (*_ON_THE_SCALE_OF_MU, "low", "high")
    return {key: state.fields[key].default for key in keys if key not in state.prior_values}
