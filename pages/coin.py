"""Coin flips: the chance of heads, under a Beta prior or a mixture of two."""

from mapmle_ui.model_page import page
from mapmle_ui.topics.coin.model import MODEL

page.run(MODEL)
