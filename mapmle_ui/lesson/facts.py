"""The numbers in a step's answer, computed from the step's own settings by the page's own path."""

import math
from collections.abc import Callable
from typing import Any

from mapmle_core import Undefined, Unique, classifier, risk
from mapmle_core._distributions.view import ParameterView, places
from mapmle_core.classifier.views import regularisation
from mapmle_core.coin import curves
from mapmle_ui.lesson.steps import Step
from mapmle_ui.state.settings import Settings
from mapmle_ui.text import formats
from mapmle_ui.topics.classes import results as classes_results
from mapmle_ui.topics.classes.settings import ClassesSettings
from mapmle_ui.topics.classifier.settings import ClassifierSettings
from mapmle_ui.topics.coin import results as coin_results
from mapmle_ui.topics.coin.settings import CoinSettings
from mapmle_ui.topics.durations.settings import DurationsSettings
from mapmle_ui.topics.risk.settings import RiskSettings

Facts = dict[str, object]


def answer(step: Step, settings: Settings) -> str:
    facts = _BY_PAGE[step.page](settings)
    return step.answer.format_map({name: _written(fact) for name, fact in facts.items()})


def _written(fact: object) -> object:
    fact = fact.value if isinstance(fact, Unique) else fact
    return formats.number(fact) if isinstance(fact, float) else fact


def _estimates(view: ParameterView) -> Facts:
    share = view.data_share if isinstance(view.data_share, Undefined) else formats.percent(view.data_share)
    return {"mle": view.mle, "map": view.map, "mean": view.mean, "data_share": share}


def _coin(settings: CoinSettings) -> Facts:
    fit, pinned = settings.fit, (settings.pinned or settings).fit
    (mle,) = places(fit.mle)
    return _estimates(fit.view()) | {
        "posterior": coin_results.written(fit.posterior),
        "at_probe": math.exp(curves.probe(fit, settings.probe or mle).log_likelihood),
        "at_mle": math.exp(curves.probe(fit, mle).log_likelihood),
        "area": fit.likelihood_area,
        "log_odds_map": curves.in_log_odds(fit).map,
        "pinned_map": pinned.map,
        "pinned_mean": pinned.mean,
    }


def _durations(settings: DurationsSettings) -> Facts:
    fit = settings.fit
    return _estimates(fit.view()) | {"mle_sigma": fit.sigma_n, "sample_sigma": fit.sigma_n_minus_1}


def _classes(settings: ClassesSettings) -> Facts:
    fit = settings.fit
    return _estimates(fit.view(settings.index)) | {"posterior": classes_results.written(fit.posterior)}


def _risk(settings: RiskSettings) -> Facts:
    prior, theta, n, loss = settings.prior, settings.theta, settings.n, settings.loss
    bet, hurts = risk.bet(prior, theta=theta), risk.where_prior_hurts(n, prior, "map", loss)
    by_mle, by_map = bet.wagers["mle"], bet.wagers["map"]
    assert not (
        isinstance(by_mle, Undefined) or isinstance(by_map, Undefined) or isinstance(hurts, Undefined)
    )
    return {
        "map": by_map.estimate,
        "mle_cost": by_mle.cross_entropy,
        "map_cost": by_map.cross_entropy,
        "best_cost": bet.best,
        "mle_risk": risk.expected_loss(theta, n, prior, "mle", loss),
        "map_risk": risk.expected_loss(theta, n, prior, "map", loss),
        "wins_from": hurts[0][1],
        "wins_to": hurts[-1][0],
    }


def _classifier(settings: ClassifierSettings) -> Facts:
    data, prior = settings.split().training, settings.weight_prior
    weights = classifier.fit(data.X, data.y, prior).map
    assert isinstance(weights, Unique)
    return {
        "decay": regularisation(prior, data).on_summed_loss,
        "largest_weight": float(abs(weights.value.coef).max()),
    }


_BY_PAGE: dict[str, Callable[[Any], Facts]] = {
    "coin": _coin,
    "durations": _durations,
    "classes": _classes,
    "risk": _risk,
    "classifier": _classifier,
}
