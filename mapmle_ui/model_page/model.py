"""How a model describes itself to the page that draws it. docs/architecture.md walks through one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias

from mapmle_core.likelihood.data import Sample
from mapmle_core.limits import MAX_ROWS
from mapmle_core.reading import Offer, Reading, Settled
from mapmle_core.tables import Table
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.scene import Scene
from mapmle_ui.model_page.settings import DS, M
from mapmle_ui.model_page.summary import Summary
from mapmle_ui.state.page import Page
from mapmle_ui.text.quantities import Quantities, Quantity, Sheet
from mapmle_ui.text.readout import Stat
from mapmle_ui.widgets.worked import Step

Controls: TypeAlias = Callable[[Page[DS]], None]
# Given the name of a setting, it returns the edit that changes that part of the simulator's truth.
NewTruth: TypeAlias = Callable[[str], Callable[[M, Any], M]]


def no_controls(_: Page[DS]) -> None:
    """A place where a model has nothing to add."""


def take_data(settings: DS, reading: Reading[Any]) -> DS:
    return settings.with_data(reading.data)


@dataclass(frozen=True, kw_only=True)
class Entry(Generic[DS]):
    """How data get onto the page, and how they are shown there."""

    label: str
    placeholder: str
    observations: str  # What the data are called, such as "Flips".
    # `read` takes the settings, the text, and answers to the reader's questions.
    read: Callable[..., Reading[Any]]
    as_text: Callable[[DS], str]
    describe: Callable[[DS], str]
    empty: Callable[[DS], Any]
    offer: Callable[[DS, Table, Settled], Offer[Any]]
    use_file: Callable[[DS, Reading[Any]], DS] = take_data
    # When the data leave, it gives the visitor back any setting that those data had chosen for themselves.
    give_back: Callable[[DS], DS] = lambda settings: settings
    beside: Controls[DS] = no_controls
    below: Controls[DS] = no_controls
    one_line: bool = False
    most_rows: int = MAX_ROWS
    compared_as: str = ""  # The kind of groups that the compare page would make of such a file, if any.


@dataclass(frozen=True, kw_only=True)
class Priors(Generic[DS]):
    """The prior's controls. `neutral` holds the settings of a prior with no opinion, called `neutral_name`."""

    form: Controls[DS]
    sliders: Controls[DS]
    describe: Callable[[DS], str]
    neutral: Mapping[str, Any]
    neutral_name: str
    extras: Controls[DS] = no_controls


@dataclass(frozen=True, kw_only=True)
class Simulator(Generic[M]):
    """`draw` gives the data followed by that many more. `truth` shows the controls of a chosen truth."""

    verb: str = "Draw"
    truth: Callable[[Page[M], NewTruth[M]], None]
    secret: Callable[[M], str]
    draw: Callable[[M, int], Any]
    # For "New numbers", where the secret truth would be out of scale: data like these, from a seed and a size.
    like: Callable[[M, int, int], Any] | None = None


@dataclass(frozen=True)
class Prediction:
    """The answer in words comes first. `details` is HTML that lies one click deeper."""

    answers: Sequence[str]
    chart: Chart | None = None
    details: str = ""
    results: Sequence[Quantity] = ()  # They join the model's other results in an export.
    warning: str = ""  # Why this prior should not be trusted with these data.
    question: str = "What comes next?"  # The report's heading.
    stats: Sequence[Stat] = ()
    assumed: Sequence[str] = ()


@dataclass(frozen=True)
class View(Generic[M]):
    name: str
    draw: Callable[["Model[M]", M], Scene]
    shows_data: bool = False
    has_posterior: bool = True


@dataclass(frozen=True, kw_only=True)
class Inputs(Generic[DS]):
    """All that entry.py needs to get data and a prior onto a page."""

    settings: type[DS]
    examples: Mapping[str, str]  # Each is the query of a link.
    entry: Entry[DS]
    priors: Priors[DS]


@dataclass(frozen=True, kw_only=True)
class Model(Inputs[M]):
    """`name` is the page's route. The first of `views` is the one that the page opens on."""

    name: str
    title: str | Callable[[M], str]
    simulator: Simulator[M]
    summary: Callable[[M], Summary]
    views: Mapping[str, View[M]]
    strip: Callable[[M], str]  # The data, drawn with charts/strips.py.
    # The family and the data with which /likelihood opens.
    by_hand: Callable[[M], tuple[str, Sample]] | None = None
    solution: Callable[[M], Mapping[str, Sequence[Step]]]
    prediction: Callable[[M], Prediction]
    results: Callable[[M], Quantities]
    # `program` gives the lines of Python that make `fit`, and print any extras.
    program: Callable[[M], Sequence[str]]
    question: Controls[M] = no_controls  # What to predict.
    options: Controls[M] = no_controls
    numbers: Callable[[M], str] | None = None  # In place of the table of results on the page.
    sheet: Callable[[M], Sheet] | None = None  # In place of the CSV's rows.
    on_pick: Callable[[M, str], M] | None = None
