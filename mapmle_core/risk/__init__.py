"""Why a prior helps and when it hurts: the exact average cost of estimating a coin's θ.

`__all__` is the public part. The other names serve the risk page.
"""

from mapmle_core.risk.betting import bet
from mapmle_core.risk.exact import ESTIMATORS as ESTIMATORS
from mapmle_core.risk.exact import LOSSES as LOSSES
from mapmle_core.risk.exact import MAX_TOSSES as MAX_TOSSES
from mapmle_core.risk.exact import against_n as against_n
from mapmle_core.risk.exact import against_theta as against_theta
from mapmle_core.risk.exact import best_possible as best_possible
from mapmle_core.risk.exact import bias_and_variance as bias_and_variance
from mapmle_core.risk.exact import expected_loss, where_prior_hurts
from mapmle_core.risk.outcomes import log_chance_mle_is_certain as log_chance_mle_is_certain
from mapmle_core.risk.outcomes import sampling_distribution as sampling_distribution

__all__ = ["bet", "expected_loss", "where_prior_hurts"]
