"""Every contact between the promises and the app. When the interface changes, only this file follows it."""

import base64
import html
import json
import re
from functools import cache
from pathlib import Path
from unittest import mock
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import streamlit as st
from streamlit.testing.v1 import AppTest

ROOT = Path(__file__).parent.parent.parent


def shown(link):
    """The readout's first value of each kind, such as {"mle": "0.667", "map": "0.600"}."""
    values = {}
    for kind, value in re.findall(
        r'class="stat (\w+)[^"]*">.*?<dd>(.*?)(?:<small>|</dd>)', _markup(_seen(link))
    ):
        values.setdefault(kind, _plain(value))
    for value in re.findall(r"<td>MAP</td><td>(.*?)</td>", _markup(_seen(link))):
        values.setdefault("map", value)  # A step that has not yet taught the MAP leaves it to the table.
    return values


def words(link):
    """The text of the page and of its charts' labels."""
    app = _seen(link)
    labels = [str(trace.get("text", "")) for trace in _traces(app)]
    return " ".join([_plain(_markup(app)), *(each.value for each in app.markdown), *labels])


def peaks(link):
    """Where each curve of the chart is highest."""
    curves = [
        trace for trace in _traces(_seen(link)) if trace.get("mode") == "lines" and len(trace["x"]) > 10
    ]
    return [curve["x"][np.nanargmax(curve["y"])] for curve in curves]


def complaints(link):
    """The page's errors and warnings, apart from advice on the family of durations."""
    app = _seen(link)
    return [alert.value for alert in (*app.error, *app.warning) if "Normal fitted" not in alert.value]


def is_hidden(link):
    """Whether the page opens with its answers waiting for Reveal."""
    app = _open(link)
    return bool(_buttons(app, "Reveal")) and 'class="stat ' not in _markup(app)


def answer(step):
    """The answer on the card of a link such as /coin?step=two-wins, after Reveal."""
    return _seen(step).markdown[1].value.replace("\u2060", "").replace("\\", "")  # The question comes first.


def lesson_link(markdown):
    """What `lesson=` says in the link that the editor gives for this file."""
    app = _open("/lesson")
    app.file_uploader[0].upload("lesson.md", markdown)
    (address,) = [code.value for code in _run(app).code if "lesson=" in code.value]
    return dict(parse_qsl(urlsplit(address).query))["lesson"]


def link_after(link):
    """The link that Share gives."""
    app = _click(_revealed(_open(link)), "Share")
    (address,) = [code.value for code in app.code if re.fullmatch(r"\S+[?&]v=1\S*", code.value)]
    return address


def exported(link):
    """The JSON document of the Export tab."""
    return _export(_revealed(_open(link, tab="export")))


def results(link):
    return exported(link)["results"]


def drawn(link, *sizes):
    """The export after pressing the simulator's button of each size."""
    app = _open(link, tab="export")
    for size in sizes:
        _click(app, f"(Flip|Draw) {size}")
    return _export(app)


def reopened(json_bytes, page):
    """The export of a page on which this file was chosen under File."""
    app = _click(_open(f"/{page}"), "File")
    app.file_uploader[0].upload(f"{page}.json", json_bytes)
    return _export(_click(_run(app), "Open these results"))


def _open(link, **changes):
    address = urlsplit(link)
    page = address.path.strip("/")
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    app.session_state["charts"] = "live"
    app.switch_page(f"pages/{page}.py" if page else "app.py")
    app.query_params = dict(parse_qsl(address.query, keep_blank_values=True)) | changes
    return _run(app)


@cache
def _seen(link):
    """One visit for all the functions that only look."""
    return _revealed(_open(link))


def _revealed(app):
    return _click(app, "Reveal") if _buttons(app, "Reveal") else app


def _run(app):
    """Run the page, and keep what its download buttons would send, which AppTest does not."""
    with mock.patch.object(st, "download_button", wraps=st.download_button) as button:
        app.run()
    assert not app.exception, app.exception[0].message
    app.downloads = {call.args[0]: call.args[1] for call in button.call_args_list}
    return app


def _buttons(app, label):
    return [button for button in app.button if re.fullmatch(label, button.label) and not button.disabled]


def _click(app, label):
    assert _buttons(app, label), f"No button {label!r}. The page says {[error.value for error in app.error]}."
    _buttons(app, label)[0].click()
    return _run(app)


def _export(app):
    return json.loads(app.downloads["JSON"])


def _traces(app):
    def decoded(value):
        return np.frombuffer(base64.b64decode(value["bdata"])) if "bdata" in value else value

    payloads = [json.loads(element.proto.json or "{}") for element in app.get("bidi_component")]
    figures = [json.loads(each["figure"], object_hook=decoded) for each in payloads if "figure" in each]
    return [trace for figure in figures for trace in figure["data"]]


def _markup(app):
    return " ".join(element.proto.body for element in app.get("html"))


def _plain(markup):
    return html.unescape(re.sub(r"<style>.*?</style>|<[^>]+>", " ", markup, flags=re.DOTALL)).strip()
