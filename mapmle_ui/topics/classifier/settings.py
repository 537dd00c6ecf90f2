"""The classifier page's settings, and the data and the prior that they describe."""

import json
from collections.abc import Hashable
from dataclasses import dataclass

from mapmle_core import InputError, classifier
from mapmle_core._distributions.streams import MAX_SEED
from mapmle_core.classifier.data import MAX_ROWS, Examples, Split
from mapmle_core.classifier.priors import MAX_WIDTH, MIN_WIDTH, Prior
from mapmle_core.classifier.toys import MAX_TOY_CLASSES, MAX_TOY_ROWS
from mapmle_core.reading import Reading
from mapmle_ui.state import fields
from mapmle_ui.state.fields import LinkText, only
from mapmle_ui.state.settings import Settings

VIEWS = {"regions": "Regions", "weights": "Weights", "strength": "Strength", "example": "One example"}
SHAPES = {"overlapping": "Overlapping", "separable": "Separable", "moons": "Moons"}
MODELS = {"linear": "Linear", "network": "Small network"}
PRIORS = {"gaussian": "Gaussian (L2)", "laplace": "Laplace (L1)"}
HELD_OUT = 0.3
_TOY, _FILE = only("shape", *SHAPES), only("shape", "file")


def _write_data(data: Examples | None) -> list[LinkText]:
    if data is None:
        return []
    columns = dict(zip(data.features, data.X.T.tolist(), strict=True))
    parts = {"labels": data.labels, "y": data.y.tolist(), "X": columns}
    return [LinkText(json.dumps(parts, ensure_ascii=False, separators=(",", ":")))]


def _read_data(text: str) -> Examples:
    try:
        parts = json.loads(text)
        labels, columns = dict(enumerate(parts["labels"])), parts["X"]
        rows, y = list(zip(*columns.values(), strict=True)), [labels[index] for index in parts["y"]]
        json.dumps(
            parts, ensure_ascii=False
        ).encode()  # JSON can spell half a character, which no page can show.
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InputError('It must be like {"labels":["a","b"],"y":[0,1],"X":{"size":[2.5,4]}}.') from None
    return classifier.examples(rows, y, list(columns))


@dataclass(frozen=True, kw_only=True)
class ClassifierSettings(Settings):
    OF_THE_DATA = ("example",)

    shape: str = fields.choice("overlapping", [*SHAPES, "file"])
    classes: int = fields.count(3, 2, MAX_TOY_CLASSES, when=_TOY)
    n: int = fields.count(20, 2, MAX_TOY_ROWS, when=_TOY)
    data: Examples | None = fields.custom(None, None, _read_data, _write_data, when=_FILE, required=True)
    standardise: bool = fields.flag(when=_FILE)
    seed: int = fields.count(3, 0, MAX_SEED)
    model: str = fields.choice("linear", list(MODELS))
    prior: str = fields.choice("gaussian", list(PRIORS), prior=True)
    width: float = fields.number(1.0, MIN_WIDTH, MAX_WIDTH, prior=True)
    view: str = fields.choice("regions", list(VIEWS))
    example: int = fields.count(1, 1, MAX_ROWS, when=only("view", "example"))
    file_name: str = ""
    reading: Reading[Examples] | None = None  # What was skipped on the way to `data`.

    @property
    def weight_prior(self) -> Prior:
        return classifier.Gaussian(self.width) if self.prior == "gaussian" else classifier.Laplace(self.width)

    @property
    def data_key(self) -> Hashable:
        """The settings that decide the data."""
        if self.shape == "file":
            return self.data, self.standardise, self.seed
        return self.shape, self.n, self.classes, self.seed

    def split(self) -> Split:
        """The training and the held-out examples."""
        if self.shape != "file":
            return classifier.toy(self.shape, self.n, self.classes, self.seed)
        if self.data is None:
            raise InputError("This link has no file in it. Press File to load it again, or choose a toy set.")
        parts = classifier.split(self.data, HELD_OUT, self.seed)
        return classifier.standardise(parts) if self.standardise else parts
