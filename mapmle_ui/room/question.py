"""What the phones are asked, and what each of them is shown."""

import secrets
from dataclasses import dataclass, field
from typing import Any, Literal

from mapmle_core import Ambiguous, InputError, checks
from mapmle_core._parsing import spans
from mapmle_core._parsing.numbers import to_count, typed_number
from mapmle_ui.lesson import marking
from mapmle_ui.room.limits import MAX_ANSWER_CHARACTERS
from mapmle_ui.text.quantities import Quantity

Activity = Literal["guess", "flips", "data"]
# Only an open question takes answers. Flips go on from "closed", where they are pooled, to "told".
Stage = Literal["open", "closed", "told", "ended"]


@dataclass(frozen=True, kw_only=True)
class Question:
    """`screen` names the teacher's screen that it belongs to, and `words` are as rich_text.py gives them.

    A phone sends one of `choices` if there are any. Otherwise it sends a number, of the kind that `takes` says.
    `feedback` holds what a phone is told about its own answer, under that answer's `gist`.
    """

    activity: Activity
    screen: str
    words: list[Any]
    id: int = 0
    stage: Stage = "open"
    choices: list[str] = field(default_factory=list)
    takes: Literal["number", "time", "count"] = "number"
    above_zero: bool = False
    label: str = ""
    unit: str = ""
    flips: int = 0
    bias: float = 0
    marked_as: str = ""  # The quantity that the guesses were marked against.
    dropped: list[str] = field(default_factory=list)
    feedback: dict[str, Any] = field(default_factory=dict)
    outcome: str = ""  # Everyone is told this, once the question has closed.

    def read(self, sent: str, earlier: str) -> str:
        """The answer to keep. Sending the same again changes nothing, so a phone can always retry."""
        if self.choices:
            if sent not in self.choices:
                raise InputError("That is not one of the choices.")
            return sent
        sent = sent.strip()
        if not sent:
            raise InputError("Type a number first.")
        if len(sent) > MAX_ANSWER_CHARACTERS:
            raise InputError(f"An answer has at most {MAX_ANSWER_CHARACTERS} characters.")
        if self.activity == "flips":  # A phone only says how many flips it wants to have made.
            wanted = checks.count("The number of flips", to_count("The number of flips", sent), 1, self.flips)
            chance = secrets.SystemRandom().random
            return earlier + "".join(
                "H" if chance() < self.bias else "T" for _ in range(len(earlier), wanted)
            )
        if self.activity == "guess":
            return self._guess(sent)
        return f"{self._value(sent):.15g}"

    def gist(self, answer: str) -> str:
        """Flips in any order give the same estimates."""
        return "".join(sorted(answer)) if self.activity == "flips" else answer

    def for_phone(self, answer: str) -> dict[str, Any]:
        """All that ever reaches a phone."""
        is_open = self.stage == "open"
        return {
            "id": self.id,
            "activity": self.activity,
            "isOpen": is_open,
            "words": self.words,
            "choices": self.choices,
            "takes": self.takes,
            "label": self.label,
            "unit": self.unit,
            "flips": self.flips,
            "answer": answer,
            "isDropped": answer in self.dropped,
            "feedback": None
            if is_open and self.activity == "guess"
            else self.feedback.get(self.gist(answer)),
            "outcome": "" if is_open else self.outcome,
        }

    def _guess(self, sent: str) -> str:
        """Kept as typed, since its digits say how far it was rounded."""
        marking.Question(Quantity("", 0, unit=self.unit)).number(sent)
        return sent

    def _value(self, sent: str) -> float:
        if self.takes == "count":
            return checks.count("Your count", to_count("Your count", sent), high=10**9)
        value = self._time(sent) if self.takes == "time" else typed_number(sent)
        if self.above_zero and value <= 0:
            raise InputError("Send a number above 0.")
        if self.takes == "time" and value < 0:
            raise InputError("A time can't be negative.")
        if value and not 1e-12 <= abs(value) <= 1e12:
            raise InputError(f"{checks.quoted(sent)} is too {'large' if abs(value) > 1 else 'small'} to use.")
        return value + 0.0  # −0 becomes 0.

    def _time(self, sent: str) -> float:
        try:
            time = spans.to_duration(sent, self.unit)
        except Ambiguous:  # Such as 1:30, which may be hours or minutes.
            time = None
        if time is None:
            raise InputError(
                f"{checks.quoted(sent)} is not clear as a time. Write one such as 12.5, 40 min or 1 h 30 min."
            )
        return time
