"""A classifier, where the MAP is regularised training: a Gaussian prior is L2, a Laplace prior L1."""

from mapmle_ui.topics.classifier import inputs, results, views
from mapmle_ui.topics.classifier.settings import ClassifierSettings
from mapmle_ui.widgets import exports, shell

page, board = shell.start("classifier", "Regularised training", ClassifierSettings)
inputs.draw(page, board)
fill_tab = exports.with_numbers(page, results.table, results.snippet)
shell.explore(page, board, views.scene, inputs.sliders, fill_tab)
