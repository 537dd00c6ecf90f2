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
    "classifier",
    "foundations",
)


def site() -> Path:
    """The folder with app.py: inside this package once installed, beside it in a checkout."""
    package = Path(__file__).parent
    return package / "site" if (package / "site").is_dir() else package.parent


@cache
def page_names() -> dict[str, str]:
    found = {path.stem for path in (site() / "pages").glob("[a-z]*.py")}
    known = [page for page in _TEACHING_ORDER if page in found]
    return {page: page.capitalize() for page in ("home", *known, *sorted(found - set(known)))}


def script(page: str) -> str:
    return "app.py" if page == "home" else f"pages/{page}.py"
