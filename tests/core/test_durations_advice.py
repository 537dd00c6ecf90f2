"""A family is recommended only if it fits better. SciPy's own fits say which does."""

from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from mapmle_core import durations, tables
from mapmle_core.durations import Durations
from mapmle_core.durations.advice import advice, only_positive

EVEN = [1, 4, 30, 200, 350, 420, 500, 560, 640, 700, 760, 820]
SKEWED = [1, 1, 2, 2, 3, 5, 8, 30]


def advised(values, family):
    return advice(Durations.from_values(values), family)


def likelier(values):
    normal = stats.norm.logpdf(values, *stats.norm.fit(values)).sum()
    lognormal = stats.lognorm.logpdf(values, *stats.lognorm.fit(values, floc=0)).sum()
    return "normal" if normal > lognormal else "lognormal"


def test_weight_on_negative_time_does_not_recommend_a_worse_fit():
    assert likelier(EVEN) == "normal"
    assert advised(EVEN, "normal").better is None and "negative time" in advised(EVEN, "normal").message
    assert advised(EVEN, "lognormal").better == "normal"


@pytest.mark.parametrize("seed", range(30))
def test_whatever_is_recommended_is_likelier(seed):
    values = np.random.default_rng(seed).gamma(0.5 + seed / 5, size=10 + 3 * seed)
    worse = "normal" if likelier(values) == "lognormal" else "lognormal"
    found = advised(values, likelier(values))
    assert found is None or found.better != worse


def test_one_zero_hides_nothing_and_can_be_left_out():
    values = [*SKEWED[:2], 0, *SKEWED[2:]]
    assert (advised(values, "normal").better, advised(values, "normal").leave_out) == ("lognormal", 1)
    assert "value 3, which is 0" in advised(values, "lognormal").message
    assert only_positive(Durations.from_values(values)).values.tolist() == SKEWED


def test_the_row_of_a_zero_is_named():
    table = tables.read(b"task,Duration\na,1:00:00\nb,0:00:00\nc,2:00:00", "log.csv")
    assert "Row 3 is 0" in durations.from_table(table).notes[0]


@pytest.mark.parametrize(
    "middle", [[5.2, 5.5, 6], [5.2, 5.3, 5.5, 6, 7], [5.1, 5.2, 5.2, 5.4, 5.7, 6, 6.5, 7.5]]
)
def test_skew_far_from_zero_gets_a_warning(middle):
    assert advised([5, 5, 5.1, *middle, 9, 13], "normal") is not None


@pytest.mark.parametrize("family", ["normal", "lognormal"])
def test_two_clusters_fit_neither_family(family):
    table = tables.read((Path(__file__).parents[1] / "samples/two-clusters.txt").read_bytes(), "a.txt")
    data = durations.from_table(table).data
    assert data.n == 30
    assert advice(data, family).message.startswith("Neither family fits")


def test_normal_samples_seldom_raise_an_alarm():
    samples = np.random.default_rng(0).normal(10, 1, size=(200, 30))
    assert sum(advised(values, "normal") is not None for values in samples) <= 4
