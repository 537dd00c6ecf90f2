"""A worked solution as steps in LaTeX, and the numbers that go in it."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import streamlit as st

from mapmle_ui.text import escape, readout

_LONGEST_LINE = 30  # In symbols, about the width of a phone.
_RESULT = re.compile(r"(.*&.+) ((?:=|\\approx) \(?-?[\d.]+(?:\\times 10\^\{-?\d+\})?\)?)")


class Step(NamedTuple):
    """A few plain words, then lines of maths aligned at their &."""

    words: str
    lines: Sequence[str] = ()


def take_log(symbol: str, *lines: str) -> Step:
    return Step(f"Take the log. It peaks at the same {symbol}.", lines)


def add_prior(*lines: str) -> Step:
    return Step("Add the log prior to the log-likelihood.", lines)


def no_root(estimate: str, reason: str, *lines: str) -> Step:
    return Step(f"The derivative picks out no {estimate}. {reason}", lines)


def conjugate(family: str, *lines: str) -> Step:
    return Step(f"The conjugate update: prior times likelihood is a {family} again.", lines)


def number(value: float | Fraction, digits: int = 6) -> str:
    """Whole numbers and short decimals in full; anything longer is rounded."""
    value = float(value)
    full = f"{value:.15g}"
    mantissa, _, power = (full if len(full) <= 14 and "e" not in full else f"{value:.{digits}g}").partition(
        "e"
    )
    return rf"{mantissa}\times 10^{{{int(power)}}}" if power else mantissa


def factor(value: float | Fraction, digits: int = 6) -> str:
    """A number that is safe after an operator or under a power."""
    text = number(value, digits)
    return f"({text})" if text.startswith("-") or "times" in text else text


def fraction(value: Fraction) -> str:
    """ "= 2/3 ≈ 0.666667": the fraction where it is a short one, then its decimal."""
    short = value.denominator != 1 and max(value.denominator, abs(value.numerator)) < 10**5
    decimal = number(value, _digits(value))
    is_exact = "times" not in decimal and Fraction(decimal) == value
    result = f"= {decimal}" if is_exact else rf"\approx {decimal}"
    if not short:
        return result
    sign = "-" if value < 0 else ""
    return rf"= {sign}\frac{{{abs(value.numerator)}}}{{{value.denominator}}} {result}"


def _digits(value: Fraction) -> int:
    """Six digits, and more for a value that they would round to 1."""
    return next((digits for digits in range(6, 15) if f"{float(value):.{digits}g}" != "1"), 6)


def show(columns: Mapping[str, Sequence[Step]]) -> None:
    """Each derivation in its own column, and all of them as LaTeX to copy."""
    for column, (title, steps) in zip(st.columns(len(columns), gap="large"), columns.items(), strict=True):
        with column.container(key=f"worked-{title[:3]}", gap="xsmall"):
            st.header(title, anchor=False)
            for index, step in enumerate(steps, 1):
                st.markdown(f"**{index}.** {escape.markdown(step.words)}")
                if step.lines:
                    st.latex(_aligned(step.lines))
    st.html(
        readout.small("D is the data. A hat marks an estimate, and c stands for terms that hold no unknown.")
    )
    with st.expander("Copy as LaTeX"):
        st.code(source(columns), language="latex", wrap_lines=True)


def source(columns: Mapping[str, Sequence[Step]]) -> str:
    lines = []
    for title, steps in columns.items():
        lines += [rf"\section*{{{title}}}", ""]
        for step in steps:
            lines.append(escape.latex_prose(step.words))
            if step.lines:
                lines.append(rf"\[ {_aligned(step.lines)} \]")
            lines.append("")
    return "\n".join(lines)


def _aligned(lines: Sequence[str]) -> str:
    return r"\begin{aligned} " + r" \\[6pt] ".join(map(_folded, lines)) + r" \end{aligned}"


def _folded(line: str) -> str:
    """A long line's result goes on a line of its own, where a narrow column can't hide it."""
    match = _RESULT.fullmatch(line)
    if not match or r"\quad" in line or len(re.sub(r"\\[a-zA-Z]+|[{}^_& ]", "", line)) <= _LONGEST_LINE:
        return line
    return rf"{match[1]} \\[6pt] &{match[2]}"
