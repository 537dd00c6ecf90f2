"""The chart of a fit, for `mapmle.figure`."""

from mapmle_core import hypotheses
from mapmle_ui.charts.chart import Chart
from mapmle_ui.topics.hypotheses.charts import bars, curves

_MOST_BARS = 20


def chart(fit: hypotheses.Fit) -> Chart:
    are_many_numbers = len(fit.names) > _MOST_BARS and all(name.isdecimal() for name in fit.names)
    return curves(fit) if are_many_numbers else bars(fit)
