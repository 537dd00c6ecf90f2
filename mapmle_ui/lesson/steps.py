"""The lesson and the common confusions, as data. Each {name} in an answer is a number from facts.py."""

from dataclasses import dataclass

from mapmle_ui.state.links import Params, parse_query


@dataclass(frozen=True)
class Step:
    """One of the real pages in a set state. `name` is the step's link, so it never changes.

    `shows` names the places on the board (see `shell.Board`) whose controls the step is about.
    """

    name: str
    title: str
    page: str
    query: str
    question: str
    answer: str
    shows: tuple[str, ...] = ("data", "sliders")


_WINS = "data=HH&heads_name=Win&tails_name=Loss"
_TASKS = "data=1.3,1.2,1.4"
_PETS = "data=cat:5,dog:2,bird:0"

LESSON = (
    Step(
        "two-wins",
        "Two wins",
        "coin",
        f"{_WINS}&a=1&b=1",
        "Kasparov has won two games of two. How much would you bet on the third?",
        "The chance of winning that best explains two wins is {mle}: the maximum-likelihood estimate, or MLE. "
        "It says he can't lose, so you should bet everything. Would you?",
        shows=("data",),
    ),
    Step(
        "likelihood",
        "The likelihood",
        "coin",
        "data=HHT&a=1&b=1&probe=0.5&view=likelihood",
        "How likely are two heads in three flips of a fair coin? Which coin makes them likeliest?",
        "At θ = ½ the chance is {at_probe}. Asking that of every θ gives the likelihood, "
        "which peaks at θ = {mle}, where the chance is {at_mle}.",
    ),
    Step(
        "deriving",
        "Deriving the MLE",
        "coin",
        "data=HHT&a=1&b=1&view=log&tab=solution",
        "Up to a constant, the log-likelihood is 2 log θ + log(1−θ). Where is its slope zero?",
        "The slope 2/θ − 1/(1−θ) is zero at θ = {mle}, the share of heads. "
        "Taking logs turned a product into a sum, and left the peak where it was.",
        shows=("data",),
    ),
    Step(
        "infinite-loss",
        "Infinite loss",
        "risk",
        "view=bet&a=2&b=2&theta=0.5",
        "Suppose the players are really even. What does it cost to be certain of a win?",
        "The cost is −log of the probability given to what happens. The MLE gave defeat none, so it costs {mle_cost}. "
        "The MAP, a cautious estimate that we meet next, says {map} and costs {map_cost}; the best is {best_cost}.",
        shows=("sliders",),
    ),
    Step(
        "imaginary",
        "Imaginary examples",
        "coin",
        f"{_WINS}&prior=imaginary&imaginary_heads=1&imaginary_tails=1",
        "Pretend you also saw one win and one loss. What is your estimate now?",
        "Three wins in four make {map}, where the data alone said {mle}. Imaginary examples are a prior, "
        "and the estimate they give is the maximum a posteriori estimate, or MAP.",
    ),
    Step(
        "fair-unfair",
        "Probably fair, probably unfair",
        "coin",
        "data=HHT&prior=mixture&weight=0.5&a=20&b=2&a2=2&b2=20&pin=prior:beta;a:20;b:20",
        "One person trusts the coin (grey), another suspects a trick (green). What does each make of HHT?",
        "The trusting one barely moves, to {pinned_map}. The suspicious one decides it favours heads, "
        "at {map}. Three flips can't overrule either belief.",
        shows=("data",),
    ),
    Step(
        "posterior",
        "Prior × likelihood",
        "coin",
        "data=HHT&a=2&b=2",
        "Multiply the prior θ(1−θ) by the likelihood θ²(1−θ). What shape do you get?",
        "Exponents add, so the product is a Beta again: {posterior}. "
        "Scaled to area 1 it is the posterior, and its peak is the MAP, {map}.",
    ),
    Step(
        "swamped",
        "Data swamps the prior",
        "coin",
        "data=700H,300T&a=20&b=20",
        "You thought the coin was probably fair, and then see 700 heads in 1,000. Who wins?",
        "The data: the MAP is {map}, against an MLE of {mle}. "
        "The prior counts for a fixed number of flips, so the data now has {data_share} of the say.",
    ),
    Step(
        "always-better",
        "Is MAP always better?",
        "risk",
        "view=theta&n=10&a=2&b=2&theta=0.5&loss=squared",
        "Does one imaginary flip of each side beat the MLE, whatever the coin?",
        "No. On ten flips of a fair coin the MAP's mean squared error is {map_risk}, against {mle_risk}. "
        "But it wins only for θ from {wins_from} to {wins_to}: a wrong prior hurts.",
        shows=("sliders",),
    ),
    Step(
        "durations",
        "Task durations",
        "durations",
        f"{_TASKS}&prior=reference&view=data",
        "Three tasks took 1.3, 1.2 and 1.4 hours. Which bell curve explains them best?",
        "As for the coin, maximise the likelihood. The MLE centres it on their mean, μ = {mle}, "
        "with their own spread, σ = {mle_sigma}. "
        "The MAP's is narrower, since even this prior favours a small σ.",
        shows=("data",),
    ),
    Step(
        "prior-mean",
        "A prior on the mean",
        "durations",
        f"{_TASKS}&prior=known-sigma&mean=1&sd=0.1&sigma=0.1",
        "You expected about an hour, give or take 0.1, and know that σ = 0.1. Where is the MAP?",
        "At {map}, between your guess and the MLE of {mle}. "
        "This prior is worth one task against three real ones, so the data has {data_share} of the say.",
    ),
    Step(
        "unseen-class",
        "An unseen class",
        "classes",
        f"{_PETS}&alpha=2&class=bird",
        "Five cats, two dogs and no birds so far. What share of birds would you estimate?",
        "The MLE says {mle}: birds are impossible. One imaginary example of each class gives a MAP of {map}.",
    ),
    Step(
        "dirichlet",
        "Dirichlet priors",
        "classes",
        f"{_PETS}&alpha=20,2,2&view=simplex",
        "Now you expect mostly cats: α = (20, 2, 2). Towards which corner does the estimate move?",
        "Towards cat, from {mle} to {map}. A Dirichlet is the Beta for many classes: "
        "add the counts to α, and the posterior is {posterior}.",
    ),
    Step(
        "regularised",
        "MAP as regularised training",
        "classifier",
        "shape=overlapping&classes=2&n=10&seed=4&prior=gaussian&width=1&view=weights",
        "By luck, a line separates these ten examples. How large do the weights grow?",
        "Without a prior they grow for ever, so there is no MLE. A Gaussian prior is weight decay, here {decay} "
        "on the summed loss, and it stops the largest weight at {largest_weight}. "
        "On held-out examples that does far better.",
        shows=("sliders",),
    ),
)

CONFUSIONS = (
    Step(
        "no-density",
        "Likelihood is no density",
        "coin",
        "data=HHT&a=1&b=1&view=likelihood",
        "Is the area under the likelihood of two heads in three equal to 1?",
        "No, it is {area}. A likelihood gives the chance of the data for each θ, not the chance of θ. "
        "Other charts scale it to area 1 only to compare shapes.",
        shows=("data",),
    ),
    Step(
        "mode-or-mean",
        "Mode or mean",
        "coin",
        "data=TTTT&a=1.5&b=1.5&label_mean=1",
        "Is the MAP the chance that the next flip is heads?",
        "No. The MAP is the posterior's peak, {map}. The chance of heads averages over every θ, "
        "so it is the posterior mean, {mean}.",
    ),
    Step(
        "add-one",
        "Two readings of add-one",
        "coin",
        "data=HH&a=2&b=2&pin=prior:beta;a:1;b:1&label_mean=1",
        "Which prior lies behind adding one to each count: Beta(2, 2), or the flat one (grey)?",
        "Both. It is the MAP under Beta(2, 2), {map}, and the posterior mean under the flat prior, {pinned_mean}.",
    ),
    Step(
        "below-one",
        "α below 1",
        "classes",
        f"{_PETS}&alpha=0.5&class=bird&view=marginal",
        "With α = ½ the MAP's formula, (count + α − 1) / total, makes birds negative. What went wrong?",
        "The formula finds a peak, and there is none: the density climbs without limit "
        "as the chance of a bird nears 0. The posterior mean still exists, and is {mean}.",
    ),
    Step(
        "coordinate",
        "MAP depends on the coordinate",
        "coin",
        "data=HHT&a=1&b=1&view=coordinate",
        "Describe the same coin and the same belief by log-odds. Do the estimates change?",
        "The MLE stays at {mle}. The MAP moves from {map} to {log_odds_map}, "
        "because a density changes shape when its axis is stretched.",
        shows=("data", "views"),
    ),
    Step(
        "n-minus-one",
        "n or n − 1",
        "durations",
        f"{_TASKS}&prior=reference&view=contours",
        "Your calculator gives these tasks a standard deviation of 0.1. Is that the MLE of σ?",
        "No. The MLE divides by n and is {mle_sigma}. Dividing by n − 1 gives {sample_sigma}, "
        "which makes σ² right on average but is not the likelihood's peak.",
        shows=("data",),
    ),
)


def find(page: str, name: str) -> Step | None:
    return next((step for step in (*LESSON, *CONFUSIONS) if (step.page, step.name) == (page, name)), None)


def expand(page: str, params: Params) -> Params:
    """`?step=two-wins` stands for that step's whole state. A link with `v` already spells its state out."""
    step = find(page, params.get("step", ""))
    if step is None or "v" in params:
        return params
    return {**parse_query(step.query), "answers": "hidden", **params}
