from mapmle_ui.topic import Topic
from mapmle_ui.topics.classifier import results
from mapmle_ui.topics.classifier.settings import ClassifierSettings

TOPIC = Topic(ClassifierSettings, results.quantities)
