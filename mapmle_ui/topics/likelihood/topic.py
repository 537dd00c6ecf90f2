from functools import partial

from mapmle_ui.model_page import entry
from mapmle_ui.topic import Topic
from mapmle_ui.topics.likelihood import inputs, results
from mapmle_ui.topics.likelihood.settings import LikelihoodSettings

TOPIC = Topic(LikelihoodSettings, results.quantities, partial(entry.completed, inputs.INPUTS))
