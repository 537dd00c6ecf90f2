"""The regression page's settings, and the points and the prior that they describe."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mapmle_core import InputError, checks, regression
from mapmle_core._distributions.streams import MAX_SEED
from mapmle_core.regression import dates, errors, samples
from mapmle_core.regression.data import Points, checked, date_text
from mapmle_core.regression.priors import MAX_WIDTH, MIN_WIDTH, Prior
from mapmle_core.regression.squares import MAX_DEGREE, Squares, squares
from mapmle_ui.model_page.settings import DataSettings, Origin
from mapmle_ui.state import fields
from mapmle_ui.state.fields import LinkText
from mapmle_ui.state.memo import remembered
from mapmle_ui.text import formats
from mapmle_ui.topics.regression.plane import Plane

VIEWS = {
    "curves": "Curves",
    "weights": "Weights",
    "errors": "Errors",
    "samples": "Samples",
    "band": "Band",
    "line": "Line",
}
PRIORS = {"gaussian": "Gaussian (ridge)", "laplace": "Laplace (lasso)"}
LONGEST_NAME = 60
MOST_WRITTEN = 5_000


@dataclass(frozen=True)
class Sampled(Points):
    """Stands for the points that `n` and `seed` give."""


def written(data: Points) -> list[tuple[str, str]]:
    """Each x and y as text that reads back as the same."""
    across = map(date_text if data.is_dated else formats.exact, data.x)
    return list(zip(across, map(formats.exact, data.y), strict=True))


def _write_data(data: Points) -> list[LinkText]:
    return [LinkText(",".join(map(":".join, written(data))))] if data.n <= MOST_WRITTEN else []


def _read_data(text: str) -> Points:
    if text == "sample":
        return Sampled()
    pairs = [part.rpartition(":") for part in text.split(",")] if text.strip() else []
    if not all(colon for _, colon, _ in pairs):
        raise InputError("It must be pairs of x and y, such as 0:1,1:3,2:2.")
    is_dated = bool(pairs) and text[4:5] == "-" and text[:4].isdigit()
    texts = [x for x, _, _ in pairs]
    across = (
        dates.days(texts, None, []) if is_dated else [fields.read_number(x, name="Each x") for x in texts]
    )
    if np.isnan(across).any():
        raise InputError(f"{checks.quoted(texts[np.isnan(across).argmax()])} is no date like 2026-03-31.")
    up = [fields.read_number(y, name="Each y") for _, _, y in pairs]
    return checked(np.array(across), np.array(up), is_dated)


def _is_sampled(settings: "RegressionSettings") -> bool:
    return isinstance(settings.data, Sampled)


def _is_given(settings: "RegressionSettings") -> bool:
    return not _is_sampled(settings)


def _is_within(data: Points, low: float, high: float) -> bool:
    """Whether the points suit fixed axes. Far beyond points that lie close together, a polynomial overflows."""
    x = data.arrays[0]
    if data.is_dated or not data.n:
        return False
    return bool(low <= x.min() and x.max() <= high and not 0 < np.ptp(x) < 1e-4)


@remembered
def squares_of(data: Points) -> Squares:
    return squares(*data.arrays)


@dataclass(frozen=True, kw_only=True)
class RegressionSettings(DataSettings[Points]):
    """A `width` or `sigma` of None is one that a link left open, and `suited` fills in."""

    OF_THE_DATA = ("wave", "canvas", "x_name", "y_name", "width", "sigma")  # The last two are in y's unit.

    data: Points = fields.custom(Sampled(), Points(), _read_data, _write_data, when=_is_given, required=True)
    wave: bool = fields.flag(when=_is_given)  # The points began as a sample, so their truth is known.
    canvas: bool = fields.flag(when=_is_given)  # They began as taps on an empty chart, whose axes stay.
    x_name: str = fields.text(LONGEST_NAME)
    y_name: str = fields.text(LONGEST_NAME)
    n: int = fields.count(10, 2, samples.MAX_SAMPLE, when=_is_sampled)
    seed: int = fields.count(42, 0, MAX_SEED)
    degree: int = fields.count(9, 0, MAX_DEGREE)
    prior: str = fields.choice("gaussian", list(PRIORS), prior=True)
    width: float | None = fields.number(None, MIN_WIDTH, MAX_WIDTH, prior=True)
    sigma: float | None = fields.number(None, MIN_WIDTH, MAX_WIDTH)
    view: str = fields.choice("curves", list(VIEWS))

    @property
    def is_sampled(self) -> bool:
        return _is_sampled(self)

    @property
    def has_truth(self) -> bool:
        return self.is_sampled or (self.wave and _is_within(self.data, -1, 2))

    @property
    def is_canvas(self) -> bool:
        return not self.has_truth and (not self.data.n or (self.canvas and _is_within(self.data, -10, 20)))

    @property
    def points(self) -> Points:
        return samples.sample(self.n, self.seed) if self.is_sampled else self.data

    @property
    def plane(self) -> Plane:
        return Plane(self.points, self.has_truth, self.x_name, self.y_name, self.is_canvas)

    @property
    def usual(self) -> tuple[float, float]:
        """The width and the σ that suit the points."""
        if self.has_truth:
            return 2.0, samples.NOISE
        return (5.0, 0.5) if self.is_canvas else errors.suited(squares_of(self.data))

    def suited(self) -> Self:
        width, sigma = self.usual
        return replace(self, width=self.width or width, sigma=self.sigma or sigma)

    def prior_of(self, width: float) -> Prior:
        return regression.Gaussian(width) if self.prior == "gaussian" else regression.Laplace(width)

    @property
    def fit(self) -> regression.Fit:
        _ = self.known_data  # Raises while the box can't be read.
        points, (width, sigma) = self.points, self.usual if None in (self.width, self.sigma) else (0, 0)
        prior = self.prior_of(self.width or width)
        degree = 1 if self.view == "line" else self.degree
        return regression.Fit(points, squares_of(points), degree, prior, self.sigma or sigma)

    def is_revised_by(self, data: Points) -> bool:
        """Most of the points are still there."""
        old = self.points
        return 2 * len(set(zip(old.x, old.y, strict=True)) & set(zip(data.x, data.y, strict=True))) > old.n

    def lapsed(self) -> Self:
        """A sample's truth leaves too."""
        return replace(super().lapsed(), data=Points())

    def with_data(self, data: Points, origin: Origin | None = None) -> Self:
        """The width and σ follow the points, unless they were set by hand."""
        width, sigma = (
            None if now == usual else now
            for now, usual in zip((self.width, self.sigma), self.usual, strict=True)
        )
        x_name, y_name = data.x_name[:LONGEST_NAME], data.y_name[:LONGEST_NAME]
        if (x_name, y_name) == ("x", "y"):
            x_name, y_name = self.x_name, self.y_name
        changed = super().with_data(replace(data, x_name="x", y_name="y"), origin)
        # A sample that is typed over stays one, unless a point lies far from anything that the wave could give.
        is_near = all(-0.1 <= x <= 1.1 and abs(y) <= 5 for x, y in zip(data.x, data.y, strict=True))
        changed = replace(changed, wave=self.has_truth and is_near, canvas=False)
        return replace(changed, width=width, sigma=sigma, x_name=x_name, y_name=y_name).suited()
