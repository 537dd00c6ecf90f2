"""Whether a student's number is right, and if not, which classic slip would give it."""

import re

from mapmle_core import InputError
from mapmle_core._parsing.numbers import typed_number
from mapmle_ui.lesson import facts
from mapmle_ui.state.settings import Settings

_OF_THE_MLE = "That is the MLE: you left out the prior."
_OF_THE_MAP = "That is the MAP, the posterior's peak."
_OF_THE_MEAN = "That is the posterior mean."
_SLIPS = {
    "mle": {"map": "That is the MAP: the MLE takes no prior.", "mean": _OF_THE_MEAN},
    "map": {"mle": _OF_THE_MLE, "mean": _OF_THE_MEAN},
    "mean": {"mle": _OF_THE_MLE, "map": _OF_THE_MAP},
    "mle_sigma": {"sample_sigma": "You divided by n − 1. The MLE divides by n."},
    "sample_sigma": {"mle_sigma": "You divided by n. This one divides by n − 1."},
}


def mark(page: str, settings: Settings) -> tuple[bool, str]:
    """Whether `settings.guess` is right, and a sentence that says so."""
    guess, right = typed_number(settings.guess), facts.value(page, settings.check, settings)
    if not isinstance(right, float | int):
        raise InputError(f"This screen has no single number for “{settings.check}”. Press Reveal to see why.")
    candidates = [(right, "")]
    for name, slip in _SLIPS.get(settings.check, {}).items():
        if isinstance(other := facts.value(page, name, settings), float | int):
            candidates.append((other, slip))
    # The right answer comes first, so it wins wherever a slip happens to give the same number.
    nearest, slip = min(
        candidates, key=lambda candidate: round(abs(candidate[0] - guess) / (abs(right) or 1), 9)
    )
    error, rounding = abs(nearest - guess), _rounding(settings.guess)
    if guess == nearest or error <= min(max(rounding, 0.001 * abs(nearest)), 0.02 * abs(nearest)):
        return not slip, slip or "Right."
    if abs(right - guess) <= rounding < abs(right) / 4:
        return False, "That is close. Give one more digit."
    return False, "Not yet. Try again, or press Reveal."


def _rounding(typed: str) -> float:
    """Half a unit of the last digit that was typed. A fraction is exact."""
    if "/" in typed or "e" in typed.lower():
        return 0.0
    decimals = re.search(r"[.,](\d*)", typed)
    places = (len(decimals[1]) if decimals else 0) + (2 if "%" in typed else 0)
    return 0.5000001 * 10.0**-places
