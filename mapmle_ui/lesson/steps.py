"""Which lesson and which step a link stands for."""

from functools import lru_cache
from pathlib import Path

from mapmle_core import InputError
from mapmle_ui.lesson import draft, file
from mapmle_ui.lesson.file import Lesson
from mapmle_ui.state.links import Params
from mapmle_ui.state.settings import MAX_PACKED_LESSON

OWN_DRAFT = "draft"  # As a link's `lesson`, it stands for the lesson in this browser's editor.
_unpack = lru_cache(maxsize=16)(file.unpack)


def _built_in(name: str) -> Lesson:
    return file.parse((Path(__file__).parent / "files" / f"{name}.md").read_text(encoding="utf-8"))


BUILT_IN = LESSON, CONFUSIONS, PRACTICE = _built_in("lesson"), _built_in("confusions"), _built_in("practice")


def link_text(lesson: Lesson) -> str:
    """What `lesson=` says for this lesson. One that is too long for a link plays from the editor."""
    packed = file.pack(lesson)
    return packed if len(packed) <= MAX_PACKED_LESSON else OWN_DRAFT


def find(page: str, lesson_text: str, step: str) -> tuple[Lesson, int]:
    """The lesson, and the place in it of this page's step."""
    lessons: tuple[Lesson, ...] = BUILT_IN
    try:
        if lesson_text == OWN_DRAFT and not draft.current().steps:
            raise InputError("It is too long for a link. Open its file on the Lesson page.")
        if lesson_text:
            lessons = (file.validate(draft.current()) if lesson_text == OWN_DRAFT else _unpack(lesson_text),)
    except InputError as problem:
        raise InputError(f"The link's “lesson” was not used. {problem}") from None
    for lesson in lessons:
        for place, each in enumerate(lesson.steps):
            if (each.page, lesson.key(place)) == (page, step):
                return lesson, place
    raise InputError("The link's “step” was not used. This page has no such step.")


def expand(page: str, params: Params) -> Params:
    """`?step=two-wins` stands for that step's whole state. A link with `v` already spells its state out."""
    if "step" not in params or "v" in params:
        return params
    try:
        lesson, place = find(page, params.get("lesson", ""), params["step"])
    except InputError:
        return params  # The card says why.
    step = lesson.steps[place]
    return {**step.params, "check": step.asked, "answers": "hidden", **params}
