"""The settings that every page has. A page's own frozen dataclass adds to them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias, TypeVar

from mapmle_ui.state import fields

MAX_PACKED_LESSON = 5_000  # With the other keys, this keeps a link within the 8 kB that web servers take.


class Refusal(NamedTuple):
    """Text that a field could not use. It stays in the field for as long as the setting is `instead`."""

    name: str
    text: str
    reason: str
    instead: object


@dataclass(frozen=True, kw_only=True)
class Settings:
    """All that a page shows is a function of its settings. Those with a plain default stay out of links.

    Those named in `OF_THE_DATA` say something about one set of data alone, and lapse when another takes its
    place. Every other setting is the visitor's, and outlasts any data.
    """

    OF_THE_DATA: ClassVar[tuple[str, ...]] = ()

    tab: str = fields.text(30)
    step: str = fields.text(30)
    lesson: str = fields.text(MAX_PACKED_LESSON, when=lambda settings: settings.step)
    question: str = fields.text(300)
    check: str = fields.text(30)
    problem: int = fields.count(0, 0, 2**32 - 1, when=lambda settings: settings.problem)
    answers: str = fields.choice("", ("hidden", "shown"))
    present: bool = fields.flag()
    exact: bool = fields.flag()
    guess: str = ""  # What a student has typed for `check`.
    guessed: float | None = None  # The number in that text.
    guesses: tuple[float, ...] = ()  # Other people's numbers for `check`.
    room: object = None  # What the chart shows of an activity in the room.
    all_controls: bool = False  # A lesson step starts with only the controls that it is about.
    refusals: tuple[Refusal, ...] = ()
    notices: tuple[str, ...] = ()  # They are about the last edit or link, and the next edit clears them.

    @property
    def hidden(self) -> bool:
        return self.answers == "hidden"

    @property
    def prior_values(self) -> dict[str, Any]:
        """The settings that state the prior in its current form."""
        declared = fields.of(type(self)).values()
        return {each.name: getattr(self, each.name) for each in declared if each.prior and each.when(self)}

    def lapsed(self) -> Self:
        """These settings without those that belong to the data."""
        return replace(self, **{name: getattr(type(self), name) for name in self.OF_THE_DATA})


S = TypeVar("S", bound=Settings)
Edit: TypeAlias = Callable[[S], S]


def assign(**values: Any) -> Edit[S]:
    """The edit that sets these values."""
    return lambda settings: replace(settings, **values)


def with_computed(settings: S, numbers: Mapping[str, float | Sequence[float]]) -> S:
    """Set numbers that came from a calculation: within the limits that a link keeps, and without rounding noise."""
    declared, values = fields.of(type(settings)), {}
    for name, value in numbers.items():
        parts = value if isinstance(value, Sequence) else [value]
        values[name] = declared[name].parse(",".join(f"{part:.14g}" for part in parts))
    return replace(settings, **values)


def with_example(settings: S, example: S) -> S:
    """An example sets the page's own settings, but neither how they are shown nor the question asked."""
    names = ("present", "exact", "lesson", "step", "question", "check", "answers", "all_controls")
    kept = {name: getattr(settings, name) for name in names}
    return replace(example, **kept, tab=example.tab or settings.tab)


def with_notice(settings: S, notice: str) -> S:
    return replace(settings, notices=(*settings.notices, notice))
