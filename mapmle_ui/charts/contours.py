"""Contours as filled outlines, which redraw far faster than plotly's own and suit any mesh."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mapmle_core._distributions.curve import Floats
from mapmle_ui.charts import style
from mapmle_ui.charts.style import Style, Trace


def contour_traces(
    name: str, x: Floats, y: Floats, z: Floats, levels: Sequence[float], look: Style, **attributes: Any
) -> list[Trace]:
    """One translucent layer for each level, so that higher ground is darker. z[i, j] lies at y[i], x[j]."""
    import contourpy  # Only these views need it.

    generator = contourpy.contour_generator(x, y, z, fill_type="OuterOffset")
    traces = []
    for index, level in enumerate(levels):
        # An outline's holes follow it in one path; they wind the other way and so stay unfilled.
        outlines = [
            piece
            for points, offsets in zip(*generator.filled(level, np.inf), strict=True)
            for piece in (
                *(part for ring in np.split(points, offsets[1:-1]) for part in (ring, points[:1])),
                [[np.nan] * 2],
            )
        ]
        path = np.concatenate(outlines)[:-1] if outlines else np.empty((0, 2))
        listed = {"legendgroup": name, "showlegend": index == 0, **attributes}
        traces.append(style.area(name, path[:, 0], path[:, 1], look, 0.2, **listed))
    return traces
