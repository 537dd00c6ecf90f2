"""First steps for any typed text."""

import re
import unicodedata

from mapmle_core.checks import quoted
from mapmle_core.limits import MAX_TEXT_CHARACTERS
from mapmle_core.results import InputError

# Zero-width spaces and direction marks come along when text is copied from a web page or a chat.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))
_LOOKALIKES = str.maketrans("−，；：、", "-,;:,")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("−"): ord("-")}
_LIST = re.compile(r"(?:c|Counter|(?:np\.|numpy\.)?array)?\([\[{]?(.*?)[\]}]?\)|\[(.*)\]|\{(.*)\}", re.S)
_R_POSITION = re.compile(r"^ *\[\d+\] ", re.M)


def accepted(text: object) -> str:
    """`text` without surrounding space, if it is text and within the limit."""
    if not isinstance(text, str):
        raise InputError(f"The data must be text, not {quoted(text)}.")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(
            f"The text has {len(text):,} characters; the limit is {MAX_TEXT_CHARACTERS:,}. "
            "Upload it as a file instead."
        )
    return text.strip()


def visible(text: str) -> str:
    """`text` with accents composed and invisible characters removed."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_INVISIBLE))


def narrow(text: str) -> str:
    """`text` with the full-width letters and digits of East Asian keyboards, and the minus sign, as ASCII."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)


def plain(text: str) -> str:
    """`text` with one kind of line end, minus sign and comma."""
    return "\n".join(visible(text).translate(_LOOKALIKES).strip().splitlines())


def is_printed_by_r(text: str) -> bool:
    return re.match(r"\s*\[1\] ", text) is not None


def unbracketed(text: str) -> str:
    """The inside of a list copied from a program, such as [1, 2], c(1, 2) or R's [1] 1 2; other text as it is."""
    if is_printed_by_r(text):
        return _R_POSITION.sub("", text).strip()
    match = _LIST.fullmatch(text)
    inside = match[match.lastindex or 0] if match else text
    return text if re.match(r"[^(\[{]*[)\]}]", inside) else inside.strip()
