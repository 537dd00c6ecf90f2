"""The coin page's controls."""

import streamlit as st

from mapmle_core import InputError
from mapmle_core.coin import Flips, column, predict, text
from mapmle_core.coin.model import NAMED_PRIORS, Belief
from mapmle_ui.model_page import options
from mapmle_ui.state.page import State
from mapmle_ui.text import escape, formats
from mapmle_ui.topics.coin import settings
from mapmle_ui.widgets import controls, entry, upload

_PRESETS = {
    "flat": "Flat",
    "jeffreys": "Jeffreys",
    "add-one": "Add-one",
    "fair": "Probably fair",
    "unfair": "Probably unfair",
}


def describe(flips: Flips, names: tuple[str, str]) -> str:
    if not flips.n:
        return "No flips yet"
    return f"{formats.counted(flips.n, 'flip')}: {flips.heads:,} × {names[0]}, {flips.tails:,} × {names[1]}"


def flips(state: State) -> None:
    names = settings.names(state)
    entry.text_field(
        state,
        "Flips, or counts",
        read=text.read_text,
        options={"names": names},
        as_text=lambda data: (
            data.sequence if data.ordered and data.n <= 2_000 else f"{data.heads}H {data.tails}T"
        ),
        describe=lambda data: describe(data, names),
        placeholder="HHT, or 140H 110T",
        one_line=True,
    )
    data: Flips = state["data"]
    with controls.row():
        for letter, name in zip("HT", names, strict=True):

            def add(letter: str = letter) -> None:
                state.replace(**entry.whole(state["data"].then(Flips.from_sequence(letter))))

            label = letter if names == ("Heads", "Tails") else escape.markdown(name[:12])
            controls.button(state, f"\\+{label}", add, disabled=state["unread"], key=f"coin-add-{letter}")
        take_back = (lambda: state.update(**entry.whole(data.without_last()))) if data.sequence else None
        entry.undo_button(state, take_back)
        controls.button(state, "Clear", lambda: state.replace(**entry.whole(Flips(0, 0))))


def pick_column(_: State, source: upload.Source) -> upload.Choice[Flips] | None:
    return source.offered(
        column.offer,
        lambda data: describe(data, ("Heads", "Tails")),
        lambda reading: {"heads_name": reading.names[0][:30], "tails_name": reading.names[1][:30]},
    )


def more(state: State) -> None:
    with st.popover("Options"):
        options.switches(state, "density")
        controls.toggle(state, "probe", "Probe a θ", on=0.5, off=None)
        with controls.row():
            controls.typed(state, "heads_name", "Name for heads", width=140)
            controls.typed(state, "tails_name", "Name for tails", width=140)


def simulator(state: State) -> None:
    def bias() -> float:
        return float(state["bias"]) if state["simulate"] == "chosen" else predict.secret_bias(state["seed"])

    options.simulator(
        state,
        "Flip",
        truth=lambda: controls.slider(state, "bias", "True θ", 0.0, 1.0, 0.01),
        secret=lambda: f"The true θ is {formats.plain(bias())}.",
        draw=lambda size: state.replace(
            **entry.whole(predict.simulate(state["data"], bias(), state["seed"], size))
        ),
    )


def prior_form(state: State) -> None:
    upload.prior_notice(state, settings.NEUTRAL, "flat")
    controls.select(state, "prior", "Prior", settings.FORMS, lambda form: _restate(state, form))


def prior(state: State) -> None:
    _sliders(state)
    current = _current(state)
    chosen = next((name for name, belief in NAMED_PRIORS.items() if belief == current), None)

    def pick(name: str | None) -> None:
        if name:
            state.preset(**settings.stated(NAMED_PRIORS[name]))
            st.rerun()  # the whole page, since the form above may change too

    binding = controls.bind(state, "preset", chosen, pick)
    st.pills(
        "Named priors",
        list(_PRESETS),
        format_func=_PRESETS.__getitem__,
        label_visibility="collapsed",
        **binding,
    )
    if state["probe"] is not None:
        controls.slider(state, "probe", "Probe θ", 0.0, 1.0, 0.01)


def _current(state: State) -> Belief | None:
    try:
        return settings.prior(state)
    except InputError:
        return None  # the chart says why


def _restate(state: State, form: str) -> None:
    """Keep the same prior where the new form can say it, and otherwise the form's last settings."""
    try:
        same = settings.stated(settings.prior(state), form)
    except InputError:
        same = {}
    state.preset(**same or {"prior": form})
    state.derive(restated=None if same else state.revision)


def _sliders(state: State) -> None:
    heads, tails = (
        escape.markdown(name.lower() if name in ("Heads", "Tails") else name)
        for name in settings.names(state)
    )
    if state["restated"] == state.revision:
        st.caption("This form can't state the last prior, so the prior has changed.")
    match state["prior"]:
        case "beta":
            controls.slider(state, "a", f"a: pulls towards {heads}", 0.1, 30.0, 0.1)
            controls.slider(state, "b", f"b: pulls towards {tails}", 0.1, 30.0, 0.1)
        case "mean-strength":
            controls.slider(state, "mean", "Prior mean", 0.01, 0.99, 0.01)
            controls.slider(state, "strength", "Strength, a + b", 0.5, 100.0, 0.5)
        case "imaginary":
            controls.slider(state, "imaginary_heads", f"Imaginary {heads}, a − 1", 0.0, 30.0, 0.5)
            controls.slider(state, "imaginary_tails", f"Imaginary {tails}, b − 1", 0.0, 30.0, 0.5)
        case "range":
            controls.slider(state, "sure", "I am this sure", 0.5, 0.99, 0.01)
            controls.slider(state, "low", "that θ lies between", 0.01, 0.99, 0.01)
            controls.slider(state, "high", "and", 0.01, 0.99, 0.01)
        case "mixture":
            for which, keys in (("First", ("a", "b")), ("Second", ("a2", "b2"))):
                with st.container(horizontal=True):
                    for key in keys:
                        controls.slider(state, key, f"{which} {key[0]}", 0.1, 30.0, 0.1)
            controls.slider(state, "weight", "Weight of the first", 0.0, 1.0, 0.01)
