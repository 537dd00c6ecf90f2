"""Hypotheses: Bayes' theorem as a table, with the MLE's row and the MAP's marked."""

from mapmle_ui.text import readout
from mapmle_ui.topics.hypotheses import inputs, results, views
from mapmle_ui.topics.hypotheses.topic import TOPIC
from mapmle_ui.widgets import exports, shell

page, board = shell.start("hypotheses", "Which hypothesis?", TOPIC)
inputs.draw(page, board)
board.caption.html(readout.BAYES_RULE)
fill_tab = exports.with_numbers(page, results.quantities, results.snippet, results.numbers, inputs.pair)
shell.explore(page, board, views.scene, fill_tab=fill_tab)
