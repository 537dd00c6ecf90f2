"""Training for the page's settings. Toy fits are shared by all visitors; a file's stay with its owner."""

import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

import streamlit as st

from mapmle_core import InputError, NotAttained, NotUnique, Unique, classifier
from mapmle_core.classifier.data import Split
from mapmle_core.classifier.linear import Progress, Unpenalised
from mapmle_core.classifier.priors import Prior
from mapmle_core.classifier.views import Model, Path, Score
from mapmle_ui.state.page import State
from mapmle_ui.topics.classifier import settings

T = TypeVar("T")
STOPPED_EARLY = "stopped early"
_MOST_SHARED = 256
_PATIENCE_SECONDS = 0.25


@dataclass(frozen=True)
class Estimate:
    """A model to draw. Unless it is the one optimum, `caveat` says so in a few words and `reason` in full."""

    kind: str
    model: Model
    training: Score
    held_out: Score
    caveat: str = ""
    reason: str = ""
    unattained: bool = False

    @property
    def name(self) -> str:
        return self.kind.upper()

    @property
    def title(self) -> str:
        return f"{self.name} ({self.caveat})" if self.caveat else self.name


@dataclass(frozen=True)
class Pair:
    data: Split
    prior: Prior
    mle: Estimate
    map: Estimate

    @property
    def both(self) -> tuple[Estimate, Estimate]:
        return self.mle, self.map

    @property
    def reasons(self) -> str:
        return " ".join(f"{each.name}: {each.reason}" for each in self.both if each.reason)


def prepare(state: State) -> None:
    """Train ahead of the chart, with a progress bar once that has taken a while."""
    bar, start = st.empty(), time.monotonic()

    def reporter(words: str) -> Progress:
        return lambda done: time.monotonic() - start > _PATIENCE_SECONDS and bar.progress(done, words)

    with suppress(InputError):  # the chart says why
        if not state.hidden:
            pair(state, reporter("Training"))
            if state["view"] == "strength":
                path(state, reporter("Training under each prior"))
    bar.empty()


def pair(state: State, progress: Progress | None = None) -> Pair:
    train = _network if state["model"] == "network" else _linear
    return _kept(state, "pair", (state["model"], settings.prior(state)), lambda: train(state, progress))


def path(state: State, progress: Progress | None = None) -> Path:
    """Both losses across prior widths. It does not depend on the width chosen."""

    def compute() -> Path:
        data = settings.data(state)
        if state["model"] == "network":
            return classifier.views.network_path(data, state["seed"], progress=progress)
        kind = type(settings.prior(state))
        return classifier.views.linear_path(
            _unpenalised(state, data, None), data.held_out, kind(1), progress=progress
        )

    return _kept(state, "path", (state["model"], state["prior"]), compute)


def _linear(state: State, progress: Progress | None) -> Pair:
    data, prior = settings.data(state), settings.prior(state)
    fit = _unpenalised(state, data, progress).with_prior(prior)
    estimates = []
    for kind, best, shown in (("mle", fit.mle, fit.mle_shown), ("map", fit.map, fit.map_shown)):
        caveat = "one of many" if isinstance(best, NotUnique) else STOPPED_EARLY
        words = ("", "") if isinstance(best, Unique) else (caveat, best.reason)
        estimates.append(Estimate(kind, shown, *_scores(shown, data), *words, isinstance(best, NotAttained)))
    return Pair(data, prior, *estimates)


def _network(state: State, progress: Progress | None) -> Pair:
    if state["shape"] == "file":
        raise InputError("The network is for the toy sets. Choose the linear model for a file.")
    data, prior, seed = settings.data(state), settings.prior(state), state["seed"]
    decayed = classifier.train_network(data.training, prior, seed, progress)
    plain = _kept(state, "network", None, lambda: classifier.train_network(data.training, None, seed))
    estimates = [
        Estimate(
            kind,
            run.network,
            *_scores(run.network, data),
            STOPPED_EARLY if run.stopped_early else "a local optimum",
            run.note,
        )
        for kind, run in (("mle", plain), ("map", decayed))
    ]
    return Pair(data, prior, *estimates)


def _scores(model: Model, data: Split) -> tuple[Score, Score]:
    return classifier.score(model, data.training), classifier.score(model, data.held_out)


def _unpenalised(state: State, data: Split, progress: Progress | None) -> Unpenalised:
    return _kept(state, "unpenalised", None, lambda: classifier.linear.unpenalised(data.training, progress))


def _kept(state: State, name: str, inputs: Hashable, compute: Callable[[], T]) -> T:
    # No lock is held while training, so one visitor never waits for another's fit.
    key = (settings.identity(state), inputs)
    slot: list[T] = state.memo(name, key, list) if state["shape"] == "file" else _shared_slot(name, key)
    if not slot:
        slot.append(compute())
    return slot[0]


@lru_cache(maxsize=_MOST_SHARED)
def _shared_slot(name: str, key: Hashable) -> list[Any]:
    return []
