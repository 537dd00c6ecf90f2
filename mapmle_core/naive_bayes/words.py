"""A text's words, in any script."""

import re
import unicodedata
from functools import cache

from mapmle_core._parsing.typed import narrow, visible

_ASCII_WORD = re.compile("[a-z0-9]+")
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no spaces between words.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uff66-\uff9f\U00020000-\U0003ffff"
)


def words(text: str) -> list[str]:
    """Runs of letters and digits, in lower case. In a script without spaces, each character is a word.

    >>> words("Win $100, NOW!"), words("नमस्ते दुनिया"), words("免费 iPhone")
    (['win', '100', 'now'], ['नमस्ते', 'दुनिया'], ['免', '费', 'iphone'])
    """
    return (_ASCII_WORD if text.isascii() else _any_word()).findall(narrow(visible(text)).lower())


@cache
def _any_word() -> re.Pattern[str]:
    """Python's \\w leaves out combining marks, which are the vowels of Hindi and many other languages."""
    marks = "".join(mark for mark in map(chr, range(0x10000)) if unicodedata.category(mark)[0] == "M")
    letter = rf"[^\W_{_UNSPACED}]"
    return re.compile(rf"{letter}+(?:[{marks}]+{letter}*)*|[^\W_][{marks}]*")
