"""The naive Bayes page's settings, and the classifier that they describe."""

from dataclasses import dataclass

from mapmle_core import checks, naive_bayes
from mapmle_core.limits import MAX_PRIOR_SHAPE, MAX_TEXT_CHARACTERS, MIN_SHAPE
from mapmle_core.naive_bayes import text
from mapmle_core.naive_bayes.data import Bags, Messages, bags
from mapmle_ui.model_page.settings import DataSettings
from mapmle_ui.state import fields
from mapmle_ui.state.fields import LinkText
from mapmle_ui.state.memo import remembered

VIEWS = {"words": "This message", "accuracy": "Held-out accuracy"}
_WEAK = (1.0, 1.01, 1.02, 1.03, 1.05, 1.07, 1.1, 1.15, 1.2, 1.3, 1.5, 1.75)
ALPHAS = (*_WEAK, 2.0, 2.5, 3.0, 4.0, 6.0, 11.0, 21.0, 51.0, 101.0)
LONGEST_MESSAGE = 5_000
# Every word of the message leans towards spam but “lunch”, which no spam has yet used.
_MESSAGE = "Win free lunch money now"
_EXAMPLE = """spam: win free money now
spam: win a free prize now
spam: free money, win now
spam: claim your money
mail: free for lunch now?
mail: did you win?
mail: I owe you lunch money
mail: see you at lunch"""


def as_text(data: Messages) -> str | None:
    """None if the text would be too long to read back."""
    size = sum(map(len, data.texts)) + sum(map(len, data.labels)) + 4 * data.n
    return text.written(data) if size <= MAX_TEXT_CHARACTERS else None


def _write_data(data: Messages) -> list[LinkText]:
    return [] if (written := as_text(data)) is None else [LinkText(written)]


def _read_data(typed: str) -> Messages:
    return text.parse(_EXAMPLE if typed == "example" else typed).data


def _read_message(message: str) -> str:
    checks.count("The number of characters in the message", len(message), high=LONGEST_MESSAGE)
    return message


@remembered
def bags_of(data: Messages) -> Bags:
    return bags(data)


@dataclass(frozen=True, kw_only=True)
class NaiveBayesSettings(DataSettings[Messages]):
    OF_THE_DATA = ("word",)

    data: Messages = fields.custom(_read_data("example"), Messages(), _read_data, _write_data, required=True)
    message: str = fields.custom(_MESSAGE, "", _read_message, lambda message: [LinkText(message)])
    alpha: float = fields.number(2.0, MIN_SHAPE, MAX_PRIOR_SHAPE, prior=True)
    word: str = fields.text(LONGEST_MESSAGE)
    view: str = fields.choice("words", list(VIEWS))

    @property
    def fit(self) -> naive_bayes.Fit:
        data = self.known_data
        return naive_bayes.Fit(data, bags_of(data), data.classes.labels, self.alpha)
