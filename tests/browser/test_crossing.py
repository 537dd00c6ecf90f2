"""On a slow line, a second edit leaves before the first is answered. It must end as if the line were quick."""

import re

import pytest

from mapmle_ui.routes import page_names
from tests.browser.test_room import answer
from tests.browser.wire import STATES, Wire

# It is in the form that the page writes, so a step there and back returns to the same address.
COIN = "/coin?data=HHHT&prior=beta&a=3&b=5&view=density&interval=hdi&mass=0.95&v=1"
# The home page has one widget, and the editor no Undo. Text that can be read in two ways brings a radio.
PAGES = [*(name for name in page_names() if name not in ("home", "lesson")), "durations?text=1d,2h"]
BACK, HEADS, UNDO, EURO = ("Back",), ("+H",), ("Undo",), ("Examples", "A spun euro: 140 heads in 250")


def message(wire, action):
    return wire.back() if action == BACK else wire.use(*action)


def a(value):
    return "a:", [value]


@pytest.mark.parametrize(
    ("earlier", "first", "second", "expected"),
    [
        (a(7), HEADS, a(30), ("HHHTH", 30, 5)),
        (a(7), HEADS, a(3), ("HHHTH", 3, 5)),
        (a(7), HEADS, ("Tabs", "Export"), ("HHHTH", 7, 5)),
        (a(7), EURO, a(30), ("140H 110T", 30, 20)),
        (a(7), EURO, ("Tabs", "Export"), ("140H 110T", 20, 20)),
        (a(7), a(7.1), a(7), ("HHHT", 7, 5)),
        (a(7), UNDO, ("b:", [9]), ("HHHT", 3, 9)),
        (a(7), UNDO, a(3), ("HHHT", 3, 5)),
        (a(7), BACK, ("Flips", "TT"), ("TT", 3, 5)),
        (a(7), BACK, ("b:", [9]), ("HHHT", 3, 9)),
        (HEADS, BACK, a(30), ("HHHT", 30, 5)),
        (HEADS, BACK, ("Flips", "TT"), ("TT", 3, 5)),
        (HEADS, UNDO, ("Flips", "TT"), ("TT", 3, 5)),
        (HEADS, ("Clear",), a(30), ("", 30, 5)),
        (HEADS, ("Clear",), ("Flips", "HHHT"), ("HHHT", 3, 5)),
    ],
    ids=str,
)
def test_an_edit_that_crosses_an_answer_undoes_nothing(server, earlier, first, second, expected):
    with Wire(server.port, COIN) as wire:
        wire.do(message(wire, earlier))
        wire.do(message(wire, first), message(wire, second))
        assert (wire.find("Flips").value, *wire.find("a:").value, *wire.find("b:").value) == expected
        assert (
            wire.params["data"].replace(",", " "),
            float(wire.params["a"]),
            float(wire.params["b"]),
        ) == expected


def test_a_crossing_choice_that_undo_has_already_made_stays(server):
    with Wire(server.port, COIN) as wire:
        label, hdi = "Credible interval", ["Highest density (HDI)"]
        wire.do(wire.use(label, ["Equal-tailed"]))
        wire.do(wire.use("Undo"), wire.use(label, hdi))
        assert (wire.params["interval"], wire.find(label).value) == ("hdi", hdi)


def another_value(widget):
    if widget.kind == "slider":
        (value,), step = widget.value, widget.element.step
        return [round(value + step if value + step <= widget.element.max else value - step, 10)]
    if widget.kind in ("text_input", "text_area"):
        return widget.value[:-1] or "1"
    if widget.kind in ("checkbox", "button"):
        return not widget.value
    other = next(each for each in widget.options if widget.value not in (each, [each]))
    return [other] if "array" in STATES[widget.kind] else other


def usable(wire):
    return [
        each
        for each in wire.widgets.values()
        if each.kind != "button" and each.label != "Revision" and wire.find(each.label) is each
        if not getattr(each.element, "disabled", False) and len(each.options) != 1
    ]


def one_of_each_kind(wire):
    """An action on the page's first widget of each kind, and on more if that gives fewer than three."""
    widgets = usable(wire)
    firsts = list({each.kind: each for each in reversed(widgets)}.values())
    chosen = [*firsts, *(each for each in widgets if each not in firsts)][: max(3, len(firsts))]
    return [(each.label, another_value(each)) for each in chosen]


def outcome(server, page, earlier, first, second, crosses):
    """The address and the widgets in the end, or None if the first action takes the second's widget away."""
    with Wire(server.port, page) as wire:
        wire.do(message(wire, earlier))
        if not (used := wire.find(second[0])) or not (
            wire.can_go_back if first == BACK else wire.find(first[0])
        ):
            return None
        if crosses:
            wire.do(message(wire, first), message(wire, second))
        else:
            wire.do(message(wire, first))
            if (now := wire.widgets.get(used.element.id)) is None or now.options != used.options:
                return None
            wire.do(message(wire, second))
        return wire.params, wire.values


@pytest.mark.parametrize("page", PAGES)
def test_every_kind_of_widget_on_every_page_outlasts_a_crossing(server, page):
    with Wire(server.port, page) as wire:
        actions = one_of_each_kind(wire)
    compared = 0
    for place, second in enumerate(actions):
        # Each kind is once the crossing edit, and once the one whose old value that edit still carries.
        earlier, first = actions[place - 1], (BACK, UNDO, actions[place - 2])[place % 3]
        if in_turn := outcome(server, page, earlier, first, second, crosses=False):
            assert outcome(server, page, earlier, first, second, crosses=True) == in_turn, (
                earlier,
                first,
                second,
            )
            compared += 1
    assert compared >= 2


def test_the_pages_have_every_kind_of_widget_between_them(server):
    kinds = set()
    for page in PAGES:
        with Wire(server.port, page) as wire:
            kinds |= {each.kind for each in usable(wire)}
    assert kinds >= STATES.keys() - {"button"}


@pytest.mark.parametrize("first", [("Close the question",), ("Tabs", "Export")], ids=str)
def test_a_crossing_slider_loses_none_of_a_rooms_answers(server, first):
    with Wire(server.port, COIN) as wire:
        for action in (
            ("Share",),
            ("Ask the room",),
            ("Activity", ["Be the data"]),
            ("Choices", "Tea, Coffee"),
            ("Start",),
        ):
            wire.do(wire.use(*action))
        code = re.search('room-code">(.*?)<', wire.markup)[1]
        for choice in ("Coffee", "Tea", "Coffee"):
            answer(f"{server.url}/join/{code}", choice)
        wire.do(wire.use(*first), wire.use(*a(30)))
        assert (wire.params["data"], wire.params["a"]) == ("THT", "30")
