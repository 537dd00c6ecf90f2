"""One visual language. The colours suit light and dark backgrounds and colour-blind readers alike."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mapmle_core._distributions.curve import Floats

Trace = dict[str, Any]


@dataclass(frozen=True)
class Style:
    rgb: tuple[int, int, int]
    dash: str = "solid"
    symbol: str = "circle"
    width: float = 3

    def colour(self, opacity: float = 1) -> str:
        return "rgba({},{},{},{})".format(*self.rgb, opacity)

    def line(self, opacity: float = 1) -> dict[str, Any]:
        return {"color": self.colour(opacity), "dash": self.dash, "width": self.width, "simplify": False}

    def marker(self, size: float = 14, hollow: bool = False) -> dict[str, Any]:
        symbol, outline = (f"{self.symbol}-open", 2.5) if hollow else (self.symbol, 0)
        return {"color": self.colour(), "symbol": symbol, "size": size, "line": {"width": outline}}


PRIOR = Style((0, 158, 115), "dot", "triangle-up")
LIKELIHOOD = Style((222, 118, 0), "dash", "diamond")  # The MLE shares it.
POSTERIOR = Style((47, 127, 224), width=3.5)  # The MAP shares it.
MEAN = Style((186, 92, 170), "dashdot", "square")  # Predictions that average over θ share it.
NEUTRAL = Style((134, 142, 153), width=2)  # For data, the truth, pinned curves and guides.
GRID = NEUTRAL.colour(0.18)


def line(name: str, x: ArrayLike, y: ArrayLike, style: Style, **attributes: Any) -> Trace:
    """`name` is chart markup: pass users' text through escape.plotly."""
    return {
        "type": "scatter",
        "mode": "lines",
        "name": name,
        "x": x,
        "y": y,
        "line": style.line(),
        **attributes,
    }


def points(name: str, x: ArrayLike, y: ArrayLike, style: Style, size: float = 11, **attributes: Any) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": x,
        "y": y,
        "marker": style.marker(size),
        **attributes,
    }


def bars(
    name: str, x: ArrayLike, y: ArrayLike, style: Style, opacity: float = 0.45, **attributes: Any
) -> Trace:
    return {
        "type": "bar",
        "name": name,
        "x": x,
        "y": y,
        "marker": {"color": style.colour(opacity)},
        **attributes,
    }


def area(
    name: str, x: ArrayLike, y: ArrayLike, style: Style, opacity: float = 0.18, **attributes: Any
) -> Trace:
    """A filled outline; NaN separates its pieces."""
    outline = {"width": 0, "simplify": False}
    filled = {"line": outline, "fill": "toself", "fillcolor": style.colour(opacity), "hoverinfo": "skip"}
    return line(name, x, y, style, **{**filled, **attributes})


def guide(x: ArrayLike, y: ArrayLike, style: Style = NEUTRAL, name: str = "", **attributes: Any) -> Trace:
    """A thin line that is no data: it has no legend entry, hover or table rows."""
    thin = {"color": style.colour(0.7), "width": 1.5}
    return line(name, x, y, style, **{"line": thin, "showlegend": False, "hoverinfo": "skip", **attributes})


def stems(x: Floats, heights: Floats, style: Style, **attributes: Any) -> Trace:
    """A thin line from 0 up to each height."""
    return guide(np.repeat(x, 3), np.outer(heights, [0, 1, np.nan]).ravel(), style, **attributes)


def hover(texts: Iterable[str]) -> dict[str, Any]:
    """The attributes that show these texts, one for each point, beside the trace's name."""
    return {"hovertext": list(texts), "hoverinfo": "text+name"}


def hatched(trace: Trace, shape: str) -> Trace:
    """Hatching tells bars apart without their colour."""
    return trace | {"marker": {**trace["marker"], "pattern": {"shape": shape, "solidity": 0.8}}}


def words(
    texts: list[str], x: ArrayLike, y: ArrayLike, position: str | list[str], **attributes: Any
) -> Trace:
    """Text at points of the plot, in the page's text colour."""
    placed = {"text": texts, "x": x, "y": y, "textposition": position, "cliponaxis": False}
    return {
        "type": "scatter",
        "mode": "text",
        "showlegend": False,
        "hoverinfo": "skip",
        **placed,
        **attributes,
    }
