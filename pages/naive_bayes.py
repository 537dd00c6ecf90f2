"""A spam filter, in which one unseen word decides everything unless there is a prior."""

from mapmle_ui.topics.naive_bayes import inputs, views
from mapmle_ui.topics.naive_bayes.topic import TOPIC
from mapmle_ui.widgets import shell

page, board = shell.start("naive_bayes", "A spam filter", TOPIC)
inputs.draw(page, board)
shell.explore(page, board, views.scene, inputs.sliders, inputs.tab(page), views.picked)
