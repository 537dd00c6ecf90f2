"""Be the data: what the phones send becomes the data of a model's page."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mapmle_core import InputError, checks
from mapmle_core.limits import MAX_LABEL_CHARACTERS
from mapmle_ui.room import rich_text
from mapmle_ui.room.limits import MAX_CHOICES
from mapmle_ui.room.question import Question

EXAMPLES = {
    "coin": "Did you have breakfast today?",
    "classes": "Which would you choose?",
    "durations": "How long was your journey here?",
    "rates": "How many cups of tea or coffee did you drink yesterday?",
}


def usual_choices(page: str, settings: Any) -> list[str]:
    """Those that the page already has. There are none where a phone sends a number."""
    if page == "coin":
        return ["Yes", "No"] if settings.names == ("Heads", "Tails") else list(settings.names)
    return list(settings.counts.labels) if page == "classes" else []


def new(page: str, settings: Any, screen: str, words: str, choices: Sequence[str], unit: str) -> Question:
    question = Question(activity="data", screen=screen, words=rich_text.plain(words))
    if page == "durations":
        question = replace(question, above_zero=settings.family == "lognormal")
        return question if unit == "none" else replace(question, takes="time", unit=unit)
    if page == "rates":
        return (
            replace(question, above_zero=True)
            if settings.data.kind == "waits"
            else replace(question, takes="count")
        )
    most, longest = (2, 30) if page == "coin" else (MAX_CHOICES, MAX_LABEL_CHARACTERS)
    if not 2 <= len(choices) <= most:
        wanted = "two" if most == 2 else f"2 to {most}"
        raise InputError(f"Give {wanted} choices, with commas between them. There are {len(choices):,}.")
    if len({choice.casefold() for choice in choices}) < len(choices):
        raise InputError("Two of the choices are the same.")
    if len(long := max(choices, key=len)) > longest:
        raise InputError(f"A choice has at most {longest} characters, but {checks.quoted(long)} has more.")
    return replace(question, choices=list(choices))


def with_answers(page: str, settings: Any, question: Question, answers: Sequence[str]) -> Any:
    """The settings with these answers as their data, in the order in which they came."""
    # A visitor to one page should not wait for the others' cores to load.
    from mapmle_core import classes, coin, durations, rates
    from mapmle_ui.topics.durations.edits import in_unit

    data: object
    settings = settings.lapsed()
    if page == "coin":
        heads, tails = question.choices or ("Heads", "Tails")
        flips = ["H" if answer == heads else "T" for answer in answers] if question.choices else answers
        data = coin.Flips.from_sequence("".join(flips))
        settings = replace(settings, heads_name=heads, tails_name=tails)
    elif page == "classes":
        counts = tuple(map(answers.count, question.choices))
        data = classes.Counts(tuple(question.choices), counts, tuple(map(question.choices.index, answers)))
    elif page == "durations":
        data, unit = durations.Durations.from_values(list(map(float, answers))), question.unit or "none"
        if not settings.own_data and settings.prior_values == settings.example_prior:
            settings = replace(settings, prior="reference")  # The example's σ is not that of these answers.
        settings = settings if settings.unit == unit else in_unit(settings, unit)
    elif question.takes == "count":
        data = rates.Events.from_counts(map(int, answers))
    else:
        data = rates.Events.from_waits(map(float, answers))
    return replace(settings.with_data(data), own_data=True, simulate="")
