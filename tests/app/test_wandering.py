"""Seeded walks through widgets, examples, pages and mangled links."""

import os
import random
import re

import pytest

from mapmle_ui.state import links
from tests.app.driver import App
from tests.app.test_links import PAGES, fields_of, settings_of

TEXTS = [
    "",
    "HHT",
    "7 3",
    "1:30",
    "1,200",
    "0",
    "-2, 5",
    "2, 2, 2",
    "1e-9, 3e-9",
    "1e12 2e12",
    "nAn",  # Python reads it as NaN, but echoed as a name it is not mistaken for one
    "a: 1, b: 0",
    "0.5",
]
TEXTS += [
    "999999999999H 1T",
    "100000001, 100000002, 100000004",
    "x, y, x, z",
    "<b>$\\",
    "1e9",
    "0.000001",
    "a: 1",
    "n = 4, mean = -2",
    "A: 1/2\nB: 0/0\nC: 9/9",
]
NUMBERS = [
    "0",
    "1",
    "-1",
    "0.5",
    "1e-6",
    "1e9",
    "1e12",
    "1e-300",
    "0.999999999",
    "3",
    "1000",
    "nAn",
    "",
    "2,2",
    "x",
]
TABS = ["numbers", "solution", "predict", "export"]


def views(page):
    """The choices of the key `view`, from the message that refuses another."""
    (notice,) = links.decode(settings_of(page), {"view": "?"}).notices
    return re.search("one of (.*); not", notice)[1].split(", ")


def mangled(app, rng):
    params = dict(app.state.link.params)
    for key in rng.choices(sorted(fields_of(app.page)), k=2):
        params[key] = rng.choice(TEXTS if key == "data" else NUMBERS)
    if "view" in fields_of(app.page):
        params["view"] = rng.choice(views(app.page))
    params["tab"] = rng.choice(TABS)
    return f"/{app.page}?{links.as_query(params)}"


def act(app, rng):
    """Do one thing, and return any text that was typed, with its field."""
    kinds = (
        "slider",
        "selectbox",
        "segmented_control",
        "pills",
        "toggle",
        "text_input",
        "text_area",
        "button",
        "menu_button",
        "radio",
    )
    widgets = [(kind, widget) for kind in kinds for widget in app.test.get(kind) if not widget.disabled]
    kind, widget = rng.choice(
        [(kind, w) for kind, w in widgets if w.label not in ("Share", "File", "Undo", "Revision")]
    )
    if kind == "button":
        widget.click()
    elif kind == "menu_button":
        widget.click(rng.choice(widget.options))
    elif kind == "slider":
        widget.set_value(rng.choice([widget.min, widget.max]))
    elif kind == "toggle":
        widget.set_value(not widget.value)
    elif kind.startswith("text"):
        widget.set_value(text := rng.choice(TEXTS))
        return (kind, widget.label[:5], text) if widget.key.endswith("-text") else None
    elif kind == "selectbox":
        widget.select_index(rng.randrange(len(widget.options)))
    elif kind == "radio":
        widget.set_value(rng.choice(widget.options))
    else:
        choice = rng.choice(widget.options)
        widget.set_value([choice] if isinstance(widget.value, list) else choice)
    return None


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", 2))))
@pytest.mark.parametrize("page", PAGES)
def test_a_random_walk(page, seed):
    rng = random.Random(f"{page}{seed}")
    app = App(f"/{page}")
    for _ in range(20):
        print(app.link)
        roll = rng.random()
        if roll < 0.25:
            print("going to", link := mangled(app, rng))
            app.go(link)
        elif roll < 0.3:
            link, before = app.link, app.settings
            assert app.go("/").go(link).link == link and app.settings.refusals == before.refusals
        else:
            before = app.link
            typed = act(app, rng)
            app.run()
            assert not typed or app.widget(*typed[:2]).value == typed[2]
            if (
                rng.random() < 0.2
                and app.link != before
                and app.state.can_undo
                and "present=" not in app.link + before
            ):
                assert app.click("Undo").link == before
        seen = app.text + app.chart_text
        assert not re.search(r"(?<!“)\b(nan|NaN|inf)\b(?!”)", seen), seen
        if rng.random() < 0.2 and not app.state.link.left_out:
            assert App(app.link).stats == app.stats
