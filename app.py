"""Home: MLE against MAP in one screen, and the way into each page."""

from mapmle_ui import shell

state = shell.start("home", "Home", {})
