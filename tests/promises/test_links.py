"""Links of versions 1.0.0 and 1.1.0 give the results that they gave then."""

import pytest

from tests.promises import adapter, records
from tests.promises.records import keys_of, page_of

KEYS = records.load("keys.json")
DRAWS = records.load("draws.json")
LINKS = {
    link: record for name in (*KEYS, "steps") for link, record in records.load(f"links/{name}.json").items()
}


def having(part):
    return pytest.mark.parametrize("link", [link for link in LINKS if part in LINKS[link]], ids=str)


@pytest.mark.parametrize("page", KEYS)
def test_the_links_use_every_key_and_every_choice(page):
    used = {pair for link in (*LINKS, *DRAWS) if page_of(link) == page for pair in keys_of(link).items()}
    assert KEYS[page].keys() == {key for key, _ in used}
    assert {(key, choice) for key, choices in KEYS[page].items() for choice in choices} - used == set()


@pytest.mark.parametrize("link", LINKS)
def test_a_link_opens_without_complaint_unless_it_omits_its_data(link):
    assert bool(adapter.complaints(link)) == ("omitted" in keys_of(link)), adapter.complaints(link)


@having("results")
def test_the_results_by_name(link):
    records.assert_same_results(adapter.results(link), LINKS[link]["results"], page_of(link))


@having("screen")
def test_the_mle_and_the_map_are_each_in_their_place(link):
    shown = adapter.shown(link)
    for kind, recorded in LINKS[link]["screen"].items():
        records.assert_same_estimate(shown[kind], recorded, link)


@having("mentions")
def test_numbers_that_no_export_holds_are_on_the_page(link):
    assert records.missing_from(adapter.words(link), LINKS[link]["mentions"]) == []


@having("pinned_peak")
def test_the_posterior_of_a_pinned_prior_is_drawn(link):
    assert pytest.approx(LINKS[link]["pinned_peak"], rel=0.005) in adapter.peaks(link)


@having("shared")
def test_share_keeps_what_the_link_set(link):
    given, recorded = keys_of(link), keys_of(LINKS[link]["shared"])
    kept = {key: text for key, text in recorded.items() if key in given or key == "v"}
    if "answers" in kept:
        kept["answers"] = "hidden"  # An exercise goes out hidden, even after Reveal.
    shared = adapter.link_after(link)
    assert page_of(shared) == page_of(link)
    assert {key: keys_of(shared).get(key) for key in kept} == kept


@having("answer")
def test_a_step_hides_its_answer_and_then_gives_its_numbers(link):
    assert adapter.is_hidden(link)
    assert records.missing_from(adapter.answer(link), LINKS[link]["answer"]) == []


@pytest.mark.parametrize(
    "link", [link for link in LINKS if "question" in keys_of(link) and page_of(link) != "home"]
)
def test_an_exercise_asks_its_question_with_the_answers_hidden(link):
    assert adapter.is_hidden(link)
    assert keys_of(link)["question"] in adapter.words(link)


@pytest.mark.parametrize("link", DRAWS)
def test_a_seed_draws_the_same_data(link):
    document = adapter.drawn(link, 1, 10)
    assert document["settings"]["data"] == DRAWS[link]["data"]
    records.assert_same_results(document["results"], DRAWS[link]["results"], page_of(link))
