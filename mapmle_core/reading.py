"""What comes of reading somebody's text or file: the data, and an account of every decision on the way."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, Literal, TypeAlias, TypeVar

from mapmle_core.checks import quoted
from mapmle_core.results import InputError

T = TypeVar("T")
Settled: TypeAlias = Mapping[str, str | tuple[str, ...]]  # The user's answers, by option.
Form: TypeAlias = Literal["one", "several", "date"]
PLUS = " + "  # Joins several values into one answer, as in "4 + 5".


class Ambiguous(InputError):
    """Input with several readings. Passing `option=` one of the keys of `choices` settles it.

    Attributes
    ----------
    option : str
        The name of the argument to pass.
    choices : mapping of str to str
        Each value of that argument, with a few words that show what it would give.

    Examples
    --------
    >>> from mapmle_core import durations
    >>> try:
    ...     durations.parse("1:30")
    ... except Ambiguous as question:
    ...     question.option, list(question.choices)
    ('clock', ['h:mm', 'm:ss'])
    """

    def __init__(
        self,
        message: str,
        option: str,
        choices: Mapping[str, str],
        label: str = "Read as",
        form: Form = "one",
    ) -> None:
        super().__init__(message)
        self.option = option
        self.choices = choices
        self.label = label
        self.form = form


@dataclass(frozen=True)
class Choice:
    """One decision that the user may change, by passing `option=` another key of `alternatives`.

    A `value` of None means that the question is still open. A date has no alternatives: any will do.
    """

    option: str
    label: str
    value: str | tuple[str, ...] | None
    alternatives: Mapping[str, str] = field(hash=False)  # Each value has its wording, and "" stands for none.
    form: Form = "one"


@dataclass(frozen=True)
class Skipped:
    """A row that was left out. `row` counts from 1, as a spreadsheet would number it."""

    row: int
    text: str
    reason: str


@dataclass(frozen=True)
class Reading(Generic[T]):
    """Data, and what was left out or assumed. It holds no reference to the file that it came from."""

    data: T
    skipped: Sequence[Skipped] = ()
    notes: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    names: tuple[str, ...] = ()  # A coin's reading names its two outcomes.
    subject: str = ""  # What was read from a table, in the file's own words,
    summary: str = ""  # and what it came to.
    doubts: tuple[Ambiguous, ...] = field(
        default=(), compare=False
    )  # The first choice of each is this reading.


@dataclass(frozen=True)
class Offer(Generic[T]):
    """The decisions so far, from general to particular, and the reading, question or error they lead to."""

    choices: tuple[Choice, ...]
    outcome: Reading[T] | InputError
    roles: Mapping[str, str] = field(default_factory=dict, hash=False)  # By the name of each column in use.


class Decisions:
    """The choices of one reading, recorded as they are made.

    A page's answer may be left over from other data, so it counts only where it is among the alternatives.
    A program's arguments are `strict`: one that is not among them is an error.
    """

    def __init__(self, settled: Mapping[str, object], *, strict: bool = False) -> None:
        self.settled = {option: value for option, value in settled.items() if value is not None}
        self.strict = strict
        self.choices: list[Choice] = []
        self.answered: set[str] = set()
        self.roles: dict[str, str] = {}  # By the name of each column in use.
        self.reserved: set[str] = set()  # Columns that a later role is likely to want.
        self.doubts: list[Ambiguous] = []

    def given(self, option: str, alternatives: Mapping[str, str]) -> str | None:
        """The user's answer, if there is one and it applies."""
        value = self.settled.get(option)
        if isinstance(value, str) and value in alternatives:
            self.answered.add(option)
            return value
        self._refuse_if_strict(option, alternatives)
        return None

    def given_several(self, option: str, alternatives: Mapping[str, str]) -> tuple[str, ...] | None:
        value = self.settled.get(option)
        if isinstance(value, str):
            value = [value] if value in alternatives or not value else value.split(PLUS)
        if isinstance(value, tuple | list) and all(each in {"", *alternatives} for each in value):
            self.answered.add(option)
            return tuple(dict.fromkeys(filter(None, value)))
        self._refuse_if_strict(option, alternatives)
        return None

    def pick(self, option: str, label: str, alternatives: Mapping[str, str], default: str) -> str:
        """The user's answer, or else `default`. A choice without a second alternative is not listed."""
        value = self.given(option, alternatives)
        if value is None:
            value = default
        if len(alternatives) > 1:
            self.choices.append(Choice(option, label, value, alternatives))
        return value

    def pick_several(
        self, option: str, label: str, alternatives: Mapping[str, str], default: Sequence[str]
    ) -> tuple[str, ...]:
        given = self.given_several(option, alternatives)
        values = tuple(default) if given is None else given
        self.choices.append(Choice(option, label, values, alternatives, "several"))
        return values

    def pick_date(self, option: str, label: str, default: str = "") -> str:
        if option in self.settled:
            self.answered.add(option)
        value = str(self.settled.get(option, default))
        self.choices.append(Choice(option, label, value, {}, "date"))
        return value

    def ask_several(self, question: Ambiguous, default: Sequence[str] | None = None) -> tuple[str, ...]:
        """Like `ask`, where several values may be chosen. Choosing none needs a choice "" in the question."""
        given = self.given_several(question.option, question.choices)
        values = default if given is None else given
        if values is None or (given == () and "" not in question.choices):
            raise question
        value = tuple(values) if len(values) > 1 else "".join(values)
        self.choices.append(Choice(question.option, question.label, value, question.choices, question.form))
        return tuple(values)

    def doubt(self, option: str, message: str, wording: Mapping[str, str]) -> None:
        """Name other likely values of `option`, after the one in use. `offers` works out what each would give."""
        if option not in self.answered and len(wording) > 1:
            self.doubts.append(Ambiguous(message, option, wording))

    def ask(self, question: Ambiguous, default: str | None = None) -> str:
        """The user's answer, or else `default`. Where there is neither, the question is raised."""
        value = self.given(question.option, question.choices)
        if value is None and default is None:
            raise question
        return self.pick(question.option, question.label, question.choices, default or "")

    def settle(self, read: Callable[..., T], *options: str) -> T:
        """Call `read`, giving it a page's answer only once its question arises, so that none acts unseen."""
        answers = {name: self.settled[name] for name in options if self.strict and name in self.settled}
        while True:
            try:
                return read(**answers)
            except Ambiguous as question:
                if question.option in answers:
                    raise
                answers[question.option] = self.ask(question)

    def finished(self, reading: Reading[T], notes: Sequence[str] = ()) -> Reading[T]:
        """`reading` with these choices, and with `notes` before its own."""
        return replace(reading, notes=(*notes, *reading.notes), choices=(*self.choices, *reading.choices))

    def _refuse_if_strict(self, option: str, alternatives: Mapping[str, str]) -> None:
        if self.strict and option in self.settled:
            some = ", ".join(map(quoted, list(alternatives)[:12]))
            raise InputError(f"Here {option} can't be {quoted(self.settled[option])}. It can be {some}.")
