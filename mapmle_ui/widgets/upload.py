"""The File dialog: read a table, choose what to take from it, see the result, and only then use it."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st

from mapmle_core import InputError, tables
from mapmle_core.limits import MAX_FILE_BYTES, MAX_ROWS
from mapmle_core.reading import Ambiguous, Offer, Reading
from mapmle_core.tables import Column, Table
from mapmle_ui.state import links
from mapmle_ui.state.memo import Memo
from mapmle_ui.state.page import State
from mapmle_ui.text import formats, readout
from mapmle_ui.widgets import controls, entry, exports

T = TypeVar("T")
_LARGE_BYTES = 500_000
_MOST_FILTER_VALUES = 500


@dataclass(frozen=True)
class Choice(Generic[T]):
    """What a page's picker settled on. The column is read again only when `identity` changes."""

    identity: Hashable
    read: Callable[..., Reading[T]]  # takes the answers to any ambiguities
    describe: Callable[[T], str]
    changes: Callable[[], dict[str, Any]] = dict  # other settings that come with this data


@dataclass
class _File:
    """The visitor's one file, in memory for as long as the visit lasts."""

    id: str
    name: str
    content: bytes
    memo: Memo = field(default_factory=Memo)
    settled: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Source:
    """A table for a page's picker to choose from. Its widgets start afresh with each new `key`."""

    table: Table
    key: str
    memo: Memo

    def offered(
        self,
        offer: Callable[[Table, dict[str, Any]], Offer[T]],
        describe: Callable[[T], str],
        changes: Callable[[Reading[T]], dict[str, Any]],
    ) -> Choice[T] | None:
        settled: dict[str, Any] = self.memo("answers", self.key, dict)
        found = offer(self.table, settled)
        outcome = found.outcome
        asked = [(x.option, x.label, x.value, x.alternatives) for x in found.choices]
        if isinstance(outcome, Ambiguous):
            asked.append((outcome.option, str(outcome), None, outcome.choices))
        for option, label, value, shown in asked:
            if isinstance(value, tuple):
                picked: Any = tuple(st.multiselect(label, list(shown), value))
            else:
                index = None if value is None else list(shown).index(value)
                picked = st.selectbox(label, list(shown), index, shown.__getitem__, width=220)
            if picked != value:
                settled[option] = picked
                st.rerun(scope="fragment")
        if isinstance(outcome, Ambiguous):
            return None
        if isinstance(outcome, InputError):
            raise outcome
        return Choice(tuple(settled.items()), lambda: outcome, describe, lambda: changes(outcome))

    def pick(self, label: str, names: tuple[str, ...], optional: bool = False, **options: Any) -> Any:
        """One of `names`, remembered when the dialog is opened again."""
        options = {"index": None, "placeholder": "None", **options} if optional else options
        key = f"{self.key}-{label}-{abs(hash(names)):x}"
        return st.selectbox(label, names, key=key, persist_state="session", width=168, **options)

    def column(self, name: str, role: str = "main") -> Column:
        """The column, kept with its labels for as long as it fills this role."""
        return self.memo(f"column-{role}", (self.table, name), lambda: self.table.column(name))


Picker = Callable[[State, Source], Choice[Any] | None]


def button(
    state: State, pick: Picker, neutral: Mapping[str, Any] | None = None, most_rows: int = MAX_ROWS
) -> None:
    """`neutral` is the prior that replaces an example's when a file arrives."""
    if controls.button(state, "File", icon=":material/upload:", key="file"):
        _dialog(state, pick, neutral or {}, most_rows)


def prior_notice(state: State, neutral: Mapping[str, Any], name: str) -> None:
    if state["example_prior"] and state.prior_values == neutral:
        with controls.row():
            st.html(readout.small(f"The example's prior would distort your data, so it is now {name}."))
            controls.button(
                state,
                "Undo the change of prior",
                lambda: state.update(**state["example_prior"], example_prior=None),
            )


@st.dialog("Use a file", width="large")
def _dialog(state: State, pick: Picker, neutral: Mapping[str, Any], most_rows: int) -> None:
    file = _receive(most_rows)
    if file is None:
        return
    try:
        if file.name.lower().endswith(".json"):
            _reopen(state, file)
            return
        whole, key = _read(file)
        choices, filters = (column.container(horizontal=True) for column in st.columns([3, 1]))
        with filters:
            table, row_filter = _filtered(Source(whole, key, file.memo))
        with choices:
            choice = pick(state, Source(table, f"{state.page}-{key}", file.memo))
        if choice:
            _offer(state, file, table, choice, (state.page, key, row_filter), neutral)
    except InputError as problem:
        controls.error(f"{problem} The data on the page has not changed.")


def _receive(most_rows: int) -> _File | None:
    upload = st.file_uploader(
        f"CSV, TSV, text or xlsx, up to {MAX_FILE_BYTES >> 20} MB and {most_rows:,} rows; or JSON exported here",
        key="upload",
    )
    st.caption("The file goes to this app's server. It stays in memory for your visit, and is not stored.")
    file: _File | None = st.session_state.get("uploaded")
    if upload and (file is None or file.id != upload.file_id):
        file = st.session_state["uploaded"] = _File(upload.file_id, upload.name, upload.getvalue())
    return file


def _reopen(state: State, file: _File) -> None:
    values, problems = links.decode(state.fields, exports.settings_in(file.content, state.page))
    if st.button("Open these results", type="primary"):
        state.loads += 1
        state.replace(**values)
        state.notices = problems
        st.rerun()


def _read(file: _File) -> tuple[Table, str]:
    """The table, under the visitor's overrides, and a text that identifies it."""
    overrides: dict[str, Any] = file.memo("overrides", None, dict)
    bar = st.empty()

    def parse() -> Table | InputError:
        def progress(done: float) -> None:
            bar.progress(min(done, 1.0), "Reading the file")

        try:
            return tables.read(
                file.content,
                file.name,
                progress=progress if len(file.content) > _LARGE_BYTES else None,
                **overrides,
            )
        except InputError as problem:
            return problem.with_traceback(None)

    table = file.memo("table", tuple(overrides.items()), parse)
    bar.empty()
    key = f"{file.id}-{abs(hash(tuple(overrides.items()))):x}"
    if isinstance(table, InputError):
        if overrides:
            st.button("Go back to the first reading", on_click=overrides.clear)
        raise InputError(str(table))

    def override(name: str) -> dict[str, Any]:
        widget = f"{key}-{name}"
        return {"key": widget, "on_change": lambda: overrides.update({name: st.session_state[widget]})}

    with controls.row(align="bottom"):
        if table.sheets:
            st.selectbox(
                "Sheet", table.sheets, table.sheets.index(table.sheet or ""), width=220, **override("sheet")
            )
        else:
            names = tables.SEPARATORS
            st.selectbox(
                "Separator",
                list(names),
                list(names).index(table.separator),
                names.__getitem__,
                width=220,
                **override("separator"),
            )
        st.checkbox("The first row names the columns", table.has_header, **override("header"))
    size = f"{formats.counted(table.n_rows, 'row')} and {formats.counted(len(table.names), 'column')}"
    preview = [[cell[:40] for cell in row[:30]] for row in table.preview(4)]
    st.html(
        readout.small(f"{file.name}: {size}.")
        + readout.table([name[:40] for name in table.names[:30]], preview, numeric=False)
    )
    return table, key


def _filtered(source: Source) -> tuple[Table, Hashable]:
    name = source.pick("Only rows where", source.table.names, optional=True, placeholder="All rows")
    if name is None:
        return source.table, None
    value = source.pick(
        "is", source.column(name, "filter").distinct(_MOST_FILTER_VALUES), accept_new_options=True
    )
    if value is None:
        raise InputError("That column is empty, so it can't choose rows.")
    return source.memo("filtered", (source.key, name, value), lambda: source.table.where(name, value)), (
        name,
        value,
    )


def _offer(
    state: State, file: _File, table: Table, choice: Choice[Any], source: Hashable, neutral: Mapping[str, Any]
) -> None:
    with st.spinner("Reading the column"):
        inputs = (source, choice.identity, tuple(file.settled.items()))
        result = file.memo("reading", inputs, lambda: entry.attempt(choice.read, file.settled))
    entry.ask(state, result, file.settled, file.settled.__setitem__, "file-ask")
    if isinstance(result.outcome, InputError):
        return
    chosen = tuple(
        f"Read as: {question.choices[file.settled[question.option]]}." for question in result.questions
    )
    reading = Reading(result.outcome.data, result.outcome.skipped, (*result.outcome.notes, *chosen))
    skipped = f" {formats.counted(len(reading.skipped), 'row')} skipped." * bool(reading.skipped)
    st.html(readout.block([], f"{choice.describe(reading.data)}.{skipped}", *reading.notes))
    if st.button("Use this data", type="primary", disabled=not reading.data.n):
        changes = {**entry.whole(reading.data), "source": (file.name, reading), **choice.changes()}
        prior = state.having(**changes).prior_values
        if neutral and not state["own_prior"] and prior != neutral:
            changes |= {**neutral, "example_prior": prior}
        state.replace(**changes, own_prior=state["own_prior"])
        st.rerun()
    if reading.skipped:
        entry.list_skipped(reading.skipped)
