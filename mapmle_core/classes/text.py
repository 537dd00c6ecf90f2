"""Typed classes: counts with names (cat: 5), counts alone (5, 2, 0), or labels one by one (cat, dog, cat)."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from mapmle_core import checks
from mapmle_core._parsing import typed
from mapmle_core._parsing.labels import all_quoted, merge_spellings, names_a_total, tidy
from mapmle_core._parsing.numbers import to_count, to_float
from mapmle_core._parsing.series import Values
from mapmle_core.checks import quoted
from mapmle_core.classes import values
from mapmle_core.classes.data import Counts
from mapmle_core.classes.json_text import STAND_IN, from_json, protect_labels
from mapmle_core.reading import Choice, Reading
from mapmle_core.results import InputError

LONGEST_SEQUENCE = 500  # `as_text` writes a longer sequence as counts.

_QUOTED = r""""[^"\n]*"|'[^'\n]*'(?!\w)|“[^“”\n]*”"""
_THOUSANDS = r"[1-9]\d{0,2}(?:,\d{3})+"
_ENTRY = re.compile(rf" *(?:{_QUOTED})?(?:[:=] ?{_THOUSANDS}(?= *(?:[,;\n]|$))|[^,;\t\n])*")
_CELL = re.compile(rf" *(?:{_QUOTED})?[^,;\t\n]*")
_PANDAS_COUNTS = re.compile(r"(?:.*\D\n)?(?P<rows>(?:.+ \d+\n)++)(?:Name: .*, )?dtype: int64")
# "And" ends a list if it stands between two entries that have counts. Elsewhere it is part of a name.
_AND_AFTER_A_COUNT = re.compile(r"([:=] ?\d++),? (?:and|&) (?=[^,;\n:=]*+[:=])", re.I)
_AND_BESIDE_A_COUNT = re.compile(r"(?<=\d),? (?:and|&) |,? (?:and|&) (?=\d)", re.I)
_NUMBERS = {"counts": "Counts", "labels": "Labels"}


@dataclass(frozen=True)
class _Entries:
    """What one of the forms below makes of the text."""

    pairs: list[tuple[str, str]]  # Each is a label and the text of its count.
    notes: list[str]
    ordered: bool = False  # If so, each count is 0 or 1, and the pairs are in the order of observation.
    may_be_labels: bool = False


def parse(text: Values, *, labels: bool = False) -> Counts:
    """Read typed classes.

    Parameters
    ----------
    text : str, list, array, dict or Series
        Counts with names (cat: 5, dog: 2), counts alone (5, 2), or labels one by one (cat, dog, cat).
        A dict, or the result of `value_counts()`, holds counts with names.
    labels : bool
        If true, every entry is a label, even one that looks like a count.

    Returns
    -------
    Counts
        The classes, in the order of their first appearance.

    Examples
    --------
    >>> parse("cat: 5, dog: 2, bird: 0").counts, parse("cat, dog, cat").counts
    ((5, 2, 0), (2, 1))
    >>> parse("1 3 3 2", labels=True).labels
    ('1', '3', '2')
    """
    if isinstance(text, str):
        return read_text(text, labels=labels).data
    return values.read(text, are_labels=labels)


def read_text(text: str, *, labels: bool | str = False) -> Reading[Counts]:
    """As `parse`, with notes and choices. "labels" or "counts" as `labels` acts only on text that could be either."""
    if isinstance(labels, str):
        checks.choice("What the numbers are", labels, _NUMBERS)
    text = typed.accepted(text)
    if (exact := from_json(text)) is not None:
        return Reading(exact)
    text, exact_labels = protect_labels(text)
    text = re.sub(r"[^\S\t\n]+", " ", typed.unbracketed(typed.plain(text)))
    if printed := _PANDAS_COUNTS.fullmatch(text):
        text = re.sub(r" (\d+)$", r"\t\1", printed["rows"], flags=re.M)
    if labels and not isinstance(labels, str):
        return _counted(_observed(text, _split(text, _CELL)), exact_labels)
    entries = _split(_AND_AFTER_A_COUNT.sub(r"\1, ", text), _ENTRY)
    for form in (_two_rows, _two_columns, _bare_counts, _named_counts, _counts_beside_names):
        if not entries or (found := form(text, entries)) is None:
            continue
        if not found.may_be_labels:
            return _counted(found, exact_labels)
        if labels == "labels":
            found = _observed(text, _split(text, _CELL))
        choice = Choice("labels", "The numbers are", "labels" if labels == "labels" else "counts", _NUMBERS)
        return replace(_counted(found, exact_labels), choices=(choice,))
    return _counted(_observed(text, entries), exact_labels)


def as_text(counts: Counts) -> str:
    """A list that `parse` reads back as the same labels, counts and (if short) sequence, and that can be added to."""
    sequence = counts.sequence if len(counts.sequence) <= LONGEST_SEQUENCE else ()
    for text in _spellings(counts, sequence):
        with suppress(InputError):
            again = read_text(text)
            if again.data == counts and again.data.sequence == sequence and not again.choices:
                break
    return text


def _spellings(counts: Counts, sequence: tuple[int, ...]) -> Iterator[str]:
    """Ways to write the counts, the friendliest first. The last holds for any labels."""
    is_plain = [re.fullmatch(r"\w+(?:[ .-]\w+)*", label) for label in counts.labels]
    exact = [json.dumps(label, ensure_ascii=not label.isprintable()) for label in counts.labels]
    mixed = [
        own if plain else quote for own, quote, plain in zip(counts.labels, exact, is_plain, strict=True)
    ]
    for names in (mixed, exact):
        if sequence:
            observed = ", ".join(names[index] for index in sequence)
            if all(is_plain):
                yield observed
            yield ", ".join(f"{name}: 0" for name in names) + "\n" + observed
        else:
            yield ", ".join(f"{name}: {count}" for name, count in zip(names, counts.counts, strict=True))


def _split(text: str, pattern: re.Pattern[str]) -> list[str]:
    return [entry.strip() for entry in pattern.findall(text) if entry.strip()]


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text


def _is_number(text: str) -> bool:
    return to_float(text.strip()) is not None


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def _two_columns(text: str, entries: list[str]) -> _Entries | None:
    """A name and its count on each line, perhaps under a heading."""
    lines = _lines(text)
    for separator in "\t;,":
        pairs = _two_cells_each(lines, separator)
        if len(pairs) < 2 or not all(_is_number(count) for _, count in pairs[1:]):
            continue
        has_heading = not _is_number(pairs[0][1])
        rows = pairs[1:] if has_heading else pairs
        if not all(_is_number(label) for label, _ in pairs[1:]):
            notes = [f"The first line, {quoted(lines[0])}, is read as a heading."] if has_heading else []
            return _Entries(rows, notes)
        # Numbers can be names too, as a die's faces are. Only a spreadsheet's tabs show that they are meant so.
        if separator == "\t":
            return _Entries(rows, ["The first column is read as names, the second as counts."])
    return None


def _two_cells_each(lines: list[str], separator: str) -> list[tuple[str, str]]:
    """The two cells of every line, or nothing if any line has no such two."""
    pairs = []
    for line in lines:
        if separator != ",":
            label, _, count = line.partition(separator)
        elif len(_split(line, _CELL)) == 2 and not re.search("[:=]", line):
            label, _, count = line.rpartition(",")  # A label in quotes may hold a comma of its own.
        else:
            return []
        if not (label and count.strip()):
            return []
        pairs.append((label, count.strip()))
    return pairs


def _two_rows(text: str, entries: list[str]) -> _Entries | None:
    """Names above their counts, as pasted from a spreadsheet, or as R prints a table under its title."""
    lines = _lines(text)
    if len(lines) == 3 and re.fullmatch(r"[\w.$]+", lines[0]) and not _is_number(lines[0]):
        lines = lines[1:]
    if len(lines) != 2:
        return None
    names, counts = (_split(line, _CELL) for line in lines)
    if len(names) == len(counts) == 1:
        names, counts = (line.split() for line in lines)
    if len(names) == len(counts) > 1 and all(map(_is_number, counts)) and not any(map(_is_number, names)):
        return _Entries(list(zip(names, counts, strict=True)), [])
    return None


def _bare_counts(text: str, entries: list[str]) -> _Entries | None:
    words = [word.strip(",") for word in re.split(r"[\s;]+", text) if word.strip(",")]
    grouped = len(words) > 1 and all("," not in word or re.fullmatch(_THOUSANDS, word) for word in words)
    numbers = words if grouped else " ".join(entries).split()
    if not all(map(_is_number, numbers)):
        return None
    notes = ["Each number is the count of one class."]
    notes += [f"{quoted(number)} is read as one number." for number in numbers if "," in number][:1]
    pairs = [(f"Class {place}", number) for place, number in enumerate(numbers, 1)]
    return _Entries(pairs, notes, may_be_labels=True)


def _named_counts(text: str, entries: list[str]) -> _Entries | None:
    """Entries like "cat: 5". Any entry without a count is one observation."""
    pairs = [_label_and_count(part) for entry in entries for part in _parted_at_spaces(entry)]
    if not any(count == "" or _is_number(count) for _, count in pairs if count is not None):
        return None
    single = [label for label, count in pairs if count is None]
    for (before, count), (label, own_count) in pairwise(pairs):
        if count is not None and own_count is None and _is_number(label):
            raise InputError(
                f"{quoted(label)} after the count of {quoted(before)} has no class name. "
                "Counts are whole numbers, written like cat: 5, dog: 2."
            )
    ordered = all(count in (None, "0") for _, count in pairs)
    notes = [f"Counted once each, having no count: {all_quoted(single)}."] if single and not ordered else []
    return _Entries([(label, "1" if count is None else count) for label, count in pairs], notes, ordered)


def _parted_at_spaces(entry: str) -> list[str]:
    """An entry such as "cat: 5 dog: 2" is several, typed without commas."""
    if entry[0] not in "\"'“" and re.fullmatch(r"(?:[^:=]+[:=] ?\d++ )++[^:=]+[:=] ?\d+", entry):
        return re.findall(r"[^:=]+[:=] ?\d+", entry)
    return [entry]


def _label_and_count(entry: str) -> tuple[str, str | None]:
    """The count follows the last : or =, unless the whole entry is in quotes."""
    match = re.fullmatch(r"(.*)[:=]([^:=]*)", entry)
    if match is None or re.fullmatch(_QUOTED, entry):
        return entry, None
    return match[1], match[2].strip()


def _counts_beside_names(text: str, entries: list[str]) -> _Entries | None:
    """Entries like "cat 5" or "5 cats", if all are written the same way."""
    text = re.sub(rf"(?<![\d,]){_THOUSANDS}(?!\d)", lambda m: m[0].replace(",", ""), text).removesuffix(".")
    return _beside(_split(_AND_BESIDE_A_COUNT.sub(", ", text), _CELL)) or _beside(_split(text, _CELL))


def _beside(entries: list[str]) -> _Entries | None:
    if len(entries) == 1 and re.fullmatch(r"(?:[^\d ]+ \d+ ?){2,}|(?:\d+ [^\d ]+ ?){2,}", entries[0]):
        entries = re.findall(r"\S+ \S+", entries[0])
    count_last = [(label, count) for label, _, count in (entry.rpartition(" ") for entry in entries)]
    count_first = [(label, count) for count, _, label in (entry.partition(" ") for entry in entries)]
    for pairs in (count_last, count_first):
        if pairs and all(label and _is_number(count) for label, count in pairs):
            note = f"{quoted(entries[0])} is read as a name and its count."
            named = [(label.removesuffix(" -"), count) for label, count in pairs]
            return _Entries(named, [note], may_be_labels=True)
    return None


def _observed(text: str, entries: list[str]) -> _Entries:
    notes = []
    if len(entries) == 1 and entries[0] == text and " " in text and not re.fullmatch(_QUOTED, text):
        entries = re.findall(rf"{_QUOTED}|\S+", text)
        if not all(map(_is_number, entries)):
            notes.append("Each word is read as one label. Use commas between labels of several words.")
    elif 1 < len(_lines(text)) < len(entries):
        notes.append(
            "Commas, semicolons and tabs separate labels too. Put quotes round a label that has one."
        )
    return _Entries([(entry, "1") for entry in entries], notes, ordered=True)


def _counted(entries: _Entries, exact_labels: dict[str, str]) -> Reading[Counts]:
    """Add up the counts by label. `exact_labels` has the label that each stand-in protects."""
    notes, ordered = list(entries.notes), entries.ordered
    tallies, exact = _tallies(entries, exact_labels), set(exact_labels.values())
    if not ordered and _ends_in_a_total(tallies, exact):
        total, _ = tallies.pop()
        notes.append(f"{quoted(total)} is the sum of the other counts, so it is left out.")
    label_of, merges = merge_spellings(Counter(label for label, _ in tallies if label not in exact))
    label_of |= {label: label for label in exact}
    totals: Counter[str] = Counter()
    for label, seen in tallies:
        totals[label_of[label]] += seen
    if not ordered and len(totals) < len(tallies):
        times = Counter(label_of[label] for label, _ in tallies)
        notes.append(f"Added up the counts given for {all_quoted(x for x in times if times[x] > 1)}.")
    index = {label: place for place, label in enumerate(totals)}
    sequence = tuple(index[label_of[label]] for label, seen in tallies if seen) if ordered else ()
    return Reading(Counts(tuple(totals), tuple(totals.values()), sequence), notes=(*notes, *merges))


def _tallies(entries: _Entries, exact_labels: dict[str, str]) -> list[tuple[str, int]]:
    """Each entry's label and count, both checked."""
    tallies = []
    for place, (text, count) in enumerate(entries.pairs, 1):
        label = exact_labels.get(text.strip())
        if label is None:
            label = _unquoted(text)
            if not tidy(label) or STAND_IN in label:
                raise InputError(f"Entry {place:,} has no clear class name. Write each class like cat: 5.")
        seen = int(count) if entries.ordered else to_count(f"The count of {quoted(label)}", count)
        tallies.append((label, seen))
    return tallies


def _ends_in_a_total(tallies: list[tuple[str, int]], exact: set[str]) -> bool:
    """A class may really be called "Total", so its count must also be the sum of at least two others."""
    if len(tallies) < 3:
        return False
    *others, (label, total) = tallies
    return names_a_total(label) and label not in exact and total == sum(count for _, count in others)
