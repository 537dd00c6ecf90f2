"""A classifier, where the MAP is regularised training: a Gaussian prior is L2, a Laplace prior L1."""

from mapmle_ui.topics.classifier import inputs, results, views
from mapmle_ui.topics.classifier.topic import TOPIC
from mapmle_ui.widgets import exports, shell

page, board = shell.start("classifier", "Regularised training", TOPIC)
inputs.draw(page, board)
fill_tab = exports.with_numbers(page, results.quantities, results.snippet)
shell.explore(page, board, views.scene, inputs.sliders, fill_tab)
