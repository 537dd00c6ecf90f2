import datetime as dt

import pytest

from mapmle_core.limits import MAX_FILE_BYTES
from mapmle_core.rates import Events
from mapmle_ui.widgets import open_files
from tests.app.driver import ROOT, App

SAMPLES = ROOT / "tests" / "samples"


def uploading(link, name, content=None):
    app = App(link).click("File")
    app.test.file_uploader[0].upload(name, content or (SAMPLES / name).read_bytes())
    return app.run()


def test_a_file_replaces_an_examples_prior_until_undone():
    app = uploading("/durations", "title-and-total.csv")
    assert "1 row skipped" in app.text and "Total" in app.text
    app.click("Use this data")
    assert app.link.startswith("/durations?data=1.5,12.25,3&") and "Login" not in app.link
    assert app.settings.prior == "reference" and "would distort your data" in app.text
    assert app.click("Put it back").settings.prior_values["sigma"] == 0.1


@pytest.mark.parametrize("link, mean", [("/durations?mean=2", None), ("/durations", 2.0)])
def test_a_visitors_own_prior_stays(link, mean):
    app = App(link) if mean is None else App(link).set("slider", "Prior mean", mean)
    app.click("File").test.file_uploader[0].upload("a.csv", b"hours\n1\n2\n")
    assert app.run().click("Use this data").settings.prior_values["mean"] == 2


def test_timestamps_and_a_filter():
    app = uploading("/durations?unit=min", "ci-jobs.csv")
    assert "3 durations, 2.5 to 6 min, and 1 unfinished" in app.text and "optimistic" in app.text
    app.set("selectbox", "Only rows where", "status").set("selectbox", "is", "success").click("Use this data")
    assert app.link.startswith("/durations?data=6,5.5&") and "unit=min" in app.link


def test_entries_summed_by_task():
    app = uploading("/durations?unit=min", "time-tracker.csv").set("selectbox", "Add up", "Description")
    assert app.click("Use this data").settings.data.values.tolist() == [90, 120, 1630]


def test_the_coin_asks_which_value_is_heads():
    app = uploading("/coin", "cats.csv", b"id,pet\n1,cat\n2,dog\n3,cat\n")
    assert "count as a yes" in app.widget("radio", "").label and app.widget("radio", "").value is None
    app.set("radio", "", "dog").click("Use this data")
    assert (app.stats["MLE"], app.settings.heads_name) == ("0.333", "dog")


def test_labels_with_two_spellings():
    app = uploading("/classes", "labels.tsv").click("Use this data")
    assert (
        app.settings.data.labels == ("None", "Pollen", "=1+1", "<b>Nuts</b>")
        and "Merged 2 spellings" in app.text
    )


@pytest.mark.parametrize(
    "content, limit",
    [(b"1\n" * 1_100_000, "1,000,000"), (b"1" * (MAX_FILE_BYTES + 1), "25 MB")],
    ids=["rows", "bytes"],
)
def test_a_file_past_a_limit_leaves_the_data(content, limit):
    app = uploading("/durations", "big.csv", content)
    assert limit in app.messages and app.settings.data.n == 3


def test_a_tally_is_read_with_its_counts_until_told_otherwise():
    app = uploading("/classes", "bugs.csv", b"Bug type,Tickets\nUI,12\nBackend,7\nDocs,0\nTotal,19\n")
    assert "UI 12, Backend 7 and Docs 0" in app.text
    assert "UI 1, Backend 1 and Docs 1" in app.set("selectbox", "Counted in", "").text


def test_repeated_tasks_are_pointed_out_and_a_nameless_entry_is_explained():
    app = uploading("/durations", "log.csv", b"Task,Hours\nlogin,1\nlogin,2\n,2.25\nsearch,4\n")
    assert "Some rows have the same “Task”" in app.text
    app.set("selectbox", "Add up", "Task")
    assert "2 durations, 3 to 4 h" in app.text and "no “Task” to add it to" in app.text


def test_a_unit_that_the_file_does_not_give_is_asked_for_with_previews():
    app = uploading("/durations", "jira.csv", b"Key,Time Spent\nA-1,5400\nA-2,7200\nA-3,1800\n")
    assert "Use this data" not in [button.label for button in app.test.button]
    assert any("1.5 h" in option.replace("\\", "") for option in app.widget("radio", "").options)
    assert app.set("radio", "", "s").click("Use this data").settings.data.values.tolist() == [1.5, 2, 0.5]


def test_response_times_are_shown_in_a_unit_that_suits_them():
    app = uploading("/durations", "load.csv", b"label,elapsed_ms\nhome,120\nhome,80\ncart,400\n")
    assert app.click("Use this data").stats["MLE"] == "200 ms"


def test_a_refused_file_does_not_leave_the_last_one_on_offer():
    app = uploading("/durations", "a.csv", b"hours\n1\n2\n").click("Choose another file")
    app.test.file_uploader[0].upload("b.xlsx", b"PK\x03\x04 broken")
    assert "has not changed" in app.run().messages
    assert "Use this data" not in [button.label for button in app.test.button]


def test_a_file_is_dropped_once_used_and_undo_brings_back_what_it_replaced():
    app = uploading("/durations?data=3,4,8", "a.csv", b"hours\n1\n2\n").click("Use this data")
    assert open_files._files == {}
    assert app.set("text_area", "Durations", "7").click("Undo").settings.data.n == 2
    assert app.click("Undo").settings.data.n == 3


def test_a_used_file_is_emptied_although_streamlit_keeps_its_dialogs_widgets():
    app = uploading("/durations", "tasks.csv", b"hours\n1\n2\n")
    file = list(open_files._files.values())[-1]
    assert file.content and file.table
    assert app.click("Use this data").settings.data.n == 2
    assert (file.content, file.table, file.offer) == (b"", None, None)


def test_a_doubt_shows_both_results_and_one_click_takes_the_other():
    app = uploading("/rates", "claims.csv", (SAMPLES / "roles" / "exposure-not-asked.csv").read_bytes())
    assert "328 events in 4 periods" in app.text
    app.click("Exposure")
    assert "same exposure" not in app.text and "<small>Exposure</small>Holders" in app.markup
    assert app.click("Use this data").settings.data.exposure == 4300


def test_the_period_watched_is_stated_by_dates():
    app = uploading("/rates", "log.csv", (SAMPLES / "roles" / "timestamps-only.csv").read_bytes())
    app.set("date_input", "First day", dt.date(2026, 1, 1)).set(
        "date_input", "Last day", dt.date(2026, 2, 28)
    )
    assert app.click("Use this data").settings.data == Events(5, 59)


def test_a_ratio_has_no_unit():
    app = uploading("/durations?unit=min", "a.csv", b"Estimate,Actual\n2,3\n4,5\n")
    app.set("selectbox", "Divided by", "Estimate").click("Use this data")
    assert (app.settings.data.values.tolist(), app.settings.are_times) == ([1.5, 1.25], False)
