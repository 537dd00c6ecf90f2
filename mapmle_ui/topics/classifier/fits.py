"""Training for the page's settings."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st

from mapmle_core import InputError, NotAttained, NotUnique, Unique, classifier
from mapmle_core.classifier.data import Split
from mapmle_core.classifier.linear import Progress, Unpenalised
from mapmle_core.classifier.priors import Prior
from mapmle_core.classifier.views import Model, Path, Score
from mapmle_ui.state import memo
from mapmle_ui.text import readout
from mapmle_ui.topics.classifier.settings import ClassifierSettings

T = TypeVar("T")
STOPPED_EARLY = "stopped early"
_PATIENCE_SECONDS = 0.25


@dataclass(frozen=True)
class Estimate:
    """A model to draw. Unless it is the one optimum, `caveat` says so in a few words and `reason` in full."""

    name: str  # "MLE" or "MAP".
    model: Model
    training: Score
    held_out: Score
    caveat: str = ""
    reason: str = ""
    unattained: bool = False

    @property
    def title(self) -> str:
        return f"{self.name} ({self.caveat})" if self.caveat else self.name


@dataclass(frozen=True)
class Pair:
    """The MLE and the MAP of one data set."""

    data: Split
    prior: Prior
    mle: Estimate
    map: Estimate

    @property
    def both(self) -> tuple[Estimate, Estimate]:
        return self.mle, self.map

    def details(self, *notes: str) -> str:
        """The notes, and why an estimate is not the one optimum, as HTML that is one click away."""
        reasons = [f"{each.name}: {each.reason}" for each in self.both if each.reason]
        return readout.folded("Details", "".join(readout.small(note) for note in (*reasons, *notes) if note))


def prepare(settings: ClassifierSettings) -> None:
    """Train ahead of the chart, with a progress bar once that has taken a while."""
    bar, start = st.empty(), time.monotonic()

    def progress(done: float) -> None:
        if time.monotonic() - start > _PATIENCE_SECONDS:
            bar.progress(done, "Training")

    with suppress(InputError):  # The chart says why.
        pair(settings, progress)
        if settings.view == "strength":
            path(settings, progress)
    bar.empty()


def pair(settings: ClassifierSettings, progress: Progress | None = None) -> Pair:
    train = _network if settings.model == "network" else _linear
    return _kept(settings, "pair", lambda: train(settings, progress), settings.weight_prior)


def path(settings: ClassifierSettings, progress: Progress | None = None) -> Path:
    """Both losses across prior widths. It does not depend on the width chosen."""

    def train() -> Path:
        data, prior = settings.split(), type(settings.weight_prior)(1)
        if settings.model == "network":
            return classifier.views.network_path(data, settings.seed, progress=progress)
        return classifier.views.linear_path(_unpenalised(settings), data.held_out, prior, progress=progress)

    return _kept(settings, "path", train, settings.prior)


def _linear(settings: ClassifierSettings, progress: Progress | None) -> Pair:
    data, fit = settings.split(), _unpenalised(settings, progress).with_prior(settings.weight_prior)
    estimates = []
    for name, maximum, shown in (("MLE", fit.mle, fit.mle_shown), ("MAP", fit.map, fit.map_shown)):
        caveat = "one of many" if isinstance(maximum, NotUnique) else STOPPED_EARLY
        words = ("", "") if isinstance(maximum, Unique) else (caveat, maximum.reason)
        estimates.append(
            Estimate(name, shown, *_scores(shown, data), *words, isinstance(maximum, NotAttained))
        )
    return Pair(data, settings.weight_prior, *estimates)


def _network(settings: ClassifierSettings, progress: Progress | None) -> Pair:
    if settings.shape == "file":
        raise InputError("The network is for the toy sets. Choose the linear model for a file.")
    data, estimates = settings.split(), []
    decayed = classifier.train_network(data.training, settings.weight_prior, settings.seed, progress)
    plain = _kept(settings, "no prior", lambda: classifier.train_network(data.training, None, settings.seed))
    for name, run in (("MLE", plain), ("MAP", decayed)):
        caveat = STOPPED_EARLY if run.stopped_early else "a local optimum"
        estimates.append(Estimate(name, run.network, *_scores(run.network, data), caveat, run.note))
    return Pair(data, settings.weight_prior, *estimates)


def _scores(model: Model, data: Split) -> tuple[Score, Score]:
    return classifier.score(model, data.training), classifier.score(model, data.held_out)


def _unpenalised(settings: ClassifierSettings, progress: Progress | None = None) -> Unpenalised:
    return _kept(
        settings, "no prior", lambda: classifier.linear.unpenalised(settings.split().training, progress)
    )


def _kept(settings: ClassifierSettings, name: str, train: Callable[[], T], prior: object = None) -> T:
    return memo.once(f"classifier {name}", (settings.data_key, settings.model, prior), train)
