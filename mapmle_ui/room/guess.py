"""Guess: the phones answer the card's question, and Reveal marks them as the card marks one student."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from mapmle_core import InputError
from mapmle_ui.lesson import card, marking, steps
from mapmle_ui.room import rich_text
from mapmle_ui.room.limits import MAX_CHOICES
from mapmle_ui.room.question import Question
from mapmle_ui.room.store import Store
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import S
from mapmle_ui.text.quantities import Quantity

_SHARES = {
    1 / 10: "a tenth",
    1 / 5: "a fifth",
    1 / 4: "a quarter",
    1 / 3: "a third",
    1 / 2: "half",
    2 / 3: "two thirds",
    3 / 4: "three quarters",
}


def follow(page: Page[S], rooms: Store, code: str) -> tuple[Question | None, tuple[float, ...]]:
    """Bring the phones into step with the card. The result is their question and, once revealed, their numbers."""
    settings = page.settings
    screen = _screen(page)
    question = rooms.latest(code, screen) if settings.answers else None
    if settings.hidden:
        return rooms.ask(code, _opened(page, screen, question)), ()
    if question is None:
        return rooms.ask(code, None), ()
    asked = _asked(page)
    if question.stage == "open" or question.marked_as != settings.check:
        # It closes first, so that no answer arrives unmarked. It counts as marked only once that is done.
        rooms.ask(code, replace(question, stage="closed", feedback={}, outcome="", marked_as="?"))
        question = replace(_marked(question, asked, rooms.answers(question.id)), marked_as=settings.check)
    rooms.ask(code, question)
    return question, _numbers(asked, rooms.answers(question.id))


def start_afresh(page: Page[S], rooms: Store, code: str) -> None:
    """Asking again after Reveal is a second round, which the first one's answers must not join."""
    question = rooms.latest(code, _screen(page))
    if question and question.stage != "open":
        rooms.ask(code, replace(question, stage="ended"))


def summary(question: Question, answers: Sequence[str]) -> str:
    """How many were right, and the commonest slip."""
    verdicts = [question.feedback[answer] for answer in answers if answer in question.feedback]
    if not verdicts:
        return ""
    right = sum(verdict["isRight"] for verdict in verdicts)
    words = f"{right:,} of {len(verdicts):,} {'was' if 1 in (right, len(verdicts)) else 'were'} right."
    for slip, count in Counter(verdict["slip"] for verdict in verdicts if verdict["slip"]).most_common(1):
        words += f" {_share(count, len(verdicts)).capitalize()} of you {slip}."
    if question.choices:
        words += (
            f" Chosen: {', '.join(f'{name} {count:,}' for name, count in Counter(answers).most_common(4))}."
        )
    return words


def _screen(page: Page[S]) -> str:
    settings = page.settings
    return json.dumps([page.name, settings.lesson, settings.step, settings.question, settings.problem])


def _opened(page: Page[S], screen: str, earlier: Question | None) -> Question | None:
    """Coming back to a question finds its answers still there, unless its right answer has changed."""
    try:
        words = rich_text.from_markdown(card.question_text(page))
    except InputError:  # The card says why it has no question.
        return None
    asked = _asked(page)
    if asked.wants_a_name and not 0 < len(asked.asked.among) <= MAX_CHOICES:
        return None
    question = Question(
        activity="guess",
        screen=screen,
        words=words,
        label="" if _is_a_guess(page) else asked.asked.label,
        unit=asked.asked.unit,
        choices=list(asked.asked.among) if asked.wants_a_name else [],
    )
    if earlier and earlier.stage != "ended" and earlier.outcome in ("", _outcome(asked)):
        return replace(question, id=earlier.id)
    return question


def _is_a_guess(page: Page[S]) -> bool:
    """Such a step may come before the lesson has given its quantity a name."""
    with suppress(InputError):  # There is no step.
        lesson, place = steps.find(page.name, page.settings.lesson, page.settings.step)
        return bool(lesson.steps[place].guess)
    return False


def _asked(page: Page[S]) -> marking.Question:
    """A screen that names no quantity still takes numbers, but marks none."""
    with suppress(InputError):
        if page.settings.check:
            return card.asked(page)
    return marking.Question(Quantity("", None))


def _marked(question: Question, asked: marking.Question, answers: Sequence[str]) -> Question:
    feedback = {}
    for answer in () if asked.is_a_bet else set(answers):
        with suppress(InputError):  # There is no single answer to mark it by.
            verdict = asked.mark(answer)
            words = verdict.words if verdict.is_right or verdict.slip else "Not quite."
            feedback[answer] = {"isRight": verdict.is_right, "words": words, "slip": verdict.slip}
    return replace(question, stage="closed", feedback=feedback, outcome=_outcome(asked))


def _outcome(asked: marking.Question) -> str:
    if asked.is_a_bet or not asked.asked.values:
        return "The answer is on the screen."
    return f"The answer is {asked.asked.text}."


def _numbers(asked: marking.Question, answers: Sequence[str]) -> tuple[float, ...]:
    numbers = []
    for answer in () if asked.wants_a_name else answers:
        with suppress(InputError):  # It was sent while a name was wanted.
            numbers.append(asked.number(answer))
    return tuple(numbers)


def _share(count: int, total: int) -> str:
    nearest = min(_SHARES, key=lambda share: abs(share - count / total))
    off = abs(nearest - count / total)
    if count == total > 1:
        return "all"
    if count == 1 or off > 0.02:
        return f"{count:,}"
    return _SHARES[nearest] if off < 1e-9 else f"about {_SHARES[nearest]}"
