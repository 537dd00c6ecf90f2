from mapmle_ui.model_page import results
from mapmle_ui.topics.rates.model import MODEL

TOPIC = results.topic(MODEL)
