"""Getting data onto a model page: the box, the examples and files, and whose prior then judges them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from mapmle_core import Ambiguous, InputError
from mapmle_core.limits import MAX_TEXT_CHARACTERS
from mapmle_core.reading import Offer, Reading
from mapmle_ui.model_page.model import Inputs
from mapmle_ui.model_page.settings import DS, Origin
from mapmle_ui.state import links
from mapmle_ui.state.page import Page, Source
from mapmle_ui.state.settings import with_example
from mapmle_ui.text import escape, readout
from mapmle_ui.widgets import controls, questions, upload

_LONGEST_SHOWN = 20_000


def typed(model: Inputs[DS], settings: DS, text: str, answers: Mapping[str, str] | None = None) -> DS:
    """The settings after `text` is typed: with its data, or else with the text as a draft."""
    origin = _read(model, settings, text, settings.origin.answers if answers is None else answers)
    if not (origin.offer and isinstance(origin.offer.outcome, Reading)):
        return replace(settings, draft=text, origin=origin)
    data = origin.offer.outcome.data
    if not settings.is_revised_by(data):
        settings = settings.lapsed()
    return replace(settings.with_data(data, origin), own_data=True)


def for_other_data(model: Inputs[DS], settings: DS) -> DS:
    """The visitor's own settings, without those that belong to the present data."""
    return model.entry.give_back(settings.lapsed())


def cleared(model: Inputs[DS], settings: DS) -> DS:
    settings = for_other_data(model, settings)
    return settings.with_data(model.entry.empty(settings))


def completed(model: Inputs[DS], settings: DS) -> DS:
    """A link's settings, with its `text` read, and its prior recognised if that is an example's."""
    if settings.draft is not None:
        origin = _read(model, settings, settings.draft, {})
        settings = replace(settings, origin=origin)
        if origin.offer and isinstance(origin.offer.outcome, Reading):
            settings = replace(settings, data=origin.offer.outcome.data, draft=None)
    examples = (links.decode_query(model.settings, query) for query in ("", *model.examples.values()))
    if any(example.prior_values == settings.prior_values for example in examples):
        return replace(settings, example_prior=settings.prior_values)
    return settings


def _read(model: Inputs[DS], settings: DS, text: str, answers: Mapping[str, str]) -> Origin:
    if len(text) > MAX_TEXT_CHARACTERS:
        limit = (
            f"The text has {len(text):,} characters; the limit is {MAX_TEXT_CHARACTERS:,}. Use File for more."
        )
        return Origin(text, offer=Offer((), InputError(limit)))
    return Origin(
        text, answers=answers, offer=questions.attempt(partial(model.entry.read, settings, text), answers)
    )


def box(page: Page[DS], model: Inputs[DS]) -> None:
    """The data as text, and under it an echo of what was read, or the reason that nothing was."""
    settings, entry = page.settings, model.entry
    text, placeholder = settings.origin.text, entry.placeholder
    if text is None:
        text = entry.as_text(settings)
        if len(text) > _LONGEST_SHOWN or (settings.data.n and not text):
            text, placeholder = "", "Too many to list. Typing replaces them."
    binding = controls.bind(page, "text", text, partial(typed, model), Source.TEXT)
    with controls.row("box", align="top"):
        if entry.one_line:
            st.text_input(entry.label, placeholder=placeholder, **binding)
        else:
            st.text_area(entry.label, placeholder=placeholder, height="content", **binding)
        entry.beside(page)

    offer = settings.origin.offer
    outcome = offer.outcome if offer else None
    if isinstance(outcome, Ambiguous):
        st.warning(escape.markdown(str(outcome)))
    elif isinstance(outcome, InputError):
        controls.error(outcome)
    else:
        source = f", from {settings.origin.file}" if settings.origin.file else ""
        questions.echo(f"{entry.describe(settings)}{source}.", outcome)
    for choice in offer.choices if offer else ():

        def answered(now: DS, value: str, option: str = choice.option) -> DS:
            return typed(model, now, now.origin.text or "", {**now.origin.answers, option: value})

        wording = {value: escape.markdown(words) for value, words in choice.alternatives.items()}
        name = f"ask-{choice.option}-{hash(tuple(wording.items())):x}"
        binding = controls.bind_list(page, name, wording, choice.value, answered)
        st.radio(choice.label, format_func=wording.__getitem__, horizontal=True, **binding)
    if settings.draft is None:
        entry.below(page)


def tools(page: Page[DS], model: Inputs[DS]) -> None:
    def example(query: str, now: DS) -> DS:
        chosen = with_example(now, links.decode_query(model.settings, query))
        return replace(chosen, example_prior=chosen.prior_values)

    if examples := {name: partial(example, query) for name, query in model.examples.items()}:
        controls.menu(page, "examples", "Examples", examples)
    entry, use = model.entry, partial(_use_file, model)
    reader = upload.Reader(
        lambda now, *table: entry.offer(for_other_data(model, now), *table),
        entry.describe,
        use,
        entry.most_rows,
        compared_as=entry.compared_as,
    )
    upload.button(page, reader)
    controls.button(page, "Clear", partial(cleared, model), key="clear")


def prior_sliders(model: Inputs[DS], page: Page[DS]) -> None:
    model.priors.sliders(page)
    _whose_prior(page, model)


def _whose_prior(page: Page[DS], model: Inputs[DS]) -> None:
    """An example's prior was chosen for the example's data, so it never judges other data without a word."""
    settings, priors = page.settings, model.priors
    example = settings.example_prior
    if not settings.own_data or example in (None, priors.neutral) or settings.step or settings.question:
        return
    if settings.prior_values == example:
        words = "This is still the example's prior."
        label, values = f"Use {priors.neutral_name}", priors.neutral
    elif settings.prior_values == priors.neutral and settings.origin.file:
        words = f"The example's prior would distort your data, so it is now {priors.neutral_name}."
        label, values = "Put it back", example or {}
    else:
        return
    with controls.row("whose-prior"):
        st.html(readout.small(words), width="content")
        controls.button(page, label, lambda now: replace(now, **values, example_prior=None), type="tertiary")


def _use_file(model: Inputs[DS], settings: DS, reading: Reading[Any], name: str) -> DS:
    settings = for_other_data(model, settings)
    is_examples = settings.prior_values == settings.example_prior
    settings = replace(
        model.entry.use_file(settings, reading), origin=Origin(file=name, offer=Offer((), reading))
    )
    if is_examples:
        settings = replace(settings, example_prior=settings.prior_values, **model.priors.neutral)
    return replace(settings, own_data=True)
