"""Results to take away: a table on the page, CSV, JSON and Python."""

import csv
import io
import json
import math
from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from mapmle_core import InputError, Unique
from mapmle_core.results import Interval, Undefined
from mapmle_ui.state import links
from mapmle_ui.state.page import State
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.widgets import controls

FORMAT = "mapmle-results"
Value = float | int | str
Results = Mapping[str, Value]  # a text value says why there is no number


def value(result: object) -> Value:
    """A number, or the reason that there is none."""
    result = result.value if isinstance(result, Unique) else result
    return result if isinstance(result, float | int) else f"None. {getattr(result, 'reason', result)}"


def interval_rows(name: str, pieces: Interval | Undefined) -> dict[str, Value]:
    if isinstance(pieces, Undefined):
        return {name: value(pieces)}
    return {
        f"{name}{f', piece {number}' * (len(pieces) > 1)}, {end}": place
        for number, piece in enumerate(pieces, 1)
        for end, place in zip(("low", "high"), piece, strict=True)
    }


def as_table(results: Results) -> str:
    def shown(result: Value) -> str:
        if isinstance(result, float):
            return f"{result:.10g}".replace("-", "−") if math.isfinite(result) else formats.number(result)
        return result if isinstance(result, str) else f"{result:,}"

    return readout.table(("Quantity", "Value"), [(name, shown(result)) for name, result in results.items()])


def as_csv(results: Results) -> bytes:
    sheet = io.StringIO()
    rows = [
        (escape.spreadsheet(name), "", escape.spreadsheet(result))
        if isinstance(result, str)
        else (escape.spreadsheet(name), result, "")
        for name, result in results.items()
    ]
    csv.writer(sheet).writerows([("quantity", "value", "note"), *rows])
    return sheet.getvalue().encode("utf-8-sig")  # the mark tells Excel that θ is UTF-8


def as_json(state: State, results: Results) -> str:
    """The results, and the settings that reopen them."""
    link = links.encode(state.fields, state.values, room=links.MAX_VALUE_CHARACTERS)
    document = {
        "format": FORMAT,
        "page": state.page,
        "link": f"/{state.page}?{links.as_query(state.link.params)}",
        "settings": link.params,
        "settings_leave_out": link.left_out,
        "results": {
            name: "Infinity" if result == math.inf else "-Infinity" if result == -math.inf else result
            for name, result in results.items()
        },
    }
    return json.dumps(document, indent=2, ensure_ascii=False, allow_nan=False)


def settings_in(content: bytes, page: str) -> links.Params:
    """The settings of an exported JSON file."""
    try:
        document = json.loads(content)
        settings, origin = document["settings"], document["page"]
        ours = document["format"] == FORMAT and all(isinstance(text, str) for text in settings.values())
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        ours = False
    if not ours:
        raise InputError("This JSON file was not exported by this app. For data, use CSV, TSV, text or xlsx.")
    if origin != page:
        raise InputError(
            f"This file was exported from the {str(origin)[:20]} page. Open it there, or follow the “link” inside it."
        )
    return dict(settings)


def printing(state: State) -> list[str]:
    """The lines of a snippet that print any model's `fit`."""
    return [
        'print("MLE", fit.mle)',
        'print("MAP", fit.map)',
        'print("Posterior mean", fit.mean)',
        f'print("Interval", fit.credible({state["mass"]!r}, {state["interval"]!r}))',
    ]


def tab(state: State, results: Callable[[State], Results], snippet: Sequence[str]) -> None:
    """The files are built when asked for. `snippet` is the lines of a Python program."""
    frozen = state.having()
    with controls.row():
        st.download_button(
            "CSV",
            lambda: as_csv(results(frozen)),
            f"{state.page}.csv",
            "text/csv",
            on_click="ignore",
            icon=":material/download:",
        )
        st.download_button(
            "JSON",
            lambda: as_json(frozen, results(frozen)),
            f"{state.page}.json",
            "application/json",
            on_click="ignore",
            icon=":material/download:",
        )
        st.caption("For a chart as PNG, SVG or HTML, use its ⋯ menu.")
    code = "\n".join(snippet)
    st.code(code, language="python", wrap_lines=True, height=400 if len(code) > 2_500 else "content")
