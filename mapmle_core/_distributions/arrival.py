"""Which prefixes of the data to refit, to show estimates as the data arrives."""

import numpy as np


def sizes(n: int, most: int = 40) -> list[int]:
    """1, 2, … n, thinned to about `most`. Early sizes are kept, since that is where estimates move."""
    if n <= most:
        return list(range(1, n + 1))
    spread = np.concatenate([np.geomspace(1, n, most // 2), np.linspace(1, n, most // 2)])
    return sorted({round(size) for size in spread.tolist()})


def trail_sizes(n: int) -> list[int]:
    """A few earlier sizes, oldest first: the last few, or steps of a half when single steps would not show."""
    return list(range(max(1, n - 4), n)) if n <= 12 else [n // 16 or 1, n // 8, n // 4, n // 2]
