"""What sort of thing a cell holds."""

import re

from mapmle_core._parsing.labels import why_missing
from mapmle_core._parsing.spans import to_duration
from mapmle_core._parsing.timestamps import to_moment

BLANK, MISSING, NUMBER, DATE, TEXT = "blank", "missing", "number", "date", "text"

_DATE = re.compile(r"\d{1,4}[-/.](?:\d\d?|[a-z]{3})[-/.]\d{1,4}(?!\d)|\d\d?:\d\d(?::\d\d)? ?[ap]m", re.I)


def kind(cell: str) -> str:
    """One of the five kinds. Lengths of time, percentages and prices are numbers too."""
    cell = cell.strip()
    if why_missing(cell):
        return MISSING if cell else BLANK
    if _DATE.match(cell) or (len(cell) > 10 and " " in cell and to_moment(cell, day_first=True)):
        return DATE
    return TEXT if to_duration(cell.strip("%$€£ "), "h", "h:mm") is None else NUMBER
