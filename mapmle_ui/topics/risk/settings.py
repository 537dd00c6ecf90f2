"""The risk page's settings."""

from dataclasses import dataclass

from mapmle_core.coin import Beta
from mapmle_core.limits import MAX_PRIOR_SHAPE, MIN_SHAPE
from mapmle_core.risk.exact import LOSSES, MAX_TOSSES, Loss
from mapmle_ui.state import fields
from mapmle_ui.state.settings import Settings

VIEWS = {
    "bet": "The bet",
    "theta": "Risk against θ",
    "bias": "Bias and variance",
    "sampling": "Every outcome",
    "n": "Risk against n",
}


@dataclass(frozen=True, kw_only=True)
class RiskSettings(Settings):
    view: str = fields.choice("bet", list(VIEWS))
    a: float = fields.number(2.0, MIN_SHAPE, MAX_PRIOR_SHAPE, prior=True)
    b: float = fields.number(2.0, MIN_SHAPE, MAX_PRIOR_SHAPE, prior=True)
    theta: float = fields.number(0.5, 0, 1)
    n: int = fields.count(10, 1, MAX_TOSSES)
    loss: Loss = fields.choice("squared", LOSSES)

    @property
    def prior(self) -> Beta:
        return Beta(self.a, self.b)
