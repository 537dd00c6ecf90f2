"""Whether a student's answer is right, and if not, which classic slip would give it."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from mapmle_core import InputError
from mapmle_core._parsing.labels import key
from mapmle_core._parsing.numbers import typed_number
from mapmle_ui import topic
from mapmle_ui.state.settings import Settings
from mapmle_ui.text.quantities import Quantity


class Verdict(NamedTuple):
    """`slip` names a classic mistake, in words that can follow "a third of you"."""

    is_right: bool
    words: str
    slip: str = ""


_NO_PRIOR = Verdict(False, "That is the MLE: you left out the prior.", "left out the prior")
_WITH_PRIOR = Verdict(False, "That is the MAP: the MLE takes no prior.", "gave the MAP")
_THE_PEAK = Verdict(False, "That is the MAP, the posterior's peak.", "gave the MAP")
_THE_MEAN = Verdict(False, "That is the posterior mean.", "gave the posterior mean")
# For each quantity, the others that are mistaken for it.
_SLIPS = {
    "mle": {"map": _WITH_PRIOR, "mean": _THE_MEAN},
    "map": {"mle": _NO_PRIOR, "mean": _THE_MEAN},
    "mean": {"mle": _NO_PRIOR, "map": _THE_PEAK},
    "first_by_map": {"first_by_mle": _NO_PRIOR},
    "mle_sigma": {
        "sample_sigma": Verdict(False, "You divided by n − 1. The MLE divides by n.", "divided by n − 1")
    },
    "sample_sigma": {
        "mle_sigma": Verdict(False, "You divided by n. This one divides by n − 1.", "divided by n")
    },
}
_RIGHT, _WRONG = Verdict(True, "Right."), Verdict(False, "Not yet.")


@dataclass(frozen=True)
class Question:
    """The quantity that is asked for, and those that a slip would give. A bet is drawn, but not marked."""

    asked: Quantity
    slips: tuple[tuple[Quantity, Verdict], ...] = ()
    is_a_bet: bool = False

    @property
    def wants_a_name(self) -> bool:
        return any(isinstance(value, str) for value in self.asked.values)

    @property
    def label(self) -> str:
        """What is wanted, and in which unit."""
        unit = f" ({self.asked.unit})" if self.asked.unit else ""
        return self.asked.label + unit

    def number(self, typed: str) -> float:
        """The number in an answer, which may end in its unit."""
        return typed_number(self._bare(typed))

    def mark(self, typed: str) -> Verdict:
        """Raises InputError if the answer can't be read, or the screen has no answer."""
        if not self.asked.values:
            raise InputError("This screen has no single number to check. Press Reveal to see why.")
        # The right answer comes first, so it wins wherever a slip happens to give the same.
        candidates = [
            (value, verdict) for each, verdict in ((self.asked, _RIGHT), *self.slips) for value in each.values
        ]
        if self.wants_a_name:
            return next((verdict for name, verdict in candidates if _is_called(name, typed)), _WRONG)
        guess, rounding = self.number(typed), _rounding(self._bare(typed))
        right = min(map(float, self.asked.values), key=lambda value: abs(value - guess))
        nearest, verdict = min(
            candidates, key=lambda each: round(abs(each[0] - guess) / (abs(right) or 1), 9)
        )
        error = abs(nearest - guess)
        if guess == nearest or error <= min(max(rounding, 0.001 * abs(nearest)), 0.02 * abs(nearest)):
            return verdict
        if abs(right - guess) <= rounding < abs(right) / 4:
            return Verdict(False, "That is close. Give one more digit.")
        if 0 < right <= 1 and math.isclose(guess, 100 * right, rel_tol=0.02):
            return Verdict(False, "If that is a percentage, write % after it.", "left out the % sign")
        return _WRONG

    def _bare(self, typed: str) -> str:
        return typed.strip().removesuffix(self.asked.unit).strip()


def question(page: str, settings: Settings) -> Question:
    """What `settings.check` asks for on this screen."""
    slips = _SLIPS.get(settings.check, {})
    known = topic.of(page).named(settings, [settings.check, *slips])
    if settings.check not in known:
        raise InputError(f"This page has no number called “{settings.check}” to check.")
    return Question(
        known[settings.check], tuple((known[name], slips[name]) for name in slips if name in known)
    )


def choices(known: Mapping[str, Quantity], chosen: str) -> dict[str, str]:
    """What a teacher can ask for, by name: whatever has an answer that a student could type."""
    typable = {name: each.label for name, each in known.items() if _is_typable(each)}
    for name in ("map", "mean"):  # With no pin, these repeat the page's own.
        if f"pinned_{name}" in typable and known[f"pinned_{name}"].values == known[name].values:
            del typable[f"pinned_{name}"]
    if chosen:
        typable.setdefault(chosen, known[chosen].label if chosen in known else chosen)
    return {"": "Nothing", **typable}


def _is_typable(quantity: Quantity) -> bool:
    if quantity.name in ("posterior", "data"):  # These have many spellings.
        return False
    return any(
        isinstance(value, str) or 1e-300 < abs(value) < 1e300 or value == 0 for value in quantity.values
    )


def _is_called(name: str, typed: str) -> bool:
    """A hypothesis such as "θ = 3/4" also answers to its number, however that is written."""
    if key(name).replace(" ", "") == key(typed).replace(" ", ""):
        return True
    try:
        return typed_number(name.rpartition("=")[2]) == typed_number(typed.rpartition("=")[2])
    except InputError:
        return False


def _rounding(typed: str) -> float:
    """Half a unit of the last digit that was typed. A fraction is exact."""
    if "/" in typed or "e" in typed.lower():
        return 0.0
    decimals = re.search(r"[.,](\d*)", typed)
    places = (len(decimals[1]) if decimals else 0) + (2 if "%" in typed else 0)
    return 0.5000001 * 10.0**-places
