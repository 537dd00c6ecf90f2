"""Class counts: the probability of each class, with a Dirichlet prior."""

from mapmle_core.classes.column import from_column, from_table
from mapmle_core.classes.data import Counts
from mapmle_core.classes.model import Dirichlet, Fit, fit
from mapmle_core.classes.text import parse

__all__ = ["Counts", "Dirichlet", "Fit", "fit", "from_column", "from_table", "parse"]
