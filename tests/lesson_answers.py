"""What each step's answer must say, worked out by hand from docs/maths.md."""

ANSWERS = {
    "two-wins": "two wins is 1.000",
    "likelihood": "0.375. Asking that of every θ gives the likelihood, which peaks at θ = 0.667",
    "deriving": "zero at θ = 0.667",
    "infinite-loss": "says 0.750 and costs 0.837; the best is 0.693",
    "imaginary": "make 0.750, where the data alone said 1.000",
    "fair-unfair": "to 0.512. The suspicious one decides it favours heads, at 0.913",  # 21/41 and 21/23
    "posterior": "Beta(4, 3). Scaled to area 1 it is the posterior, and its peak is the MAP, 0.600",
    "swamped": "the MAP is 0.693, against an MLE of 0.700",  # 719/1038
    "always-better": "0.0174, against 0.0250. But it wins only for θ from 0.138 to 0.862",
    "durations": "μ = 1.300, with their own spread, σ = 0.0816",
    "prior-mean": "At 1.225",
    "unseen-class": "a MAP of 0.100",
    "dirichlet": "from 0.714 to 0.857",
    "regularised": "here 1.000 on the summed loss, and it stops the largest weight at 0.871",  # scikit-learn
    "ranking": "puts Ada first, on two ratings. The prior pulls small groups far and large ones little, so the MAP "
    "puts Bo first",  # 5/6 against 93/104
    "ruled-out": "The MLE is 0.300, but zero times any likelihood is zero, so the MAP stays at 0.500",
    "no-density": "No, it is 0.250",
    "mode-or-mean": "peak, 0.100. The chance of heads averages over every θ, so it is the posterior mean, 0.214",
    "add-one": "Beta(2, 2), 0.750, and the posterior mean under the flat prior, 0.750",
    "below-one": "is 0.0588",  # 0.5/8.5
    "coordinate": "from 0.667 to 0.600",
    "base-rate": "the MAP is “well”, and the chance that you are ill is 0.154",  # 2/13
    "n-minus-one": "is 0.0816. Dividing by n − 1 gives 0.100",
}
