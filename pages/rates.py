"""Rates: how often events happen, from counts or from waits, under a Gamma prior."""

from mapmle_ui.model_page import page
from mapmle_ui.topics.rates.model import MODEL

page.run(MODEL)
