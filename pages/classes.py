"""Class counts: the probability of each class, under a Dirichlet prior."""

from mapmle_ui.model_page import page
from mapmle_ui.topics.classes.model import MODEL

page.run(MODEL)
