"""Users' text made harmless for each place that would otherwise interpret it."""

import html
import re
from collections import Counter
from collections.abc import Sequence

_LATEX = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
_SYMBOLS = str.maketrans(
    {"θ": r"$\theta$", "μ": r"$\mu$", "σ": r"$\sigma$", "α": r"$\alpha$", "β": r"$\beta$", "κ": r"$\kappa$"}
    | {
        "ₙ": "$_n$",
        "τ": r"$\tau$",
        "λ": r"$\lambda$",
        "−": "$-$",
        "²": "$^2$",
        "∞": r"$\infty$",
        "≈": r"$\approx$",
    }
)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def told_apart(names: Sequence[str], most: int) -> list[str]:
    """Different names, shortened so that they still differ: first by the start that they share, then by a number."""
    short = [shortened(name, most) for name in names]
    for clash in [name for name, times in Counter(short).items() if times > 1]:
        places = [place for place, name in enumerate(short) if name == clash]
        shared = names[places[0]].rpartition(" ")[0]
        while not all(names[place].startswith(f"{shared} ") for place in places) and shared:
            shared = shared.rpartition(" ")[0]
        for place in places:
            rest = names[place][len(shared) :].strip()
            short[place] = "…" + (shortened(rest, most - 1) if shared else rest[1 - most :])
    times = Counter(short)
    return [name if times[name] == 1 else f"{name} #{place + 1}" for place, name in enumerate(short)]


def markdown(text: str) -> str:
    """For st.markdown, alerts, captions and widget labels."""
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))
    # Streamlit finds addresses, :icons: and arrows after Markdown has removed the backslashes.
    return re.sub(
        r"(?<=\\:)(?=\S)|(?<=\\@)|(?<=www)(?=\\\.)|(?<=\\-)(?=\\[->])|(?<=\\<)|(?<=\\>)(?=\\=)",
        "\u2060",
        escaped,
        flags=re.I,
    )


def latex(text: str) -> str:
    """A \\text{…} group."""
    body = re.sub(r"[\\^~#$%&_{}]", lambda m: _LATEX.get(m[0], "\\" + m[0]), " ".join(text.split()))
    # Streamlit would rewrite that word as an icon, even in maths.
    body = body.replace(":material", ":{}material")
    return rf"\text{{{body}}}"


def plotly(text: str, most: int = 40) -> str:
    """For chart labels, which read some HTML, and for hover templates, which read %{…}."""
    return html.escape(shortened(text, most), quote=False).replace("%", "&#37;").replace("$", "&#36;")


def spreadsheet(text: str) -> str:
    """A CSV cell that a spreadsheet will not run as a formula."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) or text[:1] in ("\t", "\r") else text


def latex_prose(text: str) -> str:
    """A sentence for a LaTeX document, its symbols set as maths so that pdflatex takes it."""
    return latex(text)[len(r"\text{") : -1].translate(_SYMBOLS)
