"""The chart of a fit's first class, for `mapmle.figure`."""

from mapmle_core import classes
from mapmle_ui.charts.chart import Chart
from mapmle_ui.model_page.main_chart import of_summary
from mapmle_ui.model_page.summary import Summary
from mapmle_ui.text import escape


def chart(fit: classes.Fit) -> Chart:
    return of_summary(Summary(view=fit.view(0), axis=f"θ, the chance of {escape.plotly(fit.data.labels[0])}"))
