"""The wheel, installed outside the checkout, gives a `mapmle` command that serves the whole app."""

import subprocess
import sys
import tomllib

import pytest
from playwright.sync_api import expect

from benchmarks import serving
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


def test_the_command_serves_a_themed_deep_link_from_another_folder(browser, mapmle, tmp_path):  # noqa: F811
    (elsewhere := tmp_path / "elsewhere").mkdir()
    with serving.serve([str(mapmle)], ["--server.baseUrlPath=class"], cwd=elsewhere) as server:
        visitor = Visitor(browser.new_page(viewport={"width": 1366, "height": 768}))
        page = visitor.page
        page.goto(f"{server.url}/class/coin?step=posterior&answers=shown")
        visitor.wait_for_chart()
        visitor.expect_estimates("0.667", "0.600")
        visitor.hold(0.06, 1.05)
        expect(page.locator(".chart")).to_contain_text("MAP 0.939")  # 31/33, while the slider is held
        page.mouse.up()

        config = tomllib.loads((serving.ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
        assert (
            visitor.plot.evaluate("plot => plot.layout.font.color") == config["theme"]["light"]["textColor"]
        )
        expect(page.locator(".st-key-board")).to_have_css("display", "grid")  # from the packaged style sheet
        for name in ("Durations", "Classes", "Risk", "Classifier", "Foundations", "Home"):
            visitor.go_to(name)
            expect(page.get_by_test_id("stException")).to_have_count(0)
        assert not visitor.errors
