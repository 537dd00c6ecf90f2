"""Numbers as people write them: either decimal mark, with or without thousands marks."""

import math
import re
from decimal import Decimal

from mapmle_core import checks
from mapmle_core._parsing.typed import narrow, visible
from mapmle_core.checks import quoted
from mapmle_core.reading import Ambiguous
from mapmle_core.results import InputError

LONGEST_NUMBER = 400  # So many characters hold any double written out in full.

_EXPONENT = r"(?:[eE][+-]?\d+)?"
_GROUP = {".": r"[,'’ \u00a0\u202f\u2009]", ",": r"[.'’ \u00a0\u202f\u2009]"}
_LAKHS = {".": r"|[1-9]\d?(?:,\d\d)+,\d{3}", ",": ""}  # India groups digits as in 1,53,531.
_FORMS = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+{_LAKHS[mark]})(?:[{mark}]\d*)?"
        rf"|[{mark}]\d+){_EXPONENT}"
    )
    for mark, group in _GROUP.items()
}
_GROUP_MARKS = {mark: re.compile(group) for mark, group in _GROUP.items()}
_SHAPE = str.maketrans("23456789", "11111111")
_MARKED = re.compile(r"(?<![\d.,])\d*[.,][\d.,]*\d")


def with_mark(text: str, mark: str) -> float | None:
    """The number that `text` is when `mark` is the decimal mark, or None if it is none."""
    if not _FORMS[mark].fullmatch(text):
        return None
    try:
        return float(_GROUP_MARKS[mark].sub("", text).replace(",", "."))
    except ValueError:
        return None


def to_float(text: str, mark: str = ".") -> float | None:
    """The number in `text`. `mark` decides forms like 1,200; a form with one reading gets that one."""
    text = narrow(text)
    value = with_mark(text, mark)
    return with_mark(text, "," if mark == "." else ".") if value is None else value


def typed_number(text: str) -> float:
    """The one number typed in a field. A comma before exactly three digits marks thousands.

    >>> [typed_number(text) for text in ("2.5", "2,5", "1,000", "1e-6", "−3", "95%", "3/8")]
    [2.5, 2.5, 1000.0, 1e-06, -3.0, 0.95, 0.375]
    """
    cleaned = narrow(visible(text)).strip()
    top, slash, bottom = cleaned.removesuffix("%").partition("/")
    value, divisor = to_float(top.strip()), to_float(bottom.strip()) if slash else 1
    if value is None or divisor is None:
        raise InputError(f"{quoted(text)} is not a number. Write one such as 2.5, 1,000, 95% or 3/8.")
    if divisor == 0:
        raise InputError(f"{quoted(text)} divides by zero.")
    if not math.isfinite(value / divisor):
        raise InputError(f"{quoted(text)} is too large to compute with.")
    # Moving the decimal point makes 1.1% the same float as 0.011, which dividing by 100 would not.
    return float(Decimal(repr(value / divisor)).scaleb(-2)) if cleaned.endswith("%") else value / divisor


def decimal_mark(cells: str, *, point_is_usual: bool) -> str | None:
    """The decimal mark that these NUL-separated cells show; None if they show none and a point will do.

    Raises `Ambiguous` if some number depends on the mark and the others do not settle it.
    """
    proven: set[str] = set()
    doubtful: set[str] = set()
    # A million numbers have only a few shapes, so each shape is checked once.
    shapes = cells.translate(_SHAPE)
    for shape in set(shapes.split("\0")):
        is_numeric = shape.lstrip(" +-−")[:1] in "01.," and len(shape) <= LONGEST_NUMBER
        for number in _MARKED.findall(shape) if is_numeric else ():
            marks = [mark for mark in ".," if _FORMS[mark].fullmatch(number)]
            if len(marks) == 2:
                doubtful.add(number)
            else:
                proven.update(marks)
    if len(proven) == 1:
        return proven.pop()
    if point_is_usual and not proven:
        doubtful = {number for number in doubtful if "," in number}
    if not doubtful:
        return None
    number = next(cells[m.start() : m.end()] for m in _MARKED.finditer(shapes) if m[0] in doubtful)
    raise ambiguous_mark(number, f"{with_mark(number, '.'):.15g}", f"{with_mark(number, ','):.15g}")


def ambiguous_mark(text: str, with_point: str, with_comma: str) -> Ambiguous:
    return Ambiguous(
        f"{quoted(text)} could mean {with_point} or, with a decimal comma, {with_comma}. "
        "Choose the decimal mark.",
        "decimal",
        {".": f"decimal point: {with_point}", ",": f"decimal comma: {with_comma}"},
        "Decimal mark",
    )


def to_count(name: str, text: str) -> int:
    """A whole number of things. Counts have no decimals, so the comma in 1,200 marks thousands."""
    value = to_float(text)
    if value is None:
        raise InputError(f"{name} must be a whole number, not {quoted(text)}.")
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        raise InputError(
            f"{name} must be a whole number, not {quoted(text)}. "
            f"If the point marks thousands, write {text.replace('.', '')}."
        )
    return checks.count(name, value)
