"""Groups from a table: a topic's own reader finds the data, and a further column says whose each row is."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from mapmle_core import checks
from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing.headings import GROUP_WORDS
from mapmle_core._parsing.labels import listed
from mapmle_core.checks import quoted
from mapmle_core.coin import Flips
from mapmle_core.coin import column as coin_column
from mapmle_core.durations import Durations
from mapmle_core.durations import column as durations_column
from mapmle_core.groups.data import KINDS, Data, Groups, Kind
from mapmle_core.limits import MAX_GROUPS, MAX_LABEL_CHARACTERS
from mapmle_core.rates import Events
from mapmle_core.rates import column as rates_column
from mapmle_core.reading import Decisions, Offer, Reading, Settled
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table, moments, offers, roles
from mapmle_core.tables.column import Labels
from mapmle_core.tables.offers import ByRow
from mapmle_core.tables.roles import Role

_CHOICES = {
    "outcomes": coin_column.CHOICES,
    "rates": rates_column.CHOICES,
    "durations": durations_column.CHOICES,
}
_GROUP = Role(
    "group",
    "Group by",
    "Which column names the groups? A date splits the rows in two.",
    can=lambda x: x.filled,
    signs=(
        lambda x: x.mentions(GROUP_WORDS),
        lambda x: not (x.holds_numbers or x.holds_moments),
        lambda x: x.holds_dates,
    ),
    none="None: each row is a group",
)


def from_table(
    table: Table, kind: Kind = "outcomes", unit: str = "h", **choices: str | Sequence[str]
) -> Reading[Groups]:
    """Read groups from a table, as the File dialog first offers them.

    Parameters
    ----------
    kind : {"outcomes", "rates", "durations"}
    unit : {"ms", "s", "min", "h", "d"}
        The unit in which durations are returned.
    **choices : str or list of str
        `group`, the column that names the groups, or "" to make each row one; `split`, a date that parts a column
        of dates in two; and the choices of `coin.from_table`, `rates.from_table` or `durations.from_table`.

    Returns
    -------
    Reading of Groups
        Its data have `names`, and `members`, which are Flips, Events or Durations.

    Examples
    --------
    >>> from mapmle_core import tables
    >>> data = from_table(tables.read(b"variant,yes,no\\nold,40,160\\nnew,62,141", "test.csv")).data
    >>> data.names, data.members[0]
    (('old', 'new'), Flips(heads=40, tails=160))
    """
    checks.choice("The kind of data", kind, KINDS)
    known = dict.fromkeys((*_CHOICES[kind], "group", "split", "dates"))
    return offers.read(partial(_read, kind=kind, unit=unit), table, choices, known)


def offer(table: Table, settled: Settled, kind: Kind = "outcomes", unit: str = "h") -> Offer[Groups]:
    """Here the kind of data is a choice too, called `compare`."""

    def read(table: Table, decisions: Decisions) -> Reading[Groups]:
        chosen = decisions.pick("compare", "Compare", {str(each): KINDS[each] for each in KINDS}, kind)
        return _read(table, decisions, next(each for each in KINDS if each == chosen), unit)

    return offers.offer(read, table, settled)


def _read(table: Table, decisions: Decisions, kind: Kind, unit: str) -> Reading[Groups]:
    named = [
        x for x in table.samples.values() if x.mentions(GROUP_WORDS) and (x.repeats or not x.holds_numbers)
    ]
    given = table.samples.get(str(decisions.settled.get("group")))
    # A date can both time the rows and split them.
    decisions.reserved = {
        x.name for x in ([given] if given else named) if not (x.holds_dates or x.holds_years)
    }
    if kind == "outcomes":
        rows = coin_column.read_rows(table, decisions)
    elif kind == "rates":
        rows = rates_column.read_rows(table, decisions)
    else:
        rows = durations_column.read_rows(table, decisions, unit)
    table, notes = rows.table, rows.notes
    by = _pick_group(table, decisions, rows)
    labels, split = _labels(table, by, decisions, notes)
    names, codes = labels.names, labels.codes
    checks.count("The length of the longest name", max(map(len, names), default=0), high=MAX_LABEL_CHARACTERS)
    used = np.flatnonzero((codes >= 0) & np.isfinite(rows.values).all(axis=1))
    used = used if rows.times_seen is None else used.repeat(rows.times_seen[used])
    sizes = np.bincount(codes[used], minlength=len(names))
    parts = np.split(rows.values[used[np.argsort(codes[used], kind="stable")]], sizes.cumsum()[:-1])
    if rows.kind == "moments":
        members: list[Data] = [
            Events(part[:, 0].sum(), time)
            for part, time in zip(parts, _watched(rows, split, len(parts)), strict=True)
        ]
    else:
        members = [_member(kind, part) for part in parts]
    # Among rows of single observations names must repeat. Among rows of totals, a repeat may be a slip.
    pooled = [name for name, size in zip(names, sizes, strict=True) if rows.kind == "trials" and size > 1]
    if pooled and split is None:
        notes.append(f"Added up the rows of {listed([quoted(name) for name in pooled], 3)}.")
    skipped = rows.skipped + by.skipped(codes < 0, "no group") if by else rows.skipped
    prefix = f"{by.name[:30]} " if by and names[0].isdigit() else ""
    amounts = [
        f"{prefix}{name[:30]} has {_amount(data, rows.unit)}"
        for name, data in zip(names, members, strict=True)
    ]

    groups = Groups(kind, names, tuple(members))
    return Reading(groups, skipped, (*labels.notes, *notes), subject=rows.subject, summary=listed(amounts, 3))


def _pick_group(table: Table, decisions: Decisions, rows: ByRow) -> Column | None:
    # A date that times the rows can split them too.
    timed = {
        name: decisions.roles.pop(name)
        for name in list(decisions.roles)
        if table.samples[name].holds_dates or (rows.kind == "moments" and table.samples[name].holds_years)
    }
    are_totals = rows.kind in ("trials", "counts", "runs")
    # One value throughout names no groups. Nor, among single observations, do values that never repeat.
    unnamed = [x for x in table.samples.values() if not (x.holds_dates or x.mentions(GROUP_WORDS))]
    decisions.reserved = {x.name for x in unnamed if x.size == 1 or not (x.repeats or are_totals)}
    able = [x.name for x in roles.candidates(table, decisions, _GROUP) if not table.is_row_number(x.name)]
    if not (able or are_totals or "group" in decisions.settled):
        raise InputError("To compare groups, a further column must name each row's group, or hold its date.")
    likely = roles.likeliest(table, decisions, _GROUP) or able or [""]
    by = roles.choose_optional(table, decisions, _GROUP, likely if len(able) < 2 or len(likely) == 1 else [])
    if by and not table.samples[by.name].mentions(GROUP_WORDS):
        coded = [
            x.name for x in table.informative if x.name in able and x.holds_numbers and x.size == 2 < len(x)
        ]
        roles.doubt(decisions, _GROUP, by, coded, "Which column names the groups?")
        outcome = table.samples[next(iter(decisions.roles | timed))]
        if rows.kind == "flips" and outcome.holds_numbers and table.samples[by.name].holds_numbers:
            wording = {name: f"Outcome: {name}" for name in (outcome.name, by.name)}
            decisions.doubt("column", "Are the outcome and the group the other way round?", wording)
    decisions.roles |= timed
    return by


def _labels(
    table: Table, by: Column | None, decisions: Decisions, notes: list[str]
) -> tuple[Labels, float | None]:
    """Each row's group, and the moment that parts the two, if a date does."""
    if by is None:
        checks.count("The number of groups", table.n_rows, high=MAX_GROUPS)
        return Labels.of([f"Row {row}" for row in table.row_numbers]), None
    sample = table.samples[by.name]
    if sample.holds_dates or (
        sample.holds_years and (not sample.holds_whole_numbers or "split" in decisions.settled)
    ):
        times = (
            moments.of(by, not sample.holds_dates, decisions, notes)
            if decisions.settled.get("split") != ""
            else np.zeros(1)
        )
        days = np.sort(times[np.isfinite(times)] // moments.DAY)
        later = days[days > days.min(initial=np.inf)]
        middle = moments.written(max(days[len(days) // 2], later[0]) * moments.DAY) if len(later) else ""
        if date := decisions.pick_date("split", "Split at", middle):
            if sample.repeats and 2 < sample.size <= len(sample) / 3:
                decisions.doubt(
                    "split", "Two groups, or one for each date?", {date: "Two", "": "One for each"}
                )
            split = moments.stated(date)
            codes = np.where(np.isnan(times), -1, times >= split)
            return Labels((f"Before {date}", f"From {date}"), (), codes, ()), split
    if by.has_more_labels_than(MAX_GROUPS):
        raise InputError(
            f"{quoted(by.name)} names over {MAX_GROUPS:,} groups, the most that can be compared."
        )
    if not by.labels.names:
        raise InputError(f"The column {quoted(by.name)} is empty.")
    return by.labels, None


def _watched(rows: ByRow, split: float | None, n_groups: int) -> list[float]:
    """How long each group was watched: all for the whole period, or each for its side of the split."""
    start, stop, size = rows.period
    if split is None:
        return [(stop - start) / size] * n_groups
    if not start < split < stop:
        raise InputError(f"Split at a date between {moments.written(start)} and {moments.written(stop)}.")
    return [(split - start) / size, (stop - split) / size]


def _member(kind: Kind, values: Floats) -> Data:
    if kind == "durations":
        return Durations.from_values(values[values[:, 1] > 0, 0], values[values[:, 1] == 0, 0])
    first, second = values.sum(axis=0).tolist()
    return Flips(first, second) if kind == "outcomes" else Events(first, second)


def _amount(data: Data, unit: str) -> str:
    if isinstance(data, Flips):
        return f"{data.heads:,} of {data.n:,}"
    if isinstance(data, Events):
        return rates_column.amount(data, unit)
    mean = f" with mean {durations_column.span(data.moments.mean, data.moments.mean, unit)}" if data.n else ""
    return f"{data.n:,}{mean}" + (f" (and {len(data.unfinished):,} unfinished)" if data.unfinished else "")
