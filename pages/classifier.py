"""A classifier, where the MAP is regularised training: a Gaussian prior is L2, a Laplace prior L1."""

from mapmle_ui.charts import live
from mapmle_ui.topics.classifier import fits, inputs, results, views
from mapmle_ui.topics.classifier.settings import ClassifierSettings
from mapmle_ui.widgets import exports, shell

page, board = shell.start("classifier", "Regularised training", ClassifierSettings)
inputs.draw(page, board)
fill_tab = exports.with_numbers(page, results.table, results.snippet)


@shell.live(page, board)
def explore() -> None:
    with board.sliders:
        inputs.sliders(page)
        fits.prepare(page.settings)
    with board.stage:
        live.show(page, views.scene)
    fill_tab()
