"""The pages, found from the files in pages/."""

from functools import cache
from pathlib import Path

_TEACHING_ORDER = (
    "likelihood",
    "coin",
    "durations",
    "classes",
    "rates",
    "compare",
    "hypotheses",
    "risk",
    "regression",
    "classifier",
    "naive_bayes",
    "foundations",
)
_NAMES = {"naive_bayes": "Naive Bayes"}


def site() -> Path:
    """The folder with app.py: inside this package once installed, beside it in a checkout."""
    package = Path(__file__).parent
    return package / "site" if (package / "site").is_dir() else package.parent


@cache
def page_names() -> dict[str, str]:
    found = {path.stem for path in (site() / "pages").glob("[a-z]*.py")}
    known = [page for page in _TEACHING_ORDER if page in found]
    pages = ("home", *known, *sorted(found - set(known)))
    return {page: _NAMES.get(page, page.capitalize()) for page in pages}


def script(page: str) -> str:
    return "app.py" if page == "home" else f"pages/{page}.py"
