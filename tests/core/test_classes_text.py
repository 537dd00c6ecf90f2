from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapmle_core import InputError
from mapmle_core.classes.data import Counts
from mapmle_core.classes.text import as_text, parse, read_text

seeded = settings(derandomize=True, max_examples=200, deadline=None)
PETS = Counts(("cat", "dog", "bird"), (5, 2, 0))


@pytest.mark.parametrize(
    "text",
    [
        "cat: 5, dog: 2, bird: 0",
        "cat:5,dog:2,bird:0",
        "cat: 5 dog: 2 bird: 0",
        "cat=5\ndog=2\nbird=0",
        "cat 5\r\ndog 2\r\nbird 0",
        "cat 5 dog 2 bird 0",
        "5 cat, 2 dog, 0 bird",
        "cat\t5\ndog\t2\nbird\t0",
        "cat,5\ndog,2\nbird,0",
        "animal\tcount\ncat\t5\ndog\t2\nbird\t0\nTotal\t7",
        "cat\tdog\tbird\n5\t2\t0",
        '{"cat": 5, "dog": 2, "bird": 0}',
        "{'cat': 5, 'dog': 2, 'bird': 0}",
        "cat: 3, dog: 2, bird: 0, Cat: 2",
    ],
)
def test_named_counts(text):
    assert parse(text) == PETS


@pytest.mark.parametrize("text", ["5, 2, 0", "5 2 0", "5,2,0", "[5, 2, 0]", "5\n2\n0"])
def test_bare_counts_get_default_names(text):
    assert parse(text) == Counts(("Class 1", "Class 2", "Class 3"), (5, 2, 0))


@pytest.mark.parametrize("text", ["cat, dog, cat", "cat\ndog\ncat", "cat dog cat", '["cat", "dog", "cat"]'])
def test_labels_keep_their_order(text):
    counts = parse(text)
    assert (counts.labels, counts.counts, counts.sequence) == (("cat", "dog"), (2, 1), (0, 1, 0))


def test_one_switch_reads_numbers_as_labels():
    assert parse("1 3 3 2", labels=True) == Counts(("1", "3", "2"), (1, 2, 1))
    assert parse("Room 5\nRoom 7\nRoom 5", labels=True) == Counts(("Room 5", "Room 7"), (2, 1))
    (choice,) = read_text("Room 5\nRoom 7").choices
    assert (choice.option, choice.value) == ("labels", "counts")
    assert read_text("Room 5\nRoom 7", labels="labels").data.labels == ("Room 5", "Room 7")
    assert read_text("cat: 5, dog: 2, bird: 0", labels="labels").data == PETS


def test_awkward_labels_and_counts():
    assert parse('"Smith, J": 1,200, None: 3') == Counts(("Smith, J", "None"), (1200, 3))
    assert parse("1:5,100:3") == Counts(("1", "100"), (5, 3))
    assert parse("") == Counts((), ())


def test_merged_spellings_are_reported():
    reading = read_text("Café, cafe\u0301, Café, tea")
    assert reading.data == Counts(("Café", "tea"), (3, 1))
    assert "2 spellings of “Café”" in reading.notes[0]


@pytest.mark.parametrize(
    "text", ["cat: -1", "cat: 2.5", "cat: 2,5", "dog: 1, cat:", "dog: 1, cat: x", '{"cat": 1, "cat": 2}']
)
def test_a_bad_count_names_its_class(text):
    with pytest.raises(InputError, match="“cat”"):
        parse(text)


def test_too_many_classes():
    with pytest.raises(InputError, match="limit is 1,000"):
        parse("1 " * 1001)


def test_as_text_is_friendly_where_it_can_be():
    assert as_text(PETS) == "cat: 5, dog: 2, bird: 0"
    assert as_text(Counts(("a", "b"), (2, 1), (0, 1, 0))) == "a, b, a"
    assert as_text(Counts(("a", "A"), (2, 1))) == '"a": 2, "A": 1'


label = (st.text(min_size=1, max_size=8) | st.text("aA1 ,:=\"'\n{", min_size=1, max_size=4)).filter(str.strip)


@seeded
@given(st.lists(label, min_size=1, max_size=4, unique=True), st.lists(st.integers(0, 99)), st.booleans())
def test_as_text_reads_back_exactly(labels, draws, ordered):
    sequence = tuple(draw % len(labels) for draw in draws)
    counts = Counts(
        tuple(labels), tuple(map(sequence.count, range(len(labels)))), sequence if ordered else ()
    )
    again = parse(as_text(counts))
    assert (again, again.sequence) == (counts, counts.sequence)
    for joint in (", ", "\n"):
        longer = parse(as_text(counts) + joint + "a new class: 3")
        assert longer == Counts((*counts.labels, "a new class"), (*counts.counts, 3))


@seeded
@given(st.text() | st.text('ab10 ,.:=;"\t\n{}[]'), st.booleans())
def test_any_text_gives_counts_or_a_message(text, labels):
    with suppress(InputError):
        assert isinstance(parse(text, labels=labels), Counts)


@pytest.mark.parametrize(
    "text",
    ["Counter({'a': 5, 'b': 2})", "c(a = 5, b = 2)", "a b \n5 2 ", "pets\n  a   b \n  5   2",
     "pet\na    5\nb    2\nName: count, dtype: int64"],
)  # fmt: skip
def test_counts_as_programs_print_them(text):
    assert parse(text) == Counts(("a", "b"), (5, 2))


def test_a_vector_as_r_prints_it():
    assert parse("[1] 5 2 7").counts == (5, 2, 7)
