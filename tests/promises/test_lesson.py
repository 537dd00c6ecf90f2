"""A lesson written for version 1.1.0 plays from its file and from its link, with the same numbers."""

import pytest

from tests.promises import adapter, records

RECORD = records.load("lesson.json")


@pytest.fixture(scope="module")
def lessons():
    reopened = adapter.lesson_link((records.HERE / "lesson.md").read_bytes())
    return {"link": RECORD["lesson"], "file": reopened}


@pytest.mark.parametrize("source", ["link", "file"])
@pytest.mark.parametrize("step", RECORD["answers"])
def test_every_name_in_braces_gives_its_number(step, source, lessons):
    link = f"{step}&lesson={lessons[source]}"
    assert adapter.complaints(link) == []
    for shown, recorded in zip(adapter.answer(link).split(";"), RECORD["answers"][step], strict=True):
        records.assert_same_estimate(shown.replace("\\", ""), recorded, link)
