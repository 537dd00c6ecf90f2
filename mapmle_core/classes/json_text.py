"""Class counts and labels as JSON writes them, which are taken exactly as written."""

import json
import re
from collections import Counter
from contextlib import suppress
from typing import Any

from mapmle_core import checks
from mapmle_core.classes.data import Counts

STAND_IN = "\ue000"  # No keyboard types this private character.
_STRING = re.compile(r'(?<![^\s,;])("(?:[^"\\\n]|\\.)*+")( *[:=])?')


def protect_labels(text: str) -> tuple[str, dict[str, str]]:
    """`text` with a stand-in for each label that is written as in JSON, "like this": 5; and those labels.

    The stand-ins pass unchanged through the tidying and splitting of the text around them.
    """
    stand_ins: dict[str, str] = {}
    labels: dict[str, str] = {}
    for string, colon in _STRING.findall(text):
        if colon and string not in stand_ins:
            with suppress(ValueError):
                stand_in = f"{STAND_IN}{len(labels)}{STAND_IN}"
                labels[stand_in] = json.loads(string)
                stand_ins[string] = stand_in
    return _STRING.sub(lambda match: stand_ins.get(match[1], match[1]) + (match[2] or ""), text), labels


def from_json(text: str) -> Counts | None:
    """Read {"cat": 5} or {"classes": ["cat", "dog"], "sequence": [0, 1, 0]}; None for other text."""
    if not text.startswith("{"):
        return None
    try:
        # Pairs rather than a dict, so that a class given twice is noticed.
        pairs: tuple[tuple[str, Any], ...] = json.loads(text, object_pairs_hook=tuple)
    except (ValueError, RecursionError):
        return None
    fields = dict(pairs)
    if len(pairs) == 2 and all(isinstance(fields.get(name), list) for name in ("classes", "sequence")):
        names = tuple(fields["classes"])
        sequence = tuple(checks.count("A class number", i, high=len(names) - 1) for i in fields["sequence"])
        seen = Counter(sequence)
        return Counts(names, tuple(seen[index] for index in range(len(names))), sequence)
    return Counts(tuple(label for label, _ in pairs), tuple(count for _, count in pairs))
