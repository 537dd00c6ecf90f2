from mapmle_ui.topic import Topic
from mapmle_ui.topics.hypotheses import results, settings

TOPIC = Topic(settings.HypothesesSettings, results.quantities, settings.completed)
