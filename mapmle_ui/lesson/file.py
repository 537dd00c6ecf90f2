"""A lesson as a Markdown file, and packed into a link. docs/teaching.md describes the format."""

import base64
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from mapmle_core import InputError, checks
from mapmle_ui.routes import page_names
from mapmle_ui.state.links import Params, parse_query

MAX_CHARACTERS, MAX_STEPS = 60_000, 60
PLACES = ("data", "tools", "views", "form", "sliders", "extras", "tabs")
# These keys belong to the playing of a lesson, so a step's screen can't set them.
PLAYING_KEYS = ("lesson", "step", "present", "question", "answers", "check", "problem")
_PARTS = ("name", "screen", "shows", "guess", "marked", "check", "question", "answer")
_PART = re.compile(rf"({'|'.join(_PARTS)}) ?:(.*)", re.IGNORECASE)
_HEADING = re.compile(r"(##?)(?:\s(.*))?")


@dataclass(frozen=True)
class Step:
    """One of the app's screens, with a question and an answer in Markdown.

    `name` is the step's key in a link. `shows` lists the places on the board (see `shell.Board`) whose controls
    the step is about. `guess` names a number that a student predicts before Reveal, and `check` one that they
    work out, and may have marked at once. `marked` is "no" for a bet, where nobody is right or wrong.
    """

    title: str
    screen: str = ""
    question: str = ""
    answer: str = ""
    name: str = ""
    shows: str = ""
    check: str = ""
    guess: str = ""
    marked: str = ""
    # This says where each part stands in its file.
    lines: Mapping[str, int] = field(default_factory=dict, compare=False)

    @property
    def page(self) -> str:
        """Only the last part of the address counts, so a step opens a page of this app wherever it was written."""
        return urlsplit(self.screen.strip("<>")).path.rstrip("/").rpartition("/")[2] or "home"

    @property
    def params(self) -> Params:
        given = parse_query(urlsplit(self.screen.strip("<>")).query)
        return {key: text for key, text in given.items() if key not in PLAYING_KEYS}

    @property
    def asked(self) -> str:
        return self.check or self.guess

    @property
    def places(self) -> list[str]:
        if self.shows == "none":
            return []
        return self.shows.replace(",", " ").split() or ["data", "sliders"]

    @property
    def is_a_bet(self) -> bool:
        return bool(self.guess) and self.marked.lower() == "no"

    def mistake(self, part: str, words: str, lines_down: int = 0) -> InputError:
        line = self.lines.get(part, self.lines.get("title"))
        where = f"Step {checks.quoted(self.title)}" if line is None else f"Line {line + lines_down}"
        return InputError(f"{where}: {words}")


@dataclass(frozen=True)
class Lesson:
    title: str = "My lesson"
    steps: tuple[Step, ...] = ()

    def key(self, place: int) -> str:
        """What `step=` says for the step in this place."""
        return self.steps[place].name or str(place + 1)


def parse(text: str) -> Lesson:
    """The lesson's structure. `validate` then judges what its parts say."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The lesson has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}.")
    title = Lesson.title
    sections: list[list[tuple[int, str]]] = []  # Each step's numbered lines, from its heading on.
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        heading = _HEADING.fullmatch(line.rstrip())
        if heading and heading[1] == "##":
            sections.append([(number, heading[2] or "")])
        elif sections:
            sections[-1].append((number, line))
        elif heading:
            title = (heading[2] or "").strip()
        elif line.strip():
            raise InputError(
                f"Line {number}: {checks.quoted(line)} should be a heading, such as ## First step."
            )
    steps = tuple(map(_step, sections))
    if len(steps) > MAX_STEPS:
        raise InputError(f"The lesson has {len(steps):,} steps; the limit is {MAX_STEPS}.")
    return Lesson(title, steps)


def _step(section: list[tuple[int, str]]) -> Step:
    """A step from its title and the lines under it. Only a question or an answer may take several lines."""
    (title_line, title), *body = section
    texts, lines, part = {"title": title}, {"title": title_line}, "title"
    for number, line in body:
        if start := _PART.match(line):
            part = start[1].lower()
            if part in texts:
                raise InputError(
                    f"Line {number}: this step already has “{start[1]}:”. Begin a new step with ##."
                )
            texts[part], lines[part] = start[2], number
        elif part in ("question", "answer"):
            is_escaped = line.startswith(" ") and _is_structure(line[1:])  # `write` adds that space.
            texts[part] += "\n" + (line[1:] if is_escaped else line)
        elif line.strip():
            raise InputError(
                f"Line {number}: {checks.quoted(line)} should begin with Screen:, Question: or Answer:."
            )
    return Step(**{name: text.strip() for name, text in texts.items()}, lines=lines)


def validate(lesson: Lesson) -> Lesson:
    """The lesson, if it can be played."""
    if not lesson.steps:
        raise InputError("The lesson has no steps. Each begins with a line such as ## First step.")
    pages, keys = [page for page in page_names() if page != "lesson"], set()
    for place, step in enumerate(lesson.steps):
        try:
            is_ours = bool(step.screen) and step.page in pages
        except ValueError:  # The address is malformed.
            is_ours = False
        if not is_ours:
            raise step.mistake(
                "screen", "a step needs a link to a page of this app, such as Screen: /coin?data=HHT"
            )
        if unknown := [name for name in step.places if name not in PLACES]:
            raise step.mistake("shows", f"{checks.quoted(unknown[0])} is not one of {', '.join(PLACES)}.")
        if step.marked.lower() not in ("", "yes", "no"):
            raise step.mistake("marked", "after Marked: write yes or no.")
        if step.check and step.guess:
            raise step.mistake(
                "guess", "a step asks for one number, so it has Guess: or Check: but not both."
            )
        if lesson.key(place) in keys or len(step.name) > 30:
            raise step.mistake("name", "each step needs a name of its own, of at most 30 characters.")
        keys.add(lesson.key(place))
    return lesson


def write(lesson: Lesson) -> str:
    lines = [f"# {lesson.title}"]
    for step in lesson.steps:
        lines += ["", f"## {step.title}"]
        for part in _PARTS:
            if text := getattr(step, part).strip():
                first, *rest = re.split(r"\r\n?|\n", text)
                # A space keeps a line of the text from being taken for the start of another part.
                lines += [
                    f"{part.capitalize()}: {first}",
                    *(f" {line}" if _is_structure(line) else line for line in rest),
                ]
    return "\n".join(lines) + "\n"


def pack(lesson: Lesson) -> str:
    return (
        base64.urlsafe_b64encode(zlib.compress(write(lesson).encode(errors="replace"), 9))
        .decode()
        .rstrip("=")
    )


def unpack(packed: str) -> Lesson:
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(f"{packed}=="), 4 * MAX_CHARACTERS)
    except (ValueError, zlib.error):
        content = b""
    if unpacker.unconsumed_tail and len(content) == 4 * MAX_CHARACTERS:
        raise InputError(
            f"The lesson unpacks to more than {MAX_CHARACTERS:,} characters, which is the limit."
        )
    if not unpacker.eof:
        raise InputError("It is damaged, or was cut short. Ask for the link again, or for the lesson's file.")
    return validate(parse(content.decode(errors="replace")))


def _is_structure(line: str) -> bool:
    return bool(_HEADING.fullmatch(line.rstrip()) or _PART.match(line))
