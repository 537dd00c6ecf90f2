"""The risk page's controls, and the words that introduce them."""

from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import Edit, assign
from mapmle_ui.text.readout import term
from mapmle_ui.topics.risk.settings import VIEWS, RiskSettings
from mapmle_ui.widgets import controls, shell
from mapmle_ui.widgets.sliders import SHAPES, ZERO_TO_ONE, ladder, slider

_LOSSES = {"squared": "Squared error", "cross-entropy": "Cross-entropy"}
_PRIORS: dict[str, Edit[RiskSettings]] = {
    f"{name}: a = b = {shape:g}": assign(a=shape, b=shape)
    for name, shape in (("Flat", 1.0), ("Jeffreys", 0.5), ("Add-one", 2.0), ("Probably fair", 20.0))
}
_SIZES = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 200, 500, 1_000, 2_000, 5_000, 10_000)


def draw(page: Page[RiskSettings], board: shell.Board) -> None:
    board.data.html(f'<p class="intro">{_intro(page.settings)}</p>')
    shell.view_switch(page, board, VIEWS)
    with board.extras:
        if page.settings.view in ("theta", "n"):
            controls.switch(page, "loss", "Loss", _LOSSES)
        with controls.row():
            controls.menu(page, "priors", "Named priors", _PRIORS)
            with controls.popover("Options"):
                controls.exact_toggle(page)


def sliders(page: Page[RiskSettings]) -> None:
    is_bet = page.settings.view == "bet"
    success, failure = ("a win", "a loss") if is_bet else ("heads", "tails")
    slider(page, "a", f"Prior a: pulls towards {success}", SHAPES)
    slider(page, "b", f"Prior b: pulls towards {failure}", SHAPES)
    slider(page, "theta", f"True θ, the real chance of {success}", ZERO_TO_ONE)
    if not is_bet:
        ladder(page, "n", "Number of flips, n", _SIZES)


def _intro(settings: RiskSettings) -> str:
    if settings.view == "bet":
        return (
            f"Kasparov has won two games of two. What do you {term('stake', 'stake')} on the third? "
            f"An estimate's {term('cost', 'cost')} is −log of the probability that it gave to what happens."
        )
    definition = "the squared error, averaged over all possible data"
    if settings.view == "bias":
        definition = f"{term('bias', 'bias')}² + {term('variance', 'variance')}"
    elif settings.view != "sampling" and settings.loss == "cross-entropy":
        definition = f"the average {term('cost', 'cost')}: −log of the probability given to the next flip"
    return f"Flip a coin n times and estimate θ. The {term('risk', 'risk')} is {definition}."
