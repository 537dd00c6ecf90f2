"""Class counts from the list, array, dict or Series that a program holds."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from mapmle_core._parsing import series
from mapmle_core.classes.data import Counts
from mapmle_core.results import InputError


def read(values: Any, are_labels: bool) -> Counts:
    """Labels are taken exactly as they are, except that 1 and 1.0 are one class."""
    column = series.complete(values)
    is_series = type(values) is type(column)
    if not are_labels and (isinstance(values, Mapping) or (is_series and column.name == "count")):
        return Counts(tuple(map(_name, series.complete(column.index))), tuple(column.tolist()))
    names = [_name(value) for value in column.tolist()]
    if not are_labels and column.dtype.kind in "iuf" and not _are_surely_labels(column, is_series):
        if is_series or not column.is_unique:
            raise InputError(
                "These numbers could be labels or counts. For labels, use classes.parse(values, labels=True). "
                "For counts, give a dict from each class to its count."
            )
        return Counts(tuple(f"Class {place + 1}" for place in range(len(names))), tuple(column.tolist()))
    counts = Counter(names)
    places = {name: place for place, name in enumerate(counts)}
    return Counts(tuple(counts), tuple(counts.values()), tuple(places[name] for name in names))


def _are_surely_labels(column: Any, is_series: bool) -> bool:
    """A column of a table has an observation in each row. One indexed by names may have a count for each."""
    if is_series:
        return column.index.dtype.kind in "iuM" and not column.is_unique
    return len(column) > 2 and bool(column.isin([0, 1]).all())


def _name(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
