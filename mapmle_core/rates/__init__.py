"""Events in time: how often they happen, with a Gamma prior."""

from mapmle_core._distributions.gamma import Gamma
from mapmle_core.rates.column import from_table
from mapmle_core.rates.data import Events
from mapmle_core.rates.model import Fit, fit
from mapmle_core.rates.text import parse

__all__ = ["Events", "Fit", "Gamma", "fit", "from_table", "parse"]
