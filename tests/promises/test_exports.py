"""JSON files that versions 1.0.0 and 1.1.0 exported reopen with the same settings and results."""

import json

import pytest

from tests.promises import adapter, records

FILES = sorted((records.HERE / "exports").glob("*.json"))
WITHOUT_FILE_BUTTON = ("risk", "foundations", "hypotheses")


def test_every_page_that_exports_has_a_file():
    pages = {json.loads(path.read_bytes())["page"] for path in FILES}
    assert pages == records.load("keys.json").keys() - {"home"}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_an_exported_file_reopens(path):
    old = json.loads(path.read_bytes())
    page = old["page"]
    new = (
        adapter.exported(old["link"])
        if page in WITHOUT_FILE_BUTTON
        else adapter.reopened(path.read_bytes(), page)
    )
    assert old.keys() <= new.keys()
    assert (new["format"], new["page"], records.page_of(new["link"])) == (old["format"], page, page)
    assert {key: new["settings"].get(key) for key in old["settings"]} == old["settings"]
    records.assert_same_results(new["results"], old["results"], page)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_link_in_an_exported_file_gives_its_results(path):
    old = json.loads(path.read_bytes())
    records.assert_same_results(adapter.results(old["link"]), old["results"], old["page"])
