"""Columns are matched to roles by their values, and what is in doubt is shown with its result each way."""

from functools import partial
from pathlib import Path

import numpy as np
import pytest

from mapmle_core import Ambiguous, InputError, classes, coin, durations, groups, rates, tables
from mapmle_core.classes import Counts
from mapmle_core.classifier import columns
from mapmle_core.coin import Flips
from mapmle_core.rates import Events

SAMPLES = Path(__file__).parents[1] / "samples"
READERS = {"coin": coin.from_table, "classes": classes.from_table, "rates": rates.from_table}
READERS |= {"durations": durations.from_table}
READERS |= {
    f"compare {kind}": partial(groups.from_table, kind=kind) for kind in ("outcomes", "rates", "durations")
}


def table(source, renamed=False):
    """A sample by its name, or a file with this text. Renamed, its columns' names say nothing."""
    text = source if "\n" in source else (SAMPLES / "roles" / f"{source}.csv").read_text(encoding="utf-8")
    if renamed:
        header, _, body = text.partition("\n")
        text = (
            ",".join(name and f"zq{'abcdefgh'[i]}" for i, name in enumerate(header.split(","))) + "\n" + body
        )
    return tables.read(text.encode(), "file.csv")


def plain(data):
    if isinstance(data, durations.Durations):
        return data.values.tolist(), list(data.unfinished)
    return [plain(member) for member in data.members] if hasattr(data, "members") else data


def reachable(read, choices, steps):
    """All that comes of answering so many questions and doubts."""
    try:
        reading = read(**choices)
        yield plain(reading.data)
        questions = reading.doubts
    except Ambiguous as question:
        questions = [question]
    except InputError:
        return
    for question in questions if steps else ():
        for value in question.choices:
            yield from reachable(read, choices | {question.option: value}, steps - 1)


# Each has the file, the page, the right reading, and the number of answers that it takes under the file's own names.
CASES = [
    ("freq-beside-rownames-coin", "coin", Flips(668, 32), 0),
    ("freq-beside-rownames-classes", "classes", Counts(("Tea", "Coffee", "Juice"), (23, 123, 8)), 0),
    ("rare-count-as-outcome", "coin", Flips(2245, 6405 - 2245), 2),
    ("status-named-cens", "rates", Events(4, 176), 0),
    ("status-named-death", "rates", Events(3, 27.4), 0),
    ("waits-read-as-counts", "rates", Events(4, 140), 0),
    ("serial-number-as-counts", "rates", Events(5, 28), 0),
    ("timestamps-only", "rates", Events(4, 30), 0),
    ("decimal-years", "rates", Events(6, 12), 0),
    ("trailing-separator", "rates", Events(11, 120), 0),
    ("exposure-not-asked", "compare rates", [Events(271, 4000), Events(57, 300)], 1),
    ("numbered-variants", "compare outcomes", [Flips(1, 3), Flips(3, 1)], 0),
    ("yes-no-counts", "compare outcomes", [Flips(40, 160), Flips(62, 141)], 0),
    ("yes-no-flags", "compare outcomes", [Flips(2, 1), Flips(1, 2)], 0),
    ("hits-and-at-bats", "compare outcomes", [Flips(17, 33), Flips(12, 36), Flips(15, 37), Flips(8, 32)], 0),
    ("three-counts", "compare outcomes", [Flips(45, 5), Flips(30, 10), Flips(75, 25)], 0),
    ("subtotals-without-a-name", "durations", ([1.5, 2, 1, 1.75, 1.25, 0.25, 1], []), 0),
    ("durations-ignore-status", "durations", ([40, 95, 18, 220], [310, 365, 365]), 1),
    ("tracker-in-progress", "durations", ([2, 3, 5, 8, 13], [6, 20]), 0),
]


@pytest.mark.parametrize(("name", "page", "right", "steps"), CASES, ids=[case[0] for case in CASES])
def test_the_right_reading_is_reached_under_any_names(name, page, right, steps):
    assert right in reachable(partial(READERS[page], table(name)), {}, steps)
    assert right in reachable(partial(READERS[page], table(name, renamed=True)), {}, 3)


def test_a_doubt_shows_each_result_and_an_answer_settles_it():
    claims = table("exposure-not-asked")
    (doubt,) = rates.from_table(claims).doubts
    assert (doubt.option, list(doubt.choices)) == ("exposure", ["", "Holders"])
    assert (
        "328 events in 4 periods" in doubt.choices[""] and "328 events in 4,300" in doubt.choices["Holders"]
    )
    assert [rates.from_table(claims, exposure=choice).doubts for choice in doubt.choices] == [(), ()]


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("coin", "student,age,passed\nAda,21,yes\nBo,22,no\nCy,24,yes\nDi,23,no"),
        ("coin", "variant,visitors,conversions\nA,2500,140\nB,2450,171"),
        ("classes", "pet,home,legs\ncat,flat,4\ncat,flat,4\nhen,farm,2\ndog,farm,3"),
        ("durations", "task,team,hours\na,Web,1\nb,App,2\nc,Web,4"),
        ("durations", "task,status,hours\na,Done,1\nb,Closed,2\nc,Done,4"),
        ("rates", "date,outages\n2026-03-02,6\n2026-03-03,2\n2026-03-04,3\n2026-03-05,0"),
        ("compare outcomes", "user,variant,converted\n1,A,1\n2,B,0\n3,A,0\n4,B,1"),
    ],
)
def test_a_plain_file_has_no_doubt(page, text):
    assert READERS[page](table(text)).doubts == ()


def test_an_exit_code_makes_nothing_unfinished_unasked():
    reading = durations.from_table(table("job,status,hours\na,0,1\nb,1,2\nc,0,4"))
    assert (plain(reading.data), reading.doubts[0].option) == (([1, 2, 4], []), "ended")


@pytest.mark.parametrize("heads", [["4", "5"], ("5", "4"), "4 + 5"])
def test_several_values_count_as_a_yes(heads):
    assert groups.from_table(table("stars"), heads=heads).data.members == (Flips(3, 1), Flips(1, 2))
    assert coin.from_table(table("stars"), column="rating", heads=heads).data.sequence == "HHTHTTH"


def test_each_row_is_a_group_where_none_has_a_name():
    data = groups.from_table(table("rows-without-names")).data
    assert (data.names[:2], data.members[:2], data.n) == (("Row 2", "Row 3"), (Flips(0, 20), Flips(3, 16)), 6)


def test_a_sorted_column_is_no_id_and_an_id_can_be_chosen():
    assert columns.offer(table("sorted-feature"), {}).outcome.data.X[:2].tolist() == [[35], [42]]
    chosen = columns.offer(table("id,x,ok\n1,0.5,1\n2,0.7,0\n3,0.2,1"), {"features": ("id",)})
    assert chosen.outcome.data.X.ravel().tolist() == [1, 2, 3]


def test_one_impossible_row_is_skipped_and_listed():
    reading = coin.from_table(table("sent,opens\n50,20\n5,6\n40,10"))
    assert (reading.data, [(row.row, row.reason) for row in reading.skipped]) == (
        Flips(30, 60),
        [(3, "more than its “sent”")],
    )
    reading = rates.from_table(table("calls\n" + "2\n" * 20 + "-1"))
    assert (reading.data, [row.row for row in reading.skipped]) == (Events(40, 20), [22])


def test_the_period_watched():
    log = table("timestamps-only")
    assert rates.from_table(log).data.entries == ((1, 6.5), (1, 0.25), (1, 12.5), (1, 10.75))
    assert rates.from_table(log, since="2026-01-01", until="2026-02-28").data == Events(5, 31 + 28)
    january = rates.from_table(log, since="2026-01-01", until="2026-01-31", per="hours")
    assert (january.data, [row.row for row in january.skipped]) == (Events(4, 31 * 24), [6])
    halves = groups.from_table(
        log, "rates", since="2026-01-01", until="2026-02-28", group="started_at", split="2026-02-01"
    )
    assert halves.data.members == (Events(4, 31), Events(1, 28))
    with pytest.raises(InputError, match="year first"):
        rates.from_table(log, since="01/02/2026")


def test_one_column_divided_by_another():
    reading = durations.from_table(table("tracker-in-progress"), "min", divisor="Estimate (h)")
    assert plain(reading.data) == ([1, 1.5, 1.25, 2, 1.625], [1.5, 2.5])
    for text in ("Estimate,Actual\n2,3\n0,1\n4,2", "Estimate (min),Actual\n120,3h\n,1h\n240,2h"):
        reading = durations.from_table(table(text), divisor=text.partition(",")[0])
        assert (reading.data.values.tolist(), [row.row for row in reading.skipped]) == ([1.5, 0.5], [3])


def test_a_date_splits_the_rows_in_two():
    data = groups.from_table(
        table("tracker-in-progress"), "durations", group="Started", split="2026-03-01"
    ).data
    assert plain(data) == [([2, 3, 5], []), ([8, 13], [6, 20])]


def test_a_row_with_no_end_runs_to_the_latest_time_or_to_a_given_one():
    tasks = table("Created,Resolved\n2026-03-02,2026-03-06\n2026-03-03,\n2026-03-04,2026-03-05")
    assert plain(durations.from_table(tasks, "d").data) == ([4, 1], [3])
    assert plain(durations.from_table(tasks, "d", until="2026-03-10").data) == ([4, 1], [7])
    assert plain(durations.from_table(tasks, "d", ended="").data) == ([4, 1], [])


def test_an_empty_end_beside_a_time_is_unfinished():
    tasks = table("hours,Resolved\n2,2026-03-06\n9,\n0,\n3,2026-03-05")
    reading = durations.from_table(tasks)
    assert (plain(reading.data), [row.row for row in reading.skipped]) == (([2, 3], [9]), [4])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("A,x,1\nA,y,2\nA,,3\nB,z,4\nB,w,6\nB,,10", [1, 2, 4, 6]),
        ("A,x,1\nA,y,2\nA, ,3\nB,z,4\nB,w,6\nB, ,10", [1, 2, 4, 6]),
        ("A,,7\nA,x,1\nA,y,2\nA,z,4\nB,,5\nB,w,5", [1, 2, 4, 5]),
        ("A,x,1\nA,y,2\nA,,3\nB,z,4\nB,w,6\nB,v,9", [1, 2, 3, 4, 6, 9]),
    ],
    ids=["below", "spaced", "above", "by chance"],
)
def test_subtotals_without_a_name(rows, expected):
    assert durations.from_table(table(f"project,task,hours\n{rows}")).data.values.tolist() == expected


def test_a_survey_cut_down_to_one_column():
    text = 'way\nPick your way to work, please\n"{""ImportId"":""QID1""}"\nBus\nBike\nBus'
    for source in (
        text.replace(", please", ""),
        text.replace("Pick your way to work, please", '"Pick one, please"'),
    ):
        assert classes.from_table(table(source)).data == Counts(("Bus", "Bike"), (2, 1))
    with pytest.raises(Ambiguous, match="Row 2"):
        classes.from_table(table("way\nHow do you come?\nBus\nBike\nBus"))


def test_a_full_last_row_is_no_total_although_one_number_adds_up():
    assert table("x,y\n1,high\n2,low\n3,0").n_rows == 3


def test_a_coded_group_beside_a_rating_may_be_taken_for_the_outcome():
    read = partial(groups.from_table, table("side,stars\n0,5\n0,2\n0,3\n1,5\n1,5\n1,3"))
    assert [Flips(1, 2), Flips(2, 1)] in reachable(read, {}, 2)


def test_a_table_of_frequencies_is_a_doubt_for_durations():
    times = table("hours,zq\n1,3\n2,0\n4,1")
    assert list(durations.from_table(times).doubts[0].choices) == ["", "zq"]
    assert durations.from_table(times, counts="zq").data.values.tolist() == [1, 1, 1, 4]
    teams = groups.from_table(table("team,hours,n\nA,1,2\nB,2,1\nA,4,1"), "durations", counts="n")
    assert plain(teams.data) == [([1, 1, 4], []), ([2], [])]


@pytest.mark.parametrize("numbers", ["58.0 57.0 56.0 55.0 54.0", "n/a 57 56 55 54", "90 71 66 40 12"])
def test_serial_numbers_in_a_log_are_no_counts(numbers):
    rows = [
        f"{number},2026-03-{day:02}" for number, day in zip(numbers.split(), (29, 21, 18, 10, 1), strict=True)
    ]
    assert rates.from_table(table("\n".join(["Number,Created", *rows]))).data == Events(4, 28)


def test_a_status_is_doubted_both_ways_round_even_if_the_totals_agree():
    assert list(rates.from_table(table("status-named-cens")).doubts[0].choices) == ["1", "0", ""]


def test_a_rare_count_is_doubted_even_if_the_others_do_not_grow_together():
    mail = table("zq,zr,zs,zt\na,1200,420,0\nb,1260,388,1\nc,1310,355,0\nd,1295,370,0\ne,1290,412,1")
    assert [list(doubt.choices) for doubt in coin.from_table(mail).doubts] == [["zt", "zs"]]


def test_a_status_in_unknown_words_is_a_doubt_beside_waits():
    read = partial(rates.from_table, table("time,zq\n12,broke\n30,works\n7,broke\n22,works"))
    assert Events(2, 71) in reachable(read, {}, 2)


@pytest.mark.parametrize(
    ("page", "text", "right", "steps"),
    [
        ("durations", "taak,hours,fase\na,2,Klaar\nb,9,Bezig\nc,3,Klaar\nd,5,Klaar", ([2, 3, 5], [9]), 2),
        ("rates", "days,fate,age\n90,ill,61\n400,well,55\n10,ill,70\n300,well,48", Events(2, 800), 3),
        ("rates", "spell,zq\n3,left\n50,stayed\n7,left\n40,stayed", Events(2, 100), 3),
        ("rates", "when,deaths\n2026-01-01,9\n2026-01-02,1\n2026-01-12,4\n2026-01-31,2", Events(3, 30), 1),
        ("coin", "a,b,ok,zq\nA,M,Yes,50\nA,M,No,30\nB,F,Yes,5\nB,F,No,3\nC,M,Yes,2", Flips(57, 33), 1),
        ("coin", "mail,zq,opens\na,50,20\nb,5,6\nc,40,10", Flips(30, 60), 2),
        ("durations", "ticket,hours\n101,1\n105,2\n,3\n230,4\n231,1.5\n,5.5", ([1, 2, 4, 1.5], []), 0),
        (
            "durations",
            "day,hours\n2026-01-01,1\n2026-01-02,2\n,3\n2026-01-08,4\n2026-01-09,2\n,6",
            ([1, 2, 4, 2], []),
            0,
        ),
        (
            "compare durations",
            "job,hours,begun\na,1,2026-01-05\nb,2,2026-01-09\nc,4,2026-03-02\nd,3,2026-03-04",
            [([1, 2], []), ([4, 3], [])],
            0,
        ),
    ],
    ids=[
        "status",
        "time beside a flag",
        "spread waits",
        "log",
        "sparse tally",
        "slip",
        "ids",
        "dates",
        "split",
    ],
)
def test_the_values_lead_to_the_right_reading(page, text, right, steps):
    assert right in reachable(partial(READERS[page], table(text)), {}, steps)


def test_the_column_of_groups_is_not_doubted_as_a_status():
    ovens = table("oven,hours\nleft,1\nright,2\nleft,4\nright,3")
    assert groups.from_table(ovens, "durations").doubts == ()


def test_many_named_rows_are_added_up_with_a_doubt():
    shops = table(
        "shop,visits,orders\n" + "".join(f"{name},100,{i % 2 + 6}\n" for i, name in enumerate("abcdefghijkl"))
    )
    reading = coin.from_table(shops)
    assert (reading.data, list(reading.doubts[0].choices)) == (Flips(78, 1122), ["all", "2"])


def test_a_long_daily_series_is_no_log_of_events():
    days = np.datetime64("2020-01-01") + np.arange(1500)
    reading = rates.from_table(table("date,zq\n" + "".join(f"{day},{i % 3}\n" for i, day in enumerate(days))))
    assert (reading.data, reading.doubts) == (Events(1500, 1500), ())


def test_a_column_with_one_value_names_no_groups():
    sites = table("site,claims,exposure,remarks\nNorth,12,100,checked\nSouth,3,30,checked")
    assert groups.from_table(sites, "rates").data.names == ("North", "South")


def test_a_tally_is_doubted_beside_other_counts():
    trial = table("kind,dose,deaths,n\nA,low,3,20\nA,high,9,20\nB,low,4,20\nB,high,12,20")
    assert Counts(("A", "B"), (2, 2)) in reachable(partial(classes.from_table, trial), {}, 2)


def test_a_rare_count_beside_only_its_total_is_a_doubt():
    lots = table("Lot,Fires,Units\na,0,120\nb,1,340\nc,0,95\nd,1,410\ne,0,60\nf,0,75")
    (doubt,) = coin.from_table(lots).doubts
    assert coin.from_table(lots, row="all", **{doubt.option: "Units"}).data == Flips(2, 1098)


def test_a_tally_that_repeats_a_combination_is_a_doubt():
    wards = table("ward,cured,zq\nA,Yes,50\nA,No,3\nB,Yes,14\nB,No,9\nA,Yes,21\nB,No,2")
    (doubt,) = coin.from_table(wards).doubts
    assert coin.from_table(wards, **{doubt.option: "zq"}).data == Flips(85, 14)


def test_ages_beside_outcomes_are_no_tally():
    patients = table("ward,cured,zq\nA,Yes,50\nA,No,63\nB,Yes,44\nB,No,59\nA,Yes,71\nB,No,52")
    assert coin.from_table(patients).doubts == ()


def test_a_column_of_remarks_changes_no_reading():
    clean = "site,zq\na,3\nb,0\nc,7\nd,2\ne,4\nf,1\n"
    remarked = "site,zq,x1,x2\na,3,,\nb,0,storm,\nc,7,,see Bo\nd,2,,\ne,4,,\nf,1,,\n"
    assert rates.from_table(table(clean)).data == rates.from_table(table(remarked)).data == Events(17, 6)


def test_a_busy_log_with_events_on_every_day_is_a_doubt():
    days = [1, 1, 1, 1, 2, 3, 3, 4, 4, 4, 4, 4, 5]
    log = table("when,injured\n" + "".join(f"2026-01-0{day},{i * 7 % 4}\n" for i, day in enumerate(days)))
    assert any("when" in doubt.choices for doubt in rates.from_table(log).doubts)


def test_a_count_within_the_named_one_is_a_doubt():
    clinics = table("clinic,cases,zq\na,120,4\nb,300,11\nc,45,2\nd,210,5")
    assert Events(22, 675) in reachable(partial(rates.from_table, clinics), {}, 2)


def test_the_time_taken_beside_an_estimate_is_a_doubt_of_the_dates():
    rows = "2026-01-01,2026-01-04,2,3\n2026-01-02,2026-01-09,4,9\n2026-01-05,2026-01-06,2,1.5"
    tasks = table(f"created,resolved,estimate,zq\n{rows}")
    assert ([3, 9, 1.5], []) in reachable(partial(durations.from_table, tasks), {}, 2)


def test_a_coded_column_is_a_doubt_as_the_group():
    trial = table("town,zq,won\nAba,0,yes\nAba,1,no\nBo,0,yes\nBo,1,yes\nCy,0,no\nCy,1,no\nAba,0,yes")
    assert [Flips(3, 1), Flips(1, 2)] in reachable(partial(READERS["compare outcomes"], trial), {}, 2)


def test_small_numbers_that_add_up_by_chance_are_no_subtotals():
    cells = ["x,1", "x,0", ",1", "y,1", "y,0", ",1", "x,0", "x,1", ",1"]
    assert coin.from_table(table("tag,won\n" + "\n".join(cells))).data == Flips(6, 3)


def test_a_grand_total_above_blocks_with_their_subtotals_below():
    rows = ",12\na,1\nb,2\n,3\nc,4\nd,5\n,9"
    assert plain(durations.from_table(table(f"task,hours\n{rows}")).data) == ([1, 2, 4, 5], [])


def test_a_column_that_says_the_same_in_every_row_raises_no_question():
    sites = table("site,zq,days,state\nNorth,12,30.5,checked\nSouth,7,14.25,checked\nWest,3,10.5,checked")
    assert rates.from_table(sites).data == Events(22, 55.25)
