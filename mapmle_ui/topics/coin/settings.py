"""The coin page's settings, and the fit that they describe."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from mapmle_core import InputError, coin
from mapmle_core._parsing.numbers import typed_number
from mapmle_core.coin import Beta, BetaMixture, Drawn, Flips, drawing
from mapmle_core.coin.model import Belief
from mapmle_core.coin.predict import MAX_FUTURE_FLIPS
from mapmle_core.limits import MAX_DRAWN_POINTS, MAX_PRIOR_SHAPE, MIN_SHAPE
from mapmle_ui.model_page.settings import ModelSettings
from mapmle_ui.state import fields, flips
from mapmle_ui.state.fields import in_prior, only
from mapmle_ui.widgets.grid import Row

FORMS = {
    "beta": "Beta(a, b)",
    "mean-strength": "Mean and strength",
    "imaginary": "Imaginary counts",
    "range": "A likely range",
    "mixture": "Mixture of two Betas",
    "drawn": "Draw your own",
}
USUAL_NAMES = ("Heads", "Tails")
_VIEWS = ("density", "estimates", "likelihood", "log", "arrival", "training", "coordinate")
_from_interval = lru_cache(maxsize=64)(Beta.from_interval)


def _read_name(text: str) -> str:
    if not 0 < len(text.strip()) <= 30:
        raise InputError("A name has 1 to 30 characters.")
    return " ".join(text.split())


def _numbers(name: str, cells: Row) -> list[float]:
    numbers = []
    for row, cell in enumerate(cells, 1):
        if not cell.strip():
            raise InputError(f"Point {row} of the prior has no {name}.")
        try:
            numbers.append(typed_number(cell))
        except InputError as problem:
            raise InputError(f"The {name} of point {row}: {problem}") from None
    return numbers


def _is_renamed(settings: "CoinSettings") -> bool:
    return settings.names != USUAL_NAMES


@dataclass(frozen=True, kw_only=True)
class CoinSettings(ModelSettings[Flips]):
    data: Flips = fields.custom(Flips.from_sequence("HHT"), Flips(0, 0), flips.read, flips.write)
    prior: str = fields.choice("beta", list(FORMS), prior=True)
    a: float = fields.number(2.0, MIN_SHAPE, MAX_PRIOR_SHAPE, **in_prior("beta", "mixture"))
    b: float = fields.number(2.0, MIN_SHAPE, MAX_PRIOR_SHAPE, **in_prior("beta", "mixture"))
    a2: float = fields.number(2.0, MIN_SHAPE, MAX_PRIOR_SHAPE, **in_prior("mixture"))
    b2: float = fields.number(20.0, MIN_SHAPE, MAX_PRIOR_SHAPE, **in_prior("mixture"))
    weight: float = fields.number(0.5, 0, 1, **in_prior("mixture"))
    mean: float = fields.probability(0.5, **in_prior("mean-strength"))
    strength: float = fields.number(4.0, MIN_SHAPE, MAX_PRIOR_SHAPE, **in_prior("mean-strength"))
    imaginary_heads: float = fields.number(1.0, 0, MAX_PRIOR_SHAPE, **in_prior("imaginary"))
    imaginary_tails: float = fields.number(1.0, 0, MAX_PRIOR_SHAPE, **in_prior("imaginary"))
    low: float = fields.probability(0.4, **in_prior("range"))
    high: float = fields.probability(0.6, **in_prior("range"))
    sure: float = fields.probability(0.9, **in_prior("range"))
    positions: Row = fields.cells(("0", "0.5", "1"), MAX_DRAWN_POINTS, **in_prior("drawn"))
    heights: Row = fields.cells(("0", "1", "0"), MAX_DRAWN_POINTS, **in_prior("drawn"))
    heads_name: str = fields.simple("Heads", _read_name, when=_is_renamed)
    tails_name: str = fields.simple("Tails", _read_name, when=_is_renamed)
    view: str = fields.choice("density", _VIEWS)
    probe: float | None = fields.number(None, 0, 1)
    bias: float = fields.number(0.7, 0, 1, when=only("simulate", "chosen"))
    next: int = fields.count(10, 1, MAX_FUTURE_FLIPS, when=lambda settings: settings.next != 10)
    own_names: tuple[str, str] | None = None  # They are the visitor's names, while a file's are shown.

    @property
    def names(self) -> tuple[str, str]:
        return self.heads_name, self.tails_name

    @property
    def nouns(self) -> list[str]:
        """The names as they stand inside a sentence."""
        return [name.lower() if name in USUAL_NAMES else f"“{name}”" for name in self.names]

    @property
    def belief(self) -> Belief:
        match self.prior:
            case "mean-strength":
                return Beta.from_mean(self.mean, self.strength)
            case "imaginary":
                return Beta.from_imaginary(self.imaginary_heads, self.imaginary_tails)
            case "range":
                return _from_interval(self.low, self.high, self.sure)
            case "mixture":
                return BetaMixture.of_two(self.weight, Beta(self.a, self.b), Beta(self.a2, self.b2))
            case "drawn":
                return Drawn(_numbers("position", self.positions), _numbers("height", self.heights))
        return Beta(self.a, self.b)

    @property
    def fit(self) -> coin.Fit:
        return coin.fit(self.known_data, self.belief)

    def restated(self, form: str) -> dict[str, float | Sequence[float]]:
        """The settings that state this prior in another form. A mixture takes it as its first half."""
        if form == "drawn":
            lines = drawing.traced(self.belief)
            return {"positions": lines.positions, "heights": lines.heights}
        beta = self.belief
        if not isinstance(beta, Beta):
            raise InputError("This prior is no single Beta.")
        match form:
            case "mean-strength":
                return {"mean": beta.mean, "strength": beta.strength}
            case "imaginary":
                return {"imaginary_heads": beta.imaginary[0], "imaginary_tails": beta.imaginary[1]}
            case "range":
                return {"low": beta.quantile(0.05), "high": beta.quantile(0.95), "sure": 0.9}
            case "mixture":
                return {"a": beta.a, "b": beta.b, "weight": 0.5}
        return {"a": beta.a, "b": beta.b}
