"""The durations page's controls."""

from typing import Any

import streamlit as st

from mapmle_core import InputError, Undefined
from mapmle_core.checks import quoted
from mapmle_core.durations import Durations, column, fit_check, scales, simulation, text
from mapmle_core.durations.scales import Range
from mapmle_core.reading import Ambiguous
from mapmle_ui.model_page import options
from mapmle_ui.state.page import State
from mapmle_ui.text import formats, readout
from mapmle_ui.topics.durations import edits, settings
from mapmle_ui.widgets import controls, entry, upload

_UNITS = {"s": "seconds", "min": "minutes", "h": "hours"}


def describe(data: Durations, unit: str) -> str:
    if not data.n:
        return "No durations yet"
    show = formats.plain if formats.plain(data.smallest) != formats.plain(data.largest) else formats.exact
    span = " to ".join(dict.fromkeys(map(show, (data.smallest, data.largest))))
    return f"{formats.counted(data.n, 'duration')}, {span} {unit}" + ", known by their statistics" * (
        data.values is None
    )


def durations(state: State) -> None:
    def as_text(data: Durations) -> str:
        return (
            ""
            if data.values is None or data.n > settings.MOST_LISTED
            else ", ".join(map(formats.exact, data.values))
        )

    entry.text_field(
        state,
        f"Durations, in {_UNITS[state['unit']]}",
        read=text.read_text,
        options={"unit": state["unit"]},
        as_text=as_text,
        describe=lambda data: describe(data, state["unit"]),
        placeholder="1.3, 1.2, 1.4, or 90 min; 1h 15m",
    )
    with controls.row():
        units = {unit: unit for unit in _UNITS}
        controls.switch(
            state,
            "unit",
            "Unit",
            units,
            lambda unit: edits.choose_unit(state, unit),
            label_visibility="collapsed",
        )
        families = {"normal": "Normal", "lognormal": "Log-normal"}
        controls.switch(
            state,
            "family",
            "Family",
            families,
            lambda family: edits.choose_family(state, family),
            label_visibility="collapsed",
        )
    if state.hidden or state["family"] != "normal":
        return
    check = state.memo("check", state["data"], lambda: fit_check.check(state["data"]))
    if not isinstance(check, Undefined) and check.suggests_lognormal:
        st.warning(
            f"A Normal fitted to these puts {formats.percent(check.negative_weight)} of its weight on negative time."
        )
        controls.button(
            state, "Use the log-normal", lambda: edits.choose_family(state, "lognormal"), type="primary"
        )


def pick_column(state: State, source: upload.Source) -> upload.Choice[Durations] | None:
    return source.offered(
        lambda table, settled: column.offer(table, settled, state["unit"]),
        lambda data: describe(data, state["unit"]),
        lambda _: {"tab": "predict"},
    )


def question(state: State) -> None:
    """What to predict. The deadline takes the same forms as the durations."""

    def read(typed: str) -> Any:
        try:
            found = text.read_text(typed, unit=state["unit"]).data
        except Ambiguous:
            raise InputError(f"{quoted(typed)} has two readings. Give units, such as 4h 30m.") from None
        if found.n != 1:
            raise InputError("Give one deadline, such as 2.5 or 2h 30m.")
        return state.fields["deadline"].parse(f"{found.smallest:.15g}")

    with controls.row(align="bottom"):
        label = f"Deadline ({state['unit']})"
        controls.typed(state, "deadline", label, parse=read, placeholder="Optional", width=150)
        controls.typed(state, "tasks", "Tasks to add up", width=150)


def way_out(state: State, clash: str) -> None:
    """A warning beside promises that rest on a prior which the data contradict."""
    if clash:
        st.warning(f"{clash} Don't rely on these promises.")
        if controls.button(state, "Use the prior with no opinion"):
            state.replace(**settings.NEUTRAL)
            st.rerun()  # the prior's menu lies outside the fragment


def more(state: State) -> None:
    with st.popover("Options"):
        options.switches(state, "curves")


def simulator(state: State) -> None:
    def truth() -> tuple[float, float]:
        return (
            (state["true_mean"], state["true_sigma"])
            if state["simulate"] == "chosen"
            else simulation.secret(state["seed"])
        )

    def chosen() -> None:
        with controls.row():
            controls.typed(state, "true_mean", "True μ", width=120)
            controls.typed(state, "true_sigma", "True σ", width=120)

    def draw(size: int) -> None:
        state.replace(
            **entry.whole(simulation.simulate(state["data"], *truth(), state["family"], state["seed"], size))
        )

    options.simulator(
        state, "Draw", chosen, lambda: "The true μ is {:g} and σ is {:g}.".format(*truth()), draw
    )


def prior_form(state: State) -> None:
    upload.prior_notice(state, settings.NEUTRAL, "the reference prior, which has no opinion")
    controls.select(state, "prior", "Prior", settings.PRIORS, lambda new: edits.choose_prior(state, new))
    on_logs = " μ and σ describe log time." * (state["family"] == "lognormal")
    st.html(readout.small(settings.SIGMA_TREATMENT[state["prior"]] + on_logs))


def prior(state: State) -> None:
    kind, data, family = state["prior"], edits.usable(state), state["family"]
    ranges = state.memo("ranges", (data, family), lambda: scales.ranges(data, family))
    unit = state["unit"] if family == "normal" else f"log {state['unit']}"

    def slider(key: str, label: str, span: Range) -> None:
        controls.slider(state, key, label, float(span.low), float(span.high), float(span.step))

    if kind == "typical":
        with st.container(horizontal=True):
            slider("low", f"From ({state['unit']})", ranges.time)
            slider("high", f"to ({state['unit']})", ranges.time)
        slider("worth", "That belief is worth this many tasks", Range(0.5, 50, 0.5))
    elif kind != "reference":
        slider("mean", f"Prior mean of μ ({unit})", ranges.mean)
    if kind in ("known-sigma", "free-sigma"):
        slider("sd", "Prior sd of μ: how unsure you are", ranges.sd)
    if kind == "known-sigma":
        with controls.row():
            slider("sigma", "Known σ", ranges.sigma)
            _sigma_from_data(state, data)
    if kind == settings.NIG:
        slider("kappa", "κ: that guess is worth this many tasks", ranges.kappa)
        with st.container(horizontal=True):
            slider("alpha", "α: shape of σ²", ranges.alpha)
            slider("beta", "β: scale of σ²", ranges.beta)


def _sigma_from_data(state: State, data: Durations) -> None:
    sigma = scales.sigma_from_data(data, state["family"])
    reason = sigma.reason if isinstance(sigma, Undefined) else None
    if not state.hidden:
        controls.button(
            state, "σ from data", lambda: state.update(sigma=sigma), disabled=bool(reason), help=reason
        )
