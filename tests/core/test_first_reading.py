"""What is read from a file when nothing is chosen by hand: the right data, or a question."""

import cProfile
import pstats
from contextlib import suppress
from pathlib import Path

import pytest

from mapmle_core import Ambiguous, InputError, classes, coin, durations, rates, tables
from mapmle_core.classifier import columns
from mapmle_core.coin import Flips
from mapmle_core.rates import Events

SAMPLES = Path(__file__).parents[1] / "samples"
NINE, TEN, NOON = "2026-03-02 09:00", "2026-03-02 10:00", "2026-03-02 12:00"


def table(source):
    """A sample by its name, or a file with this text."""
    return tables.read(source.encode() if "\n" in source else (SAMPLES / source).read_bytes(), "file")


def question(topic, source, **choices):
    with pytest.raises(Ambiguous) as caught:
        topic.from_table(table(source), **choices)
    return caught.value


def tally(reading):
    return dict(zip(reading.data.labels, reading.data.counts, strict=True))


@pytest.mark.parametrize(
    ("source", "unit", "expected", "skipped"),
    [
        ("issues-no-time-logged.csv", "h", [4, 48, 2, 6], [6]),
        ("rides.csv", "min", [12, 6, 30], []),
        ("estimate-and-actual.csv", "h", [3.5, 4.5, 4], []),
        ("browser-dates.csv", "h", [3, 5], []),
        ("spanish-months.csv", "h", [3, 5], []),
        ("summary-below.csv", "h", [1.5, 2.5, 5], [6, 7, 8]),
        ("total-above.csv", "h", [1.5, 2.5, 5], []),
        ("title-and-total.csv", "h", [1.5, 12.25, 3], [9]),
        ("time-tracker.csv", "min", [45, 45, 120, 1630], []),
        ("spaces-and-quotes.txt", "min", [12.5, 7.5, 10], [3]),
        ("survey-with-metadata.csv", "min", [3, 6, 1.5, 12], []),
        ("survey-with-options.csv", "min", [3, 6, 12, 30], []),
        ('"minutes"\n"1" 12.5\n"2" 7\n', "min", [12.5, 7], []),
        ('"";"group";"minutes"\n"1";"a";12,5\n"2";"b";NA\n"3";"a";7\n', "min", [12.5, 7], [3]),
        ("   group minutes\n1      a    12.5\n2      b       7\n", "min", [12.5, 7], []),
        (f"ID,Estimate (h),Start,End\n1,8,{NINE},{TEN}\n2,4,{NINE},{NOON}", "h", [1, 3], []),
        (f"created_at,started_at,finished_at\n{NINE},{TEN},{NOON}", "h", [2], []),
        (f"Created,Closed,Time Spent\n{NINE},{TEN},0\n{NINE},{NOON},0", "h", [1, 3], []),
        ("start_ms,end_ms\n1772442000000,1772442001500\n1772442000000,1772442003000", "s", [1.5, 3], []),
        ("job,started,finished\na,46083.375,46083.4375\nb,46084.5,46085", "h", [1.5, 12], []),
        ("Hours Rounded,Hours\n1.5,1.4\n0.75,0.7", "h", [1.4, 0.7], []),
        ("Task,Duration,Unit\na,90,min\nb,30,min", "h", [1.5, 0.5], []),
        ("Who,Work,Work\nTask,Hours,Cost\na,1.5,60\nb,2,80", "h", [1.5, 2], []),
        ("Task,Duration\n,(min)\na,90\nb,30", "h", [1.5, 0.5], []),
    ],
)
def test_durations(source, unit, expected, skipped):
    reading = durations.from_table(table(source), unit)
    assert (reading.data.values.tolist(), [row.row for row in reading.skipped]) == (expected, skipped)


@pytest.mark.parametrize(
    ("source", "file_unit", "unit", "expected"),
    [
        ("issues-seconds.csv", "s", "h", [1.5, 10, 0.5, 4]),
        ("issues-all-fields.csv", "s", "h", [1.5, 10, 4]),
        ("load-test-ms.csv", "ms", "s", [0.212, 0.348, 0.19, 1.25]),
        ("semicolons-decimal-comma.csv", "h", "h", [1.5, 2.25, 0.75]),
        ("wrapped-sample.txt", "s", "s", [0.21, 0.03, 0.05, 0.11, 0.59, 0.06, 0.18, 0.55, 0.37, 0.09]),
        (" [1] 12.5  7.5   NA\n [4]  4.0  5.0\n", "s", "s", [12.5, 7.5, 4, 5]),
        (
            "From,To,Duration,Rate\n09:00,10:30,5400,90\n11:00,11:45,2700,45\n,,8100,135",
            "s",
            "h",
            [1.5, 0.75],
        ),
    ],
)
def test_the_unit_of_bare_numbers_is_asked(source, file_unit, unit, expected):
    assert question(durations, source).option == "file_unit"
    assert durations.from_table(table(source), unit, file_unit=file_unit).data.values.tolist() == expected


def test_each_answer_has_a_preview():
    previews = question(durations, "issues-seconds.csv").choices
    assert (previews["s"], previews["h"]) == ("5,400 seconds = 1.5 h", "5,400 hours = 225 days")
    previews = question(durations, "Key,Time Spent\nA-1,1w 2d 3h\nA-2,45m").choices
    assert previews["24h"].endswith("219 h") and previews["8h"].endswith("59 h")


@pytest.mark.parametrize(
    ("text", "option"),
    [
        ("trip,distance\na,1.6\nb,0.8", "column"),
        ("Key,Story Points\nA-1,3\nA-2,5", "column"),
        ("Key,Original Estimate,Time Spent\nA-1,2h,\nA-2,3h,", "column"),
        ("Aufgabe;Geschätzte Stunden\na;3\nb;4", "column"),
        ("Label,Average,Min,Max\nhome,212,100,900\nsearch,348,120,1200", "column"),
        ("timestamp (ms),value\n1772442000000,15\n1772442001000,28", "column"),
        ("Task,Hours (dev),Hours (test)\na,1,2\nb,3,4", "column"),
        (f"Key,Created,Updated\nA-1,{NINE},{TEN}", "column"),
        (f"name,born,joined\na,{NINE},{TEN}", "column"),
        (f"Created,Resolved,Time Spent\n{NINE},{TEN},\n{NINE},{TEN},\n{NINE},{NOON},600", "column"),
        (f"Created,Resolved,Custom field (Start date)\n{TEN},{NOON},{NINE}", "start"),
        ("From,To,Duration\n09:00,10:30,1:30", "clock"),
    ],
)
def test_doubtful_durations_are_a_question(text, option):
    assert question(durations, text).option == option


def test_rows_in_different_units_are_not_pooled():
    with pytest.raises(InputError, match="different units"):
        durations.from_table(table("Task,Duration,Unit\na,90,min\nb,2,h"), file_unit="min")


@pytest.mark.parametrize("end", ["", "Unresolved"])
def test_unfinished_tasks_make_the_answer_optimistic(end):
    text = f"Created,Resolved\n{NINE},{TEN}\n{NINE},{end}\n{NINE},{NOON}"
    assert "optimistic" in durations.from_table(table(text)).notes[-1]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("issues-seconds.csv", {"Bug": 2, "Story": 1, "Task": 1}),
        ("issues-all-fields.csv", {"Bug": 2, "Story": 1, "Task": 1}),
        ("load-test-ms.csv", {"home": 2, "search": 1, "export": 1}),
        ("survey-three-header-rows.csv", {"Bus": 2, "Bike": 1, "Walk": 1}),
        ("survey-with-metadata.csv", {"Bus": 2, "Bike": 1, "Walk": 1}),
        ("survey-two-header-rows.csv", {"Yes": 2, "No": 1}),
        ("survey-with-options.csv", {"Yes": 3, "No": 1}),
        ("Q1,Q2\nHow do you come?,Any car?\nBus,Yes\nBike,No\nBus,Yes", {"Bus": 2, "Bike": 1}),
        ("ResponseId,way\nResponse ID,Your way\nR_1,Bus\nR_2,Bike\nR_3,Bus", {"Bus": 2, "Bike": 1}),
        ("Do you cycle?\nResponse\nYes\nNo\nYes", {"Yes": 2, "No": 1}),
        ("question,answer\nWhy?,Is it?\nBroken,Sorry\nBroken,Sorry", {"Is it?": 1, "Sorry": 2}),
        ('"","Var1","Freq"\n"1","cat",5\n"2","dog",2\n"3","bird",0', {"cat": 5, "dog": 2, "bird": 0}),
        ("From,Activity\n09:00,Code\n09:00,Test\n11:00,Code\n12:00,Code", {"Code": 3, "Test": 1}),
    ],
)
def test_classes(source, expected):
    assert tally(classes.from_table(table(source))) == expected


def test_a_survey_shows_its_questions_and_says_which_take_several_answers():
    survey = table("survey-three-header-rows.csv")
    assert "How do you get to work?" in classes.from_table(survey).choices[0].alternatives["Q1"]
    assert "several choices a row" in classes.from_table(survey, column="Q2").notes[-1]
    assert "Which do you drink?: Coffee" in table("survey-with-options.csv").names


def test_a_doubtful_second_header_is_a_question():
    text = "Q1,Q2\nRate the talk,Rate the food\n1,2\n2,2\n1,3"
    assert question(classes, text).option == "first_row"
    assert tally(classes.from_table(table(text), first_row="header")) == {"1": 2, "2": 1}
    assert classes.from_table(table(text), first_row="data").data.n == 4
    assert coin.from_table(table(text), column="Q1", first_row="header", heads="1").data == Flips(2, 1)


@pytest.mark.parametrize(
    "text", ["pet,age\ncat,3\ndog,5", "Label,# Samples,Average\nhome,100,212\nsearch,50,348"]
)
def test_numbers_beside_labels_that_never_repeat_are_a_question(text):
    assert question(classes, text).option == "counts"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("survey-two-header-rows.csv", Flips(2, 1)),
        ("survey-with-metadata.csv", Flips(2, 1)),
        ("survey-with-options.csv", Flips(3, 1)),
        ("variants-tally.csv", Flips(140, 2360)),
        ("load-test-ms.csv", Flips(3, 1)),
        ("variant,users,purchases\nA,2500,140\nB,2450,171", Flips(140, 2360)),
        ("variant;visitors;conversions\nA;2.500;140\nB;2.450;171", Flips(140, 2360)),
        ("Sex,Survived,Freq\nMale,No,118\nFemale,No,4\nMale,Yes,57\nFemale,Yes,140", Flips(197, 122)),
    ],
)
def test_flips(source, expected):
    assert coin.from_table(table(source)).data == expected


def test_a_tally_of_trials_offers_each_row_and_their_sum():
    variants = table("variants-tally.csv")
    assert coin.from_table(variants, row="3").data == Flips(171, 2450 - 171)
    assert coin.from_table(variants, row="all").data == Flips(311, 4950 - 311)
    assert coin.from_table(table("team,wins,losses\nA,7,3\nB,2,8")).data == Flips(7, 3)


def test_votes_are_no_flips():
    assert question(coin, "issues-all-fields.csv").option == "column"


def test_boxes_left_unticked_are_a_question():
    survey, tea = "survey-with-options.csv", "Which do you drink?"
    assert question(coin, survey, column=tea).option == "empty"
    assert coin.from_table(table(survey), column=tea, empty="tails").data == Flips(2, 2)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("date,calls\n2026-03-02,6\n2026-03-03,2\n2026-03-04,3", Events(11, 3)),
        ("year,hurricanes\n2001,9\n2002,4\n2003,7", Events(20, 3)),
        ("hour,calls\n0,5\n1,3\n2,4", Events(12, 3)),
        (",goals\n0,3\n1,1\n2,0", Events(4, 3)),
        ("date;calls\n2026-03-02;1.200\n2026-03-03;5", Events(1205, 2)),
        ("policy id,claims,exposure,age\n1,0,0.5,30\n2,2,1,45\n3,1,0.25,50", Events(3, 1.75)),
        ("deaths,frequency\n0,109\n1,65\n2,22\n3,3\n4,1", Events(122, 200)),
        ('"","Var1","Freq"\n"1","0",109\n"2","1",65\n"3","2",22', Events(109, 196)),
        ("2\n3\n1\n5+", Events(3, 11)),
        ("id,time,event\n1,2,1\n2,3,1\n3,1,1\n4,5,0", Events(3, 11)),
        ("wait,censored\n2,no\n3,no\n1,no\n5,yes", Events(3, 11)),
        ("wait,censored\n2,yes\n3,yes", Events(0, 5)),
    ],
)
def test_events(text, expected):
    assert rates.from_table(table(text)).data == expected


@pytest.mark.parametrize(
    ("text", "answer", "expected"),
    [
        ("goals,matches\n0,5\n1,9\n2,4", {"column": "goals"}, Events(17, 18)),
        ("t,visitors\n0,3\n1,1\n2,7", {"column": "visitors"}, Events(11, 3)),
        ("time,count\n1,5\n2,3\n3,4", {"exposure": ""}, Events(12, 3)),
        ("time,status\n30,2\n45,2\n10,1", {"ended_as": "2"}, Events(2, 85)),
    ],
)
def test_doubtful_events_are_a_question(text, answer, expected):
    assert [question(rates, text).option] == list(answer)
    assert rates.from_table(table(text), **answer).data == expected


@pytest.mark.parametrize(
    ("text", "label", "features"),
    [
        ("id,x,y,ok\n1,0.5,2.5,1\n2,0.7,1.5,0\n3,0.2,3.5,1.0", "ok", ("x", "y")),
        ("student,study,group,passed\n1001,2,A,no\n1002,5,B,yes\n1004,6,C,yes", "passed", ("study",)),
        ("hours,passed\n1,no\n2,no\n3,yes\n4,yes", "passed", ("hours",)),
        ("PassengerId,Survived,Sex,Age\n1,0,male,22\n2,1,female,38\n3,1,male,26", "Survived", ("Age",)),
        ("species,mass,sex\nA,3.5,m\nB,4.5,f\nC,5.5,m", "species", ("mass",)),
    ],
)
def test_the_classifier(text, label, features):
    offer = columns.offer(table(text), {})
    assert [choice.value for choice in offer.choices] == [label, features]
    assert len(offer.outcome.data.labels) == (3 if label == "species" else 2)


def test_line_breaks_in_quotation_marks_make_no_rows():
    assert (table("quoted-breaks.csv").names, table("quoted-breaks.csv").n_rows) == (("id", "score"), 2)


@pytest.mark.parametrize("topic", [coin, classes, durations, rates])
def test_very_many_labels_are_refused_before_all_are_read(topic, monkeypatch):
    many = table("label\n" + "\n".join(f"name {i}" for i in range(50_000)))
    split, cells_made = tables.column.split, []

    def counting_split(text):
        cells_made.append(text.count("\0"))
        return split(text)

    monkeypatch.setattr(tables.column, "split", counting_split)
    with pytest.raises(InputError, match=r"1,000 different values|holds words"):
        topic.from_table(many)
    assert 0 < sum(cells_made) < 15_000


@pytest.mark.parametrize("topic", [coin, classes, durations, rates])
def test_a_header_alone_is_refused_for_what_it_is(topic):
    with pytest.raises(InputError, match="no rows of data"):
        topic.from_table(table("task,hours\n"))


@pytest.mark.parametrize("cell", ["7", "09:30"])
@pytest.mark.parametrize("topic", [coin, classes, durations, rates])
def test_the_work_grows_in_step_with_the_number_of_columns(topic, cell):
    def calls(width):
        wide = table(",".join(f"c{i}" for i in range(width)) + f"\n{','.join([cell] * width)}" * 3)
        with cProfile.Profile() as profile, suppress(InputError):
            topic.from_table(wide)
        return pstats.Stats(profile).total_calls

    assert calls(200) < 12 * calls(20)


def test_a_misspelled_choice_is_an_error():
    with pytest.raises(InputError, match="no choice called colum"):
        classes.from_table(table("labels.tsv"), colum="allergy")
