"""The classifier page's controls."""

from contextlib import suppress

import streamlit as st

from mapmle_core import InputError
from mapmle_core._parsing.labels import listed
from mapmle_core.classifier import columns
from mapmle_core.classifier.data import Examples
from mapmle_ui.state.page import State
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.topics.classifier import settings
from mapmle_ui.widgets import controls, entry, upload


def describe(data: Examples) -> str:
    classes = [
        f"{count:,} × {escape.shortened(str(label), 20)}"
        for label, count in zip(data.labels, data.counts, strict=True)
    ]
    features = formats.counted(len(data.features), "feature")
    return f"{formats.counted(data.n, 'example')} with {features}: {listed(classes)}"


def pick_columns(_: State, source: upload.Source) -> upload.Choice[Examples] | None:
    return source.offered(
        columns.offer, describe, lambda _: {"shape": "file", "model": "linear", "example": 1}
    )


def data_set(state: State) -> None:
    """The toy sets, and the visitor's file once there is one."""

    def pick(shape: str) -> None:
        state.update(shape=shape, **({"model": "linear"} if shape == "file" else {}))

    own = {"file": "Your file"} if state["data"] or state["shape"] == "file" else {}
    controls.select(state, "shape", "Data", settings.SHAPES | own, pick, label_visibility="collapsed")


def file_summary(state: State) -> None:
    if state["source"]:
        name, reading = state["source"]
        echo = f"{name}: {describe(reading.data)}. About {settings.HELD_OUT:.0%} of each class is held out."
        echo += " Features are shown in sds from the training mean." * state["standardise"]
        st.html(readout.small(" ".join([echo, *reading.notes])))
        if reading.skipped:
            with st.popover(f"{formats.counted(len(reading.skipped), 'row')} skipped", type="tertiary"):
                entry.list_skipped(reading.skipped)


def example_slider(state: State) -> None:
    with suppress(InputError):  # the chart says why there is no data
        controls.slider(state, "example", "Which example", 1, settings.data(state).training.n, 1)
