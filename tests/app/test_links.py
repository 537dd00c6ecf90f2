from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mapmle_core.classes import Counts
from mapmle_core.coin import Flips
from mapmle_core.durations import Durations
from mapmle_ui.routes import page_names
from mapmle_ui.state import links
from mapmle_ui.widgets import share
from tests.app.driver import App

PAGES = [page for page in page_names() if page != "home"]
labels = st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=8).map(str.strip).filter(bool)
shapes = st.floats(1e-6, 1e9)


@cache
def fields_of(page):
    return App(f"/{page}").state.fields


def round_trip(page, **changes):
    fields = fields_of(page)
    values = links.decode(fields, {})[0] | changes
    query = links.as_query(links.encode(fields, values).params)
    back, problems = links.decode(fields, links.parse_query(query))
    assert (problems, {key: back[key] for key in changes}) == ([], changes)
    return back


@given(st.text("HT", max_size=50), shapes, shapes)
def test_a_coin_link_round_trips(flips, a, b):
    assert round_trip("coin", data=Flips.from_sequence(flips), a=a, b=b)["data"].sequence == flips


@given(st.lists(st.floats(1e-9, 1e12), max_size=20), st.floats(-1e12, 1e12))
def test_a_durations_link_round_trips(values, mean):
    round_trip("durations", data=Durations.from_values(values), mean=mean)


@given(st.dictionaries(labels, st.integers(0, 10**12), max_size=6), st.lists(shapes, min_size=1, max_size=6))
def test_a_classes_link_round_trips(counts, alpha):
    round_trip("classes", data=Counts(tuple(counts), tuple(counts.values())), alpha=tuple(alpha))


def test_numeric_labels_keep_their_order():
    assert round_trip("classes", data=Counts(("5", "2"), (1, 2), (1, 0, 1)))["data"].sequence == (1, 0, 1)


@pytest.mark.parametrize("page", PAGES)
@given(data=st.data())
def test_any_value_is_used_or_named(page, data):
    fields = fields_of(page)
    key = data.draw(st.sampled_from(sorted(fields)))
    text = data.draw(st.text() | st.text("0123456789.,:;-+eEHT\\") | st.text().map("stats:".__add__))
    values, problems = links.decode(fields, {key: text})
    assert all(f"“{key}”" in problem for problem in problems)
    assert links.encode(fields, values).params["v"] == "1"


# These links were released. They must give these results for ever.
FROZEN = {
    "/coin?data=140H,110T&prior=beta&a=20&b=20&view=density&interval=equal-tailed&mass=0.9&v=1": [
        "0.560",
        "0.552",
    ],
    "/durations?data=1.3,1.2,1.4&unit=h&family=normal&prior=free-sigma&mean=1.5&sd=0.1&view=curves"
    "&interval=hdi&mass=0.95&v=1": ["1.300", "1.345", "0.0932"],
    "/classes?data=cat:5,dog:2,bird:0&alpha=20,2,2&class=dog&view=all&interval=hdi&mass=0.95&v=1": [
        "0.286",
        "0.107",
    ],
    "/risk?view=theta&a=2&b=2&theta=0.5&n=10&loss=squared&v=1": ["0.0250", "0.0174", "0.138", "0.862"],
    # Held-out and training losses of scikit-learn's fits to the same toy set.
    "/classifier?shape=overlapping&classes=3&n=20&seed=3&model=linear&prior=gaussian&width=1&view=regions"
    "&v=1": ["0.732", "0.528", "1.011", "0.466"],
    # Likelihoods 3/64, 8/64 and 9/64, so the evidence is 20/192 and the largest posterior 9/20.
    "/foundations?view=bayes&flips=HHT&prior=equal&v=1": ["5/48", "9/20"],
}


@pytest.mark.parametrize("link", FROZEN)
def test_a_released_link_still_gives_its_results(link):
    app = App(link)
    assert not app.messages and [number for number in FROZEN[link] if number not in app.text] == []


def test_every_page_has_a_frozen_link():
    assert {link[1:].partition("?")[0] for link in FROZEN} == set(PAGES)


def test_a_refused_value_names_its_stand_in():
    assert "The page uses 2 instead" in App("/coin?a=-1").messages


def test_a_newer_version_and_an_unknown_key_are_named():
    messages = App("/coin?v=2&alpha=3&utm_source=mail").messages
    assert "“v”" in messages and "“alpha”" in messages and "utm" not in messages


@pytest.mark.parametrize(
    "host, local",
    [("localhost:8501", True), ("127.0.0.1", True), ("[::1]:80", True), ("maths.example.org", False)],
)
def test_which_addresses_others_cannot_open(host, local):
    assert share.is_local(f"http://{host}/coin") is local
