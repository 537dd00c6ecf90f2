from mapmle_ui.topic import Topic
from mapmle_ui.topics.home import views

TOPIC = Topic(views.HomeSettings, lambda settings: views.summary(settings).estimates)
