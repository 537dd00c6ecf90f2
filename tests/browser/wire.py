"""A stand-in for the browser's side of Streamlit's websocket, whose messages a test can send in any order."""

from dataclasses import dataclass
from urllib.parse import parse_qsl

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

# The field of a widget's state that carries each kind. A button and a menu send theirs only once.
STATES = {
    "slider": "double_array_value",
    "select_slider": "string_array_value",
    "button_group": "string_array_value",
    "checkbox": "bool_value",
    **dict.fromkeys(("text_input", "text_area", "selectbox", "radio", "tabs"), "string_value"),
    "button": "trigger_value",
    "menu_button": "string_trigger_value",
}
TRIGGERS = ("button", "menu_button")


@dataclass
class Widget:
    kind: str
    label: str
    element: object
    fragment: str
    options: list
    value: object = None


class Wire:
    def __init__(self, port, link):
        address = f"ws://127.0.0.1:{port}/_stcore/stream"
        self._socket = connect(address, subprotocols=["streamlit"], proxy=None, max_size=None)
        self._page, _, query = link.lstrip("/").partition("?")
        self.markup = ""  # All the HTML that it has been sent.
        self._script, self._history, self.widgets = "", [query], {}

    def __enter__(self):
        self._socket = self._socket.__enter__()
        self.do(self._message())
        return self

    def __exit__(self, *_):
        self._socket.close()

    @property
    def params(self):
        return dict(parse_qsl(self._history[-1], keep_blank_values=True))

    @property
    def values(self):
        """What each widget shows, by its label."""
        shown = (each for each in self.widgets.values() if each.kind not in TRIGGERS)
        return {each.label: each.value for each in shown if each.label != "Revision"}

    @property
    def can_go_back(self):
        return len(self._history) > 1

    def find(self, label):
        return next((each for each in self.widgets.values() if each.label.startswith(label)), None)

    def use(self, label, value=True):
        """The message that the browser sends when a widget is given this value, or a button is pressed."""
        widget = self.find(label)
        if widget.kind not in TRIGGERS:
            widget.value = value
        message = self._message(widget.fragment)
        for each in self.widgets.values():
            if each.value is not None or each is widget:
                _write(
                    message.rerun_script.widget_states.widgets.add(),
                    each,
                    value if each is widget else each.value,
                )
        return message

    def back(self):
        """The message for the browser's Back, which has no widgets."""
        self._history.pop()
        message = self._message()
        message.rerun_script.is_history_navigation = True
        return message

    def do(self, *messages):
        """The server answers each in turn, but no answer arrives before the last has left."""
        for answer in [self._exchange(message) for message in messages]:
            self._show(answer)

    def _message(self, fragment=""):
        message = BackMsg()
        run = message.rerun_script
        run.page_name, run.page_script_hash = self._page, self._script
        run.query_string, run.fragment_id = self._history[-1], fragment
        return message

    def _exchange(self, message):
        self._socket.send(message.SerializeToString())
        answer = []
        while True:
            answer.append(part := ForwardMsg.FromString(self._socket.recv(60)))
            if part.HasField("script_finished") and part.script_finished != part.FINISHED_EARLY_FOR_RERUN:
                return answer

    def _show(self, answer):
        seen, tabs = set(), None
        for part in answer:
            block = part.delta.add_block
            if part.HasField("script_finished"):
                self._finish(part, seen)
                seen = set()
            elif part.HasField("navigation"):
                self._script = part.navigation.page_script_hash
            elif part.HasField("page_info_changed"):
                if part.page_info_changed.query_string != self._history[-1]:
                    self._history.append(part.page_info_changed.query_string)
            elif block.HasField("tab_container"):
                tabs = self._show_tabs(block.tab_container, part.delta.fragment_id)
                seen.add(tabs.element.id)
            elif block.HasField("tab") and tabs:
                if tabs.value is None and len(tabs.options) == tabs.element.default_tab_index:
                    tabs.value = block.tab.label
                tabs.options.append(block.tab.label)
            elif kind := part.delta.new_element.WhichOneof("type"):
                element = getattr(part.delta.new_element, kind)
                assert kind != "exception", element.message
                if kind == "html":
                    self.markup += element.body
                if kind in STATES:
                    self._show_widget(kind, element, part.delta.fragment_id)
                    seen.add(element.id)

    def _finish(self, part, seen):
        """A widget leaves the page if the run that should have drawn it did not."""
        ran = {self.widgets[key].fragment for key in seen}
        for key in self.widgets.keys() - seen:
            is_in_fragment = (
                part.script_finished == part.FINISHED_FRAGMENT_RUN_SUCCESSFULLY
                and self.widgets[key].fragment in ran
            )
            if is_in_fragment or part.script_finished == part.FINISHED_SUCCESSFULLY:
                del self.widgets[key]

    def _show_tabs(self, element, fragment):
        """Tabs open the server's choice whenever that changes."""
        old = self.widgets.get(element.id)
        value = old.value if old and old.element.default_tab_index == element.default_tab_index else None
        self.widgets[element.id] = Widget("tabs", "Tabs", element, fragment, [], value)
        return self.widgets[element.id]

    def _show_widget(self, kind, element, fragment):
        options = [getattr(each, "content", each) for each in getattr(element, "options", ())]
        kind = "select_slider" if kind == "slider" and options else kind
        widget = Widget(kind, element.label.replace("\\", ""), element, fragment, options)
        if kind not in TRIGGERS:
            old = self.widgets.get(element.id)
            widget.value = _assigned(widget) if element.set_value else old.value if old else _default(widget)
        self.widgets[element.id] = widget


def _default(widget):
    default = widget.element.default
    if widget.kind in ("select_slider", "button_group"):
        return [widget.options[int(place)] for place in default]
    if widget.kind in ("selectbox", "radio"):
        return widget.options[default] if widget.element.HasField("default") else None
    return list(default) if widget.kind == "slider" else default


def _assigned(widget):
    names = {
        "select_slider": "raw_value",
        "selectbox": "raw_value",
        "radio": "raw_value",
        "button_group": "raw_values",
    }
    value = getattr(widget.element, names.get(widget.kind, "value"))
    return list(value) if "array" in STATES[widget.kind] else value


def _write(state, widget, value):
    state.id, field = widget.element.id, STATES[widget.kind]
    if "array" in field:
        getattr(state, field).data.extend(value)
    elif widget.kind == "menu_button":
        state.string_trigger_value.data = value
    else:
        setattr(state, field, value)
