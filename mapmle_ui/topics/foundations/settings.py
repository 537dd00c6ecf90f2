"""The foundations page's link keys, and the two experiments that it can show."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from mapmle_core import InputError, checks, foundations
from mapmle_core.foundations import Variable
from mapmle_ui.state import fields
from mapmle_ui.state.fields import Field, When, only
from mapmle_ui.state.page import State

VIEWS = {
    "space": "Outcomes",
    "event": "Events",
    "variable": "Variables",
    "joint": "Joint",
    "conditional": "Conditional",
    "bayes": "Bayes",
}
COINS = ("1/4", "1/2", "3/4")
PRIORS = {"equal": "All equally likely", "fair": "Probably fair"}
_PRIOR_WEIGHTS = {"equal": (1, 1, 1), "fair": (1, 8, 1)}
MAX_FLIPS = 10  # the fractions must stay short enough to read


@dataclass(frozen=True)
class Experiment:
    """Each experiment has its own link keys, which start with its `prefix`."""

    name: str
    prefix: str
    outcomes: tuple[Any, ...]
    variables: Mapping[str, tuple[str, Variable[Any]]]
    defaults: Mapping[str, str]

    def listed(self, event: frozenset[Any]) -> list[str]:
        return [str(outcome) for outcome in self.outcomes if outcome in event]


EXPERIMENTS = {
    "tosses": Experiment(
        "Three flips",
        "",
        tuple(foundations.tosses(3)),
        {
            "heads": ("Number of heads", foundations.heads),
            "first": ("First is heads", foundations.first_is_heads),
            "last": ("Last is heads", foundations.last_is_heads),
            "run": ("Longest run", foundations.longest_run),
        },
        {"event": "HHT,HTH,THH", "given": "HHH,HHT,HTH,HTT", "x": "heads", "y": "first"},
    ),
    "die": Experiment(
        "A die",
        "die_",
        tuple(foundations.die()),
        {"face": ("The face", foundations.face), "even": ("It is even", foundations.is_even)},
        {"event": "3,4,5,6", "given": "1,2,3", "x": "face", "y": "even"},
    ),
}


def _fields_of(name: str, experiment: Experiment) -> dict[str, Field]:
    by_text = {str(outcome): outcome for outcome in experiment.outcomes}

    def during(*views: str) -> When:
        return lambda values: values["space"] == name and values["view"] in views

    def read(text: str) -> frozenset[Any]:
        parts = [] if text == "none" else text.split(",")
        for part in parts:
            checks.choice("Each outcome", part, list(by_text))
        return frozenset(by_text[part] for part in parts)

    def event(key: str, when: When) -> Field:
        default = read(experiment.defaults[key])
        return fields.simple(
            default, read, lambda each: ",".join(experiment.listed(each)) or "none", when, False
        )

    variables = list(experiment.variables)
    own = {
        "event": event("event", during("event", "conditional")),
        "given": event("given", during("conditional")),
        "x": fields.choice(experiment.defaults["x"], variables, when=during("variable", "joint")),
        "y": fields.choice(experiment.defaults["y"], variables, when=during("joint")),
    }
    return {experiment.prefix + key: field for key, field in own.items()}


def _read_flips(text: str) -> str:
    text = "" if text == "none" else text.upper()
    if text.strip("HT") or len(text) > MAX_FLIPS:
        raise InputError(f"It must be up to {MAX_FLIPS} of the letters H and T, not {checks.quoted(text)}.")
    return text


_BAYES = only("view", "bayes")
FIELDS = {
    "view": fields.choice("space", list(VIEWS)),
    "space": fields.choice("tosses", list(EXPERIMENTS), when=lambda values: not _BAYES(values)),
    "theta": fields.choice(
        "1/2", COINS, when=lambda values: values["space"] == "tosses" and not _BAYES(values)
    ),
    **{key: field for name, each in EXPERIMENTS.items() for key, field in _fields_of(name, each).items()},
    "row": fields.count(1, 0, 6, when=only("view", "joint")),
    "flips": Field("HHT", _read_flips, lambda flips: [fields.Spelling(flips or "none")], _BAYES, ""),
    "prior": fields.choice("equal", list(PRIORS), when=_BAYES, prior=True),
}


def experiment(state: State) -> Experiment:
    return EXPERIMENTS[state["space"]]


def key(state: State, name: str) -> str:
    """The current experiment's key for `event`, `given`, `x` or `y`."""
    return experiment(state).prefix + name


def variable(state: State, name: str) -> tuple[str, Variable[Any]]:
    return experiment(state).variables[state[key(state, name)]]


def space(state: State) -> Mapping[Any, Fraction]:
    return foundations.die() if state["space"] == "die" else foundations.tosses(3, state["theta"])


def bayes(state: State) -> foundations.Bayes:
    return foundations.bayes(COINS, state["flips"], _PRIOR_WEIGHTS[state["prior"]])
