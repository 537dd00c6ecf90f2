"""The coin page's link keys and examples, and the fit that they describe."""

import re
from functools import lru_cache
from typing import Any

from mapmle_core import InputError, checks, coin
from mapmle_core.coin import Beta, BetaMixture, Flips
from mapmle_core.coin.model import Belief, parts
from mapmle_core.coin.predict import MAX_FUTURE_FLIPS
from mapmle_core.limits import MAX_PRIOR_SHAPE, MIN_SHAPE
from mapmle_ui.model_page import options
from mapmle_ui.state import fields
from mapmle_ui.state.fields import Field, Spelling, only
from mapmle_ui.state.page import State
from mapmle_ui.widgets import entry

FORMS = {
    "beta": "Beta(a, b)",
    "mean-strength": "Mean and strength",
    "imaginary": "Imaginary counts (smoothing)",
    "range": "A likely range",
    "mixture": "Mixture of two Betas",
}
VIEWS = {
    "density": "Density",
    "log": "Log",
    "arrival": "As data arrives",
    "training": "As training",
    "coordinate": "Change of coordinate",
}
EXAMPLES = {
    "Heads, heads, tails": "data=HHT&a=2&b=2",
    "Two wins in two games": "data=HH&a=2&b=2&heads_name=Win&tails_name=Loss",
    "A spun euro: 140 heads in 250": "data=140H,110T&a=20&b=20",
    "A trick coin, two peaks": "data=HT&prior=mixture&weight=0.5&a=20&b=2&a2=2&b2=20",
    "No MAP at all": "data=HH&a=0.5&b=0.5",
    "A billion flips": "data=600000000H,400000000T&a=20&b=20",
}
NEUTRAL = {"prior": "beta", "a": 1.0, "b": 1.0}
_COUNTS = re.compile(r"(?:(\d{1,20})H)?[, ]?(?:(\d{1,20})T)?", re.ASCII)


def read_link(text: str) -> Flips:
    text = text.upper()
    if not text.strip("HT"):
        return Flips.from_sequence(text)
    if counts := _COUNTS.fullmatch(text):
        return Flips(int(counts[1] or 0), int(counts[2] or 0))
    raise InputError(f"It must be flips such as HHT or counts such as 140H,110T; not {checks.quoted(text)}.")


def spell(flips: Flips) -> list[Spelling]:
    counts = f"{flips.heads}H,{flips.tails}T"
    if not flips.ordered:
        return [Spelling(counts)]
    return [
        Spelling(flips.sequence),
        Spelling(counts, "The link carries the counts, but not the order of the flips."),
    ]


def _shape(default: float, *forms: str) -> Field:
    return fields.number(default, MIN_SHAPE, MAX_PRIOR_SHAPE, when=only("prior", *forms), prior=True)


def _name(default: str) -> Field:
    def parse(text: str) -> str:
        if not 0 < len(text.strip()) <= 30:
            raise InputError("A name has 1 to 30 characters.")
        return " ".join(text.split())

    return fields.simple(
        default, parse, str, lambda v: (v["heads_name"], v["tails_name"]) != ("Heads", "Tails"), False
    )


FIELDS = options.shared_fields(
    {
        **entry.data_fields(Flips.from_sequence("HHT"), Flips(0, 0), read_link, spell),
        "prior": fields.choice("beta", list(FORMS), prior=True),
        "a": _shape(2.0, "beta", "mixture"),
        "b": _shape(2.0, "beta", "mixture"),
        "a2": _shape(2.0, "mixture"),
        "b2": _shape(20.0, "mixture"),
        "weight": fields.number(0.5, 0, 1, when=only("prior", "mixture"), prior=True),
        "mean": fields.probability(0.5, when=only("prior", "mean-strength"), prior=True),
        "strength": _shape(4.0, "mean-strength"),
        "imaginary_heads": fields.number(
            1.0, 0, MAX_PRIOR_SHAPE, when=only("prior", "imaginary"), prior=True
        ),
        "imaginary_tails": fields.number(
            1.0, 0, MAX_PRIOR_SHAPE, when=only("prior", "imaginary"), prior=True
        ),
        "low": fields.probability(0.4, when=only("prior", "range"), prior=True),
        "high": fields.probability(0.6, when=only("prior", "range"), prior=True),
        "sure": fields.probability(0.9, when=only("prior", "range"), prior=True),
        "heads_name": _name("Heads"),
        "tails_name": _name("Tails"),
        "view": fields.choice("density", list(VIEWS)),
        "restated": fields.local(None),
        "probe": fields.number(None, 0, 1),
        "bias": fields.number(0.7, 0, 1, when=only("simulate", "chosen")),
        "next": fields.count(10, 1, MAX_FUTURE_FLIPS, when=only("tab", "predict")),
    }
)

_from_interval = lru_cache(maxsize=64)(Beta.from_interval)


def prior(state: State) -> Belief:
    match state["prior"]:
        case "mean-strength":
            return Beta.from_mean(state["mean"], state["strength"])
        case "imaginary":
            return Beta.from_imaginary(state["imaginary_heads"], state["imaginary_tails"])
        case "range":
            return _from_interval(state["low"], state["high"], state["sure"])
        case "mixture":
            return BetaMixture.of_two(
                state["weight"], Beta(state["a"], state["b"]), Beta(state["a2"], state["b2"])
            )
    return Beta(state["a"], state["b"])


def fit(state: State) -> coin.Fit:
    return coin.fit(state["data"], prior(state))


def names(state: State) -> tuple[str, str]:
    return state["heads_name"], state["tails_name"]


def stated(belief: Belief, form: str | None = None) -> dict[str, Any]:
    """The settings that state this belief in `form`, or by its own parameters."""
    (weight, first), *others = parts(belief)
    form = form or ("mixture" if others else "beta")
    values = {"a": first.a, "b": first.b}
    if form == "mixture":
        values |= {"weight": weight} | ({"a2": others[0][1].a, "b2": others[0][1].b} if others else {})
    elif others:
        raise InputError("A mixture is no single Beta.")
    elif form == "mean-strength":
        values = {"mean": first.mean, "strength": first.strength}
    elif form == "imaginary":
        values = dict(zip(("imaginary_heads", "imaginary_tails"), first.imaginary, strict=True))
    elif form == "range":
        values = dict(
            zip(("low", "high", "sure"), (first.quantile(0.05), first.quantile(0.95), 0.9), strict=True)
        )
    return {"prior": form, **{key: FIELDS[key].parse(repr(value)) for key, value in values.items()}}
