"""The chart of a fit, for `mapmle.figure`: the pulls of the most telling words, between the first two classes."""

from mapmle_core import InputError, naive_bayes
from mapmle_ui.charts.chart import Chart
from mapmle_ui.topics.naive_bayes import pulls


def chart(fit: naive_bayes.Fit) -> Chart:
    if not fit.bags.vocabulary:
        raise InputError("The messages hold no words to draw.")
    words = pulls.strongest(fit, dict.fromkeys(fit.bags.vocabulary, 1), (0, 1))[: pulls.MOST_WORDS]
    return pulls.chart(fit, dict.fromkeys(words, 1), (0, 1), total=False)
