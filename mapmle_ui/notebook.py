"""A page's main chart as a plotly Figure. Nothing here imports Streamlit."""

from importlib import import_module
from pathlib import Path

import plotly.graph_objects as go

from mapmle_core import InputError
from mapmle_ui.charts import plain

# A topic declares its chart in its figure.py.
_TOPICS = sorted(path.parent.name for path in (Path(__file__).parent / "topics").glob("*/figure.py"))


def figure(fit: object) -> go.Figure:
    """Draw the prior, the likelihood and the posterior, with the MLE and the MAP marked.

    Parameters
    ----------
    fit : a fit of coin, classes, durations, rates, hypotheses, regression or naive_bayes
        Of classes, the first is drawn. Regression gives both curves, and naive_bayes its most telling words.

    Examples
    --------
    >>> from mapmle_core import coin
    >>> figure(coin.fit("HHT", coin.Beta(2, 2))).layout.xaxis.title.text
    'θ, the chance of heads'
    """
    package, _, module = type(fit).__module__.partition(".")
    topic = module.partition(".")[0]
    if package != "mapmle_core" or topic not in _TOPICS or not type(fit).__name__.endswith("Fit"):
        raise InputError(f"A figure draws a fit of {', '.join(_TOPICS[:-1])} or {_TOPICS[-1]}.")
    drawn = go.Figure(plain.figure(import_module(f"mapmle_ui.topics.{topic}.figure").chart(fit)))
    # The page's chart takes its background from the theme. A notebook's may be dark behind dark text.
    return drawn.update_layout(template="none", paper_bgcolor="white", plot_bgcolor="white", meta=None)
