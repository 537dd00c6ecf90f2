"""Seeded two-feature data sets. Raising n adds points and keeps the earlier ones."""

import numpy as np
from scipy.special import ndtri

from mapmle_core import checks
from mapmle_core._distributions import streams
from mapmle_core.classifier.data import Examples, Split

SHAPES = ("overlapping", "separable", "moons")
MAX_TOY_CLASSES = 4
MAX_TOY_ROWS = 1_000
HELD_OUT_ROWS = 1_200  # A multiple of 2, 3 and 4, so that the classes are equally common.


def toy(shape: str, n: int, classes: int = 2, seed: int = 0) -> Split:
    """Make up a data set with two features.

    Parameters
    ----------
    shape : "overlapping", "separable" or "moons"
    n : int
        The number of training points. The classes take turns.
    classes : int
        From 2 to 4.

    Returns
    -------
    Split
        Its 1,200 held-out points do not depend on `n`.

    Examples
    --------
    >>> toy("moons", n=30, classes=3).training.counts
    (10, 10, 10)
    """
    checks.choice("The data set", shape, SHAPES)
    classes = checks.count("The number of classes", classes, 2, MAX_TOY_CLASSES)
    n = checks.count("The number of points", n, classes, MAX_TOY_ROWS)
    return Split(_draw(shape, classes, seed, 0, n), _draw(shape, classes, seed, MAX_TOY_ROWS, HELD_OUT_ROWS))


def _draw(shape: str, classes: int, seed: int, start: int, size: int) -> Examples:
    u, v, along = streams.uniforms(seed, 3 * start, 3 * size).reshape(size, 3).T
    y = np.arange(size) % classes
    noise = ndtri(u) + 1j * ndtri(v)  # Points are complex numbers until the last line.
    direction = np.exp(2j * np.pi * (y / classes + 5 / 8))
    half_gap = np.sin(np.pi / classes)  # Neighbours on the unit circle are twice this far apart.
    if shape == "overlapping":
        points = 0.9 * direction / half_gap + noise
    elif shape == "separable":
        # Each class is a disc that stops short of its neighbours, so they separate for every seed and n.
        points = 1.5 * (direction + 0.92 * half_gap * np.sqrt(u) * np.exp(2j * np.pi * v))
    else:
        arc = np.cos(np.pi * along) + 1j * (-1.0) ** y * (np.sin(np.pi * along) - 0.25)
        points = 1.5 * (arc + 1.15 * (y - (classes - 1) / 2) + 0.25 * noise)
    return Examples(np.column_stack([points.real, points.imag]), y, tuple("ABCD"[:classes]), ("x₁", "x₂"))
