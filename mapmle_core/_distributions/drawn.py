"""A prior for θ that is drawn by hand, and its posterior."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
import scipy
from numpy.typing import ArrayLike

from mapmle_core import checks
from mapmle_core._distributions import modes
from mapmle_core._distributions.curve import Floats, Window
from mapmle_core._distributions.pieces import Piece
from mapmle_core.limits import MAX_DRAWN_POINTS, MAX_SHAPE
from mapmle_core.results import InputError, Interval, Maximum, NotUnique

_NEAREST = 1e-9  # Two positions are the same, or at least this far apart.
_LOWEST, _HIGHEST = 1e-12, 1e12


@dataclass(frozen=True)
class Drawn:
    """A density of straight lines between points, scaled to area 1.

    Parameters
    ----------
    positions : sequence of float
        Values of θ that rise from 0 to 1. One that is given twice makes a step.
    heights : sequence of float
        One for each position, none below 0. Only their ratios matter.

    Examples
    --------
    >>> triangle = Drawn(positions=(0, 0.5, 1), heights=(0, 1, 0))
    >>> triangle.updated(3, 1).mode, round(triangle.updated(3, 1).mean, 6)
    (Unique(value=0.6), 0.607143)
    """

    positions: Sequence[float]
    heights: Sequence[float]
    # A posterior is the same lines times θ^heads (1−θ)^tails, so it can be the next prior.
    heads: int = field(default=0, kw_only=True)
    tails: int = field(default=0, kw_only=True)

    support = (0.0, 1.0)

    def __post_init__(self) -> None:
        checks.count("The number of points", len(self.positions), 2, MAX_DRAWN_POINTS)
        if len(self.heights) != len(self.positions):
            raise InputError(f"There are {len(self.positions)} positions but {len(self.heights)} heights.")
        positions = tuple(checks.number("A position", each, 0, 1) for each in self.positions)
        heights = tuple(checks.number("A height", each, 0, _HIGHEST) for each in self.heights)
        _check_positions(positions)
        if any(0 < height < _LOWEST for height in heights):
            raise InputError(f"A height must be 0 or at least {_LOWEST:g}.")
        object.__setattr__(self, "positions", positions)
        object.__setattr__(self, "heights", heights)
        for name in ("heads", "tails"):
            object.__setattr__(self, name, checks.count(name, getattr(self, name), high=int(MAX_SHAPE)))
        if not self.lines:
            raise InputError("This prior is 0 everywhere, so it rules out every θ. Raise one of its points.")

    @property
    def lines(self) -> list[tuple[Window, tuple[float, float]]]:
        """The ends and the heights of each straight line that has an area."""
        lines = zip(pairwise(self.positions), pairwise(self.heights), strict=True)
        return [(ends, heights) for ends, heights in lines if ends[0] < ends[1] and any(heights)]

    def updated(self, heads: int, tails: int) -> "Drawn":
        return replace(self, heads=self.heads + heads, tails=self.tails + tails)

    @property
    def log_area(self) -> Decimal:
        """The logarithm of the area before scaling."""
        return _pieces(self)[0]

    @property
    def exact_area(self) -> Fraction:
        """The same area, by expanding (1−θ)^tails. For a few flips only."""
        area = Fraction(0)
        for ends, heights in self.lines:
            left, right, first, last = map(modes.as_typed, (*ends, *heights))
            slope = (last - first) / (right - left)
            for j in range(self.tails + 1):
                for power, factor in (
                    (self.heads + j + 1, first - slope * left),
                    (self.heads + j + 2, slope),
                ):
                    area += (
                        math.comb(self.tails, j) * (-1) ** j * factor * (right**power - left**power) / power
                    )
        return area

    @cached_property
    def mean(self) -> float:
        theta, _, masses = self.nodes()
        return float(theta @ masses)

    @property
    def is_flat(self) -> bool:
        """Whether any stretch is level, in which case there may be no one HDI."""
        return any(piece.is_flat for piece, _ in self._pieces)

    @cached_property
    def mode(self) -> Maximum[float]:
        highest = [piece for piece, log_top in self._pieces if log_top >= self._log_top - modes.TIE]
        if level := next((piece for piece in highest if piece.is_flat), None):
            return NotUnique("The top is level: no θ from {:g} to {:g} beats another.".format(*level.ends))
        ties = tuple(dict.fromkeys(piece.peak for piece in highest))
        return modes.among_peaks(ties)

    def log_pdf(self, theta: ArrayLike, rest: Floats | None = None) -> Floats:
        """At a step it is the higher side's."""
        x = np.asarray(theta, dtype=float)
        log_pdf = np.full(x.shape, -np.inf)
        for piece, log_top in self._pieces:
            inside = (x >= piece.ends[0]) & (x <= piece.ends[1])
            log_pdf[inside] = np.maximum(log_pdf[inside], log_top + piece.log_height(piece.offset(x[inside])))
        return log_pdf

    def cdf(self, theta: float) -> float:
        return self._mass(0, theta)

    def sf(self, theta: float) -> float:
        return self._mass(theta, 1)

    def quantile(self, p: float) -> float:
        """The least θ that has this chance below it."""
        index = min(int(np.searchsorted(np.cumsum(self._masses), p)), int(np.flatnonzero(self._masses)[-1]))
        (piece, log_top), wanted = self._pieces[index], p - sum(self._masses[:index])
        low, high = piece.above(-50)

        def shortfall(part: float) -> float:
            return wanted - math.exp(log_top) * piece.area(low, low + part * (high - low))

        if wanted <= 0 or shortfall(1) >= 0:
            return piece.place(low if wanted <= 0 else high)
        return piece.place(low + scipy.optimize.brentq(shortfall, 0, 1, xtol=1e-15) * (high - low))

    def hdi(self, mass: float) -> Interval:
        def excess(depth: float) -> float:
            stretches = self._within(depth)
            return sum(math.exp(log_top) * piece.area(*span) for piece, log_top, span in stretches) - mass

        deepest = 4.0
        while excess(deepest) < 0 and deepest < 100:
            deepest *= 2
        depth = scipy.optimize.brentq(excess, 0, deepest, xtol=1e-11) if excess(deepest) > 0 else deepest
        pieces: list[Window] = []
        for piece, _, span in self._within(depth):
            low, high = map(piece.place, span)
            if pieces and pieces[-1][1] == low:
                low = pieces.pop()[0]
            pieces.append((low, high))
        return tuple(pieces)

    def bulk(self, tail: float = 5e-4) -> Window:
        """Where the density is above `tail` times its highest."""
        places = [piece.place(end) for piece, _, span in self._within(-math.log(tail)) for end in span]
        return min(places), max(places)

    def grid(self) -> Floats:
        """Each corner has a point just beside it too, so that a step is drawn upright."""
        corners = np.array(self.positions)
        parts = [corners, corners - _NEAREST / 1000, corners + _NEAREST / 1000, np.linspace(0, 1, 61)]
        parts += [piece.peak + np.append(np.linspace(*span, 49), 0) for piece, _, span in self._within(12)]
        return np.concatenate(parts).clip(0, 1)

    def nodes(self, cuts: Floats | tuple[()] = ()) -> tuple[Floats, Floats, Floats]:
        """Values of θ, of 1 − θ, and their masses, to average a function that is smooth between the `cuts`."""
        parts = []
        for piece, log_top in self._pieces:
            offsets, areas = piece.nodes(*piece.offsets, np.array(cuts) - piece.peak)
            parts.append([piece.peak + offsets, piece.rest - offsets, math.exp(log_top) * areas])
        theta, rest, masses = np.concatenate(parts, axis=1)
        kept = masses > 0
        return theta[kept], rest[kept], masses[kept] / masses.sum()

    @cached_property
    def _pieces(self) -> list[tuple[Piece, float]]:
        return _pieces(self)[1]

    @property
    def _log_top(self) -> float:
        return max(log_top for _, log_top in self._pieces)

    @cached_property
    def _masses(self) -> list[float]:
        return [math.exp(log_top) * piece.area(*piece.offsets) for piece, log_top in self._pieces]

    def _mass(self, low: float, high: float) -> float:
        return math.fsum(
            math.exp(log_top) * piece.area(float(piece.offset(low)), float(piece.offset(high)))
            for piece, log_top in self._pieces
        )

    def _within(self, depth: float) -> list[tuple[Piece, float, Window]]:
        """The stretch of each piece in which the log density is within `depth` of its highest."""
        level = self._log_top - depth
        return [(piece, top, piece.above(level - top)) for piece, top in self._pieces if top >= level]


@lru_cache(maxsize=64)  # A chart, its readout and its exports each make the same fit.
def _pieces(drawn: Drawn) -> tuple[Decimal, list[tuple[Piece, float]]]:
    """The logarithm of the whole area, and each piece with the log density at its peak."""
    pieces = [Piece.between(ends, heights, drawn.heads, drawn.tails) for ends, heights in drawn.lines]
    top = max(piece.log_top for piece in pieces)
    below = [float(piece.log_top - top) for piece in pieces]
    areas = [math.exp(drop) * piece.area(*piece.offsets) for piece, drop in zip(pieces, below, strict=True)]
    log_area = math.log(math.fsum(areas))
    return top + Decimal(log_area), [
        (piece, drop - log_area) for piece, drop in zip(pieces, below, strict=True)
    ]


def _check_positions(positions: Sequence[float]) -> None:
    if (positions[0], positions[-1]) != (0, 1):
        raise InputError("The positions must begin at 0 and end at 1.")
    for left, right in pairwise(positions):
        if right < left:
            raise InputError(f"The positions must rise, but {right:.15g} comes after {left:.15g}.")
        if 0 < right - left < 0.999 * _NEAREST:
            raise InputError(f"Two positions must be the same, or at least {_NEAREST:g} apart.")
    for position in positions:
        if positions.count(position) > (1 if position in (0, 1) else 2):
            raise InputError(
                f"The position {position:.15g} is given too often. A step lies between 0 and 1, and has two points."
            )
