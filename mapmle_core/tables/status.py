"""Which rows have finished, from a status or from an end that is filled in."""

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_core._parsing import headings
from mapmle_core._parsing.labels import any_of, key
from mapmle_core.checks import quoted
from mapmle_core.reading import PLUS, Ambiguous, Decisions
from mapmle_core.tables import roles
from mapmle_core.tables.column import Column
from mapmle_core.tables.roles import Role
from mapmle_core.tables.sample import Sample
from mapmle_core.tables.table import Table

ENDED_WORDS = (
    "event observed finished ended done closed resolved completed complete fixed shipped released delivered "
    "success succeeded passed failed failure cancelled canceled died dead death erledigt fertig terminé"
)
RUNNING_WORDS = (
    "not censored running unfinished open do doing progress pending ongoing blocked review alive active offen"
)
_STATUS_WORDS = "status state cens censor"
STATUS_NAMES = f"is {_STATUS_WORDS} {ENDED_WORDS} {RUNNING_WORDS}"
_SORTING_WORDS = (
    f"{headings.GROUP_WORDS} {headings.TASK_WORDS} type category project client priority assignee user"
)
_MOST_VALUES = 12
_FINISHED = Role(
    "ended",
    "Finished",
    "Which column says whether a row has finished?",
    can=lambda x: _has_gaps(x) if x.holds_dates else 0 < x.size <= _MOST_VALUES,
    signs=(lambda x: x.is_called(STATUS_NAMES),),
    none="All have finished",
)


def finished(
    table: Table, decisions: Decisions, times: Sample, are_waits: bool
) -> tuple[Floats, Column | None, list[str]]:
    """1 for each row that has finished, 0 if not and NaN if unknown; the column that says so; and notes."""
    able = roles.candidates(table, decisions, _FINISHED)
    able = [x for x in able if not x.is_identifier and x.name not in decisions.reserved]
    likely = [x for x in able if _says_it_in_words(x)]
    likely += [x for x in able if x.holds_dates and x.is_called(f"{headings.END_WORDS} date time at on")]
    # Where every row has an end, no flag can say otherwise without a doubt.
    all_end = any(
        x.holds_dates and x.mentions(headings.END_WORDS) and not _has_gaps(x) for x in table.samples.values()
    )
    likely += [x for x in able if _is_named(x, are_waits) and (are_waits or not all_end)]
    likely += [x for x in able if cut_off(times, x, least=2 if x.is_called(STATUS_NAMES) else 3)]
    column = roles.choose_optional(table, decisions, _FINISHED, [likely[0].name if likely else ""])
    if column is None:
        rivals = [x.name for x in able if _may_be_status(x, all_end) or (are_waits and x.size == 2 < len(x))]
        if not (rivals or all_end or any(_says(x, ENDED_WORDS) for x in able)):
            rivals += [x.name for x in able if _holds_states(x)][:2]
        roles.doubt(decisions, _FINISHED, None, rivals, "Are some rows unfinished?")
        return np.ones(table.n_rows), None, []
    sample = table.samples[column.name]
    if sample.holds_dates:
        is_filled = np.array([any(map(str.isdigit, cell)) for cell in column.cells], dtype=float)
        return is_filled, None, [f"Rows with no {quoted(column.name)} are unfinished."]
    ended = _ended_values(column, sample, times, decisions)
    if ended is None:
        return np.ones(table.n_rows), None, []
    # A missing value has the code −1, which takes the NaN at the end.
    flags = np.array([*(label in ended for label in column.labels.names), np.nan])[column.labels.codes]
    running = [label for label in column.labels.names if label not in ended]
    return (
        flags,
        column,
        [f"Rows where {quoted(column.name)} is {any_of(running)} are unfinished."] if running else [],
    )


def cut_off(times: Sample, flags: Sample, least: int = 3) -> str | None:
    """The flag of the unfinished, if a study's end shows it: half its rows, and no others, have the longest time."""
    if not is_coded(flags) or len(set(times.numbers)) < 4:
        return None
    codes = flags.labels.codes
    longest = codes[times.values == times.numbers.max()]
    if len(longest) * times.size <= len(times):  # Times that recur equally are a design's: visits 1 to 4.
        return None
    is_half = len(longest) >= max(least, (codes == longest[0]).sum() / 2)
    return flags.labels.names[longest[0]] if is_half and longest.min() == longest.max() >= 0 else None


def _ended_values(
    column: Column, sample: Sample, times: Sample, decisions: Decisions
) -> tuple[str, ...] | None:
    """The values that mean finished, or None if the user says that the column is no status."""
    labels = column.distinct(4 * _MOST_VALUES)
    running = [x for x in labels if headings.mentions(x, RUNNING_WORDS)]
    known = [x for x in labels if headings.mentions(x, ENDED_WORDS) and x not in running]
    likely: list[str] | None = None
    rival: list[str] = []
    if running:
        likely, rival = [x for x in labels if x not in running], known
    elif known:
        likely, rival = known, list(labels)
    elif sample.pair and is_coded(sample) and all(key(x) in sample.pair[0] | sample.pair[1] for x in labels):
        likely = [x for x in labels if key(x) in sample.pair[sample.mentions(RUNNING_WORDS)]]
        if not sample.is_called(f"is {ENDED_WORDS} {RUNNING_WORDS}") or cut_off(times, sample) in likely:
            rival = [x for x in labels if x not in likely]
            likely, rival = (rival, likely) if cut_off(times, sample) in likely else (likely, rival)
    elif unfinished := cut_off(times, sample):
        likely, rival = [x for x in labels if x != unfinished], [unfinished]
    message = f"Which value of {quoted(column.name)} means finished?"
    shown = {x: x for x in labels} | {"": "None of these: all have finished"}
    question = Ambiguous(message, "ended_as", shown, "Finished is", "several" if len(labels) > 2 else "one")
    if likely == [] and "ended_as" not in decisions.settled:
        return ()
    ended = decisions.ask_several(question, likely)
    if rival and set(rival) != set(ended):
        wording = {PLUS.join(values): any_of(values) for values in (ended, rival)}
        decisions.doubt("ended_as", message, wording | {"": _FINISHED.none})
    return ended or None


def _has_gaps(sample: Sample) -> bool:
    return len(sample.filled) < len(sample)


def is_coded(sample: Sample) -> bool:
    """Yes and no, or the codes that studies use."""
    is_yes_or_no = sample.pair and sample.pair[0] & {"1", "yes", "true", "ja", "wahr"}
    return bool(sample.keys) and (bool(is_yes_or_no) or sample.keys <= set("012"))


def _holds_states(sample: Sample) -> bool:
    """A few words that keep coming back may be a status in any language, unless the name says what else they are."""
    is_few = 1 < sample.size <= min(5, len(sample.filled) - 2) and not sample.pair
    # Most rows of a status are finished. People and places share the rows more evenly.
    has_most = is_few and 2 * max(sample.labels.counts) >= len(sample)
    return has_most and not (sample.holds_numbers or sample.holds_moments or sample.is_called(_SORTING_WORDS))


def _says(sample: Sample, vocabulary: str) -> bool:
    return any(headings.mentions(label, vocabulary) and len(label) < 25 for label in sample.labels.names)


def _says_it_in_words(sample: Sample) -> bool:
    return _says(sample, RUNNING_WORDS) and (_says(sample, ENDED_WORDS) or sample.mentions(_STATUS_WORDS))


def _is_named(sample: Sample, are_waits: bool) -> bool:
    """Beside waits a status tells which ended. Beside durations it may be a job's exit code."""
    if are_waits:
        return sample.size <= 5 and sample.is_called(STATUS_NAMES)
    return is_coded(sample) and sample.is_called("is finished done completed censored unfinished")


def _may_be_status(sample: Sample, all_end: bool) -> bool:
    if sample.holds_dates:
        return not sample.mentions(f"{headings.PLAN_WORDS} {headings.START_WORDS}")
    if sample.is_called("success passed"):  # These say how a job ended, not whether.
        return False
    if sample.is_called(STATUS_NAMES) and (is_coded(sample) or not sample.holds_numbers):
        return True
    return (
        sample.size > 1
        and not all_end
        and (is_coded(sample) or _says(sample, f"{ENDED_WORDS} {RUNNING_WORDS}"))
    )
