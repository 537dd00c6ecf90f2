"""Events from a file: a column of counts, perhaps with their exposures, or a column of waits."""

from functools import partial

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing import headings
from mapmle_core._parsing.labels import key
from mapmle_core._parsing.outcomes import PAIRS
from mapmle_core.checks import quoted
from mapmle_core.rates.data import Events, Kind
from mapmle_core.reading import Ambiguous, Decisions, Offer, Reading, Settled
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table, contents, offers

_KINDS = {"counts": "Counts of events", "waits": "Waits between events"}
_EVENT_WORDS = (
    "count counts n number events calls claims goals cases deaths accidents arrivals failures defects"
)
_WAIT_WORDS = "wait waits waiting gap gaps interval between interarrival lifetime"
_EXPOSURE_WORDS = "exposure time periods months years km miles area population"
_FREQUENCY_WORDS = "frequency freq"
_ENDED_WORDS = "event status observed finished ended failed died"
_RUNNING_WORDS = "censored running unfinished"


def from_table(table: Table, **choices: str) -> Reading[Events]:
    """Read events from a table, as the File dialog first offers them.

    Parameters
    ----------
    table : tables.Table
    **choices : str
        `column` and its `kind`; for counts, `exposure` or `frequency`; for waits, `ended`; and `decimal`.
        Where the table doesn't settle one that is needed, `Ambiguous` is raised.

    Returns
    -------
    Reading of Events

    Examples
    --------
    >>> from mapmle_core import tables
    >>> from_table(tables.read(b"site,calls,days\\nNorth,8,3\\nSouth,3,1", "calls.csv")).data
    Events(count=11, exposure=4)
    """
    return offers.read(_read, table, choices, ("column", "kind", "exposure", "frequency", "ended", "decimal"))


def offer(table: Table, settled: Settled) -> Offer[Events]:
    return offers.offer(_read, table, settled)


def _read(table: Table, decisions: Decisions) -> Reading[Events]:
    ranks = {name: _rank(column) for name, column in table.samples.items()}
    column = offers.pick_column(table, decisions, "counts or waits", ranks, offers.best(ranks, worst=2))
    sample = table.samples[column.name]
    others = [other for other in table.samples.values() if other is not sample]
    likely = "waits" if _names_a_time(column.name) or not contents.are_counts(sample) else "counts"
    if decisions.pick("kind", "The numbers are", _KINDS, likely) == "waits":
        flags = [other.name for other in others if _yeses(other) is not None]
        named = next(
            (name for name in flags if headings.is_only(name, f"{_ENDED_WORDS} {_RUNNING_WORDS}")), ""
        )
        ended = offers.pick_other(
            table, decisions, "ended", "Which waits ended", flags, named, "All without a +"
        )
        return decisions.settle(partial(_waits, column, ended), "decimal")
    if len(sample.labels.names) == len(sample) and len(others) == 1:
        tallies = contents.count_columns(table, column.name)
        named = next(
            (name for name in tallies if _counts_off(sample) or headings.mentions(name, _FREQUENCY_WORDS)), ""
        )
        if periods := offers.pick_other(
            table, decisions, "frequency", "Periods with each count", tallies, named, "One"
        ):
            exposures = contents.counts(periods)
            note = f"{quoted(periods.name)} is read as the number of periods with each count of {quoted(column.name)}."
            return _reading(column, contents.counts(column) * exposures, periods, exposures, "counts", note)
    numeric = [x.name for x in others if contents.holds_numbers(x) and not contents.is_identifier(x)]
    lengths = [name for name in numeric if _names_a_time(name) or headings.mentions(name, _EXPOSURE_WORDS)]
    shown = {"": "Each row is one period"} | {name: name for name in numeric}
    question = Ambiguous(
        "Which column says how long each row was watched for?", "exposure", shown, "Exposure"
    )
    exposure = decisions.ask(question, None if len(lengths) > 1 else next(iter(lengths), ""))
    return decisions.settle(partial(_counts, column, table.column(exposure) if exposure else None), "decimal")


def _rank(column: Column) -> int:
    """0 for the column likeliest to hold events, up to 3 for one that can't."""
    name = column.name
    if not np.isfinite(_times(column, ".")).any() or headings.names_a_period(name):
        return 3
    if _counts_off(column) and len(column.rows.names) == 2:
        return 0  # the first column of a frequency table, or an index: the user is asked unless names tell
    if contents.is_identifier(column):
        return 3
    if headings.mentions(name, f"{_EVENT_WORDS} {_WAIT_WORDS}"):
        return 0
    if _names_a_time(name) or headings.mentions(
        name, f"{_EXPOSURE_WORDS} {_FREQUENCY_WORDS} {_RUNNING_WORDS}"
    ):
        return 1 if headings.is_only(name, "time") else 2
    return 1 if contents.are_counts(column) and _yeses(column) is None else 2


def _names_a_time(name: str) -> bool:
    return (
        headings.names_a_duration(name)
        or headings.mentions(name, _WAIT_WORDS)
        or headings.is_only(name, "time")
    )


def _counts_off(column: Column) -> bool:
    """Whether a named column runs 0, 1, 2 and on."""
    is_named = not headings.names_an_identifier(column.name) and column.name != "Column 1"
    return is_named and column.filled[:3] == ["0", "1", "2"] and len(column.labels.names) == len(column)


def _yeses(column: Column) -> list[bool] | None:
    """For each label, whether it says yes; None unless the column holds a pair such as 1 and 0."""
    labels = [key(label) for label in column.labels.names]
    yes = next((yes for yes, no in PAIRS[1:4] if labels and set(labels) <= yes | no), None)
    return None if yes is None else [label in yes for label in labels]


def _times(column: Column, mark: str) -> Floats:
    return contents.numbers([cell.strip().removesuffix("+") for cell in column.cells], mark)


def _counts(column: Column, exposure: Column | None, decimal: str | None = None) -> Reading[Events]:
    counts = contents.counts(column)
    if exposure is None:
        note = f"Each row of {quoted(column.name)} is read as the count in one period."
        return _reading(column, counts, column, np.ones(len(column)), "counts", note)
    exposures = contents.numbers(exposure.cells, contents.mark_of([exposure], decimal) or ".")
    note = f"The rate is {quoted(column.name)} per unit of {quoted(exposure.name)}, for the prior too."
    return _reading(column, counts, exposure, exposures, "counts", note)


def _waits(column: Column, ended: Column | None, decimal: str | None = None) -> Reading[Events]:
    counts = np.array([not cell.rstrip().endswith("+") for cell in column.cells], dtype=float)
    note = f"Each row of {quoted(column.name)} is read as a wait, in a unit that the prior shares."
    if ended is not None:
        if (yeses := _yeses(ended)) is None:
            raise InputError(f"{quoted(ended.name)} must hold only 1 and 0, or yes and no.")
        means_running = headings.mentions(ended.name, _RUNNING_WORDS)
        counts *= np.array([*(yes != means_running for yes in yeses), np.nan])[ended.labels.codes]
        note += (
            f" A yes or 1 in {quoted(ended.name)} means that it {'still runs' if means_running else 'ended'}."
        )
    times = _times(column, contents.mark_of([column], decimal) or ".")
    return _reading(ended or column, counts, column, times, "waits", note)


def _reading(
    counted: Column, counts: Floats, timed: Column, exposures: Floats, kind: Kind, note: str
) -> Reading[Events]:
    """The rows that have both a count, from the column `counted`, and an exposure, from `timed`."""
    if len(negative := np.flatnonzero(exposures < 0)):
        raise InputError(f"{quoted(timed.name)} is negative in row {timed.rows.row_numbers[negative[0]]:,}.")
    usable = np.isfinite(counts + exposures)
    if not usable.any():
        raise InputError(f"No row of {quoted(timed.name)} holds a plain number.")
    skipped = timed.skipped(~np.isfinite(exposures), "not a number") + counted.skipped(~usable, "not a count")
    entries = zip(counts[usable].tolist(), exposures[usable].tolist(), strict=True)
    return Reading(Events.from_entries(entries, kind), skipped, (note,))
