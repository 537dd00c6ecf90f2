"""The numbers in a step's answer, computed from the step's own link by the page's own path."""

import math
from functools import cache
from importlib import import_module

from mapmle_core import Undefined, Unique, classifier, risk
from mapmle_core._distributions.view import places
from mapmle_core.classes.model import one_class
from mapmle_core.classifier.views import regularisation
from mapmle_core.coin import curves
from mapmle_ui.lesson.steps import Step
from mapmle_ui.model_page import options
from mapmle_ui.state import links
from mapmle_ui.state.page import State
from mapmle_ui.text import formats
from mapmle_ui.topics.classes import settings as classes_settings
from mapmle_ui.topics.classes import views as classes_views
from mapmle_ui.topics.classifier import settings as classifier_settings
from mapmle_ui.topics.coin import settings as coin_settings
from mapmle_ui.topics.coin import views as coin_views
from mapmle_ui.topics.durations import settings as durations_settings
from mapmle_ui.topics.risk import settings as risk_settings

Facts = dict[str, object]


@cache
def answer(step: Step) -> str:
    fields = import_module(f"mapmle_ui.topics.{step.page}.settings").FIELDS
    state = State(step.page, fields)
    state.derive(**links.decode(state.fields, links.parse_query(step.query))[0])
    facts = {
        "coin": _coin,
        "durations": _durations,
        "classes": _classes,
        "risk": _risk,
        "classifier": _classifier,
    }
    return step.answer.format_map({name: _written(fact) for name, fact in facts[step.page](state).items()})


def _written(fact: object) -> object:
    fact = fact.value if isinstance(fact, Unique) else fact
    return formats.number(fact) if isinstance(fact, float) else fact


def _share(share: float | Undefined) -> object:
    return share if isinstance(share, Undefined) else formats.percent(share)


def _coin(state: State) -> Facts:
    fit, pinned = coin_settings.fit(state), coin_settings.fit(options.pinned(state) or state)
    (mle,) = places(fit.mle)
    return {
        "mle": mle,
        "map": fit.map,
        "mean": fit.mean,
        "posterior": coin_views.written(fit.posterior),
        "data_share": _share(fit.data_share),
        "at_probe": math.exp(curves.probe(fit, state["probe"] or mle).log_likelihood),
        "at_mle": math.exp(curves.probe(fit, mle).log_likelihood),
        "area": fit.likelihood_area,
        "log_odds_map": curves.in_log_odds(fit).map,
        "pinned_map": pinned.map,
        "pinned_mean": pinned.mean,
    }


def _durations(state: State) -> Facts:
    fit = durations_settings.fit(state)
    return {
        "mle": fit.typical("mle"),
        "map": fit.typical("map"),
        "mle_sigma": fit.sigma_n,
        "sample_sigma": fit.sigma_n_minus_1,
        "data_share": _share(fit.data_share),
    }


def _classes(state: State) -> Facts:
    fit, index = classes_settings.fit(state), classes_settings.followed(state)
    return {
        "mle": one_class(fit.mle, index),
        "map": one_class(fit.map, index),
        "mean": fit.mean[index],
        "posterior": classes_views.written(fit.posterior),
    }


def _risk(state: State) -> Facts:
    prior, theta, n, loss = risk_settings.prior(state), state["theta"], state["n"], state["loss"]
    bet = risk.bet(prior, theta=theta)
    mle, best, hurts = bet.wagers["mle"], bet.wagers["map"], risk.where_prior_hurts(n, prior, "map", loss)
    assert not (isinstance(mle, Undefined) or isinstance(best, Undefined) or isinstance(hurts, Undefined))
    return {
        "map": best.estimate,
        "mle_cost": mle.cross_entropy,
        "map_cost": best.cross_entropy,
        "best_cost": bet.best,
        "mle_risk": risk.expected_loss(theta, n, prior, "mle", loss),
        "map_risk": risk.expected_loss(theta, n, prior, "map", loss),
        "wins_from": hurts[0][1],
        "wins_to": hurts[-1][0],
    }


def _classifier(state: State) -> Facts:
    data, prior = classifier_settings.data(state).training, classifier_settings.prior(state)
    best = classifier.fit(data.X, data.y, prior).map
    assert isinstance(best, Unique)
    return {
        "decay": regularisation(prior, data).on_summed_loss,
        "largest_weight": float(abs(best.value.coef).max()),
    }
