from mapmle_ui.topic import Topic
from mapmle_ui.topics.foundations import bayes
from mapmle_ui.topics.foundations.settings import FoundationsSettings

TOPIC = Topic(FoundationsSettings, bayes.quantities)
