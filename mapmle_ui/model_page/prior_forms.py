"""The choice among the forms in which a prior can be stated, and among named priors."""

from collections.abc import Callable, Mapping
from typing import Any

from mapmle_core import InputError
from mapmle_ui.model_page.settings import DS
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import assign, with_computed, with_notice
from mapmle_ui.widgets import controls
from mapmle_ui.widgets.sliders import Span, slider

Values = Mapping[str, Any]


def choose(
    page: Page[DS],
    forms: Mapping[str, str],
    restated: Callable[[DS, str], Values],
    named: Mapping[str, Values] | None = None,
    named_label: str = "Named",
) -> None:
    """`restated` gives the settings that state the current prior in another form, or raises InputError."""

    def change_form(settings: DS, form: str) -> DS:
        try:
            settings = with_computed(settings, restated(settings, form))
        except InputError:
            settings = with_notice(
                settings, "This form can't state the last prior, so the prior has changed."
            )
        return controls.set_value("prior", settings, form)

    with controls.row("prior-form", align="bottom"):
        controls.select(page, "prior", "Prior", forms, change_form)
        if named:
            controls.menu(
                page, "named", named_label, {name: assign(**values) for name, values in named.items()}
            )


def range_sliders(page: Page[Any], symbol: str, span: Span) -> None:
    """The form that states a prior by a likely range."""
    slider(page, "sure", "I am this sure", (0.5, 0.99, 0.01))
    slider(page, "low", f"that {symbol} lies between", span)
    slider(page, "high", "and", span)
