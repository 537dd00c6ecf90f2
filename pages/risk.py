"""Risk: what the MLE and the MAP cost, in one bet and on average over all the data that could arrive."""

from mapmle_ui.charts import live
from mapmle_ui.topics.risk import inputs, results, views
from mapmle_ui.topics.risk.settings import RiskSettings
from mapmle_ui.widgets import exports, shell

page, board = shell.start("risk", "Does a prior help?", RiskSettings)
inputs.draw(page, board)
fill_tab = exports.with_numbers(page, results.table, results.snippet)


@shell.live(page, board)
def explore() -> None:
    with board.sliders:
        inputs.sliders(page)
    with board.stage:
        live.show(page, views.scene)
    fill_tab()
