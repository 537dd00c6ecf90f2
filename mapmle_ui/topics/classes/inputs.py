"""The classes page's controls."""

import streamlit as st

from mapmle_core.checks import quoted
from mapmle_core.classes import Counts, column, predict, text
from mapmle_ui.model_page import options
from mapmle_ui.state.page import State
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.topics.classes import settings
from mapmle_ui.widgets import controls, entry, upload

_MOST_SLIDERS = 3


def describe(data: Counts) -> str:
    if not data.labels:
        return "No classes yet, so only the prior is shown"
    unseen = data.counts.count(0)
    size = (
        f"{formats.counted(data.n, 'observation')} of {formats.counted(len(data.labels), 'class', 'classes')}"
    )
    return size + f", {unseen:,} unseen" * bool(unseen)


def counts(state: State) -> None:
    entry.text_field(
        state,
        "Counts, or one label for each observation",
        read=text.read_text,
        options={"labels": state["labels"]},
        as_text=lambda data: state.memo("as-text", (data, data.sequence[:2_001]), lambda: text.as_text(data)),
        describe=describe,
        placeholder="cat: 5, dog: 2, bird: 0",
    )
    typed = state["text"] or ""
    if state["labels"] or (any(map(str.isdigit, typed)) and not {":", "="} & set(typed)):
        controls.toggle(state, "labels", "Read the numbers as labels, not counts")


def pick_column(_: State, source: upload.Source) -> upload.Choice[Counts] | None:
    def listing(data: Counts) -> str:
        listed = ", ".join(
            f"{label} {count:,}" for label, count in zip(data.labels[:6], data.counts, strict=False)
        )
        return f"{describe(data)}: {listed}{', …' * (len(data.labels) > 6)}" if data.labels else "No labels"

    return source.offered(column.offer, listing, lambda _: {"class": ""})


def more(state: State) -> None:
    with st.popover("Options"):
        options.switches(state, "marginal")
        unseen = Counts(state["data"].labels, (0,) * len(state["data"].labels))
        controls.button(state, "Set all counts to 0", lambda: state.replace(**entry.whole(unseen)))


def simulator(state: State) -> None:
    data = settings.counts(state)
    size = len(data.labels)

    def shares() -> tuple[float, ...]:
        if state["simulate"] == "secret":
            return predict.secret_shares(state["seed"], size)
        return predict.normalised(state["truth"] or (1,) * size, size)

    options.simulator(
        state,
        "Draw",
        truth=lambda: controls.typed(state, "truth", "True weights, such as 5,3,2", placeholder="All equal"),
        secret=lambda: "The truth: " + ", ".join(map(formats.number, shares()[:20])) + " …" * (size > 20),
        draw=lambda draws: state.replace(
            **entry.whole(predict.simulate(data, shares(), state["seed"], draws))
        ),
    )


def prior_form(state: State) -> None:
    labels, followed = settings.counts(state).labels, settings.followed(state)
    binding = controls.bind(state, "class", labels[followed], lambda label: state.update(**{"class": label}))
    st.selectbox("Class to follow", labels, **binding)
    if state["class"] not in ("", labels[followed]):
        st.html(
            readout.small(f"There is no “class” called {quoted(state['class'])}, so the first is followed.")
        )
    upload.prior_notice(state, settings.NEUTRAL, "flat, α = 1")

    def switch(to_each: bool) -> None:
        state.preset(alpha=state["alpha"][:1] * (len(labels) if to_each else 1))

    names = {False: "One α for all", True: "One per class"}
    binding = controls.bind(state, "each", len(state["alpha"]) > 1, switch)
    st.segmented_control("Prior", list(names), required=True, format_func=names.__getitem__, **binding)


def prior(state: State) -> None:
    labels, alpha = settings.counts(state).labels, state["alpha"]
    if len(alpha) == 1:
        controls.slider(
            state, "alpha", "α: adds α − 1 imaginary examples to each class", 0.1, 30.0, 0.1, part=0
        )
    elif state["exact"] or len(alpha) != len(labels):
        controls.typed(state, "alpha", f"α for each of the {len(labels):,} classes, with commas")
    else:
        for index in range(len(labels)) if len(labels) <= _MOST_SLIDERS else [settings.followed(state)]:
            name = escape.markdown(escape.shortened(labels[index], 30))
            controls.slider(state, "alpha", f"α for {name}", 0.1, 30.0, 0.1, part=index)
