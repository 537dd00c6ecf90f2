"""Results to take away: a table on the page, CSV, JSON and Python."""

import csv
import io
import json
import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import streamlit as st

from mapmle_core import InputError
from mapmle_ui.state import links
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import S, Settings
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.text.quantities import Quantities, Quantity, Sheet, Value, by_label, listed, stored
from mapmle_ui.widgets import answers, controls, tabs

FORMAT = "mapmle-results"
_LONGEST_SHOWN = 300_000
_INSTALL = "# To install the package, run “pip install .” in a copy of this app's repository."


def as_table(quantities: Quantities) -> str:
    """The results for the page, rounded so that those which differ within seven digits still look different."""
    rows = listed(quantities)
    numbers = [value for each in rows for value in each.values if isinstance(value, float)]

    def digits(value: float) -> str:
        near = [other for other in numbers if math.isclose(other, value, rel_tol=1e-2)]
        return formats.telling_apart(value, *near, most=4)(value)

    def shown(each: Quantity) -> str:
        if not each.values:
            return f"None. {each.reason}"
        return (
            replace(each, show=digits).text
            if isinstance(each.values[0], float) and not each.show
            else each.text
        )

    return readout.table(("Quantity", "Value"), [(each.label, shown(each)) for each in rows])


def as_rows(quantities: Quantities) -> Sheet:
    """One row for each result, and for each value of a tie. The note says why there is no single value."""
    rows: list[Sequence[Value]] = [("quantity", "value", "note", "unit")]
    for each in listed(quantities):
        rows += [(each.label, stored(value), each.reason, each.unit) for value in each.values or ("",)]
    return rows


def as_csv(sheet: Sheet) -> bytes:
    text = io.StringIO()
    for row in sheet:
        csv.writer(text).writerow(
            [escape.spreadsheet(cell) if isinstance(cell, str) else cell for cell in row]
        )
    return text.getvalue().encode("utf-8-sig")  # The mark tells Excel that θ is UTF-8.


def as_json(page: str, settings: Settings, quantities: Quantities) -> str:
    """The results, and the settings that reopen them."""
    full = links.encode(settings, room=links.MAX_VALUE_CHARACTERS)
    infinities: dict[Value, str] = {math.inf: "Infinity", -math.inf: "-Infinity"}
    document = {
        "format": FORMAT,
        "page": page,
        "link": f"/{page}?{links.encode(settings).query}",
        "settings": full.params,
        "settings_leave_out": full.left_out,
        "results": {name: infinities.get(result, result) for name, result in by_label(quantities).items()},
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


def tab(
    page: Page[S],
    results: Callable[[S], Quantities],
    snippet: Callable[[S], Sequence[str]],
    sheet: Callable[[S], Sheet] | None = None,
) -> None:
    """`snippet` gives the lines of a Python program, and `sheet` the CSV's rows if they are not just the results."""
    settings, quantities = page.settings, list(results(page.settings))
    code = "\n".join([_INSTALL, *snippet(settings), ""])
    files = (
        ("CSV", as_csv(sheet(settings) if sheet else as_rows(quantities)), f"{page.name}.csv", "text/csv"),
        ("JSON", as_json(page.name, settings, quantities), f"{page.name}.json", "application/json"),
        ("Python", code, f"mapmle_{page.name}.py", "text/x-python"),
    )
    with controls.row("export-files"):
        for label, content, name, mime in files:
            st.download_button(label, content, name, mime, on_click="ignore", icon=":material/download:")
        if button := answers.report_button("chart"):
            st.html(button, width="content")
        st.caption("For a chart as PNG or SVG, use its ⋯ menu.")
    if len(code) > _LONGEST_SHOWN:
        st.caption("The program holds all the data, and is too long to show here. Download it.")
        return
    st.code(code, language="python", wrap_lines=True, height=400 if len(code) > 2_500 else "content")


def with_numbers(
    page: Page[S],
    results: Callable[[S], Quantities],
    snippet: Callable[[S], Sequence[str]],
    numbers: Callable[[S], str] | None = None,
    head: Callable[[Page[S]], None] | None = None,
) -> Callable[[], None]:
    """The tabs Numbers and Export, as `tabs.draw` draws them. `numbers` is HTML in place of the usual table.

    `head` draws controls above it.
    """

    def table() -> None:
        st.html(numbers(page.settings) if numbers else as_table(results(page.settings)))

    heads = {"numbers": lambda: head(page)} if head else None
    return tabs.draw(page, {"numbers": table, "export": lambda: tab(page, results, snippet)}, heads)
