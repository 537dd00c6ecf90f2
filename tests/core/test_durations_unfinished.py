"""Unfinished tasks, which count as "at least this long"."""

import pytest

from mapmle_core import InputError
from mapmle_core.durations import Durations, conversions, parse

TASKS = Durations.from_values([2, 3, 5, 8, 13], unfinished=[6, 20])


def test_the_statistics_are_of_the_finished_tasks():
    assert (TASKS.n, TASKS.mean, TASKS.unfinished) == (5, 6.2, (6, 20))
    assert Durations.from_values([2, 3, 5, 8, 13]) != TASKS
    assert conversions.data_in_unit(TASKS, "h", "min").unfinished == (360, 1200)


@pytest.mark.parametrize(
    ("text", "finished", "unfinished"),
    [
        ("2, 3, 6+", [2, 3], [6]),
        ("2,6+,20+", [2], [6, 20]),
        ("6+ 2 20+", [2], [6, 20]),
        ("2, 6 +, 20 +", [2], [6, 20]),
        ("2\n6\uff0b", [2], [6]),
        ("1,5; 2,5+", [1.5], [2.5]),
        ("90 min+, 1h 30m+, 6+ h, 2+d, 0:30:00+", [], [1.5, 1.5, 6, 48, 0.5]),
        ("1e+1, +2", [10, 2], []),
        (["2", "6+"], [2], [6]),
    ],
)
def test_a_plus_marks_an_unfinished_task(text, finished, unfinished):
    assert parse(text) == Durations.from_values(finished, unfinished)


@pytest.mark.parametrize("text", ["2 + 3", "2+3", "+", "6++", "1h+30m", "n = 3, mean = 2+"])
def test_any_other_plus_is_refused(text):
    with pytest.raises(InputError):
        parse(text)
