"""Durations in a link: each value, or their statistics or a summary; and then any unfinished ones, as in 6+."""

import re

import numpy as np

from mapmle_core import InputError, checks
from mapmle_core.durations import Durations
from mapmle_core.durations.data import Summary
from mapmle_core.limits import MAX_ROWS
from mapmle_ui.state import fields
from mapmle_ui.state.fields import LinkText
from mapmle_ui.text import formats

MOST_LISTED = 2_000
GROUPED = "The link carries statistics, with the unfinished times in groups. Its results may differ slightly."
_STATISTICS, _SUMMARY = "stats:", "summary:"
# A + that was not written as %2B arrives as a space.
_UNFINISHED = re.compile(r"\s*(?:(\d{1,7})x)?(\S*[\d.])[+ ]")
_REPEATS = re.compile(r"(\d{1,7})x")
_BINS = 20


def read(text: str) -> Durations:
    check_repeats(text)
    parts = text.removeprefix(_STATISTICS).removeprefix(_SUMMARY).split(",") if text else []
    numbers, unfinished = [], []
    for place, part in enumerate(parts, 1):
        match = _UNFINISHED.fullmatch(part)
        number = fields.read_number(match[2] if match else part, name=f"Value {place:,}")
        if match:
            unfinished += [number] * int(match[1] or 1)
        else:
            numbers.append(number)
    if text.startswith(_SUMMARY):
        if len(numbers) not in (2, 3) or unfinished:
            raise InputError("A summary is n and the mean, and perhaps the sd.")
        return Durations.from_summary(checks.count("n", numbers[0]), *numbers[1:])
    if not text.startswith(_STATISTICS):
        return Durations.from_values(numbers, unfinished)
    if len(numbers) not in (5, 7) or not numbers[0].is_integer():
        raise InputError(
            "Statistics are n, mean, sum of squares, least and most, then mean and squares of log x."
        )
    return Durations.from_statistics(int(numbers[0]), *numbers[1:]).with_unfinished(unfinished)


def check_repeats(text: str) -> None:
    """12x6+ stands for twelve unfinished tasks, so a short text could ask for a great many."""
    checks.count("The number of unfinished tasks", sum(map(int, _REPEATS.findall(text))), high=MAX_ROWS)


def write(data: Durations) -> list[LinkText]:
    if isinstance(data, Summary):
        return [LinkText(_SUMMARY + ",".join(map(formats.exact, data.arguments)))]
    statistics = _STATISTICS + ",".join(map(formats.exact, data.statistics))
    forms = []
    if len(data.unfinished) <= MOST_LISTED:
        unfinished = [f"{formats.exact(time)}+" for time in data.unfinished]
        leaves_out = ""
        if data.values is not None:
            if data.n <= MOST_LISTED:
                forms.append(LinkText(",".join([*map(formats.exact, data.values), *unfinished])))
            leaves_out = (
                "The link carries the durations' statistics, not each value. Estimates and predictions stay the same; "
                "the histogram, the observed percentiles and the order are left out."
            )
        forms.append(LinkText(",".join([statistics, *unfinished]), leaves_out))
    if len(data.unfinished) > _BINS:
        forms.append(LinkText(",".join([statistics, *_grouped(data.unfinished)]), GROUPED))
    return forms


def _grouped(unfinished: tuple[float, ...]) -> list[str]:
    """Each group is narrow or small, so that its mean stands well for its times under either family."""
    times = np.sort(unfinished)
    by_width = np.searchsorted(times, np.linspace(times[0], times[-1], _BINS, endpoint=False))
    by_count = (len(times) * np.linspace(0, 1, _BINS, endpoint=False) ** 1.5).astype(int)
    groups = np.split(times, np.union1d(by_width, by_count)[1:])
    digits = 4 + int(np.log10(1 + abs(times).max() / (np.ptp(times) or abs(times[0]) or 1)))
    return [f"{len(each)}x{formats.exact(float(f'{each.mean():.{digits}g}'))}+" for each in groups]
