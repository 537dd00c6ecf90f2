"""The classes page's controls."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from mapmle_core._parsing.labels import all_quoted, key, tidy
from mapmle_core.checks import quoted
from mapmle_core.classes import Counts, column, predict, text
from mapmle_core.reading import Reading
from mapmle_ui.model_page.model import Entry, NewTruth, Priors, Simulator
from mapmle_ui.state.memo import remembered
from mapmle_ui.state.page import Page, Source
from mapmle_ui.state.settings import with_notice
from mapmle_ui.text import escape, formats
from mapmle_ui.topics.classes.results import written
from mapmle_ui.topics.classes.settings import ClassesSettings
from mapmle_ui.widgets import controls
from mapmle_ui.widgets.sliders import SHAPES, slider

_MOST_SLIDERS = 3

_as_text = remembered(text.as_text)


def _read(settings: ClassesSettings, typed: str, labels: str = "counts") -> Reading[Counts]:
    return text.read_text(typed, labels=True if settings.labels and typed == settings.draft else labels)


def _describe(settings: ClassesSettings) -> str:
    data = settings.data
    if not data.labels:
        return "No classes yet, so only the prior is shown"
    size = (
        f"{formats.counted(data.n, 'observation')} of {formats.counted(len(data.labels), 'class', 'classes')}"
    )
    return f"{size}, {data.counts.count(0):,} unseen" if 0 in data.counts else size


def _with_unseen(data: Counts, names: Sequence[str]) -> Counts:
    return Counts((*data.labels, *names), (*data.counts, *(0 for _ in names)), data.sequence)


def _use_file(settings: ClassesSettings, reading: Reading[Counts]) -> ClassesSettings:
    """Classes that were added by hand stay, unless the file has none of the page's classes."""
    in_file = set(map(key, reading.data.labels))
    missing = [name for name in settings.added if key(name) not in in_file]
    if not missing:
        return settings.with_data(reading.data)
    if in_file.isdisjoint(map(key, settings.data.labels)):
        words = f"The file has quite other classes, so {all_quoted(missing)}, added by hand, is left out."
        return with_notice(settings.with_data(reading.data), words)
    return settings.with_data(_with_unseen(reading.data, missing))


def _add_a_class(page: Page[ClassesSettings]) -> None:
    def add(settings: ClassesSettings, name: str) -> ClassesSettings:
        data, name = settings.known_data, tidy(name)
        if not name:
            return settings
        for label in data.labels:
            if key(label) == key(name):
                return with_notice(
                    replace(settings, followed=label), f"There is already a class {quoted(label)}."
                )
        settings = settings.with_data(_with_unseen(data, [name]))
        return replace(settings, followed=name, added=(*settings.added, name))

    with controls.popover("Add a class"):
        st.text_input(
            "Name of a class that was never seen", **controls.bind(page, "new-class", "", add, Source.TEXT)
        )
        st.button("Add")  # A tap sends the name, for those who have no Enter key.


def follow(settings: ClassesSettings, index: str) -> ClassesSettings:
    labels = dict(enumerate(settings.counts.labels))
    return (
        replace(settings, followed=labels.get(int(index), settings.followed))
        if index.isdecimal()
        else settings
    )


def options(page: Page[ClassesSettings]) -> None:
    labels = page.settings.counts.labels
    binding = controls.bind_list(
        page, "class", labels, labels[page.settings.index], controls.setter("followed")
    )
    st.selectbox("Class to follow", **binding)


def _form(page: Page[ClassesSettings]) -> None:
    def change(settings: ClassesSettings, one_each: bool) -> ClassesSettings:
        return replace(settings, alpha=settings.alpha[:1] * (len(settings.counts.labels) if one_each else 1))

    forms = {False: "One α for all classes", True: "One α for each class"}
    with controls.row("prior-form"):
        controls.select(page, "each", "Prior", forms, change, shown=len(page.settings.alpha) > 1)


def _sliders(page: Page[ClassesSettings]) -> None:
    labels, alpha = page.settings.counts.labels, page.settings.alpha
    if len(alpha) == 1:
        slider(page, "alpha", "α: adds α − 1 imaginary examples to each class", SHAPES, part=0)
    elif page.settings.exact or len(alpha) != len(labels):
        controls.typed(page, "alpha", f"α for each of the {len(labels):,} classes, with commas")
    else:
        names = escape.told_apart(labels, 36)
        for index in range(len(labels)) if len(labels) <= _MOST_SLIDERS else [page.settings.index]:
            slider(page, "alpha", f"α for {escape.markdown(names[index])}", SHAPES, part=index)


def _true_shares(settings: ClassesSettings) -> tuple[float, ...]:
    size = len(settings.counts.labels)
    if settings.simulate == "secret":
        return predict.secret_shares(settings.seed, size)
    return predict.normalised(settings.truth or (1,) * size, size)


def _choose_truth(page: Page[ClassesSettings], new_truth: NewTruth[ClassesSettings]) -> None:
    controls.typed(page, "truth", "True weights, such as 5,3,2", new_truth("truth"), placeholder="All equal")


def _secret(settings: ClassesSettings) -> str:
    shares = [formats.number(share) for share in _true_shares(settings)]
    return "The truth: " + ", ".join(shares if len(shares) <= 20 else [*shares[:20], "…"])


ENTRY = Entry[ClassesSettings](
    label="Counts, or labels one by one",
    placeholder="cat: 5, dog: 2, bird: 0",
    observations="Observations",
    read=_read,
    as_text=lambda settings: _as_text(settings.data),
    describe=_describe,
    empty=lambda settings: Counts(settings.data.labels, (0,) * len(settings.data.labels)),
    offer=lambda _, table, settled: column.offer(table, settled),
    use_file=_use_file,
    beside=_add_a_class,
)
PRIORS = Priors[ClassesSettings](
    form=_form,
    sliders=_sliders,
    describe=lambda settings: written(settings.fit.prior),
    neutral={"alpha": (1.0,)},
    neutral_name="a flat prior",
)
SIMULATOR = Simulator[ClassesSettings](
    truth=_choose_truth,
    secret=_secret,
    draw=lambda settings, size: predict.simulate(
        settings.counts, _true_shares(settings), settings.seed, size
    ),
)
