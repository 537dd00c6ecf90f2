"""A question's Markdown as a tree, from which a phone builds its elements without ever reading HTML.

A node is a text, or a list: the tag, its attributes, and then its children. Formulas become MathML, which
browsers draw and screen readers speak.
"""

import html
import re
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element

_INLINE = re.compile(
    r"\\(?P<escaped>[^\w\s])|`+(?P<code>[^`]+)`+|\$\$?(?P<math>[^$]+)\$\$?"
    r"|\*\*(?P<strong>\S.*?)\*\*|(?<![\w*])\*(?P<em>[^\s*][^*]*)\*",
    re.DOTALL,
)
_BLOCK_BREAK = re.compile(r"\n\s*\n|\n(?= *(?:[-*+]|\d+\.) |\|)")
_LONGEST_FORMULA = 500
# A stranger may have written the question, and macros can expand without end.
_MACRO = re.compile(r"\\(?:def|(?:re)?new|Declare)")
_ATTRIBUTES = ("mathvariant", "stretchy", "linethickness", "accent")


def plain(text: str) -> list[Any]:
    return [["p", {}, text]]


def from_markdown(text: str) -> list[Any]:
    return [["p", {}, *_inline(block)] for block in _BLOCK_BREAK.split(text.strip())]


def _inline(text: str) -> list[Any]:
    nodes: list[Any] = []
    start = 0
    for found in _INLINE.finditer(text):
        kind = str(found.lastgroup)
        nodes.append(text[start : found.start()])
        if kind == "escaped":
            nodes.append(found[kind])
        elif kind == "math":
            nodes.append(_formula(found[kind]))
        else:
            nodes.append([kind, {}, *([found[kind]] if kind == "code" else _inline(found[kind]))])
        start = found.end()
    return [node for node in (*nodes, text[start:]) if node]


def _formula(latex: str) -> list[Any]:
    from latex2mathml.converter import convert_to_element  # Only a room needs it.

    if len(latex) <= _LONGEST_FORMULA and not _MACRO.search(latex):
        with suppress(Exception):  # Its errors share no class.
            return _node(convert_to_element(latex))
    return ["code", {}, latex]


def _node(element: Element) -> list[Any]:
    attributes = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
    text = [html.unescape(element.text)] if element.text else []
    return [element.tag, attributes, *text, *map(_node, element)]
