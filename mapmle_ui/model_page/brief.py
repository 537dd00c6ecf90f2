"""The data, the prior and what was left out, as a report states them."""

from collections import Counter
from collections.abc import Sequence

from mapmle_core import InputError
from mapmle_core.reading import Reading, Skipped
from mapmle_ui.model_page.model import Inputs
from mapmle_ui.model_page.settings import DS
from mapmle_ui.text import escape, formats
from mapmle_ui.text.report import Brief

_MOST_LISTED = 60
_MOST_EXAMINED = 1_000  # A file can have a million skipped rows, and a brief is made at every run.


def of(inputs: Inputs[DS], settings: DS, question: str) -> Brief:
    origin = settings.origin
    data = inputs.entry.describe(settings) + (f", from {origin.file}." if origin.file else ".")
    if settings.data.n <= _MOST_LISTED and (listed := inputs.entry.as_text(settings)):
        data += f" In full: {escape.shortened(listed.replace(chr(10), '; '), 500)}."
    left_out = list(settings.left_out)
    if origin.offer and isinstance(reading := origin.offer.outcome, Reading):
        subject = [f"Read from the file: {reading.subject}."] if origin.file and reading.subject else []
        data = " ".join([data, *subject, *reading.notes])
        left_out += [skipped(reading.skipped)] if reading.skipped else []
    try:
        prior = inputs.priors.describe(settings)
    except InputError as problem:
        prior = str(problem)
    return Brief("" if settings.hidden else question, data, prior, left_out)


def skipped(rows: Sequence[Skipped]) -> str:
    reasons = Counter(row.reason for row in rows[:_MOST_EXAMINED]).most_common(4)
    among = "" if sum(count for _, count in reasons) == len(rows) else ", among them"
    listed = "; ".join(f"{reason} ({count:,})" for reason, count in reasons)
    return f"{formats.counted(len(rows), 'row')} of the file{among}: {listed}."
