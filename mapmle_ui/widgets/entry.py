"""Getting data onto a page: the text field, the examples, and Undo."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import streamlit as st

from mapmle_core import InputError
from mapmle_core.limits import MAX_TEXT_CHARACTERS
from mapmle_core.reading import Ambiguous, Reading, Skipped
from mapmle_ui.state import fields, links
from mapmle_ui.state.fields import Field, Spelling
from mapmle_ui.state.page import State
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.widgets import controls

T = TypeVar("T")
LONGEST_SHOWN = 20_000
_MOST_SKIPPED_SHOWN = 200


@dataclass(frozen=True)
class Attempt(Generic[T]):
    """A reading or the reason there is none, and the ambiguities met on the way."""

    outcome: Reading[T] | InputError
    questions: tuple[Ambiguous, ...]


def data_fields(
    default: T, empty: T, parse: Callable[[str], T], spell: Callable[[T], Sequence[Spelling]]
) -> dict[str, Field]:
    """`data` and what goes with it. Text that can't be read travels as `text`, so a reload does not lose it."""
    return {
        "data": Field(default, parse, spell, lambda values: not values["unread"], empty),
        "text": Field(
            None,
            str,
            lambda text: [Spelling(text)],
            lambda values: values["unread"],
            None,
        ),
        "unread": fields.local(False),
        "settled": fields.local(()),
        "source": fields.local(None),  # the file's name and its Reading
        "example_prior": fields.local(None),  # what a file's neutral prior replaced
    }


def whole(data: object) -> dict[str, Any]:
    """The changes that put data on the page which was not typed."""
    return {"data": data, "text": None, "unread": False, "source": None}


def attempt(read: Callable[..., Reading[T]], settled: Mapping[str, str]) -> Attempt[T]:
    """Call `read`, answering an ambiguity only once it arises, so that no old choice acts unseen."""
    questions: list[Ambiguous] = []
    while True:
        try:
            return Attempt(read(**{q.option: settled[q.option] for q in questions}), tuple(questions))
        except Ambiguous as question:
            again = any(question.option == asked.option for asked in questions)
            questions += [] if again else [question]
            if again or settled.get(question.option) not in question.choices:
                return Attempt(question, tuple(questions))
        except InputError as problem:
            return Attempt(problem, tuple(questions))


def ask(
    state: State,
    result: Attempt[Any],
    settled: Mapping[str, str],
    on_pick: Callable[[str, str], None],
    name: str,
) -> None:
    """The problem, if there is one, and a switch for each ambiguity."""
    if isinstance(result.outcome, Ambiguous):
        st.warning(escape.markdown(str(result.outcome)))
    elif isinstance(result.outcome, InputError):
        controls.error(result.outcome)
    for question in result.questions:
        option, choices = question.option, question.choices
        names = {value: escape.markdown(words) for value, words in choices.items()}
        current = settled.get(option) if settled.get(option) in choices else None

        def pick(value: str, option: str = option) -> None:
            on_pick(option, value)

        binding = controls.bind(state, f"{name}-{option}-{abs(hash(tuple(names.items()))):x}", current, pick)
        st.radio(
            "Read it as", list(names), index=None, format_func=names.__getitem__, horizontal=True, **binding
        )


def text_field(
    state: State,
    label: str,
    *,
    read: Callable[..., Reading[T]],
    options: Mapping[str, Hashable],
    as_text: Callable[[T], str],
    describe: Callable[[T], str],
    placeholder: str,
    one_line: bool = False,
) -> None:
    """The data as text, and an echo of what was read. `read` takes the text and `options`."""
    text, data, result = state["text"], state["data"], None
    too_long = text is not None and len(text) > MAX_TEXT_CHARACTERS
    if too_long:
        state.derive(unread=False)
    elif text is not None:
        settled = dict(state["settled"])
        result = state.memo(
            "reading",
            (text, state["settled"], *options.values()),
            lambda: attempt(lambda **answers: read(text, **options, **answers), settled),
        )
        failed = isinstance(result.outcome, InputError)
        data = state.fields["data"].blank if isinstance(result.outcome, InputError) else result.outcome.data
        state.derive(data=data, unread=failed)
    else:
        text = as_text(data)
        if len(text) > LONGEST_SHOWN or (data.n and not text):
            text, placeholder = "", "The values are not listed. Typing here replaces them."

    binding = controls.bind(
        state, "text", text, lambda typed: state.replace(text=typed, source=None, data=data)
    )
    if one_line:
        st.text_input(label, placeholder=placeholder, **binding)
    else:
        st.text_area(label, placeholder=placeholder, height=84, **binding)

    if too_long:
        controls.error(
            f"The text has {len(text):,} characters; the limit is {MAX_TEXT_CHARACTERS:,}. "
            "Use File for more. The page still shows the earlier data."
        )
    reading = state["source"][1] if state["source"] else None
    if result:
        ask(
            state,
            result,
            settled,
            lambda key, value: state.update(settled=tuple({**settled, key: value}.items())),
            "ask",
        )
        if isinstance(result.outcome, InputError):
            return
        reading = result.outcome
    echo = describe(data) + (f", from {state['source'][0]}." if state["source"] else ".")
    st.html(readout.small(" ".join([echo, *(reading.notes if reading else ())])))
    if reading and reading.skipped:
        with st.popover(f"{formats.counted(len(reading.skipped), 'row')} skipped", type="tertiary"):
            list_skipped(reading.skipped)


def list_skipped(skipped: Sequence[Skipped]) -> None:
    shown = [(f"{row.row:,}", row.text[:80], row.reason) for row in skipped[:_MOST_SKIPPED_SHOWN]]
    st.html(readout.table(("Row", "Text", "Why it was skipped"), shown, numeric=False))
    if len(skipped) > len(shown):
        st.caption(f"These are the first {len(shown)} of {len(skipped):,}.")


def example_values(state: State, query: str) -> dict[str, Any]:
    """Everything an example sets: all of the page's own settings, but not how it is being shown."""
    values = links.decode(state.fields, links.parse_query(query))[0]
    return {key: value for key, value in values.items() if key not in ("present", "exact", "tab")}


def examples(state: State, queries: Mapping[str, str]) -> None:
    """A menu of ready-made states, each given as the query of its link."""
    key = f"{state.page}-examples"

    def load() -> None:
        state.loads += 1
        state.replace(**example_values(state, queries[st.session_state[key]]))

    def recognise_prior() -> None:
        """A prior that came in a link is the visitor's own, unless it is an example's."""
        known = (
            state.having(**example_values(state, query)).prior_values for query in ("", *queries.values())
        )
        if state.prior_values not in known:
            state.derive(own_prior=True)

    state.memo("recognise-prior", state.loads, recognise_prior)
    st.menu_button("Examples", list(queries), key=key, on_click=load)


def undo_button(state: State, otherwise: Callable[[], None] | None = None) -> None:
    action = state.undo if state.undos else otherwise
    controls.button(state, "Undo", action or state.touch, disabled=action is None, key=f"{state.page}-undo")
