"""The data that a program holds: a list, an array or a pandas Series."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from mapmle_core._parsing.spans import convert
from mapmle_core.checks import quoted
from mapmle_core.limits import MAX_ROWS
from mapmle_core.results import InputError

Values: TypeAlias = str | Iterable[Any]


def complete(values: Any) -> Any:
    """The values as a pandas Series, if none is missing."""
    import pandas as pd  # The app never comes here, and pandas is slow to import.

    is_flat = pd.api.types.is_list_like(values, allow_sets=False) and getattr(values, "ndim", 1) == 1
    if not is_flat:
        raise InputError(f"The data must be text, a list, an array or one column, not {quoted(values)}.")
    series = pd.Series(values).infer_objects()
    if len(series) > MAX_ROWS:
        raise InputError(f"There can be at most {MAX_ROWS:,} values, not {len(series):,}.")
    is_missing = series.isna().to_numpy()
    if series.dtype.kind == "O":
        if any(map(pd.api.types.is_list_like, series)):
            raise InputError("The data must be a flat list, with one value for each observation.")
        is_missing = is_missing | (series.astype(str).str.strip() == "").to_numpy()
    if count := int(is_missing.sum()):
        raise InputError(
            f"{count:,} of {len(series):,} values {'is' if count == 1 else 'are'} missing, the first at position "
            f"{is_missing.argmax():,}. Fill them in, or leave them out with .dropna()."
        )
    return series


def numbers(series: Any, unit: str = "h") -> list[Any]:
    """The values, with any timedeltas as numbers in `unit`."""
    if series.dtype.kind == "m":
        return list(convert(series.dt.total_seconds().to_numpy(), "s", unit).tolist())
    return list(series.tolist())
