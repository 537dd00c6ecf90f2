"""The chart of a fit, for `mapmle.figure`."""

from mapmle_core import regression
from mapmle_ui.charts.chart import Chart
from mapmle_ui.topics.regression.plane import Plane


def chart(fit: regression.Fit) -> Chart:
    plane = Plane(fit.data)
    return plane.chart(plane.curves(fit), "The points, with the MLE's curve and the MAP's.")
