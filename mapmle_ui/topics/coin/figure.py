"""The chart of a fit, for `mapmle.figure`."""

from mapmle_core import coin
from mapmle_ui.charts.chart import Chart
from mapmle_ui.model_page.main_chart import of_summary
from mapmle_ui.model_page.summary import Summary


def chart(fit: coin.Fit) -> Chart:
    return of_summary(Summary(view=fit.view(), axis="θ, the chance of heads"))
