from mapmle_ui.topic import Topic
from mapmle_ui.topics.risk import results
from mapmle_ui.topics.risk.settings import RiskSettings

TOPIC = Topic(RiskSettings, results.quantities)
