"""Naive Bayes against scikit-learn, and its readers."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import mapmle
from mapmle_core import Ambiguous, InputError, Undefined, classes, naive_bayes, tables
from mapmle_core.naive_bayes import accuracy, columns, text
from mapmle_core.naive_bayes.data import Messages
from mapmle_core.naive_bayes.words import words

TEXTS = ["win money now", "win a prize", "lunch at noon", "meeting at noon now"]
LABELS = ["spam", "spam", "mail", "mail"]


def corpus(n):
    rng = np.random.default_rng(0)
    labels, shares = rng.choice(3, n, p=[0.5, 0.3, 0.2]), rng.dirichlet([0.4] * 300, 3)
    return [" ".join(f"W{word}" for word in rng.choice(300, 5, p=shares[each])) for each in labels], labels


def theirs(alpha):
    return make_pipeline(CountVectorizer(), MultinomialNB(alpha=alpha - 1))


def offered(content, **settled):
    return columns.offer(tables.read(content.encode(), "messages.csv"), settled).outcome


@pytest.mark.parametrize("alpha", [1.01, 2, 50])
def test_probabilities_are_scikit_learns(alpha):
    texts, labels = corpus(120)
    ours, model = (
        naive_bayes.fit(texts[:100], labels[:100], alpha),
        theirs(alpha).fit(texts[:100], labels[:100]),
    )
    for message in [*texts[100:], "", "unknown", "w3 " * 2_000]:
        assert ours.classify(message) == pytest.approx(dict(enumerate(model.predict_proba([message])[0])))


@pytest.mark.parametrize("alpha", [1.1, 2.3])
def test_held_out_accuracy_is_scikit_learns(alpha):
    texts, labels = corpus(203)
    first_seen = np.array([list(dict.fromkeys(labels)).index(label) for label in labels])
    split = PredefinedSplit(np.argsort(np.argsort(first_seen, kind="stable")) % 5)
    expected = np.mean(cross_val_predict(theirs(alpha), texts, labels, cv=split) == labels)
    assert accuracy.held_out(naive_bayes.fit(texts, labels).bags, [alpha]) == pytest.approx([expected])


def test_no_answer_counts_as_wrong():
    """Held out, “a b” has a word that each class lacks. The four others have only their own class's word."""
    model = naive_bayes.fit(["a", "a", "a b", "b", "b"], [0, 0, 0, 1, 1])
    assert accuracy.held_out(model.bags, [1]).tolist() == [0.8]
    assert isinstance(accuracy.held_out(naive_bayes.fit(["a", "b"], [0, 1]).bags, [2]), Undefined)


def test_one_unseen_word_decides_the_mle():
    model = naive_bayes.fit(TEXTS, LABELS)
    assert model.classify("prize now", "mle") == {"spam": 1, "mail": 0}
    assert model.classify("prize now", "map")["spam"] == pytest.approx(0.694708, abs=1e-6)
    assert "every class scores 0" in model.classify("win money at", "mle").reason
    assert model.classify("Now, yacht!", "mle")["spam"] == pytest.approx(7 / 13)
    assert model.skipped("Now, yacht!") == ["yacht"]


def test_a_classs_words_are_the_model_of_classes():
    model = naive_bayes.fit(TEXTS, LABELS, alpha=1.7)
    vocabulary, spam = tuple(model.bags.vocabulary), " ".join(TEXTS[:2]).split()
    alone = classes.fit(
        classes.Counts(vocabulary, tuple(map(spam.count, vocabulary))), classes.Dirichlet((1.7,) * 9)
    )
    assert model.shares(vocabulary, "map")[0] == pytest.approx(alone.map.value)


def test_shares_that_have_no_estimate():
    assert "no MAP" in naive_bayes.fit(TEXTS, LABELS, alpha=0.5).classify("now").reason
    wordless = naive_bayes.fit(["a a b", "!!!"], ["x", "y"])
    assert "hold no words" in wordless.classify("a", "mle").reason
    assert wordless.classify("a")["x"] == pytest.approx(0.6 / 1.1)


@pytest.mark.parametrize(
    "message, expected",
    [
        ("Don't_stop 2day", ["don", "t", "stop", "2day"]),
        ("Cafe\u0301 CAFÉ_ＡＢ", ["café", "café", "ab"]),
        ("Привет, МИР 🎉", ["привет", "мир"]),
        ("मुफ़्त पैसा", ["मुफ़्त", "पैसा"]),
        ("مرحبا، بك", ["مرحبا", "بك"]),
        ("今すぐ、abc円", ["今", "す", "ぐ", "abc", "円"]),
        ("무료 상품", ["무료", "상품"]),
    ],
)
def test_words_in_any_script(message, expected):
    assert words(message) == expected


@pytest.mark.parametrize(
    "texts, labels, message",
    [
        (["a", "b"], ["x", "x"], "two classes"),
        (["a", "b"], ["x"], "2 texts but 1 labels"),
        (["a", None], ["x", "y"], "Message 2 must be text"),
        (["a", "b"], ["x", np.nan], "Label 2"),
        (["a"] * 6, range(6), "limit is 5"),
        (["a"] * 50_002, [0, 1] * 25_001, "limit is 50,000"),
        ("ab", "xy", "list of texts"),
    ],
)
def test_bad_input_is_named(texts, labels, message):
    with pytest.raises(InputError, match=message):
        naive_bayes.fit(texts, labels)


def test_typed_messages():
    data = text.parse("Spam: win: now\n\nspam：免费\nre: mail\tat 12:30").data
    assert data == Messages(("win: now", "免费", "at 12:30"), ("Spam", "Spam", "re: mail"))
    assert text.parse(text.written(data)).data == data
    with pytest.raises(InputError, match="“lunch” has no class"):
        text.parse("spam: win\nlunch")


@pytest.mark.parametrize(
    "header, row",
    [("label,text", "{1},{0}"), ("id,body,kind", "{2},{0},{1}"), ("", "{1}\t{0}"), ("", "{0};{1}")],
)
def test_a_file_of_messages(header, row):
    rows = [row.format(*each) for each in zip(TEXTS, LABELS, range(1, 5), strict=True)]
    assert offered("\n".join([header, *rows]).strip()).data == Messages(tuple(TEXTS), tuple(LABELS))


def test_a_file_with_two_possible_classes_asks_and_lists_its_gaps():
    content = (
        "text,topic,mood\n"
        + "".join(f"note number {word},{word},{word > 'b'}\n" for word in "aabbcc")
        + "hi,,True"
    )
    assert isinstance(offered(content), Ambiguous)
    reading = offered(content, column="topic")
    assert reading.data.classes.counts == (2, 2, 2) and [row.row for row in reading.skipped] == [8]


def test_a_notebook_gets_a_table_and_a_figure():
    model = naive_bayes.fit(TEXTS, ["<b>", "<b>", "mail", "mail"])
    assert "<td>&lt;b&gt;</td><td>2</td><td>6</td>" in model._repr_html_()
    figure = mapmle.figure(model)
    bars = [trace for trace in figure.data if trace.name == "Words"][1]
    assert bars.x[list(bars.customdata).index("win")] == pytest.approx(np.log((3 / 15) / (1 / 16)))


def test_an_empty_column_is_named_as_the_cause():
    outcome = columns.offer(tables.read(b"label,text\nspam,\nham,\nspam,\n", "a.csv"), {}).outcome
    assert "“text” is empty" in str(outcome)
