"""Risk: what the MLE and the MAP cost, in one bet and on average over all the data that could arrive."""

from mapmle_ui.topics.risk import inputs, results, views
from mapmle_ui.topics.risk.topic import TOPIC
from mapmle_ui.widgets import exports, shell

page, board = shell.start("risk", "Does a prior help?", TOPIC)
inputs.draw(page, board)
fill_tab = exports.with_numbers(page, results.quantities, results.snippet)
shell.explore(page, board, views.scene, inputs.sliders, fill_tab)
