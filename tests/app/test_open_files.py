"""A file whose dialog is left open must not stay in the server's memory."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from mapmle_ui.widgets import open_files

MEGABYTE = 2**20


@pytest.fixture
def become(monkeypatch):
    """Makes the named visitor the one whose page is running."""
    monkeypatch.setattr(open_files, "_files", {})

    def visitor(name):
        context = SimpleNamespace(session_id=name, uploaded_file_mgr=Mock())
        monkeypatch.setattr(open_files, "get_script_run_ctx", lambda: context)

    return visitor


def upload(megabytes):
    open_files.take(
        SimpleNamespace(file_id="id", name="data.csv", getvalue=lambda: bytes(megabytes * MEGABYTE))
    )
    return open_files.current()


def test_a_file_is_dropped_after_half_an_hour_though_its_visitor_has_left(become):
    become("early")
    early = upload(1)
    become("late")
    late = upload(1)
    early.opened -= 30 * 60 + 1
    late.opened -= 29 * 60
    assert open_files.current() is late and (len(early.content), len(late.content)) == (0, MEGABYTE)
    become("early")
    assert open_files.current() is None


def test_the_oldest_file_makes_way_above_sixty_megabytes(become):
    files = []
    for name, megabytes in (("first", 25), ("second", 25), ("third", 10)):
        become(name)
        files.append(upload(megabytes))
    assert all(file.content for file in files)
    become("fourth")
    files.append(upload(1))
    assert [len(file.content) // MEGABYTE for file in files] == [0, 25, 10, 1]
    become("first")
    assert open_files.current() is None


def test_a_second_file_replaces_the_visitor_s_first(become):
    become("one")
    first, second = upload(1), upload(2)
    assert (first.content, len(second.content)) == (b"", 2 * MEGABYTE)
