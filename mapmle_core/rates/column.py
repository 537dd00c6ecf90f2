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

_CHOICES = ("column", "kind", "exposure", "frequency", "ended", "ended_as", "decimal")
_KINDS = {"counts": "Counts of events", "waits": "Waits between events"}
_EVENT_WORDS = (
    "count counts n many number events calls claims goals cases deaths accidents arrivals failures defects"
)
_WAIT_WORDS = "wait waits waiting gap gaps interval between interarrival lifetime"
_EXPOSURE_WORDS = "exposure time periods months years km miles area population"
_FREQUENCY_WORDS = "frequency freq"
_ENDED_WORDS = "event status observed finished ended failed died"
_RUNNING_WORDS = "censored running unfinished"
_YES_NO_PAIRS = [pair for pair in PAIRS if pair[0] & {"1", "yes", "true", "ja", "wahr"}]


def from_table(table: Table, **choices: str) -> Reading[Events]:
    """Read events from a table, as the File dialog first offers them.

    Parameters
    ----------
    table : tables.Table
    **choices : str
        `column` and its `kind`; for counts, `exposure` or `frequency`; for waits, `ended` and `ended_as`;
        and `decimal`. Where the table doesn't settle one that is needed, `Ambiguous` is raised.

    Returns
    -------
    Reading of Events

    Examples
    --------
    >>> from mapmle_core import tables
    >>> from_table(tables.read(b"site,calls,days\\nNorth,8,3\\nSouth,3,1", "calls.csv")).data
    Events(count=11, exposure=4)
    """
    return offers.read(_read, table, choices, _CHOICES)


def offer(table: Table, settled: Settled) -> Offer[Events]:
    return offers.offer(_read, table, settled)


def _read(table: Table, decisions: Decisions) -> Reading[Events]:
    samples = table.samples
    ranks = {name: _rank(column) for name, column in samples.items()}
    likeliest = offers.lowest_ranked(ranks, up_to=1)
    # A column that runs 0, 1, 2 holds either the periods or the counts of a frequency table.
    if runs := [name for name, column in samples.items() if _runs_from_zero(column)]:
        likeliest = runs if any(headings.mentions(name, _FREQUENCY_WORDS) for name in samples) else []
    column = offers.pick_column(table, decisions, "counts or waits", ranks, likeliest)
    sample = samples[column.name]
    offers.refuse_if_words(sample, "numbers")
    likely = "waits" if _names_a_time(column.name) or not contents.are_counts(sample) else "counts"
    if decisions.pick("kind", "The numbers are", _KINDS, likely) == "waits":
        return decisions.settle(partial(_waits, column, *_pick_ended(table, column, decisions)), "decimal")
    if periods := _pick_frequency(table, sample, decisions):
        exposures = contents.counts(periods)
        note = f"{quoted(periods.name)} is read as the number of periods with each count."
        return _reading(column, contents.counts(column) * exposures, periods, exposures, "counts", note)
    return decisions.settle(partial(_counts, column, _pick_exposure(table, column, decisions)), "decimal")


def _pick_frequency(table: Table, counts: Column, decisions: Decisions) -> Column | None:
    """In a frequency table, the column that says how many periods had each count."""
    names = contents.count_columns(table, beside=counts.name)
    likely = [name for name in names if _runs_from_zero(counts) or headings.mentions(name, _FREQUENCY_WORDS)]
    is_possible = len(names) == 1 and contents.is_each_once(counts)
    if not (likely or is_possible or "frequency" in decisions.settled):
        return None
    default = likely[0] if likely else ""
    return offers.pick_other(table, decisions, "frequency", "Periods with each count", names, default, "One")


def _pick_exposure(table: Table, counts: Column, decisions: Decisions) -> Column | None:
    others = [column for name, column in table.samples.items() if name != counts.name]
    numeric = [x.name for x in others if contents.holds_numbers(x) and not contents.is_identifier(x)]
    lengths = [name for name in numeric if _names_a_time(name) or headings.mentions(name, _EXPOSURE_WORDS)]
    shown = {"": "Each row is one period"} | {name: name for name in numeric}
    question = Ambiguous("Which column says how long each row was watched?", "exposure", shown, "Exposure")
    likely = None if lengths else ""
    if len(lengths) == 1 and _is_surely_exposure(table.samples[lengths[0]]):
        likely = lengths[0]
    name = decisions.ask(question, likely)
    return table.column(name) if name else None


def _is_surely_exposure(column: Column) -> bool:
    """A time that only rises may say when, not how long. One among many columns may time something else."""
    rises = len(column) > 2 and bool((np.diff(contents.numbers(column.cells)) > 0).all())
    return headings.mentions(column.name, "exposure") or (len(column.rows.names) <= 4 and not rises)


def _pick_ended(table: Table, waits: Column, decisions: Decisions) -> tuple[Column | None, str | None]:
    """The column that tells finished waits from running ones, and its value for the finished, if it has one."""
    names = [name for name, x in table.samples.items() if name != waits.name and 0 < len(x.labels.names) <= 5]
    named = next((name for name in names if headings.is_only(name, f"{_ENDED_WORDS} {_RUNNING_WORDS}")), "")
    flags = offers.pick_other(table, decisions, "ended", "Which waits ended", names, named, "All without a +")
    if flags is None:
        return None, None
    labels = flags.distinct(10)
    usual = None
    if pair := next((pair for pair in _YES_NO_PAIRS if set(map(key, labels)) <= pair[0] | pair[1]), None):
        wanted = pair[1] if headings.mentions(flags.name, _RUNNING_WORDS) else pair[0]
        usual = next((label for label in labels if key(label) in wanted), None)
        if usual is None:
            return flags, None
    message = f"Which value of {quoted(flags.name)} means that the wait ended?"
    return flags, decisions.ask(Ambiguous(message, "ended_as", {x: x for x in labels}, "Ended is"), usual)


def _rank(column: Column) -> int:
    """0 for the column likeliest to hold events, up to 3 for one that can't."""
    name = column.name
    if not np.isfinite(_times(column, ".")).any() or headings.names_a_period(name):
        return 3
    if contents.is_identifier(column):
        return 3
    if headings.mentions(name, f"{_EXPOSURE_WORDS} {_FREQUENCY_WORDS} {_RUNNING_WORDS}"):
        return 1 if headings.is_only(name, "time") or headings.mentions(name, _WAIT_WORDS) else 2
    if headings.mentions(column.title, f"{_EVENT_WORDS} {_WAIT_WORDS}"):
        return 0
    # Among many columns, whole numbers under an unknown name could be anything.
    is_flag = len(column.labels.names) <= 3 and headings.is_only(name, _ENDED_WORDS)
    is_plain = len(column.rows.names) <= 3 and not is_flag and not _names_a_time(name)
    return 1 if is_plain and contents.are_counts(column) else 2


def _names_a_time(name: str) -> bool:
    return (
        headings.names_a_duration(name)
        or headings.mentions(name, _WAIT_WORDS)
        or headings.is_only(name, "time")
    )


def _runs_from_zero(column: Column) -> bool:
    name = column.name
    is_named = not (headings.names_an_identifier(name) or headings.names_a_period(name) or name == "Column 1")
    is_narrow = len(column.rows.names) <= 3
    return is_named and is_narrow and column.filled[:3] == ["0", "1", "2"] and contents.is_each_once(column)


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


def _waits(
    column: Column, flags: Column | None, ended: str | None, decimal: str | None = None
) -> Reading[Events]:
    counts = np.array([not cell.rstrip().endswith("+") for cell in column.cells], dtype=float)
    note = f"Each row of {quoted(column.name)} is read as a wait, in a unit that the prior shares."
    if flags is not None:
        # A missing value has the code −1, which takes the NaN at the end.
        counts *= np.array([*(label == ended for label in flags.labels.names), np.nan])[flags.labels.codes]
        if ended is None:
            note += f" {quoted(flags.name)} says that none has ended."
        else:
            note += f" Those where {quoted(flags.name)} is {quoted(ended)} have ended; any others still run."
    times = _times(column, contents.mark_of([column], decimal) or ".")
    return _reading(flags or column, counts, column, times, "waits", note)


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
