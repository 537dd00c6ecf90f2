"""Read a CSV, TSV, text or xlsx file into a table of text cells, saying what was passed over."""

from mapmle_core.tables.column import Column
from mapmle_core.tables.delimited import SEPARATORS
from mapmle_core.tables.files import read
from mapmle_core.tables.table import Table

__all__ = ["SEPARATORS", "Column", "Table", "read"]
