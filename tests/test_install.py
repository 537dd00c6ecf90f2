"""The wheel, installed outside the checkout, gives a `mapmle` command that serves the whole app."""

import subprocess
import sys
import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from playwright.sync_api import expect

from benchmarks import serving
from mapmle_ui.routes import page_names
from tests.browser.conftest import browser, need  # noqa: F401
from tests.browser.visitor import Visitor


def python(*arguments):
    subprocess.run([sys.executable, "-m", *arguments], check=True)


@pytest.fixture
def mapmle(tmp_path, monkeypatch):
    """The installed command. Its dependencies are those of the tests, so no network is needed."""
    python("build", "--wheel", "--no-isolation", "--outdir", tmp_path, serving.ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    target = tmp_path / "installed"
    python(
        "pip", "install", "--no-deps", "--no-index", "--disable-pip-version-check", "--target", target, wheel
    )
    monkeypatch.setenv("PYTHONPATH", str(target))
    return target / "bin" / "mapmle"


def requirements_in(name):
    lines = (serving.ROOT / name).read_text(encoding="utf-8").splitlines()
    found = [Requirement(line.partition("#")[0]) for line in lines if line[:1].isalnum()]
    return [(canonicalize_name(each.name), each.specifier) for each in found]


def test_every_dependency_has_a_tested_version_within_its_range():
    ranges = dict(requirements_in("requirements.txt") + requirements_in("requirements-dev.txt"))
    pins = requirements_in("constraints.txt")  # A name can have one for each of several Pythons.
    assert {"streamlit", "pytest"} <= ranges.keys() <= dict(pins).keys(), "Run make constraints."
    assert all(str(pin).removeprefix("==") in ranges[name] for name, pin in pins if name in ranges)
    major, minor, _ = metadata.version("streamlit").split(".")
    assert f"{major}.{int(minor) + 1}.0" not in ranges["streamlit"]
    assert (
        "-c constraints.txt" in (serving.ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    )


@pytest.mark.slow
def test_the_wheel_asks_for_ranges_and_not_for_the_tested_versions(mapmle):
    (wheel,) = metadata.distributions(path=[str(mapmle.parent.parent)])
    asked = {each.name: each.specifier for each in map(Requirement, wheel.requires)}
    assert asked == dict(requirements_in("requirements.txt"))


def test_the_command_serves_a_themed_deep_link_from_another_folder(browser, mapmle, tmp_path):  # noqa: F811
    (elsewhere := tmp_path / "elsewhere").mkdir()
    with serving.serve([str(mapmle)], ["--server.baseUrlPath=class"], cwd=elsewhere) as server:
        visitor = Visitor(browser.new_page(viewport={"width": 1366, "height": 768}))
        page = visitor.page
        page.goto(f"{server.url}/class/coin?step=posterior&answers=shown")
        visitor.wait_for_chart()
        visitor.expect_estimates("0.667", "0.600")
        visitor.hold(0.06, 1.05)
        expect(page.locator(".chart")).to_contain_text("MAP 0.941")  # 32/34, while the slider is held
        page.mouse.up()

        config = tomllib.loads((serving.ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
        assert (
            visitor.plot.evaluate("plot => plot.layout.font.color") == config["theme"]["light"]["textColor"]
        )
        expect(page.locator(".st-key-board")).to_have_css("display", "grid")  # from the packaged style sheet
        for name in sorted(set(page_names().values()) - {"Coin", "Lesson"}):
            visitor.go_to(name)
            expect(page.get_by_test_id("stException")).to_have_count(0)
        assert not visitor.errors

        page.goto(f"{server.url}/class/coin?step=practise-coin")
        visitor.button("Ask the room").click()
        expect(visitor.dialog.locator(".room-invitation")).to_have_css("text-align", "center")
        page.goto(visitor.dialog.locator(".room-address").get_attribute("href"))
        expect(page.get_by_role("button", name="Send")).to_have_css("color", "rgb(255, 255, 255)")
