"""A stranger's Markdown, read by a parser and written again in a form that can only mean what we allow.

Emphasis, lists, quotes, tables, code and formulas render. Links, images, headings, HTML and icons stay text.
"""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

# In "$5 or $10" a digit follows the second sign, so it is money.
_FORMULA = re.compile(r"(\$\$?)((?:[^\\$]|\\.)++)\1(?!\d)", re.DOTALL)
_FORMULA_OR_SIGN = re.compile(_FORMULA.pattern + r"|[\\`*_>&~|]", re.DOTALL)
_SPECIAL = re.compile(r"[\\`*_\[\]<>&$~|#]|:(?=\S)")
_OPENS_A_BLOCK = re.compile(r"^(\d*)((?<!\d)[-+=:]|[.)](?= |$))")
# Streamlit finds addresses and :icons: after Markdown has removed the backslashes. A word joiner breaks them up.
_FOUND_LATER = re.compile(r"(?<=\\:)|(?<=@)|(?<=www)(?=\.)", re.IGNORECASE)
# Streamlit reads formulas only if a pattern of its own sees one, and would otherwise take their insides for
# Markdown. It always sees this line, an unused link definition, which shows nothing.
_WITH_FORMULAS = "[$x$]: #"
_ALIGNMENTS = {"text-align:left": ":--", "text-align:center": ":-:", "text-align:right": "--:"}


def harmless(text: str) -> str:
    """For `st.markdown`."""
    lines: list[str] = []
    margins: list[str] = []  # What begins the next line, for each list item or quote that is open.
    cells: list[str] | None = None
    rule: list[str] = []

    def write(block: str) -> None:
        for line in block.split("\n"):
            lines.append("".join(margins) + line)
            margins[:] = [each if each == "> " else " " * len(each) for each in margins]

    tokens = _parser().parse(text)
    if any(child.type == "formula" for token in tokens for child in token.children or ()):
        lines += [_WITH_FORMULAS, ""]
    for token in tokens:
        match token.type:
            case "list_item_open":
                margins.append(f"{token.info}{token.markup} ")
            case "blockquote_open":
                margins.append("> ")
            case "list_item_close" | "blockquote_close":
                margins.pop()
            case "fence" | "code_block":
                fence = "`" * max(3, _longest_run(token.content) + 1)
                language = token.info if token.info.isalnum() else ""
                write(f"{fence}{language}\n{token.content.removesuffix(chr(10))}\n{fence}")
            case "tr_open":
                cells = []
            case "th_open":
                rule.append(_ALIGNMENTS.get(str(token.attrGet("style")), "---"))
            case "inline" if cells is not None:
                cells.append(_inline(token.children or [], in_table=True))
            case "inline":
                write(_paragraph(token.children or []))
            case "tr_close":
                write("\n".join(f"| {' | '.join(row)} |" for row in (cells, rule) if row))
                cells, rule = None, []
            case "paragraph_close" | "table_close" | "bullet_list_close" | "ordered_list_close":
                if not token.hidden:  # The paragraphs of a tight list are hidden.
                    write("")
    return "\n".join(lines).strip()


def from_plain(text: str) -> str:
    """The Markdown for plain text with formulas, in which 2*3*4 keeps its stars."""
    escaped = _FORMULA_OR_SIGN.sub(lambda found: found[0] if found[1] else f"\\{found[0]}", text)
    return _OPENS_A_BLOCK.sub(r"\1\\\2", " ".join(escaped.split()))


def _paragraph(tokens: "list[Token]") -> str:
    if [token.markup for token in tokens] == ["$$"]:
        return f"$$\n{_latex(tokens[0].content)}\n$$"
    lines = _inline(tokens).split("\n")
    return "\n".join(_OPENS_A_BLOCK.sub(r"\1\\\2", line.lstrip()) for line in lines)


def _inline(tokens: "list[Token]", in_table: bool = False) -> str:
    parts = []
    for token in tokens:
        match token.type:
            case "text":
                words = re.sub(r"[\r\n\t]", " ", token.content)  # An entity can stand for any of these.
                parts.append(_FOUND_LATER.sub("\u2060", _SPECIAL.sub(r"\\\g<0>", words)))
            case "code_inline":
                code = token.content.replace("|", r"\|") if in_table else token.content
                ticks, space = "`" * (_longest_run(code) + 1), " " * bool(code.strip())
                parts.append(f"{ticks}{space}{code}{space}{ticks}")
            case "formula":
                latex = _latex(token.content)
                parts.append("${}$".format(latex.replace("|", r"\vert ") if in_table else latex))
            case "softbreak":
                parts.append(" ")
            case "hardbreak":
                parts.append("\\\n")
            case _:
                parts.append(token.markup)  # Opens or closes emphasis.
    return "".join(parts)


def _latex(formula: str) -> str:
    """One line, with no $ that could end it early."""
    latex = " ".join(formula.split()).replace(r"\$", r"\char36 ").replace(":material", ":{}material")
    return f"{latex}{{}}" if not latex or latex.endswith((" ", "\\")) else latex


def _longest_run(code: str) -> int:
    return max(map(len, re.findall("`+", code)), default=0)


def _read_formula(state: "StateInline", silent: bool) -> bool:
    found = _FORMULA.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        token = state.push("formula", "", 0)
        token.markup, token.content = found.groups()
    state.pos = found.end()
    return True


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Only a lesson needs it.

    parser = MarkdownIt("zero", {"maxNesting": 100})
    parser.enable(["list", "blockquote", "fence", "code", "table"])
    parser.enable(["newline", "escape", "entity", "backticks", "emphasis", "strikethrough"])
    parser.inline.ruler.before("escape", "formula", _read_formula)
    return parser
