"""The settings that every model page has: its data, the interval, a pinned prior and the simulator."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from mapmle_core import InputError, checks
from mapmle_core._distributions.streams import MAX_SEED
from mapmle_core._distributions.view import ParameterView
from mapmle_core.limits import MAX_ANSWER
from mapmle_core.reading import Offer
from mapmle_core.results import IntervalKind
from mapmle_ui.state import fields
from mapmle_ui.state.fields import LinkText, only
from mapmle_ui.state.settings import Settings

D = TypeVar("D")
_INTERVALS: tuple[IntervalKind, ...] = ("hdi", "equal-tailed")


@dataclass(frozen=True)
class Origin:
    """Where the data came from, if they were typed or read from a file, and how they were read."""

    text: str | None = None
    file: str = ""
    answers: Mapping[str, str] = field(default_factory=dict)
    offer: Offer[Any] | None = None


def _write_draft(text: str | None) -> list[LinkText]:
    return [] if text is None else [LinkText(text)]


@dataclass(frozen=True, kw_only=True)
class DataSettings(Settings, Generic[D]):
    """The data are values, and the box is one view of them. Text that can't be read waits beside them in `draft`."""

    data: D
    draft: str | None = fields.custom(None, "", str, _write_draft, key="text")
    origin: Origin = Origin()
    example_prior: Mapping[str, Any] | None = None  # The prior that came with the last example.
    own_data: bool = False

    @property
    def known_data(self) -> D:
        """The data to answer from. There are none while a draft stands."""
        if self.draft is not None:
            raise InputError("There is no answer until the text in the data box can be read.")
        return self.data

    def with_data(self, data: D, origin: Origin | None = None) -> Self:
        """Every change of data comes through here, so a model overrides it to keep other settings in step."""
        return replace(self, data=data, draft=None, origin=origin or Origin())

    @property
    def left_out(self) -> list[str]:
        """For a report: any part of the data that the visitor chose not to count."""
        return []

    def is_revised_by(self, data: D) -> bool:
        """Whether typed data are a new version of these, and not another set. A file is always another set."""
        return True


@dataclass(frozen=True, kw_only=True)
class ModelSettings(DataSettings[D]):
    """What a page with one fit adds to its data."""

    view: str
    interval: IntervalKind = fields.choice("hdi", _INTERVALS)
    mass: float = fields.number(0.95, 1e-6, 1 - 1e-9)
    above: float | None = fields.number(None, -MAX_ANSWER, MAX_ANSWER)
    pin: str = fields.text(200_000)
    trail: bool = fields.flag()
    label_mean: bool = fields.flag()
    simulate: str = fields.choice("", ("chosen", "secret"))
    seed: int = fields.count(1, 0, MAX_SEED, when=only("simulate", "chosen", "secret"))
    secret_told: bool = False
    set_aside: Self | None = None  # These have the data that were here before the simulator's.
    awaits_draw: bool = False  # The simulator is open, but the data are not yet its own.

    @property
    def fit(self) -> Any:
        """Each model gives its own."""
        raise NotImplementedError

    @property
    def parameter(self) -> ParameterView:
        """The parameter that the chart is about."""
        view: ParameterView = self.fit.view()
        return view

    @property
    def pinned(self) -> Self | None:
        """These settings under the pinned prior. Keys that the pin omits follow the page's prior."""
        if not self.pin:
            return None
        priors = {name: each for name, each in fields.of(type(self)).items() if each.prior}
        values = {}
        for name, _, text in (part.partition(":") for part in self.pin.split(";")):
            checks.choice("Each name in it", name, priors)
            values[name] = priors[name].parse(text)
        return replace(self, pin="", **values)

    @property
    def as_pin(self) -> str:
        declared = fields.of(type(self))
        return ";".join(f"{name}:{declared[name].text(value)}" for name, value in self.prior_values.items())


DS = TypeVar("DS", bound=DataSettings[Any])
M = TypeVar("M", bound=ModelSettings[Any])
