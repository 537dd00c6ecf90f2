"""The risk page's link keys, and the names and looks of the estimators."""

from mapmle_core import risk
from mapmle_core.coin import Beta
from mapmle_core.limits import MAX_PRIOR_SHAPE, MIN_SHAPE
from mapmle_core.risk.exact import Estimator
from mapmle_ui.charts import style
from mapmle_ui.state import fields
from mapmle_ui.state.page import State

VIEWS = {
    "bet": "The bet",
    "theta": "Risk against θ",
    "bias": "Bias and variance",
    "sampling": "Every outcome",
    "n": "Risk against n",
}
LOSSES = {"squared": "Squared error", "cross-entropy": "Cross-entropy"}
NAMES: dict[Estimator, str] = {"mle": "MLE", "map": "MAP", "mean": "Posterior mean"}
LOOKS: dict[Estimator, style.Style] = {"mle": style.LIKELIHOOD, "map": style.POSTERIOR, "mean": style.MEAN}
SIZES = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 200, 500, 1_000, 2_000, 5_000, 10_000)
PRIORS = {
    "Flat": (1.0, 1.0),
    "Jeffreys": (0.5, 0.5),
    "Add-one": (2.0, 2.0),
    "Probably fair": (20.0, 20.0),
}

FIELDS = {
    "view": fields.choice("bet", list(VIEWS)),
    "a": fields.number(2.0, MIN_SHAPE, MAX_PRIOR_SHAPE, prior=True),
    "b": fields.number(2.0, MIN_SHAPE, MAX_PRIOR_SHAPE, prior=True),
    "theta": fields.number(0.5, 0, 1),
    "n": fields.count(10, 1, risk.exact.MAX_TOSSES),
    "loss": fields.choice("squared", risk.exact.LOSSES),
}


def prior(state: State) -> Beta:
    return Beta(state["a"], state["b"])


def view(state: State) -> str:
    """Only the bet and the risk against θ have a form without answers."""
    return "theta" if state.hidden and state["view"] != "bet" else str(state["view"])
