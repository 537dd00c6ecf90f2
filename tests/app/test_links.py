from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mapmle_core.classes import Counts
from mapmle_core.coin import Flips
from mapmle_core.durations import Durations
from mapmle_core.rates import Events
from mapmle_ui.routes import page_names
from mapmle_ui.state import fields, links
from mapmle_ui.widgets import share
from tests.app.driver import App

PAGES = [page for page in page_names() if page not in ("home", "lesson")]
labels = st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=8).map(str.strip).filter(bool)
shapes = st.floats(1e-6, 1e9)


@cache
def settings_of(page):
    return type(App(f"/{page}").settings)


def fields_of(page):
    """The page's fields, by their keys in a link."""
    return {field.key: field for field in fields.of(settings_of(page)).values()}


def round_trip(page, **changes):
    query = links.encode(settings_of(page)(**changes)).query
    back = links.decode(settings_of(page), links.parse_query(query))
    assert (back.notices, {name: getattr(back, name) for name in changes}) == ((), changes)
    return back


@given(st.text("HT", max_size=50), shapes, shapes)
def test_a_coin_link_round_trips(flips, a, b):
    assert round_trip("coin", data=Flips.from_sequence(flips), a=a, b=b).data.sequence == flips


@given(st.lists(st.floats(1e-9, 1e12), max_size=20), st.floats(-1e12, 1e12))
def test_a_durations_link_round_trips(values, mean):
    round_trip("durations", data=Durations.from_values(values), mean=mean)


@given(st.dictionaries(labels, st.integers(0, 10**12), max_size=6), st.lists(shapes, min_size=1, max_size=6))
def test_a_classes_link_round_trips(counts, alpha):
    round_trip("classes", data=Counts(tuple(counts), tuple(counts.values())), alpha=tuple(alpha))


@given(
    st.lists(st.tuples(st.integers(0, 1), st.floats(1e-6, 1e6)), max_size=8),
    st.sampled_from(["counts", "waits"]),
)
def test_a_rates_link_round_trips(entries, kind):
    events = Events.from_entries(entries, kind)
    assert round_trip("rates", data=events).data.kind == kind


def test_numeric_labels_keep_their_order():
    assert round_trip("classes", data=Counts(("5", "2"), (1, 2), (1, 0, 1))).data.sequence == (1, 0, 1)


@pytest.mark.parametrize("page", PAGES)
@given(data=st.data())
def test_any_value_is_used_or_named(page, data):
    key = data.draw(st.sampled_from(sorted(fields_of(page))))
    text = data.draw(st.text() | st.text("0123456789.,:;-+eEHT\\") | st.text().map("stats:".__add__))
    settings = links.decode(settings_of(page), {key: text})
    assert [notice for notice in settings.notices if f"“{key}”" not in notice] == []
    assert links.encode(settings).params["v"] == "1"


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


def test_an_address_that_arrives_after_back_has_left_its_page_is_not_read():
    app = App("/classes").go("/coin").click("\\+H")
    late = dict(app.state.address)
    app.go("/classes")
    app.test.query_params = late
    assert not app.run().messages and app.stats["MLE"] == "0.714" and not app.test.query_params
