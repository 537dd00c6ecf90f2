from functools import partial

from mapmle_core.likelihood.families import FAMILIES
from mapmle_ui.model_page import brief, entry
from mapmle_ui.text.report import Brief
from mapmle_ui.topic import Topic
from mapmle_ui.topics.likelihood import inputs, results
from mapmle_ui.topics.likelihood.settings import LikelihoodSettings


def _brief(settings: LikelihoodSettings) -> Brief:
    family = FAMILIES[settings.family]
    question = f"Which {family.name} model fits these data best?"
    return brief.of(inputs.INPUTS, settings, question)


TOPIC = Topic(LikelihoodSettings, results.quantities, partial(entry.completed, inputs.INPUTS), _brief)
