"""Values are worked by hand from docs/maths.md."""

import pytest

from mapmle_core import InputError
from mapmle_ui.state import links
from mapmle_ui.text.quantities import by_label
from mapmle_ui.topics.hypotheses import results
from mapmle_ui.topics.hypotheses.inputs import EXAMPLES, next_prior
from mapmle_ui.topics.hypotheses.settings import HypothesesSettings, numbers_in
from tests.app.driver import App


def opened(query):
    return links.decode(HypothesesSettings, links.parse_query(query))


def test_the_medical_test_and_a_second_one():
    app = App("/hypotheses?names=ill,well&prior=1,99&likelihood=0.9,0.05")
    assert app.stats == {"MLE": "ill", "MAP": "well", "Evidence": "0.0585", "Bayes factor": "18"}
    assert app.click("Use the posterior").settings.prior == ("2/13", "11/13") and "no data" in app.text
    app.set("text_input", "Likelihood, row 1", "90%").set("text_input", "Likelihood, row 2", "1/20")
    assert "36/47" in app.text and app.stats["MAP"] == "ill" and App(app.link).stats == app.stats
    assert app.set("selectbox", "Bayes factor of", "well").stats["Bayes factor"] == "0.0556"


def test_a_bad_cell_stays_with_its_message_through_a_link():
    app = App("/hypotheses").click("Add a row").set("text_input", "Hypothesis, row 3", "<b>a, \\")
    app = App(app.link)
    assert app.settings.names[2] == "<b>a, \\" and "is missing" in app.chart_text and not app.stats
    assert app.click("Remove row 3").stats["MAP"] == "well"


def test_part_of_a_table_borrows_no_prior():
    assert opened("names=a,b&likelihood=0.2,0.6").fit.posterior == pytest.approx((0.25, 0.75))


def test_each_source_keeps_its_own_prior():
    app = App("/hypotheses").set("selectbox", "Likelihoods", "numbered")
    assert "4/9" in app.text and "2/9" in app.text
    assert app.set("selectbox", "Likelihoods", "typed").settings.prior == ("1%", "99%")


def test_a_range_takes_its_posterior_as_the_next_prior():
    later = next_prior(opened(EXAMPLES["How many trains?"]))
    later = opened(f"{links.encode(later).query}&seen=30,90")
    assert results.mean(later) == pytest.approx(164.3, abs=0.05)  # Think Bayes prints 164.3.


def test_ten_thousand_rows_are_curves_and_more_are_refused():
    app = App("/hypotheses?source=numbered&sizes=1-10000&seen=6001")
    points = {trace["name"]: len(trace["x"]) for trace in app.charts[0]["data"]}
    assert "MAP 6001" in app.chart_text and points["Posterior"] > 100 and max(points.values()) < 500
    assert "at most 10,000" in app.set("text_input", "N, or a range", "1 to 999999999999").chart_text


@pytest.mark.parametrize("text", ["1,200", "1,200, 30", "5 1,200"])
def test_a_comma_that_could_mark_thousands_is_refused(text):
    with pytest.raises(InputError, match="thousands"):
        numbers_in(text)


@pytest.mark.parametrize("query", [*EXAMPLES.values(), "source=numbered&sizes=4,6-99&earlier=5&seen=7"])
def test_the_program_gives_the_pages_numbers(query):
    settings, names = opened(query), {}
    exec("\n".join(results.snippet(settings)), names)
    assert names["fit"].posterior == pytest.approx(settings.fit.posterior)
    assert names["fit"].evidence == pytest.approx(by_label(results.quantities(settings))["Evidence"])
