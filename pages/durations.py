"""Task durations: a Normal or log-normal, under four priors."""

from mapmle_ui.model_page import page
from mapmle_ui.topics.durations.model import MODEL

page.run(MODEL)
