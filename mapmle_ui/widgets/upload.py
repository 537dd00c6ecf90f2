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
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.widgets import controls, exports, open_files, questions
from mapmle_ui.widgets.open_files import OpenFile

_LARGE_BYTES = 500_000
_MOST_FILTER_VALUES = 500
_MOST_RADIO_BUTTONS = 6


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
    if st.button(label, type="primary"):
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


def _start_again() -> None:
    open_files.drop()
    st.session_state.pop("file-is-open", None)


def _ask_for_file(most_rows: int) -> None:
    # Each upload gets a new widget, since the old one would keep a copy of its file.
    key, megabytes = f"upload-{st.session_state.get('uploads', 0)}", MAX_FILE_BYTES >> 20

    def received() -> None:
        if upload := st.session_state[key]:
            open_files.take(upload)
            del st.session_state[key]
            st.session_state.update({"uploads": st.session_state.get("uploads", 0) + 1, "file-is-open": True})

    if st.session_state.get("file-is-open"):
        st.info("The server has let go of your file, to make room. Choose it again.")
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
        _ask(table, partial(_set_layout, file, table.option))
        return
    if isinstance(table, InputError):
        if file.layout:
            st.button("Go back to the first reading", on_click=_set_layout, args=(file,))
        raise InputError(str(table))
    preview = [[cell[:40] for cell in row[:30]] for row in table.preview(4)]
    st.html(readout.table([name[:40] for name in table.names[:30]], preview, numeric=False))
    size = f"{formats.counted(table.n_rows, 'row')} and {formats.counted(len(table.names), 'column')}"
    with st.expander(
        f"{size}: change the layout, or keep only some rows", key=f"{file.id}-layout", type="compact"
    ):
        _layout_controls(file, table)
    if file.offer is None:
        with st.spinner("Reading the column"):
            rows = table.where(*file.only_where) if file.only_where and file.only_where[1] else table
            file.offer = reader.offer(page.settings, rows, file.answers)
            if isinstance(reading := file.offer.outcome, Reading):
                notes = tuple(dict.fromkeys((*rows.notes, *reading.notes)))
                file.offer = replace(file.offer, outcome=replace(reading, notes=notes))
    _show_offer(page, reader, file, file.offer)


def _show_offer(page: Page[S], reader: Reader[S], file: OpenFile, offer: Offer[Any]) -> None:
    order = [choice.option for choice in offer.choices]

    def answer(option: str, value: Any) -> None:
        """Choices run from the general to the particular, so those after this one are made afresh."""
        earlier = offer.choices[: order.index(option)] if option in order else offer.choices
        file.answers = {choice.option: choice.value for choice in earlier if choice.value is not None}
        file.answers[option] = tuple(value) if isinstance(value, list) else value
        file.offer = None

    with controls.row(align="bottom"):
        for choice in offer.choices:
            if choice.value is not None:
                _picker(choice, partial(answer, choice.option))
    reading = offer.outcome
    if isinstance(reading, Ambiguous):
        _ask(reading, partial(answer, reading.option))
    elif isinstance(reading, InputError):
        raise InputError(str(reading))
    else:
        summary = reader.describe(reader.use(page.settings, reading, file.name))
        st.html(readout.block([], f"{summary}.", *reading.notes) + questions.skipped_rows(reading.skipped))
        if reading.data.n:
            name = file.name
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
    def keep_rows(name: str, value: str = "") -> None:
        file.only_where, file.offer = (name, value) if name else (), None

    with controls.row(align="bottom"):
        if table.sheets:
            layout = Choice("sheet", "Sheet", table.sheet, {name: name for name in table.sheets})
        else:
            layout = Choice("separator", "Separator", table.separator, tables.SEPARATORS)
        _picker(layout, partial(_set_layout, file, layout.option))
        header = Choice(
            "header", "The first row", str(table.has_header), {"True": "Names", "False": "Is data"}
        )
        _picker(header, lambda value: _set_layout(file, "header", value == "True"))
        name, value = file.only_where or ("", "")
        columns = {"": "All rows", **{each: each for each in table.names}}
        _picker(Choice("where", "Only rows where", name, columns), keep_rows)
        if name:
            values = [*table.column(name).distinct(_MOST_FILTER_VALUES), value]
            wording = {"": "Anything", **{each: each for each in values if each}}
            _picker(Choice("is", "is", value, wording), partial(keep_rows, name), accept_new_options=True)


def _picker(choice: Choice, on_pick: Callable[[Any], None], **options: Any) -> None:
    wording = dict(choice.alternatives)
    several = isinstance(choice.value, tuple)
    shown = list(choice.value or ()) if several else choice.value
    binding = controls.bind_widget(f"file-{choice.option}-{hash(tuple(wording.items())):x}", shown, on_pick)
    widget: Any = st.multiselect if several else partial(st.selectbox, width=215)
    widget(
        escape.markdown(choice.label),
        list(wording),
        format_func=lambda value: wording.get(value, value),
        **binding,
        **options,
    )


def _ask(question: Ambiguous, on_pick: Callable[[Any], None]) -> None:
    """One question, with a preview of each reading and no answer chosen."""
    label, choices = escape.markdown(str(question)), question.choices
    binding = controls.bind_widget(f"file-question-{hash(tuple(choices.items())):x}", None, on_pick)
    with st.container(key="file-question"):
        if len(choices) > _MOST_RADIO_BUTTONS:
            st.selectbox(label, list(choices), None, choices.__getitem__, **binding)
        else:
            st.radio(label, list(choices), None, lambda value: escape.markdown(choices[value]), **binding)
