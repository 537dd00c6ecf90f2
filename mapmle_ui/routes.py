"""The pages, found from the files in pages/."""

from functools import cache
from pathlib import Path

# The home page and the menu show these groups. Each page has the question that it answers.
GROUPS = {
    "Learn it": {
        "likelihood": "Find the maximum by hand",
        "hypotheses": "Which story is true?",
        "risk": "Can a prior hurt?",
        "foundations": "Why does Bayes work?",
        "lesson": "Write your own, to teach",
    },
    "Use it on your data": {
        "coin": "How likely is a yes?",
        "durations": "How long will it take?",
        "classes": "What share has each?",
        "rates": "How often does it happen?",
        "compare": "Is B better than A?",
    },
    "Meet it in machine learning": {
        "regression": "Why ridge, and why lasso?",
        "classifier": "Why weight decay?",
        "naive_bayes": "Why smooth a spam filter?",
    },
}


def site() -> Path:
    """The folder with app.py: inside this package once installed, beside it in a checkout."""
    package = Path(__file__).parent
    return package / "site" if (package / "site").is_dir() else package.parent


@cache
def page_names() -> dict[str, str]:
    found = {path.stem for path in (site() / "pages").glob("[a-z]*.py")}
    known = [page for group in GROUPS.values() for page in group]
    pages = ("home", *known, *sorted(found - set(known)))
    return {page: page.replace("_", " ").title() for page in pages}


def script(page: str) -> str:
    return "app.py" if page == "home" else f"pages/{page}.py"
