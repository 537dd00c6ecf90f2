"""The classifier page's link keys, and the data and the prior that they describe."""

from typing import NoReturn

from mapmle_core import InputError, classifier
from mapmle_core._distributions.streams import MAX_SEED
from mapmle_core.classifier.data import MAX_ROWS, Split
from mapmle_core.classifier.priors import MAX_WIDTH, MIN_WIDTH, Prior
from mapmle_core.classifier.toys import MAX_TOY_CLASSES, MAX_TOY_ROWS
from mapmle_ui.state import fields
from mapmle_ui.state.fields import Field, only
from mapmle_ui.state.page import State

VIEWS = {"regions": "Regions", "weights": "Weights", "strength": "Strength", "example": "One example"}
SHAPES = {"overlapping": "Overlapping", "separable": "Separable", "moons": "Moons"}
MODELS = {"linear": "Linear", "network": "Small network"}
PRIORS = {"gaussian": "Gaussian (L2)", "laplace": "Laplace (L1)"}
SIZES = (4, 6, 8, 12, 16, 20, 30, 40, 60, 100, 200, 500, 1_000)
WIDTHS = (0.01, 0.03, 0.1, 0.2, 0.35, 0.6, 1.0, 2.0, 3.5, 6.0, 10.0, 30.0, 100.0)
HELD_OUT = 0.3
_TOY, _FILE = only("shape", *SHAPES), only("shape", "file")


def _refuse(_: str) -> NoReturn:
    raise InputError("A classifier's data comes from a file, not from a link.")


FIELDS = {
    "shape": fields.choice("overlapping", [*SHAPES, "file"]),
    "classes": fields.count(3, 2, MAX_TOY_CLASSES, when=_TOY),
    "n": fields.count(20, 2, MAX_TOY_ROWS, when=_TOY),
    "data": Field(None, _refuse, lambda _: [], _FILE, None, fits_a_link=False),
    "standardise": fields.flag(when=_FILE),
    "seed": fields.count(3, 0, MAX_SEED),
    "model": fields.choice("linear", list(MODELS)),
    "prior": fields.choice("gaussian", list(PRIORS), prior=True),
    "width": fields.number(1.0, MIN_WIDTH, MAX_WIDTH, prior=True),
    "view": fields.choice("regions", list(VIEWS)),
    "example": fields.count(1, 1, MAX_ROWS, when=only("view", "example")),
    # The File dialog sets these along with the data.
    **{key: fields.local(None) for key in ("source", "text", "unread")},
}


def prior(state: State) -> Prior:
    return (classifier.Gaussian if state["prior"] == "gaussian" else classifier.Laplace)(state["width"])


def identity(state: State) -> tuple[object, ...]:
    """The settings that decide the data."""
    keys = ("data", "standardise") if state["shape"] == "file" else ("shape", "n", "classes")
    return tuple(state[key] for key in (*keys, "seed"))


def data(state: State) -> Split:
    if state["shape"] != "file":
        return classifier.toy(state["shape"], state["n"], state["classes"], state["seed"])
    if state["data"] is None:
        raise InputError("A link can't carry a file. Press File to load it again, or choose a toy set.")
    parts = classifier.split(state["data"], HELD_OUT, state["seed"])
    return classifier.standardise(parts) if state["standardise"] else parts
