"""Slow results are computed once, for exactly those who have the same inputs, in bounded memory."""

import threading
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import numpy as np
import pytest

from mapmle_core import InputError, classes, classifier, coin, durations, hypotheses, rates
from mapmle_ui.state import memo
from mapmle_ui.state.fingerprints import fingerprint
from tests.app.driver import App


def test_a_class_waits_for_the_first_visitor_and_a_bystander_does_not():
    begun, may_finish, calls = threading.Event(), threading.Event(), []

    @memo.remembered
    def square(number):
        calls.append(number)
        if number == 7:
            begun.set()
            assert may_finish.wait(30)
        return number**2

    with ThreadPoolExecutor(30) as pool:
        class_ = [pool.submit(square, 7) for _ in range(30)]
        assert begun.wait(30) and square(3) == 9
        may_finish.set()
        assert [each.result() for each in class_] == [49] * 30
    assert calls == [7, 3]


def test_a_failure_is_not_kept():
    compute = mock.Mock(side_effect=[InputError("Interrupted."), 5])
    with pytest.raises(InputError):
        memo.once("failing", (), compute)
    assert memo.once("failing", (), compute) == memo.once("failing", (), compute) == 5


@pytest.mark.parametrize(
    "parse, text, reordered",
    [
        (coin.parse, "HHT", "HTH"),
        (classes.parse, "cat, dog, cat", "cat, cat, dog"),
        (rates.parse, "6, 2, 1", "1, 2, 6"),
        (durations.parse, "1, 2, 6", "6, 2, 1"),
        (lambda text: coin.parse(text * 9_000), "HT", "TH"),
        (lambda text: classifier.examples([1, 2, 3], list(text)), "aab", "aba"),
    ],
)
def test_only_the_same_data_in_the_same_order_share_a_fingerprint(parse, text, reordered):
    # Each is freed at once, so the next may well take its id.
    first, second, third = (fingerprint(parse(each)) for each in (text, reordered, text))
    assert first == third != second


def test_a_fingerprint_ignores_what_a_value_has_cached():
    fit = hypotheses.fit(("a", "b"), (1, 3), (0.5, 0.5))
    before = fingerprint(fit)
    assert fit.posterior == (0.25, 0.75) and fingerprint(fit) == before


@pytest.mark.parametrize(
    "wrap", [lambda array: array[:1], lambda array: lambda: array], ids=["view", "closure"]
)
def test_memory_is_bounded_however_a_result_holds_it(wrap, request):
    tracemalloc.start()
    for number in range(100):
        memo.once(request.node.name, number, lambda: wrap(np.zeros(2**17)))  # 1 MB each
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert memo.CACHE_BYTES / 2 < kept < 1.05 * memo.CACHE_BYTES


def test_a_large_result_lasts_only_while_its_visitor_does():
    compute = mock.Mock(side_effect=lambda: np.zeros(memo.LARGE_BYTES // 4))
    with memo.borrowed({}):
        result = weakref.ref(memo.once("large", (), compute))
        assert memo.once("large", (), compute) is result() and compute.call_count == 1
    assert result() is None


def test_a_second_visitor_trains_nothing():
    link = "/classifier?model=network&n=12&seed=90210"
    with mock.patch.object(classifier, "train_network", wraps=classifier.train_network) as train:
        assert App(link).stats == App(link).stats != {}
    assert train.call_count == 2  # With the prior, and without.
