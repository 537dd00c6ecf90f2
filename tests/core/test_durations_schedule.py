from datetime import date

import pytest

from mapmle_core import InputError, Undefined
from mapmle_core.durations.schedule import Schedule, end_of, read_date

MONDAY = date(2027, 1, 4)


@pytest.mark.parametrize(("work", "day"), [(-1, 4), (8, 4), (8.1, 5), (40, 8), (41, 11), (81, 18)])
def test_work_skips_weekends(work, day):
    schedule = Schedule(MONDAY, 8)
    assert schedule.done_on(work) == date(2027, 1, day)
    assert schedule.work_by(date(2027, 1, day)) >= work


def test_the_ends_of_a_schedule():
    assert Schedule(date(2027, 1, 2), 8).done_on(1) == MONDAY
    assert Schedule(MONDAY, 24, weekends=True).done_on(6 * 24) == date(2027, 1, 9)
    assert [Schedule(MONDAY, 8).work_by(date(2027, 1, day)) for day in (1, 4, 10)] == [0, 8, 40]
    assert isinstance(Schedule(MONDAY, 8).done_on(1e50), Undefined)


@pytest.mark.parametrize(
    "text", ["2027-03-15", "15 March 2027", "Mar 15, 2027", "15/03/2027", "3/15/2027", "15.3.2027"]
)
def test_dates_as_people_write_them(text):
    assert read_date(text) == date(2027, 3, 15)


def test_what_is_no_date():
    assert [read_date(text) for text in ("1800000000", "1:30:00", "2h 30m", "1.5", "2027-02-30")] == [
        None
    ] * 5
    with pytest.raises(InputError, match="2027-03-04 or 2027-04-03"):
        read_date("03/04/2027")


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("6 weeks", date(2027, 2, 14)),
        ("1d", MONDAY),
        ("in 2 months", date(2027, 3, 3)),
        ("90 min", None),
        ("3 m", None),
    ],
)
def test_a_stretch_of_the_calendar(text, last):
    assert end_of(text, MONDAY) == last
