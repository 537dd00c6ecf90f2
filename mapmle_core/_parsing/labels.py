"""When two spellings are the same label, and which cells hold nothing."""

import re
import string
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from mapmle_core._parsing.typed import narrow, visible
from mapmle_core.checks import quoted

_NOT_AVAILABLE = frozenset({"na", "n/a", "n.a", "#n/a", "#na", "<na>", "nan", "nat", "null", "\\n"})
_NEVER_STARTS_MISSING = frozenset(string.ascii_letters + string.digits) - set("nNeE")
_ERROR = re.compile(r"#[^\W\d][\w/]{1,14}[!?]|#name|#nv|#{3,}|err:\d{3}")
_TOTAL = re.compile(
    r"(?:(?:grand|sub|overall)[ -]?)?(?:totals?|sum|summe|gesamt(?:summe|ergebnis)?|totale|totaal|suma|somme)"
    r"(?: (?:hours|time|minutes|seconds|duration|count|general|général))?"
    r"(?: ?\(.{0,20}\))? ?(?:[:=](?: ?\d.*)?)?"
)
UNCALCULATED = "#UNCALCULATED!"  # This stands in for a formula that was saved without its result.


def tidy(text: str) -> str:
    return " ".join(visible(text).split())


def key(text: str) -> str:
    """What spellings that differ only in case, spacing, a final stop, a final .0 or encoding have in common."""
    folded = narrow(tidy(text)).casefold()
    if folded.endswith("0") and (whole_number := re.fullmatch(r"(-?\d+)\.00?", folded)):
        return whole_number[1]
    return folded[:-1] if folded.endswith(".") and folded[-2:-1].isalpha() else folded


def why_missing(text: str) -> str | None:
    """Why this cell counts as a missing value, or None if it holds something."""
    if text[:1] in _NEVER_STARTS_MISSING:
        return None
    folded = key(text)
    if not folded:
        return "empty"
    if folded in _NOT_AVAILABLE:
        return "marked as missing"
    if text == UNCALCULATED:
        return "a formula without a saved result: open the workbook and save it again"
    return "a spreadsheet error" if _ERROR.fullmatch(folded) else None


def names_a_total(text: str) -> bool:
    return len(text) < 60 and _TOTAL.fullmatch(key(text)) is not None


def merge_spellings(seen: Mapping[str, int]) -> tuple[dict[str, str], tuple[str, ...]]:
    """The label for each spelling (the commonest of its kind, or the first), and a note of any merges."""
    kinds: dict[str, list[str]] = {}
    for spelling in seen:
        kinds.setdefault(key(spelling), []).append(spelling)
    label_of: dict[str, str] = {}
    merged = []
    for spellings in kinds.values():
        label = tidy(spellings[0])
        if len(spellings) > 1:
            votes: Counter[str] = Counter()
            for spelling in spellings:
                votes[tidy(spelling)] += seen[spelling]
            label = votes.most_common(1)[0][0]
            merged.append(f"{len(spellings)} spellings of {quoted(label)}")
        label_of.update(dict.fromkeys(spellings, label))
    note = f"Merged {listed(merged)}, which differ only in capitals, spaces, a final stop or .0, or encoding."
    return label_of, (note,) if merged else ()


def listed(items: Sequence[str], most: int = 5, word: str = "and") -> str:
    """The first few items as a phrase: "a, b and 3 more"."""
    shown = [*items[:most], f"{len(items) - most:,} more"] if len(items) > most else list(items)
    return f" {word} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def all_quoted(texts: Iterable[str], most: int = 5) -> str:
    return listed([quoted(text) if i < most else text for i, text in enumerate(texts)], most)


def any_of(texts: Iterable[str]) -> str:
    return listed([quoted(text) for text in texts], word="or")
