"""The numbers that a step quotes, which are the quantities of its screen."""

import re

from mapmle_core import InputError
from mapmle_ui import topic
from mapmle_ui.lesson.file import Step
from mapmle_ui.state.settings import Settings
from mapmle_ui.text.quantities import Quantity

# Braces that follow a LaTeX command, _, ^ or other braces belong to the formula.
_PLACEHOLDER = re.compile(r"(?<![\w^}\\])\{([a-z_]{3,})\}")


def filled(text: str, page: str, settings: Settings) -> str:
    """The text with the screen's figure in place of each {name}."""
    wanted = set(_PLACEHOLDER.findall(text))
    known = topic.of(page).named(settings, wanted) if wanted else {}
    return _PLACEHOLDER.sub(lambda found: known[found[1]].figure if found[1] in known else found[0], text)


def on_screen(step: Step) -> dict[str, Quantity]:
    """The quantities that the step can name."""
    try:
        return topic.of(step.page).named(_opened(step))
    except InputError:  # A step may be about a screen that has no answer yet.
        return {}


def settings_of(step: Step) -> Settings:
    """The step's screen, after a check of its link and of the numbers that it names."""
    settings = _opened(step)
    if settings.notices:
        raise step.mistake("screen", settings.notices[0])
    known = on_screen(step)
    offered = f"It has {', '.join(known)}." if known else "It has none."
    if step.asked and step.asked not in known:
        part = "check" if step.check else "guess"
        raise step.mistake(part, f"this page has no number called “{step.asked}”. {offered}")
    for part, text in (("question", step.question), ("answer", step.answer)):
        for placeholder in _PLACEHOLDER.finditer(text):
            before = text[: placeholder.start()]
            if placeholder[1] not in known and before.count("$") % 2 == 0:
                words = f"this page has no number called {placeholder[0]}. {offered}"
                raise step.mistake(part, words, before.count("\n"))
    return settings


def _opened(step: Step) -> Settings:
    settings: Settings = topic.of(step.page).open(step.params)
    return settings
