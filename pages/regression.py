"""Curve fitting, where least squares is the MLE and ridge is the MAP."""

from mapmle_ui.topics.regression import inputs, pointing, views
from mapmle_ui.topics.regression.topic import TOPIC
from mapmle_ui.widgets import shell

page, board = shell.start("regression", "Fitting a curve", TOPIC)
inputs.draw(page, board)
shell.explore(page, board, views.scene, inputs.sliders, inputs.tab(page), pointing.picked)
