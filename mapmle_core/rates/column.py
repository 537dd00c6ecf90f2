"""Events from a file: a column of counts, perhaps with their exposures; of waits; or of the events' moments."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing import headings
from mapmle_core.checks import quoted
from mapmle_core.rates import arrivals
from mapmle_core.rates.data import Events
from mapmle_core.reading import Decisions, Offer, Reading, Settled
from mapmle_core.results import InputError
from mapmle_core.tables import Column, Table, contents, offers, roles, status
from mapmle_core.tables.offers import ByRow
from mapmle_core.tables.roles import Role
from mapmle_core.tables.sample import Sample, correlation

CHOICES = (
    "column",
    "kind",
    "exposure",
    "frequency",
    "ended",
    "ended_as",
    "decimal",
    "dates",
    "per",
    "since",
    "until",
)
_KINDS = {"counts": "Counts of events", "waits": "Waits for an event", "moments": "When each event happened"}
_EVENT_WORDS = (
    "count counts n many number events calls claims goals cases deaths accidents arrivals failures defects"
)
_WAIT_WORDS = "wait waits waiting gap gaps interval between interarrival lifetime"
_EXPOSURE_WORDS = "exposure time periods months years km miles area population"
_FREQUENCY_WORDS = "frequency freq"
_FREQUENCY = Role(
    "frequency", "Periods with each count", "", can=lambda x: x.holds_whole_numbers, none="One period a row"
)
_EXPOSURE = Role(
    "exposure",
    "Exposure",
    "Which column says how long, or how much, each row watched?",
    can=lambda x: x.holds_numbers,
    signs=(lambda x: _names_a_time(x) or x.mentions(_EXPOSURE_WORDS),),
    none="Each row is one period",
)


def from_table(table: Table, **choices: str | Sequence[str]) -> Reading[Events]:
    """Read events from a table, as the File dialog first offers them.

    Parameters
    ----------
    **choices : str or list of str
        `column` and its `kind`; for counts, `exposure` or `frequency`; for waits, `ended` and `ended_as`;
        for moments, `per`, `since`, `until` and `dates`; and `decimal`. Where the table doesn't settle one that is
        needed, `Ambiguous` is raised.

    Examples
    --------
    >>> from mapmle_core import tables
    >>> from_table(tables.read(b"site,calls,days\\nNorth,8,3\\nSouth,3,1", "calls.csv")).data
    Events(count=11, exposure=4)
    """
    return offers.read(_read, table, choices, CHOICES)


def offer(table: Table, settled: Settled) -> Offer[Events]:
    return offers.offer(_read, table, settled)


def _read(table: Table, decisions: Decisions) -> Reading[Events]:
    rows = read_rows(table, decisions)
    values = rows.values[np.isfinite(rows.values).all(axis=1)]
    if rows.kind == "moments":
        values = arrivals.gaps(rows, values)
    events = Events.from_entries(values.tolist(), "counts" if rows.kind == "counts" else "waits")
    summary = amount(events, rows.unit)
    return Reading(events, rows.skipped, tuple(rows.notes), subject=rows.subject, summary=summary)


def amount(events: Events, unit: str) -> str:
    unit = unit.removesuffix("s") if events.exposure == 1 else unit
    time = f"{float(f'{events.exposure:.7g}'):,.15g} {unit}"
    return f"{events.count:,} {'event' if events.count == 1 else 'events'} in {time.strip()}"


def read_rows(table: Table, decisions: Decisions) -> ByRow:
    """Each row's count and exposure. For the kind "moments", see `arrivals.read_rows`."""
    dates = [
        x for x in table.samples.values() if x.holds_dates and arrivals.are_irregular(table.column(x.name))
    ]
    role = _events_role(table, is_log=bool(dates))
    likely = roles.likeliest(table, decisions, role)
    # A column that runs 0, 1, 2 holds either the periods or the counts of a frequency table.
    runs = [x.name for x in table.informative if _runs_from_zero(table, x)]
    others = [x for x in table.informative if not x.mentions(_FREQUENCY_WORDS)]
    if len(others) == 1 < table.width and others[0].rises and not headings.names_a_period(others[0].name):
        likely = [others[0].name]
    elif runs:
        likely = runs if len(others) < table.width else []
    column = roles.choose(table, decisions, role, likely)
    sample = table.samples[column.name]
    rivals = [x.name for x in dates if len(x.filled) == len(x) and not x.mentions(headings.PLAN_WORDS)][:1]
    if not sample.mentions(_EVENT_WORDS):  # A time beside a flag may be a wait, and no exposure.
        rivals += [x.name for x in table.samples.values() if _names_a_time(x) and _has_flag(table, x)][:1]
    elif sample.holds_counts:  # Of `cases` and a smaller count, the cases may be the exposure.
        rivals += [x.name for x in table.informative if _is_part_of(x, sample)][:1]
    roles.doubt(decisions, role, column, rivals, "Which column holds the events?")
    kind = _pick_kind(table, sample, decisions)
    if kind == "moments":
        return arrivals.read_rows(table, column, decisions)
    offers.refuse_if_words(sample, "numbers")
    if kind == "waits":
        ended, flags, notes = status.finished(table, decisions, sample, are_waits=True)
        ended *= [not cell.rstrip().endswith("+") for cell in column.cells]
        notes.append("The prior is in the same unit of time.")
        times = decisions.settle(partial(_times, column), "decimal")
        return _rows(
            table, flags or column, ended, column, times, notes, kind, f"Waits in {quoted(column.name)}"
        )
    counts, name = contents.counts(column), quoted(column.name)
    if periods := _pick_frequency(table, sample, decisions):
        times = contents.counts(periods)
        notes = [f"{quoted(periods.name)} is read as the number of periods with each count."]
        return _rows(table, column, counts * times, periods, times, notes, kind, name, "periods")
    if exposure := _pick_exposure(table, sample, decisions):
        times = decisions.settle(partial(_times, exposure), "decimal")
        notes = [f"The prior is per unit of {quoted(exposure.name)} too."]
        return _rows(
            table, column, counts, exposure, times, notes, kind, f"{name} per {quoted(exposure.name)}"
        )
    return _rows(table, column, counts, column, np.ones(len(column)), [], kind, f"{name} per row", "periods")


def _events_role(table: Table, is_log: bool) -> Role:
    def may_count(x: Sample) -> bool:
        is_serial = x.is_identifier or (is_log and x.holds_whole_numbers and len(x) > 4 and x.keeps_direction)
        return bool(len(x.numbers)) and not (is_serial or headings.names_a_period(x.name) or x.holds_dates)

    def is_plain(x: Sample) -> bool:
        return may_count(x) and not x.mentions(
            f"{_EXPOSURE_WORDS} {_FREQUENCY_WORDS} censored running unfinished"
        )

    def is_lone_count(x: Sample) -> bool:
        """Among many columns that vary, whole numbers under an unknown name could be anything."""
        if len(varying) > 3:
            return False
        is_flag = x.size <= 3 and x.is_called(status.STATUS_NAMES)
        may_be_a_trait = len(numeric) > 1 and _has_flag(table, x)  # Such as an age, beside waits.
        is_whole = is_plain(x) and x.holds_whole_numbers and not _names_a_time(x)
        return is_whole and not (is_flag or may_be_a_trait)

    varying = [x for x in table.informative if x.size > 1 or x.holds_numbers]
    numeric = [x for x in table.samples.values() if may_count(x) and x.holds_numbers]
    return Role(
        "column",
        "Events",
        "Which column holds the counts of events, the waits for them, or their dates?",
        can=lambda x: len(x.numbers) or x.holds_moments,
        signs=(
            lambda x: is_plain(x) and headings.mentions(x.title, f"{_EVENT_WORDS} {_WAIT_WORDS}"),
            lambda x: is_lone_count(x) or (may_count(x) and (x.is_called("time") or x.mentions(_WAIT_WORDS))),
            lambda x: _are_decimal_years(x),
            lambda x: _is_cut_off(table, x),
            lambda x: not numeric and x.holds_dates and x.mentions(headings.BEGINNING_WORDS),
            lambda x: not numeric and x.holds_dates and len(x.filled) == len(x),
        ),
    )


def _pick_kind(table: Table, sample: Sample, decisions: Decisions) -> str:
    is_timed = headings.names_a_period(sample.name) or sample.is_called("months years")
    is_wait = is_timed or _names_a_time(sample) or _is_cut_off(table, sample)
    if (
        sample.holds_dates
        or _are_decimal_years(sample)
        or (sample.holds_years and sample.is_called("year jahr"))
    ):
        likely, rivals = (
            "moments",
            ["waits"] if sample.holds_years and not headings.names_a_period(sample.name) else [],
        )
    elif is_wait or not sample.holds_whole_numbers:
        has_passed = sample.holds_years or (sample.rises and len(sample) > 5)
        likely, rivals = "waits", ["moments"] if has_passed else []
    else:
        likely = "counts"
        rivals = ["waits"] if _has_flag(table, sample) and not sample.mentions(_EVENT_WORDS) else []
        rivals += ["moments"] if sample.holds_years and sample.rises else []
    kind = decisions.pick("kind", "The values are", _KINDS, likely)
    decisions.doubt(
        "kind", f"What does {quoted(sample.name)} hold?", {x: _KINDS[x] for x in (likely, *rivals)}
    )
    return kind


def _pick_frequency(table: Table, counts: Sample, decisions: Decisions) -> Column | None:
    """In a frequency table, the column that says how many periods had each count."""
    others = [x for x in roles.candidates(table, decisions, _FREQUENCY) if x.holds_counts]
    likely = [x.name for x in others if _runs_from_zero(table, counts) or x.mentions(_FREQUENCY_WORDS)]
    if likely or (len(others) == 1 and not counts.repeats) or "frequency" in decisions.settled:
        return roles.choose_optional(table, decisions, _FREQUENCY, likely[:1] or [""])
    return None


def _pick_exposure(table: Table, counts: Sample, decisions: Decisions) -> Column | None:
    likely = roles.likeliest(table, decisions, _EXPOSURE) or [""]
    if named := table.samples.get(likely[0]):
        # A time that only rises may say when, not how long. One among many columns may time something else.
        rises = named.rises and not named.repeats
        likely = likely if named.mentions("exposure") or (table.width <= 4 and not rises) else []
    sizes = [
        x for x in roles.candidates(table, decisions, _EXPOSURE) if _may_be_exposure(x, counts, decisions)
    ]
    exposure = roles.choose_optional(table, decisions, _EXPOSURE, likely)
    if exposure is None:
        rivals = [x.name for x in sorted(sizes, key=lambda x: -correlation(x, counts))[:2]]
        roles.doubt(decisions, _EXPOSURE, None, rivals, "Did every row have the same exposure?")
    return exposure


def _may_be_exposure(sample: Sample, counts: Sample, decisions: Decisions) -> bool:
    is_label = (
        sample.is_identifier or sample.name in decisions.reserved or headings.names_a_period(sample.name)
    )
    return (
        not is_label
        and not (sample.values < 0).any()
        and not ((sample.values == 0) & (counts.values > 0)).any()
    )


def _is_part_of(part: Sample, whole: Sample) -> bool:
    is_below = (
        part.holds_counts and (part.values < whole.values).any() and not (part.values > whole.values).any()
    )
    return bool(is_below and not status.is_coded(part) and correlation(part, whole) > 0)


def _names_a_time(sample: Sample) -> bool:
    return headings.names_a_duration(sample.name) or sample.mentions(_WAIT_WORDS) or sample.is_called("time")


def _are_decimal_years(sample: Sample) -> bool:
    is_dated = sample.rises or headings.names_a_period(sample.name)
    return sample.holds_years and not sample.holds_whole_numbers and is_dated and not _names_a_time(sample)


def _has_flag(table: Table, waits: Sample) -> bool:
    """Whether another column may say which waits ended. Two words will do, if the numbers spread as counts don't."""
    times = waits.numbers
    are_spread = waits.holds_numbers and times.var() > max(3 * times.mean(), times.mean() ** 2 / 9)
    others = [x for x in table.samples.values() if x is not waits and x.size > 1]
    return any(status.is_coded(x) or (are_spread and x.size == 2 < len(x)) for x in others)


def _is_cut_off(table: Table, sample: Sample) -> bool:
    """Whether a flag beside it shows waits that a study's end cut off."""
    return table.width <= 30 and any(status.cut_off(sample, x) for x in table.samples.values())


def _runs_from_zero(table: Table, sample: Sample) -> bool:
    name = sample.name
    is_named = not (headings.names_an_identifier(name) or headings.names_a_period(name) or name == "Column 1")
    return is_named and table.width <= 3 and sample.filled[:3] == ["0", "1", "2"] and not sample.repeats


def _times(column: Column, decimal: str | None = None) -> Floats:
    mark = contents.mark_of([column], decimal) or "."
    return contents.numbers([cell.strip().removesuffix("+") for cell in column.cells], mark)


def _rows(
    table: Table,
    counted: Column,
    counts: Floats,
    timed: Column,
    times: Floats,
    notes: list[str],
    kind: str,
    subject: str,
    unit: str = "",
) -> ByRow:
    """The rows that have both a count, from the column `counted`, and an exposure, from `timed`."""
    negative = times < 0
    if not contents.are_few(negative):
        raise InputError(f"{quoted(timed.name)} is negative in row {table.row_numbers[negative.argmax()]:,}.")
    skipped = timed.skipped(negative, "negative") + timed.skipped(~np.isfinite(times), "not a number")
    times = np.where(negative, np.nan, times)
    usable = np.isfinite(counts + times)
    if not usable.any():
        raise InputError(f"No row of {quoted(timed.name)} holds a plain number.")
    skipped += counted.skipped(~usable, "not a count")
    return ByRow(table, np.column_stack([counts, times]), skipped, notes, kind, subject, unit)
