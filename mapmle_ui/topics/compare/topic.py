from mapmle_ui.model_page import brief, entry
from mapmle_ui.topic import Topic
from mapmle_ui.topics.compare import inputs, results
from mapmle_ui.topics.compare.settings import CompareSettings

TOPIC = Topic(
    CompareSettings,
    results.quantities,
    lambda link: entry.completed(inputs.of(link), link),
    lambda settings: brief.of(inputs.of(settings), settings, "Which group is the best?"),
)
