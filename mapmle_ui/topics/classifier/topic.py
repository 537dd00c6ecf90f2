from mapmle_ui.topic import Topic
from mapmle_ui.topics.classifier import inputs, results
from mapmle_ui.topics.classifier.settings import ClassifierSettings

TOPIC = Topic(ClassifierSettings, results.quantities, brief=inputs.report)
