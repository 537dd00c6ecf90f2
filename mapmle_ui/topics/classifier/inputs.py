"""The classifier page's controls."""

from contextlib import suppress
from dataclasses import replace

from mapmle_core import InputError
from mapmle_core._parsing.labels import listed
from mapmle_core.classifier import columns
from mapmle_core.classifier.data import MAX_ROWS, Examples
from mapmle_core.reading import Reading
from mapmle_ui.model_page import brief
from mapmle_ui.state.page import Page
from mapmle_ui.text import escape, formats
from mapmle_ui.text.readout import term
from mapmle_ui.text.report import Brief
from mapmle_ui.topics.classifier import fits
from mapmle_ui.topics.classifier.settings import HELD_OUT, MODELS, PRIORS, SHAPES, VIEWS, ClassifierSettings
from mapmle_ui.widgets import controls, questions, shell, upload
from mapmle_ui.widgets.sliders import ladder, slider

_SIZES = (4, 6, 8, 12, 16, 20, 30, 40, 60, 100, 200, 500, 1_000)
_WIDTHS = (0.01, 0.03, 0.1, 0.2, 0.35, 0.6, 1.0, 2.0, 3.5, 6.0, 10.0, 30.0, 100.0)
_INTRO = (
    f'<p class="intro">A {term("prior", "prior")} keeps the {term("weights", "weights")} small. '
    f"Does that lower the {term('loss', 'loss')} on {term('held-out', 'held-out')} examples?</p>"
)


def draw(page: Page[ClassifierSettings], board: shell.Board) -> None:
    settings, is_file = page.settings, page.settings.shape == "file"
    board.data.html(_INTRO)
    with board.data, controls.row():
        shapes = {**SHAPES, "file": "Your file"} if settings.data or is_file else SHAPES
        controls.select(page, "shape", "Data", shapes, _pick_shape, label_visibility="collapsed")
        reader = upload.Reader(
            lambda _, table, answers: columns.offer(table, answers), _describe, _use_file, MAX_ROWS
        )
        upload.button(page, reader)
        with controls.popover("Options"):
            if is_file:
                controls.toggle(page, "standardise", "Standardise the features")
            else:
                controls.switch(page, "classes", "Classes", {2: "2", 3: "3", 4: "4"})
            controls.exact_toggle(page)
    if is_file and settings.data:
        with board.data:
            questions.echo(_summary(settings), settings.reading)
    shell.view_switch(page, board, VIEWS)
    with board.extras:
        controls.switch(page, "prior", "Prior on the weights", PRIORS)
        with controls.row(align="top"):
            if not is_file or settings.model == "network":
                controls.switch(page, "model", "Model", MODELS)
            controls.typed(page, "seed", "Seed", width=100)


def sliders(page: Page[ClassifierSettings]) -> None:
    settings = page.settings
    ladder(page, "width", "Prior width: narrower pulls the weights to 0", _WIDTHS)
    if settings.shape != "file":
        ladder(page, "n", "Training examples", _SIZES)
    if settings.view == "example":
        with suppress(InputError):  # The chart says why there are no data.
            slider(page, "example", "Which example", (1, settings.split().training.n, 1))
    fits.prepare(settings)


def report(settings: ClassifierSettings) -> Brief:
    if settings.shape != "file":
        toy = f"{formats.counted(settings.n, 'training example')} in {settings.classes} classes"
        data = f"The toy set “{SHAPES[settings.shape]}”: {toy}, from seed {settings.seed}."
    else:
        data = _summary(settings) if settings.data else ""
    shape = "Gaussian with sd" if settings.prior == "gaussian" else "Laplace with scale"
    prior = (
        f"Model: {MODELS[settings.model].lower()}. Each weight but the intercepts is {shape} "
        f"{formats.plain(settings.width)}, around 0."
    )
    rows = settings.reading.skipped if settings.reading and settings.shape == "file" else ()
    question = "" if settings.hidden else "Does a prior on the weights lower the loss on held-out examples?"
    return Brief(question, data, prior, [brief.skipped(rows)] if rows else [])


def _summary(settings: ClassifierSettings) -> str:
    words = f"{settings.file_name or 'Your file'}: {_describe(settings)}. About {HELD_OUT:.0%} is held out."
    if settings.standardise:
        words += " Features are shown in sds from the training mean."
    return words


def _pick_shape(settings: ClassifierSettings, shape: str) -> ClassifierSettings:
    """The network is for the toy sets alone."""
    return replace(settings.lapsed(), shape=shape, model="linear" if shape == "file" else settings.model)


def _use_file(settings: ClassifierSettings, reading: Reading[Examples], name: str) -> ClassifierSettings:
    return replace(_pick_shape(settings, "file"), data=reading.data, reading=reading, file_name=name)


def _describe(settings: ClassifierSettings) -> str:
    data = settings.data
    assert data
    names = [escape.shortened(str(label), 20) for label in data.labels]
    classes = listed([f"{count:,} × {name}" for name, count in zip(names, data.counts, strict=True)])
    features = formats.counted(len(data.features), "feature")
    return f"{formats.counted(data.n, 'example')} with {features}: {classes}"
