"""What the app adds to Streamlit's web server: scripts that are compressed once, and a route for frames."""

import gzip
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import cli_util
from streamlit.web.server import server_util

from mapmle_ui.charts import assets, frames

_STREAMLIT = Path(st.__file__).parent / "static"
# Each script's address changes with its contents, so a browser may keep it for good.
_SCRIPT_HEADERS = {
    "Cache-Control": "public, immutable, max-age=31536000",
    "Content-Encoding": "gzip",
    "Vary": "Accept-Encoding",
}


def options() -> dict[str, Any]:
    """The arguments for `st.App`."""
    return {
        "routes": [Route(_path("frames/{token}"), frames.respond)],
        "middleware": [Middleware(CompressedScripts)],
        "lifespan": _open_browser,
    }


class CompressedScripts:
    """Streamlit sends its own scripts uncompressed, and would compress ours anew for each visit."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        theirs = [*_STREAMLIT.glob("static/js/*.js"), *_STREAMLIT.glob("static/css/*.css")]
        files = {file.relative_to(_STREAMLIT).as_posix(): file for file in theirs} | assets.scripts()
        self.files = {_path(address): file for address, file in files.items()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        file = self.files.get(scope["path"]) if scope.get("method") == "GET" else None
        if file and "gzip" in Headers(scope=scope).get("Accept-Encoding", ""):
            kind, _ = mimetypes.guess_type(file)
            await Response(_compressed(file), headers=_SCRIPT_HEADERS, media_type=kind)(scope, receive, send)
        else:
            await self.app(scope, receive, send)


@cache
def _compressed(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), compresslevel=6)


def _path(address: str) -> str:
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/{address}" if base else f"/{address}"


@asynccontextmanager
async def _open_browser(_: object) -> AsyncIterator[None]:
    """Streamlit does this for a plain script, but not for an `st.App`."""
    if not st.get_option("server.headless"):
        host = st.get_option("server.address") or st.get_option("browser.serverAddress")
        cli_util.open_browser(server_util.get_url(server_util.get_display_address(host)))
    yield
