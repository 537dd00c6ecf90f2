"""The classes page's settings, and the fit that they describe."""

import re
import statistics
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self
from urllib.parse import quote_plus

from mapmle_core import InputError, checks, classes
from mapmle_core._distributions.view import ParameterView
from mapmle_core._parsing.labels import all_quoted, listed
from mapmle_core.classes import Counts, Dirichlet
from mapmle_core.limits import MAX_CLASSES, MAX_COUNT, MAX_LABEL_CHARACTERS, MAX_PRIOR_SHAPE, MIN_SHAPE
from mapmle_ui.model_page.settings import ModelSettings, Origin
from mapmle_ui.state import fields
from mapmle_ui.state.fields import LinkText, only
from mapmle_ui.state.links import MAX_QUERY_CHARACTERS
from mapmle_ui.state.settings import with_notice
from mapmle_ui.text import formats

Named = tuple[tuple[str, float], ...]  # Values by class. The one with no name is for all the other classes.
_LONGEST_ORDER = 2_000
_ENTRY = re.compile(r"((?:[^\\,:]|\\[\\,:])++)(?::([0-9]{1,20}))?(?:,(?!\Z)|\Z)")


def _read_counts(text: str) -> Counts:
    """Entries are label:count, or a label alone for one observation. Numbers alone are counts."""
    if re.fullmatch(r"[0-9]+(,[0-9]+)+", text):
        return classes.parse(text.replace(",", " "))
    counts: dict[str, int] = {}
    observed, position = [], 0
    while position < len(text):
        if not (found := _ENTRY.match(text, position)):
            rest = checks.quoted(text[position:])
            raise InputError(f"It must be whole counts such as cat:5,dog:2, but goes wrong at {rest}.")
        label, position = re.sub(r"\\(.)", r"\1", found[1]).strip(), found.end()
        if found[2] and label in counts:
            raise InputError(f"The class {checks.quoted(label)} is counted twice.")
        counts[label] = int(found[2]) if found[2] else counts.get(label, 0) + 1
        if not found[2]:
            observed.append(label)
    index = {label: place for place, label in enumerate(counts)}
    order = tuple(index[label] for label in observed) if len(observed) == sum(counts.values()) else ()
    return Counts(tuple(counts), tuple(counts.values()), order)


def _escaped(label: str) -> str:
    return re.sub(r"[\\,:]", r"\\\g<0>", label)


def _write_counts(data: Counts) -> list[LinkText]:
    labels = list(map(_escaped, data.labels))
    counts = ",".join(f"{label}:{count}" for label, count in zip(labels, data.counts, strict=True))
    if not data.sequence:
        return [LinkText(counts)]
    unordered = LinkText(counts, "The link carries the counts, but not the order of the labels.")
    if data.n > _LONGEST_ORDER:
        return [unordered]
    return [
        LinkText(",".join([*(f"{label}:0" for label in labels), *(labels[i] for i in data.sequence)])),
        unordered,
    ]


def _read_named(text: str) -> Named:
    named = []
    for entry in re.findall(r"(?:\\.|[^\\,])+", text):
        label, _, number = entry.rpartition(":")
        value = fields.read_number(number, MIN_SHAPE, MAX_PRIOR_SHAPE, "Each value")
        named.append((re.sub(r"\\(.)", r"\1", label), value))
    return tuple(named)


def _write_named(named: Named) -> list[LinkText]:
    entries = [f"{_escaped(label)}:{formats.exact(value)}".removeprefix(":") for label, value in named]
    return [LinkText(",".join(entries))] if named else []


def _lacks_classes(settings: "ClassesSettings") -> bool:
    """Whether the link has no room for the classes, beside α and the few short keys that it always has."""
    if not (settings.alpha_of and settings.data.labels):
        return bool(settings.alpha_of)
    both = _write_counts(settings.data)[-1].text + ",".join(map(formats.exact, settings.alpha))
    return len(quote_plus(both, errors="replace")) > MAX_QUERY_CHARACTERS - 60


@dataclass(frozen=True, kw_only=True)
class ClassesSettings(ModelSettings[Counts]):
    """`alpha` holds one value for all classes, or one for each. An empty `truth` makes all equally likely."""

    OF_THE_DATA = ("labels",)

    data: Counts = fields.custom(
        _read_counts("cat:5,dog:2,bird:0"), Counts((), ()), _read_counts, _write_counts
    )
    alpha: tuple[float, ...] = fields.numbers((2.0,), MIN_SHAPE, MAX_PRIOR_SHAPE, prior=True)
    alpha_of: Named = fields.custom((), (), _read_named, _write_named, when=_lacks_classes)
    followed: str = fields.text(MAX_LABEL_CHARACTERS, key="class")
    view: str = fields.choice("marginal", ("marginal", "all", "simplex", "arrival", "training"))
    labels: bool = fields.flag(when=lambda settings: settings.draft is not None)  # How to read the draft.
    truth: tuple[float, ...] = fields.numbers((), 0, MAX_COUNT, when=only("simulate", "chosen"))
    added: tuple[str, ...] = ()  # The visitor named these classes by hand.
    last_classes: tuple[str, ...] = ()  # The values above follow these while the data have too few classes.
    # The values of classes that have left, by setting and by name, in case they left through a slip of typing.
    departed: Mapping[tuple[str, str], float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # With classes on the page, `alpha_of` only repeats `alpha`, for a link that has no room for them.
        if len(self.data.labels) < 2:
            if self.alpha_of:  # The prior is the link's, even if `alpha` was left at the example's value.
                object.__setattr__(self, "example_prior", None)
            return
        usual, named = statistics.mode(self.alpha), []
        if len(self.alpha) == len(self.data.labels):
            named = [each for each in zip(self.data.labels, self.alpha, strict=True) if each[1] != usual]
        object.__setattr__(self, "alpha_of", (("", usual), *named) if named else ())

    def with_data(self, data: Counts, origin: Origin | None = None) -> Self:
        """Values that belong to a class stay with its name, wherever the class now stands."""
        before = self.data.labels if len(self.data.labels) > 1 else self.last_classes
        settings = replace(super().with_data(data, origin), labels=False, last_classes=before)
        if len(data.labels) < 2 or data.labels == before:
            return settings
        settings = replace(settings, added=tuple(name for name in self.added if name in data.labels))
        if not before:
            return settings._without_nameless_values(dict(self.alpha_of))
        known = dict(self.departed)

        def by_name(setting: str, values: tuple[float, ...]) -> tuple[float, ...]:
            if len(values) != len(before):
                return values
            known.update({(setting, label): value for label, value in zip(before, values, strict=True)})
            return tuple(known.get((setting, label), min(values)) for label in data.labels)

        followed = self.followed or before[0]
        settings = replace(
            settings,
            alpha=by_name("alpha", self.alpha),
            truth=by_name("truth", self.truth),
            followed=followed if followed in data.labels[1:] else "",
            departed=known,
        )
        with suppress(InputError):  # The chart already says that such a pin can't be read.
            if pinned := self.pinned:
                settings = replace(settings, pin=replace(pinned, alpha=by_name("pin", pinned.alpha)).as_pin)
        new = [label for label in data.labels if ("alpha", label) not in known]
        if new and len(self.alpha) == len(before):
            which = checks.quoted(new[0]) if len(new) == 1 else f"Each of {len(new):,} new classes"
            smallest = formats.plain(min(self.alpha))
            settings = with_notice(settings, f"{which} takes the smallest α so far, {smallest}.")
        return settings

    def _without_nameless_values(self, named: Mapping[str, float]) -> Self:
        """A link without its classes has their values by position alone, which says nothing about other data."""
        settings = replace(self, truth=())
        with suppress(InputError):  # The chart already says that such a pin can't be read.
            if (pinned := self.pinned) and len(set(pinned.alpha)) > 1:
                settings = with_notice(
                    replace(settings, pin=""), "The pinned prior named no classes, so it is gone."
                )
        if named:
            usual, labels = named.get("", min(self.alpha)), self.data.labels
            words = "Each class has the α that the link gave it by name."
            if missing := [label for label in named if label and label not in labels]:
                words += f" It also named {all_quoted(missing, 3)}, which these data lack."
            alpha = tuple(named.get(label, usual) for label in labels)
            return with_notice(replace(settings, alpha=alpha), words)
        if len(set(self.alpha)) == 1:
            return replace(settings, alpha=self.alpha[:1])
        return with_notice(
            replace(settings, alpha=(min(self.alpha),)),
            f"The link gave α = {listed(list(map(formats.plain, self.alpha)), 8)}, but not the classes that these "
            f"belong to. Every class now has the smallest, {formats.plain(min(self.alpha))}.",
        )

    @property
    def counts(self) -> Counts:
        """The data; or, before any class is named, unseen classes on which to show the prior."""
        if self.data.labels:
            return self.data
        size = min(len(self.alpha), MAX_CLASSES) if len(self.alpha) > 1 else 3
        return Counts(tuple(f"Class {number + 1}" for number in range(size)), (0,) * size)

    @property
    def index(self) -> int:
        """The place of the class that the curves and the readout describe."""
        labels = self.counts.labels
        return labels.index(self.followed) if self.followed in labels else 0

    @property
    def fit(self) -> classes.Fit:
        data = self.known_data if self.data.labels or self.draft is not None else self.counts
        alpha = self.alpha * max(len(data.labels), 2) if len(self.alpha) == 1 else self.alpha
        return classes.fit(data, Dirichlet(alpha))

    @property
    def parameter(self) -> ParameterView:
        return self.fit.view(self.index)
