"""The short table that a notebook shows when a fit is a cell's value."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice

from mapmle_core._distributions.view import ParameterView
from mapmle_core.results import Unique

_MOST_ROWS = 12


def table(caption: str, header: Sequence[str], rows: Iterable[Sequence[object]], size: int = 1) -> str:
    """`size` is the number of rows, of which only the first few are shown."""
    if size > _MOST_ROWS:
        caption += f" These are the first {_MOST_ROWS} of {size:,}."
    head = "".join(f"<th>{escape(name)}</th>" for name in header)
    body = "".join(
        f"<tr>{''.join(f'<td>{escape(written(cell))}</td>' for cell in row)}</tr>"
        for row in islice(rows, _MOST_ROWS)
    )
    # MathJax would read a $ in somebody's label as the start of a formula.
    start = '<table class="tex2jax_ignore mathjax_ignore">'
    return f"{start}<caption>{escape(caption)}</caption><tr>{head}</tr>{body}</table>"


def estimates(caption: str, views: Iterable[tuple[str, ParameterView]], size: int = 1) -> str:
    rows = ((name, view.mle, view.map, view.mean, view.credible()) for name, view in views)
    return table(caption, ("", "MLE", "MAP", "Posterior mean", "95% interval"), rows, size)


def written(result: object) -> str:
    """A number, an interval, or the reason that there is none."""
    if isinstance(result, Unique):
        return written(result.value)
    if isinstance(result, tuple):
        return " and ".join(f"{written(low)} to {written(high)}" for low, high in result)
    if isinstance(result, float):
        # A probability that is not 1 must not be rounded to it.
        return f"{result:.15g}" if f"{result:.6g}" == "1" else f"{result:.6g}"
    return f"None. {result.reason}" if hasattr(result, "reason") else str(result)
