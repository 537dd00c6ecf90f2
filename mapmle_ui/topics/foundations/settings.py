"""The foundations page's settings, and the two experiments that it can show."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from mapmle_core import InputError, checks, foundations
from mapmle_core.foundations import Variable
from mapmle_ui.state import fields
from mapmle_ui.state.fields import LinkText, When, only
from mapmle_ui.state.settings import Settings

VIEWS = {
    "space": "Outcomes",
    "event": "Events",
    "variable": "Variables",
    "joint": "Joint",
    "conditional": "Conditional",
    "bayes": "Bayes",
}
COINS = ("1/4", "1/2", "3/4")
MAX_FLIPS = 10  # The fractions must stay short enough to read.
Event = frozenset[Any]


class NamedVariable(NamedTuple):
    name: str
    of: Variable[Any]


_OUTCOMES: dict[str, list[Any]] = {"tosses": list(foundations.tosses(3)), "die": list(foundations.die())}
VARIABLES = {
    "tosses": {
        "heads": NamedVariable("Number of heads", foundations.heads),
        "first": NamedVariable("First is heads", foundations.first_is_heads),
        "last": NamedVariable("Last is heads", foundations.last_is_heads),
        "run": NamedVariable("Longest run", foundations.longest_run),
    },
    "die": {
        "face": NamedVariable("The face", foundations.face),
        "even": NamedVariable("It is even", foundations.is_even),
    },
}


def _during(space: str, *views: str) -> When:
    return lambda settings: settings.space == space and settings.view in views


def _event(space: str, default: str, *views: str) -> Event:
    by_text = {str(outcome): outcome for outcome in _OUTCOMES[space]}

    def read(text: str) -> Event:
        parts = [] if text == "none" else text.split(",")
        for part in parts:
            checks.choice("Each outcome", part, by_text)
        return frozenset(by_text[part] for part in parts)

    def write(event: Event) -> str:
        return ",".join(text for text, outcome in by_text.items() if outcome in event) or "none"

    return fields.simple(read(default), read, write, when=_during(space, *views))


def _variable(space: str, default: str, *views: str) -> str:
    return fields.choice(default, list(VARIABLES[space]), when=_during(space, *views))


def _read_flips(text: str) -> str:
    text = "" if text == "none" else text.upper()
    if text.strip("HT") or len(text) > MAX_FLIPS:
        raise InputError(f"It must be up to {MAX_FLIPS} of the letters H and T, not {checks.quoted(text)}.")
    return text


_BEFORE_BAYES = [view for view in VIEWS if view != "bayes"]
_BAYES = only("view", "bayes")


@dataclass(frozen=True, kw_only=True)
class FoundationsSettings(Settings):
    """Each experiment keeps its own events and variables. The die's names start with die_."""

    view: str = fields.choice("space", list(VIEWS))
    space: str = fields.choice("tosses", list(_OUTCOMES), when=only("view", *_BEFORE_BAYES))
    theta: str = fields.choice("1/2", COINS, when=_during("tosses", *_BEFORE_BAYES))
    event: Event = _event("tosses", "HHT,HTH,THH", "space", "event", "conditional")
    given: Event = _event("tosses", "HHH,HHT,HTH,HTT", "conditional")
    x: str = _variable("tosses", "heads", "variable", "joint")
    y: str = _variable("tosses", "first", "joint")
    die_event: Event = _event("die", "3,4,5,6", "space", "event", "conditional")
    die_given: Event = _event("die", "1,2,3", "conditional")
    die_x: str = _variable("die", "face", "variable", "joint")
    die_y: str = _variable("die", "even", "joint")
    row: int = fields.count(1, 0, 6, when=only("view", "joint"))
    flips: str = fields.custom("HHT", "", _read_flips, lambda flips: [LinkText(flips or "none")], when=_BAYES)
    prior: str = fields.choice("equal", ("equal", "fair"), when=_BAYES, prior=True)

    def own(self, name: str) -> str:
        """The current experiment's name for the setting `event`, `given`, `x` or `y`."""
        return f"die_{name}" if self.space == "die" else name

    def outcomes_in(self, name: str) -> Event:
        return frozenset(getattr(self, self.own(name)))

    def variable(self, name: str) -> NamedVariable:
        return VARIABLES[self.space][getattr(self, self.own(name))]

    @property
    def sample_space(self) -> Mapping[Any, Fraction]:
        return foundations.die() if self.space == "die" else foundations.tosses(3, self.theta)

    @property
    def bayes(self) -> foundations.Bayes:
        return foundations.bayes(COINS, self.flips, (1, 8, 1) if self.prior == "fair" else (1, 1, 1))
