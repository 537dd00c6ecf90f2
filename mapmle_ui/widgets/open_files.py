"""Uploaded files, held only while their dialog is open.

Streamlit frees an upload long after its visitor has left. So each is taken from Streamlit at once and held here,
where the oldest make way for new ones, even if their visitors never close the dialog.
"""

import time
from dataclasses import dataclass, field
from threading import Lock

from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from mapmle_core import InputError
from mapmle_core.reading import Offer
from mapmle_core.tables import Table

_MOST_BYTES = 60 * 2**20
_LONGEST_SECONDS = 30 * 60


@dataclass
class OpenFile:
    """A file, the visitor's choices about it, and what has been read from it under those choices."""

    id: str
    name: str
    content: bytes
    opened: float = field(default_factory=time.monotonic)
    layout: dict[str, object] = field(default_factory=dict)  # Arguments of tables.read.
    only_where: tuple[str, str] | tuple[()] = ()
    answers: dict[str, str | tuple[str, ...]] = field(default_factory=dict)
    table: Table | InputError | None = None
    rows: Table | None = None  # The table under `only_where`.
    offer: Offer[object] | None = None


_files: dict[str, OpenFile] = {}  # They are kept by session, oldest first.
_lock = Lock()


def take(upload: UploadedFile) -> None:
    """Make this the visitor's one open file."""
    context = get_script_run_ctx()
    assert context
    with _lock:
        _forget(context.session_id)
        _files[context.session_id] = OpenFile(upload.file_id, upload.name, upload.getvalue())
        while len(_files) > 1 and sum(len(file.content) for file in _files.values()) > _MOST_BYTES:
            _forget(next(iter(_files)))
    release()


def release() -> None:
    """Have Streamlit let go of this visitor's uploads."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def current() -> OpenFile | None:
    context = get_script_run_ctx()
    with _lock:
        for session in [
            key for key, file in _files.items() if time.monotonic() - file.opened > _LONGEST_SECONDS
        ]:
            _forget(session)
        return _files.get(context.session_id) if context else None


def drop() -> None:
    context = get_script_run_ctx()
    with _lock:
        _forget(context.session_id if context else "")


def _forget(session: str) -> None:
    """The dialog's widgets still point at the file for as long as Streamlit keeps the visit, so it is emptied."""
    if file := _files.pop(session, None):
        file.content, file.table, file.rows, file.offer = b"", None, None, None
