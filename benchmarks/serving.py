"""One Streamlit server on 127.0.0.1, and one Chromium, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parent.parent
_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
# Chromium draws parts of each window as web pages, which costs a third of a visit. It reads only one such list,
# so the rest repeat what Playwright turns off.
_UNUSED_FEATURES = (
    "InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIReloadButton,"
    "SpareRendererForSitePerProcess,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,SuppressFullscreenFromUnfocusedView,"
    "ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints,"
    "NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch"
)


@dataclass(frozen=True)
class Server:
    port: int
    process: psutil.Process

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def megabytes(self) -> float:
        return self.process.memory_info().rss / 2**20

    @property
    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def streamlit(script: str = "app.py") -> list[str]:
    return [sys.executable, "-m", "streamlit", "run", script]


@contextmanager
def listening(command: Sequence[str], port: int, cwd: Path = ROOT) -> Iterator[Server]:
    """Run `command` until the block ends, from when it accepts connections on `port`."""
    child = subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 60
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            if child.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command[0]} did not start")
            time.sleep(0.02)
        yield Server(port, psutil.Process(child.pid))
    finally:
        child.terminate()
        try:
            child.wait(5)
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()


@contextmanager
def serve(command: Sequence[str] = (), flags: Sequence[str] = (), cwd: Path = ROOT) -> Iterator[Server]:
    """Started from the project's root, any script gets the project's server settings."""
    port = free_port()
    local = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    tracebacks_to_stderr = "--logger.enableRich=false"
    with listening([*(command or streamlit()), *local, tracebacks_to_stderr, *flags], port, cwd) as server:
        yield server


def serve_checkout(folder: Path) -> AbstractContextManager[Server]:
    """Any checkout's app, in that checkout's own environment if it has one."""
    own = folder / ".venv" / "bin" / "python"
    return serve([str(own) if own.exists() else sys.executable, *streamlit()[1:]], cwd=folder)


def find_browser() -> str | None:
    """The program named by CHROMIUM, or else the first Chromium or Chrome found."""
    return next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *_BROWSERS))), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_browser(), args=[*quiet, f"--disable-features={_UNUSED_FEATURES}"]
        )
        try:
            yield browser
        finally:
            browser.close()
