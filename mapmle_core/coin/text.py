"""Typed coin flips: sequences (HHT, 110, yes yes no) and counts (140H 110T, 140/250)."""

import re
from functools import lru_cache

from mapmle_core import checks
from mapmle_core._parsing import series, typed
from mapmle_core._parsing.labels import all_quoted, key, listed
from mapmle_core._parsing.numbers import to_count
from mapmle_core._parsing.outcomes import PAIRS
from mapmle_core._parsing.series import Values
from mapmle_core.checks import quoted
from mapmle_core.coin.data import Flips
from mapmle_core.reading import Ambiguous, Reading
from mapmle_core.results import InputError

_NUMBER = r"-?(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d*\.\d+|\d+)(?:e\+?\d+)?"
_BETWEEN = r"[\s,;|\"'“”‘’]+"
_WORDS = r"(?:[^\W\d_]|[ '’-])*?"
_OUT_OF = re.compile(
    rf"(?P<part>{_NUMBER}) ?(?P<before>[^\d/]*?) ?(?:/|\bout of\b|\bof\b|\bin\b|\bfrom\b) ?"
    rf"(?P<total>{_NUMBER}) ?(?P<after>{_WORDS})"
)
_CHANGES_THE_NUMBER = re.compile(
    r"[%‰]|\b(?:[km]|bn|per ?cent|(?:dozen|hundred|thousand|lakh|[mb]illion)s?)\b"
)
_HOW = "Type flips as H and T, such as HHT, or counts, such as 7H 3T."

Names = tuple[str, str]
Group = tuple[str | None, str]  # A group is a count, if one was typed, and the word that it belongs to.


def parse(text: Values, *, names: Names = ("Heads", "Tails"), counted: str | None = None) -> Flips:
    """Read typed flips.

    Parameters
    ----------
    text : str, list, array or Series
        A sequence (HHT, 110, yes yes no), counts (140H 110T) or a share (140 sign-ups of 250 visits).
        Or one value for each flip: booleans, 1 and 0, or labels.
    names : (str, str)
        Your own words for heads and tails. H and T keep their meaning.
    counted : "heads" or "tails", optional
        What the first number counts in a share such as "3 of 10 ham", where one of `names` follows the total.

    Examples
    --------
    >>> parse("HHT"), parse("140 of 250")
    (Flips(heads=2, tails=1), Flips(heads=140, tails=110))
    >>> parse([True, True, False]), parse(["spam", "ham"], names=("spam", "ham"))
    (Flips(heads=2, tails=1), Flips(heads=1, tails=1))
    """
    if isinstance(text, str):
        return read_text(text, names=names, counted=counted).data
    values = series.complete(text).astype(str).tolist()
    words = {value: key(value) for value in dict.fromkeys(values)}
    for heads, tails in (({key(names[0])}, {key(names[1])}), *PAIRS):
        if set(words.values()) <= heads | tails:
            return Flips.from_sequence("".join("H" if words[value] in heads else "T" for value in values))
    raise InputError(
        f"The values {all_quoted(words)} are not two known outcomes, such as 1 and 0. "
        "Say which is heads and which is tails, with coin.parse(values, names=(heads, tails))."
    )


def read_text(text: str, *, names: Names = ("Heads", "Tails"), counted: str | None = None) -> Reading[Flips]:
    """The flips in `text`, with a note of anything assumed. `names` count as words for the outcomes."""
    text = key(typed.unbracketed(typed.plain(typed.accepted(text))))
    own = (key(names[0]), key(names[1]))
    if own[0] == own[1] or not all(name.strip("ht ") for name in own):
        own = ("heads", "tails")  # H and T keep their meaning whatever the names, since links use them.
    pieces = [piece for piece in re.split(_BETWEEN, text) if piece]
    if set(pieces) <= set(own):
        return Reading(Flips.from_sequence("".join("HT"[own.index(piece)] for piece in pieces)))
    if all(re.fullmatch(r"[01]+|[01]\.0?", piece) for piece in pieces):
        return _from_digits(pieces, names)
    if len(text) < 300 and (out_of := _OUT_OF.fullmatch(text)):
        return _from_share(out_of, own, names, counted)
    return _from_groups(_groups(text, own), own, names)


def _from_digits(pieces: list[str], names: Names) -> Reading[Flips]:
    one, zero = ("T", "H") if (names[0].strip(), names[1].strip()) == ("0", "1") else ("H", "T")
    digits = "".join(piece.partition(".")[0] for piece in pieces)
    note = f"Each digit is one flip: 1 is {names['HT'.index(one)]} and 0 is {names['HT'.index(zero)]}."
    if len(pieces) == 2 and len(digits) > 2 and len(digits) < 12:
        note += f" For counts, write {pieces[0]}H {pieces[1]}T."
    return Reading(Flips.from_sequence(digits.replace("1", one).replace("0", zero)), notes=(note,))


def _from_share(share: re.Match[str], own: Names, names: Names, counted: str | None) -> Reading[Flips]:
    """Text like "3 of 10", "3 tails in 10 flips", "3 of 10 failed" or "140 sign-ups of 2,500 visits"."""
    before, after = share["before"], share["after"]
    if scale := _CHANGES_THE_NUMBER.search(f"{before} {after}"):
        raise InputError(f"Write both counts in full, without {quoted(scale[0])}: 140 of 2,500.")
    sides = _word_sides(own) | {"h": "H", "t": "T"}
    # The visitor's own name for an outcome, such as "visits", may just as well be the noun of the total.
    if after in own and after not in _word_sides(("heads", "tails")):
        if not before and after == own[1]:
            before = own[_which_is_counted(share, names, counted)]
        after = after if not before else ""
    # In "7 no shows", the word no is not the outcome no.
    phrases = [before, after, *(word for word in f"{before} {after}".split() if word != "no")]
    known = [phrase for phrase in phrases if phrase in sides]
    if len({sides[word] for word in known}) > 1 or (known and re.search(r"\bnot\b|n['’]t", share[0])):
        raise InputError(f"It is unclear which outcome {quoted(share[0])} counts. {_HOW}")
    word = "h"
    if known:
        word = known[0]
    elif len(before) == 1:
        word = before
    some = _from_groups([(share["part"], word)], own, names)
    if not known and len(before) > 1:
        some = Reading(some.data, notes=(f"Read {quoted(before)} as {names[0]}.",))
    total = to_count("The number of flips", share["total"])
    rest = total - some.data.n
    if rest < 0:
        raise InputError(
            f"{some.data.n:,} out of {total:,} is {-rest:,} more than there were flips. "
            f"Put the total second, or write {some.data.n}H {total}T if these are heads and tails."
        )
    is_heads = _from_groups([("1", word)], own, names).data.heads
    return Reading(Flips(some.data.n, rest) if is_heads else Flips(rest, some.data.n), notes=some.notes)


def _which_is_counted(share: re.Match[str], names: Names, counted: str | None) -> int:
    readings = {
        side: f"{share['part']} × {name}" for side, name in zip(("heads", "tails"), names, strict=True)
    }
    if counted is None:
        raise Ambiguous(f"What does the {share['part']} in {quoted(share[0])} count?", "counted", readings)
    checks.choice("What is counted", counted, readings)
    return list(readings).index(counted)


@lru_cache(maxsize=32)
def _token_pattern(own: Names) -> re.Pattern[str]:
    wordlike = [name for name in sorted(own, key=len, reverse=True) if not re.fullmatch(_NUMBER, name)]
    named = "".join(rf"{re.escape(name)}(?![^\W\d])|" for name in wordlike)
    return re.compile(
        rf"(?P<skip>{_BETWEEN}|and\b)|(?P<word>{named}[^\W\d_]+)|(?P<number>{_NUMBER})|(?P<other>.)"
    )


def _tokens(text: str, own: Names) -> tuple[str, list[str]]:
    """The text's shape, with w for a word, n for a number and : for a colon or =, and the text of each."""
    shape, texts = [], []
    for match in _token_pattern(own).finditer(text):
        if match.lastgroup in ("word", "number"):
            shape.append(match.lastgroup[0])
        elif match[0] in (":", "="):
            shape.append(":")
        elif match.lastgroup == "other" and match[0] not in ".&+×*-":
            raise InputError(f"{quoted(match[0])} at character {match.start() + 1:,} is not a flip. {_HOW}")
        else:
            continue
        texts.append(match[0])
    return "".join(shape), texts


def _groups(text: str, own: Names) -> list[Group]:
    """Each word with its count, if it has one. Counts follow their words only if all do, or after a colon."""
    shape, texts = _tokens(text, own)
    if shape == "nn":
        raise InputError(
            f"{quoted(text)} does not say which number is which. Write {texts[0][:20]}H {texts[1][:20]}T for "
            f"heads and tails, or {texts[0][:20]}/{texts[1][:20]} for heads out of all flips."
        )
    if not shape:
        raise InputError(f"{quoted(text)} holds no flips. {_HOW}")
    count_follows = re.fullmatch("(?:w:?n)+", shape)
    groups: list[Group] = []
    for match in re.finditer("w:?n" if count_follows else "w:n|nw|.", shape):
        first, last = texts[match.start()], texts[match.end() - 1]
        if match[0] in ("n", ":"):
            raise InputError(f"{quoted(first)} does not say whether it is heads or tails. {_HOW}")
        if match[0] == "w":
            groups.append((None, first))
        else:
            groups.append((first, last) if match[0] == "nw" else (last, first))
    return groups


def _from_groups(groups: list[Group], own: Names, names: Names) -> Reading[Flips]:
    words = _word_sides(own)
    runs = list(dict.fromkeys(word for _, word in groups if word not in words))
    letters = _letter_sides(runs, own)
    counts, sequence = {"H": 0, "T": 0}, []
    for count, word in groups:
        sides = words.get(word) or "".join(letters[letter] for letter in word)
        if count is None:
            sequence.append(sides)
        elif len(sides) == 1:
            counts[sides] += to_count(f"The number of {'heads' if sides == 'H' else 'tails'}", count)
        else:
            raise InputError(
                f"It is unclear what {quoted(count)} counts beside {quoted(word.upper())}. "
                "Give each count its own letter, such as 7H 3T."
            )
    flips = Flips(counts["H"], counts["T"]).then(Flips.from_sequence("".join(sequence)))
    used = {word: words[word] for _, word in groups if word in words} | letters
    assumed = []
    for word, side in used.items():
        place = "HT".index(side)
        if word != own[place] and word not in PAIRS[0][place]:
            assumed.append(f"{quoted(word.upper() if len(word) == 1 else word)} as {names[place]}")
    return Reading(flips, notes=(f"Read {listed(assumed)}.",) if assumed else ())


def _oriented(own: Names) -> list[tuple[frozenset[str], frozenset[str]]]:
    """The known pairs, each turned round if the user's names are that pair the other way round."""
    turned = [(b, a) if own[0] in b - a or own[1] in a - b else (a, b) for a, b in PAIRS[1:]]
    return [PAIRS[0], *turned]


def _word_sides(own: Names) -> dict[str, str]:
    known = {
        word: side
        for pair in _oriented(own)
        for side, words in zip("HT", pair, strict=True)
        for word in words
    }
    return {word: side for word, side in known.items() if len(word) > 1} | {own[0]: "H", own[1]: "T"}


def _letter_sides(runs: list[str], own: Names) -> dict[str, str]:
    """The side of each letter in runs like HHT or WWL, from the first pair that covers them all."""
    pairs = _oriented(own)
    if own[0][0] != own[1][0]:
        pairs.insert(1, (frozenset(own[0][0]), frozenset(own[1][0])))
    used = dict.fromkeys("".join(runs))
    heads, tails = max(pairs, key=lambda pair: len(used.keys() & (pair[0] | pair[1])))
    for run in runs:
        strays = [letter for letter in run if letter not in heads | tails]
        if strays and 1 < len(run) >= 2 * len(strays):
            place = f"letter {run.index(strays[0]) + 1:,} of {quoted(run.upper())}"
            raise InputError(f"{quoted(strays[0].upper())} ({place}) is not a flip. {_HOW}")
        if strays:
            raise InputError(f"{quoted(run.upper() if len(run) <= 3 else run)} is not a flip. {_HOW}")
    return {letter: "H" if letter in heads else "T" for letter in used}
