"""A teacher's own lesson: screens of the app, each with a question and an answer."""

from mapmle_ui.lesson import editor

editor.run()
