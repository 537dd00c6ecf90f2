"""Each class has its own shares of the vocabulary, which are estimated as `classes` estimates any shares."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.special import softmax

from mapmle_core import _notebook, checks
from mapmle_core._distributions import modes
from mapmle_core._distributions.curve import Floats
from mapmle_core.limits import MAX_PRIOR_SHAPE, MIN_SHAPE
from mapmle_core.naive_bayes.data import Bags, Messages, bags
from mapmle_core.naive_bayes.words import words
from mapmle_core.results import InputError, Undefined

_TIE = 1e-9  # Scores this close differ by rounding alone.


@dataclass(frozen=True)
class Fit:
    """A trained classifier. `fit` makes one.

    Attributes
    ----------
    labels : tuple
        The classes, in the order in which they first appear.
    alpha : float

    Examples
    --------
    >>> fit(["win money", "lunch"], ["spam", "mail"]).labels
    ('spam', 'mail')
    """

    data: Messages = field(repr=False)
    bags: Bags = field(repr=False, compare=False)
    labels: tuple[Any, ...]
    alpha: float

    def __post_init__(self) -> None:
        if len(self.labels) < 2:
            raise InputError("Give messages of at least two classes.")

    def classify(self, text: str, estimate: str = "map") -> dict[Any, float] | Undefined:
        """The probability of each class. Words that no training message holds are skipped.

        Parameters
        ----------
        estimate : "map" or "mle"

        Returns
        -------
        dict, or Undefined
            It is `Undefined` if every class scores 0, or if the words' shares have no one estimate.

        Examples
        --------
        >>> fit(["win money", "lunch money"], ["spam", "mail"]).classify("Win!", "mle")
        {'spam': 1.0, 'mail': 0.0}
        """
        scores = self.scores(text, estimate)
        if isinstance(scores, Undefined):
            return scores
        return dict(zip(self.labels, softmax(scores).tolist(), strict=True))

    def skipped(self, text: str) -> list[str]:
        """The words that play no part, because no training message holds them.

        Examples
        --------
        >>> fit(["win money", "lunch"], ["spam", "mail"]).skipped("Win a yacht")
        ['a', 'yacht']
        """
        return [word for word in _counted(text) if word not in self.bags.vocabulary]

    def known(self, text: str) -> dict[str, int]:
        """The words that count, and how often the text has each."""
        return {word: times for word, times in _counted(text).items() if word in self.bags.vocabulary}

    def counts(self, some: Iterable[str]) -> Floats:
        """A row for each class, and a column for each of these words."""
        return self.bags.counts[:, [self.bags.vocabulary[word] for word in some]]

    def imaginary(self, estimate: str) -> float:
        """What the estimate adds to every count."""
        checks.choice("The estimate", estimate, ("mle", "map"))
        return float(modes.as_typed(self.alpha) - 1) if estimate == "map" else 0.0

    def totals(self, estimate: str) -> Floats:
        """Each class's words, real and imaginary."""
        return np.asarray(self.bags.counts.sum(axis=1) + self.imaginary(estimate) * len(self.bags.vocabulary))

    def shares(self, some: Sequence[str], estimate: str) -> Floats | Undefined:
        """θ(word | class), laid out as `counts`."""
        imaginary, totals = self.imaginary(estimate), self.totals(estimate)
        if some and self.bags.counts.min() + imaginary < 0:
            return Undefined(
                "With α below 1 the density climbs without limit as an unseen word's share nears 0, "
                "so there is no MAP."
            )
        if some and totals.min() == 0:
            name = checks.quoted(self.labels[totals.argmin()])
            return Undefined(f"The messages of {name} hold no words, so all shares of the words tie.")
        return np.asarray((self.counts(some) + imaginary) / totals[:, None])

    @property
    def class_shares(self) -> Floats:
        return np.asarray(np.divide(self.data.classes.counts, self.data.n))

    def scores(self, text: str, estimate: str) -> Floats | Undefined:
        """log P(class) + Σ log θ(word | class)."""
        known = self.known(text)
        shares = self.shares(list(known), estimate)
        if isinstance(shares, Undefined):
            return shares
        scores = log(self.class_shares) + (log(shares) * list(known.values())).sum(axis=1)
        if np.isinf(scores).all():
            return Undefined("Each class has never seen one of the words, so every class scores 0.")
        return np.asarray(scores)

    def _repr_html_(self) -> str:
        rows = zip(self.labels, self.data.classes.counts, map(int, self.totals("mle")), strict=True)
        caption = f"Naive Bayes over {len(self.bags.vocabulary):,} different words, with α = {self.alpha:g}."
        return _notebook.table(caption, ("Class", "Messages", "Words"), rows)


def fit(texts: Iterable[str], labels: Iterable[Hashable], alpha: float = 2) -> Fit:
    """Train multinomial naive Bayes. The classes' own shares are their MLEs.

    Parameters
    ----------
    labels : strings or whole numbers
        One for each text, of 2 to 5 classes.
    alpha : float
        The Dirichlet prior's α. The MAP adds α − 1 to every count, so 2 is add-one, and scikit-learn's `alpha=1`.

    Examples
    --------
    >>> model = fit(["win money", "lunch money"], ["spam", "mail"], alpha=2)
    >>> round(model.classify("win", "map")["spam"], 3)
    0.667
    """
    if any(isinstance(each, str) or not isinstance(each, Iterable) for each in (texts, labels)):
        raise InputError("Give a list of texts, and a list of their labels.")
    alpha = checks.number("α", alpha, MIN_SHAPE, MAX_PRIOR_SHAPE)
    given = [label.item() if isinstance(label, np.generic) else label for label in labels]
    for number, label in enumerate(given, 1):
        if not (isinstance(label, str | int) or (isinstance(label, float) and label.is_integer())):
            raise InputError(
                f"Label {number:,} must be a name or a whole number, not {checks.quoted(label)}."
            )
    names = {label: str(label) for label in given}
    if len(set(names.values())) < len(names):
        raise InputError("Some labels are numbers, and others the same numbers as text. Use one kind.")
    data = Messages(tuple(texts), tuple(names[label] for label in given))
    return Fit(data, bags(data), tuple(names), alpha)


def log(values: Floats) -> Floats:
    """An impossible word scores −∞."""
    with np.errstate(divide="ignore"):
        return np.log(values)


def leaders(scores: Floats) -> np.ndarray:
    """Which classes have the best score, along the last axis. Where all score −∞, all do."""
    return np.asarray(scores >= scores.max(axis=-1, keepdims=True) - _TIE)


def _counted(text: str) -> Counter[str]:
    if not isinstance(text, str):
        raise InputError(f"The message must be text, not {checks.quoted(text)}.")
    return Counter(words(text))
