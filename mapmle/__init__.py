"""Draw a fit in a notebook. The fits themselves come from `mapmle_core`."""

from mapmle_ui.notebook import figure

__all__ = ["figure"]
