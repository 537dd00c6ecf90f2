"""What is being fitted, the value being tried, and where the student has been."""

import dataclasses
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from mapmle_core import InputError, checks
from mapmle_core.likelihood import scales
from mapmle_core.likelihood.data import Sample
from mapmle_core.likelihood.families import FAMILIES, Point
from mapmle_core.likelihood.score import Problem
from mapmle_core.limits import MAX_PRIOR_SHAPE, MIN_SHAPE
from mapmle_ui.model_page.settings import DataSettings, Origin
from mapmle_ui.state import fields, flips
from mapmle_ui.state.fields import LinkText, When, only
from mapmle_ui.text import formats
from mapmle_ui.topics.likelihood.examples import EXAMPLES

MOST_LISTED, MOST_TRIED, LONGEST_PATH = 2_000, 100, 30
_SMALLEST, _LARGEST = 1e-40, 1e40


def _read_sample(text: str) -> Sample:
    if not text or text[-1] in "HTht":
        return Sample.of_flips(flips.read(text))
    parts = enumerate(text.split(","), 1)
    return Sample.of([fields.read_number(part, name=f"Value {place:,}") for place, part in parts])


def _write_sample(data: Sample) -> list[LinkText]:
    if data.are_flips:
        return flips.write(data.flips)
    return [LinkText(",".join(map(formats.exact, data.values)))] if data.n <= MOST_LISTED else []


_THE_EXAMPLE: Any = None  # A link with no data opens on its family's example.


def _of_prior(key: str, low: float, high: float) -> Any:
    def matters(settings: "LikelihoodSettings") -> bool:
        return settings.prior and key in FAMILIES[settings.family].prior.keys

    return fields.number(None, low, high, when=matters, prior=True)


def _points(most: int, when: When = fields.always, compare: bool = True) -> tuple[float, ...]:
    """The parameters of several points, one after another."""

    def parse(text: str) -> tuple[float, ...]:
        checks.count("The number of values", text.count(",") + 1, high=2 * most + 2)
        return tuple(fields.read_number(part, name="Each value") for part in text.split(","))

    def write(values: tuple[float, ...]) -> list[LinkText]:
        return [LinkText(",".join(map(formats.exact, values)))] if values else []

    none: tuple[float, ...] = ()
    declared: Any = fields.custom(none, none, parse, write, when=when)
    return dataclasses.field(default=(), metadata=declared.metadata, compare=compare)


@dataclass(frozen=True, kw_only=True)
class LikelihoodSettings(DataSettings[Sample]):
    """A parameter or a prior that is not given takes a value that suits the data."""

    family: str = fields.choice("coin", list(FAMILIES))
    data: Sample = fields.custom(_THE_EXAMPLE, Sample.of([]), _read_sample, _write_sample, required=True)
    theta: float | None = fields.number(None, 0, _LARGEST, when=lambda settings: settings.family != "normal")
    mu: float | None = fields.number(None, -_LARGEST, _LARGEST, when=only("family", "normal"))
    sigma: float | None = fields.number(None, 0, _LARGEST, when=only("family", "normal"))
    view: str = fields.choice("product", ("product", "log"))
    prior: bool = fields.flag(prior=True)
    a: float | None = _of_prior("a", MIN_SHAPE, MAX_PRIOR_SHAPE)
    b: float | None = _of_prior("b", MIN_SHAPE, MAX_PRIOR_SHAPE)
    shape: float | None = _of_prior("shape", MIN_SHAPE, MAX_PRIOR_SHAPE)
    rate: float | None = _of_prior("rate", _SMALLEST, _LARGEST)
    minimum: float | None = _of_prior("minimum", _SMALLEST, _LARGEST)
    mean: float | None = _of_prior("mean", -1e18, 1e18)
    sd: float | None = _of_prior("sd", _SMALLEST, 1e20)
    climb: float | None = fields.number(None, 1e-100, 1e100, when=lambda settings: settings.path)
    path: tuple[float, ...] = _points(LONGEST_PATH)
    # Frames outlast a change of `tried`, which static/trail.js draws onto them. Long data come first in a link.
    tried: tuple[float, ...] = _points(MOST_TRIED, lambda settings: len(settings.data.values) <= 100, False)

    def __post_init__(self) -> None:
        example = EXAMPLES[self.family]
        if self.data is _THE_EXAMPLE:
            object.__setattr__(self, "data", example.data)
        names = (*self.keys, *FAMILIES[self.family].prior.keys, "climb")
        if all(getattr(self, name) is not None for name in names):
            return
        with suppress(InputError):  # The chart says why these data can't be fitted.
            problem = Problem(FAMILIES[self.family], self.data)
            if self.data == example.data:
                usual = (*example.point, *example.prior)
            else:
                usual = (*scales.start(problem), *scales.prior(problem))
            for name, value in zip(names, (*usual, scales.step_size(problem)), strict=True):
                if getattr(self, name) is None:
                    object.__setattr__(self, name, value)

    @property
    def keys(self) -> tuple[str, ...]:
        return ("mu", "sigma") if self.family == "normal" else ("theta",)

    @property
    def point(self) -> Point:
        return tuple(getattr(self, key) for key in self.keys)

    @property
    def revealed(self) -> bool:
        return self.answers == "shown" or (not self.hidden and bool(self.tab))

    @property
    def objective(self) -> Problem:
        family = FAMILIES[self.family]
        first, second = (getattr(self, key) for key in family.prior.keys)
        problem = Problem(family, self.known_data)
        scales.spans(problem)  # Refuses data beyond the limits of the fit.
        return replace(problem, prior=(first, second)) if self.prior else problem

    def as_points(self, values: Sequence[float]) -> list[Point]:
        return list(zip(*(values[place :: len(self.keys)] for place in range(len(self.keys))), strict=False))

    @property
    def been(self) -> list[Point]:
        """Where the student has tried. Once the answer is out, further moves don't count."""
        problem, points = self.objective, self.as_points(self.tried)
        if not self.revealed:
            points.append(self.point)
        return [point for point in dict.fromkeys(points) if not problem.outside(point)]

    @property
    def best(self) -> Point | None:
        been = self.been
        scores = self.objective.score(*np.transpose(been)) if been else np.empty(0)
        return been[int(np.argmax(scores))] if (scores > -np.inf).any() else None

    def at(self, point: Point) -> Self:
        values: dict[str, Any] = dict(zip(self.keys, point, strict=True))
        return replace(self, **values)

    def passing(self, points: Sequence[Point] = ()) -> Self:
        """These settings, with those points and the present one as tried. The oldest go first, but never the best."""
        if self.revealed:
            return self
        longer = replace(self, tried=(*self.tried, *flat(points)))
        kept = longer.been
        if len(kept) > MOST_TRIED:
            best = longer.best
            kept = [*([best] if best else []), *kept[1 - MOST_TRIED :]]
        return replace(self, tried=flat(kept))

    def afresh(self, **changes: Any) -> Self:
        """A new puzzle: nothing tried, and the answer put away again."""
        answers = self.answers if self.step or self.question or self.hidden else ""
        unset: dict[str, Any] = {"theta": None, "mu": None, "sigma": None, "climb": None}
        return replace(self, **unset, tried=(), path=(), answers=answers, tab="", **changes)

    def with_data(self, data: Sample, origin: Origin | None = None) -> Self:
        """θ stays while it suits the data. So does a prior that is in use."""
        unused = {} if self.prior else dict.fromkeys(FAMILIES[self.family].prior.keys)
        settings = super().with_data(data, origin).afresh(**unused)
        with suppress(InputError):
            within = zip(self.point, scales.spans(settings.objective), strict=True)
            if all(value is not None and low <= value <= high for value, (low, high, _) in within):
                return settings.at(self.point)
        return settings

    def with_family(self, family: str) -> Self:
        """An example's data give way to the next example's. The visitor's own stay."""
        changes: dict[str, Any] = dict.fromkeys(FAMILIES[family].prior.keys)
        if self.draft is None and (self.data == EXAMPLES[self.family].data or not self.data.n):
            changes |= {"data": EXAMPLES[family].data, "origin": Origin()}
        return self.afresh(family=family, **changes)


def flat(points: Sequence[Point]) -> tuple[float, ...]:
    return tuple(value for point in points for value in point)
