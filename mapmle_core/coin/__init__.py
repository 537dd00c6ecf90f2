"""Coin flips: the chance of heads, with a Beta prior, a mixture of Betas, or a drawn prior."""

from mapmle_core._distributions.beta import Beta
from mapmle_core._distributions.beta_mixture import BetaMixture
from mapmle_core._distributions.drawn import Drawn
from mapmle_core.coin.column import from_column, from_table
from mapmle_core.coin.data import Flips
from mapmle_core.coin.model import Fit, fit
from mapmle_core.coin.text import parse

__all__ = ["Beta", "BetaMixture", "Drawn", "Fit", "Flips", "fit", "from_column", "from_table", "parse"]
