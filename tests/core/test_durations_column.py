from pathlib import Path

import pytest

from mapmle_core import InputError, tables
from mapmle_core._parsing.headings import named_unit
from mapmle_core.durations.column import from_column, from_table
from mapmle_core.reading import Ambiguous, Skipped

SAMPLES = Path(__file__).parents[1] / "samples"


def sample(name):
    return tables.read((SAMPLES / name).read_bytes(), name)


def column(*cells, name="x", separator="\t"):
    lines = [f"id{separator}{name}", *(f"{i}{separator}{cell}" for i, cell in enumerate(cells))]
    return tables.read("\n".join(lines).encode(), "file.csv", header=True).column(name)


def between(*rows, **options):
    table = tables.read("\n".join(["start\tend", *map("\t".join, rows)]).encode(), "file.tsv")
    return from_column(table.column("end"), start=table.column("start"), **options)


def values(reading):
    return reading.data.values.tolist()


def test_semicolons_sample():
    table = sample("semicolons-decimal-comma.csv")
    assert table.names == ("Aufgabe", "Größe", "Dauer")
    assert values(from_column(table.column("Dauer"))) == [1.5, 2.25, 0.75]


def test_title_and_total_sample():
    reading = from_column(sample("title-and-total.csv").column("Hours"))
    assert (values(reading), [skipped.row for skipped in reading.skipped]) == ([1.5, 12.25, 3], [9])


def test_time_tracker_sample():
    table = sample("time-tracker.csv")
    assert from_table(table).choices[0].value == "Duration"
    duration, start, end = map(table.column, ("Duration", "Start time", "End time"))
    assert values(from_column(duration, unit="min")) == [45, 45, 120, 1630]
    assert values(from_column(duration, unit="min", by=table.column("Description"))) == [90, 120, 1630]
    assert values(from_column(end, unit="min", start=start)) == [45, 45, 120, 1630]
    assert "times of day" in from_column(start).notes[0]


def test_ci_jobs_sample():
    jobs = sample("ci-jobs.csv")
    assert values(from_table(jobs, "min")) == [6, 2.5, 5.5]
    every, passed = (
        from_column(table.column("finished_at"), start=table.column("started_at"), unit="min")
        for table in (jobs, jobs.where("status", "success"))
    )
    assert (values(every), [skipped.row for skipped in every.skipped]) == ([6, 2.5, 5.5], [4])
    assert values(passed) == [6, 5.5]


def test_one_column_sample():
    reading = from_column(sample("one-column.txt").column("duration"), unit="min")
    assert values(reading) == [90, 75, 45]
    assert list(reading.skipped) == [
        Skipped(5, "n/a", "marked as missing"),
        Skipped(7, "about an hour", "not a duration"),
    ]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,200", "2.5"], [1200, 2.5]),
        (["1,200", "2,5"], [1.2, 2.5]),
        (["1.200", "2,5"], [1200, 2.5]),
        (["1.200,5", "1 300", "1'400"], [1200.5, 1300, 1400]),
        (["1.5", "2,5"], [1.5, 2.5]),
        (["1.200", "3"], [1.2, 3]),
        (["１．５", " 2 ", "1e1"], [1.5, 2, 10]),
        (["1", "", "nan", "inf", "1_0", "1e300", "#REF!", "2"], [1, 2]),
    ],
)
def test_number_forms(cells, expected):
    reading = from_column(column(*cells))
    assert (values(reading), len(reading.skipped)) == (expected, len(cells) - len(expected))


@pytest.mark.parametrize(
    ("cell", "separator", "option", "readings"),
    [
        ("1,200", "\t", "decimal", {".": 1200, ",": 1.2}),
        ("1.200", ";", "decimal", {".": 1.2, ",": 1200}),
        ("1:30", ",", "clock", {"h:mm": 90, "m:ss": 1.5}),
    ],
)
def test_one_switch_settles_an_ambiguity(cell, separator, option, readings):
    cells = column(cell, "7", separator=separator)
    with pytest.raises(Ambiguous, match=cell) as caught:
        from_column(cells)
    assert (caught.value.option, set(caught.value.choices)) == (option, set(readings))
    for choice, expected in readings.items():
        assert values(from_column(cells, unit="min", **{option: choice})) == [expected, 7]


@pytest.mark.parametrize(
    ("name", "unit"),
    [("seconds_before_next_point", "s"), ("Minutes", "min"), ("Duration (h)", "h"), ("waitSecs", "s"),
     ("min_time", None), ("latency_ms", "ms"), ("speed km/h", None), ("day", None)],
)  # fmt: skip
def test_the_unit_in_a_name(name, unit):
    assert named_unit(name) == unit


@pytest.mark.parametrize(
    ("name", "unit"), [("Minutes", "minutes"), ("time_ms", "milliseconds"), ("Days", "days")]
)
def test_a_name_that_contradicts_the_unit_gets_a_note(name, unit):
    assert f"suggests {unit}" in from_column(column("1", name=name)).notes[0]


def test_a_name_can_settle_the_clock():
    assert values(from_column(column("1:30", name="Time (hh:mm)"))) == [1.5]


@pytest.mark.parametrize(
    "row",
    [
        ("2026-03-02 23:00", "2026-03-03 00:30"),
        ("2026-03-02 09:00:00 UTC", "2026-03-02 11:30:00 +0100"),
        ("02.03.2026 23:00", "03.03.2026 00:30"),
        ("3/2/2026 11:00 AM", "3/2/2026 12:30 PM"),
        ("3/12/26 11:00 PM", "3/13/26 12:30 AM"),
        ("12/03/2026 23:00", "13/03/2026 00:30"),
        ("Mar 2, 2026 9:00 am", "02/Mar/26 10:30 AM"),
        ("1772442000", "1772447400000"),
    ],
)
def test_timestamp_forms(row):
    assert values(between(row)) == [1.5]


def test_day_and_month_are_asked_for_when_they_matter():
    row = ("03/04/2026 09:00", "04/04/2026 09:00")
    with pytest.raises(Ambiguous) as caught:
        between(row)
    assert caught.value.option == "dates"
    assert values(between(row, dates="day-first")) == [24]
    assert values(between(row, dates="month-first")) == [31 * 24]


def test_clock_times_across_midnight_are_reported():
    reading = between(("9:00", "10:00"), ("23:30", "0:30"))
    assert values(reading) == [1, 1]
    assert "next day: row 3" in reading.notes[1]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (("2026-03-02T09:00Z", "2026-03-02T10:00"), "only one of the two has a time zone"),
        (("2026-03-02T09:00", "10:00"), "only one of the two has a date"),
        (("2026-03-02T09:00", "2026-03-01T10:00"), "the end is before the start"),
        (("2026-02-30T09:00", "2026-03-01T10:00"), "the start is not a date or time"),
    ],
)
def test_pairs_that_cannot_be_subtracted(row, reason):
    assert between(row).skipped[0].reason == reason


def test_sums_say_what_they_lack():
    table = tables.read(b"task,hours\na,1\nA,2\nb,4\nb,\n,8\nc,5\n", "file.csv")
    reading = from_column(table.column("hours"), by=table.column("task"))
    assert (values(reading), [skipped.row for skipped in reading.skipped]) == ([3, 4, 5], [5, 6])
    assert "A row of “b” was skipped" in reading.notes[-1]
    with pytest.raises(InputError, match="same rows"):
        from_column(table.where("task", "a").column("hours"), by=table.column("task"))


def test_a_long_column_with_gaps():
    reading = from_column(column(*(f"{i},5" if i % 5000 else "" for i in range(20_000))))
    assert values(reading) == [i + 0.5 for i in range(20_000) if i % 5000]
    assert [skipped.row for skipped in reading.skipped[1:]] == [5002, 10_002, 15_002]


def test_dates_that_lost_their_format_still_date_the_times():
    text = b"Start date,Start time,End date,End time\n46083,08:00,46084,11:00\n"
    table = tables.read(text, "file.csv")
    assert values(from_column(table.column("End time"), start=table.column("Start time"))) == [27]


def test_indian_grouping_shows_that_commas_mark_thousands():
    table = tables.read(b"task;seconds\na;1,53,531\nb;1,200\n", "jobs.csv")
    assert from_column(table.column("seconds"), unit="s").data.values.tolist() == [153531, 1200]
