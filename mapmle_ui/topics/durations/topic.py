from mapmle_ui.model_page import results
from mapmle_ui.topics.durations.model import MODEL

TOPIC = results.topic(MODEL)
