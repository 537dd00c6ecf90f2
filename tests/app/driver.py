"""A page under AppTest, in a visitor's words."""

import base64
import html
import json
import re
from pathlib import Path

import numpy as np
from streamlit import config
from streamlit.testing.v1 import AppTest

from mapmle_ui.routes import script
from mapmle_ui.state import links

ROOT = Path(__file__).parent.parent.parent
config.set_option("client.showErrorDetails", "full")
config.set_option("logger.enableRich", False)

_WIDGETS = ("text_input", "text_area", "toggle", "slider", "select_slider")
_WIDGETS += ("selectbox", "radio", "segmented_control", "pills")


def _default(kind, widget):
    if kind in ("selectbox", "radio") and not widget.proto.HasField("default"):
        return None
    return widget.proto.default


def _shown(kind, widget):
    """The widget's value, in the form that its default has."""
    if kind in ("selectbox", "radio"):
        return widget.index
    if kind in ("segmented_control", "pills"):
        return widget.indices
    if kind == "select_slider":
        return [widget.options.index(widget.format_func(widget.value))]
    return [widget.value] if kind == "slider" else widget.value


class App:
    def __init__(self, link):
        self.test = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
        self.test.session_state["charts"] = "live"
        self.go(link)

    def go(self, link):
        page, _, query = link.removeprefix("/").partition("?")
        self.page = page or "home"
        self.test.switch_page(script(self.page))
        self.test.query_params = links.parse_query(query)
        return self.run()

    def run(self):
        self.test.run()
        assert not self.test.exception, (self.test.exception[0].message, self.test.exception[0].stack_trace)
        self._check_defaults()
        return self

    def _check_defaults(self):
        """A widget that loads late starts from its default, so that must be the value that it shows."""
        for kind in _WIDGETS:
            for widget in self.test.get(kind):
                if widget.key.startswith(f"{self.page}-"):
                    assert _default(kind, widget) == _shown(kind, widget), (kind, widget.key)

    @property
    def state(self):
        return self.test.session_state["pages"][self.page]

    @property
    def settings(self):
        return self.state.settings

    @property
    def link(self):
        return f"/{self.page}?{links.as_query(self.state.link.params)}"

    def widget(self, kind, label):
        found = [widget for widget in self.test.get(kind) if widget.label.startswith(label)]
        assert found, f"no {kind} {label!r} among {[widget.label for widget in self.test.get(kind)]}"
        return found[0]

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def click(self, label):
        self.widget("button", label).click()
        return self.run()

    def pick(self, menu, item):
        self.widget("menu_button", menu).click(item)
        return self.run()

    @property
    def markup(self):
        return " ".join(element.proto.body for element in self.test.get("html"))

    @property
    def stats(self):
        pairs = re.findall(r"<dt>(.*?)</dt><dd>(.*?)(?:<small>.*?)?</dd>", self.markup)
        return {html.unescape(re.sub("<[^>]+>", "", name)): html.unescape(value) for name, value in pairs}

    @property
    def messages(self):
        alerts = [*self.test.error, *self.test.warning, *self.test.info]
        return re.sub(r"\\(.)|\u2060", r"\1", " ".join(alert.value for alert in alerts))

    @property
    def text(self):
        """All the words on the page, outside its charts."""
        own = html.unescape(re.sub(r"<style>.*?</style>|<[^>]+>", " ", self.markup, flags=re.S))
        others = [*self.test.markdown, *self.test.caption, *self.test.latex, *self.test.code, *self.test.text]
        return " ".join([own, self.messages, *(element.value for element in others)])

    @property
    def charts(self):
        """Each chart's figure, with its text alternative under "alt"."""

        def decoded(value):
            return np.frombuffer(base64.b64decode(value["bdata"])) if "bdata" in value else value

        payloads = [json.loads(element.proto.json or "{}") for element in self.test.get("bidi_component")]
        return [
            json.loads(each["figure"], object_hook=decoded) | {"alt": each["alt"]}
            for each in payloads
            if "figure" in each
        ]

    @property
    def chart_labels(self):
        """The words that the first chart shows with no hover: labelled marks, texts, and areas in the legend."""
        traces = self.charts[0]["data"]
        names = [each["name"] for each in traces if each.get("meta") == "labelled mark" or "fill" in each]
        return " ".join([*names, *(str(each.get("text", "")) for each in traces)])

    @property
    def chart_text(self):
        words = [chart["alt"] for chart in self.charts]
        words += [
            str(trace.get(key, ""))
            for chart in self.charts
            for trace in chart["data"]
            for key in ("name", "text", "hovertext")
        ]
        return " ".join(words)
