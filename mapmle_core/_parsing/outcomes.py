"""Pairs of words that people use for a coin's two outcomes."""

# In each pair the first set counts as heads. Heads and tails come first, so a lone T is tails, not true.
PAIRS = tuple(
    (frozenset(heads.split()), frozenset(tails.split()))
    for heads, tails in (
        ("h head heads", "t tail tails"),
        ("1 1.0 1,0", "0 0.0 0,0"),
        ("y yes", "n no"),
        ("t true", "f false"),
        ("w win wins won", "l loss losses lose lost"),
        (
            "s p success successes successful succeeded pass passes passed",
            "f failure failures fail fails failed",
        ),
        ("hit hits", "miss misses"),
        ("positive", "negative"),
        ("ja oui sí si", "nein non no"),
        ("wahr vrai verdadero", "falsch faux falso"),
    )
)
