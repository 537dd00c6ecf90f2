"""One visual language. The colours suit light and dark backgrounds and colour-blind readers alike."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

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
LIKELIHOOD = Style((222, 118, 0), "dash", "diamond")  # and the MLE
POSTERIOR = Style((47, 127, 224), width=3.5)  # and the MAP
MEAN = Style((186, 92, 170), "dashdot", "square")  # the posterior mean, and predictions that average over θ
NEUTRAL = Style((134, 142, 153), width=2)  # data, the truth, pinned curves and guides
GRID = NEUTRAL.colour(0.18)


def line(name: str, x: ArrayLike, y: ArrayLike, style: Style, **more: Any) -> Trace:
    """`name` is chart markup: pass users' text through escape.plotly."""
    return {"type": "scatter", "mode": "lines", "name": name, "x": x, "y": y, "line": style.line(), **more}


def points(name: str, x: ArrayLike, y: ArrayLike, style: Style, size: float = 11, **more: Any) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": x,
        "y": y,
        "marker": style.marker(size),
        **more,
    }


def bars(name: str, x: ArrayLike, y: ArrayLike, style: Style, opacity: float = 0.45, **more: Any) -> Trace:
    return {"type": "bar", "name": name, "x": x, "y": y, "marker": {"color": style.colour(opacity)}, **more}


def area(name: str, x: ArrayLike, y: ArrayLike, style: Style, opacity: float = 0.18, **more: Any) -> Trace:
    """A filled outline; NaN separates its pieces."""
    filled = {"line": {"width": 0}, "fill": "toself", "fillcolor": style.colour(opacity), "hoverinfo": "skip"}
    return line(name, x, y, style, **{**filled, **more})


def guide(x: ArrayLike, y: ArrayLike, style: Style = NEUTRAL, name: str = "", **more: Any) -> Trace:
    """A thin line that is no data: it has no legend entry, hover or table rows."""
    thin = {"color": style.colour(0.7), "width": 1.5}
    return line(name, x, y, style, **{"line": thin, "showlegend": False, "hoverinfo": "skip", **more})


def words(texts: list[str], x: ArrayLike, y: ArrayLike, position: str | list[str], **more: Any) -> Trace:
    """Text at points of the plot, in the page's text colour."""
    placed = {"text": texts, "x": x, "y": y, "textposition": position, "cliponaxis": False}
    return {"type": "scatter", "mode": "text", "showlegend": False, "hoverinfo": "skip", **placed, **more}
