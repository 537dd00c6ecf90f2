"""Why a prior helps and when it hurts: the exact average cost of estimating a coin's θ."""

from mapmle_core.risk.betting import bet
from mapmle_core.risk.exact import expected_loss, where_prior_hurts

__all__ = ["bet", "expected_loss", "where_prior_hurts"]
