"""Labelled messages, and how often each holds each word."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from mapmle_core import checks, classes
from mapmle_core._distributions.curve import Floats
from mapmle_core.naive_bayes.words import words
from mapmle_core.results import InputError

MAX_CLASSES = 5
MAX_MESSAGES = 50_000
MAX_CHARACTERS = 5_000_000


@dataclass(frozen=True)
class Messages:
    """Texts, each with the name of its class. It may hold fewer than the two classes that a fit needs."""

    texts: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if len(self.texts) != len(self.labels):
            raise InputError(f"There are {len(self.texts):,} texts but {len(self.labels):,} labels.")
        check_size(self.n, len(set(self.labels)))
        for number, text in enumerate(self.texts, 1):
            if not isinstance(text, str):
                raise InputError(f"Message {number:,} must be text, not {checks.quoted(text)}.")
        if (size := sum(map(len, self.texts))) > MAX_CHARACTERS:
            raise InputError(f"The messages have {size:,} characters; the limit is {MAX_CHARACTERS:,}.")
        _ = self.classes  # Counts checks the names.

    @property
    def n(self) -> int:
        return len(self.texts)

    @cached_property
    def classes(self) -> classes.Counts:
        """The messages of each class, in the order in which the classes first appear."""
        sizes = Counter(self.labels)
        return classes.Counts(tuple(sizes), tuple(sizes.values()))


def check_size(messages: int, labels: int) -> None:
    if messages > MAX_MESSAGES:
        raise InputError(f"There are {messages:,} messages; the limit is {MAX_MESSAGES:,}.")
    if labels > MAX_CLASSES:
        raise InputError(f"There are {labels:,} classes; the limit is {MAX_CLASSES}.")


@dataclass(frozen=True, eq=False)
class Bags:
    """Messages as bags of words. `matrix` has a row for each message, and `vocabulary` gives each word's column."""

    vocabulary: dict[str, int]
    matrix: csr_array
    y: np.ndarray  # Each message's class, by its index.
    counts: Floats  # A row for each class.


def bags(messages: Messages) -> Bags:
    vocabulary: dict[str, int] = {}
    columns, ends = [], [0]
    for text in messages.texts:
        columns += [vocabulary.setdefault(word, len(vocabulary)) for word in words(text)]
        ends.append(len(columns))
    matrix = csr_array((np.ones(len(columns)), columns, ends), shape=(messages.n, len(vocabulary)))
    names = messages.classes.labels
    y = np.array([names.index(label) for label in messages.labels], int)
    return Bags(vocabulary, matrix, y, by_class(matrix, y, range(len(names))))


def by_class(matrix: csr_array, y: np.ndarray, indices: Iterable[int]) -> Floats:
    return np.array([(y == index) @ matrix for index in indices], float)
