"""Numbers as people read them."""

import math
from collections.abc import Callable

from mapmle_core.results import Interval

Show = Callable[[float], str]
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, extra: int = 0) -> str:
    """At least three decimals and three significant digits."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if value == 0 or 1e-4 <= abs(value) < 1e13:
        decimals = 3 if value == 0 else max(3, 2 - math.floor(math.log10(abs(value)))) + extra
        return f"{value + 0.0:,.{decimals}f}".replace("-", "−")
    mantissa, power = f"{value:.{2 + extra}e}".split("e")
    return _scientific(mantissa, int(power))


def telling_apart(*values: float) -> Show:
    """A format with enough digits that no two of these values, if they differ, look the same."""
    distinct = {float(f"{value:.15g}") for value in values}
    extra = next((k for k in range(13) if len({number(v, k) for v in distinct}) == len(distinct)), 13)
    return lambda value: number(value, 0 if float(value).is_integer() else extra)


def probability(value: float) -> str:
    """Never 1.000 for a value that is not 1."""
    return telling_apart(value, 1.0)(value)


def from_log(log_value: float) -> str:
    """exp(log_value), even where that is too small for a float."""
    if log_value > -700 or log_value == -math.inf:
        return number(math.exp(min(log_value, 709)) if log_value < math.inf else math.inf)
    power, fraction = divmod(log_value / math.log(10), 1)
    if power < -1e9:  # the logarithm's own rounding now reaches the leading digits
        return f"about 10{str(int(power)).translate(_RAISED)}"
    return _scientific(f"{10**fraction:.2f}", int(power))


def plain(value: float) -> str:
    """A setting or a parameter, with no trailing zeros."""
    whole = float(value).is_integer() and abs(value) < 1e15
    return (f"{value:,.0f}" if whole else f"{value:,.{12 if abs(value) >= 1e5 else 6}g}").replace("-", "−")


def exact(value: float) -> str:
    """The shortest text that reads back as the same float."""
    return repr(float(value)).removesuffix(".0").replace("e+", "e")


def percent(share: float) -> str:
    """Never 0% or 100% for a share that is neither."""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.01 else f"{share:.0%}"


def interval(pieces: Interval, *landmarks: float) -> str:
    """Such as "0.223 to 0.882", with digits enough to tell the ends from each other and from the landmarks."""
    ends = [end for piece in pieces for end in piece]
    thirds = [
        low + (high - low) * k / 12 for low, high in pieces for k in (1, 2, 3) if math.isfinite(high - low)
    ]
    show = telling_apart(*ends, *landmarks, *(thirds if len(pieces) == 1 else ()))
    return " and ".join(f"{show(low)} to {show(high)}" for low, high in pieces)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def _scientific(mantissa: str, power: int) -> str:
    return f"{mantissa.replace('-', '−')}×10{str(power).translate(_RAISED)}"
