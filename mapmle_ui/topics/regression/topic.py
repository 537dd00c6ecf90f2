from mapmle_ui.topic import Topic
from mapmle_ui.topics.regression import inputs, results
from mapmle_ui.topics.regression.settings import RegressionSettings

TOPIC = Topic(RegressionSettings, results.quantities, inputs.completed, inputs.report)
