"""The numbers that a step can quote or ask for, computed from its screen by the page's own path."""

import math
import re
from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np

from mapmle_core import Undefined, Unique, classifier, risk
from mapmle_core._parsing.labels import listed
from mapmle_core.classifier.views import regularisation
from mapmle_core.coin import curves
from mapmle_ui.lesson.file import Step
from mapmle_ui.model_page import threshold
from mapmle_ui.state import links
from mapmle_ui.state.settings import Settings
from mapmle_ui.text import formats

Fact = Callable[[Any], object]
# Braces that follow a LaTeX command, _, ^ or other braces belong to the formula.
_PLACEHOLDER = re.compile(r"(?<![\w^}\\])\{([a-z_]{3,})\}")


def _data_share(settings: Any) -> object:
    share = settings.parameter.data_share
    return share if isinstance(share, Undefined) else formats.percent(share)


def _posterior(topic: str) -> Fact:
    return lambda settings: import_module(f"mapmle_ui.topics.{topic}.results").written(settings.fit.posterior)


def _of_a_model(topic: str) -> dict[str, Fact]:
    """The numbers that every model page has."""

    def chance(settings: Any) -> object:
        summary = import_module(f"mapmle_ui.topics.{topic}.model").MODEL.summary(settings)
        if settings.above is None or isinstance(summary.view.posterior, Undefined):
            return None
        return threshold.chance(summary.view.posterior, summary, settings.above)

    return {
        "mle": lambda settings: settings.parameter.mle,
        "map": lambda settings: settings.parameter.map,
        "mean": lambda settings: settings.parameter.mean,
        "data_share": _data_share,
        "pinned_map": lambda settings: (settings.pinned or settings).parameter.map,
        "pinned_mean": lambda settings: (settings.pinned or settings).parameter.mean,
        "chance": chance,
    }


def _likelihood_at(settings: Any, theta: float | Unique[float] | None) -> object:
    theta = theta.value if isinstance(theta, Unique) else theta
    return (
        math.exp(curves.probe(settings.fit, theta).log_likelihood) if isinstance(theta, float | int) else None
    )


def _wager(estimator: Any, attribute: str) -> Fact:
    return lambda settings: getattr(
        risk.bet(settings.prior, theta=settings.theta).wagers[estimator], attribute, None
    )


def _risk(estimator: Any) -> Fact:
    return lambda settings: risk.expected_loss(
        settings.theta, settings.n, settings.prior, estimator, settings.loss
    )


def _where_the_map_wins(settings: Any) -> tuple[object, object]:
    hurts = risk.where_prior_hurts(settings.n, settings.prior, "map", settings.loss)
    return (None, None) if isinstance(hurts, Undefined) or len(hurts) != 2 else (hurts[0][1], hurts[1][0])


def _largest_weight(settings: Any) -> object:
    data = settings.split().training
    weights = classifier.fit(data.X, data.y, settings.weight_prior).map
    return (
        float(abs(weights.value.coef).max())
        if isinstance(weights, Unique) and settings.model == "linear"
        else None
    )


def _chance_of_first(settings: Any) -> object:
    posterior = settings.fit.posterior
    return None if isinstance(posterior, Undefined) else posterior[0]


def _first_by(ranks: str) -> Fact:
    def leaders(settings: Any) -> str:
        places = zip(settings.data.names, getattr(settings.ranked, ranks), strict=True)
        return listed([name for name, rank in places if rank == 1])

    return leaders


def _chance_of_the_leader(settings: Any) -> object:
    chances = settings.ranked.chances
    return None if isinstance(chances, Undefined) else float(np.nanmax(chances))


BY_PAGE: dict[str, dict[str, Fact]] = {
    "coin": {
        **_of_a_model("coin"),
        "posterior": _posterior("coin"),
        "at_probe": lambda settings: _likelihood_at(settings, settings.probe),
        "at_mle": lambda settings: _likelihood_at(settings, settings.fit.mle),
        "area": lambda settings: settings.fit.likelihood_area,
        "log_odds_map": lambda settings: curves.in_log_odds(settings.fit).map,
    },
    "durations": {
        **_of_a_model("durations"),
        "mle_sigma": lambda settings: settings.fit.sigma_n,
        "sample_sigma": lambda settings: settings.fit.sigma_n_minus_1,
    },
    "classes": {**_of_a_model("classes"), "posterior": _posterior("classes")},
    "rates": {**_of_a_model("rates"), "posterior": _posterior("rates")},
    "compare": {
        "first_by_mle": _first_by("mle_ranks"),
        "first_by_map": _first_by("ranks"),
        "chance": _chance_of_the_leader,
    },
    "hypotheses": {
        "mle": lambda settings: settings.fit.mle,
        "map": lambda settings: settings.fit.map,
        "first": _chance_of_first,
        "factor": lambda settings: settings.fit.bayes_factor(*settings.fit.names[:2]),
    },
    "risk": {
        "map": _wager("map", "estimate"),
        "mle_cost": _wager("mle", "cross_entropy"),
        "map_cost": _wager("map", "cross_entropy"),
        "best_cost": lambda settings: risk.bet(settings.prior, theta=settings.theta).best,
        "mle_risk": _risk("mle"),
        "map_risk": _risk("map"),
        "wins_from": lambda settings: _where_the_map_wins(settings)[0],
        "wins_to": lambda settings: _where_the_map_wins(settings)[1],
    },
    "classifier": {
        "decay": lambda settings: (
            regularisation(settings.weight_prior, settings.split().training).on_summed_loss
        ),
        "largest_weight": _largest_weight,
    },
}


def value(page: str, name: str, settings: Settings) -> float | str | None:
    """A number, a few words, or None where the screen has no such number."""
    fact = BY_PAGE.get(page, {}).get(name)
    found = fact(settings) if fact else None
    found = found.value if isinstance(found, Unique) else found
    return found if isinstance(found, float | int | str) else None


def filled(text: str, page: str, settings: Settings) -> str:
    """The text with a number in place of each {name}."""

    def written(placeholder: re.Match[str]) -> str:
        if placeholder[1] not in BY_PAGE.get(page, {}):
            return placeholder[0]
        found = value(page, placeholder[1], settings)
        return formats.number(found) if isinstance(found, float | int) else found or "none"

    return _PLACEHOLDER.sub(written, text)


def settings_of(step: Step) -> Settings:
    """The step's screen, after a check of its link and of the numbers that it names."""
    module = import_module(
        "mapmle_ui.topics.home" if step.page == "home" else f"mapmle_ui.topics.{step.page}.settings"
    )
    settings: Settings = links.decode(getattr(module, f"{step.page.capitalize()}Settings"), step.params)
    if settings.notices:
        raise step.mistake("screen", settings.notices[0])
    known = BY_PAGE.get(step.page, {})
    offered = f"It has {', '.join(known)}." if known else "It has none."
    if step.check and step.check not in known:
        raise step.mistake("check", f"this page has no number called “{step.check}”. {offered}")
    for part, text in (("question", step.question), ("answer", step.answer)):
        for placeholder in _PLACEHOLDER.finditer(text):
            before = text[: placeholder.start()]
            if placeholder[1] not in known and before.count("$") % 2 == 0:
                words = f"this page has no number called {placeholder[0]}. {offered}"
                raise step.mistake(part, words, before.count("\n"))
    return settings
