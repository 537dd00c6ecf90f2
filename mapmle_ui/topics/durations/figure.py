"""The chart of a fit, for `mapmle.figure`."""

from mapmle_core import durations
from mapmle_ui.charts.chart import Chart
from mapmle_ui.model_page.main_chart import of_summary
from mapmle_ui.model_page.summary import Summary, from_logs


def chart(fit: durations.Fit) -> Chart:
    if fit.family == "normal":
        return of_summary(Summary(view=fit.view(), axis="μ, the mean"))
    return of_summary(Summary(view=fit.view(), axis="The typical value, exp(μ)", as_quantity=from_logs))
