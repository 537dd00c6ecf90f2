"""The classes page's link keys and examples, and the fit that they describe."""

import re

from mapmle_core import InputError, checks, classes
from mapmle_core.classes import Counts, Dirichlet
from mapmle_core.limits import MAX_CLASSES, MAX_COUNT, MAX_LABEL_CHARACTERS, MAX_PRIOR_SHAPE, MIN_SHAPE
from mapmle_ui.model_page import options
from mapmle_ui.state import fields
from mapmle_ui.state.fields import Spelling
from mapmle_ui.state.page import State
from mapmle_ui.widgets import entry

VIEWS = {
    "all": "All classes",
    "marginal": "One class",
    "simplex": "Simplex",
    "arrival": "As data arrives",
    "training": "As training",
}
EXAMPLES = {
    "An unseen class": "data=cat:5,dog:2,bird:0&alpha=2&class=bird",
    "On the simplex, α = (2, 2, 2)": "data=cat:5,dog:2,bird:0&alpha=2,2,2&view=simplex",
    "Expecting cats, α = (20, 2, 2)": "data=cat:5,dog:2,bird:0&alpha=20,2,2&view=simplex",
    "Is this die fair?": "data=one:3,two:1,three:4,four:0,five:2,six:8&alpha=10&class=six",
    "No MAP at all": "data=cat:5,dog:2,bird:0&alpha=0.5&class=bird&view=marginal",
}
NEUTRAL = {"alpha": (1.0,)}
_LONGEST_ORDER = 2_000
_ENTRY = re.compile(r"((?:[^\\,:]|\\[\\,:])++)(?::([0-9]{1,20}))?(?:,(?!\Z)|\Z)")


def read_link(text: str) -> Counts:
    """Entries are label:count, or a label alone for one observation. Numbers alone are counts."""
    if re.fullmatch(r"[0-9]+(,[0-9]+)+", text):
        return classes.parse(text.replace(",", " "))
    counts: dict[str, int] = {}
    observed, position = [], 0
    while position < len(text):
        if not (found := _ENTRY.match(text, position)):
            rest = checks.quoted(text[position:])
            raise InputError(f"It must be whole counts such as cat:5,dog:2, but goes wrong at {rest}.")
        label, position = re.sub(r"\\(.)", r"\1", found[1]).strip(), found.end()
        if found[2] and label in counts:
            raise InputError(f"The class {checks.quoted(label)} is counted twice.")
        counts[label] = int(found[2]) if found[2] else counts.get(label, 0) + 1
        observed += [] if found[2] else [label]
    index = {label: place for place, label in enumerate(counts)}
    order = tuple(index[label] for label in observed) if len(observed) == sum(counts.values()) else ()
    return Counts(tuple(counts), tuple(counts.values()), order)


def spell(data: Counts) -> list[Spelling]:
    labels = [re.sub(r"[\\,:]", r"\\\g<0>", label) for label in data.labels]
    counts = ",".join(f"{label}:{count}" for label, count in zip(labels, data.counts, strict=True))
    if not data.sequence:
        return [Spelling(counts)]
    unordered = Spelling(counts, "The link carries the counts, but not the order of the labels.")
    if data.n > _LONGEST_ORDER:
        return [unordered]
    return [
        Spelling(",".join([*(f"{label}:0" for label in labels), *(labels[i] for i in data.sequence)])),
        unordered,
    ]


FIELDS = options.shared_fields(
    {
        **entry.data_fields(read_link("cat:5,dog:2,bird:0"), Counts((), ()), read_link, spell),
        "alpha": fields.numbers((2.0,), MIN_SHAPE, MAX_PRIOR_SHAPE, prior=True),
        "class": fields.text("", MAX_LABEL_CHARACTERS),
        "view": fields.choice("all", list(VIEWS)),
        "labels": fields.flag(when=lambda values: values["unread"]),
        "truth": fields.numbers(None, 0, MAX_COUNT, when=fields.only("simulate", "chosen")),
    }
)


def counts(state: State) -> Counts:
    """The data; or, before any class is named, unseen classes on which to show the prior."""
    data: Counts = state["data"]
    size = min(len(state["alpha"]), MAX_CLASSES) if len(state["alpha"]) > 1 else 3
    return data if data.labels else Counts(tuple(f"Class {k + 1}" for k in range(size)), (0,) * size)


def fit(state: State) -> classes.Fit:
    data, alpha = counts(state), state["alpha"]
    return classes.fit(data, Dirichlet(alpha * max(len(data.labels), 2) if len(alpha) == 1 else alpha))


def followed(state: State) -> int:
    """The index of the class that the readout describes."""
    labels = counts(state).labels
    return labels.index(state["class"]) if state["class"] in labels else 0
