"""What each step's answer must say, worked out by hand from docs/maths.md."""

ANSWERS = {
    "two-wins": "alone it is 1.000",
    "by-hand": "It peaks at θ = 0.667",
    "likelihood": "0.375. Every θ gains the same factor of 3, so the peak stays at 0.667, where the chance is 0.444",
    "misled": "At the very edge, 1.000",
    "imaginary": "make 0.750, not 1.000",
    "add-prior": "from the MLE, 0.667, to the MAP, 0.600",
    "posterior": "At 0.600. The product is the posterior, Beta(4, 3)",
    "fair-unfair": "at 0.913. The trusting one barely moves, to 0.512",  # 21/23 and 21/41
    "swamped": "At 0.693, almost at the MLE of 0.700",  # 719/1038
    "climb": "At 0.667, where the slope is 0",
    "deriving": "zero at θ = 0.667",
    "infinite-loss": "says 0.750, and pays 0.837 on average; the best possible is 0.693",
    "always-better": "From 0.138 to 0.862; beyond that it hurts. On ten fair flips the MAP's mean squared error is "
    "0.0174, against the MLE's 0.0250",
    "durations": "μ = 1.300, with their own spread, σ = 0.0816",
    "prior-mean": "At 1.225",
    "unseen-class": "a MAP of 0.100",
    "unseen-word": "the MAP gives 0.800",  # Odds of 2 × 2 × ¼ × 2 × 2
    "curve": "new ones by only 0.352",  # scikit-learn
    "dirichlet": "from 0.714 to 0.857",
    "regularised": "stops at 0.871, since a Gaussian prior is weight decay, here 1.000",  # scikit-learn
    "ranking": "puts Ada first, on two ratings. The prior pulls small groups furthest, so the MAP "
    "puts Bo first",  # 5/6 against 93/104
    "ruled-out": "The MLE is 0.300, but zero times any likelihood is zero, so the MAP stays at 0.500",
    "no-density": "No, it is 0.250",
    "mode-or-mean": "peak, 0.100. The chance of heads averages over every θ, so it is the posterior mean, 0.214",
    "add-one": "Beta(2, 2), 0.750, and the posterior mean under the flat prior, 0.750",
    "below-one": "is 0.0588",  # 0.5/8.5
    "coordinate": "from 0.667 to 0.600",
    "base-rate": "the MAP is “well”, and the chance that you are ill is 0.154",  # 2/13
    "unfinished": "It is 7.551 h",  # exp(2.021632)
    "n-minus-one": "is 0.0816. Dividing by n − 1 gives 0.100",
}

# What is guessed on these steps is a name, which lies on no axis.
NO_AXIS = ("ranking",)
