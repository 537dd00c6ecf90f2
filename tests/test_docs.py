"""The manual's examples run, its links open, and its lists agree with the code."""

import doctest
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest

import mapmle_core
from mapmle_ui.charts import scene
from mapmle_ui.lesson.steps import CONFUSIONS, LESSON
from mapmle_ui.routes import page_names
from mapmle_ui.state import links
from tests.app.driver import ROOT, App
from tests.app.test_links import PAGES, fields_of, settings_of

DOCS = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in (*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md")))
}
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SPAN = re.compile(r"`([^`\n]+)`")
EXAMPLE_LINK = re.compile(rf"/[a-z_]*\?\S+|/(?:{'|'.join(page_names())})")


def prose(text):
    return FENCED.sub("", text)


def failures(tests):
    """The report of the examples that fail. There must be some to try."""
    report, runner = [], doctest.DocTestRunner(verbose=False)
    assert sum(runner.run(test, out=report.append).attempted for test in tests)
    return "".join(report)


@pytest.mark.parametrize("name", [name for name, text in DOCS.items() if ">>> " in text])
def test_the_python_examples_of_a_page(name):
    # Everything else becomes blank lines, so that a failure names its line in the file.
    lines = [""] * DOCS[name].count("\n")
    for block in FENCED.finditer(DOCS[name]):
        if block[1] == "pycon":
            first, code = DOCS[name].count("\n", 0, block.start(2)), block[2].splitlines()
            lines[first : first + len(code)] = code
    report = failures([doctest.DocTestParser().get_doctest("\n".join(lines), {}, name, name, 0)])
    assert not report, report


def test_the_examples_in_the_docstrings_of_the_core():
    names = [module.name for module in pkgutil.walk_packages(mapmle_core.__path__, "mapmle_core.")]
    report = failures(test for name in names for test in doctest.DocTestFinder().find(import_module(name)))
    assert not report, report


def test_the_api_page_lists_every_exported_name():
    exported = set(mapmle_core.__all__)
    for module in pkgutil.iter_modules(mapmle_core.__path__):
        names = getattr(import_module(f"mapmle_core.{module.name}"), "__all__", ())
        exported |= {f"{module.name}.{name}" for name in names}
    text = prose(DOCS["docs/api.md"])
    assert "coin.fit" in exported
    assert [name for name in sorted(exported) if not re.search(rf"`{re.escape(name)}\b", text)] == []


def example_links(text):
    """The paths in code blocks and backticks that name a page or have a query."""
    code = [*(block for _, block in FENCED.findall(text)), *SPAN.findall(prose(text))]
    words = (re.sub(r"^http://localhost:\d+", "", word) for word in " ".join(code).split())
    return [word for word in words if EXAMPLE_LINK.fullmatch(word)]


@pytest.mark.parametrize("link", sorted({link for text in DOCS.values() for link in example_links(text)}))
def test_an_example_link_opens_without_a_message(link, monkeypatch):
    # Settings that are valid one by one but not together are refused in the chart's place.
    refusals, message = [], scene.message
    monkeypatch.setattr(scene, "message", lambda words: refusals.append(words) or message(words))
    app = App(link)
    assert not app.messages
    assert app.charts or app.page == "lesson"
    assert app.settings.hidden or not refusals


def test_the_teaching_page_lists_the_steps_in_order():
    rows = re.findall(
        r"^\| (?:\d+ \| )?([^|]+) \| [^|]+ \| `(\S+step=\S+)` \|$", DOCS["docs/teaching.md"], re.M
    )
    assert rows == [
        (step.title, f"/{step.page}?step={step.name}") for step in LESSON.steps + CONFUSIONS.steps
    ]


def documented_keys(heading):
    """Each key in that section's table, with its values in backticks and its default, if that is spelled."""
    section = DOCS["docs/links.md"].split(f"\n## {heading}\n")[1].split("\n## ")[0]
    keys = {}
    for row in re.findall(r"^\| `.*", section, re.MULTILINE):
        names, values, defaults = (SPAN.findall(cell) for cell in row.split("|")[1:4])
        for name, default in zip(names, defaults or [None] * len(names), strict=True):
            keys[name] = values, default
    return keys


@pytest.mark.parametrize("page", ["home", *PAGES])
def test_the_links_page_has_every_key_with_its_choices_and_default(page):
    fields = fields_of(page)
    refusals = {key: "".join(links.decode(settings_of(page), {key: "?"}).notices) for key in fields}
    headings = ["Every page", page_names()[page], *(["Model pages"] if "pin" in fields else [])]
    documented = {key: row for heading in headings for key, row in documented_keys(heading).items()}
    assert documented.keys() == fields.keys()
    for key, (values, default) in documented.items():
        if choices := re.search(r"It must be one of (.*); not", refusals[key]):
            assert (values or ["0", "1"]) == choices[1].split(", "), key
        if default is None:
            assert fields[key].default in (None, "", ()), key
        else:
            assert fields[key].parse(default) == fields[key].default, key


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_relative_links_resolve():
    targets = [
        (name, target)
        for name, text in DOCS.items()
        for target in re.findall(r"\]\((?!\w+:)([^)\s]+)", prose(text))
    ]

    def resolves(name, target):
        file, _, anchor = target.partition("#")
        path = ROOT / Path(name).parent / file if file else ROOT / name
        return path.exists() and (not anchor or anchor in anchors(path))

    assert targets
    assert [each for each in targets if not resolves(*each)] == []
