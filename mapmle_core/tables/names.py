"""The columns' names, from the rows of the header."""

from collections import Counter
from dataclasses import dataclass

from mapmle_core._parsing.headings import restates
from mapmle_core._parsing.labels import key, tidy

_LONGEST_NAME = 300


@dataclass(frozen=True)
class Names:
    distinct: tuple[str, ...]
    captions: tuple[str, ...]  # A second header row adds these to the names.
    repeated: list[str]  # These names had to be numbered.


def column_names(header: list[str], second_row: list[str], width: int) -> Names:
    given, captions, group = [], [], ""
    for cell, below in zip((header + [""] * width)[:width], second_row + [""] * width, strict=False):
        name, caption = tidy(cell), _caption(below, cell)
        group = name or group
        if caption and not name:  # A question stands only above the first of its options.
            name, caption = f"{group}: {caption}", ""
        given.append(name if len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME] + "…")
        captions.append(caption)
    distinct: dict[str, None] = {}
    times: Counter[str] = Counter()
    reserved = set(given)
    for position, own in enumerate(given, 1):
        name = base = own or f"Column {position}"
        while name in distinct or (name != own and name in reserved):
            times[base] += 1
            name = f"{base} ({times[base] + 1})"
        distinct[name] = None
    return Names(tuple(distinct), tuple(captions), list(times))


def _caption(cell: str, name: str) -> str:
    """The name over again, a program's key and the word "Response" add nothing."""
    return (
        "" if restates(cell, name) or cell.startswith("{") or key(cell).endswith("response") else tidy(cell)
    )
