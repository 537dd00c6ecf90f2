"""Foundations: from a sample space to Bayes' theorem, in exact fractions."""

from mapmle_ui.topics.foundations import bayes, inputs, views
from mapmle_ui.topics.foundations.topic import TOPIC
from mapmle_ui.widgets import exports, shell

page, board = shell.start("foundations", "From outcomes to Bayes", TOPIC)
inputs.draw(page, board)
if page.settings.view == "bayes":
    fill_tab = exports.with_numbers(page, bayes.quantities, bayes.snippet, bayes.numbers)
    fill_tab()
shell.explore(page, board, views.scene)
