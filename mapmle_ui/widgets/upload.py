"""The File dialog: it shows what the core offers to read from a file, and uses that only when asked to."""

import html
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic

import streamlit as st

from mapmle_core import Ambiguous, InputError, tables
from mapmle_core.limits import MAX_FILE_BYTES, MAX_ROWS
from mapmle_core.reading import Choice, Offer, Reading
from mapmle_core.tables import Table
from mapmle_ui.routes import script
from mapmle_ui.state.page import Page, left_at
from mapmle_ui.state.settings import Edit, S
from mapmle_ui.text import readout
from mapmle_ui.widgets import controls, exports, file_form, open_files, questions
from mapmle_ui.widgets.open_files import OpenFile

_LARGE_BYTES = 500_000
_MOST_FILTER_VALUES = 500


@dataclass(frozen=True)
class Reader(Generic[S]):
    """How a page takes data from a table. `use` gives the settings with a reading from the named file."""

    offer: Callable[[S, Table, Mapping[str, str | tuple[str, ...]]], Offer[Any]]
    describe: Callable[[S], str]
    use: Callable[[S, Reading[Any], str], S]
    most_rows: int = MAX_ROWS
    compared_as: str = ""


def button(page: Page[S], reader: Reader[S]) -> None:
    def dialog() -> None:
        contents = partial(_contents, page, reader)
        controls.dialog("Use a file", contents, width="large", on_dismiss=partial(_close, page))

    def open_dialog() -> None:
        _start_again()  # The browser's Back button can leave a file open on another page.
        controls.show_dialog(page, dialog)

    st.button("File", key="file", on_click=open_dialog)
    if st.session_state.pop("file-is-handed-over", False):
        page.dialog = dialog


def _close(page: Page[S]) -> None:
    _start_again()
    controls.show_dialog(page, None)


def _confirm(page: Page[S], label: str, change: Edit[S]) -> None:
    if st.button(label, "file-confirm", type="primary"):
        page.edit(change)
        _close(page)
        st.rerun()


def _contents(page: Page[S], reader: Reader[S]) -> None:
    file = open_files.current()
    if file is None:
        _ask_for_file(reader.most_rows)
        return
    with controls.row():
        st.html(f"<b>{html.escape(file.name)}</b>")
        st.button("Choose another file", on_click=_start_again)
        beside = st.container(width="content")
    try:
        if file.name.lower().endswith(".json"):
            reopened = page.open_link(exports.settings_in(file.content, page.name))
            _confirm(page, "Open these results", lambda settings: replace(reopened, present=settings.present))
        else:
            _show_table(page, reader, file)
    except InputError as problem:
        controls.error(f"{problem} The data on the page has not changed.")
    has_columns = isinstance(file.table, Table) and len(file.table.names) > 1
    if reader.compared_as and has_columns and beside.button("Compare by…"):
        _hand_to_compare(file, reader.compared_as)


def _hand_to_compare(file: OpenFile, kind: str) -> None:
    """The file stays open, with the choices made so far, and the compare page opens on its dialog."""
    file.answers, file.offer = {**file.answers, "compare": kind}, None
    st.session_state["file-is-handed-over"] = True
    st.switch_page(script("compare"), query_params=left_at("compare") or {"data": kind})


def ask_again(reason: str, answers: Mapping[str, str]) -> None:
    """Open the dialog with these choices made. No file is kept once it is used, so it must be chosen again."""
    _start_again()
    st.session_state.update({"file-is-handed-over": True, "file-wanted": (reason, answers)})


def _start_again() -> None:
    open_files.drop()
    st.session_state.pop("file-wanted", None)
    st.session_state.pop("file-is-open", None)


def _ask_for_file(most_rows: int) -> None:
    # Each upload gets a new widget, since the old one would keep a copy of its file.
    key, megabytes = f"upload-{st.session_state.get('uploads', 0)}", MAX_FILE_BYTES >> 20

    reason, answers = st.session_state.get("file-wanted", ("", {}))

    def received() -> None:
        if upload := st.session_state[key]:
            open_files.take(upload)
            if file := open_files.current():
                file.answers = dict(answers)
            del st.session_state[key]
            st.session_state.update({"uploads": st.session_state.get("uploads", 0) + 1, "file-is-open": True})

    if st.session_state.get("file-is-open"):
        st.info("The server has let go of your file, to make room. Choose it again.")
    elif reason:
        st.html(readout.block([], reason))
    kinds = f"CSV, TSV, text or xlsx, up to {megabytes} MB and {most_rows:,} rows; or JSON exported here"
    st.file_uploader(kinds, key=key, on_change=received)
    # The browser refuses a large file by itself, and the style sheet then shows this sentence.
    refused = (
        f"That file was not sent. It may have at most {megabytes} MB: save only the columns that you need."
    )
    st.html(f'<p class="refused" role="alert">{refused}</p>')
    st.caption(
        "The file goes to this app's server, which keeps only the values that you use, for this visit."
    )


def _show_table(page: Page[S], reader: Reader[S], file: OpenFile) -> None:
    table = _read(file)
    if isinstance(table, Ambiguous):
        file_form.ask(table, partial(_set_layout, file))
        return
    if isinstance(table, InputError):
        if file.layout:
            st.button("Go back to the first reading", on_click=_set_layout, args=(file,))
        raise InputError(str(table))
    if file.offer is None:
        with st.spinner("Reading the columns"):
            file.rows = table.where(*file.only_where) if file.only_where and file.only_where[1] else table
            file.offer = reader.offer(page.settings, file.rows, file.answers)
    offer, answer = file.offer, partial(_answer, file, file.offer)
    file_form.preview(file.rows or table, offer.roles)
    # A role that no column plays waits out of sight. A date to be stated doesn't: its absence changes the result.
    unused = [x for x in offer.choices if not x.value and x.form != "date" and x.option not in file.answers]
    with controls.row("file-choices", "bottom"):
        for choice in offer.choices:
            if choice not in unused:
                file_form.picker(choice, answer)
        _filter_controls(file, table)
    more = [*(choice.label.lower() for choice in unused), "sheet" if table.sheets else "separator", "header"]
    with (
        st.expander(f"More: {', '.join(more)}", key=f"{file.id}-more", type="compact"),
        controls.row("file-more", "bottom"),
    ):
        for choice in unused:
            file_form.picker(choice, answer)
        _layout_controls(file, table)
    _show_outcome(page, reader, file.name, offer.outcome, answer)


def _answer(file: OpenFile, offer: Offer[Any], option: str, value: Any) -> None:
    """Choices run from the general to the particular, so those after this one are made afresh."""
    order = [choice.option for choice in offer.choices]
    later = order[order.index(option) :] if option in order else []
    if value == () and option in ("heads", "ended_as"):  # With no value left, the question is open again.
        value = None
    file.answers = {name: old for name, old in file.answers.items() if name not in later} | {option: value}
    file.offer = None


def _show_outcome(
    page: Page[S],
    reader: Reader[S],
    name: str,
    reading: Reading[Any] | InputError,
    answer: file_form.OnAnswer,
) -> None:
    if isinstance(reading, Ambiguous):
        file_form.ask(reading, answer)
        return
    if isinstance(reading, InputError):
        raise InputError(str(reading))
    settings = reader.use(page.settings, reading, name)  # It may refuse the data.
    sentence = ": ".join(filter(None, [reading.subject, reading.summary])) or reader.describe(settings)
    notes = " ".join(dict.fromkeys(reading.notes))
    st.html(readout.block([], f"{sentence}.", notes) + questions.skipped_rows(reading.skipped))
    file_form.doubts(reading.doubts, answer)
    _confirm(page, "Use this data", lambda settings: reader.use(settings, reading, name))


def _read(file: OpenFile) -> Table | InputError:
    if file.table is None:
        bar = st.empty()

        def progress(done: float) -> None:
            if len(file.content) > _LARGE_BYTES:
                bar.progress(min(done, 1.0), "Reading the file")

        layout: dict[str, Any] = file.layout
        try:
            file.table = tables.read(file.content, file.name, progress=progress, **layout)
        except InputError as problem:
            file.table = problem.with_traceback(None)
        bar.empty()
    return file.table


def _set_layout(file: OpenFile, option: str = "", value: object = None) -> None:
    """Another layout is another table, so nothing chosen from the last one holds."""
    file.layout = {**file.layout, option: value} if option else {}
    file.table, file.offer, file.answers, file.only_where = None, None, {}, ()


def _layout_controls(file: OpenFile, table: Table) -> None:
    if table.sheets:
        layout = Choice("sheet", "Sheet", table.sheet, {name: name for name in table.sheets})
    else:
        layout = Choice("separator", "Separator", table.separator, tables.SEPARATORS)
    file_form.picker(layout, partial(_set_layout, file))
    header = Choice("header", "The first row", str(table.has_header), {"True": "Names", "False": "Is data"})
    file_form.picker(header, lambda option, value: _set_layout(file, option, value == "True"))


def _filter_controls(file: OpenFile, table: Table) -> None:
    def keep_rows(name: str, value: str = "") -> None:
        file.only_where, file.offer = (name, value) if name else (), None

    name, value = file.only_where or ("", "")
    columns = {"": "All rows", **{each: each for each in table.names}}
    file_form.picker(Choice("where", "Only rows where", name, columns), lambda _, new: keep_rows(new))
    if name:
        values = [*table.column(name).distinct(_MOST_FILTER_VALUES), value]
        wording = {"": "Anything", **{each: each for each in values if each}}
        choice = Choice("is", "is", value, wording)
        file_form.picker(choice, lambda _, new: keep_rows(name, new), accept_new_options=True)
