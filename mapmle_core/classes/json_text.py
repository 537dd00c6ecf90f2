"""Class counts as JSON, the one typed form in which labels are taken exactly as written."""

import json
from collections import Counter
from typing import Any

from mapmle_core import checks
from mapmle_core.classes.data import Counts


def to_json(counts: Counts, sequence: tuple[int, ...]) -> str:
    if sequence:
        return json.dumps({"classes": counts.labels, "sequence": sequence}, ensure_ascii=False)
    return json.dumps(dict(zip(counts.labels, counts.counts, strict=True)), ensure_ascii=False)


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
