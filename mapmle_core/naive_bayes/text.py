"""Labelled messages as people type or paste them."""

import re
from collections import Counter

from mapmle_core._parsing import typed
from mapmle_core._parsing.labels import merge_spellings
from mapmle_core.checks import quoted
from mapmle_core.naive_bayes.data import Messages
from mapmle_core.reading import Reading
from mapmle_core.results import InputError


def parse(text: str) -> Reading[Messages]:
    """Each line has a class, then a colon or a tab, then the message."""
    labels, texts = [], []
    for line in filter(str.strip, typed.accepted(text).splitlines()):
        label, *rest = line.split("\t", 1) if "\t" in line.strip() else re.split("[:：]", line, maxsplit=1)
        if not (rest and label.strip()):
            raise InputError(f"{quoted(line)} has no class. Write each line like “spam: win money now”.")
        labels.append(label)
        texts.append(rest[0].strip())
    label_of, notes = merge_spellings(Counter(labels))
    return Reading(Messages(tuple(texts), tuple(label_of[label] for label in labels)), notes=notes)


def written(messages: Messages) -> str:
    """Text that `parse` reads back. A tab follows a class whose name holds a colon."""
    marks = {label: "\t" if re.search("[:：]", label) else ": " for label in messages.classes.labels}
    lines = zip(messages.labels, messages.texts, strict=True)
    return "\n".join(f"{label}{marks[label]}{' '.join(text.split()) or '-'}" for label, text in lines)
