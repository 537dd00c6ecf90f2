"""Seeded walks through widgets, examples, pages and mangled links."""

import os
import random
import re
from importlib import import_module

import pytest

from mapmle_ui.state import links
from tests.app.driver import ROOT, App
from tests.app.test_links import PAGES, fields_of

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


def settings(page):
    return import_module(f"mapmle_ui.topics.{page}.settings")


def mangled(app, rng):
    params = dict(app.state.link.params)
    for key in rng.choices(sorted(fields_of(app.page)), k=2):
        params[key] = rng.choice(TEXTS if key == "data" else NUMBERS)
    params |= {"view": rng.choice(list(settings(app.page).VIEWS)), "tab": rng.choice(TABS)}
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
    )
    widgets = [(kind, widget) for kind in kinds for widget in app.test.get(kind) if not widget.disabled]
    kind, widget = rng.choice([(kind, w) for kind, w in widgets if w.label not in ("Share", "File")])
    if kind == "button":
        widget.click()
    elif kind == "slider":
        widget.set_value(rng.choice([widget.min, widget.max]))
    elif kind == "toggle":
        widget.set_value(not widget.value)
    elif kind.startswith("text"):
        widget.set_value(text := rng.choice(TEXTS))
        return (kind, widget.label[:5], text) if widget.key.endswith("-text") else None
    elif kind == "selectbox":
        widget.select_index(rng.randrange(len(widget.options)))
    else:
        choice = rng.choice(widget.options)
        widget.set_value([choice] if isinstance(widget.value, list) else choice)
    return None


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", 2))))
@pytest.mark.parametrize("page", [page for page in PAGES if (ROOT / "mapmle_ui" / "topics" / page).is_dir()])
def test_a_random_walk(page, seed):
    rng = random.Random(f"{page}{seed}")
    examples = getattr(settings(page), "EXAMPLES", {"": ""})
    app = App(f"/{page}")
    for _ in range(20):
        print(app.link)
        roll = rng.random()
        if roll < 0.25:
            print("going to", link := mangled(app, rng))
            app.go(link)
        elif roll < 0.32:
            app.go(f"/{page}?{rng.choice(list(examples.values()))}")
        elif roll < 0.37:
            link, values = app.link, app.state.values
            assert app.go("/").go(link).state.values.get("text") == values.get("text")
        else:
            typed = act(app, rng)
            app.run()
            assert not typed or app.widget(*typed[:2]).value == typed[2]
        seen = app.text + app.chart_text
        assert not re.search(r"(?<!“)\b(nan|NaN|inf)\b(?!”)", seen), seen
        if rng.random() < 0.2 and not app.state.link.left_out:
            assert App(app.link).stats == app.stats
