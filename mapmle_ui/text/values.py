"""Results by name, as the tables and the exports hold them."""

from collections.abc import Mapping, Sequence

from mapmle_core import Unique
from mapmle_core.results import Interval, Undefined

Value = float | int | str
Results = Mapping[str, Value]  # A text says why there is no number.
Sheet = Sequence[Sequence[Value]]


def exported(result: object) -> Value:
    """A number, or the reason that there is none."""
    result = result.value if isinstance(result, Unique) else result
    return result if isinstance(result, float | int) else f"None. {getattr(result, 'reason', result)}"


def interval_rows(name: str, pieces: Interval | Undefined) -> dict[str, Value]:
    if isinstance(pieces, Undefined):
        return {name: exported(pieces)}
    rows: dict[str, Value] = {}
    for number, (low, high) in enumerate(pieces, 1):
        piece = f"{name}, piece {number}" if len(pieces) > 1 else name
        rows |= {f"{piece}, low": low, f"{piece}, high": high}
    return rows
