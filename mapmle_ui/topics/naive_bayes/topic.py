from mapmle_ui.topic import Topic
from mapmle_ui.topics.naive_bayes import inputs, results
from mapmle_ui.topics.naive_bayes.settings import NaiveBayesSettings

TOPIC = Topic(NaiveBayesSettings, results.quantities, inputs.completed, inputs.report)
