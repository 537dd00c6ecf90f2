"""How a reading of text or of a file is shown: its questions, its choices, and the rows it left out."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

import streamlit as st

from mapmle_core import Ambiguous, InputError
from mapmle_core.reading import Choice, Offer, Reading, Skipped
from mapmle_ui.text import formats, readout

T = TypeVar("T")
_MOST_SKIPPED_SHOWN = 200


def attempt(read: Callable[..., Reading[T]], answers: Mapping[str, str]) -> Offer[T]:
    """Call `read`, passing an answer only once its question arises, so that no old answer acts unseen."""
    used: dict[str, Choice] = {}
    while True:
        outcome: Reading[T] | InputError
        try:
            outcome = read(**{option: choice.value for option, choice in used.items()})
            arisen = list(outcome.choices)
        except Ambiguous as question:
            outcome, arisen = question, [Choice(question.option, question.label, None, question.choices)]
        except InputError as problem:
            outcome, arisen = problem, []
        new = [choice for choice in arisen if choice.option not in used]
        answered = [choice for choice in new if answers.get(choice.option) in choice.alternatives]
        if not answered:
            if isinstance(outcome, InputError):
                outcome = outcome.with_traceback(None)
            return Offer((*used.values(), *new), outcome)
        for choice in answered:
            used[choice.option] = Choice(
                choice.option, choice.label, answers[choice.option], choice.alternatives
            )


def skipped_rows(skipped: Sequence[Skipped]) -> str:
    """A count that opens to the list, as HTML."""
    if not skipped:
        return ""
    shown = [(f"{row.row:,}", row.text[:80], row.reason) for row in skipped[:_MOST_SKIPPED_SHOWN]]
    html = readout.table(("Row", "Text", "Why it was skipped"), shown, numeric=False)
    if len(skipped) > len(shown):
        html += readout.small(f"These are the first {len(shown)} of {len(skipped):,}.")
    return readout.folded(f"{formats.counted(len(skipped), 'row')} skipped", html)


def echo(summary: str, reading: Reading[T] | None) -> None:
    """Say what was read, and all that was decided or left out on the way."""
    notes, skipped = (reading.notes, reading.skipped) if reading else ((), ())
    st.html(readout.small(" ".join([summary, *notes])) + skipped_rows(skipped))
