"""Points from a table: one column for x, and one for y."""

import re
from functools import partial

import numpy as np

from mapmle_core._parsing.labels import why_missing
from mapmle_core._parsing.numbers import decimal_mark
from mapmle_core.checks import quoted
from mapmle_core.reading import Decisions, Offer, Reading, Settled
from mapmle_core.regression import dates as calendar
from mapmle_core.regression.data import Points, check_size, checked
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table, contents, moments, offers, roles
from mapmle_core.tables.roles import Role
from mapmle_core.tables.sample import Sample


def _dated(column: Column) -> list[str]:
    return moments.cells_of(column, moments.date_beside(column))


def _holds_dates(column: Sample) -> bool:
    return 2 * sum(map(calendar.is_date, _dated(column))) > len(column.filled)


def _bare(column: Column) -> list[str]:
    """The cells without the one currency or percent sign that they share. 5% beside 0.05 shares none."""
    signs = set(re.findall("[$€£¥₹%]", column.text))
    if len(signs) != 1 or (signs == {"%"} and any("%" not in x and not why_missing(x) for x in column.cells)):
        return column.cells
    (sign,) = signs
    return [cell.replace(sign, "", 1).strip() for cell in column.cells]


def _holds_numbers(column: Sample) -> bool:
    return bool(2 * np.isfinite(contents.numbers(_bare(column))).sum() > len(column.filled))


_X = Role("x", "x", "Which column holds x, to go across?", lambda x: _holds_numbers(x) or _holds_dates(x))
_Y = Role(
    "y",
    "y",
    "Which column holds y, which the curve predicts?",
    can=_holds_numbers,
    signs=(lambda y: y.is_called("y"), lambda y: True),
)


def offer(table: Table, settled: Settled) -> Offer[Points]:
    """The points that the File dialog offers, under the choices `x`, `y`, `decimal` and `dates`."""
    return offers.offer(_read, table, settled)


def _read(table: Table, decisions: Decisions) -> Reading[Points]:
    check_size(table.n_rows)
    able = [column for column in table.samples.values() if _X.can(column)]
    if len(able) < 2 or not any(map(_holds_numbers, able)):
        raise InputError("A curve needs two columns: x, of numbers or dates, and y, of numbers.")
    x = roles.choose(table, decisions, _X, _likely_x(able))
    others = [column.name for column in roles.candidates(table, decisions, _Y)]
    named = [name for name in others if table.samples[name].is_called("y")]
    y = roles.choose(table, decisions, _Y, others if len(others) == 1 else named or None)
    return decisions.settle(partial(_from_columns, x, y, _holds_dates(table.samples[x.name])))


def _likely_x(able: list[Sample]) -> list[str]:
    """One called x, or else the one that tells the time, or else the first of two. Row numbers can be one of two."""
    measured = [column for column in able if not column.is_identifier or column.holds_years]
    pool = [column for column in (measured if len(measured) > 1 else able) if not column.is_called("y")]
    has_y = any(column.is_called("y") for column in able)
    for some in (
        [column for column in (able if has_y else pool) if column.is_called("x")],
        [column for column in pool if _holds_dates(column)],
        [column for column in pool if column.holds_years and column.rises],
        pool[:1] if len(pool) + has_y == 2 else [],
    ):
        if some:
            return [column.name for column in some]
    return []


def _from_columns(
    x: Column, y: Column, is_dated: bool, *, decimal: str | None = None, dates: str | None = None
) -> Reading[Points]:
    x_cells, y_cells = [] if is_dated else _bare(x), _bare(y)
    # Files with semicolons come from places where 1.200 may well be twelve hundred.
    mark = (
        decimal or decimal_mark("\0".join(x_cells + y_cells), point_is_usual=x.rows.separator != ";") or "."
    )
    notes = ["Read with a decimal comma."] if mark == "," and decimal is None else []
    across = calendar.days(_dated(x), dates, notes) if is_dated else contents.numbers(x_cells, mark)
    up = contents.numbers(y_cells, mark)
    kept = np.isfinite(across) & np.isfinite(up)
    if not kept.any():
        raise InputError(f"No row has a value in both {quoted(x.name)} and {quoted(y.name)}.")
    skipped = x.skipped(~np.isfinite(across), f"not a {'date' if is_dated else 'number'} in {quoted(x.name)}")
    skipped += y.skipped(~np.isfinite(up), f"not a number in {quoted(y.name)}")
    data = checked(across[kept], up[kept], is_dated, x.name, y.name)
    summary = f"{data.n:,} point{'s' * (data.n > 1)} of {quoted(y.name)} against {quoted(x.name)}"
    return Reading(data, skipped, tuple(notes), summary=summary)
