"""The words of a downloaded page: its question, and what the answer was worked out from."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from mapmle_ui.text.escape import shortened

_HOW_SHOWN = (
    "v",
    "tab",
    "view",
    "step",
    "lesson",
    "question",
    "check",
    "answers",
    "exact",
    "problem",
    "omitted",
)


class Brief(NamedTuple):
    """Plain text, all of it."""

    question: str
    data: str
    prior: str
    left_out: Sequence[str] = ()


class Answer(NamedTuple):
    """A question of its own that one chart answers. `html` is the answer, and `notes` what it assumes."""

    question: str
    html: str
    notes: Sequence[str] = ()


def button(chart: str) -> str:
    """static/menu.js makes the report of the chart that has this key."""
    return f'<button type="button" class="report" data-report="{chart}">Download report</button>'


def facts(
    brief: Brief | None, params: Mapping[str, str], assumed: Sequence[str], not_linked: Sequence[str]
) -> str:
    """A page that has no brief states its data and its prior by the keys of its link."""
    if brief:
        rows = {"Data": brief.data, "Prior": brief.prior, "Left out": " ".join(brief.left_out) or "Nothing."}
    else:
        given = [f"{key} = {shortened(text, 200)}" for key, text in params.items() if key not in _HOW_SHOWN]
        rows = {"Data and settings": "; ".join(given)}
    rows |= {"Assumed": " ".join(assumed), "About the link": " ".join(not_linked)}
    return "".join(f"<dt>{name}</dt><dd>{escape(words)}</dd>" for name, words in rows.items() if words)
