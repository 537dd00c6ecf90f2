"""Risk: what the MLE and the MAP cost, in one bet and on average over all the data that could arrive."""

from mapmle_ui.topics.risk import inputs, results, views
from mapmle_ui.topics.risk.settings import RiskSettings
from mapmle_ui.widgets import exports, shell

page, board = shell.start("risk", "Does a prior help?", RiskSettings)
inputs.draw(page, board)
fill_tab = exports.with_numbers(page, results.table, results.snippet)
shell.explore(page, board, views.scene, inputs.sliders, fill_tab)
