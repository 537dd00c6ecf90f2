"""Several groups, each with its own parameter: which is higher, and what prior they share."""

from mapmle_core.groups.column import from_table
from mapmle_core.groups.compare import chance_greater
from mapmle_core.groups.decision import expected_loss
from mapmle_core.groups.learn import learn_prior

__all__ = ["chance_greater", "expected_loss", "from_table", "learn_prior"]
