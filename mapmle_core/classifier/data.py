"""Labelled examples: checking them, holding some out, and standardising their features."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mapmle_core import checks
from mapmle_core._distributions import streams
from mapmle_core._distributions.curve import Floats
from mapmle_core.results import InputError

MAX_FEATURES = 10
MAX_CLASSES = 5
MAX_ROWS = 5_000
# Wide enough for any unit, and narrow enough that squares of features and of weights stay finite.
MAX_MAGNITUDE = 1e30

Label: TypeAlias = str | int | float
Indices: TypeAlias = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Examples:
    """A row of `X` per example, whose class is `labels[y[row]]`. Build one with `examples`."""

    X: Floats
    y: Indices
    labels: tuple[Label, ...]
    features: tuple[str, ...]

    @property
    def n(self) -> int:
        return len(self.y)

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(np.bincount(self.y, minlength=len(self.labels)).tolist())

    def of_class(self, index: int) -> tuple[Indices, Floats]:
        """The row numbers and the features of one class's examples."""
        rows = np.flatnonzero(self.y == index)
        return rows, self.X[rows]


@dataclass(frozen=True, eq=False)
class Split:
    training: Examples
    held_out: Examples


@dataclass(frozen=True, eq=False)
class Scaling:
    """A standardised feature is (x − mean) / sd."""

    mean: Floats
    sd: Floats

    def apply(self, data: Examples) -> Examples:
        return replace(data, X=(data.X - self.mean) / self.sd)


def examples(X: ArrayLike, y: ArrayLike, features: Sequence[str] | None = None) -> Examples:
    """Check features and labels, and sort the classes by label.

    Parameters
    ----------
    X : array_like
        A row for each example and a column for each feature. A flat `X` is one feature.
    y : array_like
        A label for each example: all text, or all numbers.
    features : sequence of str, optional
        The features' names, by default x1, x2, …

    Examples
    --------
    >>> data = examples([0.5, 2, 3], ["yes", "no", "yes"])
    >>> data.labels, data.y.tolist()
    (('no', 'yes'), [1, 0, 1])
    """
    table = feature_table(X)
    given = _labels(y)
    if len(given) != len(table):
        raise InputError(f"There are {len(table):,} rows of features but {len(given):,} labels.")
    labels = tuple(sorted(set(given)))
    if len(labels) < 2:
        raise InputError(f"A classifier needs two classes, but every label is {checks.quoted(labels[0])}.")
    if len(labels) > MAX_CLASSES:
        raise InputError(f"The classifier takes at most {MAX_CLASSES} classes, not {len(labels):,}.")
    columns = table.shape[1]
    names = tuple(f"x{j + 1}" for j in range(columns)) if features is None else tuple(features)
    if len(names) != columns:
        raise InputError(f"There are {columns} features but {len(names)} feature names.")
    return Examples(table, np.array([labels.index(label) for label in given], dtype=np.intp), labels, names)


def feature_table(X: Any) -> Floats:
    try:
        _check_rows(len(X))
        table = np.asarray(X)
    except InputError:
        raise
    except (TypeError, ValueError):
        raise InputError("The features must be a table: a row of equal length for each example.") from None
    if table.ndim == 1:
        table = table[:, None]
    if table.ndim != 2 or table.shape[1] == 0:
        raise InputError("The features must be a table: a row for each example, a column for each feature.")
    if table.shape[1] > MAX_FEATURES:
        raise InputError(f"The classifier takes at most {MAX_FEATURES} features, not {table.shape[1]:,}.")
    _refuse_missing(table, "feature values")
    if table.dtype.kind not in "biuf":
        table = np.array([[checks.number("Each feature", cell) for cell in row] for row in table.tolist()])
    result: Floats = table.astype(np.float64)
    out_of_range = np.argwhere(~(np.abs(result) <= MAX_MAGNITUDE))  # Written this way, it catches NaN too.
    if len(out_of_range):
        row, column = out_of_range[0]
        name = f"Feature {column + 1} in row {row + 1}"
        checks.number(name, result[row, column], -MAX_MAGNITUDE, MAX_MAGNITUDE)
    spread = np.ptp(result, axis=0)
    too_narrow = np.flatnonzero((spread > 0) & (spread < 1 / MAX_MAGNITUDE))
    if len(too_narrow):
        raise InputError(
            f"Feature {too_narrow[0] + 1} varies too little to compute with. Use a smaller unit."
        )
    return result


def split(data: Examples, held_out: float = 0.3, seed: int = 0) -> Split:
    """Hold out some examples at random. Every class keeps a training example.

    Parameters
    ----------
    held_out : float
        About this share of each class is held out.

    Returns
    -------
    Split
        The examples `training` and `held_out`.

    Examples
    --------
    >>> split(examples(range(20), ["a", "b"] * 10), held_out=0.3).held_out.counts
    (3, 3)
    """
    share = checks.probability("The share held out", held_out)
    draws = streams.uniforms(seed, 0, data.n)
    held = np.zeros(data.n, dtype=bool)
    for index in range(len(data.labels)):
        rows = np.flatnonzero(data.y == index)
        size = min(int(share * len(rows) + 0.5), len(rows) - 1)
        held[rows[np.argsort(draws[rows])[:size]]] = True
    if not held.any():
        raise InputError("There are too few examples to hold any out. Add rows or hold out a larger share.")
    return Split(*(replace(data, X=data.X[rows], y=data.y[rows]) for rows in (~held, held)))


def scaling(training: Examples) -> Scaling:
    """Each feature's mean and sd (dividing by n). A constant feature is only moved to 0."""
    constant = np.ptp(training.X, axis=0) == 0
    return Scaling(
        np.where(constant, training.X[0], training.X.mean(axis=0)),
        np.where(constant, 1.0, training.X.std(axis=0)),
    )


def standardise(data: Split) -> Split:
    """Scale the features by the mean and sd of the training rows, so that nothing leaks from those held out.

    Examples
    --------
    >>> data = Split(training=examples([0, 4], ["a", "b"]), held_out=examples([2, 8], ["a", "b"]))
    >>> standardise(data).held_out.X.tolist()
    [[0.0], [3.0]]
    """
    fitted = scaling(data.training)
    return Split(fitted.apply(data.training), fitted.apply(data.held_out))


def _check_rows(rows: int) -> None:
    if rows == 0:
        raise InputError("There are no examples to learn from.")
    if rows > MAX_ROWS:
        raise InputError(f"The classifier takes at most {MAX_ROWS:,} rows, not {rows:,}.")


def _labels(y: Any) -> list[Label]:
    if isinstance(y, str | bytes) or not hasattr(y, "__len__") or getattr(y, "ndim", 1) != 1:
        raise InputError("The labels must be a list, with one label for each example.")
    _check_rows(len(y))
    _refuse_missing(np.fromiter(y, object), "labels")
    labels = [_label(row, label) for row, label in enumerate(y, start=1)]
    if len({isinstance(label, str) for label in labels}) > 1:
        raise InputError("The labels must be all text or all numbers, not a mix.")
    return labels


def _refuse_missing(values: NDArray[Any], what: str) -> None:
    are_objects = values.dtype.kind == "O"
    is_missing = np.array([_is_missing(each) for each in values.flat]) if are_objects else values != values
    if count := np.count_nonzero(is_missing):
        row = np.flatnonzero(is_missing)[0] * len(values) // values.size + 1
        raise InputError(f"{count:,} of {values.size:,} {what} are missing, the first in row {row:,}.")


def _is_missing(value: object) -> bool:
    """None, NaN or pandas' NA. The classifier's page comes here, and should not wait for pandas to be imported."""
    return value is None or type(value).__name__ == "NAType" or (isinstance(value, Real) and value != value)


def _label(row: int, label: object) -> Label:
    if isinstance(label, np.generic):
        label = label.item()
    if isinstance(label, str | bool):
        return label
    if isinstance(label, Integral):
        return int(label)
    if isinstance(label, Real):
        return checks.number(f"The label in row {row}", label)
    raise InputError(f"The label in row {row} must be text or a number, not {checks.quoted(label)}.")
