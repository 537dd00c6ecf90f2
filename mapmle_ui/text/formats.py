"""Numbers as people read them."""

import math
from collections.abc import Callable

from mapmle_core._parsing.spans import SECONDS
from mapmle_core.results import Interval

Show = Callable[[float], str]
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, extra: int = 0) -> str:
    """Three decimals below 10, and always three significant digits. `extra` adds further digits."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if value == 0 or 1e-4 <= abs(value) < 1e13:
        decimals = 3
        if value:
            power = math.floor(math.log10(abs(value)))
            decimals = max(3 if power < 1 else 0, 2 - power) + extra
        return f"{value + 0.0:,.{decimals}f}".replace("-", "−")
    mantissa, exponent = f"{value:.{2 + extra}e}".split("e")
    return _scientific(mantissa, int(exponent))


def telling_apart(*values: float, most: int = 13) -> Show:
    """A format with enough digits that values which differ look different, as far as `most` extra digits can."""
    distinct = {float(f"{value:.15g}") for value in values}
    wanted = len({number(value, most) for value in distinct})
    extra = next(k for k in range(most + 1) if len({number(value, k) for value in distinct}) >= wanted)
    return lambda value: number(value, 0 if float(value).is_integer() else extra)


def probability(value: float) -> str:
    """Never 1.000 for a value that is not 1."""
    return telling_apart(value, 1.0)(value)


def from_log(log_value: float) -> str:
    """exp(log_value), even where that is too small or too large for a float."""
    if abs(log_value) < 700 or math.isinf(log_value):
        return number(math.exp(log_value))
    power, fraction = divmod(log_value / math.log(10), 1)
    if abs(power) > 1e9:  # The logarithm's own rounding now reaches the leading digits.
        return f"about 10{str(int(power)).translate(_RAISED)}"
    mantissa, carry = f"{10**fraction:.2e}".split("e")  # 9.999 rounds up to the next power.
    return _scientific(mantissa, int(power) + int(carry))


def plain(value: float) -> str:
    """A setting or a parameter, with no trailing zeros."""
    if float(value).is_integer() and abs(value) < 1e15:
        return f"{value:,.0f}".replace("-", "−")
    digits = 12 if abs(value) >= 1e5 else 6
    return f"{value:,.{digits}g}".replace("-", "−")


def parameters(name: str, *values: float) -> str:
    """Such as "Beta(162, 2837.83)". Digits are not grouped, because commas already part the numbers."""
    listed = [plain(value).replace(",", "") for value in values[:6]]
    return f"{name}({', '.join([*listed, '…'] if len(values) > 6 else listed)})"


def rounded(value: float, digits: int) -> str:
    """The value to this many significant digits, with no trailing zeros."""
    return plain(float(f"{value:.{digits}g}"))


def round_values(low: float, high: float) -> list[float]:
    """A few round numbers from `low` to `high`, both above 0, that spread well along a log axis."""
    low, high = (min(max(end, 1e-300), 1e300) for end in (low, high))
    if high < 3 * low:
        step = 10.0 ** math.floor(math.log10(max(high - low, 1e-12 * high) / 2))
        values = [
            float(f"{k * step:.14g}") for k in range(math.ceil(low / step), math.floor(high / step) + 1)
        ]
        return values[:: len(values) // 6 + 1]
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    digits = [1, 3] if high < 2000 * low else [1]
    if high < 20 * low:
        digits = [1, 2, 3, 5]
    values = [
        value for power in powers for digit in digits if low <= (value := float(f"{digit}e{power}")) <= high
    ]
    return values[:: len(values) // 8 + 1]


def duration(time: float, unit: str) -> str:
    """A time as people promise one: "42.5 s", "4 h 59 min", "about 1,200 h"."""
    seconds = time * SECONDS[unit]
    if seconds < 0:
        return f"−{duration(-time, unit)}"
    if not 1e-6 <= seconds < 1e15:
        return f"{number(time)} {unit}"
    if seconds < 0.9995:
        return f"{rounded(1000 * seconds, 3)} ms"
    if seconds < 59.95:
        return f"{rounded(seconds, 3)} s"
    for large, small in (("min", "s"), ("h", "min")):
        many, rest = divmod(round(seconds / SECONDS[small]), 60)
        if many < (60 if large == "min" else 100):
            return f"{many} {large} {rest} {small}" if rest else f"{many} {large}"
    large = "d" if unit == "d" else "h"
    amount = seconds / SECONDS[large]
    return f"about {rounded(amount, 2 if amount >= 1000 else 3)} {large}"


def exact(value: float) -> str:
    """The shortest text that reads back as the same float."""
    return repr(float(value)).removesuffix(".0").replace("e+", "e")


def percent(share: float) -> str:
    """Never 0% or 100% for a share that is neither."""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.01 else f"{share:.0%}"


def uncertain_percent(chance: float) -> str:
    """For what is neither certain nor impossible, so that a computed 0 or 1 has only been rounded."""
    return percent(min(max(chance, 1e-9), 1 - 1e-9))


def percent_beside(chance: float, limit: float) -> str:
    """89.6% must not read as 90% beside a promise that is 90% sure."""
    if not 0.001 < chance < 0.999 or abs(chance - limit) > 0.01:
        return uncertain_percent(chance)
    decimals = next((k for k in (1, 2, 3) if round(100 * chance, k) != round(100 * limit, k)), 0)
    return f"{chance:.{decimals}%}"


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
