"""Whatever is typed, a reader gives data or an InputError. The texts are made of pieces that mean something to it."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapmle_core import InputError, durations, rates
from mapmle_core.groups import text as groups_text
from mapmle_core.rates import text as rates_text
from mapmle_ui.lesson import file as lesson_file
from mapmle_ui.state import links
from mapmle_ui.topics.coin.settings import CoinSettings
from mapmle_ui.topics.compare import link as groups_link
from mapmle_ui.topics.compare import results as compare_results
from mapmle_ui.topics.compare.settings import CompareSettings
from mapmle_ui.topics.hypotheses import views as hypotheses_views
from mapmle_ui.topics.hypotheses.settings import HypothesesSettings

NUMBERS = ["0", "1", "2", "7", "48", "1,000", "0.5", "1e-9", "1e400", "999999999999", "-3", "３", "²", "nan"]
MARKS = [" ", ", ", ",", ";", "\n", "\t", ":", ": ", "/", "+", "%", '"', "\\", "=", "-", "\u200b", "\0"]
MANY = settings(max_examples=400)


def texts(*words):
    return st.lists(st.sampled_from([*NUMBERS, *MARKS, *words]), max_size=12).map("".join)


def lines(*words):
    return st.lists(
        st.tuples(st.sampled_from(["A: ", "B: ", "c,d:", "B\t", ""]), texts(*words)), max_size=4
    ).map(lambda pairs: "\n".join(name + data[:9] for name, data in pairs))


@MANY
@given(texts(" in ", " days", "waits:", "counts:", " events"))
def test_rates_that_are_read_can_be_written_and_read_again(text):
    with suppress(InputError):
        events = rates.parse(text)
        written = rates_text.as_text(events)
        try:
            assert rates.parse(written) == events
        except InputError:
            pytest.fail(f"{written!r} was refused")


@MANY
@given(lines(" of ", " in ", "h", " min", "H", "waits:"), st.sampled_from(["outcomes", "rates", "durations"]))
def test_groups_that_are_read_survive_their_link(text, kind):
    try:
        groups = groups_text.read_text(text, kind).data
    except InputError:
        return
    again = groups_link.read(groups_link.write(groups)[0].text)
    assert (again.names, again.members) == (groups.names, groups.members)
    with suppress(InputError):
        assert "nan%" not in compare_results.scene(CompareSettings(data=groups)).readout


@MANY
@given(texts("n = ", "mean = ", ", sd = ", " and ", " min", "x̄="))
def test_a_summary(text):
    with suppress(InputError):
        assert durations.parse(f"n = 4, mean = {text}").n == 4


CELLS = st.lists(st.sampled_from([*NUMBERS, "1/3", "90%", "", "1 to 30", "1/0", "x"]), max_size=4).map(
    ",".join
)


@MANY
@given(st.sampled_from(["typed", "coins", "numbered"]), CELLS, CELLS, texts("H", "T", " of "))
def test_a_table_of_hypotheses_sums_to_one(source, prior, other, data):
    keys = {"source": source, "prior": prior, "flips": data, "seen": data}
    page = links.decode(HypothesesSettings, keys | dict.fromkeys(("likelihood", "biases", "sizes"), other))
    with suppress(InputError):
        hypotheses_views.scene(page)
        assert sum(page.fit.prior) == pytest.approx(1)


@MANY
@given(CELLS, CELLS, st.sampled_from(["", "HHT", "999999999999H", "3H,999999999T"]))
def test_a_drawn_prior_has_its_mean_in_range(inner, heights, data):
    keys = {"prior": "drawn", "positions": f"0,{inner},1", "heights": f"1,{heights},0", "data": data}
    with suppress(InputError):
        fit = links.decode(CoinSettings, keys).fit
        assert 0 <= fit.mean <= 1 and fit.credible()


LESSON_PIECES = [
    "# T\n",
    "## S\n",
    "Screen: /coin?a=2\n",
    "Screen: ",
    "http://[x",
    "/../x",
    "Question: ",
    "Answer: ",
]


@MANY
@given(texts(*LESSON_PIECES, *LESSON_PIECES[:3], "Check: map\n", "Name: a\n", "Shows: ", "{map}", "$", "\r"))
def test_a_lesson_that_is_read_survives_its_link(text):
    try:
        lesson = lesson_file.validate(lesson_file.parse(f"## S\nScreen: /coin\nQuestion: Q{text}"))
    except InputError:
        return
    again = lesson_file.unpack(lesson_file.pack(lesson))
    assert [(step.page, step.question, step.answer) for step in again.steps] == [
        (step.page, step.question, step.answer) for step in lesson.steps
    ]
