"""How classes and the two estimates are drawn."""

from mapmle_core.classifier.data import Examples
from mapmle_ui.charts import style
from mapmle_ui.charts.style import Style
from mapmle_ui.text import escape

ESTIMATES = {"MLE": style.LIKELIHOOD, "MAP": style.POSTERIOR}
# None of these shapes stands for an estimate elsewhere, and each tells its class without the colour.
CLASSES = (
    Style((222, 58, 86), symbol="cross"),
    Style((22, 172, 204), symbol="triangle-down"),
    Style((196, 166, 0), symbol="star"),
    Style((124, 96, 232), symbol="hourglass"),
    Style((134, 142, 153), symbol="pentagon"),
)


def class_names(data: Examples) -> list[str]:
    """As chart markup."""
    return [escape.plotly(str(label)) for label in data.labels]
